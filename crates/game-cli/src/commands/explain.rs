//! `explain`: the board, every move's value and the best line.

use std::fmt::Write;

use search::{Algorithm, Analysis, Bounds};
use serde_json::json;

use super::answer::{Partial, Reply, answer_line};
use super::report_each;
use crate::args::Report;
use crate::failure::{Failure, Outcome, Status};
use crate::session::Desk;
use crate::style::{BOLD, paint, paint_player};
use crate::wording::{filled, mover, player, result, signed, verdict};
use crate::{Label, Move, Program};

pub(crate) struct Explanation {
    analysis: Analysis<Move>,
    line: Vec<Move>,
}

pub(super) fn run<P: Program>(problem: &P, args: &Report) -> Outcome {
    let settings = args.limits.settings(Algorithm::Tuned);
    let mut desk = Desk::new(problem, settings);
    report_each(problem, args, settings.is_limited(), |number, case| {
        let reply = explain(&mut desk, case)?;
        let status =
            if matches!(reply, Reply::Proven(_)) { Status::Done } else { Status::Unproven };
        let write = if args.json { as_json } else { as_text };
        Ok((write(problem, number, case, &reply), status))
    })
}

pub(crate) fn explain<P: Program>(
    desk: &mut Desk<'_, P>,
    case: &P::Case,
) -> Result<Reply<Explanation>, Failure> {
    let (session, position) = desk.open(case);
    // The value comes first, so that it is known even if some poor move is too hard to value.
    let solution = match session.ask(|solver| solver.solve(&position)) {
        Ok(solution) => solution,
        Err(error) => return Partial::from_error(error).map(Reply::Unproven),
    };
    let explanation = session.ask(|solver| solver.analyze(&position)).and_then(|analysis| {
        Ok(Explanation { analysis, line: session.ask(|solver| solver.best_line(&position))? })
    });
    Ok(match Reply::from_search(explanation)? {
        Reply::Unproven(partial) => Reply::Unproven(Partial {
            range: Bounds::exact(solution.value),
            best_move: solution.best_move,
            value: Some(solution.value),
            missing: "every move's value and the best line",
            ..partial
        }),
        proven => proven,
    })
}

pub(crate) fn as_json<P: Program>(
    problem: &P,
    number: u64,
    case: &P::Case,
    reply: &Reply<Explanation>,
) -> String {
    let mut object = json!({ "case": number, "to_move": mover::<P>(case), "value": null, "moves": null, "line": null });
    match reply {
        Reply::Proven(Explanation { analysis, line }) => {
            let name = |mv: Move| problem.move_name(case, mv);
            object["value"] = json!(result::<P>(case, analysis.value));
            object["moves"] = (analysis.moves.iter())
                .map(|&(mv, value)| json!({ "move": name(mv), "value": result::<P>(case, value) }))
                .collect();
            object["line"] = line.iter().map(|&mv| name(mv)).collect();
        }
        Reply::Unproven(partial) => {
            partial.add_to(&mut object, problem, case);
        }
    }
    format!("{object}\n")
}

fn as_text<P: Program>(
    problem: &P,
    number: u64,
    case: &P::Case,
    reply: &Reply<Explanation>,
) -> String {
    let who = player::<P>(P::to_move(case));
    let title = |state: &str| paint(BOLD, format!("Case {number}: {state}"));
    let to_move = title(&format!("{who} to move"));
    let Explanation { analysis, line } = match reply {
        Reply::Proven(explanation) => explanation,
        Reply::Unproven(partial) => {
            let (board, known) = (problem.draw(case, &[]), partial.line(problem, case));
            return format!("{to_move}\n\n{board}\n{known}\n");
        }
    };
    let best = analysis.best_moves().next();
    let answer = answer_line(problem, case, &P::answer_from(case, analysis.value, best));
    let verdict = verdict::<P>(case, analysis.value);
    if best.is_none() {
        let (over, board) = (title("the game is over"), problem.draw(case, &[]));
        return format!("{over}\n\n{board}\nIn the end {verdict}.\nThe judge's answer: {answer}\n");
    }

    let labels: Vec<Label> = (analysis.moves.iter())
        .map(|&(mv, value)| Label {
            mv,
            text: signed(result::<P>(case, value)),
            best: value == analysis.value,
        })
        .collect();
    let mut text = format!("{to_move}\n\n{}\n", problem.draw(case, &labels));
    let scale = match P::HAS_MARGIN {
        true => format!("the final margin for {who}"),
        false => format!("what it gives {who}: +1 a win, 0 a draw and -1 a loss"),
    };
    let _ = writeln!(text, "Each move shows {scale}. * is best.");
    if !P::DRAWS_LABELS {
        let item = |l: &Label| format!("{:>6}: {}", problem.move_name(case, l.mv), l.padded(3));
        text += &indented(&labels.iter().map(item).collect::<Vec<_>>());
    }
    let _ = writeln!(text, "With best play {verdict}. The judge's answer: {answer}\n\nBest line:");

    let mut end = case.clone();
    let mut steps = Vec::new();
    for &mv in line {
        let step = format!("{}:{}", mover::<P>(&end), problem.move_name(&end, mv));
        steps.push(paint_player(P::to_move(&end), step));
        end = problem.after(&end, mv);
    }
    text + &indented(&steps) + "\n" + &problem.draw(&end, &[])
}

fn indented(items: &[String]) -> String {
    filled(items, "  ", 76)
        .iter()
        .fold(String::new(), |text, line| text + "  " + line.trim_end() + "\n")
}
