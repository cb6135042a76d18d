//! How much of the machine a search may use, beside the game's rules.

#[derive(Clone, Copy)]
pub struct Resources {
    pub most_threads: usize,
    /// The search's share of `--memory`, from 0 to 1.
    pub search_memory_share: f64,
    /// Is a node so slow that the clock has to be read at each?
    pub has_slow_nodes: bool,
}

impl Resources {
    pub const ALL: Self =
        Self { most_threads: usize::MAX, search_memory_share: 1.0, has_slow_nodes: false };
}
