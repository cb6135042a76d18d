//! The pseudo-code and descriptions that the Learn view shows for each algorithm. The pseudo-code has separate max
//! and min cases, and does not use negamax.

use crate::textbook::{Convention, Memo, Rules};

/// Identifies a line of the pseudo-code.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Enter,
    Leaf,
    LookUp,
    Start,
    Loop,
    Recurse,
    AtMax,
    AtMin,
    Cut,
    Store,
    Return,
}

pub fn title(rules: Rules) -> &'static str {
    match (rules.prunes, rules.memo) {
        (_, Memo::Values) => "By a WRONG memo",
        (false, Memo::None) => "By minimax",
        (false, Memo::Bounds) => "By minimax with a memo",
        (true, Memo::None) => "By alpha-beta",
        (true, Memo::Bounds) => "By alpha-beta with a memo",
    }
}

/// Describes `convention` (a variant of alpha-beta) with one phrase for each of its three flags, such as "cuts on
/// equality". If `other` is given, describes only the flags in which `convention` differs from `other`.
pub fn described(convention: Convention, other: Option<Convention>) -> Vec<&'static str> {
    let points = |Convention { is_strict, is_hard, is_right_to_left }| {
        [
            if is_strict { "cuts only beyond equality" } else { "cuts on equality" },
            if is_hard {
                "returns the bound (fail-hard)"
            } else {
                "returns the best result (fail-soft)"
            },
            if is_right_to_left { "goes from right to left" } else { "goes from left to right" },
        ]
    };
    points(convention)
        .into_iter()
        .filter(|point| other.is_none_or(|other| !points(other).contains(point)))
        .collect()
}

pub fn code(
    Rules { prunes, memo, convention }: Rules,
) -> impl Iterator<Item = (Line, &'static str)> {
    let pruning = |with: &'static str, without: &'static str| if prunes { with } else { without };
    let (look_up, store) = match memo {
        Memo::None => ("", ""),
        Memo::Bounds if prunes => {
            ("  if the table's bounds settle it: return", "  store best, as the value or a bound")
        }
        _ => ("  if node is in the table: return that", "  store best as node's value"),
    };
    let (start, cut) = match (convention.is_hard, convention.is_strict) {
        (false, false) => ("  best = -∞ at max, ∞ at min", "    if α ≥ β: break"),
        (false, true) => ("  best = -∞ at max, ∞ at min", "    if α > β: break"),
        (true, false) => {
            ("  best = α at max, β at min", "    if α ≥ β: best = β at max, α at min; break")
        }
        (true, true) => {
            ("  best = α at max, β at min", "    if α > β: best = β at max, α at min; break")
        }
    };
    let lines = [
        (Line::Enter, pruning("search(node, α, β):", "search(node):")),
        (Line::Leaf, "  if node is a leaf: return its value"),
        (Line::LookUp, look_up),
        (Line::Start, start),
        (
            Line::Loop,
            if convention.is_right_to_left {
                "  for each child of node, from the right:"
            } else {
                "  for each child of node:"
            },
        ),
        (Line::Recurse, pruning("    v = search(child, α, β)", "    v = search(child)")),
        (Line::AtMax, pruning("    at max: raise best and α to v", "    at max: raise best to v")),
        (Line::AtMin, pruning("    at min: lower best and β to v", "    at min: lower best to v")),
        (Line::Cut, pruning(cut, "")),
        (Line::Store, store),
        (Line::Return, "  return best"),
    ];
    lines.into_iter().filter(|(_, text)| !text.is_empty())
}
