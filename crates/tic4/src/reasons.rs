//! Why a move or a position is what it is, in a player's words.

use bitboard::Bits;
use game_shell::notation::Notation;
use game_shell::text::listed;
use judge::grids;

use crate::hints::live::{self, Lines};
use crate::hints::pairing;
use crate::rules::{Move, Position, Rules, Wide};

/// The empty cells that would complete a line of `stones`.
fn wins(rules: &Rules, stones: Bits<Wide>, empty: Bits<Wide>) -> Bits<Wide> {
    empty.iter().filter(|&cell| rules.has_line(stones | Bits::one(cell))).collect()
}

fn names(rules: &Rules, cells: Bits<Wide>) -> String {
    listed(cells.iter().map(|cell| grids::cell_name(rules.grid, cell)))
}

pub fn of_move(rules: &Rules, position: &Position, cell: Move) -> Option<String> {
    let [mine, theirs] = position.sides();
    let stone = Bits::one(cell);
    let empty = rules.empty(position);
    let other = rules.players()[1 - position.turn];
    if rules.has_line(mine | stone) {
        return Some("completes a line".into());
    }
    let their_wins = wins(rules, theirs, empty);
    let threats = wins(rules, mine | stone, empty - stone);
    let block = match (their_wins.has(cell), their_wins - stone) {
        (true, Bits::NONE) => Some("is a forced block".into()),
        (true, open) => {
            return Some(format!(
                "blocks one line, but {other} still wins at {}",
                names(rules, open)
            ));
        }
        (false, Bits::NONE) => None,
        (false, open) => return Some(format!("lets {other} win at {}", names(rules, open))),
    };
    let kind = if threats.more_than_one() { "forks: it threatens" } else { "threatens" };
    let threat = threats.any().then(|| format!("{kind} {}", names(rules, threats)));
    block.into_iter().chain(threat).reduce(|block, threat| format!("{block}, and {threat}"))
}

/// For each side that plainly cannot win: that it has no line left, or the pairs that stop all its lines.
pub fn pairings(rules: &Rules, position: &Position) -> Option<String> {
    let empty = rules.empty(position);
    let is_over = !empty.any() || position.stones.iter().any(|&side| rules.has_line(side));
    let held = |side: usize| {
        let mut lines = Lines::new();
        let mut pairs = Vec::new();
        live::within(&rules.lines, position.stones[side] | empty, empty, &mut lines);
        let [attacker, defender] = [side, 1 - side].map(|side| rules.players()[side]);
        if lines.is_empty() {
            return Some(format!("{attacker} has no line left to complete."));
        }
        pairing::find(&lines, empty, false, false, |pair| pairs.push(pair)).then_some(())?;
        let pairs = pairs.iter().map(|pair: &Bits<Wide>| {
            pair.iter().map(|cell| grids::cell_name(rules.grid, cell)).collect::<String>()
        });
        Some(format!(
            "{attacker} cannot win: {defender} answers one cell of a pair with the other, and every line has one:\n  {}",
            pairs
                .collect::<Vec<_>>()
                .chunks(6)
                .map(|row| row.join("  "))
                .collect::<Vec<_>>()
                .join("\n  ")
        ))
    };
    (0..2).filter(|_| !is_over).filter_map(held).reduce(|x, o| format!("{x}\n{o}"))
}
