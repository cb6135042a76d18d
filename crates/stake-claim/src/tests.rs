//! Unit tests of the rules and the solver. Many of them call the `game-testing` crate, whose checks are shared by all
//! the contest games.

use bitboard::Bits;
use game_shell::problem::Allowance;
use game_testing::{self as testing, random_cases};
use judge::Problem;
use search::Solver;

use crate::hints::Hints;
use crate::problem::StakeClaim;

const ANY_SIZE: StakeClaim = StakeClaim { side: None };

#[track_caller]
fn check<const N: usize>(rows: [&str; N], expected: &str) {
    testing::answers(&ANY_SIZE, &format!("{N}/{}", rows.join("/")), &[expected]);
}

#[rustfmt::skip]
mod boards {
    use super::check;

    #[test]
    fn one_cell() {
        check(["."], "(0,0) 1");
    }

    #[test]
    fn player_1_to_move_gets_their_own_score() {
        check(["00",
               "1."], "(1,1) 0");
        check(["000",
               "0.1",
               "11."], "(1,1) 0");
    }

    #[test]
    fn ties_go_to_the_first_cell_under_pruning() {
        check(["..",
               ".."], "(0,0) 0");
    }

    #[test]
    fn regions_do_not_wrap_or_join_at_corners() {
        check(["010",
               "010",
               "1.1"], "(2,1) 0");
    }
}

#[test]
fn a_one_cell_case_on_one_line_is_not_an_extra_row() {
    for input in ["2 0. 1./1 .", "2 0. 1. 1 .", "2 0 . 1 . 1 .", "2/0./1./1 ./0"] {
        testing::answers(&ANY_SIZE, input, &["(0,1) 0", "(0,0) 1"]);
    }
}

#[test]
fn all_algorithms_agree() {
    for moves_left in [1, 4, 6] {
        testing::algorithms_agree(&ANY_SIZE, &random_cases(&ANY_SIZE, moves_left, 40));
    }
}

#[test]
fn the_hints_are_sound() {
    testing::hints_hold(&ANY_SIZE, &random_cases(&ANY_SIZE, 6, 300));
    testing::hints_hold(&ANY_SIZE, &random_cases(&ANY_SIZE, 8, 10));
}

#[test]
fn deeper_and_symmetric_positions_agree_with_a_search_without_hints() {
    let mut cases = random_cases(&ANY_SIZE, 11, 12);
    let symmetric = [
        "4/0.../.1../..../....",
        "4/.00./..../..../.11.",
        "4/..../..../.0../....",
        "4/0..1/..../..../1..0",
    ];
    cases.extend(symmetric.map(|board| testing::case(&ANY_SIZE, board)));
    testing::deep_values_agree(&ANY_SIZE, &cases);
}

#[test]
fn the_table_of_scores_agrees_with_flood_fill() {
    for case in
        [1, 3, 5, 9].into_iter().flat_map(|moves_left| random_cases(&ANY_SIZE, moves_left, 20))
    {
        let table = Hints::new(&case, Allowance::of(1 << 20));
        let flood = Hints::new(&case, Allowance::of(0));
        assert!(table.bytes() > 0 && flood.bytes() == 0);
        for subset in (0..1 << case.empty().count()).map(Bits) {
            assert_eq!(table.first_score(subset), flood.first_score(subset), "{case:?} {subset:?}");
        }
    }
}

#[test]
fn a_board_too_large_for_the_table_gets_a_sensible_guess() {
    let case = StakeClaim { side: Some(8) }.start();
    let rules = Hints::new(&case, Allowance::of(usize::MAX));
    let outlook = Solver::new(&rules).look_ahead(&rules.start(), 2).unwrap();
    assert_eq!((rules.bytes(), case.grid().place(outlook.best_move.unwrap())), (0, (3, 3)));
}

#[test]
fn explain_and_play_agree_with_minimax() {
    let cases = random_cases(&ANY_SIZE, 5, 60);
    testing::explanations_are_true(&ANY_SIZE, &cases);
    testing::play_keeps_the_value(&ANY_SIZE, &cases);
}

#[test]
fn limits_are_respected_and_unproven_results_are_correct() {
    testing::resumed_runs_keep_what_was_reported(&ANY_SIZE, &random_cases(&ANY_SIZE, 7, 100));
    testing::unproven_lines_are_true(&ANY_SIZE, &random_cases(&ANY_SIZE, 6, 60));
    testing::limits_hold(&ANY_SIZE, &StakeClaim { side: Some(5) }.start());
}

#[test]
fn a_cancelled_table_is_not_used() {
    let cancelled = search::Budget::unlimited().cancel_flag(std::sync::Arc::new(true.into()));
    let allowance = Allowance { budget: Some(&cancelled), ..Allowance::of(1 << 30) };
    assert_eq!(Hints::new(&StakeClaim { side: Some(5) }.start(), allowance).bytes(), 0);
}

#[test]
fn input_in_any_form() {
    testing::forms_read_back(&ANY_SIZE, |line, random| match random.below(5) {
        0 => line.chars().flat_map(|cell| [cell, ' ']).collect(),
        1 => line.replace("...", "…"),
        2 => line.replace('.', "。").replace('1', "１"),
        _ => line.into(),
    });
    testing::damaged_input_is_survived(&ANY_SIZE);
    testing::generated_input_is_valid(&ANY_SIZE);
}

#[test]
fn a_playout_is_a_legal_game_with_its_true_score() {
    use search::Game;
    let cases = [5, 20, 41].map(|moves_left| random_cases(&ANY_SIZE, moves_left, 30)).concat();
    for (seed, case) in (0..).zip(cases) {
        let hints = Hints::new(&case, Allowance::of(0));
        let mut played = [Vec::new(), Vec::new()];
        let score = hints.playout(&hints.start(), seed, &mut played);
        let moves = (0..case.empty().count() as usize).map(|turn| played[turn % 2][turn / 2]);
        let end = moves.fold(case, |case, cell| ANY_SIZE.after(&case, cell));
        let sign = if end.turn == case.turn { 1 } else { -1 };
        assert_eq!(ANY_SIZE.rules().outcome(&end).map(|outcome| sign * outcome), score, "{case:?}");
    }
}

#[test]
fn journals_and_jobs_keep_the_move_and_the_score() {
    // The expected answer was verified independently: the `proof-check` program accepts a proof of it.
    let case = testing::case(&ANY_SIZE, "5/0...1/...../...../...../1...0");
    let answer = "(1,2) 1";
    testing::stored_journal_is_read(&ANY_SIZE, &case, answer);
    testing::damaged_journals_keep_the_answer(&ANY_SIZE, &case, answer);
    testing::slices_reach_the_answer(&ANY_SIZE, &case, answer);
    testing::jobs_reach_the_answer(&ANY_SIZE, &case, answer);
}
