//! Unit tests of the rules and the solver. This file also runs the checks in the `game-testing` crate, which all the
//! contest games share.

use std::collections::HashMap;

use bitboard::Bits;
use game_shell::notation::Notation;
use game_testing::{self as testing, random_cases};
use judge::Problem;
use search::{Game, Score, Solver};

use crate::audit::spokes;
use crate::hints::Hints;
use crate::hints::chains::Chains;
use crate::problem::TriangleWar;
use crate::rules::Position;

/// Returns Triangle War with the board size that the contest judge uses.
fn judge() -> TriangleWar {
    TriangleWar::new(3, false)
}

fn game(moves: &str) -> Position {
    testing::case(&judge(), &format!("1 {} {moves}", moves.split(' ').count()))
}

/// Returns how many triangles A and B each own, and the name of the player to move.
fn score(case: &Position) -> ([u32; 2], &str) {
    (case.owned.map(Bits::count), ["A", "B"][case.turn])
}

#[test]
fn one_line_closes_two_triangles_for_one_extra_move() {
    assert_eq!(score(&game("1-2 1-3 2-5 3-5 2-3")), ([2, 0], "A"));
    assert_eq!(score(&game("1-2 1-3 2-5 3-5 2-3 7-8")), ([2, 0], "B"));
}

#[test]
fn a_triangle_is_credited_once() {
    assert_eq!(score(&game("1-2 1-3 2-3 2-5 3-5 2-4")), ([1, 1], "A"));
}

#[test]
fn a_larger_triangle_does_not_count() {
    assert_eq!(score(&game("1-2 2-4 4-5 5-6 3-6 1-3")), ([0, 0], "A"));
}

#[test]
fn an_extra_turn_does_not_negate_the_search_window() {
    // B has 1 triangle and A has 3. The five remaining triangles form a chain, in which closing each triangle lets B
    // close the next one. So B takes all five in one turn.
    let input = "1 13 1-2 1-3 2-3 2-4 2-5 4-5 3-5 5-6 3-6 4-7 7-8 8-9 9-10";
    let case = testing::case(&judge(), input);
    assert_eq!(score(&case), ([3, 1], "B"));
    assert_eq!(Solver::new(judge().hints).value(&case.open), Ok(5));
    testing::answers(&judge(), input, &["Game 1: B wins."]);
}

/// Computes the value of the position whose undrawn lines are `open`. Uses minimax with no pruning and no symmetry.
/// `memo` caches the value of each set of undrawn lines.
fn plain_value(hints: &Hints, open: Bits, memo: &mut HashMap<Bits, Score>) -> Score {
    if let Some(known) = hints.outcome(&open).or(memo.get(&open).copied()) {
        return known;
    }
    let value = open.iter().map(|line| worth(hints, open, line, memo)).max().unwrap();
    memo.insert(open, value);
    value
}

fn worth(hints: &Hints, open: Bits, line: u8, memo: &mut HashMap<Bits, Score>) -> Score {
    let step = hints.play(&open, line);
    step.worth(plain_value(hints, *step.position(), memo))
}

/// Tests positions with three opened chains. Two of the chains meet at a junction, and the third is separate.
///
/// An *opened chain* is a path of triangles that the player to move can close one after another. A *junction* is a
/// triangle with three undrawn sides.
///
/// The player may want to end the turn early, by leaving the last triangles of a chain to the opponent. This costs two
/// triangles in the separate chain, but more in the other two. The solver must not prune the cheaper option.
#[test]
fn chains_that_meet_at_a_junction() {
    let size_4 = "1 18 7-12 5-9 4-7 13-14 10-15 2-3 3-5 3-6 9-14 9-13 8-12 1-2 1-3 12-13 7-11 8-13 11-12 2-4";
    let size_5 = "1 33 11-12 16-17 14-20 17-18 9-10 2-4 10-14 6-10 11-16 11-17 15-21 6-9 4-5 5-9 19-20 \
        10-15 3-5 3-6 4-8 13-19 8-12 14-19 18-19 2-5 13-18 20-21 9-14 12-18 14-15 12-17 15-20 5-6 1-2";
    for (size, input, winner, margin, best) in
        [(4, size_4, "A", 4, ["2 5", "7 8", "8 9"]), (5, size_5, "B", 1, ["5 8", "12 13", "13 14"])]
    {
        let problem = TriangleWar::new(size, false);
        let case = testing::case(&problem, input);
        let analysis = Solver::new(problem.hints.clone()).analyze(&case.open).unwrap();
        assert_eq!(
            (score(&case).1, problem.rules().lead(&case) + analysis.value),
            (winner, margin)
        );
        assert_eq!(
            analysis
                .best_moves()
                .map(|mv| problem.rules().move_name(&case, mv))
                .collect::<Vec<_>>(),
            best
        );
        testing::check_all(&problem.hints, &case.open);
    }
}

#[test]
fn endings_with_a_loop_have_their_controlled_value() {
    let hints = Hints::new(5);
    let lines = |pairs: &[(u64, u64)]| {
        pairs.iter().filter_map(|&(a, b)| hints.rules.lattice.joining(a, b)).collect::<Bits>()
    };
    let six = spokes(&hints, &[5]);
    let ten = spokes(&hints, &[8, 9]) - lines(&[(8, 9)]);
    let three = lines(&[(11, 16), (11, 17), (12, 17), (17, 18)]);
    let five = lines(&[(11, 16), (11, 17), (12, 17), (12, 18), (13, 18), (18, 19)]);
    for (open, value) in
        [(six, -6), (six | three, -3), (ten | three, -7), (six | five, -3), (ten | five, -7)]
    {
        assert_eq!(Chains::new(&hints.rules.lattice, open).ending(), Some(value));
        assert_eq!(plain_value(&hints, open, &mut HashMap::new()), value);
    }
}

#[test]
fn empty_boards_have_their_known_values() {
    let value = |size| {
        Solver::new(std::sync::Arc::new(Hints::new(size)))
            .value(&Hints::new(size).rules.lattice.lines)
    };
    assert_eq!([1, 3, 4].map(value), [Ok(1), Ok(-3), Ok(-2)]);
}

#[test]
fn boards_have_their_lines_and_triangles() {
    for size in 1..=5u8 {
        let problem = TriangleWar::new(size, false);
        let n = u32::from(size);
        let end = problem
            .lattice()
            .lines
            .iter()
            .fold(problem.start(), |case, line| problem.after(&case, line));
        assert_eq!(
            (end.history().len() as u32, (end.owned[0] | end.owned[1]).count()),
            (3 * n * (n + 1) / 2, n * n)
        );
    }
}

#[test]
fn an_even_board_can_tie() {
    let input = "1/9/1 2/1 3/2 3/2 4/2 5/4 5/3 6/3 5/5 6";
    testing::answers(&TriangleWar::new(2, false), input, &["Game 1: Draw."]);
}

#[test]
fn all_algorithms_agree_and_the_hints_are_sound() {
    for problem in (2..=5).map(|size| TriangleWar::new(size, false)) {
        testing::algorithms_agree(&problem, &random_cases(&problem, 6, 40));
        testing::hints_hold(&problem, &random_cases(&problem, 7, 10));
    }
    let largest = TriangleWar::new(5, false);
    testing::deep_values_agree(&largest, &random_cases(&largest, 16, 10));
}

#[test]
fn explain_and_play_agree_with_minimax() {
    let cases = [random_cases(&judge(), 6, 60), random_cases(&judge(), 0, 5)].concat();
    testing::explanations_are_true(&judge(), &cases);
    testing::play_keeps_the_value(&judge(), &cases);
}

#[test]
fn limits_are_respected_and_unproven_results_are_correct() {
    testing::resumed_runs_keep_what_was_reported(&judge(), &random_cases(&judge(), 7, 100));
    testing::unproven_lines_are_true(&judge(), &random_cases(&judge(), 6, 60));
    let largest = TriangleWar::new(5, false);
    testing::limits_hold(&largest, &largest.start());
}

#[test]
fn the_estimate_counts_a_whole_open_chain() {
    let case = game("1-2 1-3 2-5 3-6");
    assert_eq!((judge().hints.estimate(&case.open), judge().rules().lead(&case)), (3, 0));
}

#[test]
fn input_in_any_form() {
    for problem in [judge(), TriangleWar::new(3, true), TriangleWar::new(5, false)] {
        testing::forms_read_back(&problem, |line, random| {
            let Some((a, b)) = line.split_once(' ') else { return line.into() };
            let (a, b) = random.pick(&[(a, b), (b, a)]);
            let forms = ["a b", "a-b", "a,b", "(a, b)", "a - b", "（a，b）", "( a b ),", "a–b"];
            random.pick(&forms).replace('a', a).replace('b', b)
        });
        testing::damaged_input_is_survived(&problem);
        testing::generated_input_is_valid(&problem);
    }
}

#[test]
fn journals_and_jobs_keep_the_winner_of_size_4() {
    let problem = TriangleWar::new(4, false);
    testing::stored_journal_is_read(&problem, &problem.start(), "Game 1: B wins.");
    testing::damaged_journals_keep_the_answer(&problem, &problem.start(), "Game 1: B wins.");
    testing::slices_reach_the_answer(&problem, &problem.start(), "Game 1: B wins.");
    testing::jobs_reach_the_answer(&problem, &problem.start(), "Game 1: B wins.");
}
