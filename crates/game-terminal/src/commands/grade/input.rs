//! Formats a position as one line of input for the bot.

use game_shell::erased::Position;
use game_shell::problem::Problem;
use game_shell::text::visible;

use crate::args::Sent;
use crate::failure::Failure;

pub(super) enum BotInput {
    /// The contest game's own format, such as `x../.o./x.. o` in `tic4`.
    Contest,
    /// The list of moves played since the given position.
    MovesFrom(Position),
    /// The word `position`, followed by the game's text for the position.
    PositionText,
}

impl BotInput {
    /// Chooses the format. `asked` is the value of `--send`.
    ///
    /// The default for a user's game is a list of moves. But if `start` was given as text, the bot would not know where
    /// those moves begin, so the default is then the position's text.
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

    /// Returns the line for `position`, without a newline. Returns `None` if the game has no text for this position.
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
