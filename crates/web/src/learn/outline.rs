//! The tree on show: the nodes that the search visited, and those that it left out.

use game_kit::drawing::{DrawnNode, Kind};
use serde_json::{Value, json};

/// Each node comes before its children, and the first is the root.
pub struct Outline<'a>(pub Vec<Shown<'a>>);

pub struct Shown<'a> {
    /// Its own, or that of the move to it.
    pub name: &'a str,
    /// What a sentence calls it.
    pub label: String,
    pub children: Vec<usize>,
    /// The search's visit, if it made one.
    pub visit: Option<&'a DrawnNode>,
    /// Plain minimax's, if the whole tree is shown.
    pub plain: Option<&'a DrawnNode>,
}

pub fn is_leaf(node: &DrawnNode) -> bool {
    matches!(node.kind, Kind::End | Kind::Estimate)
}

/// `3`, `∞` or `-∞`.
pub fn number(value: f64) -> String {
    value.to_string().replace("inf", "∞")
}

/// α and β on entry.
pub fn window(node: &DrawnNode) -> [f64; 2] {
    [node.window[0].unwrap_or(f64::NEG_INFINITY), node.window[1].unwrap_or(f64::INFINITY)]
}

/// `4 ≥ β = 3`, for a visit that was cut off.
pub fn inequality(node: &DrawnNode) -> String {
    let ([alpha, beta], best) = (window(node).map(number), node.returned());
    if node.is_max { format!("{best} ≥ β = {beta}") } else { format!("{best} ≤ α = {alpha}") }
}

impl<'a> Outline<'a> {
    /// `whole` is a search by minimax, with the moves in the same order.
    pub fn new(searched: &'a DrawnNode, whole: Option<&'a DrawnNode>, has_names: bool) -> Self {
        let mut outline = Self(Vec::new());
        outline.add(&searched.name, Some(searched), whole, has_names);
        outline
    }

    fn add(
        &mut self,
        name: &'a str,
        visit: Option<&'a DrawnNode>,
        plain: Option<&'a DrawnNode>,
        has_names: bool,
    ) -> usize {
        let id = self.0.len();
        let label = match visit.filter(|_| !has_names && id > 0) {
            Some(visit) => format!("#{} ({})", visit.visit, name.trim_matches(['(', ')'])),
            None => name.into(),
        };
        self.0.push(Shown { name, label, children: Vec::new(), visit, plain });
        let known = plain.or(visit).into_iter();
        let names = known
            .flat_map(|node| node.children.iter().map(|child| &child.name).chain(&node.skipped));
        for (index, name) in names.enumerate() {
            let [visit, plain] = [visit, plain].map(|node| node?.children.get(index));
            let child = self.add(name, visit, plain, has_names);
            self.0[id].children.push(child);
        }
        id
    }

    /// The node of the visit with this number.
    pub fn of_visit(&self, number: u64) -> Option<usize> {
        self.0.iter().position(|shown| shown.visit.is_some_and(|visit| visit.visit == number))
    }

    pub fn json(&self) -> Value {
        let node = |Shown { name, label, children, visit, plain }: &Shown<'_>| {
            let known = plain.or(*visit);
            json!({
                "name": name,
                "label": label,
                "children": children,
                "visit": visit.map(|visit| visit.visit),
                "role": known.map(DrawnNode::role),
                "leaf": known.filter(|node| is_leaf(node)).map(|leaf| number(leaf.returned())),
            })
        };
        self.0.iter().map(node).collect()
    }
}
