//! Second names for our options, for a game that has an option with the same name.

/// The name that one of our options takes if the game's own options have its usual name.
pub struct SpareName {
    /// The option's id. Such ids have a `::`, so that no field of a game's options can have the same.
    pub id: &'static str,
    pub long: &'static str,
}

/// Those of the commands that every game has.
pub(crate) const SPARE_NAMES: &[SpareName] = &[
    SpareName { id: "grade::side", long: "grade-side" },
    SpareName { id: "grade::moves_left", long: "grade-moves-left" },
    SpareName { id: "grade::seed", long: "grade-seed" },
    SpareName { id: "grade::tries", long: "grade-tries" },
    SpareName { id: "grade::send", long: "grade-send" },
    SpareName { id: "grade::timeout", long: "grade-timeout" },
];
