#![doc = include_str!("../README.md")]

// Most of these are exported only through `internal`, where a name can be its own documentation.
#[allow(missing_docs)]
mod explain;
mod notation;
#[allow(missing_docs)]
mod opponent;
mod picture;
#[allow(missing_docs)]
mod play;
#[allow(missing_docs)]
mod session;
#[allow(missing_docs)]
mod situation;
#[allow(missing_docs)]
mod text;
#[allow(missing_docs)]
mod tree;

pub use explain::explain;
pub use notation::Notation;
pub use picture::{Picture, Shape};
pub use play::Play;
pub use tree::{Format, tree};

/// The parts behind the public functions, for the programs of this workspace.
///
/// **This module is internal.** It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::explain::{Explanation, MoveRanges, Reviewed, move_ranges, review};
    pub use crate::opponent::{Choice, choose};
    pub use crate::picture::parts;
    pub use crate::play::{Front, Match, THINKING_TIME, read_line};
    pub use crate::session::{Limits, Session};
    pub use crate::situation::Situation;
    pub use crate::text::*;
    pub use crate::tree::{DrawnNode, Figure, Heading, Kind, Lecture, Order};
}

/// The worked game in the map of the workspace.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Map;
