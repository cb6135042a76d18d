//! What a case's answer still needs, as tests for the planner to divide.

use search::{Error, Game, MAX_SCORE, Score};

use super::planner::{PROBE_NODES, Plan, Planner, Planning, Stop, Test, share_out};
use crate::solving::{Move, Problem, Root, legal_moves};

const NODES_FOR_A_GUESS: u64 = 20_000;
/// In the search for the first best move, so many moves are tested at once. Tests of moves after it are wasted.
const MOVES_AT_ONCE: usize = 4;
/// So many tests of the value follow the guess. After that the guess is taken to be poor, and each test has to
/// narrow the range by twice as much as the last, up to half of it.
const GUESSED_TESTS: u32 = 6;

impl<'a, P: Problem> Planner<'_, 'a, P> {
    /// The tests, and a plan that has no jobs yet. First comes as much of the value as the answer depends on, and
    /// then the first best move, if the answer names that.
    pub fn goals(&mut self) -> Planning<P, (Vec<Test<'a, P>>, Plan)> {
        let (root, question) = (self.root.clone(), self.problem.question(&self.journal.case.start));
        let (moves, case) = (legal_moves(self.solver.game(), &root), &self.journal.case);
        let range = case.scores(case.values(self.known(&root)?.bounds()));
        let (least, most) = question.open_targets(range).into_inner();
        let target = range.lower().unwrap_or(most);
        let mut whole = Test {
            moves: Vec::new(),
            board: root,
            target,
            expects_yes: true,
            good_answer: true,
            share: 1.0,
        };
        let mut goals = Vec::new();
        if least <= most {
            let stride = (1 << self.journal.root_lines.saturating_sub(GUESSED_TESTS).min(30)) - 1;
            let margin = stride.min((most - least) / 2);
            whole.target = self.guess(&whole.board)?.clamp(least + margin, most - margin);
            whole.expects_yes = self.expects_yes(&whole)?;
            if self.probe(&whole, PROBE_NODES)?.is_some() {
                return Err(Stop::Outdated);
            }
            goals.push(Test { moves: Vec::new(), board: whole.board.clone(), ..whole });
        } else if question.names_a_move(target) {
            goals = self.first_best_move(&whole, &moves)?;
        }
        let mut settled_moves = 0;
        for &mv in &moves {
            let part = self.after(&whole, mv);
            settled_moves += usize::from(self.known(&part.board)?.reaches(part.target).is_some());
        }
        Ok((
            goals,
            Plan {
                jobs: Vec::new(),
                is_proven: false,
                range,
                first_moves: moves.len(),
                settled_moves,
            },
        ))
    }

    /// Tests of the first few moves that may yet reach the target of `whole`, up to one that is expected to.
    fn first_best_move(
        &mut self,
        whole: &Test<'a, P>,
        moves: &[Move<P>],
    ) -> Planning<P, Vec<Test<'a, P>>> {
        let mut open = Vec::new();
        for &mv in moves {
            let mut part = self.after(whole, mv);
            let answer = self.probe(&part, PROBE_NODES)?;
            part.expects_yes = answer.map_or_else(|| self.expects_yes(&part), Ok)?;
            let is_last = part.expects_yes == part.good_answer;
            open.extend(answer.is_none().then_some(part));
            if is_last || open.len() == MOVES_AT_ONCE {
                break;
            }
        }
        // The last is the likeliest to be the best move, and so to have the costliest proof.
        open.reverse();
        share_out(1.0, &mut open);
        Ok(open)
    }

    /// Is the guess, rounded to a value, at least the target?
    fn expects_yes(&mut self, test: &Test<'a, P>) -> Planning<P, bool> {
        let unit = self.journal.case.unit;
        Ok((self.guess(&test.board)? + unit / 2).div_euclid(unit) * unit >= test.target)
    }

    fn guess(&mut self, board: &Root<'a, P>) -> Planning<P, Score> {
        let key = self.solver.game().key(board);
        if let Some(&guess) = self.guesses.get(&key) {
            return Ok(guess);
        }
        let outlook = self.solver.briefly(NODES_FOR_A_GUESS, |solver| solver.choose(board));
        let guess = match outlook {
            Err(Error::Unproven(_)) => {
                self.solver.game().estimate(board).clamp(-MAX_SCORE, MAX_SCORE)
            }
            outlook => outlook.map_err(Stop::Search)?.value,
        };
        Ok(*self.guesses.entry(key).or_insert(guess))
    }
}
