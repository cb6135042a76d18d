use std::collections::HashMap;

use game_cli::testing::{self, random_cases};
use game_cli::{Bits, Problem, Random, Show};
use search::{Game, Score, Solver};

use crate::chains::Chains;
use crate::problem::{Case, TriangleWar};
use crate::rules::Rules;

fn judge() -> TriangleWar {
    TriangleWar::on(3, false)
}

fn game(moves: &str) -> Case {
    testing::case(&judge(), &format!("1 {} {moves}", moves.split(' ').count()))
}

fn score(case: &Case) -> ([u32; 2], &str) {
    (case.owned.map(Bits::count), TriangleWar::PLAYERS[case.turn])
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
fn the_window_after_an_extra_turn_is_the_same_players() {
    // B trails 1 to 3, with five triangles left in one open chain, and takes them one by one.
    let input = "1 13 1-2 1-3 2-3 2-4 2-5 4-5 3-5 5-6 3-6 4-7 7-8 8-9 9-10";
    let case = testing::case(&judge(), input);
    assert_eq!(score(&case), ([3, 1], "B"));
    assert_eq!(Solver::new(judge().rules).value(&case.open), Ok(5));
    testing::answers(&judge(), input, &["Game 1: B wins."]);
}

/// Minimax, remembering each set of lines as it is.
fn plain_value(rules: &Rules, open: Bits, memo: &mut HashMap<Bits, Score>) -> Score {
    if let Some(known) = rules.outcome(&open).or(memo.get(&open).copied()) {
        return known;
    }
    let value = open.iter().map(|line| worth(rules, open, line, memo)).max().unwrap();
    memo.insert(open, value);
    value
}

fn worth(rules: &Rules, open: Bits, line: u8, memo: &mut HashMap<Bits, Score>) -> Score {
    let step = rules.play(&open, line);
    let next = plain_value(rules, *step.position(), memo);
    step.points() + if step.moves_again() { next } else { -next }
}

/// Holds the key and the hints in every position that can follow `open`.
fn check_every_subset(rules: &Rules, open: Bits) {
    let mut memo = HashMap::new();
    plain_value(rules, open, &mut memo);
    let mut by_key = HashMap::new();
    for (open, value) in memo.clone() {
        assert_eq!(*by_key.entry(rules.key(&open)).or_insert(value), value, "{open:?}");
        assert!(rules.bounds(&open).contains(value), "{open:?}");
        let best =
            rules.candidates(&open).iter().map(|&line| worth(rules, open, line, &mut memo)).max();
        assert_eq!(best, Some(value), "{open:?}");
    }
}

#[test]
fn the_hints_hold_in_every_position_up_to_the_judges_size() {
    for rules in (1..=3).map(Rules::new) {
        check_every_subset(&rules, rules.board.lines);
    }
}

/// The spokes round a dot are a loop, if they are all that is left of its six triangles.
fn spokes(rules: &Rules, centres: &[u64]) -> Bits {
    let round = |&centre| (1..=21).filter_map(move |dot| rules.board.joining(centre, dot));
    centres.iter().flat_map(round).collect()
}

/// Loops and long chains need a larger board, and play that gives nothing away.
#[test]
fn the_hints_hold_among_long_chains_and_loops() {
    let (rules, random) = (Rules::new(5), &mut Random::new(3));
    let board = &rules.board;
    let mut endings = 0;
    for round in 0..60 {
        let loops = spokes(&rules, [&[][..], &[5], &[5, 12], &[14]][round % 4]);
        let mut open = board.lines;
        while let Some(line) = random.member(
            (open - loops)
                .iter()
                .filter(|&line| !(board.beside(line) & board.census(open).two).any())
                .collect(),
        ) {
            open -= Bits::one(line);
        }
        while open.count() > 15 {
            let chains: Vec<Bits> =
                Chains::new(board, open).iter().map(|chain| chain.lines - loops).collect();
            open -= if chains.is_empty() || random.below(8) == 0 {
                open.lowest()
            } else {
                random.pick(&chains)
            };
        }
        endings += usize::from(Chains::new(board, open).ending().is_some());
        check_every_subset(&rules, open);
    }
    assert!(endings > 5, "{endings}");
}

#[test]
fn endings_with_a_loop_have_their_controlled_value() {
    let rules = Rules::new(5);
    let lines = |pairs: &[(u64, u64)]| {
        pairs.iter().filter_map(|&(a, b)| rules.board.joining(a, b)).collect::<Bits>()
    };
    let (six, ten) = (spokes(&rules, &[5]), spokes(&rules, &[8, 9]) - lines(&[(8, 9)]));
    let three = lines(&[(11, 16), (11, 17), (12, 17), (17, 18)]);
    let five = lines(&[(11, 16), (11, 17), (12, 17), (12, 18), (13, 18), (18, 19)]);
    for (open, value) in
        [(six, -6), (six | three, -3), (ten | three, -7), (six | five, -3), (ten | five, -7)]
    {
        assert_eq!(Chains::new(&rules.board, open).ending(), Some(value));
        assert_eq!(plain_value(&rules, open, &mut HashMap::new()), value);
    }
}

#[test]
fn empty_boards_have_their_known_values() {
    let value = |size| Solver::new(Rules::new(size)).value(&Rules::new(size).board.lines);
    assert_eq!([1, 3, 4].map(value), [Ok(1), Ok(-3), Ok(-2)]);
}

#[test]
fn boards_have_their_lines_and_triangles() {
    for size in 1..=5u8 {
        let (problem, n) = (TriangleWar::on(size, false), u32::from(size));
        let end = problem
            .board()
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
    testing::answers(&TriangleWar::on(2, false), input, &["Game 1: Draw."]);
}

#[test]
fn all_algorithms_agree_and_the_hints_hold() {
    for problem in (2..=5).map(|size| TriangleWar::on(size, false)) {
        testing::algorithms_agree(&problem, &random_cases(&problem, 6, 40));
        testing::hints_hold(&problem, &random_cases(&problem, 7, 10));
    }
    let largest = TriangleWar::on(5, false);
    testing::deep_values_agree(&largest, &random_cases(&largest, 16, 10), |&open| open);
}

#[test]
fn explain_and_play_agree_with_minimax() {
    let cases = [random_cases(&judge(), 6, 60), random_cases(&judge(), 0, 5)].concat();
    testing::explanations_are_true(&judge(), &cases);
    testing::play_keeps_the_value(&judge(), &cases);
}

#[test]
fn the_estimate_counts_a_whole_open_chain() {
    let case = game("1-2 1-3 2-5 3-6");
    assert_eq!((judge().rules.estimate(&case.open), TriangleWar::lead(&case)), (3, 0));
}

#[test]
fn input_in_any_form() {
    for problem in [judge(), TriangleWar::on(3, true), TriangleWar::on(5, false)] {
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
