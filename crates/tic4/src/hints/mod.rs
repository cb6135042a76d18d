//! The m,n,k game with its hints. They rest on three facts:
//!
//! 1. An extra stone never hurts its owner, who can play as if it were not there. So a move on no live
//!    line is as good as a pass, and a pass is never better than a move.
//! 2. An extra line never hurts its owner, since it can only end the game with their win. So if dropping
//!    some lines keeps the value, dropping only a part of them does too.
//! 3. A line that holds a stone of the other side can never be completed. The other lines are *live*.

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

/// From this many cells in play on, a position is large: its search is long enough to be worth the costlier hints.
const MIN_LARGE: u32 = 14;

pub struct Hints<W: Word = Wide> {
    pub rules: Rules<W>,
    symmetries: Symmetries<W>,
    min_large: u32,
}

/// A position, with a summary of each side's live lines. Each array has the player to move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surveyed<W: Word> {
    pub position: Position<W>,
    /// Whether a side's lines count. In the real game both do.
    attacks: [bool; 2],
    is_lost: bool,
    prospects: [Prospects<W>; 2],
}

impl<W: Word> Surveyed<W> {
    /// The player whose lines alone count, if this is a one-sided game.
    pub fn sole_attacker(&self) -> Option<usize> {
        (self.attacks[0] != self.attacks[1])
            .then(|| self.position.turn ^ usize::from(self.attacks[1]))
    }
}

impl<W: Word> Hints<W> {
    pub fn new(rules: Rules<W>) -> Self {
        Self { symmetries: Symmetries::new(&rules.grid.symmetries()), rules, min_large: MIN_LARGE }
    }

    /// The same hints in another word, which has to have room for the board.
    pub fn resized<V: Word>(&self) -> Hints<V> {
        Hints {
            min_large: self.min_large,
            ..Hints::new(Rules::new(self.rules.grid, self.rules.length))
        }
    }

    /// The same, with every hint in use however small the position.
    #[cfg(test)]
    pub fn with_every_hint(self) -> Self {
        Self { min_large: 0, ..self }
    }

    #[inline]
    pub fn survey(&self, position: Position<W>) -> Surveyed<W> {
        self.surveyed(position, [true; 2], self.rules.has_line(position.sides()[1]))
    }

    /// The same stones, but only the mover's lines count, or only the other's (the Maker–Breaker game).
    ///
    /// By fact 2 that only helps the attacker, so if they cannot win here, they cannot win the real game. It
    /// is far easier to search, since cells need only be compared on one side's lines.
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
        // A defender with no lines of its own is in no race, so answering pairs costs it nothing.
        for side in 0..2 {
            if live[1 - side].is_empty() {
                pairing::drop_paired(&mut live[side], empty);
            }
        }
        let prospects = [0, 1].map(|side| Prospects::of(&live[side], empty));
        Surveyed { position, attacks, is_lost, prospects }
    }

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

    /// The empty cells on live lines.
    #[inline]
    fn in_play(&self, board: &Surveyed<W>) -> Bits<W> {
        (board.prospects[0].area | board.prospects[1].area) & self.rules.empty(&board.position)
    }

    /// The only side that has lines (0 for the mover), if the position is large enough to be worth the local search
    /// for pairings in [`defence`].
    #[inline]
    pub fn side_for_local_search(&self, board: &Surveyed<W>) -> Option<usize> {
        let [mine, theirs] = board.prospects.map(|side| side.area.any());
        (mine != theirs && self.in_play(board).count() >= 2 * self.min_large)
            .then_some(usize::from(theirs))
    }

    /// Is it proven that `side` cannot win? The local search is left to `bounds_for` and `candidates`.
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

    /// The lines within a side's area are its live lines, and the cells there that are not empty are
    /// its stones. A dropped line may lie within the area too, which fact 2 allows. Other empty cells are
    /// passes, which by fact 1 change nothing. The mover comes first, so the key also says whose turn it is.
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

    fn bounds(&self, board: &Surveyed<W>) -> Bounds {
        let [mine, theirs] = &board.prospects;
        // With no win of theirs to block, any fork will do. With one, the block must be the fork.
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

    /// A defender with no lines, who has a stone to place and a pairing for the rest, draws.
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

    fn candidates(&self, board: &Surveyed<W>) -> Moves<Move> {
        let [mine, theirs] = &board.prospects;
        // Any other move loses at once.
        if theirs.wins.any() {
            return theirs.wins.iter().collect();
        }
        let empty = self.in_play(board);
        let mut live = [Lines::new(), Lines::new()];
        for (side, lines) in live.iter_mut().enumerate() {
            self.live_lines(board, side, lines);
        }

        // Their fork wins, unless we spoil one of its lines or make a threat of our own first.
        // If no move does that for all their forks, every move loses, and any will do.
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
        // An attack that a pairing answers is a draw, and no move is worse, since the defender has no lines.
        let answered = defence::answered(&live[0], empty, &moves, |_| {});
        let open: Moves<Move> = moves.iter().copied().filter(|&cell| !answered.has(cell)).collect();
        if open.is_empty() { moves.last().copied().into_iter().collect() } else { open }
    }

    fn relaxed(&self, board: &Surveyed<W>, favours_mover: bool) -> Option<Surveyed<W>> {
        let is_race = board.prospects.iter().all(|side| side.area.any());
        let attacker = &board.prospects[usize::from(!favours_mover)];
        (is_race && !attacker.is_overwhelming() && self.is_large(board))
            .then(|| self.one_sided(board, favours_mover))
    }

    /// Below about 35 cells in play, depth-first search does not get lost in a wide line, and its nodes are cheaper.
    #[inline]
    fn suits_proof_numbers(&self, board: &Surveyed<W>) -> bool {
        self.in_play(board).count() >= self.min_large * 5 / 2
    }

    /// The lead in potential, squeezed to lie between a loss and a win.
    fn estimate(&self, board: &Surveyed<W>) -> Score {
        let lead = board.prospects[0].lead_over(&board.prospects[1]);
        ((WIN - 1) as f32 * lead / (1.0 + lead.abs())) as Score
    }
}
