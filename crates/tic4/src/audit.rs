//! Checks the transposition key and the pruning rules (the *hints*) against plain minimax, on random positions.
//!
//! `cargo xtask audit` runs these tests for longer.
//!
//! A *line* is a run of cells that wins if one player fills it. A line is *live* if a player can still complete it. In
//! a *one-sided* game, only one player, the *attacker*, can win by completing a line.

use std::sync::Arc;

use bitboard::{Bits, Grid, Word};
use game_testing::{Paired, audit, check_all, check_endings};
use judge::Random;
use search::{Game, Moves, Score, Solver, Step};

use crate::hints::Hints;
use crate::rules::{Move, Position, Rules};

/// Returns the game for test board `number`. The first eight boards are fixed. For a later one, the board's size and
/// the length of a winning line are random, and the board has at most `W::BITS` cells.
///
/// The expensive pruning rules normally run only on large positions. In the returned game they run on every position.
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

/// Returns a position with a stone on every cell outside `empty`. Neither player has a complete line in it.
///
/// Each cell normally gets a stone of the player `owner(cell)`. If that stone would complete a line, the cell gets the
/// other player's stone instead. Returns `None` if both players' stones would complete a line on some cell.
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

/// The *one-sided* game, in which only the attacker can win by completing a line. This implementation has no pruning,
/// so it serves as the reference.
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
            // The defender has just moved. The defender cannot win by completing a line, so the game is over only if
            // the board is full.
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

/// Checks every position that is reachable from `position`, and returns the number of positions checked. The check
/// covers three games: the real one, the one in which only x can win, and the one in which only o can win.
fn check_both_games<W: Word>(hinted: &Hints<W>, position: Option<Position<W>>) -> u64 {
    let Some(position) = position else { return 0 };
    let real = hinted.survey(position);
    let one_sided = |attacker: usize| {
        let plain = &OneSided { rules: &hinted.rules, attacker };
        // `Game::relaxed` returns the one-sided game, and a relaxed game must never be worse for the attacker than the
        // real game. Check that here. Both values are from the point of view of x (player 0), who is to move.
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

/// Checks positions with many lines that can still be completed, which random play seldom produces.
///
/// The empty cells are close together. Either one player owns most of the stones, or one player owns most of the upper
/// rows and the other owns most of the lower rows. Such positions often contain forks (double threats), defences that
/// pair up the empty cells, and winning chances for both players.
fn crowded_live_lines<W: Word>() {
    audit(&format!("tic4 in {} bits: crowded live lines", W::BITS), 40, |number, random| {
        let hints = hints::<W>(number % 12, random);
        let rules = &hints.rules;
        let grid = rules.grid;
        let mut empty = Bits::NONE;
        // `middle` is the centre of the area that gets the empty cells. On a board of over 64 cells, use cell 64 half
        // of the time, because the two 64-bit halves of a `u128` bitboard meet there.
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

/// Checks positions whose empty cells are symmetric, and whose stones are symmetric or nearly so. Such positions would
/// expose a transposition key that wrongly treats two different positions as mirror images.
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
