//! Checks the transposition key and the pruning rules (the *hints*) against plain minimax, on random positions.
//!
//! `cargo xtask audit` runs these tests for longer. A *live* line is one that a player can still complete. In the
//! *one-sided* game, only the attacker's lines count.

use std::sync::Arc;

use bitboard::{Bits, Grid, Word};
use game_testing::{Paired, audit, check_all, check_endings};
use judge::Random;
use search::{Game, Moves, Score, Solver, Step};

use crate::hints::Hints;
use crate::rules::{Move, Position, Rules};

/// Returns the game for test board `number`. The first eight boards are fixed, and later ones have a random size
/// and line length that fit in `W`. The hints that normally run only on large positions are enabled everywhere.
fn hints<W: Word>(number: u64, random: &mut Random) -> Hints<W> {
    const NARROW: [(u8, u8, u8); 8] =
        [(3, 3, 3), (4, 4, 3), (4, 4, 4), (5, 5, 4), (6, 5, 4), (7, 7, 5), (8, 8, 5), (2, 30, 22)];
    const WIDE: [(u8, u8, u8); 8] = [
        (9, 9, 5),
        (11, 11, 5),
        (8, 16, 5),
        (13, 5, 5),
        (9, 9, 4),
        (11, 11, 3),
        (16, 8, 4),
        (1, 128, 70),
    ];
    let common = if W::BITS == 64 { NARROW } else { WIDE };
    let (rows, cols, line) = common.get(number as usize).copied().unwrap_or_else(|| {
        let rows = 1 + random.below(W::BITS.isqrt() as usize);
        let cols = 1 + random.below(W::BITS as usize / rows);
        let [rows, cols] = random.pick(&[[rows, cols], [cols, rows]]);
        let longest = random.pick(&[rows.max(cols), rows.max(cols).min(6)]);
        (rows as u8, cols as u8, 1 + random.below(longest) as u8)
    });
    Hints::new(Rules::new(Grid { rows, cols }, line)).with_every_hint()
}

/// Fills every cell outside `empty` with a stone, without completing a line. Each cell goes to the player that
/// `owner` names, or to the other player if that would complete a line. Returns `None` if either stone would.
fn filled<W: Word>(
    rules: &Rules<W>,
    empty: Bits<W>,
    mut owner: impl FnMut(u8) -> usize,
) -> Option<Position<W>> {
    let mut stones = [Bits::NONE; 2];
    for cell in (rules.grid.cells() - empty).iter() {
        let side = owner(cell);
        let side = [side, 1 - side]
            .into_iter()
            .find(|&side| !rules.has_line(stones[side] | Bits::one(cell)))?;
        stones[side] |= Bits::one(cell);
    }
    Some(Position { stones, turn: 0 })
}

/// The plain rules of the game in which only the attacker's lines count.
struct OneSided<'a, W: Word> {
    rules: &'a Rules<W>,
    attacker: usize,
}

impl<W: Word> Game for OneSided<'_, W> {
    type Position = Position<W>;
    type Move = Move;
    type Key = Position<W>;

    fn outcome(&self, position: &Position<W>) -> Option<Score> {
        if position.turn == self.attacker {
            // The defender has just moved. The defender's lines do not count, so only a full board ends the game.
            (!self.rules.empty(position).any()).then_some(0)
        } else {
            self.rules.outcome(position)
        }
    }
    fn moves(&self, position: &Position<W>) -> Moves<Move> {
        self.rules.moves(position)
    }
    fn play(&self, position: &Position<W>, cell: Move) -> Step<Position<W>> {
        self.rules.play(position, cell)
    }
    fn key(&self, position: &Position<W>) -> Position<W> {
        *position
    }
}

/// Checks every position that can follow `position`, in the real game and in both one-sided games. Returns the
/// number of positions checked.
fn check_both_games<W: Word>(hinted: &Hints<W>, position: Option<Position<W>>) -> u64 {
    let Some(position) = position else { return 0 };
    let real = hinted.survey(position);
    let one_sided = |attacker: usize| {
        let plain = &OneSided { rules: &hinted.rules, attacker };
        // `Game::relaxed` promises that the one-sided game is at least as good for the attacker as the real game.
        // The values here are for x, who is to move.
        let value = |root: &_| Solver::new(Arc::new(hinted.resized::<W>())).value(root).unwrap();
        let root = hinted.one_sided(&real, attacker == 0);
        if attacker == 0 {
            assert!(value(&root) >= value(&real));
        } else {
            assert!(value(&root) <= value(&real));
        }
        check_all(&Paired { plain, hinted }, &(position, root))
    };
    check_all(&Paired { plain: &hinted.rules, hinted }, &(position, real))
        + one_sided(0)
        + one_sided(1)
}

fn endings<W: Word>() {
    let name = format!("tic4 in {} bits: endings of the real and the one-sided game", W::BITS);
    audit(&name, 10, |number, random| {
        let hinted = &hints::<W>(number, random);
        let rules = &hinted.rules;
        let start = Position::default();
        let real = hinted.survey(start);
        if random.below(2) == 0 {
            check_endings(&Paired { plain: rules, hinted }, &(start, real), random)
        } else {
            let plain = &OneSided { rules, attacker: 0 };
            let root = hinted.one_sided(&real, true);
            check_endings(&Paired { plain, hinted }, &(start, root), random)
        }
    });
}

/// Checks positions with many live lines, which random play seldom produces. The empty cells are close together.
/// Either one player owns most of the stones, or each player owns most of one part of the board. Such positions are
/// rich in forks, in pairing strategies, and in lines for both players.
fn crowded_live_lines<W: Word>() {
    audit(&format!("tic4 in {} bits: crowded live lines", W::BITS), 40, |number, random| {
        let hints = hints::<W>(number % 12, random);
        let rules = &hints.rules;
        let grid = rules.grid;
        let mut empty = Bits::NONE;
        // On a board of over 64 cells, centre half of the positions on cell 64, where the two halves of a `u128`
        // meet.
        let middle = if grid.size() > 64 && random.below(2) == 0 {
            64
        } else {
            random.below(grid.size().into()) as u8
        };
        let (row, col) = grid.place(middle);
        let is_near = |&cell: &u8| {
            grid.place(cell).0.abs_diff(row) <= 3 && grid.place(cell).1.abs_diff(col) <= 3
        };
        let near: Bits<W> = (0..grid.size()).filter(is_near).collect();
        for _ in 0..9 {
            if let Some(cell) = random.member(near - empty) {
                empty |= Bits::one(cell);
            }
        }
        let halves = random.below(2) == 0;
        let owner =
            |cell: u8| usize::from((halves && grid.place(cell).0 > row) != (random.below(8) == 0));
        check_both_games(&hints, filled(rules, empty, owner))
    });
}

/// Checks positions whose empty cells are symmetric and whose stones are symmetric or nearly so. These would expose
/// a key that wrongly treats two positions as mirror images.
fn symmetric_boards<W: Word>() {
    audit(&format!("tic4 in {} bits: symmetric boards", W::BITS), 24, |number, random| {
        let hints = hints::<W>(number % 12, random);
        let rules = &hints.rules;
        let symmetries = rules.grid.symmetries();
        let to = &symmetries[random.below(symmetries.len())];
        let mut empty = Bits::NONE;
        for cell in (0..5).filter_map(|_| random.member(rules.grid.cells::<W>())) {
            empty |= Bits::one(cell) | Bits::one(to[usize::from(cell)]);
        }
        let owners = [(); 128].map(|()| usize::from(random.below(3) == 0));
        check_both_games(
            &hints,
            filled(rules, empty, |cell| owners[usize::from(cell.min(to[usize::from(cell)]))]),
        )
    });
}

#[test]
fn narrow_boards() {
    endings::<u64>();
    crowded_live_lines::<u64>();
    symmetric_boards::<u64>();
}

#[test]
fn wide_boards() {
    endings::<u128>();
    crowded_live_lines::<u128>();
    symmetric_boards::<u128>();
}
