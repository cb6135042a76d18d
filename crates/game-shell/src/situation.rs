//! A position as people see it, and its values in their words.

use search::{Bounds, Game, Moves, Score, Step};

use crate::notation::Notation;
use crate::text::{is_infinite, paint_player, visible, visible_drawing};

/// The moves of any position. A finished game has none.
pub fn legal_moves<G: Game + ?Sized>(game: &G, position: &G::Position) -> Moves<G::Move> {
    game.outcome(position).map_or_else(|| game.moves(position), |_| Moves::new())
}

/// Can a position come back from here?
pub fn repeats<G: Game + ?Sized>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.endless_play(position).is_some()
}

/// The player to move and their lead in points, after a `step`.
pub fn turn_after<P>(step: &Step<P>, mover: usize, lead: Score) -> (usize, Score) {
    let lead = lead.saturating_add(step.points());
    if step.moves_again() { (mover, lead) } else { (1 - mover, lead.saturating_neg()) }
}

/// A position with what the search leaves out: whose turn it is, and the score so far.
///
/// The game's own text comes only through here, which makes it safe for a terminal.
pub struct Situation<'a, N: Notation + ?Sized> {
    pub game: &'a N,
    pub position: N::Position,
    /// The player to move.
    pub mover: usize,
    /// The mover's points so far, less the other's.
    pub lead: Score,
}

impl<N: Notation + ?Sized> Clone for Situation<'_, N> {
    fn clone(&self) -> Self {
        Self { position: self.position.clone(), ..*self }
    }
}

impl<'a, N: Notation + ?Sized> Situation<'a, N> {
    pub fn new(game: &'a N, position: &N::Position) -> Self {
        Self {
            game,
            position: position.clone(),
            mover: game.to_move(position) % 2,
            lead: game.lead(position),
        }
    }

    /// The situation after a legal move.
    #[must_use]
    pub fn after(&self, mv: N::Move) -> Self {
        let step = self.game.play(&self.position, mv);
        let (mover, lead) = turn_after(&step, self.mover, self.lead);
        Self { game: self.game, position: step.into_position(), mover, lead }
    }

    pub fn move_name(&self, mv: N::Move) -> String {
        visible(&self.game.move_name(&self.position, mv))
    }

    /// `x:(1,2)`, in the mover's colour.
    pub fn signed_move(&self, mv: N::Move) -> String {
        paint_player(self.mover, format!("{}:{}", self.player_name(self.mover), self.move_name(mv)))
    }

    pub fn describe(&self, mv: N::Move) -> Option<String> {
        self.game.describe(&self.position, mv).as_deref().map(visible)
    }

    /// Each of `moves`, with the situation in which it is made.
    pub fn along(&self, moves: &[N::Move]) -> Vec<(Self, N::Move)> {
        let next =
            |now: &mut Self, &mv: &N::Move| Some((std::mem::replace(now, now.after(mv)), mv));
        moves.iter().scan(self.clone(), next).collect()
    }

    /// The names of a line of `moves` from here.
    pub fn move_names(&self, moves: &[N::Move]) -> Vec<String> {
        self.along(moves).iter().map(|(now, mv)| now.move_name(*mv)).collect()
    }

    /// The same with `; ` between them, or `start` if there are none.
    pub fn moves_line(&self, moves: &[N::Move]) -> String {
        if moves.is_empty() { "start".into() } else { self.move_names(moves).join("; ") }
    }

    /// The board, ending with a line end.
    pub fn draw(&self) -> String {
        visible_drawing(&self.game.draw(&self.position))
    }

    pub fn draw_labelled(&self, labels: &[(N::Move, String)]) -> Option<String> {
        self.game.draw_labelled(&self.position, labels).as_deref().map(visible_drawing)
    }

    pub fn player_name(&self, player: usize) -> String {
        visible(self.game.players()[player])
    }

    /// The same within a sentence, where a bare `0` would be taken for a number.
    pub fn player(&self, player: usize) -> String {
        let name = self.player_name(player);
        if name.parse::<u8>().is_ok() { format!("player {name}") } else { name }
    }

    /// The player to move, within a sentence.
    pub fn who(&self) -> String {
        self.player(self.mover)
    }

    /// The search's score for one unit of the result. More than 1 leaves room for estimates.
    fn unit(&self) -> Score {
        self.game.win().unwrap_or(1).max(1)
    }

    /// A value from the search as users see it: the final result for the player to move, rounded down.
    pub fn result(&self, value: Score) -> Score {
        if is_infinite(value) {
            value
        } else {
            self.lead.saturating_add(value).div_euclid(self.unit())
        }
    }

    /// The same for a range.
    pub fn results(&self, range: Bounds) -> Bounds {
        let lower = range.lower().map_or(Score::MIN, |lower| self.result(lower));
        let upper = range.upper().map_or(Score::MAX, |upper| self.result(upper));
        Bounds::new(lower, upper)
    }

    /// The same for an estimate, which is not rounded.
    pub fn estimated_result(&self, value: Score) -> f64 {
        (f64::from(self.lead) + f64::from(value)) / f64::from(self.unit())
    }

    /// `B wins by 3`, `x wins` or `it is a draw`.
    pub fn verdict(&self, value: Score) -> String {
        let margin = self.lead.saturating_add(value);
        let winner = self.player(self.mover ^ usize::from(margin < 0));
        match margin.unsigned_abs() {
            _ if is_infinite(value) => format!("{winner} keeps the game going for ever"),
            0 => "it is a draw".into(),
            margin if self.game.win().is_none() => format!("{winner} wins by {margin}"),
            _ => format!("{winner} wins"),
        }
    }
}
