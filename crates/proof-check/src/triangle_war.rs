//! The checker's rules for Triangle War.
//!
//! Players take turns to draw a line between two neighbouring dots. A player who draws the third side of a small
//! triangle scores that triangle and moves again. A position is the set of *open* lines, which are the lines not yet
//! drawn.
//!
//! This game has one *lemma*, which is a proof step that replaces a search. The lemma, `FLOOR`, gives a lower bound on
//! a player's result. The worst that can happen to the player is that the opponent scores every remaining triangle.

use crate::bytes::{Bytes, Flaw, Set, members, require};
use crate::case::{Case, Proved};
use crate::claim::{Claim, FLOOR, NO_SUCH_STEP, Rules};

/// The coordinates of a dot: its distances from the board's bottom, left and right sides. They sum to the board size.
type Dot = [u8; 3];

/// The board's six symmetries, each as a permutation of a dot's three distances.
const SYMMETRIES: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

pub struct TriangleWar {
    size: u8,
    /// The two dots that each line joins, with the lower-numbered dot first. Dots are numbered from 0. The list of
    /// lines is sorted, and a move is an index into it.
    lines: Vec<[usize; 2]>,
    /// The three sides of each unit triangle, as a set of lines.
    triangles: Vec<u64>,
    /// `images[symmetry][line]` is the line that `symmetry` maps `line` to, stored as a set with one member.
    images: Vec<Vec<u64>>,
}

impl TriangleWar {
    pub fn new(size: u8) -> Result<Self, Flaw> {
        require((1..=5).contains(&size), "the size is not from 1 to 5")?;
        let dots: Vec<Dot> = (0..=size)
            .flat_map(|row| (0..=row).map(move |place| [size - row, place, row - place]))
            .collect();
        let pairs = (0..dots.len()).flat_map(|a| (a + 1..dots.len()).map(move |b| [a, b]));
        let are_neighbours =
            |&[a, b]: &[usize; 2]| (0..3).all(|side| dots[a][side].abs_diff(dots[b][side]) <= 1);
        let lines: Vec<[usize; 2]> = pairs.filter(are_neighbours).collect();

        // Returns a set that contains only the line between two dots, or the empty set if the dots are not neighbours.
        let joining = |a: Dot, b: Dot| {
            let index =
                lines.iter().position(|line| [[a, b], [b, a]].contains(&line.map(|dot| dots[dot])));
            index.map_or(0u64, |index| 1 << index)
        };
        let mut triangles = Vec::new();
        for &[a, b] in &lines {
            let sides =
                |&c: &Dot| joining(dots[a], dots[b]) | joining(dots[a], c) | joining(dots[b], c);
            triangles
                .extend(dots[b + 1..].iter().map(sides).filter(|sides| sides.count_ones() == 3));
        }
        let images = SYMMETRIES.map(|order| {
            let moved = |dot: usize| order.map(|side| dots[dot][side]);
            lines.iter().map(|&[a, b]| joining(moved(a), moved(b))).collect()
        });
        Ok(Self { size, lines, triangles, images: images.into() })
    }

    /// Reads the opening moves of one game, and the result that the certificate gives for it. Returns the claims (lower
    /// bounds on a player's score) that must be proved for that result to be correct. `number` is the game's number in
    /// the output.
    pub fn case(&self, bytes: &mut Bytes<'_>, number: u64) -> Result<Case<&Self>, Flaw> {
        // Start on the empty board, with the claim that the first player, A, can avoid losing. Then apply each
        // opening move to that claim. `Claim::after` adjusts the claim's `target` for every triangle that is scored.
        let mut at_least_a_draw = Claim {
            position: u64::MAX >> (64 - self.lines.len()),
            claimant_moves: true,
            target: 0,
        };
        let mut drawn = Vec::new();
        for _ in 0..bytes.byte()? {
            let line =
                bytes.member(at_least_a_draw.position.into(), "a line of the game is not open")?;
            let [a, b] = self.lines[usize::from(line)];
            drawn.push(format!("{} {}", a + 1, b + 1));
            at_least_a_draw = at_least_a_draw.after(&self, line);
        }
        let of_a =
            |margin: i32| Claim { target: at_least_a_draw.target + margin, ..at_least_a_draw };
        let of_b = |margin: i32| Claim {
            target: margin - at_least_a_draw.target,
            claimant_moves: !at_least_a_draw.claimant_moves,
            ..at_least_a_draw
        };
        let (claims, statement, answer) = match bytes.byte()? {
            0 => (vec![of_a(1)], "A can end with more triangles.", "A wins"),
            1 => (vec![of_b(1)], "B can end with more triangles.", "B wins"),
            2 => (
                vec![of_a(0), of_b(0)],
                "each player can end with at least half of the triangles.",
                "Draw",
            ),
            _ => return Err("there is no such result"),
        };
        let mut input = format!("{}\n", drawn.len());
        for line in &drawn {
            input += line;
            input += "\n";
        }
        let drawn = if drawn.is_empty() { "none".into() } else { drawn.join(", ") };
        let position = format!("triangle-war, size {}\n  lines drawn: {drawn}", self.size);
        let description = Proved {
            position,
            statement: statement.into(),
            answer: format!("Game {number}: {answer}."),
            input,
            ..Proved::default()
        };
        Ok(Case { rules: self, claims, description })
    }

    fn unclosed(&self, open: u64) -> i32 {
        self.triangles.iter().filter(|&sides| sides & open != 0).count() as i32
    }
}

impl Rules for &TriangleWar {
    type Position = u64;

    fn outcome(&self, open: u64) -> Option<i32> {
        (open == 0).then_some(0)
    }

    fn moves(&self, open: u64) -> Set {
        open.into()
    }

    fn play(&self, open: u64, line: u8) -> (u64, i32) {
        let after = open & !(1 << line);
        (after, self.unclosed(open) - self.unclosed(after))
    }

    fn image(&self, open: u64, symmetry: u8) -> Option<u64> {
        let images = self.images.get(usize::from(symmetry))?;
        Some(members(open.into()).map(|line| images[usize::from(line)]).sum())
    }

    fn lemma(
        &self,
        step: u8,
        claim: Claim<u64>,
        _: &mut Bytes<'_>,
    ) -> Result<Option<Claim<u64>>, Flaw> {
        require(step == FLOOR, NO_SUCH_STEP)?;
        require(
            -self.unclosed(claim.position) >= claim.target,
            "the floor is lower than is claimed",
        )?;
        Ok(None)
    }
}
