//! Runs the searches behind the `explain` command for one position, within the user's limits.

use search::Bounds;

use super::solver::CaseSolver;
use crate::erased::{Move, Position};
use crate::explaining::Explanation;
use crate::question::Question;
use crate::report::{Reply, Report, Searched, reply};

/// The fraction of the budget to spend on finding the exact value of every move. If that search does not finish, the
/// rest of the budget is used to find bounds on each move's value.
const WHOLE_SHARE: f64 = 0.8;

impl CaseSolver {
    /// Returns the value of every move, and the lines of best play. If the search reaches a limit, returns a report
    /// with bounds on the position and on each move.
    pub fn explain(&mut self, position: &Position) -> Searched<Reply<Explanation<Move>>> {
        let proven = self.proven.clone();
        let mut explained = self.with(position, |engine, root| {
            // Solve the position first, so that its value is known even if some bad move is too hard to solve.
            let first_part = engine.budget().first(WHOLE_SHARE);
            let solved = reply(
                engine.within(first_part.clone(), |engine| engine.ask(root, Question::BestMove)),
            )?;
            proven.leave_root();
            let report = match solved {
                Ok(best) => match reply(engine.explain(root, first_part))? {
                    Ok(whole) => return Ok(Ok(whole)),
                    Err(_) => Report {
                        range: best.range,
                        best_move: best.best_move,
                        least_worth: best.range.lower(),
                        ..Report::NOTHING
                    },
                },
                Err(report) => *report,
            };
            let missing = "every move's value and the best line";
            Ok(Err(Box::new(Report { moves: engine.move_ranges(root)?, missing, ..report })))
        })?;

        let recalled = self.recalled.as_ref();
        let known = match &mut explained {
            Ok(Explanation { value, moves, .. }) => {
                let moves = moves.iter().map(|&(mv, worth)| (mv, Bounds::exact(worth))).collect();
                &Report { range: Bounds::exact(*value), moves, ..Report::NOTHING }
            }
            Err(report) => {
                report.add(&recalled.map_or(Report::NOTHING, |recalled| recalled.known.clone()));
                report
            }
        };
        if let Some(recalled) = recalled {
            recalled.record(known, self.spent().nodes);
        }
        Ok(explained)
    }
}
