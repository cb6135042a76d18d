//! The tree on show: the nodes that the search visited, and those that it left out.

use game_shell::drawing::{DrawnNode, Figure, number};
use serde_json::{Value, json};

/// Each node comes before its children, and the first is the root.
pub struct Outline<'a>(pub Vec<Shown<'a>>);

pub struct Shown<'a> {
    /// Its own, or that of the move to it.
    pub name: &'a str,
    /// What the steps call it. In a game that has its number among the visits.
    pub label: String,
    /// What an exercise calls it, where that number would give the answer away.
    pub place: String,
    /// What an exercise files its working under. It is the same in any order of the moves.
    pub key: usize,
    pub children: Vec<usize>,
    /// The search's visit, if it made one.
    pub visit: Option<&'a DrawnNode>,
    /// Plain minimax's, if the whole tree is shown.
    pub plain: Option<&'a DrawnNode>,
}

/// One node in each of the searches that reach it.
#[derive(Clone, Copy)]
struct Records<'a> {
    visit: Option<&'a DrawnNode>,
    plain: Option<&'a DrawnNode>,
    given: Option<&'a DrawnNode>,
}

impl<'a> Outline<'a> {
    /// `plain` is a search by minimax with the moves in the same order, and `given` one with the moves as they were given.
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
            // A textbook node may have the same child twice.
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

    /// The node of the visit with this number.
    pub fn of_visit(&self, number: u64) -> Option<usize> {
        self.0.iter().position(|shown| shown.visit.is_some_and(|visit| visit.visit == number))
    }

    /// Each node's children are listed as they are drawn, from left to right.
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
