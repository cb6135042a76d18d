//! A textbook tree as text: `[[3,12,8],[2,4,6]]`. After `X=[4,9]`, a later `X` is the same node by another way.

use std::ops::Range;

use search::Score;

use super::{Textbook, Vertex};

const LONGEST_NAME: usize = 8;

/// The largest tree that is taken.
#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: usize,
    /// Below the root.
    pub levels: usize,
    /// The furthest from zero that a leaf may be.
    pub score: Score,
}

/// What is wrong with a tree's text, and where.
#[derive(Debug)]
pub struct Fault {
    pub cause: String,
    pub bytes: Range<usize>,
}

impl Fault {
    pub const HELP: &str =
        "write a tree as [[3,12,8],[2,4,6]]; X=[4,9] names a node, and a later X comes to it again";
}

struct Parser<'a> {
    text: &'a str,
    limits: Limits,
    /// Where the last token starts and ends.
    token: (usize, usize),
    tree: Textbook,
    /// The named vertices that are whole.
    named: Vec<usize>,
}

impl Textbook {
    pub fn read(text: &str, limits: Limits) -> Result<Self, Fault> {
        let mut parser =
            Parser { text, limits, token: (0, 0), tree: Self::default(), named: Vec::new() };
        parser.next();
        parser.vertex(0)?;
        match parser.next() {
            "" => Ok(parser.tree.with_all_names()),
            _ => Err(parser.fault("there is more after the tree")),
        }
    }

    /// Nodes with no name get letters, level by level, and a leaf its parent's name and its place.
    fn with_all_names(mut self) -> Self {
        let taken: Vec<String> = self.0.iter().map(|vertex| vertex.name.clone()).collect();
        let given: std::collections::BTreeSet<&String> = taken.iter().collect();
        let letters = (0..).flat_map(|round| {
            ('A'..='Z').map(move |letter| format!("{letter}{}", "'".repeat(round)))
        });
        let mut names = letters.filter(|name| !given.contains(name));
        let (mut by_key, mut waiting) = (taken.clone(), std::collections::VecDeque::from([0]));
        by_key[0] = "root".into();
        while let Some(at) = waiting.pop_front() {
            self.0[at].name = by_key[self.0[at].key].clone();
            for (place, &child) in (1..).zip(&self.0[at].children) {
                let name = &mut by_key[self.0[child].key];
                match self.0[child].score {
                    _ if !name.is_empty() => {}
                    Some(_) => *name = format!("{}{place}", self.0[at].name),
                    None => *name = names.next().unwrap_or_default(),
                }
                waiting.push_back(child);
            }
        }
        self
    }
}

impl<'a> Parser<'a> {
    /// Commas and blanks only part the tokens.
    fn next(&mut self) -> &'a str {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        let rest = self.text[self.token.1..].trim_start_matches(is_gap);
        let length = rest.find(|c| is_gap(c) || "[]()=".contains(c)).unwrap_or(rest.len());
        let start = self.text.len() - rest.len();
        self.token = (start, start + length.max(rest.len().min(1)));
        self.current()
    }

    fn current(&self) -> &'a str {
        &self.text[self.token.0..self.token.1]
    }

    /// Reads the vertex that starts at the current token.
    fn vertex(&mut self, level: usize) -> Result<usize, Fault> {
        let (mut word, mut name) = (self.current(), "");
        if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let earlier = self.named.iter().copied().find(|&at| self.tree.0[at].name == word);
            if !self.text[self.token.1..].trim_start().starts_with('=') {
                return self.again(
                    earlier.ok_or_else(|| self.fault("no whole node before this has that name"))?,
                    level,
                );
            }
            if self.tree.0.iter().any(|vertex| vertex.name == word) {
                return Err(self.fault("that name is taken"));
            }
            if word.len() > LONGEST_NAME || !word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                return Err(
                    self.fault(&format!("a name is up to {LONGEST_NAME} letters and digits"))
                );
            }
            self.next();
            (name, word) = (word, self.next());
        }
        let (key, is_max) = (self.tree.0.len(), level.is_multiple_of(2));
        let at = self.add(
            Vertex { name: name.into(), key, is_max, score: None, children: Vec::new() },
            level,
        )?;
        let Some(end) =
            [("[", "]"), ("(", ")")].iter().find(|pair| pair.0 == word).map(|pair| pair.1)
        else {
            let most = self.limits.score;
            let score =
                word.replace('−', "-").parse().ok().filter(|score| (-most..=most).contains(score));
            self.tree.0[at].score = Some(score.ok_or_else(|| match word {
                "" => self.fault("the tree ends too soon"),
                _ => self.fault(&format!("expected `[`, or a whole number from -{most} to {most}")),
            })?);
            return Ok(at);
        };
        while self.next() != end || self.tree.0[at].children.is_empty() {
            let child = self.vertex(level + 1)?;
            self.tree.0[at].children.push(child);
        }
        self.named.extend((!name.is_empty()).then_some(at));
        Ok(at)
    }

    /// Adds a copy of the subtree at `earlier`.
    fn again(&mut self, earlier: usize, level: usize) -> Result<usize, Fault> {
        let vertex = self.tree.0[earlier].clone();
        if vertex.is_max != level.is_multiple_of(2) {
            return Err(self.fault("the other player moved at that node before"));
        }
        let at = self.add(vertex.clone(), level)?;
        let children = vertex.children.into_iter().map(|child| self.again(child, level + 1));
        self.tree.0[at].children = children.collect::<Result<_, _>>()?;
        Ok(at)
    }

    fn add(&mut self, vertex: Vertex, level: usize) -> Result<usize, Fault> {
        let Limits { nodes, levels, .. } = self.limits;
        if level > levels || self.tree.0.len() == nodes {
            return Err(self.fault(&format!(
                "a tree has at most {nodes} nodes, and {levels} levels below its root"
            )));
        }
        self.tree.0.push(vertex);
        Ok(self.tree.0.len() - 1)
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault { cause: cause.into(), bytes: self.token.0..self.token.1 }
    }
}
