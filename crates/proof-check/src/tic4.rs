//! The checker's rules and lemmas for tic4, which is tic-tac-toe on any board size and with any line length. A *lemma*
//! is a proof step that uses a theorem about the game in place of a search. The README proves each lemma.
//!
//! - A *line* is a run of `length` cells in a row, column or diagonal. A player wins by filling one.
//! - A player's *area* is the set of cells that the player's lines may use. At first, the area consists of the player's
//!   stones and the empty cells. It shrinks as lines are blocked or stop mattering.
//! - A line's *gap* is the set of its empty cells.
//! - A *least gap* is a gap that does not strictly contain another gap of the same player. Only lines with a least gap
//!   matter. If line A's gap contains line B's gap, then A can never be filled before B.
//! - The *claimant* is the player whose result is being proved, and the *opponent* is the other player.

use crate::bytes::{Bytes, Flaw, Set, has, members, require};
use crate::case::{Case, Proved};
use crate::claim::{Claim, NO_SUCH_STEP, Rules};
use crate::grid::Grid;

// The first byte of each kind of proof step that only tic4 has.
pub const POTENTIAL: u8 = 80;
pub const PAIRS: u8 = 81;
pub const ONE_SIDED: u8 = 82;
pub const TWINS: u8 = 83;
pub const THREAT: u8 = 84;
/// The byte that a certificate stores in place of the winning cell when the player to move cannot force a win.
pub const NO_WIN: u8 = 255;
/// In a `PAIRED` step, each pairing strategy can name one cell that the claimant takes first. This byte is stored in
/// place of that cell if the strategy names none.
pub const NO_STONE: u8 = 255;

pub struct Tic4 {
    grid: Grid,
    length: u8,
    lines: Vec<Set>,
}

/// A position, from the point of view of the player to move. Each player has an *area*, which is the set of cells that
/// the player's lines may use. A player wins by filling a line inside their own area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub empty: Set,
    /// The area of the player to move, then the other player's.
    pub areas: [Set; 2],
    /// Whether the previous move filled a line, so that the player to move has lost.
    pub is_lost: bool,
}

impl Tic4 {
    pub fn new([rows, cols, length]: [u8; 3]) -> Result<Self, Flaw> {
        let grid = Grid::new(rows, cols)?;
        require((1..=rows.max(cols)).contains(&length), "the board has no line of that length")?;
        let rows = i32::from(rows);
        let cols = i32::from(cols);
        let mut lines = Vec::new();
        for start in 0..rows * cols {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = |step: i32| {
                    let row = start / cols + step * down;
                    let col = start % cols + step * right;
                    (row < rows && (0..cols).contains(&col))
                        .then(|| Set::from(true) << (row * cols + col))
                };
                lines.extend((0..length.into()).map(cell).sum::<Option<Set>>());
            }
        }
        Ok(Self { grid, length, lines })
    }

    /// Reads a position and the answer that the certificate gives for it. Returns the claims (lower bounds on a
    /// player's result) that must be proved for that answer to be correct.
    pub fn case(&self, bytes: &mut Bytes<'_>) -> Result<Case<&Self>, Flaw> {
        let (stones, empty) = self.grid.read(bytes)?;
        require(
            stones.iter().all(|&side| self.lines_in(side).next().is_none()),
            "the game is already won",
        )?;
        let mover = usize::from(bytes.member(0b11, "there is no such player")?);
        let answer = bytes.byte()?;
        require(answer == NO_WIN || has(empty, answer), "the answer is not an empty cell")?;

        let position = Position {
            empty,
            areas: [stones[mover] | empty, stones[1 - mover] | empty],
            is_lost: false,
        };
        let no_win = Claim { position, claimant_moves: false, target: 0 };
        let win = Claim { position, claimant_moves: true, target: 1 };
        let who = ['x', 'o'][mover];
        let (claims, statement, answer) = if answer == NO_WIN {
            (
                vec![Claim { position: self.tidy(position), ..no_win }],
                format!("{who} cannot force a win."),
                "#####".into(),
            )
        } else {
            let earlier = members(empty)
                .take_while(|&cell| cell < answer)
                .map(|cell| no_win.after(&self, cell));
            let name = self.grid.name(answer);
            (
                earlier.chain([win.after(&self, answer)]).collect(),
                format!("{who} forces a win with {name}, and with no earlier cell."),
                name,
            )
        };
        let position = format!(
            "tic4, {} in a row, {who} to move{}",
            self.length,
            self.grid.draw(stones, ['x', 'o'])
        );
        // In the judge's input, x is always to move. So a case with o to move is written with a first line that no
        // valid input has. Such a case then never matches the file given with `--input`.
        let input = format!(
            "{}\n{}",
            ["?", "? with o to move"][mover],
            self.grid.write(stones, ['x', 'o'])
        );
        Ok(Case {
            rules: self,
            claims,
            description: Proved { position, statement, answer, input, ..Proved::default() },
        })
    }

    fn lines_in(&self, area: Set) -> impl Iterator<Item = Set> {
        self.lines.iter().copied().filter(move |line| line & !area == 0)
    }

    /// Iterates over the lines that are inside `area`, contain at least one of `cells`, and have a least gap.
    ///
    /// A line's *gap* is the set of its empty cells. A gap is *least* if it does not strictly contain the gap of
    /// another line inside `area`.
    fn least_lines(&self, area: Set, empty: Set, cells: Set) -> impl Iterator<Item = Set> {
        // It is enough to compare each gap with the gaps of lines that already have a stone. All lines have the same
        // length, so the gap of an empty line is too large to fit strictly inside another gap.
        let begun = self.lines_in(area).filter(|line| line & !empty != 0);
        let short: Vec<Set> = begun.map(|line| line & empty).collect();
        let is_least = move |gap: Set| short.iter().all(|&other| other & !gap != 0 || other == gap);
        self.lines_in(area).filter(move |line| line & cells != 0 && is_least(line & empty))
    }

    /// Returns the gap (the set of empty cells) of each line that `least_lines` yields, without duplicates.
    fn gaps(&self, area: Set, empty: Set, cells: Set) -> Vec<Set> {
        let mut gaps: Vec<Set> =
            self.least_lines(area, empty, cells).map(|line| line & empty).collect();
        gaps.sort_unstable();
        gaps.dedup();
        gaps
    }

    /// Simplifies a position without changing its value. Each player's area shrinks to the cells of the lines that
    /// still matter, which are the lines that `least_lines` yields. Empty cells that are then outside both areas are
    /// dropped.
    fn tidy(&self, Position { empty, areas, is_lost }: Position) -> Position {
        let areas =
            areas.map(|area| self.least_lines(area, empty, area).fold(0, |all, line| all | line));
        Position { empty: empty & (areas[0] | areas[1]), areas, is_lost }
    }
}

impl Rules for &Tic4 {
    type Position = Position;

    fn outcome(&self, position: Position) -> Option<i32> {
        if position.is_lost { Some(-1) } else { (position.empty == 0).then_some(0) }
    }

    fn moves(&self, position: Position) -> Set {
        position.empty
    }

    fn play(
        &self,
        Position { empty, areas: [mine, theirs], .. }: Position,
        cell: u8,
    ) -> (Position, i32) {
        let empty = empty & !(1 << cell);
        let is_lost = self.lines_in(mine).any(|line| line & empty == 0);
        (self.tidy(Position { empty, areas: [theirs & !(1 << cell), mine], is_lost }), 0)
    }

    fn image(
        &self,
        Position { empty, areas, is_lost }: Position,
        symmetry: u8,
    ) -> Option<Position> {
        let image = |set: Set| self.grid.image(set, symmetry);
        Some(Position {
            empty: image(empty)?,
            areas: [image(areas[0])?, image(areas[1])?],
            is_lost,
        })
    }

    fn dominates(&self, Position { empty, areas, .. }: Position, better: u8, worse: u8) -> bool {
        let mut lines = areas.iter().flat_map(|&area| self.least_lines(area, empty, 1 << worse));
        lines.all(|line| has(line & empty, better))
    }

    fn loses_to_fork(
        &self,
        Position { empty, areas: [mine, theirs], .. }: Position,
        mv: u8,
        cell: u8,
    ) -> bool {
        let becomes_threat = |gap: &&Set| gap.count_ones() == 2 && !has(**gap, mv);
        self.lines_in(mine).all(|line| (line & empty & !(1 << mv)).count_ones() >= 2)
            && has(empty, cell)
            && self.gaps(theirs, empty, 1 << cell).iter().filter(becomes_threat).count() >= 2
    }

    fn paired(&self, claim: Claim<Position>, bytes: &mut Bytes<'_>) -> Result<Set, Flaw> {
        const NOT_EMPTY: Flaw = "a cell of a pairing is not empty";
        require(claim.target <= 0, "this lemma cannot prove a win")?;
        let Position { empty, areas: [opponents, _], .. } = claim.position;
        let gaps = self.gaps(opponents, empty, Set::MAX);
        let mut pairs: Vec<Set> = Vec::new();
        let mut answered: Set = 0;
        for _ in 0..bytes.byte()? {
            let stone = match bytes.byte()? {
                NO_STONE => 0,
                cell if has(empty, cell) => 1 << cell,
                _ => return Err(NOT_EMPTY),
            };
            for _ in 0..bytes.byte()? {
                let cells: Set =
                    1 << bytes.member(empty, NOT_EMPTY)? | 1 << bytes.member(empty, NOT_EMPTY)?;
                pairs.retain(|pair| pair & cells == 0);
                if cells.count_ones() == 2 {
                    pairs.push(cells);
                }
            }
            pairs.retain(|pair| pair & stone == 0);
            let is_stopped =
                |gap: &Set| gap & stone != 0 || pairs.iter().any(|pair| pair & !gap == 0);
            require(gaps.iter().all(is_stopped), "a line holds no pair")?;
            answered |= empty & !pairs.iter().fold(stone, |used, pair| used | pair);
        }
        Ok(answered)
    }

    fn lemma(
        &self,
        step: u8,
        claim: Claim<Position>,
        bytes: &mut Bytes<'_>,
    ) -> Result<Option<Claim<Position>>, Flaw> {
        let Position { empty, mut areas, .. } = claim.position;
        let claimant = usize::from(!claim.claimant_moves);
        // The opponent wins by filling any one of these sets of empty cells.
        let gaps = self.gaps(areas[1 - claimant], empty, Set::MAX);
        let mut unused = empty;
        let mut read_pair = |bytes: &mut Bytes<'_>| {
            let before = unused;
            for _ in 0..2 {
                unused &=
                    !(1 << bytes.member(unused, "a paired cell is not empty, or is used twice")?);
            }
            Ok(before & !unused)
        };
        let remaining_claim = |empty: Set, areas: [Set; 2]| {
            Ok(Some(Claim {
                position: self.tidy(Position { empty, areas, is_lost: false }),
                ..claim
            }))
        };
        require(
            claim.target <= 0 || !matches!(step, POTENTIAL | PAIRS),
            "this lemma cannot prove a win",
        )?;
        match step {
            POTENTIAL => {
                // By the Erdős-Selfridge theorem, the claimant can stop the opponent from winning if the *potential* is
                // below `limit`. A gap of n empty cells adds 2^-n to the potential. The sum is in fixed point, with 1
                // stored as 2^64.
                let potential: u128 =
                    gaps.iter().map(|gap| 1 << (64 - gap.count_ones().min(64))).sum();
                let limit = if claim.claimant_moves { 1 << 64 } else { 1 << 63 };
                require(potential < limit, "the potential is too high")?;
                Ok(None)
            }
            PAIRS => {
                let pairs = (0..bytes.byte()?)
                    .map(|_| read_pair(bytes))
                    .collect::<Result<Vec<Set>, Flaw>>()?;
                require(
                    gaps.iter().all(|gap| pairs.iter().any(|pair| pair & !gap == 0)),
                    "a line holds no pair",
                )?;
                Ok(None)
            }
            ONE_SIDED => {
                require(areas[claimant] != 0, "the claimant has no lines to give up")?;
                areas[claimant] = 0;
                remaining_claim(empty, areas)
            }
            TWINS => {
                let twins = read_pair(bytes)?;
                require(
                    gaps.iter().all(|gap| [0, twins].contains(&(gap & twins))),
                    "a line holds only one of the twins",
                )?;
                remaining_claim(empty & !twins, areas.map(|area| area & !twins))
            }
            THREAT => {
                let cell = bytes.member(empty, "the threatened cell is not empty")?;
                require(!claim.claimant_moves, "a threat is named where the claimant moves")?;
                require(
                    self.gaps(areas[claimant], empty, Set::MAX).contains(&(1 << cell)),
                    "the claimant cannot win on that cell",
                )?;
                require(
                    gaps.iter().all(|gap| gap.count_ones() > 1),
                    "the other player wins first",
                )?;
                Ok(Some(claim.after(self, cell)))
            }
            _ => Err(NO_SUCH_STEP),
        }
    }
}
