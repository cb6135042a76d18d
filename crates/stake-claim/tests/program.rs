//! End-to-end tests that run the `stake-claim` program.

use game_testing::{Solution, refusals, run, solves_testdata, stray_words_are_blamed, validation};

const PROGRAM: &str = env!("CARGO_BIN_EXE_stake-claim");

#[test]
fn the_testdata_has_its_answers() {
    solves_testdata(PROGRAM, "stake-claim");
}

#[test]
fn bad_input_is_refused_at_its_line() {
    let too_open = format!("6/{}0", "....../".repeat(6));
    let table = [
        ("short row", "1/./3/01./1./.0./0", 5, 1),
        ("long row", "2/0../../0", 2, 0),
        ("a short row does not borrow the end", "3 01. 1.. .0 0", 1, 0),
        ("missing row", "3/01./1.0/2/../../0", 4, 0),
        ("extra row", "2/0./../01/0", 4, 1),
        ("extra row of zeros", "2/0./../00", 4, 1),
        ("extra row on one line", "2 0. .. 00 1 . 0", 1, 1),
        ("letter for zero", "2/o./../0", 2, 0),
        ("stops inside a case", "2/0.", 2, 0),
        ("too many 0s", "2/00/../0", 1, 0),
        ("too many 1s", "2/1./../0", 1, 0),
        ("no empty cell", "1/0/0", 1, 0),
        ("size over the limit", "9/.........", 1, 0),
        ("negative size", "-2/../..", 1, 0),
        ("too many empty cells", &too_open, 1, 0),
        ("case after the end", "1/./0/1/./0", 4, 1),
        ("another game", "?/..../..../..../..../$", 1, 0),
    ];
    insta::assert_snapshot!(refusals(PROGRAM, &table));
}

#[test]
fn a_stray_word_is_blamed_on_its_own_line() {
    stray_words_are_blamed(PROGRAM, include_str!("../src/problem/sample.in"), 10);
}

#[test]
fn a_large_board_is_accepted_with_any_limit() {
    let board = format!("8\n{}0\n", "........\n".repeat(8));
    for limit in [["--time-limit", "200ms"], ["--node-limit", "1000"], ["--depth", "2"]] {
        let output = run(PROGRAM, &[&limit[..], &["--json"]].concat(), &board);
        assert_eq!(output.status, Some(3));
        assert!(output.out.starts_with(r#"{"case":1,"answer":null,"lower":-"#), "{output:?}");
    }
}

#[test]
fn neither_memory_nor_enough_depth_changes_an_answer() {
    let input = run(PROGRAM, &["generate", "--seed", "2", "--count", "60"], "").out;
    let expected = run(PROGRAM, &[], &input);
    assert_eq!(expected.out.lines().count(), 60);
    for option in [["--memory", "1MiB"], ["--memory", "2KiB"], ["--memory", "0"], ["--depth", "10"]]
    {
        assert_eq!(run(PROGRAM, &option, &input), expected, "{option:?}");
    }
}

#[test]
fn threads_keep_the_answers_in_order_around_a_slow_case() {
    let generate = |args: &[&str]| {
        let file =
            run(PROGRAM, &[&["generate", "--uniform", "--seed", "1"], args].concat(), "").out;
        file.strip_suffix("0\n").unwrap().to_owned()
    };
    let short = generate(&["--count", "7"]);
    let long = generate(&["--count", "1", "--size", "8", "--moves-left", "20"]);
    let input = [short.as_str(), &long, &short].concat();
    let alone = run(PROGRAM, &["--threads", "1"], &input);
    assert_eq!((alone.status, alone.out.lines().count()), (Some(0), 15));
    assert_eq!(run(PROGRAM, &["--threads", "3"], &input), alone);
}

#[test]
fn validate_lists_every_fault() {
    insta::assert_snapshot!(validation(
        PROGRAM,
        &["2/0 1/../2/11/../4/0.../..../..../..../2/0/../1/./", "1/./0/0/"]
    ));
}

#[test]
fn wrong_solutions_are_caught_and_the_right_one_passes() {
    let solution = Solution::build(PROGRAM, "examples/flawed_stake_claim.rs");
    assert!(solution.stress(&["--rounds", "20"], "none").out.starts_with("passed: 200 cases"));
    let bugs = [("last-tie", 1), ("zero-moves", 1), ("wraps", 1), ("stale", 2)];
    insta::assert_snapshot!(bugs.map(|(bug, cases)| solution.is_caught(&[], bug, cases)).concat());
    let answers = solution.a_set_of_tests_catches(&[], &bugs.map(|(bug, _)| bug));
    assert_eq!(answers.iter().filter(|answer| answer.ends_with(" 0")).count(), 17);
}

#[test]
#[cfg(unix)]
fn a_wrong_score_is_mentioned_beside_a_move_that_is_as_good() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("1.in"), "2\n01\n..\n0\n").unwrap();
    // The solution is wrong only on that input, so that shrinking keeps it. On any other input, it runs the solver.
    let solution = r#"input=$(xargs)
        if [ "$input" = '2 01 .. 0' ]; then echo '(1,1) 5'; else echo "$input" | "$0"; fi"#;
    let stress = ["stress", "--tests", ".", "--", "sh", "-c", solution, PROGRAM];
    let output =
        std::process::Command::new(PROGRAM).args(stress).current_dir(&scratch).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        report.contains("as good as (1,0), which comes first, but its score is 0."),
        "{report}"
    );
}
