//! A list of moves, as people write it.

use crate::erased::{Move, Position, Rules};
use crate::problem::Problem;
use crate::text::{clipped, counted, listed};

/// The moves of `(0,0)(1,1)`, `2 4, 4 5` or `x:(0,0) o:(1,1)`, and the position after them; or what is wrong.
pub fn read_moves(
    problem: &Problem,
    start: &Position,
    text: &str,
) -> Result<(Vec<Move>, Position), String> {
    let (rules, mut position, mut moves) = (problem.rules(), start.clone(), Vec::new());
    for part in text.split(';') {
        let mut words = &words(rules, part)[..];
        while !words.is_empty() {
            if rules.outcome(&position).is_some() {
                return Err(format!("the game is over after {}", counted(moves.len(), "move")));
            }
            let (mv, length) = first_move(problem, &position, words, part)
                .map_err(|cause| format!("move {}{cause}", moves.len() + 1))?;
            (position, words) = (problem.after(&position, &[mv]), &words[length..]);
            moves.push(mv);
        }
    }
    Ok((moves, position))
}

/// Blanks, commas and round brackets only part the words. A player's name and a colon before one are left out.
fn words<'t>(rules: &Rules, text: &'t str) -> Vec<&'t str> {
    let unsigned = |word: &'t str| {
        word.split_once(':')
            .filter(|(name, _)| rules.players().contains(name))
            .map_or(word, |signed| signed.1)
    };
    text.split(|c: char| c.is_whitespace() || "(),".contains(c))
        .map(unsigned)
        .filter(|word| !word.is_empty())
        .collect()
}

/// The move that `typed` begins with, and how many words it takes. They are the last words of `part`.
fn first_move(
    problem: &Problem,
    position: &Position,
    typed: &[&str],
    part: &str,
) -> Result<(Move, usize), String> {
    let rules = problem.rules();
    let names: Vec<_> =
        rules.moves(position).into_iter().map(|mv| (mv, rules.move_name(position, mv))).collect();
    let fits = |name: &[&str]| !name.is_empty() && typed.starts_with(name);
    let mut fitting: Vec<_> = names.iter().filter(|(_, name)| fits(&words(rules, name))).collect();
    if fitting.iter().any(|(_, name)| name == part.trim()) {
        fitting.retain(|(_, name)| name == part.trim());
    }
    // A game may list one move twice, so only the game can tell whether two of one name differ.
    let count = fitting.len();
    fitting.dedup_by_key(|(_, name)| name);
    if let ([(_, name)], 2..) = (&fitting[..], count)
        && let Some(Err(reason)) = rules.read_move(position, name)
    {
        return Err(format!(" is not legal: {}", clipped(&reason, 200)));
    }
    match fitting[..] {
        [(mv, name)] => return Ok((*mv, words(rules, name).len())),
        [] => {}
        _ => {
            let names = listed(fitting.iter().map(|(_, name)| format!("`{}`", clipped(name, 20))));
            return Err(format!(" fits {names}; write the names exactly, with `;` between them"));
        }
    }
    // The game may know other ways to write a move, and can say why one is not legal.
    for length in 1..=typed.len().min(2) {
        match rules.read_move(position, &typed[..length].join(" ")) {
            Some(Ok(mv)) if names.iter().any(|named| named.0 == mv) => return Ok((mv, length)),
            Some(Err(reason)) => return Err(format!(" is not legal: {}", clipped(&reason, 200))),
            _ => {}
        }
    }
    let shown = clipped(&typed[..typed.len().min(2)].join(" "), 20);
    let example = names.first().map_or("", |named| &named.1);
    Err(match problem.has_judge() {
        true => format!(", `{shown}`, is not two numbers"),
        false => {
            format!(", at `{shown}`, is not a legal move there, as `{}` is", clipped(example, 20))
        }
    })
}
