//! The m,n,k game (k in a row on an m×n board) with its *hints*: the transposition key, bounds, pruning rules and
//! move ordering that speed up the search without changing any value.
//!
//! # Terms
//!
//! - The *mover* is the player to move. Arrays with an item for each side have the mover at index 0.
//! - A *line* is a run of k cells that wins if one player fills it. The line's *gap* is its empty cells.
//! - A line is *live* for a player if it contains no enemy stone. No other line can still be completed.
//! - A player's *area* is all the cells of their live lines. An empty cell in either area is *in play*.
//! - A *threat* is a line that needs one more stone. A *fork* is a move that makes two threats on different cells.
//! - A *race* is a position in which both players have live lines.
//! - In a *one-sided* game, only the *attacker's* lines count, and the *defender* can at best draw.
//! - A *pairing* is a set of disjoint pairs of empty cells, with a pair on each of the attacker's live lines. The
//!   defender answers a stone on one cell of a pair by taking the other, so the attacker cannot win. See
//!   [`pairing`].
//!
//! # Two facts that the proofs use
//!
//! 1. An extra stone never hurts its owner, who can play as if the stone were not there. So passing is never better
//!    than moving, and a move on no live line is equivalent to a pass.
//! 2. An extra line never hurts its owner, because the line can only end the game with a win for its owner. So if
//!    removing a set of a player's lines keeps the value, then removing only some of those lines keeps the value
//!    too.

pub mod defence;
mod line_set;
pub mod live;
pub mod order;
pub mod pairing;
mod prices;
mod prospects;
mod repair;

use bitboard::{Bits, Symmetries, Word};
use live::{Companions, Lines};
use prospects::Prospects;
use search::{Bounds, Game, Moves, Score, Step};

use crate::rules::{Move, Position, Rules, WIN, Wide};

/// A position is *large* if it has at least this many cells in play. Searching a large position takes long enough
/// to repay the more expensive hints, such as symmetry reduction.
const MIN_LARGE: u32 = 14;

/// The game that the solver searches: the plain rules, and what is precomputed for the hints.
pub struct Hints<W: Word = Wide> {
    pub rules: Rules<W>,
    symmetries: Symmetries<W>,
    /// The threshold for a large position. This is [`MIN_LARGE`], except that tests lower it.
    min_large: u32,
}

/// A position, with a summary of each side's live lines. In each array, index 0 is the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surveyed<W: Word> {
    pub position: Position<W>,
    /// Whether each side's lines count. Both are true in the real game, and only one is in a one-sided game.
    attacks: [bool; 2],
    /// Whether the opponent has completed a line, which ends the game.
    is_lost: bool,
    prospects: [Prospects<W>; 2],
}

impl<W: Word> Surveyed<W> {
    /// Returns the attacker (0 for x, 1 for o) if this is a one-sided game.
    pub fn sole_attacker(&self) -> Option<usize> {
        (self.attacks[0] != self.attacks[1])
            .then(|| self.position.turn ^ usize::from(self.attacks[1]))
    }
}

impl<W: Word> Hints<W> {
    pub fn new(rules: Rules<W>) -> Self {
        Self { symmetries: Symmetries::new(&rules.grid.symmetries()), rules, min_large: MIN_LARGE }
    }

    /// Converts the hints to bitboards of the integer type `V`, which must have a bit for every cell.
    pub fn resized<V: Word>(&self) -> Hints<V> {
        Hints {
            min_large: self.min_large,
            ..Hints::new(Rules::new(self.rules.grid, self.rules.length))
        }
    }

    /// Treats every position as large, so that tests reach the expensive hints on boards small enough for minimax.
    #[cfg(test)]
    pub fn with_every_hint(self) -> Self {
        Self { min_large: 0, ..self }
    }

    /// Summarizes the live lines of a position of the real game, in which both sides' lines count.
    #[inline]
    pub fn survey(&self, position: Position<W>) -> Surveyed<W> {
        self.surveyed(position, [true; 2], self.rules.has_line(position.sides()[1]))
    }

    /// Returns the same position in the one-sided game (known as the Maker–Breaker game). The attacker is the mover
    /// if `mover_attacks`, and otherwise the opponent.
    ///
    /// Removing the defender's lines can only help the attacker (fact 2 in the module docs). So an attacker who
    /// cannot win the one-sided game cannot win the real game either. The one-sided game is far easier to search,
    /// because one cell need only dominate another on the attacker's lines (see [`Companions`]).
    pub fn one_sided(&self, board: &Surveyed<W>, mover_attacks: bool) -> Surveyed<W> {
        let attacks = [board.attacks[0] && mover_attacks, board.attacks[1] && !mover_attacks];
        self.surveyed(board.position, attacks, false)
    }

    pub fn is_large(&self, board: &Surveyed<W>) -> bool {
        self.in_play(board).count() >= self.min_large
    }

    #[inline]
    fn surveyed(&self, position: Position<W>, attacks: [bool; 2], is_lost: bool) -> Surveyed<W> {
        let stones = position.sides();
        let empty = self.rules.empty(&position);
        let mut live = [Lines::new(), Lines::new()];
        for side in (0..2).filter(|&side| attacks[side]) {
            live::within(&self.rules.lines, stones[side] | empty, empty, &mut live[side]);
        }
        // If one side has no live lines, drop those of the other side's lines that a pair can block without
        // affecting any other line. This is not done in a race, where having to answer on a pair could spoil the
        // defender's own attack.
        for side in 0..2 {
            if live[1 - side].is_empty() {
                pairing::drop_paired(&mut live[side], empty);
            }
        }
        let prospects = [0, 1].map(|side| Prospects::of(&live[side], empty));
        Surveyed { position, attacks, is_lost, prospects }
    }

    /// Appends the live lines of `side` (0 for the mover) to `live`.
    #[inline]
    fn live_lines(&self, board: &Surveyed<W>, side: usize, live: &mut Lines<W>) {
        if board.prospects[side].area.any() {
            live::within(
                &self.rules.lines,
                board.prospects[side].area,
                self.rules.empty(&board.position),
                live,
            );
        }
    }

    /// Returns the empty cells that are on a live line of either side.
    #[inline]
    fn in_play(&self, board: &Surveyed<W>) -> Bits<W> {
        (board.prospects[0].area | board.prospects[1].area) & self.rules.empty(&board.position)
    }

    /// Returns the attacker (0 for the mover) if the local search for pairings in [`defence`] should run here. The
    /// local search needs a position in which only one side has live lines, and is only worth its cost on a large
    /// one.
    #[inline]
    pub fn side_for_local_search(&self, board: &Surveyed<W>) -> Option<usize> {
        let [mine, theirs] = board.prospects.map(|side| side.area.any());
        (mine != theirs && self.in_play(board).count() >= 2 * self.min_large)
            .then_some(usize::from(theirs))
    }

    /// Tries to prove that `side` (0 for the mover) cannot win, first by the Erdős–Selfridge theorem and then by a
    /// pairing. A result of `false` proves nothing.
    ///
    /// Positions that suit the slower local search get no pairing here: `bounds_for` and `candidates` handle those.
    #[inline]
    fn cannot_win(&self, board: &Surveyed<W>, side: usize) -> bool {
        let prospects = &board.prospects[side];
        if prospects.has_too_little_potential(side == 0) {
            return true;
        }
        if prospects.has_too_many_lines || self.side_for_local_search(board).is_some() {
            return false;
        }
        let mut live = Lines::new();
        self.live_lines(board, side, &mut live);
        let empty = self.rules.empty(&board.position);
        // A defender who is to move can place one stone before the pairing starts.
        let has_stone = side == 1;
        let is_race = board.prospects[1 - side].area.any();
        pairing::find(&live, empty, has_stone, is_race, drop)
    }
}

impl<W: Word> Game for Hints<W> {
    type Position = Surveyed<W>;
    type Move = Move;
    type Key = (Bits<W>, Bits<W>, Bits<W>);

    #[inline]
    fn outcome(&self, board: &Surveyed<W>) -> Option<Score> {
        if board.is_lost {
            Some(-WIN)
        } else {
            (!self.rules.empty(&board.position).any()).then_some(0)
        }
    }

    fn moves(&self, board: &Surveyed<W>) -> Moves<Move> {
        self.rules.moves(&board.position)
    }

    #[inline]
    fn play(&self, board: &Surveyed<W>, cell: Move) -> Step<Surveyed<W>> {
        let Surveyed { position, attacks, prospects, .. } = *board;
        let has_won = prospects[0].wins.has(cell);
        Step::turn(self.surveyed(position.after(cell), [attacks[1], attacks[0]], has_won))
    }

    /// Returns the cells in play, the mover's area and the opponent's area. A large position uses the smallest of
    /// the key's rotations and reflections.
    ///
    /// Positions with equal keys have equal values, because the key determines everything that matters:
    ///
    /// - A side's live lines are the lines inside its area. The area may also contain a line that was dropped as
    ///   irrelevant, but putting such a line back does not change the value (fact 2 in the module docs).
    /// - A side's stones on those lines are the cells of its area that are not in play.
    /// - Any other empty cell is on no live line. A move there is a pass, which never helps (fact 1).
    /// - The mover's area comes first, so the key also shows whose turn it is.
    #[inline]
    fn key(&self, board: &Surveyed<W>) -> Self::Key {
        let key = [self.in_play(board), board.prospects[0].area, board.prospects[1].area];
        let key = if self.is_large(board) { self.symmetries.least(key) } else { key };
        key.into()
    }

    #[inline]
    fn win(&self) -> Option<Score> {
        Some(WIN)
    }

    /// Returns the exact value if the mover can win immediately, faces two threats, or can fork. Otherwise, rules
    /// out a win for each side that provably cannot win.
    fn bounds(&self, board: &Surveyed<W>) -> Bounds {
        let [mine, theirs] = &board.prospects;
        // A fork wins unless the opponent wins first. So if the opponent has a threat, the fork must also block it.
        let forks = if theirs.wins.any() { mine.forks & theirs.wins } else { mine.forks };
        if mine.wins.any() {
            Bounds::exact(WIN)
        } else if theirs.wins.more_than_one() {
            Bounds::exact(-WIN)
        } else if forks.any() {
            Bounds::exact(WIN)
        } else {
            let reach = |side: usize| if self.cannot_win(board, side) { 0 } else { WIN };
            Bounds::new(-reach(1), reach(0))
        }
    }

    /// Proves a draw for a mover who has no live lines, by finding one stone and a pairing that together block all
    /// the opponent's lines.
    #[inline]
    fn bounds_for(&self, board: &Surveyed<W>, _: Score) -> Bounds {
        if self.side_for_local_search(board) != Some(1) {
            return Bounds::ANY;
        }
        let mut live = Lines::new();
        self.live_lines(board, 1, &mut live);
        let is_draw = defence::stone_and_pairs(&live, self.rules.empty(&board.position), |_| {});
        if is_draw { Bounds::exact(0) } else { Bounds::ANY }
    }

    /// Returns the moves worth searching, most promising first. Each pruning step below keeps at least one best
    /// move.
    fn candidates(&self, board: &Surveyed<W>) -> Moves<Move> {
        let [mine, theirs] = &board.prospects;
        // The opponent threatens to win, so any move but a block loses immediately.
        if theirs.wins.any() {
            return theirs.wins.iter().collect();
        }
        let empty = self.in_play(board);
        let mut live = [Lines::new(), Lines::new()];
        for (side, lines) in live.iter_mut().enumerate() {
            self.live_lines(board, side, lines);
        }

        // If the opponent can fork next turn, the mover must either play on one of the fork's lines or make a
        // threat first. Keep only the moves that do so for every fork. If there are none, all moves lose, and one
        // is enough.
        let mut cells = empty;
        for fork in theirs.forks.iter() {
            let fork_lines =
                live[1].iter().filter(|&&line| line.has(fork) && (line & empty).count() == 2);
            cells &= fork_lines.fold(mine.threats, |cells, &line| cells | line);
        }
        if !cells.any() {
            return theirs.forks.lowest().iter().collect();
        }

        let cells = Companions::new(live.iter().flatten(), empty).undominated(cells);

        let Some(attacker) = self.side_for_local_search(board) else {
            return order::by_lines(cells, &live, empty);
        };
        if attacker == 1 {
            return prices::by_prices(cells, &live[1], empty);
        }
        let moves = order::by_potential(cells, &live[0], empty);
        // Skip each attack that the defender can answer with a stone and a pairing. Such an attack only draws, and
        // every other move at least draws, because the defender has no lines. If all are answered, keep any one
        // move.
        let answered = defence::answered(&live[0], empty, &moves, |_| {});
        let open: Moves<Move> = moves.iter().copied().filter(|&cell| !answered.has(cell)).collect();
        if open.is_empty() { moves.last().copied().into_iter().collect() } else { open }
    }

    /// Returns the one-sided game for a large race, unless the attacker looks certain to win it.
    fn relaxed(&self, board: &Surveyed<W>, favours_mover: bool) -> Option<Surveyed<W>> {
        let is_race = board.prospects.iter().all(|side| side.area.any());
        let attacker = &board.prospects[usize::from(!favours_mover)];
        (is_race && !attacker.is_overwhelming() && self.is_large(board))
            .then(|| self.one_sided(board, favours_mover))
    }

    /// Enables proof-number search from 35 cells in play. With fewer cells, depth-first search is faster: its nodes
    /// are cheaper, and it is unlikely to get stuck in one huge subtree.
    #[inline]
    fn suits_proof_numbers(&self, board: &Surveyed<W>) -> bool {
        self.in_play(board).count() >= self.min_large * 5 / 2
    }

    /// Returns the mover's lead in potential (see [`Prospects`]), scaled to be strictly between a loss and a win.
    fn estimate(&self, board: &Surveyed<W>) -> Score {
        let lead = board.prospects[0].lead_over(&board.prospects[1]);
        ((WIN - 1) as f32 * lead / (1.0 + lead.abs())) as Score
    }
}
