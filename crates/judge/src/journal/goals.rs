//! What the judge's answer still needs, as tests.

use search::{Error, Game, Score};

use super::planner::{Planner, Planning, Stop, Test};
use crate::problem::{Move, Problem, Root};

const NODES_FOR_A_GUESS: u64 = 20_000;
/// In the search for the first best move, so many are tested at once. Those after it are wasted.
const MOVES_AT_ONCE: usize = 4;

/// The tests, and how many of how many first moves are settled.
type Goals<'a, P> = (Vec<Test<'a, P>>, (usize, usize));

impl<'a, P: Problem> Planner<'_, '_, 'a, P> {
    /// First as much of the value as the answer depends on, and then the first best move, if it names that.
    pub fn goals(&mut self) -> Planning<P, Goals<'a, P>> {
        let (game, unit) = (self.session.game(), self.case.unit);
        if game.outcome(self.root).is_some() {
            return Ok((Vec::new(), (0, 0)));
        }
        let moves = game.moves(self.root);
        let range = unit.values(self.ledger.known(game, self.root)?.bounds());
        let (lower, upper) =
            range.lower().zip(range.upper()).ok_or(Stop::Search(Error::ScoreOutOfRange))?;
        let (problem, start) = (self.problem, self.start);
        let answer = |value: Score, has_move: bool| {
            problem.answer_from(start, value * unit.0, moves.first().copied().filter(|_| has_move))
        };
        let mut whole = Test {
            moves: Vec::new(),
            board: self.root.clone(),
            target: lower * unit.0,
            expects_yes: true,
        };

        let mut matter = (lower + 1..=upper)
            .filter(|&value| answer(value - 1, true) != answer(value, true))
            .peekable();
        let goals = if matter.peek().is_some() {
            let guess = self.guess(self.root)?;
            let nearest = matter.min_by_key(|value| ((2 * value - 1) * unit.0 - 2 * guess).abs());
            whole.target = nearest.unwrap_or(upper) * unit.0;
            whole.expects_yes = self.expects_yes(&whole)?;
            if self.probe(&whole)?.is_some() {
                return Err(Stop::Outdated);
            }
            vec![Test { moves: Vec::new(), board: whole.board.clone(), ..whole }]
        } else if answer(lower, true) != answer(lower, false) {
            self.first_best_move(&whole, &moves)?
        } else {
            Vec::new()
        };

        let mut settled = 0;
        for &mv in &moves {
            let (part, _) = self.after(&whole, mv);
            let known = self.ledger.known(self.session.game(), &part.board)?;
            settled += usize::from(known.reaches(part.target).is_some());
        }
        Ok((goals, (settled, moves.len())))
    }

    /// The tests of the first moves that may yet pass `whole`.
    fn first_best_move(
        &mut self,
        whole: &Test<'a, P>,
        moves: &[Move<P>],
    ) -> Planning<P, Vec<Test<'a, P>>> {
        let mut open = Vec::new();
        for &mv in moves {
            let (mut part, passes) = self.after(whole, mv);
            let answer = self.probe(&part)?;
            part.expects_yes = answer.map_or_else(|| self.expects_yes(&part), Ok)?;
            let is_last = part.expects_yes == passes;
            open.extend(answer.is_none().then_some(part));
            if is_last || open.len() == MOVES_AT_ONCE {
                break;
            }
        }
        Ok(open)
    }

    /// Is the guess, rounded to a value, at least the target?
    fn expects_yes(&mut self, test: &Test<'a, P>) -> Planning<P, bool> {
        let unit = self.case.unit.0;
        Ok((self.guess(&test.board)? + unit / 2).div_euclid(unit) * unit >= test.target)
    }

    fn guess(&mut self, board: &Root<'a, P>) -> Planning<P, Score> {
        let key = self.session.game().key(board);
        if let Some(&guess) = self.guesses.get(&key) {
            return Ok(guess);
        }
        let outlook = self.session.ask_briefly(NODES_FOR_A_GUESS, |solver| solver.choose(board));
        Ok(*self.guesses.entry(key).or_insert(outlook.map_err(Stop::Search)?.value))
    }
}
