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
//! - A *pairing* is a set of disjoint pairs of empty cells, such that each of the attacker's live lines contains both
//!   cells of some pair. Whenever the attacker takes one cell of a pair, the defender takes the other, so the attacker
//!   cannot win. See [`pairing`].
//!
//! # Two facts that the proofs use
//!
//! 1. An extra stone never hurts its owner, who can play as if the stone were not there. So passing is never better
//!    than moving, and a move on no live line is equivalent to a pass.
//! 2. An extra live line never hurts its owner, because the line can only end the game with a win for its owner.
//!    Suppose that the value stays the same when a set of one player's lines is ignored. Then the value also stays the
//!    same when only some lines of that set are ignored.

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

/// A position is *large* if it has at least this many cells in play (empty cells on a line that can still be
/// completed). A large position takes so long to search that the more expensive hints, such as symmetry reduction, are
/// worth their cost.
const MIN_LARGE: u32 = 14;

/// The game that the solver searches: the rules, together with precomputed data for the hints (the key, bounds, pruning
/// and move ordering).
pub struct Hints<W: Word = Wide> {
    pub rules: Rules<W>,
    symmetries: Symmetries<W>,
    /// The number of cells in play at which a position counts as large. This is [`MIN_LARGE`], except that tests lower
    /// it.
    min_large: u32,
}

/// A position, with a summary of each side's live lines. In each array, index 0 is the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surveyed<W: Word> {
    pub position: Position<W>,
    /// Whether each side can win by completing a line. Both entries are true in the real game. In a *one-sided* game,
    /// only the attacker's entry is true.
    attacks: [bool; 2],
    /// Whether the opponent has completed a line, which ends the game.
    is_lost: bool,
    prospects: [Prospects<W>; 2],
}

impl<W: Word> Surveyed<W> {
    /// Returns the only player who is allowed to win (0 for x, 1 for o) in a one-sided game. Returns `None` in the real
    /// game.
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

    /// Returns `position` with a summary of the lines that each side can still complete. The result is a position of
    /// the real game, in which either side can win.
    #[inline]
    pub fn survey(&self, position: Position<W>) -> Surveyed<W> {
        self.surveyed(position, [true; 2], self.rules.has_line(position.sides()[1]))
    }

    /// Returns the same position in the *one-sided* game, also known as the Maker–Breaker game, in which only the
    /// attacker can win. The attacker is the mover if `mover_attacks` is true, and otherwise the opponent.
    ///
    /// Removing the defender's lines can only help the attacker (fact 2 in the module docs). So an attacker who cannot
    /// win the one-sided game cannot win the real game either.
    ///
    /// The one-sided game is far easier to search, because more moves can be pruned. A cell is pruned if every line
    /// through it also goes through some other empty cell (see [`Companions`]). That happens more often when only the
    /// attacker's lines count.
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
        // If one side has no live lines, that side can only defend, and some of the attacker's lines can be ignored.
        // Drop a line if it contains two empty cells that no remaining line needs. The defender blocks such a line by
        // pairing those cells: when the attacker takes one, the defender takes the other.
        //
        // This is not done if both sides have live lines, because having to reply in a pair could spoil the defender's
        // own attack.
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

    /// Decides whether to run the slow but thorough search for a pairing, called the *local search* (see [`defence`]).
    /// If that search should run, returns the attacking side: 0 for the mover, or 1 for the opponent.
    ///
    /// The local search applies only if exactly one side has live lines, and is worth its cost only if many cells are
    /// in play.
    #[inline]
    pub fn side_for_local_search(&self, board: &Surveyed<W>) -> Option<usize> {
        let [mine, theirs] = board.prospects.map(|side| side.area.any());
        (mine != theirs && self.in_play(board).count() >= 2 * self.min_large)
            .then_some(usize::from(theirs))
    }

    /// Tries to prove that `side` (0 for the mover) cannot win. A result of `false` proves nothing.
    ///
    /// The first attempt uses the Erdős–Selfridge theorem, which applies if the side's lines are few and far from
    /// complete. The second attempt is a quick search for a pairing: pairs of empty cells with which the defender can
    /// block every line.
    ///
    /// The second attempt is skipped if [`Self::side_for_local_search`] selects the position, because `bounds_for` or
    /// `candidates` will then run a more thorough search for a pairing.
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

    /// Returns three bitboards: the cells in play, the mover's area and the opponent's area (see the module docs for
    /// these terms). For a large position, tries every rotation and reflection, and returns the smallest key.
    ///
    /// Positions with equal keys have equal values, because the key determines everything that matters:
    ///
    /// - A side's live lines are the lines inside its area. The area may also contain a line that `surveyed` dropped
    ///   because it cannot affect the value. Counting such a line as live again does not change the value (fact 2 in
    ///   the module docs).
    /// - A side's stones on those lines are the cells of its area that are not in play.
    /// - An empty cell outside both areas is on no live line. A move there is like a pass, which never helps (fact 1).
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

    /// Returns the exact value in three cases:
    ///
    /// - The mover can complete a line immediately.
    /// - The opponent threatens to complete a line on two different cells.
    /// - The mover can *fork*, which means making two such threats with one move.
    ///
    /// Otherwise, calls `cannot_win` for each side. If that call returns true, the bounds exclude a win for that side.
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

    /// Tries to prove a draw for a mover who can no longer complete any line. The proof consists of one move and some
    /// pairs of empty cells, which together block all the opponent's lines (see [`defence`]).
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

        // If the opponent can fork (make two threats at once) next turn, the mover has two defences. One is to play on
        // a line of the fork, and the other is to make a threat first. Keep only the moves that defend against every
        // fork in one of these ways. If there is no such move, every move loses, so it is enough to return any one
        // move.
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
        // The mover is the attacker here. Skip a move if the defender can then block all lines with one stone and a
        // pairing. Such a move only draws. Every other move at least draws, because the defender has no lines and so
        // cannot win. If every move would be skipped, keep one of them.
        let answered = defence::answered(&live[0], empty, &moves, |_| {});
        let open: Moves<Move> = moves.iter().copied().filter(|&cell| !answered.has(cell)).collect();
        if open.is_empty() { moves.last().copied().into_iter().collect() } else { open }
    }

    /// Returns the same position in the one-sided game, where only the favoured player can win.
    ///
    /// This is done only for a large position in which both players have live lines. It is not done if the favoured
    /// player looks certain to win the one-sided game, because such a win proves nothing about the real game.
    fn relaxed(&self, board: &Surveyed<W>, favours_mover: bool) -> Option<Surveyed<W>> {
        let is_race = board.prospects.iter().all(|side| side.area.any());
        let attacker = &board.prospects[usize::from(!favours_mover)];
        (is_race && !attacker.is_overwhelming() && self.is_large(board))
            .then(|| self.one_sided(board, favours_mover))
    }

    /// Enables proof-number search if at least 35 empty cells are on live lines. With fewer such cells, depth-first
    /// search is faster, because its nodes are cheaper and it is unlikely to get stuck in one huge subtree.
    #[inline]
    fn suits_proof_numbers(&self, board: &Surveyed<W>) -> bool {
        self.in_play(board).count() >= self.min_large * 5 / 2
    }

    /// Returns the mover's potential minus the opponent's, scaled to lie strictly between a loss and a win. A player's
    /// *potential* measures how many lines they have and how close those are to completion (see [`Prospects`]).
    fn estimate(&self, board: &Surveyed<W>) -> Score {
        let lead = board.prospects[0].lead_over(&board.prospects[1]);
        ((WIN - 1) as f32 * lead / (1.0 + lead.abs())) as Score
    }
}
