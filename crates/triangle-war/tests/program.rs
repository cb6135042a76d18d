//! End-to-end tests that run the `triangle-war` program.

use game_testing::{Solution, refusals, run, solves_testdata, stray_words_are_blamed, validation};

const PROGRAM: &str = env!("CARGO_BIN_EXE_triangle-war");

#[test]
fn the_testdata_has_its_answers() {
    solves_testdata(PROGRAM, "triangle-war");
}

#[test]
fn a_job_skips_other_moves_once_an_extra_turn_move_reaches_its_target() {
    // The `work` command runs a job, which is one piece of a search. A job consists of yes-or-no tests called subgoals.
    // This job has two:
    // 1. After the move 2-3, is the value at least `target`?
    // 2. After the move 4-5, is the value at least 0?
    //
    // The move 2-3 closes one of the four triangles, and the same player moves again. Three triangles are left, so the
    // value after the move is between -3 and 3. If `target` is -3, the answer is yes, which causes a cut-off, and the
    // second subgoal is skipped. If `target` is 4, the answer is no, so both subgoals are searched.
    for (target, subgoals_searched) in [(-3, 1), (4, 2)] {
        let job = format!("job1/triangle-war:2:1-2,1-3/2-3/{target}/4-5/0");
        assert_eq!(
            run(PROGRAM, &["work", &job], "").out.matches(" job:").count(),
            subgoals_searched
        );
    }
}

#[test]
fn bad_input_is_refused_at_its_line() {
    let table = [
        ("not neighbours", "2/0/2/1 2/2 6", 5, 1),
        ("one dot twice", "1/1/5 5", 3, 0),
        ("drawn twice", "1/3/1 2/2 3/2 1", 5, 0),
        ("dot off the board", "1/1/10 14", 3, 0),
        ("negative dot", "1/1/2 -4", 3, 0),
        ("overflowing dot", "1/1/1 18446744073709551618", 3, 0),
        ("letter for zero", "1/1/6 1o", 3, 0),
        ("half a move", "1/2/1 2/3/5 6", 4, 0),
        ("open bracket", "1/1/(1, 2", 3, 0),
        ("too many moves", "1/19/1 2", 2, 0),
        ("stops inside a game", "1/3/1 2//", 3, 0),
        ("fewer games", "3/0/1/1 2", 4, 2),
        ("more games", "1/1/1 2/1/1 3", 4, 1),
        ("a count that is not trusted", "18446744073709551615/0", 2, 1),
        ("negative count", "-2/0", 1, 0),
        ("fractional count", "1.5/0", 1, 0),
        ("no count of games", "2/1 2/2 3", 2, 0),
        ("fewer blocks", "2//1/0", 4, 1),
        ("more blocks", "1//1/0//1/0", 6, 1),
        ("empty block", "2//1/0//0", 6, 1),
        ("word for a dot", "1/3/2 4/5 nine/3 6", 4, 0),
        ("heading between games", "2/1/2 4/Game 2/1/2 4", 4, 1),
        ("another game", "?/..../..../..../..../$", 1, 0),
    ];
    insta::assert_snapshot!(refusals(PROGRAM, &table));
}

#[test]
fn a_stray_word_is_blamed_on_its_own_line() {
    stray_words_are_blamed(PROGRAM, include_str!("../src/problem/sample.in"), 34);
}

#[test]
fn blocks_count_their_games_from_1_and_json_counts_through() {
    let input = "2\n\n2\n0\n0\n\n1\n0\n\n";
    assert_eq!(
        run(PROGRAM, &[], input).out,
        "Game 1: B wins.\nGame 2: B wins.\n\nGame 1: B wins.\n"
    );
    let json = run(PROGRAM, &["--json"], input).out;
    assert!(
        json.lines()
            .nth(2)
            .unwrap()
            .starts_with(r#"{"case":3,"answer":"Game 1: B wins.","nodes":"#)
    );
}

#[test]
fn options_have_their_limits() {
    for (args, fix) in [(&["--size", "6"][..], "1 to 5"), (&["--blocks"], "generate and stress")] {
        let output = run(PROGRAM, args, "0");
        assert!(output.status == Some(2) && output.err.contains(fix), "{output:?}");
    }
}

#[test]
fn validate_lists_every_fault() {
    insta::assert_snapshot!(validation(
        PROGRAM,
        &[
            "3/6/2 1/1-3/2  3/2 4/2 5/4 5/2/1 2/1 9/01/1 2/",
            "2/1/6/1 2/1 3/2 3/2 4/2 5/4 5///1/6/1 2 1 3/2 3/2 4/2 5/4 5///",
        ]
    ));
}

#[test]
fn wrong_solutions_are_caught_and_the_right_one_passes() {
    let solution = Solution::build(PROGRAM, "examples/flawed_triangle_war.rs");
    for options in [&[][..], &["--blocks"]] {
        assert!(solution.stress(options, "none").out.starts_with("passed: 1000 cases"));
    }
    let bugs = [("one-triangle", 1), ("no-extra-turn", 1), ("greedy", 1), ("stale", 2)];
    let reports = bugs.map(|(bug, cases)| solution.is_caught(&[], bug, cases)).concat();
    insta::assert_snapshot!(reports + &solution.is_caught(&["--blocks"], "no-gap", 2));
    let answers = solution.a_set_of_tests_catches(&[], &bugs.map(|(bug, _)| bug));
    assert_eq!(answers.iter().filter(|answer| answer.contains("A wins")).count(), 25);
    solution.a_set_of_tests_catches(&["--blocks"], &["no-gap"]);

    let report = |(options, form): (&[&str], &str)| {
        solution.stress(options, form).out.split("saved:").next().unwrap().to_owned()
    };
    insta::assert_snapshot!(
        [(&[][..], "only-blocks"), (&["--blocks"], "no-blocks")].map(report).concat()
    );
}

#[test]
fn split_goes_deeper_only_when_more_jobs_are_requested() {
    // The `split` command divides a search into jobs, and prints one job on each line. A job consists of subgoals, each
    // of which asks whether the value after some moves reaches a target. A job is written `job1/CASE/MOVES/TARGET`,
    // with another `/MOVES/TARGET` for each further subgoal.
    //
    // This closure asks `split` for `jobs` jobs, and returns the greatest number of moves in any subgoal.
    let longest_subgoal = |jobs: usize| {
        let folder = tempfile::TempDir::new().unwrap();
        let journal = folder.path().join("run.log").to_string_lossy().into_owned();
        let args = ["split", "--size", "5", "--jobs", &jobs.to_string(), "--journal", &journal];
        let out = run(PROGRAM, &args, "1\n3\n5 8\n9 13\n12 17\n").out;
        assert!((jobs / 2..=jobs).contains(&out.lines().count()), "{out}");
        let subgoals = out.lines().flat_map(|job| job.split('/').skip(2).step_by(2));
        subgoals.map(|moves| moves.split(',').count()).max().unwrap()
    };
    assert_eq!(longest_subgoal(16), 1);
    assert!(longest_subgoal(256) >= 3);
}
