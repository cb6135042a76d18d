//! Describes one game in which the bot plays badly, with the boards and the moves that it should have played.

use game_shell::erased::{Move, Position, Rules};
use game_shell::report::Searched;
use game_shell::situation::{Situation, legal_moves};
use game_shell::text::{BAD, counted, filled, paint};
use search::Score;

use super::cycles::Cycle;
use super::exam::{Exam, Mistake};
use super::valuer::Harm;
use super::walk::Origin;

/// The maximum number of moves that are shown after the mistake.
const MOST_MOVES: usize = 200;
const SET_UP: &str =
    "This ending was set up by random moves, and the bot's own games may never get there.\n";

impl<'a> Exam<'a> {
    /// Returns the moves from the grading's start position to `position`.
    pub fn moves_to(&self, position: &Position) -> Vec<Move> {
        position.moves().split_off(self.start.moves().len())
    }

    /// Describes a mistake. The text shows the moves that led up to the mistake, and the moves that the bot should have
    /// played. It then shows how the game continues if the solver plays against the bot.
    pub fn describe_mistake(&mut self, mistake: &Mistake) -> Searched<String> {
        let Mistake { ref position, mv, harm, origin } = *mistake;
        let now = self.bot.problem.situation(position);
        let value = self.valuer.value(position)?;
        let worth = self.valuer.worth(position, mv)?;
        let mut right_moves = Vec::new();
        for other in legal_moves(now.game, position) {
            if value.is_some() && self.valuer.worth(position, other)? == value {
                right_moves.push(now.move_name(other));
            }
        }
        let before = self.moves_to(position);
        let after_mistake = now.after(mv);
        let rest = self.play_on(&after_mistake, now.mover)?;
        let end = rest.iter().fold(after_mistake.clone(), |end, &mv| end.after(mv));
        let outcome = end.game.outcome(&end.position);

        let number = before.len() + 1;
        let bot_has_lost = outcome.is_some_and(|outcome| {
            let result = end.result(outcome);
            if end.mover == now.mover { result < 0 } else { result > 0 }
        });
        let headline = match (origin, harm) {
            (Origin::Ending, _) => "Your bot makes a mistake in this ending.".into(),
            (_, Harm::Loses) if bot_has_lost => {
                format!("Your bot can be beaten in {}.", counted(number + rest.len(), "move"))
            }
            (_, Harm::Loses) => format!("Your bot can be beaten, by its mistake at move {number}."),
            (_, Harm::MissesWin) => format!("Your bot misses a win at move {number}."),
            (_, Harm::CostsPoints) => format!("Your bot makes a mistake at move {number}."),
        };

        let verdict = |value: Option<Score>| {
            value.map_or("the result is not known".into(), |value| now.verdict(value))
        };
        let mut text = self.opening(headline, origin, position);
        text += &format!(
            "Here it is {} and plays {}, and then with best play {}.\n",
            now.who(),
            now.move_name(mv),
            verdict(worth)
        );
        if !right_moves.is_empty() {
            text += &format!("With {} instead, {}.\n", right_moves.join(" or "), verdict(value));
        }
        text += &format!("\n{}{}", listing("Then ", &after_mistake, &rest), end.draw());
        if let Some(outcome) = outcome {
            text += &format!("In the end {}.\n", end.verdict(outcome));
        }
        Ok(text)
    }

    /// Describes a cycle: the game up to the position that repeats, and the moves that lead back to that position.
    pub fn describe_cycle(
        &mut self,
        Cycle { position, moves, origin }: &Cycle,
    ) -> Searched<String> {
        let now = self.bot.problem.situation(position);
        let value = self.valuer.value(position)?;
        let headline = match value {
            Some(1..) => "Your bot fails to win a won game.",
            _ => "Your bot fails to end the game.",
        };
        let mut text = self.opening(headline.into(), *origin, position);
        if let Some(value) = value {
            text +=
                &format!("Here it is {}, and with best play {}. ", now.who(), now.verdict(value));
        }
        text += "But it makes no progress, and these moves can repeat for ever:\n";
        Ok(text + &listing("Cycle", &now, moves))
    }

    /// Formats the first part of a description: the headline, the moves up to `position`, and the board.
    fn opening(&self, headline: String, origin: Origin, position: &Position) -> String {
        let problem = self.bot.problem;
        format!(
            "{}\n{}\n{}{}\n",
            paint(BAD, headline),
            if origin == Origin::Ending { SET_UP } else { "" },
            listing("After", &problem.situation(self.start), &self.moves_to(position)),
            problem.situation(position).draw()
        )
    }

    /// Continues the game from the position `from`, with the solver playing against the bot, and returns the moves
    /// played. The bot's program is not run again: its moves are looked up in its recorded answers. The game stops
    /// early at a position that has no recorded answer.
    fn play_on(&mut self, from: &Situation<'_, Rules>, bot_side: usize) -> Searched<Vec<Move>> {
        let mut now = from.clone();
        let mut moves = Vec::new();
        while now.game.outcome(&now.position).is_none() && moves.len() < MOST_MOVES {
            let mv = if now.mover == bot_side {
                let asked = self.answers.find(self.bot.problem, &now.position);
                let Some(choice) = asked.and_then(|asked| asked.choices.first()) else { break };
                choice.mv
            } else {
                self.valuer.choose(&now.position)?
            };
            moves.push(mv);
            now = now.after(mv);
        }
        Ok(moves)
    }
}

/// Formats `moves` as wrapped lines after `title`, or returns an empty string if there are no moves. The indentation
/// assumes that `title` has five characters.
fn listing(title: &str, from: &Situation<'_, Rules>, moves: &[Move]) -> String {
    if moves.is_empty() {
        return String::new();
    }
    let names: Vec<String> =
        from.along(moves).iter().map(|(now, mv)| now.signed_move(*mv)).collect();
    format!("{title}  {}\n", filled(&names, "  ", 70).join("\n       "))
}
