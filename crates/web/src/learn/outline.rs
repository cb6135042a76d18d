//! The tree that the Learn view displays: the nodes that the search visited, and the nodes that it skipped.

use game_shell::drawing::{DrawnNode, Figure, number};
use serde_json::{Value, json};

/// The displayed nodes in preorder, so the root has index 0.
pub struct Outline<'a>(pub Vec<Shown<'a>>);

/// One node of the displayed tree.
pub struct Shown<'a> {
    /// The node's name in a textbook tree, or the name of the move that leads to it in a game.
    pub name: &'a str,
    /// The node's name in the step-by-step narration. In a game, the label includes the node's visit number.
    pub label: String,
    /// The node's name in an exercise, where a visit number would reveal the answer. In a game, this is the sequence
    /// of moves from the root.
    pub place: String,
    /// The key under which a student's answer for this node is stored. The key does not depend on the move ordering.
    pub key: usize,
    pub children: Vec<usize>,
    /// The record of the search's visit to this node, or `None` if the search skipped the node.
    pub visit: Option<&'a DrawnNode>,
    /// The record of plain minimax's visit to this node, or `None` if the tree is too large to show in full.
    pub plain: Option<&'a DrawnNode>,
}

/// The records of one node in the three searches that [`Outline::new`] takes.
#[derive(Clone, Copy)]
struct Records<'a> {
    visit: Option<&'a DrawnNode>,
    plain: Option<&'a DrawnNode>,
    given: Option<&'a DrawnNode>,
}

impl<'a> Outline<'a> {
    /// Builds the tree to display for the search `searched`.
    ///
    /// `plain` is a full minimax search with the same move ordering, and supplies the skipped branches. `given` is a
    /// full minimax search with the moves in their original order, and supplies the keys. Both are `None` if the tree
    /// is too large to show in full.
    pub fn new(
        searched: &'a Figure,
        plain: Option<&'a DrawnNode>,
        given: Option<&'a DrawnNode>,
        has_names: bool,
    ) -> Self {
        let mut outline = Self(Vec::new());
        let root = &searched.roots[0];
        outline.add(
            &root.name,
            root.name.clone(),
            Records { visit: Some(root), plain, given },
            has_names,
        );
        outline
    }

    fn add(
        &mut self,
        name: &'a str,
        place: String,
        Records { visit, plain, given }: Records<'a>,
        has_names: bool,
    ) -> usize {
        let id = self.0.len();
        let label = match visit.filter(|_| !has_names && id > 0) {
            Some(visit) => format!("#{} ({})", visit.visit, name.trim_matches(['(', ')'])),
            None => name.into(),
        };
        let key = given.map_or(id, |given| given.visit as usize - 1);
        self.0.push(Shown { name, label, place, key, children: Vec::new(), visit, plain });
        let known = plain.or(visit).into_iter();
        let names: Vec<&String> = known
            .flat_map(|node| node.children.iter().map(|child| &child.name).chain(&node.skipped))
            .collect();
        for (index, &name) in names.iter().enumerate() {
            let [visit, plain] = [visit, plain].map(|node| node?.children.get(index));
            // In a textbook tree, a node may list the same child twice. Count the earlier children with this name to
            // find the matching one in `given`.
            let earlier = names[..index].iter().filter(|&&other| other == name).count();
            let given = given.and_then(|given| {
                given.children.iter().filter(|child| child.name == *name).nth(earlier)
            });
            let place = if has_names || id == 0 {
                name.clone()
            } else {
                format!("{} → {name}", self.0[id].place)
            };
            let child = self.add(name, place, Records { visit, plain, given }, has_names);
            self.0[id].children.push(child);
        }
        id
    }

    /// Returns the index of the node that has the given visit number.
    pub fn of_visit(&self, number: u64) -> Option<usize> {
        self.0.iter().position(|shown| shown.visit.is_some_and(|visit| visit.visit == number))
    }

    /// Converts the tree to JSON, listing each node's children in drawing order, from left to right.
    pub fn json(&self, is_right_to_left: bool) -> Value {
        let node = |Shown { name, place, key, children, visit, plain, .. }: &Shown<'_>| {
            let mut children = children.clone();
            if is_right_to_left {
                children.reverse();
            }
            let known = plain.or(*visit);
            json!({
                "name": name,
                "label": place,
                "key": key,
                "children": children,
                "visit": visit.map(|visit| visit.visit),
                "role": known.map(DrawnNode::role),
                "leaf": known.filter(|node| node.is_leaf()).map(|leaf| number(leaf.returned)),
            })
        };
        self.0.iter().map(node).collect()
    }
}
