//! `generate`: random legal cases, with an extra share of the kinds that bring out bugs.

use std::cell::OnceCell;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use search::{Analysis, Score};

use crate::failure::{Failure, Outcome, Status};
use crate::session::{Desk, Settings};
use crate::style::{tell, warn};
use crate::wording::result;
use crate::{Bits, Generate, Move, Problem, Program, args, counted, progress};

/// How many random cases are looked at for one of a telling kind.
const AUDITIONS: u32 = 40;
/// Telling cases are found by solving, which is quick only up to here.
const MOST_MOVES_TO_SOLVE: u32 = 12;
const ATTEMPTS: u32 = 10_000;

/// Random choices that depend on the seed alone, and not on the platform.
pub struct Random(ChaCha8Rng);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 up to `count`, which is not included.
    pub fn below(&mut self, count: usize) -> usize {
        // Scaled here because `rand` may change how it does so, and a seed must keep its meaning.
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of `items`, which is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One member of `bits`, if it has any.
    pub fn member(&mut self, bits: Bits) -> Option<u8> {
        bits.iter().nth(self.below(bits.count() as usize))
    }
}

/// A seed short enough to type.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// A random case that may be of a telling kind. It is solved only if that is asked for.
pub struct Trial<'a, P: Problem> {
    /// The problem.
    pub problem: &'a P,
    /// The case.
    pub case: &'a P::Case,
    analysis: OnceCell<Option<Analysis<Move>>>,
}

impl<P: Problem> Trial<'_, P> {
    fn analysis(&self) -> Option<&Analysis<Move>> {
        let analyze = || {
            let mut desk = Desk::new(self.problem, Settings::PLAIN);
            let (session, position) = desk.open(self.case);
            session.ask(|solver| solver.analyze(&position)).ok()
        };
        self.analysis.get_or_init(analyze).as_ref()
    }

    /// The final result for the player to move.
    pub fn result(&self) -> Score {
        self.analysis().map_or(0, |analysis| result::<P>(self.case, analysis.value))
    }

    /// The moves that achieve it.
    pub fn best_moves(&self) -> Bits {
        self.analysis().map_or(Bits::NONE, |analysis| analysis.best_moves().collect())
    }

    /// Are some moves best, but not just one and not all?
    pub fn has_tie(&self) -> bool {
        let best = self.best_moves();
        best.many() && self.analysis().is_some_and(|all| all.moves.len() > best.count() as usize)
    }
}

pub(crate) struct Generator<'a, P> {
    problem: &'a P,
    random: Random,
    moves_left: Vec<u32>,
    uniform: bool,
}

impl<'a, P: Generate> Generator<'a, P> {
    pub fn new(
        problem: &'a P,
        seed: u64,
        moves_left: Option<RangeInclusive<u32>>,
        uniform: bool,
    ) -> Result<Self, Failure> {
        let possible: Vec<u32> = (0..=64).filter(|&moves| problem.can_leave(moves)).collect();
        let wanted = moves_left.unwrap_or_else(|| problem.usual_moves_left());
        let moves_left: Vec<u32> =
            possible.iter().copied().filter(|n| wanted.contains(n)).collect();
        if moves_left.is_empty() {
            let mut shown: Vec<String> = possible.iter().map(u32::to_string).collect();
            if shown.len() > 4 {
                shown.splice(3..shown.len() - 1, ["…".into()]);
            }
            let choices = shown.join(", ");
            let cause = match (possible.first(), possible.last()) {
                (_, Some(most)) if wanted.start() > most => "no case has so many moves left",
                (Some(least), _) if wanted.end() < least => "a case needs a move to make",
                _ => P::WHY_GAPS,
            };
            return Err(Failure::Usage(format!("{cause}; --moves-left can be {choices}")));
        }
        Ok(Self { problem, random: Random::new(seed), moves_left, uniform })
    }

    /// Half of the cases try to be of a telling kind.
    pub fn case(&mut self) -> Result<P::Case, Failure> {
        let is_wanted = !self.uniform && self.random.below(2) == 0;
        let kind = is_wanted.then(|| self.random.pick(P::TELLING));
        let mut auditions = 1..AUDITIONS;
        loop {
            let (case, moves_left) = self.any_case()?;
            let trial = Trial { problem: self.problem, case: &case, analysis: OnceCell::new() };
            if moves_left > MOST_MOVES_TO_SOLVE
                || kind.is_none_or(|is_telling| is_telling(&trial))
                || auditions.next().is_none()
            {
                return Ok(case);
            }
        }
    }

    fn any_case(&mut self) -> Result<(P::Case, u32), Failure> {
        let attempt = |_| {
            let moves_left = self.random.pick(&self.moves_left);
            Some((self.problem.random_case(&mut self.random, moves_left)?, moves_left))
        };
        (0..ATTEMPTS).find_map(attempt).ok_or_else(|| {
            Failure::Usage("random games on this board end too soon; raise --moves-left".into())
        })
    }
}

/// The judge's input for `cases`.
pub(crate) fn file_of<P: Program>(problem: &P, cases: &[P::Case]) -> String {
    let (mut text, count) = (String::new(), cases.len() as u64);
    (0..).zip(cases).for_each(|(index, case)| problem.write_case(case, index, count, &mut text));
    text + P::ending(count)
}

pub(super) fn run<P: Program>(problem: &P, args: &args::Generate) -> Outcome {
    let seed = args.seed.unwrap_or_else(new_seed);
    let mut generator = Generator::new(problem, seed, args.moves_left.clone(), args.uniform)?;
    if args.seed.is_none() {
        tell(format!("seed {seed}"));
    }
    let (mut text, mut has_warned) = (String::new(), false);
    let write = |text: &str| progress::hidden(|| io::stdout().write_all(text.as_bytes()));
    for index in 0..args.count {
        let case = generator.case()?;
        if !has_warned && let Some(fault) = problem.beyond_limits(&case).first() {
            let number = index + 1;
            progress::hidden(|| {
                warn(format!("case {number} is the first outside the judge's limits: {fault}"));
            });
            has_warned = true;
        }
        problem.write_case(&case, index, args.count, &mut text);
        if text.len() > 1 << 14 {
            write(&std::mem::take(&mut text))?;
            progress::show(|| format!("{} written", counted(index, "case")));
        }
    }
    write(&(text + P::ending(args.count)))?;
    Ok(Status::Done)
}
