#![doc = include_str!("../README.md")]

mod notation;
mod picture;

// These modules are **internal**: they serve the other crates of the workspace, and may change in any release.
#[doc(hidden)]
pub mod drawing;
#[doc(hidden)]
pub mod explaining;
#[doc(hidden)]
pub mod journal;
#[doc(hidden)]
pub mod playing;
#[doc(hidden)]
pub mod solving;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod textbook;

pub use notation::Notation;
pub use picture::{Picture, Shape};
#[doc(inline)]
pub use {drawing::Format, drawing::tree, explaining::explain, playing::Play};
