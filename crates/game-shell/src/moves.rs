//! Parses a sequence of moves that a user has typed.

use crate::erased::{Move, Position, Rules};
use crate::names::{self, fault_in_name};
use crate::problem::Problem;
use crate::situation::legal_moves;
use crate::text::{clipped, counted, listed};

/// Parses moves such as `(0,0)(1,1)`, `2 4, 4 5` or `x:(0,0) o:(1,1)`, and plays them from `start`. Returns the moves
/// and the final position, or an error message.
pub fn read_moves(
    problem: &Problem,
    start: &Position,
    text: &str,
) -> Result<(Vec<Move>, Position), String> {
    let rules = problem.rules();
    let mut position = start.clone();
    let mut moves = Vec::new();
    for part in text.split(';') {
        let mut words = &words(rules, part)[..];
        // The parser skips parentheses, so a move named `()` yields no words and would be ignored in silence. Call
        // `named_moves` only for its error: it fails if a legal move has such a name.
        if words.is_empty() && !text.is_empty() {
            named_moves(rules, &position)?;
        }
        while !words.is_empty() {
            if rules.outcome(&position).is_some() {
                return Err(format!("the game is over after {}", counted(moves.len(), "move")));
            }
            let names = named_moves(rules, &position)?;
            let (mv, length) = first_move(problem, &position, &names, words, part)
                .map_err(|cause| format!("move {}{cause}", moves.len() + 1))?;
            position = problem.after(&position, &[mv]);
            words = &words[length..];
            moves.push(mv);
        }
    }
    Ok((moves, position))
}

/// Returns the legal moves with their names. Fails if a name has a `NameFault`, because a user could not select that
/// move by typing its name.
pub fn named_moves(rules: &Rules, position: &Position) -> Result<Vec<(Move, String)>, String> {
    let named = |mv| {
        let name = rules.move_name(position, mv);
        match fault_in_name(rules, &name) {
            Some(fault) => Err(fault.sentence(&name)),
            None => Ok((mv, name)),
        }
    };
    legal_moves(rules, position).into_iter().map(named).collect()
}

fn words<'t>(rules: &Rules, text: &'t str) -> Vec<&'t str> {
    names::words(rules, text).collect()
}

/// Parses the move at the start of `typed`. Returns the move, and the number of words that it takes up in `typed`.
///
/// The user's input is split at semicolons, and `part` is the piece being parsed. `typed` holds the words of `part`
/// that are not yet parsed.
fn first_move(
    problem: &Problem,
    position: &Position,
    names: &[(Move, String)],
    typed: &[&str],
    part: &str,
) -> Result<(Move, usize), String> {
    let rules = problem.rules();
    let fits = |name: &[&str]| !name.is_empty() && typed.starts_with(name);
    let mut fitting: Vec<_> = names.iter().filter(|(_, name)| fits(&words(rules, name))).collect();
    if fitting.iter().any(|(_, name)| name == part.trim()) {
        fitting.retain(|(_, name)| name == part.trim());
    }
    // Two matches with the same name may be one move listed twice, or two different moves. Comparing the `Move`s does
    // not help, because here a `Move` is only a number, such as an index. So call the game's `read_move`. By default,
    // it returns an error if different moves share a name.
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
    // No name matches. The game's `read_move` may accept another spelling, or explain why the move is illegal.
    for length in 1..=typed.len().min(2) {
        match rules.read_move(position, &typed[..length].join(" ")) {
            Some(Ok(mv)) if names.iter().any(|named| named.0 == mv) => return Ok((mv, length)),
            Some(Err(reason)) => return Err(format!(" is not legal: {}", clipped(&reason, 200))),
            _ => {}
        }
    }
    let shown = clipped(&typed[..typed.len().min(2)].join(" "), 20);
    let example = names.first().map_or("", |named| &named.1);
    Err(match problem.form_of_moves() {
        Some(form) => format!(", `{shown}`, is not {form}"),
        None => {
            format!(
                ", at `{shown}`, is not a legal move there; one legal move is `{}`",
                clipped(example, 20)
            )
        }
    })
}
