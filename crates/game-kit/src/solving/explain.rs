//! A case's explanation, within the limits for one case.

use search::Bounds;

use super::partial::Partial;
use super::problem::{Move, Position, Problem, Searched};
use super::solver::CaseSolver;
use crate::explaining::{Explanation, MoveRanges, move_ranges};
use crate::notation::Notation;

/// This part of the limits goes to the whole explanation. If that fails, the rest finds a range for each move.
const WHOLE_SHARE: f64 = 0.8;

/// An explanation, or what is known when there is none.
pub enum Explained<M> {
    /// Every move's value, and the lines.
    Whole(Explanation<M>),
    /// What is proven of the position, and of each move.
    Part(Partial<M>, MoveRanges<M>),
}

impl<P: Problem> CaseSolver<'_, P> {
    pub fn explain(&mut self, position: &Position<P>) -> Searched<P, Explained<Move<P>>> {
        let (has_lengths, proven) = (self.problem.rules().win().is_some(), self.proven.clone());
        let mut explained = self.with(position, |solver, root| {
            // The value comes first, so that it is known even if some poor move is too hard to value.
            let first_part = solver.budget().first(WHOLE_SHARE);
            let solution = solver.within(first_part.clone(), |solver| solver.solve(root));
            let analysis = solution
                .clone()
                .and_then(|_| solver.within(first_part, |solver| solver.analyze(root)));
            let whole = analysis
                .and_then(|analysis| Ok(Explanation::new(analysis, solver.best_line(root)?)));
            proven.leave_root();
            let mut partial = match whole {
                Ok(mut explanation) => {
                    if has_lengths {
                        explanation.add_lengths(solver, root);
                    }
                    return Ok(Explained::Whole(explanation));
                }
                Err(error) => Partial::from_error(error)?,
            };
            if let Ok(solution) = solution {
                partial.range = Bounds::exact(solution.value);
                (partial.best_move, partial.least_worth) =
                    (solution.best_move, Some(solution.value));
            }
            partial.missing = "every move's value and the best line";
            Ok(Explained::Part(partial, move_ranges(solver, root)?))
        })?;

        let mut known = self.recalled();
        match &mut explained {
            Explained::Whole(Explanation { analysis, .. }) => {
                known.range = Bounds::exact(analysis.value);
                known.moves =
                    analysis.moves.iter().map(|&(mv, worth)| (mv, Bounds::exact(worth))).collect();
            }
            Explained::Part(partial, ranges) => {
                let recalled = std::mem::replace(&mut known.moves, ranges.clone());
                recalled.into_iter().for_each(|(mv, worth)| known.add_move(mv, worth));
                known.share_with(partial);
                ranges.clone_from(&known.moves);
            }
        }
        self.record(position, &known);
        Ok(explained)
    }
}
