//! `explain`: the board, every move's value and the best line.

use game_kit::internal::{BOLD, paint};
use judge::{CaseSolver, Format, Reply};
use search::Algorithm;

use super::each_case::report_each;
use crate::args::Report;
use crate::console::Console;
use crate::failure::{Outcome, Status};

pub(super) fn run<P: Format>(problem: &P, args: &Report, console: &Console) -> Outcome {
    let settings = args.limits.settings(Algorithm::Tuned, console);
    let mut solver = CaseSolver::new(problem, settings);
    report_each(problem, args, console, settings.limits.are_set(), |number, case| {
        let reply = solver.explain(&case.position)?;
        let (now, title) = (problem.situation(&case.position), format!("Case {number}: "));
        let text = match &reply {
            _ if args.json => format!("{}\n", reply.json(number, &now)),
            Reply::Proven(explanation) => {
                let (value, best) =
                    (explanation.analysis.value, explanation.analysis.best_moves().next());
                let answer =
                    problem.answer_line(case, &problem.answer_from(&case.position, value, best));
                explanation.text(&now, &title, &format!("The judge's answer: {answer}"))
            }
            Reply::Unproven(partial) => {
                let heading = paint(BOLD, format!("{title}{} to move", now.who()));
                format!("{heading}\n\n{}\n{}\n", now.draw(), partial.line(&now))
            }
        };
        Ok((text, if matches!(reply, Reply::Proven(_)) { Status::Done } else { Status::Unproven }))
    })
}
