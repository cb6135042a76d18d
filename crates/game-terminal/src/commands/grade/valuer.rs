//! Uses the solver to judge a bot's moves.

use game_shell::engine::Engine;
use game_shell::erased::{Move, Position};
use game_shell::problem::Problem;
use game_shell::question::Question;
use game_shell::report::{Searched, reply};
use game_shell::text::is_infinite;
use search::{Endless, Score};

/// To detect a `Verdict::SlowWin`, the solver computes how many moves a win takes. This is the node budget for that
/// search. If the budget runs out, the bot's move is judged `Verdict::Right`.
const NODES_FOR_A_LENGTH: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The move preserves the position's value.
    Right,
    /// The move still wins, but another move wins sooner.
    SlowWin,
    Mistake(Harm),
    /// The move's value could not be proven within the limits.
    TooHard,
}

/// The cost of a mistake. The variants are ordered from worst to mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Harm {
    /// The move turns a win or a draw into a loss.
    Loses,
    /// The move turns a win into a draw.
    MissesWin,
    /// The move does not change who wins, but it makes the final score worse for the bot.
    CostsPoints,
}

pub(super) struct Valuer<'a> {
    pub problem: &'a Problem,
    pub engine: &'a mut dyn Engine,
}

impl Valuer<'_> {
    /// Converts `position` to the engine's own position type, ready for a search. Also restarts the budget, because the
    /// time and node limits apply to each position separately.
    fn root(&self, position: &Position) -> Position {
        self.engine.budget().restart();
        self.problem.root(self.engine.game(), position)
    }

    /// Returns the value of `position` for the player to move, or `None` if a limit is reached first.
    pub fn value(&mut self, position: &Position) -> Searched<Option<Score>> {
        let root = self.root(position);
        let answer = reply(self.engine.ask(&root, Question::BestMove))?;
        Ok(answer.ok().map(|answer| answer.value()))
    }

    /// Returns the value of `mv` for the player who makes it, or `None` if a limit is reached first.
    pub fn worth(&mut self, position: &Position, mv: Move) -> Searched<Option<Score>> {
        let step = self.problem.rules().play(position, mv);
        Ok(self.value(step.position())?.map(|next| step.worth(next)))
    }

    /// Returns the move that the solver would play.
    pub fn choose(&mut self, position: &Position) -> Searched<Move> {
        let root = self.root(position);
        Ok(self.engine.choose(&root, None)?.mv)
    }

    pub fn verdict(&mut self, position: &Position, mv: Move) -> Searched<Verdict> {
        let Some(value) = self.value(position)? else { return Ok(Verdict::TooHard) };
        let Some(worth) = self.worth(position, mv)? else { return Ok(Verdict::TooHard) };
        let now = self.problem.situation(position);
        if worth < value {
            let harm = match (now.result(value), now.result(worth)) {
                (0.., ..0) => Harm::Loses,
                (1.., 0) => Harm::MissesWin,
                _ => Harm::CostsPoints,
            };
            return Ok(Verdict::Mistake(harm));
        }
        if value > 0
            && now.game.win().is_some()
            && let Some(quickest) = self.ends_in(position)
            && let Some(rest) = self.ends_in(&now.after(mv).position)
            && rest + 1 > quickest
        {
            return Ok(Verdict::SlowWin);
        }
        Ok(Verdict::Right)
    }

    /// Returns true if, for the player to move, the position's value is better than the result of endless play. Such a
    /// player must make progress, and cannot just repeat positions forever.
    pub fn must_make_progress(&mut self, position: &Position) -> Searched<bool> {
        let Some(endless) = self.problem.rules().endless_play(position) else { return Ok(false) };
        let Some(value) = self.value(position)? else { return Ok(false) };
        Ok(match endless {
            Endless::Draw => value > 0,
            Endless::Loss => !is_infinite(value),
            _ => false,
        })
    }

    fn ends_in(&mut self, position: &Position) -> Option<usize> {
        let root = self.root(position);
        let budget = self.engine.budget().divided(1, NODES_FOR_A_LENGTH);
        self.engine.within(budget, |engine| engine.ends_in(&root))
    }
}
