//! The real program, run as a user runs it. The commands that all games share are tested here, on `tic4`.

mod common;
mod folders;
mod input;
mod journals;
mod manners;
mod pasted;
mod people;
mod prove;
mod stress;
