//! Holds a student's working against the recorded search, in the order of that search.

use std::collections::BTreeMap;

use game_kit::drawing::{DrawnNode, Kind};
use game_kit::text::{clipped, listed};
use serde_json::json;

use super::outline::{Outline, inequality, is_leaf, number, window};
use super::pseudocode::Method;
use crate::request::{Replied, Request};

struct Working<'a> {
    outline: &'a Outline<'a>,
    method: Method,
    /// What is written at each node, and the nodes that are marked as cut.
    values: BTreeMap<usize, &'a str>,
    cuts: Vec<usize>,
}

/// A node, and what is wrong there.
type Mistake = (usize, String);

/// The request's `values` are as `0:3;1:≤2`, and its `cuts` as `4;7`.
pub fn check(outline: &Outline<'_>, method: Method, request: &Request<'_>) -> Replied {
    let items = |name: &str| request.text(name).unwrap_or_default().split_terminator(';');
    let values = items("values")
        .map(|item| item.split_once(':').and_then(|(id, text)| Some((id.parse().ok()?, text))));
    let working = Working {
        outline,
        method,
        values: values.collect::<Option<_>>().ok_or_else(|| request.unknown("values"))?,
        cuts: items("cuts")
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(|_| request.unknown("cuts"))?,
    };
    Ok(match working.check(0) {
        Ok(()) => json!({ "node": null, "text": "All correct." }),
        Err((id, why)) => json!({ "node": id, "text": why }),
    })
}

impl Working<'_> {
    fn check(&self, id: usize) -> Result<(), Mistake> {
        let shown = &self.outline.0[id];
        let Some(node) = shown.visit else { return Ok(()) };
        if self.cuts.contains(&id) {
            let [alpha, beta] = window(node).map(number);
            let why = match self.method.prunes() {
                true => format!("When its turn comes, α = {alpha} is still below β = {beta}."),
                false => "Minimax cuts nothing.".into(),
            };
            return Err((id, format!("{} is not cut. {why}", shown.label)));
        }
        for &child in shown.children.iter().filter(|_| node.kind != Kind::TableHit) {
            if self.outline.0[child].visit.is_none() && !self.is_marked(child) {
                let (name, why) = (&self.outline.0[child].label, inequality(node));
                return Err((
                    child,
                    format!("{name} is cut: before its turn, {} has {why}.", shown.label),
                ));
            }
            self.check(child)?;
        }
        if is_leaf(node) { Ok(()) } else { self.check_value(id, node).map_err(|why| (id, why)) }
    }

    /// A branch can be marked at its top, or in all of its parts.
    fn is_marked(&self, id: usize) -> bool {
        let children = &self.outline.0[id].children;
        self.cuts.contains(&id)
            || !children.is_empty() && children.iter().all(|&child| self.is_marked(child))
    }

    fn check_value(&self, id: usize, node: &DrawnNode) -> Result<(), String> {
        let (shown, returned) = (&self.outline.0[id], node.returned());
        let (label, text) = (&shown.label, self.values.get(&id).map_or("", |text| text.trim()));
        if text.is_empty() {
            return Err(format!("{label} has no value yet. All before it is correct."));
        }
        let plain = text.replace(">=", "≥").replace("<=", "≤").replace('−', "-");
        let digits = plain.trim_start_matches(['≥', '≤', '=']);
        let (sign, Ok(given)) =
            (&plain[..plain.len() - digits.len()], digits.trim().parse::<f64>())
        else {
            return Err(format!(
                "`{}` at {label} is not a number. Write 4, or a bound as >=4 or <=4.",
                clipped(text, 12)
            ));
        };
        if given == returned {
            return match sign.is_empty() || node.result_text().starts_with(sign) {
                true => Ok(()),
                false => Err(format!(
                    "The number is right, but what the search proves is {label} {}.",
                    node.result_text()
                )),
            };
        }
        let why = match node.proved_at {
            Some(visit) => format!("the table has it from visit #{visit}"),
            None => format!(
                "{} takes the {} of what its searched children return: {}",
                node.role(),
                if node.is_max { "greatest" } else { "least" },
                listed(node.children.iter().map(DrawnNode::returned)),
            ),
        };
        let remark = match shown.plain.map(DrawnNode::returned) {
            Some(value) if value == given => {
                " Yours is its true value, but this search never finds that out."
            }
            _ if window(node).contains(&given) => {
                " This form returns its best result, and not α or β."
            }
            _ => "",
        };
        Err(format!("{label} returns {returned}, not {given}: {why}.{remark}"))
    }
}
