//! Fallback names for built-in options, used when a game defines an option with the same name.

/// The fallback name of one built-in option. For example, `--seed` becomes `--grade-seed` if the game has its own
/// `--seed`.
pub struct SpareName {
    /// The id by which clap knows the built-in option. The id contains `::`, so it cannot clash with the ids of the
    /// game's options, which clap derives from Rust field names.
    pub id: &'static str,
    pub long: &'static str,
}

/// The fallback names for options of the built-in commands.
pub(crate) const SPARE_NAMES: &[SpareName] = &[
    SpareName { id: "grade::side", long: "grade-side" },
    SpareName { id: "grade::moves_left", long: "grade-moves-left" },
    SpareName { id: "grade::seed", long: "grade-seed" },
    SpareName { id: "grade::tries", long: "grade-tries" },
    SpareName { id: "grade::send", long: "grade-send" },
    SpareName { id: "grade::timeout", long: "grade-timeout" },
];
