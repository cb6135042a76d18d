//! A list of moves, as the output writes them.

use game_kit::Notation;
use game_kit::internal::{clipped, counted};
use search::Game;

use crate::problem::{Move, Position, Problem};

/// The moves of `(0,0)(1,1)`, `2 4, 4 5` or `x:(0,0) o:(1,1)`, and the position after them; or what is wrong.
pub fn read_moves<P: Problem>(
    problem: &P,
    start: &Position<P>,
    text: &str,
) -> Result<(Vec<Move<P>>, Position<P>), String> {
    let (rules, mut position, mut moves) = (problem.rules(), start.clone(), Vec::new());
    let words = text.split(|c: char| c.is_whitespace() || "(),;".contains(c));
    let words = words.map(|word| {
        word.split_once(':')
            .filter(|(name, _)| rules.players().contains(name))
            .map_or(word, |named| named.1)
    });
    let mut words = words.filter(|word| !word.is_empty());
    while let Some(first) = words.next() {
        let number = moves.len() + 1;
        let is_whole = rules.read_move(&position, first).is_some();
        let name = if is_whole {
            first.into()
        } else {
            format!("{first} {}", words.next().unwrap_or_default())
        };
        if rules.outcome(&position).is_some() {
            return Err(format!("the game is over after {}", counted(moves.len(), "move")));
        }
        let mv = match rules.read_move(&position, &name) {
            Some(mv) => mv.map_err(|reason| format!("move {number} is not legal: {reason}"))?,
            None => {
                return Err(format!(
                    "move {number}, `{}`, is not two numbers",
                    clipped(name.trim(), 20)
                ));
            }
        };
        position = problem.after(&position, mv);
        moves.push(mv);
    }
    Ok((moves, position))
}
