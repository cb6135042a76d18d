//! What a walk found, as a helpful opponent would say it.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use game_shell::erased::{Move, Position};
use game_shell::report::Searched;
use game_shell::situation::legal_moves;
use game_shell::text::{BAD, BEST, counted, filled, listed, paint};
use serde_json::json;

use super::bot::{Bot, BotFault};
use super::walk::{Mistake, Walk};
use crate::failure::Status;
use crate::process::quoted;

/// A game is played on after the mistake for at most so many moves.
const MOST_MOVES: usize = 200;

/// The report and its status. With `endings`, the walk did not cover every line.
pub(super) fn text(
    walk: &mut Walk<'_>,
    bot: &Bot<'_>,
    endings: Option<&RangeInclusive<u32>>,
) -> Searched<(String, Status)> {
    let Walk { problem, start, graded, too_hard, slow_wins, .. } = *walk;
    let (mistakes, fault) = (std::mem::take(&mut walk.mistakes), walk.fault.take());
    // A mistake that loses is the one that a person wants to see.
    let first =
        mistakes.iter().min_by_key(|mistake| (!mistake.loses, mistake.position.moves().len()));
    let game = first
        .map(|mistake| [&mistake.position.moves()[start.moves().len()..], &[mistake.mv]].concat());
    let status = match graded {
        _ if first.is_some() || fault.is_some() => Status::FaultFound,
        0 if endings.is_some() => Status::Unproven,
        _ => Status::Done,
    };
    if bot.args.json {
        let game = game.map(|game| problem.situation(start).move_names(&game));
        let object = json!({
            "positions": graded, "mistakes": mistakes.len(), "slow_wins": slow_wins, "complete": endings.is_none() && fault.is_none(),
            "game": game, "fault": fault.map(|fault| fault.headline),
        });
        return Ok((format!("{object}\n"), status));
    }

    let command: Vec<String> = bot.args.command.iter().map(|word| quoted(word)).collect();
    let repeat = |position: &Position| {
        let line = quoted(OsStr::new(&problem.on_one_line(position)));
        format!(
            "If your bot chooses at random, another run may differ.\nrepeat: echo {line} | {}\n",
            command.join(" ")
        )
    };
    if let Some(BotFault { headline, details, position }) = fault {
        let headline = paint(BAD, format!("Your bot {headline}."));
        let now = problem.situation(&position);
        return Ok((
            format!(
                "{headline}\n\nWith {} to move:\n{}\n{details}\n{}",
                now.who(),
                now.draw(),
                repeat(&position)
            ),
            status,
        ));
    }
    let sides = listed(walk.sides.iter().map(|&side| problem.situation(start).player(side)));
    let mut summary = format!(
        "{} in {} as {sides}",
        counted(mistakes.len(), "mistake"),
        counted(graded, "position")
    );
    summary += &endings.map_or(", which are all that it can meet.\n".into(), |left| {
        let (least, most, seed) = (left.start(), left.end(), bot.args.seed);
        format!(", which are not all that it can meet.\nThey include random endings with {least} to {most} moves left, from seed {seed}.\n")
    });
    summary.extend((too_hard > 0).then(|| {
        format!("Too hard to value within the limits: {}.\n", counted(too_hard, "more position"))
    }));
    summary.extend((slow_wins > 0).then(|| {
        format!("It could win sooner in {}, which is no mistake.\n", counted(slow_wins, "position"))
    }));
    let text = match first.zip(game) {
        Some((mistake, game)) => {
            format!("{}\n{summary}{}", story(walk, mistake, game)?, repeat(&mistake.position))
        }
        None if status == Status::Unproven => format!("unproven: {summary}"),
        None if endings.is_none() => {
            format!("{} {summary}", paint(BEST, "Your bot plays perfectly:"))
        }
        None => format!("{} {summary}", paint(BEST, "No mistake found:")),
    };
    Ok((text, status))
}

/// The `game` up to a mistake, the moves that were right, and how the game goes on between the bot and the solver.
fn story(
    walk: &mut Walk<'_>,
    Mistake { position, mv, .. }: &Mistake,
    game: Vec<Move>,
) -> Searched<String> {
    let (start, now) = (walk.problem.situation(walk.start), walk.problem.situation(position));
    let (value, worth) = (walk.value(position)?, walk.worth(position, *mv)?);
    let mut right = Vec::new();
    for other in legal_moves(now.game, position) {
        right.extend((walk.worth(position, other)? == value).then(|| now.move_name(other)));
    }
    let (mut end, mut rest) = (now.after(*mv), Vec::new());
    while end.game.outcome(&end.position).is_none() && rest.len() < MOST_MOVES {
        let next = match end.mover == now.mover {
            true => walk.reply_in(&end.position),
            false => Some(walk.engine.choose(&walk.root(&end.position), None)?.mv),
        };
        let Some(next) = next else { break };
        rest.push(end.signed_move(next));
        end = end.after(next);
    }

    let outcome = end.game.outcome(&end.position);
    let result = outcome
        .map_or(0, |outcome| end.result(outcome) * if end.mover == now.mover { 1 } else { -1 });
    let headline = match result < 0 && value.is_some_and(|value| now.result(value) >= 0) {
        true => format!("Your bot can be beaten in {}.", counted(game.len() + rest.len(), "move")),
        false => format!("Your bot makes a mistake at move {}.", game.len()),
    };
    let before: Vec<String> =
        start.along(&game[..game.len() - 1]).iter().map(|(now, mv)| now.signed_move(*mv)).collect();
    let listing = |title: &str, moves: &[String]| match moves {
        [] => String::new(),
        _ => format!("{title}  {}\n", filled(moves, "  ", 70).join("\n       ")),
    };
    let [held, left] = [value, worth]
        .map(|value| value.map_or("the result is not known".into(), |value| now.verdict(value)));
    Ok(format!(
        "{}\n\n{}{}\nHere it is {} and plays {}, and then with best play {left}.\nAfter {}, {held}.\n\n{}{}{}",
        paint(BAD, headline),
        listing("After", &before),
        now.draw(),
        now.who(),
        now.move_name(*mv),
        right.join(" or "),
        listing("Then ", &rest),
        end.draw(),
        outcome
            .map(|outcome| format!("In the end {}.\n", end.verdict(outcome)))
            .unwrap_or_default(),
    ))
}
