//! The plain-language reasons that the `explain` command prints for a move or a position.

use bitboard::Bits;
use game_shell::notation::Notation;
use game_shell::text::listed;
use judge::grids;

use crate::hints::live::{self, Lines};
use crate::hints::pairing;
use crate::rules::{Move, Position, Rules, Wide};

/// Returns the `empty` cells on which one more stone would complete a line of `stones`.
fn wins(rules: &Rules, stones: Bits<Wide>, empty: Bits<Wide>) -> Bits<Wide> {
    empty.iter().filter(|&cell| rules.has_line(stones | Bits::one(cell))).collect()
}

fn names(rules: &Rules, cells: Bits<Wide>) -> String {
    listed(cells.iter().map(|cell| grids::cell_name(rules.grid, cell)))
}

/// Describes the immediate effect of playing `cell`: a win, a block, a missed block, a threat to win, or a fork (two
/// threats at once). Returns `None` for any other move.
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
    let is_block = their_wins.has(cell);
    let unblocked = their_wins - stone;
    if unblocked.any() {
        let cells = names(rules, unblocked);
        return Some(if is_block {
            format!("blocks one line, but {other} still wins at {cells}")
        } else {
            format!("lets {other} win at {cells}")
        });
    }
    if !threats.any() {
        return is_block.then(|| "is a forced block".into());
    }
    let kind = if threats.more_than_one() { "forks: it threatens" } else { "threatens" };
    let threat = format!("{kind} {}", names(rules, threats));
    Some(if is_block { format!("is a forced block, and {threat}") } else { threat })
}

/// Returns a text that explains why one or both players cannot win, or `None` if there is no simple reason. Two reasons
/// count as simple. One is that the player has no line left to complete. The other is that the opponent can block all
/// the player's lines with a pairing strategy (see [`pairing`]).
pub fn pairings(rules: &Rules, position: &Position) -> Option<String> {
    let empty = rules.empty(position);
    let is_over = !empty.any() || position.stones.iter().any(|&side| rules.has_line(side));
    if is_over {
        return None;
    }
    let reasons: Vec<String> =
        (0..2).filter_map(|side| why_no_win(rules, position, side)).collect();
    (!reasons.is_empty()).then(|| reasons.join("\n"))
}

fn why_no_win(rules: &Rules, position: &Position, side: usize) -> Option<String> {
    let attacker = rules.players()[side];
    let defender = rules.players()[1 - side];
    let empty = rules.empty(position);
    let mut lines = Lines::new();
    live::within(&rules.lines, position.stones[side] | empty, empty, &mut lines);
    if lines.is_empty() {
        return Some(format!("{attacker} has no line left to complete."));
    }

    let mut pairs: Vec<String> = Vec::new();
    let note_pair = |pair: Bits<Wide>| {
        pairs.push(pair.iter().map(|cell| grids::cell_name(rules.grid, cell)).collect());
    };
    if !pairing::find(&lines, empty, false, false, note_pair) {
        return None;
    }
    let rows: Vec<String> = pairs.chunks(6).map(|row| row.join("  ")).collect();
    Some(format!(
        "{attacker} cannot win: every line still open to {attacker} contains a pair below. If {attacker} takes one cell of a pair, {defender} takes the other:\n  {}",
        rows.join("\n  ")
    ))
}
