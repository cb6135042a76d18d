//! The key and the hints, against plain minimax. `cargo xtask audit` runs these for longer.

use game_cli::testing::{audit, check_all, check_endings};
use game_cli::{Bits, Random};
use search::{Game, Score};

use crate::chains::Chains;
use crate::rules::Rules;

/// Plain minimax on every subset of the lines, smallest first, with one byte for each.
fn check_whole_board(size: u8) {
    let rules = Rules::new(size);
    let lines = rules.board.lines;
    let mut bits = [0; 64];
    lines.iter().enumerate().for_each(|(place, line)| bits[usize::from(line)] = 1usize << place);
    let mut values = vec![0i8; 1 << lines.count()];
    let mut open = Bits::NONE;
    for index in 1..values.len() {
        open = Bits(open.0.wrapping_sub(lines.0)) & lines;
        let worth = |line: u8| {
            let (step, next) = (rules.play(&open, line), values[index - bits[usize::from(line)]]);
            step.points() + Score::from(if step.moves_again() { next } else { -next })
        };
        let value = open.iter().map(worth).max().unwrap();
        assert!(rules.bounds(&open).contains(value), "{open:?}");
        let candidates = rules.candidates(&open);
        assert!(open.covers(candidates.iter().copied().collect()), "{open:?}");
        assert!(candidates.iter().any(|&line| worth(line) == value), "{open:?}");
        values[index] = value as i8;
        // A key is itself a set of lines, and no later one.
        let key: usize = rules.key(&open).iter().map(|line| bits[usize::from(line)]).sum();
        assert!(key <= index && values[key] == values[index], "{open:?}");
    }
    println!("audited {:>10} positions of triangle-war: all of size {size}", values.len());
}

#[test]
fn every_position_up_to_the_judges_size() {
    (1..=3).for_each(check_whole_board);
}

#[test]
#[ignore = "takes minutes and 1 GiB; run by `cargo xtask audit --whole`"]
fn every_position_of_size_4() {
    check_whole_board(4);
}

#[test]
fn endings() {
    audit("triangle-war: endings at sizes 4 and 5", 2, |board, random| {
        let rules = Rules::new(4 + board as u8);
        check_endings(&rules, &rules.board.lines, random)
    });
}

/// Draws lines that give nothing away, apart from those `kept`, until there are only chains, loops and junctions.
fn quiet_ending(rules: &Rules, kept: Bits, random: &mut Random) -> Bits {
    let (board, mut open) = (&rules.board, rules.board.lines);
    let is_safe = |open: Bits, line: u8| !(board.beside(line) & board.census(open).two).any();
    while let Some(line) =
        random.member((open - kept).iter().filter(|&line| is_safe(open, line)).collect())
    {
        open -= Bits::one(line);
    }
    open
}

/// The spokes round a dot are a loop, if they are all that is left of its six triangles.
pub fn spokes(rules: &Rules, centres: &[u64]) -> Bits {
    let round = |&centre| (1..=21).filter_map(move |dot| rules.board.joining(centre, dot));
    centres.iter().flat_map(round).collect()
}

#[test]
fn loops_and_many_chains() {
    const CENTRES: [&[u64]; 6] = [&[], &[5], &[5, 12], &[14], &[8, 9], &[12, 14]];
    audit("triangle-war: loops and many chains", 12, |board, random| {
        let rules = Rules::new(5);
        let loops = spokes(&rules, CENTRES[board as usize % 6]);
        let mut open = quiet_ending(&rules, loops, random);
        while open.count() > 16 {
            let chains = Chains::new(&rules.board, open);
            let chains = chains.iter().map(|chain| chain.lines - loops);
            let choices: Vec<Bits> = chains.chain([open.lowest()]).collect();
            open -= random.pick(&choices);
        }
        check_all(&rules, &open)
    });
}

/// Every subset of a patch is checked, so its branches are opened in every way, beside a short chain.
#[test]
fn junctions_beside_a_chain() {
    audit("triangle-war: junctions beside a chain", 12, |board, random| {
        let rules = Rules::new(4 + board as u8 % 2);
        let board = &rules.board;
        let around = |lines: Bits| {
            let triangles = lines.iter().flat_map(|line| board.beside(line).iter());
            triangles.fold(lines, |lines, triangle| lines | board.sides(triangle))
        };
        let mut grow = |mut patch: Bits, lines: u32, barred: Bits| {
            while patch.count() < lines {
                let room = if patch.any() { around(patch) - patch } else { board.lines };
                let Some(line) = random.member(room - barred) else { break };
                patch |= Bits::one(line);
            }
            patch
        };
        let junction = around(around(grow(Bits::NONE, 1, Bits::NONE)).lowest());
        let tree = grow(junction, 9, Bits::NONE);
        check_all(&rules, &(tree | grow(Bits::NONE, 7, around(tree))))
    });
}
