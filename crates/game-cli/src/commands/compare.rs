//! `compare`: the five algorithms on the same cases.

use std::fmt::Write;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use search::Algorithm;
use serde_json::json;

use super::answer::{Reply, answer_line};
use super::report_each;
use crate::args::{Method, Report};
use crate::failure::{Failure, Outcome, Status};
use crate::session::{Desk, Settings, Work};
use crate::style::{BOLD, FAINT, NOTICE, TABLE, paint};
use crate::wording::{duration, player};
use crate::{Program, interrupt};

/// Each algorithm's budget, unless the user sets one.
const NODES: u64 = 10_000_000;
const BAR: usize = 10;

struct Row<A> {
    method: Method,
    reply: Reply<A>,
    work: Work,
    time: Duration,
}

pub(super) fn run<P: Program>(problem: &P, args: &Report) -> Outcome {
    let mut settings = args.limits.settings(Algorithm::Tuned);
    // Counts are comparable, and the same in every run, only on one thread.
    settings.threads = args.limits.threads.map_or(1, |_| settings.threads);
    if !settings.is_limited() {
        settings.nodes = Some(NODES);
    }
    report_each(problem, args, true, |number, case| {
        let rows = (Method::value_variants().iter())
            .map(|&method| measure(problem, case, settings, method))
            .collect::<Result<Vec<_>, _>>()?;
        let is_proven = rows.iter().any(|row| matches!(row.reply, Reply::Proven(_)));
        let write = if args.json { as_json } else { as_text };
        Ok((
            write(problem, number, case, &rows),
            if is_proven { Status::Done } else { Status::Unproven },
        ))
    })
}

fn measure<P: Program>(
    problem: &P,
    case: &P::Case,
    settings: Settings,
    method: Method,
) -> Result<Row<P::Answer>, Failure> {
    let started = Instant::now();
    let mut desk = Desk::new(problem, Settings { algorithm: method.algorithm(), ..settings });
    let (session, position) = desk.open(case);
    let reply = Reply::from_search(P::answer(case, &position, session))?;
    Ok(Row { method, reply, work: session.work, time: started.elapsed() })
}

fn as_json<P: Program>(
    problem: &P,
    number: u64,
    case: &P::Case,
    rows: &[Row<P::Answer>],
) -> String {
    rows.iter().fold(String::new(), |text, Row { method, reply, work, time }| {
        let mut object = json!({ "case": number, "algorithm": method.name() });
        reply.add_to(&mut object, problem, case);
        (object["nodes"], object["cutoffs"]) = (json!(work.nodes), json!(work.cutoffs));
        (object["table_hits"], object["seconds"]) =
            (json!(work.table_hits), json!(time.as_secs_f64()));
        format!("{text}{object}\n")
    })
}

fn as_text<P: Program>(
    problem: &P,
    number: u64,
    case: &P::Case,
    rows: &[Row<P::Answer>],
) -> String {
    let cells = |Row { method, reply, work, time }: &Row<P::Answer>| -> [String; 6] {
        let answer = match reply {
            Reply::Proven(answer) => answer_line(problem, case, answer),
            Reply::Unproven(_) => "unproven".into(),
        };
        let [nodes, cutoffs, hits] =
            [work.nodes, work.cutoffs, work.table_hits].map(|n| n.to_string());
        [method.name(), answer, nodes, cutoffs, hits, format!("{:>8}", duration(*time))]
    };
    let heads = ["algorithm", "answer", "nodes", "cut-offs", "hits", "time"].map(String::from);
    let table: Vec<[String; 6]> = [heads].into_iter().chain(rows.iter().map(cells)).collect();
    let width =
        |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let aligned = |row: &[String; 6]| {
        row.iter().enumerate().fold(String::new(), |line, (column, cell)| match column {
            0 | 1 => format!("{line}{cell:<0$} ", width(column)),
            _ => format!("{line}{cell:>0$} ", width(column)),
        })
    };

    let mut text = paint(BOLD, format!("Case {number}: {} to move", player::<P>(P::to_move(case))));
    let _ = writeln!(text, "\n{}", paint(FAINT, aligned(&table[0]) + "log nodes"));
    let most = rows.iter().map(|row| row.work.nodes).max().unwrap_or(0);
    for (row, cells) in rows.iter().zip(&table[1..]) {
        let _ = writeln!(text, "{}{}", aligned(cells), paint(TABLE, bar(row.work.nodes, most)));
    }
    if rows.iter().any(|row| matches!(row.reply, Reply::Unproven(_))) {
        let why = match interrupt::requested() {
            true => "unproven: interrupted",
            false => "unproven: ran out of its budget, which --node-limit or --time-limit sets",
        };
        let _ = writeln!(text, "{}", paint(NOTICE, why));
    }
    text
}

/// On a log scale, since the counts differ by factors of thousands.
fn bar(nodes: u64, most: u64) -> String {
    let share = (nodes as f64).ln_1p() / (most.max(1) as f64).ln_1p();
    let eighths = ((share * (8 * BAR) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
