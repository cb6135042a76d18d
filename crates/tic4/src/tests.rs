//! Tests the rules and the search. Also runs the checks in the `game-testing` crate, which all games share.
//!
//! The *hints* are the pruning rules in `crate::hints`. A *live* line is one that a player can still complete, and its
//! *gap* is its empty cells.
//!
//! A *pairing* proves that one player, the attacker, cannot win. It consists of disjoint pairs of empty cells, and
//! perhaps one single cell for the defender's next stone. Each of the attacker's live lines must contain a whole pair
//! or the stone.

mod many_lines;
mod mock_solutions;

use std::sync::Arc;

use bitboard::{Bits, Grid};
use game_testing::{self as testing, random_cases};
use judge::{Problem, Random};
use search::{Budget, Game, Solver};

use crate::hints::live::{self, Lines};
use crate::hints::{Hints, defence, pairing};
use crate::problem::Tic4;
use crate::rules::{Position, Rules, WIN, Wide};

fn judge() -> Tic4 {
    Tic4::new(Grid { rows: 4, cols: 4 }, 4)
}

/// Returns problems on boards of many shapes. Some pruning rules normally run only on positions with many empty cells,
/// but in these problems they run on every position.
fn shapes() -> impl Iterator<Item = Tic4> {
    let shapes = [
        (3, 3, 3),
        (4, 4, 3),
        (4, 4, 4),
        (3, 5, 3),
        (5, 5, 4),
        (6, 5, 4),
        (7, 7, 5),
        (8, 8, 6),
        (1, 12, 3),
        (2, 30, 22),
        (9, 9, 5),
        (11, 11, 5),
        (8, 16, 5),
    ];
    shapes.into_iter().map(|(rows, cols, line)| Tic4 {
        hints: Arc::new(Hints::new(Rules::new(Grid { rows, cols }, line)).with_every_hint()).into(),
        ..Tic4::new(Grid { rows, cols }, line)
    })
}

#[track_caller]
fn check(rows: [&str; 4], expected: &str) {
    testing::answers(&judge(), &format!("?/{}", rows.join("/")), &[expected]);
}

#[rustfmt::skip]
mod boards {
    use super::check;

    #[test]
    fn the_first_win_is_not_the_quickest() {
        check(["o...",
               ".ox.",
               ".xxx",
               "xooo"], "(0,1)");
    }

    #[test]
    fn a_win_on_the_last_empty_cell() {
        check(["xoox",
               "oxxo",
               "ooxo",
               "oxo."], "(3,3)");
    }

    #[test]
    fn the_anti_diagonal_wins() {
        check(["oo.x",
               "ooxo",
               "xxoo",
               ".oxx"], "(3,0)");
    }

    #[test]
    fn blocks_by_winning_first() {
        check(["xo.o",
               "xoxx",
               "xxoo",
               ".ooo"], "(3,0)");
    }

    #[test]
    fn a_full_board_has_no_winning_move() {
        check(["xxoo",
               "ooxx",
               "xxoo",
               "ooxx"], "#####");
    }
}

#[test]
fn few_stones_can_still_win() {
    let problem = judge();
    let board = problem.hints().survey(testing::case(&problem, "?/xxx./..../..../...."));
    assert_eq!(Solver::new(problem.hints().clone()).first_move_reaching(&board, WIN), Ok(Some(3)));
}

#[test]
fn one_table_serves_boards_with_different_movers() {
    let problem = judge();
    let mut shared = Solver::new(problem.hints().clone());
    let mut differences = 0;
    for case in random_cases(&problem, 6, 200) {
        let [x, o] = case.stones;
        let values = [[x, o], [o, x]].map(|stones| {
            let board = Position { stones, turn: 0 };
            let mut plain =
                Solver::builder(problem.rules()).algorithm(search::Algorithm::Minimax).build();
            assert_eq!(
                shared.solve(&problem.hints().survey(board)),
                plain.solve(&board),
                "{case:?}"
            );
            plain.value(&board).unwrap()
        });
        differences += usize::from(values[0] != -values[1]);
    }
    assert!(differences > 10);
}

#[test]
fn noughts_and_crosses_has_its_known_number_of_games() {
    fn games(rules: &Rules, board: &Position) -> u32 {
        let after = |&cell: &u8| games(rules, rules.play(board, cell).position());
        if rules.outcome(board).is_some() { 1 } else { rules.moves(board).iter().map(after).sum() }
    }
    let rules = Rules::new(Grid { rows: 3, cols: 3 }, 3);
    assert_eq!(games(&rules, &Position::default()), 255_168);
}

#[test]
fn boards_have_their_known_numbers_of_lines() {
    let count = |rows, cols, line| Rules::<Wide>::new(Grid { rows, cols }, line).lines.len();
    assert_eq!(
        [count(4, 4, 4), count(6, 7, 4), count(8, 8, 2), count(1, 64, 64), count(2, 3, 1)],
        [10, 69, 210, 1, 6]
    );
}

#[test]
fn empty_boards_have_their_known_values() {
    for (rows, cols, line, value) in [
        (3, 3, 3, 0),
        (3, 4, 3, WIN),
        (4, 4, 4, 0),
        (5, 5, 4, 0),
        (6, 5, 4, WIN),
        (6, 6, 5, 0),
        (7, 8, 5, 0),
        (4, 20, 5, 0),
        (3, 30, 3, WIN),
        (1, 1, 1, WIN),
    ] {
        let hints = Tic4::new(Grid { rows, cols }, line).hints().clone();
        assert_eq!(
            Solver::new(hints.clone()).value(&hints.survey(Position::default())),
            Ok(value),
            "{rows}x{cols}"
        );
    }
}

#[test]
fn all_algorithms_agree() {
    testing::algorithms_agree(&judge(), &random_cases(&judge(), 6, 150));
    for problem in shapes() {
        testing::algorithms_agree(&problem, &random_cases(&problem, 5, 15));
    }
}

#[test]
fn the_hints_hold() {
    for problem in shapes() {
        testing::hints_hold(&problem, &random_cases(&problem, 7, 6));
    }
}

#[test]
fn deeper_positions_agree_with_a_search_without_hints() {
    for problem in shapes().skip(2) {
        testing::deep_values_agree(&problem, &random_cases(&problem, 11, 5));
    }
}

/// Returns whether the attacker, who is to move, can fill all the cells of one of `gaps`, however the defender plays.
/// The defender can only block, and cannot win. This is a brute-force search with no pruning rules, which the tests use
/// as a reference.
fn attacker_wins(gaps: &[Bits], memo: &mut std::collections::HashMap<Vec<Bits>, bool>) -> bool {
    if let Some(&known) = memo.get(gaps) {
        return known;
    }
    let cells = |gaps: &[Bits]| gaps.iter().fold(Bits::NONE, |all, &gap| all | gap);
    let wins = cells(gaps).iter().any(|cell| {
        let left: Vec<Bits> = gaps.iter().map(|&gap| gap - Bits::one(cell)).collect();
        let after = |block| left.iter().copied().filter(|gap| !gap.has(block)).collect::<Vec<_>>();
        left.contains(&Bits::NONE)
            || cells(&left).iter().all(|block| attacker_wins(&after(block), memo))
    });
    memo.insert(gaps.to_vec(), wins);
    wins
}

/// Checks the pairing search against brute force. Does the same for the solver's *one-sided* game, in which only x can
/// win.
///
/// The boards that random play produces have few lines that can still be completed. The boards that are built here have
/// many, which makes them a harder test of the pairing search.
#[test]
fn pairings_and_the_one_sided_search_agree_with_the_bare_rules() {
    let random = &mut Random::new(7);
    let mut paired = 0;
    let mut won = 0;
    for round in 0..600 {
        let (side, line) = [(4, 3), (4, 4), (5, 4), (6, 5)][round % 4];
        let grid = Grid { rows: side, cols: side };
        let hints = Arc::new(Hints::<u64>::new(Rules::new(grid, line)).with_every_hint());
        let mut stones = [Bits::NONE; 2];
        while grid.empty(stones).count() > 13 {
            let cell = Bits::one(random.member(grid.empty(stones)).unwrap());
            let side = usize::from(hints.rules.has_line(stones[0] | cell) || random.below(2) == 0);
            stones[side] |= cell;
        }
        let all = &hints.rules.lines;
        let empty = grid.empty(stones);
        let gaps: Vec<Bits> = all
            .iter()
            .filter(|&&line| !(line & stones[1]).any())
            .map(|&line| line & empty)
            .collect();
        let wins = attacker_wins(&gaps, &mut Default::default());
        let board = hints.one_sided(&hints.survey(Position { stones, turn: 0 }), true);
        assert_eq!(Solver::new(hints.clone()).reaches(&board, WIN), Ok(wins), "{stones:?}");

        let mut live = Lines::new();
        live::within(all, stones[0] | empty, empty, &mut live);
        if pairing::find(&live, empty, false, false, drop) {
            assert!(!wins, "{stones:?}");
            paired += usize::from(live.len() >= 4);
        }
        won += usize::from(wins);
    }
    assert!(paired > 20 && won > 100, "{paired} paired, {won} won");
}

/// Checks pairings on nearly empty boards. Such boards are too large for minimax, so the test verifies each pairing
/// directly: its pairs and its stone must not overlap, and together they must block every line.
#[test]
fn every_pairing_that_is_found_stops_every_line() {
    let random = &mut Random::new(9);
    // `found[finder][size]` counts the pairings that use a stone.
    //
    // - `finder` is 0 for `pairing::find`, 1 for `defence::stone_and_pairs` and 2 for `defence::answered`.
    // - `size` is 0 for up to 64 live lines, 1 for up to 128, and 2 for more.
    let mut found = [[0; 3]; 3];
    for round in 0..8000 {
        let (rows, cols, line) = [
            (5, 5, 4),
            (7, 7, 5),
            (7, 8, 5),
            (8, 8, 5),
            (5, 12, 5),
            (8, 8, 6),
            (2, 30, 9),
            (1, 64, 3),
            (13, 5, 5),
            (8, 16, 7),
            (1, 128, 4),
            (1, 128, 3),
            (4, 32, 5),
            (9, 9, 6),
            (10, 10, 6),
            (11, 11, 7),
        ][round % 16];
        let rules: Rules = Rules::new(Grid { rows, cols }, line);
        let mut stones = [Bits::NONE; 2];
        for turn in 0..random.below(20) {
            if let Some(cell) = random.member(rules.grid.empty(stones)) {
                stones[turn % 2] |= Bits::one(cell);
            }
        }
        let empty = rules.grid.empty(stones);
        let mut live = Lines::new();
        live::within(&rules.lines, stones[0] | empty, empty, &mut live);
        // Verifies one pairing, given as its pairs and its stone, and returns all the cells that it uses.
        let mut check = |finder: usize, parts: Vec<Bits<Wide>>, has_stone: bool| {
            let singles = parts.iter().filter(|part| part.count() == 1).count();
            let cells = parts.iter().fold(Bits::NONE, |cells, &part| cells | part);
            assert!(singles <= usize::from(has_stone) && empty.covers(cells));
            assert_eq!(cells.count() as usize, 2 * parts.len() - singles);
            let is_stopped = |&line: &Bits<Wide>| {
                (line & stones[1]).any() || parts.iter().any(|&part| line.covers(part))
            };
            assert!(rules.lines.iter().all(is_stopped), "{stones:?}");
            found[finder][(live.len().saturating_sub(1) / 64).min(2)] += singles;
            cells
        };
        let has_stone = random.below(2) == 0;
        let mut parts = Vec::new();
        if pairing::find(&live, empty, has_stone, false, |part| parts.push(part)) {
            check(0, parts, has_stone);
        }
        defence::stone_and_pairs(&live, empty, |pairing| _ = check(1, pairing.parts(), true));
        let attacks: Vec<u8> = empty.iter().collect();
        let mut unused = Bits::NONE;
        let answered = defence::answered(&live, empty, &attacks, |pairing| {
            unused |= empty - check(2, pairing.parts(), true);
        });
        assert_eq!(answered, unused);
    }
    assert!(found.iter().all(|sizes| sizes[0] > 100 && sizes[1] > 100), "{found:?}");
    // On these boards, only `pairing::find` ever finds a pairing for more than 128 lines. The module `many_lines` tests
    // the two searches in `defence` on that many lines.
    assert!(found[0][2] > 10, "{found:?}");
}

#[test]
fn the_default_algorithm_solves_empty_boards_within_a_node_budget() {
    let solver = |hints: &Arc<Hints>| {
        Solver::builder(hints.clone()).budget(Budget::unlimited().nodes(200_000)).build()
    };
    let win = Tic4::new(Grid { rows: 8, cols: 8 }, 4).hints().clone();
    let draw = Tic4::new(Grid { rows: 6, cols: 6 }, 5).hints().clone();
    assert_eq!(solver(&win).reaches(&win.survey(Position::default()), WIN), Ok(true));
    assert_eq!(
        solver(&draw).analyze(&draw.survey(Position::default())).unwrap().best_moves().count(),
        36
    );
}

#[test]
fn twins_are_dropped_round_by_round() {
    let set = |cells: &str| cells.bytes().map(|cell| cell - b'a').collect::<Bits>();
    let left = |lines: &[&str]| {
        let mut lines: Lines<u64> = lines.iter().map(|line| set(line)).collect();
        pairing::drop_paired(&mut lines, set("abcdefg"));
        lines.len()
    };
    assert_eq!([left(&["abxc", "bxcd", "def"]), left(&["abxc", "bxcd", "cef"])], [0, 0]);
    assert_eq!(left(&["abxc", "bxcd", "ce"]), 3);
}

#[test]
fn explain_and_play_agree_with_minimax() {
    let cases = random_cases(&judge(), 6, 100);
    testing::explanations_are_true(&judge(), &cases);
    testing::play_keeps_the_value(&judge(), &cases);
}

#[test]
fn play_wins_at_once_and_blocks_when_lost() {
    let problem = judge();
    for depth in [None, Some(3)] {
        let plays = |board| testing::solver_plays(&problem, &testing::case(&problem, board), depth);
        assert_eq!(plays("?/o.../.ox./.xxx/xooo"), "(0,3)");
        // x is lost, but should still block at (3,3), because that delays the loss. After the block, o has to make two
        // threats by playing (1,1). After any other move, o wins immediately.
        assert_eq!(plays("?/..xx/o.o./xoxo/ooo."), "(3,3)");
    }
}

#[test]
fn limits_hold_and_unproven_lines_are_true() {
    testing::resumed_runs_keep_what_was_reported(&judge(), &random_cases(&judge(), 7, 100));
    let win_at_once = testing::case(&judge(), "?/xoo./ooo./xxo./xxx.");
    testing::unproven_lines_are_true(
        &judge(),
        &[random_cases(&judge(), 6, 100), vec![win_at_once]].concat(),
    );
    testing::limits_hold(&Tic4::new(Grid { rows: 8, cols: 8 }, 5), &Default::default());
}

#[test]
fn the_estimate_likes_the_centre() {
    let hints = Tic4::new(Grid { rows: 7, cols: 7 }, 5).hints().clone();
    let outlook =
        Solver::new(hints.clone()).look_ahead(&hints.survey(Position::default()), 1).unwrap();
    assert_eq!(outlook.best_move, Some(24));
    assert!(0 < outlook.value && outlook.value < WIN);
}

#[test]
fn input_is_read_in_any_form() {
    testing::forms_read_back(&judge(), |line, random| match random.below(6) {
        0 => line.to_uppercase(),
        1 => line.chars().flat_map(|cell| [cell, ' ']).collect(),
        2 => line.replace("...", "…").replace('?', "？").replace('$', "＄"),
        3 => line.replace('.', "．").replace('$', "$ the end"),
        _ => line.into(),
    });
    testing::damaged_input_is_survived(&judge());
    testing::generated_input_is_valid(&judge());
}

#[test]
fn journals_and_jobs_keep_a_draw_and_a_win() {
    let draw = Tic4::new(Grid { rows: 7, cols: 7 }, 5);
    let win = Tic4::new(Grid { rows: 6, cols: 6 }, 4);
    testing::stored_journal_is_read(&draw, &draw.start(), "#####");
    testing::damaged_journals_keep_the_answer(&draw, &draw.start(), "#####");
    testing::slices_reach_the_answer(&win, &win.start(), "(1,1)");
    testing::jobs_reach_the_answer(&win, &win.start(), "(1,1)");
}
