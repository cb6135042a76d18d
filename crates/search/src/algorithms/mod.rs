//! The searches themselves, one thread each. Start with `textbook`, and then `tuned`.

mod choice;
mod grundy;
mod history;
mod playout;
mod proof_number;
mod ranking;
mod searcher;
mod textbook;
mod trial;
mod tuned;
mod turns;

pub use choice::Algorithm;
pub(crate) use choice::{Found, Task};
pub(crate) use grundy::SumSearch;
pub(crate) use history::History;
pub(crate) use playout::play_out;
pub(crate) use searcher::{Notes, ProvenMove};
pub(crate) use textbook::FULL_WINDOW;
pub(crate) use turns::Turns;

pub(crate) fn knob(i: usize) -> i64 {
    static K: std::sync::LazyLock<[i64; 26]> = std::sync::LazyLock::new(|| {
        let mut k = [0; 26];
        for part in std::env::var("K").unwrap_or_default().split(',').filter(|p| !p.is_empty()) {
            k[(part.as_bytes()[0] - b'a') as usize] = part[1..].parse().unwrap();
        }
        k
    });
    K[i - 97]
}
macro_rules! k { ($c:literal) => { crate::algorithms::knob($c as usize) } }
pub(crate) use k;
