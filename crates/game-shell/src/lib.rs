//! What the commands do, for any game and any front. Nothing here touches the process.
//!
//! **This crate is internal.** Its API may change in any release. `game-kit` is its public face.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

// Each module uses only those in the groups before it.

// Words and pictures.
pub mod text;

pub mod picture;

pub mod notation;

pub mod names;
pub mod situation;

// For any game, with its own types.
pub mod choosing;
pub mod drawing;

// From here on a game's types are erased, so this code is compiled once.
pub mod erased;

pub mod question;

pub mod explaining;
pub mod place;

pub mod playing;
pub mod report;

pub mod engine;

pub mod problem;

pub mod journal;
pub mod moves;

pub mod solving;

pub mod jobs;
