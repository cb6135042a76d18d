//! End-to-end tests that run the `tic4` executable. The commands that all games share are tested here too.

mod command_line;
mod common;
mod folders;
mod input;
mod journals;
mod pasted;
mod people;
mod prove;
mod stress;
