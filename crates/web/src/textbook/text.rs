//! Parses a game tree from text, in the notations that course notes and programs use.
//!
//! - `[[3,12,8],[2,4,6]]` is a tree of nested lists, in any kind of brackets. A leaf is a number such as `1.5` or
//!   `-inf`. A leaf may also be `?` (unknown), provided that the search never needs its score.
//! - `X=[4,9]` or `'X': [4,9]` names a node. A later `X` is another path to the same node.
//! - `('X', 4, 9)` is a node named X with the children 4 and 9. A name in this position is called a *label*.
//!   `('a', 5)` is a leaf with the label a and the score 5.
//! - `min=[…]` or `min(…)` makes the root a min node. Below the root, the players alternate.

use std::ops::Range;

use super::{Textbook, Vertex};

const LONGEST_NAME: usize = 12;
const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// Limits on the trees that the parser accepts.
#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: usize,
    /// The maximum depth, where the root has depth 0.
    pub levels: usize,
    /// The largest absolute value that a leaf's score may have, unless the score is infinite.
    pub score: f64,
}

/// A parse error, with the byte range of the offending token.
#[derive(Debug)]
pub struct Fault {
    pub cause: String,
    pub bytes: Range<usize>,
}

impl Fault {
    pub const HELP: &str = "write a tree as [[3,12,8],[2,4,6]], or min=[…] for min at the root; X=[4,9] names a node, and a later X refers to the same node";
}

struct Parser<'a> {
    text: &'a str,
    limits: Limits,
    /// The start and end of the current token, as byte offsets.
    token: (usize, usize),
    tree: Textbook,
    /// The vertices that have a name and have been parsed completely. The text can refer back only to these vertices,
    /// so it cannot describe a cycle.
    named: Vec<usize>,
    is_root_max: bool,
    /// True once the parser has seen a label, which is a node's name written as its first item, as in `('X', 4, 9)`.
    /// Later labels then do not need quotes.
    has_labels: bool,
}

/// Parses a number such as `3`, `1.5`, `1/2` or `-inf`.
pub fn read_number(text: &str) -> Option<f64> {
    let text = text
        .trim()
        .to_lowercase()
        .replace(['−', '–', '—'], "-")
        .replace('∞', "inf")
        .replace("math.", "");
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    let is_written_infinite = above.contains("inf");
    let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    // Adding zero turns -0 into 0.
    (number.is_finite() || number.is_infinite() && is_written_infinite).then_some(number + 0.0)
}

/// Returns the matching closing bracket if `word` is an opening bracket.
fn closer(word: &str) -> Option<&'static str> {
    [("[", "]"), ("(", ")"), ("{", "}")].into_iter().find(|pair| pair.0 == word).map(|pair| pair.1)
}

/// If `word` is a name, returns it without any surrounding quotes. A name starts with a letter, and is not a number
/// such as `inf`.
fn name_in(word: &str) -> Option<&str> {
    let name = word.trim_matches(QUOTES);
    (name.starts_with(char::is_alphabetic) && read_number(name).is_none()).then_some(name)
}

/// Returns `Some(true)` if `word` is "max", `Some(false)` if it is "min", and otherwise `None`.
fn role_in(word: &str) -> Option<bool> {
    let name = name_in(word)?.to_lowercase();
    (name == "max" || name == "min").then_some(name == "max")
}

impl Textbook {
    pub fn read(text: &str, limits: Limits) -> Result<Self, Fault> {
        let mut parser = Parser {
            text,
            limits,
            token: (0, 0),
            tree: Self::default(),
            named: Vec::new(),
            is_root_max: true,
            has_labels: false,
        };
        parser.next();
        parser.vertex(0)?;
        match parser.next() {
            "" => Ok(parser.tree.with_all_names()),
            _ => Err(parser.fault("there is more after the tree")),
        }
    }

    /// Names every unnamed node. Inner nodes get letters in breadth-first order. A leaf is named after its parent, so
    /// the second child of `B` is `B2`.
    fn with_all_names(mut self) -> Self {
        let taken: Vec<String> = self.0.iter().map(|vertex| vertex.name.clone()).collect();
        let given: std::collections::BTreeSet<&String> = taken.iter().collect();
        let letters = (0..).flat_map(|round| {
            ('A'..='Z').map(move |letter| format!("{letter}{}", "'".repeat(round)))
        });
        let mut names = letters.filter(|name| !given.contains(name));
        let mut by_key = taken.clone();
        let mut waiting = std::collections::VecDeque::from([0]);
        if by_key[0].is_empty() {
            by_key[0] = "root".into();
        }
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
    /// Advances to the next token and returns it, or returns "" at the end. Commas, semicolons and whitespace are
    /// skipped.
    fn next(&mut self) -> &'a str {
        let is_gap = |c: char| ",;\u{feff}\u{200b}".contains(c) || c.is_whitespace();
        let rest = self.text[self.token.1..].trim_start_matches(is_gap);
        let length = rest.find(|c| is_gap(c) || "[](){}=:".contains(c)).unwrap_or(rest.len());
        let start = self.text.len() - rest.len();
        self.token = (start, start + length.max(rest.len().min(1)));
        self.current()
    }

    fn current(&self) -> &'a str {
        &self.text[self.token.0..self.token.1]
    }

    /// Returns the next token without advancing.
    fn peek(&mut self) -> &'a str {
        let token = self.token;
        let next = self.next();
        self.token = token;
        next
    }

    fn is_max_at(&self, level: usize) -> bool {
        level.is_multiple_of(2) == self.is_root_max
    }

    /// Reads the vertex that starts at the current token.
    fn vertex(&mut self, level: usize) -> Result<usize, Fault> {
        let mut name = "";
        while let Some(word) = name_in(self.current()).filter(|&word| word != "float") {
            let is_assigned = matches!(self.peek(), "=" | ":");
            if role_in(word).is_some() {
                self.take_role(level)?;
            } else if is_assigned && name.is_empty() {
                name = self.new_name()?;
            } else {
                let earlier = self.named.iter().copied().find(|&at| self.tree.0[at].name == word);
                return self.copy_subtree(
                    earlier.ok_or_else(|| {
                        self.fault(
                            "no whole node has this name yet; define a node before reusing it",
                        )
                    })?,
                    level,
                );
            }
            if is_assigned {
                self.next();
            }
            self.next();
        }
        let at = self.add(
            Vertex { name: name.into(), key: self.tree.0.len(), ..Vertex::default() },
            level,
        )?;
        match closer(self.current()) {
            Some(end) => self.inside_brackets(at, end, level)?,
            None => self.tree.0[at].score = Some(self.score()?),
        }
        self.named.extend((!self.tree.0[at].name.is_empty()).then_some(at));
        Ok(at)
    }

    fn inside_brackets(&mut self, at: usize, end: &str, level: usize) -> Result<(), Fault> {
        let opening = self.token;
        let first = self.next();
        let is_label = name_in(first).is_some_and(|name| {
            let is_known = self.named.iter().any(|&at| self.tree.0[at].name == name);
            let is_quoted = name != first;
            let follows = self.peek();
            // Decide whether the first item is a label (this node's name). A word without quotes counts as a label only
            // at the root, or if the text has already used a label. Anywhere else, the word could be a misspelt
            // reference to an earlier node. The function names in `[min(3,5)]` and `[float('inf')]` are never labels.
            !is_known
                && !matches!(follows, "=" | ":")
                && follows != end
                && (is_quoted
                    || (level == 0 || self.has_labels)
                        && role_in(name).is_none()
                        && name != "float")
        });
        if !is_label {
            self.children(at, end, level)?;
            let is_lone_entry = matches!(self.tree.0[at].children[..], [only] if !self.tree.0[only].name.is_empty());
            if end == "}" && level == 0 && is_lone_entry {
                self.token = opening;
                return Err(self.fault("the name in these braces could mean the root or its only child; to name the root, remove the braces"));
            }
            return Ok(());
        }
        self.has_labels = true;
        match role_in(first) {
            Some(_) => self.take_role(level)?,
            None => self.tree.0[at].name = self.new_name()?.into(),
        }
        self.tree.0[at].is_max = self.is_max_at(level);
        self.next();
        if !self.is_last_item(end) {
            return self.children(at, end, level);
        }
        // The label is followed by exactly one item, which can mean three things:
        // - In `('a', 5)`, the node is a leaf, and the item is its score.
        // - In `('P', [5, 8])`, the item is the list of the node's children.
        // - In `['R', ['P', 5, 8]]`, the item has a label of its own, so it is the node's only child.
        match closer(self.current()) {
            Some(_) if name_in(self.peek()).is_some() => return self.children(at, end, level),
            Some(inner) => {
                self.next();
                self.children(at, inner, level)?;
            }
            None => self.tree.0[at].score = Some(self.score()?),
        }
        self.next();
        Ok(())
    }

    /// Checks whether the item that starts at the current token is followed directly by the closing bracket `end`.
    fn is_last_item(&mut self, end: &str) -> bool {
        let start = self.token;
        let mut depth = 0usize;
        if self.current().ends_with("float") {
            self.next();
        }
        loop {
            depth += usize::from(closer(self.current()).is_some());
            depth = depth.saturating_sub(matches!(self.current(), "]" | ")" | "}").into());
            if self.next().is_empty() || depth == 0 {
                break;
            }
        }
        let is_last = self.current() == end;
        self.token = start;
        is_last
    }

    /// Parses one or more children of the vertex `at`, from the current token up to the closing bracket `end`.
    fn children(&mut self, at: usize, end: &str, level: usize) -> Result<(), Fault> {
        while self.current() != end || self.tree.0[at].children.is_empty() {
            let child = self.vertex(level + 1)?;
            self.tree.0[at].children.push(child);
            self.next();
        }
        Ok(())
    }

    fn score(&mut self) -> Result<f64, Fault> {
        let mut word = self.current().to_owned();
        let most = self.limits.score;
        // Accept Python's spellings of infinity, such as `float('-inf')` and `-float('inf')`.
        if let Some(sign) = word.strip_suffix("float").filter(|_| self.peek() == "(") {
            self.next();
            let number = self.next();
            let end = self.next();
            word =
                if end == ")" { sign.to_owned() + number.trim_matches(QUOTES) } else { end.into() };
        }
        match word.trim_matches(QUOTES) {
            "" => Err(self.fault("the tree ends too soon")),
            "?" => Ok(f64::NAN),
            word => read_number(word)
                .filter(|score| score.abs() <= most || score.is_infinite())
                .ok_or_else(|| {
                    self.fault(&format!("expected `[`, `?`, or a number from -{most} to {most}"))
                }),
        }
    }

    /// Handles the current token, which is `max` or `min`. At the root, the token sets the player who moves first.
    /// Deeper in the tree, the token must name the player whose turn it is.
    fn take_role(&mut self, level: usize) -> Result<(), Fault> {
        let is_max = role_in(self.current()) == Some(true);
        if level == 0 {
            self.is_root_max = is_max;
        }
        if is_max != self.is_max_at(level) {
            return Err(self.fault("the players take turns, so the other one moves here"));
        }
        Ok(())
    }

    fn new_name(&self) -> Result<&'a str, Fault> {
        let name = self.current().trim_matches(QUOTES);
        if self.tree.0.iter().any(|vertex| vertex.name == name) {
            return Err(self.fault("that name is taken"));
        }
        if name.chars().count() > LONGEST_NAME
            || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            return Err(self.fault(&format!("a name is up to {LONGEST_NAME} letters and digits")));
        }
        Ok(name)
    }

    /// Adds a copy of the subtree whose root is the vertex `earlier`, and returns the index of the copy.
    fn copy_subtree(&mut self, earlier: usize, level: usize) -> Result<usize, Fault> {
        let vertex = self.tree.0[earlier].clone();
        if vertex.is_max != self.is_max_at(level) && vertex.score.is_none() {
            return Err(self.fault("this node was defined on the other player's turn"));
        }
        let at = self.add(vertex.clone(), level)?;
        let children = vertex.children.into_iter().map(|child| self.copy_subtree(child, level + 1));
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
        self.tree.0.push(Vertex { is_max: self.is_max_at(level), ..vertex });
        Ok(self.tree.0.len() - 1)
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault { cause: cause.into(), bytes: self.token.0..self.token.1 }
    }
}
