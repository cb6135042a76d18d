//! What is said in a game, whoever carries the words and finds the moves.

use crate::notation::Notation;
use crate::opponent::Choice;
use crate::situation::Situation;
use crate::text::{BOLD, NOTICE, clipped, paint, paint_player, visible};

/// The person and the solver, as a match sees them.
pub trait Front<N: Notation> {
    type Error;

    fn write(&mut self, text: &str) -> Result<(), Self::Error>;
    /// The next line, unless the person has left.
    fn read(&mut self) -> Result<Option<String>, Self::Error>;
    fn choose(
        &mut self,
        position: &N::Position,
        is_hint: bool,
    ) -> Result<Choice<N::Move>, Self::Error>;
}

pub struct Match<'a, N: Notation, F> {
    pub front: F,
    pub person: usize,
    pub now: Situation<'a, N>,
    /// A move to show in the instructions. By default it is the first legal one.
    pub example: Option<String>,
}

impl<'a, N: Notation, F: Front<N>> Match<'a, N, F> {
    pub fn play(mut self) -> Result<(), F::Error> {
        self.front.write(&format!(
            "You are {}. {}\n",
            self.now.player(self.person),
            self.instructions()
        ))?;
        let mut earlier = Vec::new();
        loop {
            if let Some(end) = self.now.game.outcome(&self.now.position) {
                let result = paint(BOLD, format!("Game over: {}.", self.now.verdict(end)));
                return self.front.write(&format!("\n{}\n{result}\n", self.now.draw()));
            }
            if self.now.mover == self.person {
                self.front.write(&format!("\n{}\n", self.now.draw()))?;
                let Some(next) = self.ask(&mut earlier)? else { return Ok(()) };
                self.now = next;
            } else {
                let (mv, remark) = self.think(false)?;
                let solver = paint_player(1 - self.person, "The solver");
                self.front.write(&format!("{solver} plays {remark}\n"))?;
                self.now = self.now.after(mv);
            }
        }
    }

    /// Asks until there is a next situation, or the person leaves. `earlier` holds the one before each
    /// of the person's moves.
    fn ask(
        &mut self,
        earlier: &mut Vec<Situation<'a, N>>,
    ) -> Result<Option<Situation<'a, N>>, F::Error> {
        loop {
            self.front.write(&format!(
                "{}> ",
                paint_player(self.person, self.now.player_name(self.person))
            ))?;
            let Some(line) = self.front.read()? else {
                return self.front.write("\n").map(|()| None);
            };
            let (line, Situation { game, position, .. }) = (line.trim(), &self.now);
            // A move comes first, since a game may name one as a command is named.
            let refusal = match (game.read_move(position, line), line.to_lowercase().as_str()) {
                (Some(Ok(mv)), _) if game.moves(position).contains(&mv) => {
                    earlier.push(self.now.clone());
                    return Ok(Some(self.now.after(mv)));
                }
                (_, "quit" | "exit" | "q") => return Ok(None),
                (_, "" | "help" | "?") => self.instructions(),
                (_, "hint") => format!("Try {}", self.think(true)?.1),
                (_, "undo") if earlier.is_empty() => "You have made no move to take back.".into(),
                (_, "undo") => return Ok(earlier.pop()),
                (Some(Ok(_)), _) => "Not a legal move.".into(),
                (Some(Err(reason)), _) => format!("Not a legal move: {}.", visible(&reason)),
                (None, _) => {
                    format!("`{}` is not a move. {}", clipped(line, 12), self.instructions())
                }
            };
            self.front.write(&format!("{}\n", paint(NOTICE, refusal)))?;
        }
    }

    /// The solver's move, and its name with how sure the solver is.
    fn think(&mut self, is_hint: bool) -> Result<(N::Move, String), F::Error> {
        let Choice { mv, value } = self.front.choose(&self.now.position, is_hint)?;
        let certainty = value.map_or("a guess, not proven".into(), |value| {
            format!("proven: with best play {}", self.now.verdict(value))
        });
        Ok((mv, format!("{} ({certainty}).", self.now.move_name(mv))))
    }

    fn instructions(&self) -> String {
        let Situation { game, position, .. } = &self.now;
        let first =
            || game.outcome(position).is_none().then(|| game.moves(position).first().copied())?;
        let example = self.example.clone().or_else(|| first().map(|mv| self.now.move_name(mv)));
        let example = example.map(|name| format!(" such as {name}")).unwrap_or_default();
        format!("Type a move{example}, or hint, undo or quit.")
    }
}
