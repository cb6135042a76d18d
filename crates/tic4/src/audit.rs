//! The key and the hints, against plain minimax. `cargo xtask audit` runs these for longer.

use bitboard::{Bits, Grid};
use game_testing::{Paired, audit, check_all, check_endings};
use judge::Random;
use search::{Game, Moves, Score, Solver, Step};

use crate::hints::Hints;
use crate::rules::{Move, Position, Rules};

/// Common shapes first, and then any board with any line. The costlier hints are on at every size.
fn hints(number: u64, random: &mut Random) -> Hints {
    const COMMON: [(u8, u8, u8); 8] =
        [(3, 3, 3), (4, 4, 3), (4, 4, 4), (5, 5, 4), (6, 5, 4), (7, 7, 5), (8, 8, 5), (2, 30, 22)];
    let (rows, cols, line) = COMMON.get(number as usize).copied().unwrap_or_else(|| {
        let rows = 1 + random.below(8);
        let cols = 1 + random.below(64 / rows);
        let [rows, cols] = random.pick(&[[rows, cols], [cols, rows]]);
        let longest = random.pick(&[rows.max(cols), rows.max(cols).min(6)]);
        (rows as u8, cols as u8, 1 + random.below(longest) as u8)
    });
    Hints::new(Rules::new(Grid { rows, cols }, line)).with_every_hint()
}

/// Fills all but `empty` with stones that make no line, by `owner` where there is a choice.
fn filled(rules: &Rules, empty: Bits, mut owner: impl FnMut(u8) -> usize) -> Option<Position> {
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

/// The plain rules of the game in which only this player's lines count.
struct OneSided<'a>(&'a Rules, usize);

impl Game for OneSided<'_> {
    type Position = Position;
    type Move = Move;
    type Key = Position;

    fn outcome(&self, position: &Position) -> Option<Score> {
        match position.turn == self.1 {
            true => (!self.0.empty(position).any()).then_some(0),
            false => self.0.outcome(position),
        }
    }
    fn moves(&self, position: &Position) -> Moves<Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &Position, cell: Move) -> Step<Position> {
        self.0.play(position, cell)
    }
    fn key(&self, position: &Position) -> Position {
        *position
    }
}

fn check_both_games(hinted: &Hints, position: Option<Position>) -> u64 {
    let Some(position) = position else { return 0 };
    let real = hinted.survey(position);
    let one_sided = |attacker: usize| {
        let plain = &OneSided(&hinted.rules, attacker);
        // The promise of `relaxed`, for a mover who is x.
        let value = |root: &_| Solver::new(hinted).value(root).unwrap();
        let root = hinted.one_sided(&real, attacker == 0);
        assert!(if attacker == 0 {
            value(&root) >= value(&real)
        } else {
            value(&root) <= value(&real)
        });
        check_all(&Paired { plain, hinted }, &(position, root))
    };
    check_all(&Paired { plain: &hinted.rules, hinted }, &(position, real))
        + one_sided(0)
        + one_sided(1)
}

#[test]
fn endings() {
    audit("tic4: endings of the real and the one-sided game", 10, |number, random| {
        let (hinted, start) = (&hints(number, random), Position::default());
        let (plain, real) = (&hinted.rules, hinted.survey(start));
        match random.below(2) {
            0 => check_endings(&Paired { plain, hinted }, &(start, real), random),
            _ => check_endings(
                &Paired { plain: &OneSided(plain, 0), hinted },
                &(start, hinted.one_sided(&real, true)),
                random,
            ),
        }
    });
}

/// Random play leaves few live lines. Here the empty cells lie together, amid one side's stones or each
/// side's in its own half, which makes for forks, twins, pairs and races.
#[test]
fn crowded_live_lines() {
    audit("tic4: crowded live lines", 40, |number, random| {
        let hints = hints(number % 12, random);
        let rules = &hints.rules;
        let (grid, mut empty) = (rules.grid, Bits::NONE);
        let (row, col) = grid.place(random.member(grid.cells()).unwrap());
        let is_near = |&cell: &u8| {
            grid.place(cell).0.abs_diff(row) <= 3 && grid.place(cell).1.abs_diff(col) <= 3
        };
        let near: Bits = grid.cells().iter().filter(is_near).collect();
        (0..9).for_each(|_| empty |= random.member(near - empty).into_iter().collect());
        let halves = random.below(2) == 0;
        let owner =
            |cell: u8| usize::from((halves && grid.place(cell).0 > row) != (random.below(8) == 0));
        check_both_games(&hints, filled(rules, empty, owner))
    });
}

/// The empty cells are symmetric, and the stones are nearly so.
#[test]
fn symmetric_boards() {
    audit("tic4: symmetric boards", 24, |number, random| {
        let hints = hints(number % 12, random);
        let rules = &hints.rules;
        let symmetries = rules.grid.symmetries();
        let to = &symmetries[random.below(symmetries.len())];
        let mut empty = Bits::NONE;
        for cell in (0..5).filter_map(|_| random.member(rules.grid.cells())) {
            empty |= Bits::one(cell) | Bits::one(to[usize::from(cell)]);
        }
        let owners = [(); 64].map(|()| usize::from(random.below(3) == 0));
        check_both_games(
            &hints,
            filled(rules, empty, |cell| owners[usize::from(cell.min(to[usize::from(cell)]))]),
        )
    });
}
