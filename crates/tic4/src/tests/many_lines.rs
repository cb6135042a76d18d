//! Tests the searches for a *pairing* (see `hints::pairing`) on more than 64 winning lines. With that many lines, a bit
//! set of lines takes more than one `u64`.

use std::sync::Arc;

use bitboard::{Bits, Grid};
use judge::Random;
use search::{Budget, Solver};

use super::attacker_wins;
use crate::hints::live::{self, Lines};
use crate::hints::pairing::Backtracking;
use crate::hints::{Hints, defence, pairing};
use crate::rules::{Position, Rules, Wide};

#[test]
fn long_empty_boards_are_drawn_with_next_to_no_search() {
    for (rows, cols, line) in
        [(1, 67, 3), (1, 127, 3), (1, 128, 3), (128, 1, 3), (1, 128, 4), (2, 64, 3), (3, 42, 4)]
    {
        let hints: Arc<Hints> = Arc::new(Hints::new(Rules::new(Grid { rows, cols }, line)));
        assert!(hints.rules.lines.len() > 64);
        let mut solver =
            Solver::builder(hints.clone()).budget(Budget::unlimited().nodes(10)).build();
        assert_eq!(solver.value(&hints.survey(Position::default())), Ok(0), "{rows}x{cols}");
    }
}

/// Checks the pairing searches against brute force on a long list of lines. A real board with over 64 lines that can
/// still be completed is too large for brute force. So this test takes a small board and repeats each of its lines many
/// times. The game stays the same, but a bit set of its lines needs several `u64`s.
#[test]
fn pairings_of_repeated_lines_agree_with_the_bare_rules() {
    let random = &mut Random::new(11);
    let mut claims = [0; 3];
    let mut wins = 0;
    for round in 0..900 {
        let (rows, cols, line) = [(4, 4, 3), (5, 5, 4), (6, 6, 5), (1, 14, 3)][round % 4];
        let rules: Rules<u64> = Rules::new(Grid { rows, cols }, line);
        let mut stones = [Bits::NONE; 2];
        while rules.grid.empty(stones).count() > 11 {
            let cell = Bits::one(random.member(rules.grid.empty(stones)).unwrap());
            let side = usize::from(rules.has_line(stones[0] | cell) || random.below(2) == 0);
            stones[side] |= cell;
        }
        let empty = rules.grid.empty(stones);
        let open = rules.lines.iter().filter(|&&line| !(line & stones[1]).any());
        let gaps: Vec<Bits> = open.map(|&line| line & empty).collect();
        if gaps.is_empty() {
            continue;
        }
        let memo = &mut Default::default();
        let mut is_held_after = |attack: Bits| {
            let left = || gaps.iter().map(|&gap| gap - attack);
            (empty - attack).iter().any(|stone| {
                let left: Vec<Bits> = left().filter(|gap| !gap.has(stone)).collect();
                !left.contains(&Bits::NONE) && !attacker_wins(&left, memo)
            })
        };
        let copies = (160 + random.below(97)) / gaps.len();
        let many: Vec<Bits> = gaps.iter().flat_map(|&gap| vec![gap; copies]).collect();
        assert!(many.len() > 128);

        let backtrack =
            |has_stone| Backtracking::<u64, 4>::run(&many, empty, has_stone, 128, &mut drop);
        if backtrack(true) {
            assert!(is_held_after(Bits::NONE), "{stones:?}");
            claims[0] += 1;
        }
        if defence::stone_and_pairs_in::<u64, 4>(&many, empty, |_| {}) {
            assert!(is_held_after(Bits::NONE), "{stones:?}");
            claims[1] += 1;
        }
        let attacks: Vec<u8> = empty.iter().collect();
        for attack in defence::answered_in::<u64, 4>(&many, empty, &attacks, |_| {}).iter() {
            assert!(is_held_after(Bits::one(attack)), "{stones:?}, {attack}");
            claims[2] += 1;
        }
        let is_won = attacker_wins(&gaps, memo);
        assert!(!(is_won && backtrack(false)), "{stones:?}");
        wins += usize::from(is_won);
    }
    assert!(claims.iter().all(|&count| count > 100) && wins > 100, "{claims:?}, {wins} won");
}

/// The pairing searches accept at most 256 lines. This test checks that the limit never makes them miss a pairing:
/// no board has enough cells for the pairs that 257 lines would need.
///
/// A *group* is a run of overlapping lines that one pair of cells can block.
#[test]
fn no_board_has_room_to_pair_more_lines_than_the_limit() {
    const LIMIT: usize = 256;
    // A pairing on 128 cells can block at most 67 groups. Its 63 pairs block one group each. The defender's one extra
    // stone blocks up to four more, one in each direction.
    const MOST_GROUPS: usize = 67;
    for rows in 1..=11 {
        for line in 2..=12 {
            let rules: Rules = Rules::new(Grid { rows, cols: 128 / rows }, line);
            let mut lines = Lines::<Wide>::new();
            live::within(&rules.lines, rules.grid.cells(), rules.grid.cells(), &mut lines);
            let Some(spare) = lines.len().checked_sub(LIMIT + 1) else { continue };
            // Suppose that any `spare` lines are removed, which leaves `LIMIT + 1`. There are two lower bounds on the
            // number of groups that remain:
            //
            // - `by_size`: a group has at most `line - 1` lines.
            // - `by_shape`: start with the empty board's groups. Removing one line removes at most one group.
            let by_size = (LIMIT + 1).div_ceil(usize::from(line) - 1);
            let by_shape =
                pairing::groups(&lines, rules.grid.cells()).count().saturating_sub(spare);
            assert!(by_size.max(by_shape) > MOST_GROUPS, "{rows} rows, line {line}");
        }
    }
}
