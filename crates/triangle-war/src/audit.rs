//! Checks the transposition key, the bounds and the move pruning in [`Hints`] against plain minimax.
//!
//! `Hints` generates and plays moves exactly as the rules do, so minimax can run on `Hints` directly. The command
//! `cargo xtask audit` runs this file's random tests on many more positions than `cargo test` does.
//!
//! A line is *open* until a player draws it. The module `hints::chains` defines the terms *chain*, *loop*, *junction*,
//! *opened chain* and *hand back*.

use bitboard::Bits;
use game_testing::{audit, check_all, check_endings};
use judge::Random;
use search::{Game, Score};

use crate::hints::Hints;
use crate::hints::chains::Chains;
use crate::lattice::Lattice;

/// Checks the bounds, candidate moves and key of every position on a board of this size.
///
/// The minimax values are computed bottom-up, and stored as one byte for each set of open (undrawn) lines. The sets are
/// visited in increasing numeric order. A move removes a line and so makes the number smaller, which means that a
/// position's successors always have their values already.
fn check_whole_board(size: u8) {
    let hints = Hints::new(size);
    let lines = hints.rules.lattice.lines;
    let mut bits = [0; 64];
    for (place, line) in lines.iter().enumerate() {
        bits[usize::from(line)] = 1usize << place;
    }
    let mut values = vec![0i8; 1 << lines.count()];
    let mut open: Bits = Bits::NONE;
    for index in 1..values.len() {
        // Step to the next subset of `lines`, in increasing numeric order.
        open = Bits(open.0.wrapping_sub(lines.0)) & lines;
        let worth = |line: u8| {
            let step = hints.play(&open, line);
            let next = values[index - bits[usize::from(line)]];
            step.points() + Score::from(if step.moves_again() { next } else { -next })
        };
        let value = open.iter().map(worth).max().unwrap();
        assert!(hints.bounds(&open).contains(value), "{open:?}");
        let candidates = hints.candidates(&open);
        assert!(open.covers(candidates.iter().copied().collect()), "{open:?}");
        assert!(candidates.iter().any(|&line| worth(line) == value), "{open:?}");
        values[index] = value as i8;
        // A key is itself a set of open lines. It is numerically no greater than `open`, so its value is already known.
        let key: usize = hints.key(&open).iter().map(|line| bits[usize::from(line)]).sum();
        assert!(key <= index && values[key] == values[index], "{open:?}");
    }
    println!("audited {:>10} positions of triangle-war: all of size {size}", values.len());
}

#[test]
fn every_position_up_to_the_judges_size() {
    for size in 1..=3 {
        check_whole_board(size);
    }
}

#[test]
#[ignore = "takes minutes and 1 GiB; run by `cargo xtask audit --whole`"]
fn every_position_of_size_4() {
    check_whole_board(4);
}

#[test]
fn endings() {
    audit("triangle-war: endings at sizes 4 and 5", 2, |lattice, random| {
        let hints = Hints::new(4 + lattice as u8);
        check_endings(&hints, &hints.rules.lattice.lines, random)
    });
}

/// Starts from the empty board, and draws random *safe* lines until no safe line is left. Returns the lines that are
/// still undrawn. A line is safe if drawing it does not let the opponent take a triangle.
///
/// The lines in `kept` are never drawn. In the resulting position, every triangle still has two or three undrawn sides.
fn quiet_ending(hints: &Hints, kept: Bits, random: &mut Random) -> Bits {
    let lattice = &hints.rules.lattice;
    let mut open = hints.rules.lattice.lines;
    let is_safe = |open: Bits, line: u8| !(lattice.beside(line) & lattice.census(open).two).any();
    while let Some(line) =
        random.member((open - kept).iter().filter(|&line| is_safe(open, line)).collect::<Bits>())
    {
        open -= Bits::one(line);
    }
    open
}

/// Returns the lines that meet at any of the dots numbered in `centres`.
///
/// Tests use these lines to build *loops* (closed rings of triangles). Six triangles surround each inner dot. They form
/// a loop if their only undrawn sides are the six lines that meet at the dot.
pub fn spokes(hints: &Hints, centres: &[u64]) -> Bits {
    let round = |&centre| (1..=21).filter_map(move |dot| hints.rules.lattice.joining(centre, dot));
    centres.iter().flat_map(round).collect()
}

#[test]
fn loops_and_many_chains() {
    const CENTRES: [&[u64]; 6] = [&[], &[5], &[5, 12], &[14], &[8, 9], &[12, 14]];
    audit("triangle-war: loops and many chains", 12, |lattice, random| {
        let hints = Hints::new(5);
        let loops = spokes(&hints, CENTRES[lattice as usize % 6]);
        let mut open = quiet_ending(&hints, loops, random);
        while open.count() > 16 {
            let chains = Chains::new(&hints.rules.lattice, open);
            let chains = chains.iter().map(|chain| chain.lines - loops);
            let choices: Vec<Bits> = chains.chain([open.lowest()]).collect();
            open -= random.pick(&choices);
        }
        check_all(&hints, &open)
    });
}

/// A builder for a test position that consists of paths of adjacent triangles. No triangle is used twice. Every line
/// starts out drawn, and the builder erases lines by adding them to `open`.
struct Paths<'a> {
    lattice: &'a Lattice,
    random: &'a mut Random,
    used: Bits,
    open: Bits,
}

impl Paths<'_> {
    /// Picks a random unused triangle that borders one of `lines`, and marks it as used.
    fn start(&mut self, lines: Bits) -> Option<u8> {
        let triangles: Bits =
            lines.iter().flat_map(|line| self.lattice.beside(line).iter()).collect();
        let triangle = self.random.member(triangles - self.used)?;
        self.used |= Bits::one(triangle);
        Some(triangle)
    }

    /// Extends a path from `triangle` by up to `more` unused triangles, and returns the path's last triangle.
    fn extend(&mut self, mut triangle: u8, more: usize) -> u8 {
        for _ in 0..more {
            let Some(next) = self.start(self.lattice.sides(triangle)) else { break };
            self.open |= self.lattice.sides(triangle) & self.lattice.sides(next);
            triangle = next;
        }
        triangle
    }

    /// Adds one more side of `triangle` to `open`, choosing a side on the board's edge. Does nothing if no such side is
    /// left.
    fn join_rim(&mut self, triangle: u8) {
        self.open |= ((self.lattice.sides(triangle) & self.lattice.rim) - self.open).lowest();
    }

    /// Adds a chain of `length` triangles that starts at the board's edge. Gives up and adds nothing if 50 random
    /// attempts find no room for the chain.
    ///
    /// If `is_unopened`, the chain also ends at the edge, so none of its triangles can be taken yet. Otherwise, the
    /// chain's last triangle has only one undrawn side and can be taken immediately.
    fn chain(&mut self, length: usize, is_unopened: bool) {
        let used_before = self.used;
        let open_before = self.open;
        for _ in 0..50 {
            let Some(first) = self.start(self.lattice.rim) else { return };
            self.join_rim(first);
            let last = self.extend(first, length - 1);
            if is_unopened {
                self.join_rim(last);
            }
            if (self.open - open_before).count() as usize == length + usize::from(is_unopened) {
                return;
            }
            self.used = used_before;
            self.open = open_before;
        }
    }
}

/// Tests positions in which two or three *opened* chains meet at one central triangle. A chain is opened if the player
/// to move can start to take its triangles.
///
/// Each position also gets two separate chains, one opened and one unopened. The player who has to draw the first line
/// in the unopened chain loses its triangles. To avoid being that player, it can pay to *hand back*: to leave the last
/// triangles of an opened chain to the opponent.
#[test]
fn opened_trees_beside_chains() {
    audit("triangle-war: opened trees beside chains", 200, |number, random| {
        let hints = Hints::new(4 + number as u8 % 2);
        // Most lengths are 2, because the player has to decide whether to hand back when two triangles of an opened
        // chain are left.
        let lengths = [(); 5].map(|()| if number % 3 > 0 { 2 } else { 1 + random.below(3) });
        let lattice = &hints.rules.lattice;
        let mut paths = Paths { lattice, random, used: Bits::NONE, open: Bits::NONE };
        let centre = paths.start(lattice.lines - lattice.rim).unwrap();
        let branches = if number % 8 < 2 { 2 } else { 3 };
        for &length in &lengths[..branches] {
            paths.extend(centre, length);
        }
        paths.chain(lengths[3], false);
        paths.chain(2 + lengths[4].min(1 + number as usize % 5), true);
        check_all(&hints, &paths.open)
    });
}
