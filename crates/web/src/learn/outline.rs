//! The tree that the Learn view displays: the nodes that the search visited, and the nodes that it skipped.

use game_shell::drawing::{DrawnNode, Figure, number};
use serde_json::{Value, json};

/// The displayed nodes in preorder, so the root has index 0.
pub struct Outline<'a>(pub Vec<Shown<'a>>);

/// One node of the displayed tree.
pub struct Shown<'a> {
    /// In a textbook tree (one that the user typed in), the node's own name. In the tree of a real game, the name of
    /// the move that leads to the node.
    pub name: &'a str,
    /// What the step-by-step explanation calls this node. In the tree of a real game, the label includes the node's
    /// visit number, which is 1 for the first node visited, 2 for the second, and so on.
    pub label: String,
    /// What an exercise calls this node. An exercise cannot use `label`, because a visit number would reveal which
    /// nodes the search visits. In the tree of a real game, `place` is the sequence of moves from the root.
    pub place: String,
    /// The key under which a student's answer for this node is stored. The key does not depend on the move ordering.
    pub key: usize,
    pub children: Vec<usize>,
    /// The record of the search's visit to this node, or `None` if the search skipped the node.
    pub visit: Option<&'a DrawnNode>,
    /// The record of the visit to this node by a second search, which uses minimax without pruning. `None` if the tree
    /// is too large to show in full.
    pub plain: Option<&'a DrawnNode>,
}

/// The records of one node in three different searches. `visit` comes from the search being displayed. `plain` and
/// `given` come from the two minimax searches that [`Outline::new`] describes.
#[derive(Clone, Copy)]
struct Records<'a> {
    visit: Option<&'a DrawnNode>,
    plain: Option<&'a DrawnNode>,
    given: Option<&'a DrawnNode>,
}

impl<'a> Outline<'a> {
    /// Builds the tree to display. `searched` is the record of the search that the user chose.
    ///
    /// `plain` is the record of a minimax search without pruning, with the same move ordering as `searched`. It
    /// supplies the branches that `searched` skipped.
    ///
    /// `given` is also the record of a minimax search without pruning, but with the moves in their original order. It
    /// supplies each node's [`Shown::key`].
    ///
    /// `plain` and `given` are both `None` if the tree is too large to show in full.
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
            // Find this child in `given`, where the children may be in another order. A node of a textbook tree may
            // list the same child twice, so names can repeat. The nth child with this name here matches the nth child
            // with this name in `given`.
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
