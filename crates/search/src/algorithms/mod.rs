//! The search algorithms. Each algorithm runs on one thread. The code that runs several threads together is in
//! `solver/by_search`.
//!
//! Read `textbook` first, for minimax and alpha-beta. Then read `tuned`, which is the default search.

mod algorithm;
mod approach;
mod checkpoint;
mod grundy;
mod history;
mod learning;
mod mex;
mod plain;
mod playout;
mod proof_number;
mod quick_end;
mod ranking;
mod searcher;
mod sharing;
mod task;
mod textbook;
mod trial;
mod tuned;
mod turns;
mod visit;

pub use algorithm::Algorithm;
pub(crate) use grundy::{GrundyTable, SumSearch, least_missing};
pub(crate) use history::History;
pub(crate) use mex::{GrundyMemo, MexSearch};
pub(crate) use playout::play_out;
pub(crate) use proof_number::numbers_entry;
pub(crate) use quick_end::QuickEndSearch;
pub(crate) use searcher::{ProvenMove, ThreadState};
pub(crate) use task::{Found, Task};
pub(crate) use textbook::FULL_WINDOW;
pub(crate) use tuned::probe;
pub(crate) use turns::Turns;
