//! Presents positions, moves and values to the user, with the players' names and the score so far.

use search::{Bounds, Game, Moves, Score, Step};

use crate::notation::Notation;
use crate::text::{is_infinite, paint_player, visible, visible_drawing};

/// Returns the legal moves, or an empty list if the game is over. `Game::moves` alone is meaningful only for an
/// unfinished position.
pub fn legal_moves<G: Game + ?Sized>(game: &G, position: &G::Position) -> Moves<G::Move> {
    game.outcome(position).map_or_else(|| game.moves(position), |_| Moves::new())
}

/// Returns true if positions may repeat from `position` onwards. They may if `position` is unfinished and
/// `Game::endless_play` defines a result for play that never ends.
pub fn repeats<G: Game + ?Sized>(game: &G, position: &G::Position) -> bool {
    game.outcome(position).is_none() && game.endless_play(position).is_some()
}

/// Returns the new `(mover, lead)` after `step`. `mover` is the player to move, and `lead` is how many points that
/// player is ahead.
pub fn turn_after<P>(step: &Step<P>, mover: usize, lead: Score) -> (usize, Score) {
    let lead = lead.saturating_add(step.points());
    if step.moves_again() { (mover, lead) } else { (1 - mover, lead.saturating_neg()) }
}

/// A position together with two things that the search ignores: whose turn it is, and the score so far.
///
/// Every method that returns a name or a drawing from the game replaces any control characters in it, so the text is
/// safe to print on a terminal.
pub struct Situation<'a, N: Notation + ?Sized> {
    pub game: &'a N,
    pub position: N::Position,
    /// The player to move, 0 or 1.
    pub mover: usize,
    /// The points that the player to move has scored so far, minus the opponent's points.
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

    /// Returns the situation after the legal move `mv`.
    #[must_use]
    pub fn after(&self, mv: N::Move) -> Self {
        let step = self.game.play(&self.position, mv);
        let (mover, lead) = turn_after(&step, self.mover, self.lead);
        Self { game: self.game, position: step.into_position(), mover, lead }
    }

    pub fn move_name(&self, mv: N::Move) -> String {
        visible(&self.game.move_name(&self.position, mv))
    }

    /// Formats a move with the name of the player who makes it, as in `x:(1,2)`. The text is in that player's colour.
    pub fn signed_move(&self, mv: N::Move) -> String {
        paint_player(self.mover, format!("{}:{}", self.player_name(self.mover), self.move_name(mv)))
    }

    pub fn describe(&self, mv: N::Move) -> Option<String> {
        self.game.describe(&self.position, mv).as_deref().map(visible)
    }

    /// Plays `moves` from here, and pairs each move with the situation just before it.
    pub fn along(&self, moves: &[N::Move]) -> Vec<(Self, N::Move)> {
        let next =
            |now: &mut Self, &mv: &N::Move| Some((std::mem::replace(now, now.after(mv)), mv));
        moves.iter().scan(self.clone(), next).collect()
    }

    /// Returns the name of each move in a sequence played from here.
    pub fn move_names(&self, moves: &[N::Move]) -> Vec<String> {
        self.along(moves).iter().map(|(now, mv)| now.move_name(*mv)).collect()
    }

    /// Joins the names of a sequence of moves with `; `. Returns `start` if there are no moves.
    pub fn moves_line(&self, moves: &[N::Move]) -> String {
        if moves.is_empty() { "start".into() } else { self.move_names(moves).join("; ") }
    }

    /// Draws the board. The text ends with a newline.
    pub fn draw(&self) -> String {
        visible_drawing(&self.game.draw(&self.position))
    }

    pub fn draw_labelled(&self, labels: &[(N::Move, String)]) -> Option<String> {
        self.game.draw_labelled(&self.position, labels).as_deref().map(visible_drawing)
    }

    pub fn player_name(&self, player: usize) -> String {
        visible(self.game.players()[player])
    }

    /// Returns a player's name for use in a sentence. A name such as `0` becomes `player 0`, so that it is not
    /// mistaken for a value.
    pub fn player(&self, player: usize) -> String {
        let name = self.player_name(player);
        if name.parse::<u8>().is_ok() { format!("player {name}") } else { name }
    }

    /// Returns the name of the player to move, for use in a sentence.
    pub fn who(&self) -> String {
        self.player(self.mover)
    }

    /// Returns the divisor that converts search scores to the numbers that users see. For example, a game may score a
    /// win as 100, to leave room for estimates between a draw and a win. Users still see a win as 1.
    fn unit(&self) -> Score {
        self.game.win().unwrap_or(1).max(1)
    }

    /// Converts a search value to the *result* that users see: the final outcome for the player to move.
    ///
    /// The result is `(lead + value) / unit`, rounded down. `unit` is `Game::win` if the game defines it, so that a win
    /// is shown as 1. Otherwise `unit` is 1.
    pub fn result(&self, value: Score) -> Score {
        if is_infinite(value) {
            value
        } else {
            self.lead.saturating_add(value).div_euclid(self.unit())
        }
    }

    /// Converts both ends of a range with [`result`](Self::result).
    pub fn results(&self, range: Bounds) -> Bounds {
        let lower = range.lower().map_or(Score::MIN, |lower| self.result(lower));
        let upper = range.upper().map_or(Score::MAX, |upper| self.result(upper));
        Bounds::new(lower, upper)
    }

    /// Converts an estimate in the same way as [`result`](Self::result), but without rounding.
    pub fn estimated_result(&self, value: Score) -> f64 {
        (f64::from(self.lead) + f64::from(value)) / f64::from(self.unit())
    }

    /// Describes a search value in words, such as `B wins by 3`, `x wins` or `it is a draw`.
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
