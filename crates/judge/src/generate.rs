//! Generates random legal cases (positions to solve). The generator favours *tricky* kinds of case, which tend to
//! expose bugs in a contestant's solution. One example is a case with several best moves.

use std::cell::{OnceCell, RefCell};
use std::ops::RangeInclusive;

use game_shell::solving::{CaseSolver, Settings};
use search::{Game, Score};

use crate::format::Format;
use crate::problem::{Answer, Move, Position, Problem};
use crate::random::Random;

/// The maximum number of random cases to try when looking for a case of a tricky kind.
const TRIES: u32 = 40;
/// A case is checked for being tricky only if it has at most this many moves left. The check solves the case, which
/// would be slow with more moves left.
const MOST_MOVES_TO_SOLVE: u32 = 12;
/// The maximum number of random games to play in order to get one case. Several may be needed, because a game can end
/// too soon to give a case with the requested number of moves left.
const ATTEMPTS: u32 = 10_000;
const MEMORY: usize = 16 << 20;

/// A predicate that recognises one tricky kind of case.
pub type Tricky<P> = fn(&RandomCase<'_, P>) -> bool;

/// A problem that can generate random cases, and simplify a case on which a solution fails.
pub trait Generate: Problem {
    /// The tricky kinds of case, which are generated more often than chance would produce them.
    const TRICKY: &[Tricky<Self>];

    /// Returns the default range for the number of moves left in a generated case.
    fn usual_moves_left(&self) -> RangeInclusive<u32>;

    /// Checks whether a generated case can have exactly `moves` moves left.
    fn can_leave(&self, moves: u32) -> bool;

    /// Explains why the values that [`can_leave`](Self::can_leave) accepts have gaps. This error message is shown when
    /// the user asks for a value in a gap. For example, `tic4` accepts only every second value, because both players
    /// must have the same number of stones.
    const WHY_GAPS: &str = "";

    /// Tries to make a random legal case with `moves_left` moves left. Returns `None` if this attempt fails, for
    /// example because the game ends too soon.
    fn random_case(&self, random: &mut Random, moves_left: u32) -> Option<Position<Self>>;

    /// Classifies an answer, for example by its winner, and returns a number that identifies the class. A generated set
    /// of tests aims to have equally many cases of each class.
    fn kind_of(&self, position: &Position<Self>, answer: &Answer) -> i32;

    /// Returns the sample input from the problem statement, or `None` if the options select a board other than the
    /// judge's.
    fn sample(&self) -> Option<&'static str>;

    /// Returns cases that resemble `position` but are strictly simpler. They are tried in this order.
    fn simpler(&self, position: &Position<Self>) -> Vec<Position<Self>>;
}

/// A complete contest problem: one that implements both [`Format`] and [`Generate`].
pub trait Contest: Format + Generate {}

impl<P: Format + Generate> Contest for P {}

/// A random case that is being tested by a [`Tricky`] predicate. The case is solved only if the predicate asks for its
/// result or its best moves.
pub struct RandomCase<'a, P: Problem> {
    /// The problem that the case belongs to.
    pub problem: &'a P,
    /// The position being tested.
    pub position: &'a Position<P>,
    solver: &'a RefCell<CaseSolver>,
    worths: OnceCell<Vec<(Move, Score)>>,
}

impl<P: Problem> RandomCase<'_, P> {
    /// Returns the value of each move, solving the position on the first call.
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

    /// Returns the game's final result under best play, from the point of view of the player to move. The result
    /// includes points already scored.
    pub fn result(&self) -> Score {
        self.problem.situation(self.position).result(self.value())
    }

    /// Returns all the optimal moves.
    pub fn best_moves(&self) -> impl Iterator<Item = Move> {
        let value = self.value();
        self.worths().iter().filter(move |valued| valued.1 == value).map(|valued| valued.0)
    }

    /// Checks whether at least two moves, but not all moves, are optimal.
    pub fn has_tie(&self) -> bool {
        (2..self.worths().len()).contains(&self.best_moves().count())
    }
}

/// A seeded source of random cases. Its methods fail with a message if no case with the requested number of moves left
/// can be made.
pub struct Generator<'a, P> {
    problem: &'a P,
    random: Random,
    moves_left: Vec<u32>,
    uniform: bool,
    solver: RefCell<CaseSolver>,
}

impl<'a, P: Generate> Generator<'a, P> {
    /// Creates a generator. Unless `uniform` is set, it aims to make half of the cases tricky.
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
                (_, Some(most)) if wanted.start() > most => "no case has that many moves left",
                (Some(least), _) if wanted.end() < least => "a case needs a move left to play",
                _ => P::WHY_GAPS,
            };
            return Err(format!("{cause}; --moves-left can be {choices}"));
        }
        let solver =
            CaseSolver::new(&problem.erased(), Settings { memory: MEMORY, ..Settings::PLAIN });
        Ok(Self { problem, random: Random::new(seed), moves_left, uniform, solver: solver.into() })
    }

    /// Returns the next case. Unless `uniform` is set, half of the calls look for a case of a tricky kind. Such a call
    /// returns an ordinary case if it finds no tricky one.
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

    /// Returns one case of each tricky kind, leaving out a kind for which no case is found.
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

    /// Returns the possible numbers of moves left in a generated case, in increasing order.
    pub(crate) fn moves_left(&self) -> &[u32] {
        &self.moves_left
    }

    /// Returns a random case with exactly `moves_left` moves left, with no preference for tricky cases.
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
