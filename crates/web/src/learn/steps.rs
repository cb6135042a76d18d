//! Turns a recorded search into a list of steps, each with a line of pseudo-code and an explanation for the student.
//!
//! The *wrong memo* ([`Memo::Values`]) is a deliberately broken transposition table. It stores every result as an exact
//! value, even if the result is only a bound.

use game_shell::drawing::{DrawnNode, Kind, number};
use game_shell::text::{counted, listed};
use serde_json::{Value, json};

use super::outline::Outline;
use super::pseudocode::{Line, code};
use crate::textbook::{Convention, Memo, Rules};

/// How the result of the whole search relates to the root's true value.
#[derive(Clone, Copy, PartialEq)]
pub enum Conclusion {
    /// The result is the true value.
    Value,
    /// The search reached its depth limit, so the result is only an estimate.
    Estimate,
    /// The wrong memo produced a wrong result. The field is the true value.
    Wrong(f64),
    /// The search used the wrong memo, and the result cannot be checked. The true value depends on a leaf that the user
    /// wrote as `?`, which means that its score is unknown.
    Unchecked,
}

struct Narrator<'a> {
    outline: &'a Outline<'a>,
    rules: Rules,
    conclusion: Conclusion,
    /// True once the search has taken a bound from the wrong memo (the deliberately broken transposition table), and
    /// treated that bound as an exact value. From then on, the explanations do not say what a result proves.
    is_misled: bool,
    steps: Vec<Value>,
}

pub fn steps(outline: &Outline<'_>, rules: Rules, conclusion: Conclusion) -> Vec<Value> {
    let mut narrator = Narrator { outline, rules, conclusion, is_misled: false, steps: Vec::new() };
    let Some(root) = outline.0[0].visit else { return Vec::new() };
    narrator.visit(0, root);
    let found = number(root.returned);
    let visits = counted(root.nodes, "visit");
    let text = match conclusion {
        Conclusion::Value => format!("Done. The value is {found}, after {visits}."),
        Conclusion::Estimate => format!(
            "Done. The estimate at this depth is {found}, after {visits}. A search to the end may find another value."
        ),
        Conclusion::Wrong(value) => format!(
            "The search says {found}, which is wrong: the value is {}. A cut-off proves only a bound.",
            number(value)
        ),
        Conclusion::Unchecked => format!(
            "The search says {found}, but that is not proved: the value depends on a leaf whose score is unknown (?). A cut-off proves only a bound."
        ),
    };
    narrator.step(0, Line::Return, text);
    narrator.steps
}

impl Narrator<'_> {
    /// Appends a step about the node `id`, and returns the step's JSON object. The caller can then add fields, such as
    /// `window` or `result`, that tell the page what to update.
    fn step(&mut self, id: usize, line: Line, text: String) -> &mut Value {
        let line = code(self.rules).position(|(other, _)| other == line);
        let last = self.steps.len();
        self.steps.push(json!({ "node": id, "line": line, "text": text }));
        &mut self.steps[last]
    }

    fn visit(&mut self, id: usize, node: &DrawnNode) {
        let label = &self.outline.0[id].label;
        let [alpha, beta] = node.window.map(number);
        if node.is_leaf() {
            let what = if node.kind != Kind::Estimate {
                "a leaf"
            } else {
                "at the depth limit, with an estimate"
            };
            let step = self.step(
                id,
                Line::Leaf,
                format!("{label} is {what}. It returns {}.", number(node.returned)),
            );
            step["window"] = json!([alpha, beta]);
            step["result"] = json!(node.result_text());
            return;
        }
        let with = if self.rules.prunes {
            format!(" with α = {alpha} and β = {beta}")
        } else {
            String::new()
        };
        self.step(id, Line::Enter, format!("Enter {label}, a {} node{with}.", node.role()))["window"] =
            json!([alpha, beta]);
        self.look_up(id, node);
        if node.kind != Kind::TableHit {
            self.try_children(id, node);
            self.finish(id, node);
        }
    }

    /// Returns the transposition table entry for `node` as text, such as `≥ 4` or `= 4`.
    fn stored(&self, node: &DrawnNode) -> String {
        if self.rules.memo == Memo::Bounds {
            node.result_text()
        } else {
            format!("= {}", number(node.returned))
        }
    }

    fn look_up(&mut self, id: usize, node: &DrawnNode) {
        let earlier = node.proved_at.or(node.seen_at).filter(|_| self.rules.memo != Memo::None);
        let Some(source) = earlier.and_then(|visit| self.outline.of_visit(visit)) else { return };
        let shown = &self.outline.0[source];
        let Some(earlier) = shown.visit else { return };
        let holds = format!(
            "The table has {} {}, from visit #{}",
            shown.label,
            self.stored(earlier),
            earlier.visit
        );
        if node.kind == Kind::TableHit {
            let returned = number(node.returned);
            let is_same_name = shown.label == self.outline.0[id].label;
            let here = if is_same_name { "" } else { ": the same position" };
            let was_exact = earlier.result.iter().all(Option::is_some);
            let is_exact = node.result.iter().all(Option::is_some);
            let other_bound = if self.rules.memo == Memo::Bounds && is_exact && !was_exact {
                " Another visit has proved the opposite bound."
            } else {
                ""
            };
            self.is_misled |= self.rules.memo == Memo::Values && !was_exact;
            let text = format!(
                "Table hit. {holds}{here}.{other_bound} So this returns {returned} with no search."
            );
            let step = self.step(id, Line::LookUp, text);
            step["result"] = json!(node.result_text());
            step["source"] = json!(source);
            step["note"] = json!(format!("table: #{}", earlier.visit));
        } else {
            let [alpha, beta] = node.window.map(number);
            let text = format!(
                "{holds}. That does not settle the window from {alpha} to {beta}, so the search goes on."
            );
            self.step(id, Line::LookUp, text)["source"] = json!(source);
        }
    }

    fn try_children(&mut self, id: usize, node: &DrawnNode) {
        let shown = &self.outline.0[id];
        let mut window = node.window;
        let side = if node.is_max { 0 } else { 1 };
        let line = if node.is_max { Line::AtMax } else { Line::AtMin };
        let sign = if node.is_max { 1.0 } else { -1.0 };
        let Convention { is_hard, is_strict, .. } = self.rules.convention;
        let mut best = if is_hard { window[side] } else { -sign * f64::INFINITY };
        for (&child_id, child) in shown.children.iter().zip(&node.children) {
            self.visit(child_id, child);
            let returned = child.returned;
            let mut text = format!(
                "{} gets {} from {}. ",
                shown.label,
                number(returned),
                self.outline.0[child_id].label
            );
            if sign * returned > sign * best {
                best = returned;
                text += &format!("That is {}'s best so far", node.role());
            } else {
                text += &format!("That is no better for {} than {}", node.role(), number(best));
            }
            if self.rules.prunes && sign * best > sign * window[side] {
                window[side] = best;
                text += &format!(", and {} becomes {}", ["α", "β"][side], number(best));
            }
            let step = self.step(id, line, text + ".");
            step["window"] = json!(window.map(number));
            step["best"] = json!(number(best));
        }
        if node.kind == Kind::CutOff {
            let skipped = &shown.children[node.children.len()..];
            // The cut-off compares with β at a max node, and with α at a min node.
            let limit = window[1 - side];
            let reason = if limit.is_infinite() && sign * limit > 0.0 {
                format!("Nothing can beat {}", number(limit))
            } else {
                let opponent = if node.is_max { "Min" } else { "Max" };
                let how = if is_strict { "better" } else { "as well" };
                format!("{opponent} can already do {how} elsewhere")
            };
            let text = format!(
                "Cut-off: {}. {reason}, so nothing more here can matter. Skip {}.",
                node.inequality(" = "),
                listed(&node.skipped),
            );
            let step = self.step(id, Line::Cut, text);
            step["cut"] = json!(skipped);
            step["note"] = json!(format!("cut: {}", node.inequality(" = ")));
        } else if is_hard
            && sign * best >= sign * node.window[1 - side]
            && (!is_strict || best != node.returned)
        {
            let text = format!(
                "{}, so best becomes {}. No child is left to skip.",
                node.inequality(" = "),
                ["β", "α"][side]
            );
            self.step(id, Line::Cut, text)["best"] = json!(number(node.returned));
        }
    }

    fn finish(&mut self, id: usize, node: &DrawnNode) {
        let label = &self.outline.0[id].label;
        let returned = number(node.returned);
        let is_exact = node.result.iter().all(Option::is_some);
        if self.rules.stores(node) {
            let entry = format!("{label} {}", self.stored(node));
            let remark = if is_exact || self.is_misled {
                String::new()
            } else if self.rules.memo == Memo::Bounds {
                " That bound is all that was proved.".into()
            } else {
                format!(" This is the mistake: only {label} {} was proved.", node.result_text())
            };
            self.step(id, Line::Store, format!("Store {entry}.{remark}"))["stored"] = json!(entry);
        }
        let value =
            if self.conclusion == Conclusion::Estimate { "value at this depth" } else { "value" };
        let meaning = match node.result {
            _ if self.is_misled => String::new(),
            [Some(_), None] => format!(", a lower bound: its {value} is at least that"),
            [None, Some(_)] => format!(", an upper bound: its {value} is at most that"),
            [None, None] => ", which is both α and β, and says nothing of its value".into(),
            _ => String::new(),
        };
        self.step(id, Line::Return, format!("{label} returns {returned}{meaning}."))["result"] =
            json!(node.result_text());
    }
}
