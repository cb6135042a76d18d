//! Random legal cases, with an extra share of the kinds that bring out bugs.

use std::cell::{OnceCell, RefCell};
use std::ops::RangeInclusive;

use game_shell::solving::{CaseSolver, Settings};
use search::{Game, Score};

use crate::format::Format;
use crate::problem::{Answer, Move, Position, Problem};
use crate::random::Random;

/// How many random cases are looked at for one of a tricky kind.
const TRIES: u32 = 40;
/// Tricky cases are found by solving, which is quick only up to here.
const MOST_MOVES_TO_SOLVE: u32 = 12;
/// How often a random game may end too soon before the generator gives up.
const ATTEMPTS: u32 = 10_000;
const MEMORY: usize = 16 << 20;

/// Recognises a kind of case that brings out bugs.
pub type Tricky<P> = fn(&RandomCase<'_, P>) -> bool;

/// Random cases, and smaller ones.
pub trait Generate: Problem {
    /// The kinds of case that are worth more than their share.
    const TRICKY: &[Tricky<Self>];

    /// How many moves a case has left, unless the user says otherwise.
    fn usual_moves_left(&self) -> RangeInclusive<u32>;

    /// Whether a generated case can have this many moves left.
    fn can_leave(&self, moves: u32) -> bool;

    /// Why some numbers between the least and the most cannot be left.
    const WHY_GAPS: &str = "";

    /// A random legal case with this many moves left. An attempt may fail.
    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Position<Self>>;

    /// Answers of one kind have the same number, such as those with the same winner. A set of tests has as many of each.
    fn kind_of(&self, position: &Position<Self>, answer: &Answer) -> i32;

    /// The problem statement's own cases, if this is the judge's board.
    fn sample(&self) -> Option<&'static str>;

    /// Cases like this one, each strictly simpler, the boldest change first.
    fn simpler(&self, position: &Position<Self>) -> Vec<Position<Self>>;
}

/// All that a contest problem has.
pub trait Contest: Format + Generate {}

impl<P: Format + Generate> Contest for P {}

/// A random case that may be of a tricky kind. It is solved only if that is asked for.
pub struct RandomCase<'a, P: Problem> {
    /// The problem.
    pub problem: &'a P,
    /// The position.
    pub position: &'a Position<P>,
    solver: &'a RefCell<CaseSolver>,
    worths: OnceCell<Vec<(Move, Score)>>,
}

impl<P: Problem> RandomCase<'_, P> {
    /// What each move is worth.
    fn worths(&self) -> &[(Move, Score)] {
        self.worths.get_or_init(|| {
            let position = self.problem.erase(self.position);
            let ranges =
                self.solver.borrow_mut().with(&position, |engine, root| engine.move_ranges(root));
            ranges
                .into_iter()
                .flatten()
                .filter_map(|(mv, worth)| Some((mv as Move, worth.value()?)))
                .collect()
        })
    }

    fn value(&self) -> Score {
        let best = || self.worths().iter().map(|valued| valued.1).max();
        self.problem.rules().outcome(self.position).or_else(best).unwrap_or(0)
    }

    /// The final result for the player to move.
    pub fn result(&self) -> Score {
        self.problem.situation(self.position).result(self.value())
    }

    /// The moves that achieve it.
    pub fn best_moves(&self) -> impl Iterator<Item = Move> {
        let value = self.value();
        self.worths().iter().filter(move |valued| valued.1 == value).map(|valued| valued.0)
    }

    /// Are some moves best, but not just one and not all?
    pub fn has_tie(&self) -> bool {
        (2..self.worths().len()).contains(&self.best_moves().count())
    }
}

/// The cases for one seed. Its errors say what is wrong with the number of moves left.
pub struct Generator<'a, P> {
    problem: &'a P,
    random: Random,
    moves_left: Vec<u32>,
    uniform: bool,
    solver: RefCell<CaseSolver>,
}

impl<'a, P: Generate> Generator<'a, P> {
    /// Unless they are `uniform`, half of the cases are tricky.
    pub fn new(
        problem: &'a P,
        seed: u64,
        moves_left: Option<RangeInclusive<u32>>,
        uniform: bool,
    ) -> Result<Self, String> {
        let possible: Vec<u32> = (0..=128).filter(|&moves| problem.can_leave(moves)).collect();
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
            return Err(format!("{cause}; --moves-left can be {choices}"));
        }
        let solver =
            CaseSolver::new(&problem.erased(), Settings { memory: MEMORY, ..Settings::PLAIN });
        Ok(Self { problem, random: Random::new(seed), moves_left, uniform, solver: solver.into() })
    }

    /// Half of the cases try to be of a tricky kind.
    pub fn case(&mut self) -> Result<Position<P>, String> {
        let is_wanted = !self.uniform && self.random.below(2) == 0;
        let kind = is_wanted.then(|| self.random.pick(P::TRICKY));
        let mut tries = 1..TRIES;
        loop {
            let (position, moves_left) = self.any_case()?;

            if moves_left > MOST_MOVES_TO_SOLVE
                || kind.is_none_or(|kind| self.is_of_kind(&position, kind))
                || tries.next().is_none()
            {
                return Ok(position);
            }
        }
    }

    /// A case of each tricky kind, as far as one turns up.
    pub(crate) fn tricky_cases(&mut self) -> Result<Vec<Position<P>>, String> {
        let mut cases = Vec::new();
        for &kind in P::TRICKY {
            for _ in 0..10 * TRIES {
                let (position, moves_left) = self.any_case()?;

                if moves_left <= MOST_MOVES_TO_SOLVE && self.is_of_kind(&position, kind) {
                    cases.push(position);
                    break;
                }
            }
        }
        Ok(cases)
    }

    /// The numbers of moves that its cases can have left, from the least.
    pub(crate) fn moves_left(&self) -> &[u32] {
        &self.moves_left
    }

    /// A plain random case with so many moves left.
    pub(crate) fn case_with(&mut self, moves_left: u32) -> Option<Position<P>> {
        (0..ATTEMPTS).find_map(|_| self.problem.random_case(&mut self.random, moves_left))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.random.below(last + 1));
        }
    }

    fn is_of_kind(&self, position: &Position<P>, kind: Tricky<P>) -> bool {
        let Self { problem, ref solver, .. } = *self;
        kind(&RandomCase { problem, position, solver, worths: OnceCell::new() })
    }

    fn any_case(&mut self) -> Result<(Position<P>, u32), String> {
        let attempt = |_| {
            let moves_left = self.random.pick(&self.moves_left);
            Some((self.problem.random_case(&mut self.random, moves_left)?, moves_left))
        };
        (0..ATTEMPTS)
            .find_map(attempt)
            .ok_or_else(|| "random games on this board end too soon; raise --moves-left".into())
    }
}
