//! `generate`: random legal judge input.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use judge::{Contest, Generator, counted};

use crate::args;
use crate::console::{Console, tell};
use crate::failure::{Failure, Outcome, Status};

/// A seed short enough to type.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

pub(super) fn run<P: Contest>(problem: &P, args: &args::Generate, console: &Console) -> Outcome {
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, args.moves_left.clone(), args.uniform)
        .map_err(Failure::Usage)?;
    if args.seed.is_none() {
        tell(format!("seed {seed}"));
    }
    let (mut text, mut has_warned) = (String::new(), false);
    let write = |text: &str| console.progress.hidden(|| io::stdout().write_all(text.as_bytes()));
    for index in 0..args.count {
        let case = generator.case().map_err(Failure::Usage)?;
        if !has_warned && let Some(fault) = problem.beyond_limits(&case).first() {
            let number = index + 1;
            console.warn(format!("case {number} is the first outside the judge's limits: {fault}"));
            has_warned = true;
        }
        problem.write_case(&case, index, args.count, &mut text);
        if text.len() > 1 << 14 {
            write(&std::mem::take(&mut text))?;
            console.progress.show(|| format!("{} written", counted(index, "case")));
        }
    }
    write(&(text + P::ending(args.count)))?;
    Ok(Status::Done)
}
