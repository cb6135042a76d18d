//! Tests the reports of the `stress` command, which checks a user's contest solution. The solutions here are mock
//! functions instead of real programs, so that no test has to wait for a real timeout.

use std::process::ExitStatus;
use std::time::Duration;

use clap::{Args, FromArgMatches};
use game_shell::text::unpainted;
use game_terminal::console::Console;
use game_terminal::process::{Limit, Run};
use judge::cli::stress::{Referee, Stress, describe};
use judge::sample;

/// Lets a mock solution tell the two cases of the sample input apart: only the second board has this row. The first
/// case is a draw, and the second is a win for x.
const SECOND_CASE: &str = "xooo";

/// A mock solution. Given the input, returns the solution's output and whether the solution then hangs.
type MockSolution = fn(&str) -> (String, bool);

fn right_answers(input: &str) -> String {
    let answer = |case: &str| if case.contains(SECOND_CASE) { "(0,1)\n" } else { "#####\n" };
    input.split('?').skip(1).map(answer).collect()
}

fn report_on_the_sample(solution: MockSolution) -> String {
    let matches = Stress::augment_args(clap::Command::new("stress"))
        .get_matches_from(["stress", "--", "mock"]);
    let args = Stress::from_arg_matches(&matches).unwrap();
    let console = Console::new(false);
    let problem = crate::Options::read(None, None, None).unwrap().problem().unwrap();
    let mut referee = Referee::new(&problem, &args, &console);
    referee.solution = Box::new(|input, _| {
        let (output, hangs) = solution(&String::from_utf8_lossy(input));
        Ok(Run {
            status: ExitStatus::default(),
            stop: hangs.then_some(Limit::Wall),
            output: output.into(),
            errors: Vec::new(),
            has_read: true,
            was_silent_at_the_end: true,
            cpu: Duration::from_millis(1),
            wall: Duration::from_secs(if hangs { 31 } else { 0 }),
            peak_memory: 0,
        })
    });
    let attempt = referee.attempt(&sample(&problem)).unwrap().unwrap();
    let verdict = attempt.verdict.unwrap();
    unpainted(&describe(&mut referee, attempt, verdict, "on the sample").unwrap().0)
}

#[test]
fn each_way_to_run_out_of_time_is_told_apart() {
    let table: [(MockSolution, &[&str]); 4] = [
        (
            |input| (right_answers(input), true),
            &["right answers, but no exit", "system(\"pause\")"],
        ),
        (
            |_| (String::new(), true),
            &["time limit, even on the shortest game", "may be asleep", "31.00 s of wall time"],
        ),
        (
            |input| (String::new(), input.contains(SECOND_CASE)),
            &["time limit on the sample", "Case 2 is too slow alone."],
        ),
        (|input| (String::new(), input.matches('?').count() > 1), &["No case is too slow alone"]),
    ];
    for (solution, parts) in table {
        let report = report_on_the_sample(solution);
        assert!(parts.iter().all(|part| report.contains(part)), "{report}");
    }
}

#[test]
fn a_case_that_fails_alone_in_another_way_is_not_blamed_on_state_between_cases() {
    // This solution omits its last answer. On an input of one case its verdict is therefore "no output", and on an
    // input of two cases its verdict is "wrong answer".
    let report =
        report_on_the_sample(|input| ("#####\n".repeat(input.matches('?').count() - 1), false));
    assert!(report.contains("Case 1 also fails alone, in another way (no output)"), "{report}");
    assert!(!report.contains("No case fails alone"), "{report}");
}
