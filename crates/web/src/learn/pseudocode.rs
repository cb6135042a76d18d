//! The algorithms as a student reads them, with max and min written out.

use search::Algorithm;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Sound(Algorithm),
    /// Alpha-beta that stores every result as if it were the value.
    WrongMemo,
}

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

impl Method {
    pub fn prunes(self) -> bool {
        !matches!(self, Self::Sound(Algorithm::Minimax | Algorithm::Memo))
    }

    pub fn remembers(self) -> bool {
        !matches!(self, Self::Sound(Algorithm::Minimax | Algorithm::AlphaBeta))
    }

    pub fn stores_bounds(self) -> bool {
        self == Self::Sound(Algorithm::AlphaBetaMemo)
    }

    pub fn title(self) -> &'static str {
        match (self.prunes(), self.remembers()) {
            _ if self == Self::WrongMemo => "By a WRONG memo",
            (false, false) => "By minimax",
            (false, true) => "By minimax with a memo",
            (true, false) => "By alpha-beta",
            (true, true) => "By alpha-beta with a memo",
        }
    }

    pub fn code(self) -> impl Iterator<Item = (Line, &'static str)> {
        let pruning =
            |with: &'static str, without: &'static str| if self.prunes() { with } else { without };
        let (look_up, store) = match self {
            _ if !self.remembers() => ("", ""),
            _ if self.stores_bounds() => (
                "  if the table's bounds settle it: return",
                "  store best, as the value or a bound",
            ),
            _ => ("  if node is in the table: return that", "  store best as node's value"),
        };
        let lines = [
            (Line::Enter, pruning("search(node, α, β):", "search(node):")),
            (Line::Leaf, "  if node is a leaf: return its value"),
            (Line::LookUp, look_up),
            (Line::Start, "  best = -∞ at max, ∞ at min"),
            (Line::Loop, "  for each child of node:"),
            (Line::Recurse, pruning("    v = search(child, α, β)", "    v = search(child)")),
            (
                Line::AtMax,
                pruning("    at max: raise best and α to v", "    at max: raise best to v"),
            ),
            (
                Line::AtMin,
                pruning("    at min: lower best and β to v", "    at min: lower best to v"),
            ),
            (Line::Cut, pruning("    if α ≥ β: break", "")),
            (Line::Store, store),
            (Line::Return, "  return best"),
        ];
        lines.into_iter().filter(|(_, text)| !text.is_empty())
    }
}
