//! Checks a student's answers to an exercise, in which the student carries out a search by hand. The answers are
//! compared with the record of the same search by the program.
//!
//! The answers are called the student's *working*. They consist of a value for each visited node, and a mark on each
//! branch that is cut. Nodes are checked in the order of the search, so that the earliest mistake is the one reported.

use std::collections::BTreeMap;

use game_shell::drawing::{DrawnNode, Kind, number};
use game_shell::text::{clipped, listed};

use super::outline::{Outline, Shown};
use crate::request::{Refusal, Request};
use crate::textbook::{Memo, Rules, read_number};

const ANY: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// A student's answers: the text written at each node, and the nodes marked as cut. Nodes are identified by
/// [`Shown::key`].
pub struct Working<'a> {
    values: BTreeMap<usize, &'a str>,
    cuts: Vec<usize>,
}

/// Reports the first answer that is wrong or missing. Each variant holds `(index, message)`. The index identifies the
/// node in the [`Outline`], and the message is for the student.
pub enum Marking {
    Wrong(usize, String),
    Unfinished(usize, String),
}

struct Marker<'a> {
    working: &'a Working<'a>,
    outline: &'a Outline<'a>,
    rules: Rules,
}

impl<'a> Working<'a> {
    /// Parses the request's `values`, such as `0:3;1:≤2`, and its `cuts`, such as `4;7`.
    pub fn read(request: &'a Request<'_>) -> Result<Self, Refusal> {
        let items = |name: &str| request.text(name).unwrap_or_default().split_terminator(';');
        let values = items("values").map(|item| {
            item.split_once(':').and_then(|(key, text)| Some((key.parse().ok()?, text.trim())))
        });
        Ok(Self {
            values: values.collect::<Option<_>>().ok_or_else(|| request.unknown("values"))?,
            cuts: items("cuts")
                .map(str::parse)
                .collect::<Result<_, _>>()
                .map_err(|_| request.unknown("cuts"))?,
        })
    }

    pub fn mark(&self, outline: &Outline<'_>, rules: Rules) -> Result<(), Marking> {
        Marker { working: self, outline, rules }.check(0)
    }
}

impl Marker<'_> {
    /// Returns the text that the student wrote at a node, if any.
    ///
    /// The page shows no input box at a leaf. A value that is stored under a leaf's key must therefore be left over
    /// from an earlier tree, and is ignored.
    fn written(&self, shown: &Shown<'_>) -> Option<&str> {
        self.working
            .values
            .get(&shown.key)
            .copied()
            .filter(|text| !text.is_empty() && !shown.children.is_empty())
    }

    fn check(&self, id: usize) -> Result<(), Marking> {
        let shown @ Shown { place, .. } = &self.outline.0[id];
        let is_strict = self.rules.convention.is_strict;
        let Some(node) = shown.visit else { return self.check_unvisited(id, "") };
        if self.working.cuts.contains(&shown.key) {
            let [alpha, beta] = node.window.map(number);
            let why = if self.rules.prunes {
                format!(
                    "When its turn comes, α = {alpha} is {} β = {beta}.",
                    if is_strict { "not above" } else { "still below" }
                )
            } else {
                "Minimax cuts nothing.".into()
            };
            return Err(Marking::Wrong(id, format!("{place} is not cut. {why}")));
        }
        for &child in &shown.children {
            if node.kind == Kind::TableHit {
                let why = format!(" The table settles {place}, {}.", self.origin_of_hit(node));
                self.check_unvisited(child, &why)?;
                continue;
            }
            let is_cut = self.outline.0[child].visit.is_none();
            // A missing cut mark counts as a mistake only if the student has written a value at the parent. If the
            // parent is still blank, the student may simply not have got this far.
            if is_cut && !self.is_marked(child) && self.written(shown).is_some() {
                let name = &self.outline.0[child].place;
                let why = node.inequality(" = ");
                return Err(Marking::Wrong(
                    child,
                    format!("{name} is cut: before its turn, {place} has {why}."),
                ));
            }
            self.check(child)?;
        }
        match self.written(shown) {
            _ if node.is_leaf() => Ok(()),
            Some(text) => self.check_value(id, node, text).map_err(|why| Marking::Wrong(id, why)),
            None if self.working.values.is_empty() => Err(Marking::Unfinished(
                id,
                format!("No value is written yet. Begin with {place}."),
            )),
            None => Err(Marking::Unfinished(
                id,
                format!("{place} has no value yet. Everything before it is correct."),
            )),
        }
    }

    /// Checks that the student has written no value at or below the node `id`, which the search skips. `why` is an
    /// extra sentence for the error message, and may be empty.
    fn check_unvisited(&self, id: usize, why: &str) -> Result<(), Marking> {
        let shown @ Shown { place, children, .. } = &self.outline.0[id];
        if self.written(shown).is_some() {
            let text = format!(
                "{place} is never visited, so it returns nothing.{why} Leave the box of {place} empty."
            );
            return Err(Marking::Wrong(id, text));
        }
        children.iter().try_for_each(|&child| self.check_unvisited(child, why))
    }

    /// The node `hit` got its result from the transposition table. Returns the index of the node that stored that
    /// result.
    fn source_of_hit(&self, hit: &DrawnNode) -> Option<usize> {
        self.outline.of_visit(hit.proved_at?)
    }

    fn origin_of_hit(&self, hit: &DrawnNode) -> String {
        match self.source_of_hit(hit).map(|id| &self.outline.0[id]) {
            Some(Shown { place, name, .. }) if place != name => {
                format!("from the visit to the same position at {place}")
            }
            _ => "from an earlier visit".into(),
        }
    }

    /// Checks whether the student marked the branch that starts at node `id` as cut. The student may mark either the
    /// node itself or every branch below it.
    fn is_marked(&self, id: usize) -> bool {
        let Shown { key, children, .. } = &self.outline.0[id];
        self.working.cuts.contains(key)
            || !children.is_empty() && children.iter().all(|&child| self.is_marked(child))
    }

    /// Returns `[lower, upper]` bounds on the true value of node `id`. The bounds are deduced from the leaves that the
    /// search read.
    fn proven(&self, id: usize) -> [f64; 2] {
        let Shown { visit: Some(node), children, .. } = &self.outline.0[id] else { return ANY };
        let own = [0, 1].map(|end| node.result[end].unwrap_or(ANY[end]));
        if node.kind == Kind::TableHit {
            let [least, most] = self
                .source_of_hit(node)
                .filter(|_| self.rules.memo == Memo::Bounds)
                .map_or(ANY, |earlier| self.proven(earlier));
            return [own[0].max(least), own[1].min(most)];
        }
        let better = if node.is_max { f64::max } else { f64::min };
        children
            .iter()
            .map(|&child| self.proven(child))
            .reduce(|a, b| [better(a[0], b[0]), better(a[1], b[1])])
            .unwrap_or(own)
    }

    /// Checks the `text` that the student wrote at a node.
    ///
    /// A bare number must equal the number that the search returns from the node. A number with a sign of comparison,
    /// such as `≥4`, is instead checked as a statement about the node's true value.
    fn check_value(&self, id: usize, node: &DrawnNode, text: &str) -> Result<(), String> {
        let Shown { place, plain, .. } = &self.outline.0[id];
        let [least, most] = self.proven(id);
        let text = text.replace(">=", "≥").replace("<=", "≤");
        let digits = text.trim_start_matches(['≥', '≤', '=', '<', '>']);
        let not_a_number = || {
            format!(
                "`{}` at {place} is not a number. Write 4, or a bound as >=4 or <=4.",
                clipped(&text, 12)
            )
        };
        let given = read_number(digits).ok_or_else(not_a_number)?;
        let sign = &text[..text.len() - digits.len()];
        // `is_true` says whether the search proves the student's statement. `tightest` is the best bound that the
        // search proves in the same direction. For example, if the student writes `≥3` and the search proves `≥5`,
        // then `tightest` is 5.
        let (is_true, tightest) = match sign {
            "" => (given == node.returned, given),
            "=" => (least == given && most == given, given),
            "≥" => (least >= given, least),
            "≤" => (most <= given, most),
            ">" => (least > given, least),
            "<" => (most < given, most),
            _ => return Err(not_a_number()),
        };
        if is_true {
            let is_bound = !["", "="].contains(&sign);
            let is_exact = node.result.iter().all(Option::is_some);
            // Accept both the returned number and the tightest proven bound. The two can differ: a fail-hard search
            // returns α or β even when the leaves prove a tighter bound.
            let is_tightest = given == node.returned || given == tightest && tightest.is_finite();
            let is_loose = is_exact || !is_tightest || sign.contains(['<', '>']);
            let proved = match sign {
                _ if is_exact || tightest.is_infinite() => node.result_text(),
                "≥" | ">" => format!("≥ {}", number(least)),
                _ => format!("≤ {}", number(most)),
            };
            if is_bound && is_loose {
                return Err(format!(
                    "{place} {sign} {} is true, but not the tightest: the search proves {place} {proved}.",
                    number(given)
                ));
            }
            return Ok(());
        }
        if given == node.returned {
            return Err(match node.result {
                [None, None] => format!(
                    "The number is right, but it says nothing of the value of {place}. Leave the sign out."
                ),
                _ => format!(
                    "The number is right, but what the search proves is {place} {}.",
                    node.result_text()
                ),
            });
        }
        let why = match node.kind {
            Kind::TableHit => format!("the table has that result {}", self.origin_of_hit(node)),
            _ => format!(
                "{} takes the {} of what its searched children return: {}",
                node.role(),
                if node.is_max { "greatest" } else { "least" },
                listed(node.children.iter().map(|child| number(child.returned)))
            ),
        };
        let remark = match plain.map(|plain| plain.returned) {
            _ if node.best() != node.returned => {
                " A fail-hard search then returns α or β in place of a result outside the window."
            }
            Some(value) if value == given => {
                " Yours is its true value, but this search never finds that out."
            }
            _ if node.window.contains(&given) => {
                " Here the search returns its best result, and not α or β."
            }
            _ => "",
        };
        Err(format!(
            "{place} returns {}, not {}: {why}.{remark}",
            number(node.returned),
            number(given)
        ))
    }
}
