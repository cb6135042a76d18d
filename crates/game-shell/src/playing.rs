//! An interactive game between the user and the solver.
//!
//! [`Match`] runs the dialogue. A [`Front`] (front end) does the input and output, and runs the searches.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use crate::choosing::Choice;
use crate::explaining::review;
use crate::notation::Notation;
use crate::question::Answer;
use crate::situation::Situation;
use crate::text::{BOLD, NOTICE, clipped, paint, paint_player, visible};

pub const THINKING_TIME: Duration = Duration::from_millis(1800);
const MAX_LINE_BYTES: u64 = 1 << 20;
const MOST_LISTED_MOVES: usize = 40;

/// The front end of a [`Match`]. The front end talks to the user and calls the solver.
pub trait Front<N: Notation + ?Sized> {
    type Error;

    fn write(&mut self, text: &str) -> Result<(), Self::Error>;
    /// Shows `prompt` and reads a line. Returns `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> Result<Option<String>, Self::Error>;
    fn choose(
        &mut self,
        position: &N::Position,
        is_hint: bool,
    ) -> Result<Choice<N::Move>, Self::Error>;
    /// Finds the position's value and its best move (the first in `Game::moves` order, if several are equally good).
    /// Returns `None` if the thinking time runs out.
    fn solve(&mut self, position: &N::Position) -> Result<Option<Answer<N::Move>>, Self::Error>;
    /// Returns text that shows the value of every legal move. If the thinking time runs out first, the text shows the
    /// bounds proved so far instead.
    fn values(&mut self, now: &Situation<'_, N>) -> Result<String, Self::Error>;
}

/// The extra information that a match prints, in addition to the game's drawings and error messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aids {
    /// Print nothing extra. This suits a game whose drawing already shows the score, and whose error messages already
    /// explain why a move is illegal.
    None,
    /// Print the score below the board, and list the legal moves whenever the user types an illegal move.
    ScoreAndLegalMoves,
}

pub struct Match<'a, N: Notation + ?Sized, F> {
    front: F,
    person: usize,
    start: Situation<'a, N>,
    moves: Vec<N::Move>,
    now: Situation<'a, N>,
    /// The move to show as an example when telling the user what to type. With `None`, the first legal move is shown.
    pub example: Option<String>,
    pub aids: Aids,
}

/// The next step of a match.
enum Action<M> {
    Move(M),
    /// `GoBack(n)` keeps the first `n` moves of the match, and undoes the rest.
    GoBack(usize),
    Leave,
}

impl<'a, N: Notation + ?Sized, F: Front<N>> Match<'a, N, F> {
    pub fn new(front: F, start: Situation<'a, N>, is_second: bool) -> Self {
        let person = start.mover ^ usize::from(is_second);
        Self {
            front,
            person,
            now: start.clone(),
            start,
            moves: Vec::new(),
            example: None,
            aids: Aids::None,
        }
    }

    pub fn play(mut self) -> Result<(), F::Error> {
        self.front.write(&format!(
            "You are {}. {}\n",
            self.now.player(self.person),
            self.instructions()
        ))?;
        loop {
            let action = if let Some(end) = self.now.game.outcome(&self.now.position) {
                let result = paint(BOLD, format!("Game over: {}.", self.now.verdict(end)));
                self.front.write(&format!("\n{}\n{result}\n", self.board()))?;
                self.offer_review()?
            } else if self.now.mover == self.person {
                self.front.write(&format!("\n{}\n", self.board()))?;
                self.ask()?
            } else {
                let (mv, remark) = self.think(false)?;
                let solver = paint_player(1 - self.person, "The solver");
                self.front.write(&format!("{solver} plays {remark}\n"))?;
                Action::Move(mv)
            };
            match action {
                Action::Move(mv) => {
                    self.moves.push(mv);
                    self.now = self.now.after(mv);
                }
                Action::GoBack(kept) => {
                    self.moves.truncate(kept);
                    self.now = self.moves.iter().fold(self.start.clone(), |now, &mv| now.after(mv));
                }
                Action::Leave => return Ok(()),
            }
        }
    }

    /// Draws the board. With [`Aids::ScoreAndLegalMoves`], adds the score once any points have been scored.
    fn board(&self) -> String {
        let drawing = self.now.draw();
        if self.aids == Aids::None {
            return drawing;
        }
        let mut points = [0; 2];
        let mut has_scored = self.start.lead != 0;
        for (before, mv) in self.start.along(&self.moves) {
            let scored = before.game.play(&before.position, mv).points();
            points[before.mover] += i64::from(scored);
            has_scored |= scored != 0;
        }
        if !has_scored {
            return drawing;
        }
        let of = |player: usize| format!("{} has {}", self.now.player(player), points[player]);
        let score = format!("{}, {}", of(0), of(1));
        if self.start.lead == 0 {
            return format!("{drawing}Score: {score}.\n");
        }
        // For points scored before the match began, only the difference between the players is known.
        let leader = self.now.player(self.start.mover ^ usize::from(self.start.lead < 0));
        let lead = self.start.lead.unsigned_abs();
        format!("{drawing}Score since play began: {score}. Before that, {leader} led by {lead}.\n")
    }

    /// Returns the list of legal moves to print after an illegal move. Returns an empty string with [`Aids::None`].
    fn legal_moves(&self) -> String {
        if self.aids == Aids::None {
            return String::new();
        }
        let moves = self.now.game.moves(&self.now.position);
        let listed = moves.iter().take(MOST_LISTED_MOVES);
        let mut names: Vec<String> =
            listed.map(|&mv| clipped(&self.now.move_name(mv), 40)).collect();
        if moves.len() > names.len() {
            names.push(format!("and {} more", moves.len() - names.len()));
        }
        format!("\nLegal moves: {}", names.join("; "))
    }

    fn read(&mut self) -> Result<Option<String>, F::Error> {
        self.front
            .read(&format!("{}> ", paint_player(self.person, self.now.player_name(self.person))))
    }

    /// Returns the indices in `self.moves` of the moves that the user made.
    fn own_moves(&self) -> Vec<usize> {
        let line = self.start.along(&self.moves);
        (0..line.len()).filter(|&index| line[index].0.mover == self.person).collect()
    }

    fn ask(&mut self) -> Result<Action<N::Move>, F::Error> {
        loop {
            let Some(line) = self.read()? else { return Ok(Action::Leave) };
            let line = line.trim();
            let Situation { game, position, .. } = &self.now;
            // Try the input as a move before trying it as a command, because a game may have a move named `hint` or
            // `q`.
            let refusal = match (game.read_move(position, line), line.to_lowercase().as_str()) {
                (Some(Ok(mv)), _) if game.moves(position).contains(&mv) => {
                    return Ok(Action::Move(mv));
                }
                (_, "quit" | "exit" | "q") => return Ok(Action::Leave),
                (_, "" | "help" | "?") => self.instructions(),
                (_, "hint") => format!("Try {}", self.think(true)?.1),
                (_, "values") => {
                    let values = self.front.values(&self.now)?;
                    self.front.write(&values)?;
                    continue;
                }
                (_, "undo") => match self.own_moves().pop() {
                    Some(last) => return Ok(Action::GoBack(last)),
                    None => "You have made no move to take back.".into(),
                },
                (Some(Ok(_)), _) => format!("Not a legal move.{}", self.legal_moves()),
                (Some(Err(reason)), _) => {
                    format!("Not a legal move: {}.{}", visible(&reason), self.legal_moves())
                }
                (None, _) => {
                    format!(
                        "`{}` is not a move. {}{}",
                        clipped(line, 12),
                        self.instructions(),
                        self.legal_moves()
                    )
                }
            };
            self.front.write(&format!("{}\n", paint(NOTICE, refusal)))?;
        }
    }

    /// Lists the user's mistakes (moves that made their result worse), if there were any, and offers to go back to
    /// just before one of them.
    fn offer_review(&mut self) -> Result<Action<N::Move>, F::Error> {
        let own = self.own_moves();
        let reviewed = review(&self.start, &self.moves, |position| self.front.solve(position))?;
        let numbered = || (1..).zip(own.iter().map(|&index| (index, &reviewed[index])));
        let mistakes: Vec<(usize, _)> =
            numbered().filter(|(_, (_, one))| one.is_mistake()).collect();
        let Some(&(first, (first_index, _))) = mistakes.first() else { return Ok(Action::Leave) };

        let mut text = String::from("\nWhere your result changed:\n");
        for (number, (_, one)) in &mistakes {
            text += &format!(
                "  your move {number}, {}, {}\n",
                one.before.move_name(one.mv),
                one.judgement()
            );
        }
        if let Some((last, _)) = numbered().take_while(|(_, (_, one))| one.best.is_none()).last() {
            text += &format!("  There was too little time to judge your moves 1 to {last}.\n");
        }
        let offer = format!(
            "Type undo to go back to before your move {first}, undo N for another, or quit.\n"
        );
        self.front.write(&(text + &offer))?;
        loop {
            let Some(line) = self.read()? else { return Ok(Action::Leave) };
            let place = |number: &str| own.get(number.parse::<usize>().ok()?.checked_sub(1)?);
            match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                ["quit" | "exit" | "q"] => return Ok(Action::Leave),
                ["undo"] => return Ok(Action::GoBack(first_index)),
                ["undo", number] if place(number).is_some() => {
                    return Ok(Action::GoBack(place(number).copied().unwrap_or(first_index)));
                }
                _ => self.front.write(&paint(NOTICE, &offer))?,
            }
        }
    }

    /// Chooses a move. Also returns a remark for the user, which names the move and says whether its result is
    /// proven.
    fn think(&mut self, is_hint: bool) -> Result<(N::Move, String), F::Error> {
        let choice = self.front.choose(&self.now.position, is_hint)?;
        Ok((choice.mv, choice.remark(&self.now)))
    }

    fn instructions(&self) -> String {
        let Situation { game, position, .. } = &self.now;
        let first =
            || game.outcome(position).is_none().then(|| game.moves(position).first().copied())?;
        let example = self.example.clone().or_else(|| first().map(|mv| self.now.move_name(mv)));
        let example = example.map(|name| format!(" such as {name}")).unwrap_or_default();
        format!("Type a move{example}, or hint, values, undo or quit.")
    }
}

/// Reads one line, including its newline. Returns `None` at the end of the input, and an error for a line over 1 MiB.
pub fn read_line(input: impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match Read::take(input, MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        1..=MAX_LINE_BYTES => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
        _ => Err(io::Error::other("this line is longer than the limit of 1 MiB")),
    }
}
