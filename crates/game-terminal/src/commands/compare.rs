//! `compare`: runs the six algorithms on the same cases, and shows the work that each one did.

use std::fmt::Write;
use std::time::{Duration, Instant};

use game_shell::problem::{Case, Problem};
use game_shell::report::{self, Reply, reply};
use game_shell::situation::repeats;
use game_shell::solving::{CaseSolver, Settings, add_reply};
use game_shell::text::{ACCENT, BOLD, FAINT, NOTICE, columns, duration, paint};
use search::{Algorithm, Stats};
use serde_json::json;

use super::each_case::report_each;
use crate::args::{ALGORITHMS, Report, limited};
use crate::cases::{self, Cases};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

/// The node budget of each algorithm, unless the user sets a limit.
const NODES: u64 = 10_000_000;
/// The width, in characters, of the longest bar in the chart of node counts.
const BAR: usize = 10;

struct Row {
    name: &'static str,
    reply: Reply,
    work: Stats,
    time: Duration,
}

pub(super) fn run(cases: Cases, args: &Report, console: &Console) -> Outcome {
    let mut settings = args.limits.settings(&*cases.problem, Algorithm::Tuned, console);
    // Use one thread by default, because only then are node counts repeatable and comparable.
    settings.threads = args.limits.threads.map_or(1, |_| settings.threads);
    settings.budget = limited(settings.budget, NODES);
    let problem = &cases.problem.clone();
    report_each(cases, args, console, |number, case| {
        let position =
            cases::unfinished_after(problem, &case.position, args.after.as_deref(), true)?;
        let case = &Case { position, ..*case };
        let rows = ALGORITHMS
            .iter()
            .map(|&named| measure(problem, case, &settings, named))
            .collect::<Result<Vec<_>, _>>()?;
        let is_proven = rows.iter().any(|row| row.reply.is_ok());
        let text = if args.json {
            as_json(problem, number, case, &rows)
        } else {
            as_text(problem, number, case, &rows, console.interrupt.requested())
        };
        Ok((text, if is_proven { Status::Done } else { Status::Unproven }))
    })
}

fn measure(
    problem: &Problem,
    case: &Case,
    settings: &Settings,
    (name, algorithm): (&'static str, Algorithm),
) -> Result<Row, Failure> {
    let started = Instant::now();
    let mut solver = CaseSolver::new(problem, Settings { algorithm, ..settings.clone() });
    let reply = match reply(solver.answer(&case.position)) {
        // Only `tuned` and `proof-number` can solve a game in which positions repeat. The other four algorithms fail on
        // such a game whatever their budget. Show that failure as "unproven", and not as an error.
        Err(_) if !algorithm.is_hinted() && repeats(problem.rules(), &case.position) => {
            Err(Box::new(report::Report::NOTHING))
        }
        reply => reply?,
    };
    Ok(Row { name, reply, work: solver.spent(), time: started.elapsed() })
}

fn as_json(problem: &Problem, number: u64, case: &Case, rows: &[Row]) -> String {
    let mut text = String::new();
    for Row { name, reply, work, time } in rows {
        let mut object = json!({ "case": number, "algorithm": name });
        add_reply(problem, case, reply, &mut object);
        object["nodes"] = json!(work.nodes);
        object["cutoffs"] = json!(work.cutoffs);
        object["table_hits"] = json!(work.table_hits);
        object["seconds"] = json!(time.as_secs_f64());
        let _ = writeln!(text, "{object}");
    }
    text
}

fn as_text(
    problem: &Problem,
    number: u64,
    case: &Case,
    rows: &[Row],
    is_interrupted: bool,
) -> String {
    let cells = |Row { name, reply, work, time }: &Row| -> [String; 6] {
        let answer =
            reply.as_ref().map_or("unproven".into(), |answer| problem.answer_line(case, answer));
        let [nodes, cutoffs, hits] =
            [work.nodes, work.cutoffs, work.table_hits].map(|n| n.to_string());
        [name.to_string(), answer, nodes, cutoffs, hits, format!("{:>8}", duration(*time))]
    };
    let heads = ["algorithm", "answer", "nodes", "cut-offs", "hits", "time"].map(String::from);
    let lines: Vec<[String; 6]> = [heads].into_iter().chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|row| columns(&row[column])).max().unwrap_or(0);
    let aligned = |row: &[String; 6]| {
        row.iter().enumerate().fold(String::new(), |line, (column, cell)| match column {
            0 | 1 => format!("{line}{cell:<0$} ", width(column)),
            _ => format!("{line}{cell:>0$} ", width(column)),
        })
    };

    let mut text =
        paint(BOLD, format!("Case {number}: {} to move", problem.situation(&case.position).who()));
    let _ = writeln!(text, "\n{}", paint(FAINT, aligned(&lines[0]) + "log nodes"));
    let most = rows.iter().map(|row| row.work.nodes).max().unwrap_or(0);
    for (row, cells) in rows.iter().zip(&lines[1..]) {
        let _ = writeln!(text, "{}{}", aligned(cells), paint(ACCENT, bar(row.work.nodes, most)));
    }
    if let Some(question) = problem.question_name() {
        let scope =
            format!("These count {question}. `tree` finds the value, so its counts can differ.");
        let _ = writeln!(text, "{}", paint(FAINT, scope));
    }
    if rows.iter().any(|row| row.reply.is_err()) {
        let why = if is_interrupted {
            "unproven: interrupted"
        } else if repeats(problem.rules(), &case.position) {
            "unproven: only tuned and proof-number solve a game in which positions repeat"
        } else {
            "unproven: ran out of its budget, which --node-limit or --time-limit sets"
        };
        let _ = writeln!(text, "{}", paint(NOTICE, why));
    }
    text
}

/// Draws one bar of the chart of node counts. The bar has its full width when `nodes` equals `most`. The scale is
/// logarithmic, because one algorithm may visit thousands of times as many nodes as another.
fn bar(nodes: u64, most: u64) -> String {
    let share = (nodes as f64).ln_1p() / (most.max(1) as f64).ln_1p();
    let eighths = ((share * (8 * BAR) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
