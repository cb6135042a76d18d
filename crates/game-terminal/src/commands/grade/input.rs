//! Formats a position as one line of input for the bot.

use game_shell::erased::Position;
use game_shell::problem::Problem;
use game_shell::text::visible;

use crate::args::Sent;
use crate::failure::Failure;

pub(super) enum BotInput {
    /// The fixed format of a built-in contest game. For example, `tic4` sends the rows and the player to move, as in
    /// `x../.o./x.. o`.
    Contest,
    /// The list of moves that lead from the stored `Position` to the current position.
    MovesFrom(Position),
    /// The word `position`, followed by the text that `Notation::write_position` returns.
    PositionText,
}

impl BotInput {
    /// Chooses the format. `asked` is the value of `--send`.
    ///
    /// For a game that the user has written, the default is to send the moves played since the game's initial position.
    /// But if the user gave `start` as text, the bot would not know where those moves begin. The default is then to
    /// send each position as text.
    pub fn new(problem: &Problem, start: &Position, asked: Option<Sent>) -> Result<Self, Failure> {
        let refuse = |cause: &str| Err(Failure::Usage(cause.into()));
        if problem.line_for_bot(start).is_some() {
            return match asked {
                None => Ok(Self::Contest),
                Some(_) => refuse("--send is only for a game of your own"),
            };
        }
        let rules = problem.rules();
        let given_as_text = start.origin().and_then(|text| rules.read_position(text)?.ok());
        let can_write = rules.write_position(start).is_some();
        match (asked, given_as_text) {
            (Some(Sent::Moves), Some(origin)) => Ok(Self::MovesFrom(origin)),
            (Some(Sent::Moves) | None, None) => Ok(Self::MovesFrom(problem.start())),
            (Some(Sent::Positions), _) | (None, Some(_)) if can_write => Ok(Self::PositionText),
            (Some(Sent::Positions), _) => {
                refuse("--send positions needs a game that has `Notation::write_position`")
            }
            (None, Some(_)) => refuse(
                "your bot cannot be told this position, since the game has no `Notation::write_position`; \
                 add that, or give `--send moves` if the bot knows where the games start",
            ),
        }
    }

    /// Returns the bot's line of input for `position`, without a newline. Returns `None` if the game cannot write this
    /// position as text.
    pub fn line(&self, problem: &Problem, position: &Position) -> Option<String> {
        match self {
            Self::Contest => problem.line_for_bot(position),
            Self::MovesFrom(origin) => {
                Some(problem.situation(origin).moves_line(&position.moves()))
            }
            Self::PositionText => {
                Some(format!("position {}", visible(&problem.rules().write_position(position)?)))
            }
        }
    }
}
