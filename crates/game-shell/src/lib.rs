//! The logic of the commands (`solve`, `explain`, `tree`, `play` and others), for any game and any front end. This
//! crate opens no files or streams and handles no signals, so it also runs in a browser.
//!
//! **This crate is internal.** Its API may change in any release. `game-kit` has the stable API.
#![expect(
    missing_docs,
    reason = "an internal item has a comment only where its name does not say enough"
)]

// The modules are listed in groups. A module depends only on the groups above its own.

// Text formatting, pictures, and the notation of a game.
pub mod text;

pub mod picture;

pub mod notation;

pub mod names;
pub mod situation;

// Code that is generic over the game's types.
pub mod choosing;
pub mod drawing;

// The modules below use games through trait objects instead of generics (see `erased`), so they are compiled once
// instead of once for each game.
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
