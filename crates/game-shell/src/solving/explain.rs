//! A case's explanation, within the limits for one case.

use search::Bounds;

use super::solver::CaseSolver;
use crate::erased::{Move, Position};
use crate::explaining::Explanation;
use crate::question::Question;
use crate::report::{Reply, Report, Searched, reply};

/// This part of the limits goes to the whole explanation. If that fails, the rest finds a range for each move.
const WHOLE_SHARE: f64 = 0.8;

impl CaseSolver {
    /// Every move's value and the lines; or else what is proven of the position, and of each move.
    pub fn explain(&mut self, position: &Position) -> Searched<Reply<Explanation<Move>>> {
        let proven = self.proven.clone();
        let mut explained = self.with(position, |engine, root| {
            // The value comes first, so that it is known even if some poor move is too hard to value.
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
