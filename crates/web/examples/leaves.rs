//! Solves a common textbook exercise: given a game tree with a score at each leaf, which leaves does alpha-beta cut?
//!
//! ```text
//! cargo run -p game-web --example leaves -- '[[3,5],[6,[9,1]]]'
//! cargo run -p game-web --example leaves -- --svg '[[3,5],[6,[9,1]]]' > tree.svg      # or --dot
//! cargo run -p game-web --example leaves -- 3  3 12 8  2 4 6  14 5 2
//! ```
//!
//! The first two commands give the tree as nested lists. In the last command, the first number is the branching factor,
//! and the other numbers are the leaves' scores.
//!
//! Nested lists may contain node names, fractions and `inf`. A `?` can replace the score of a leaf that the search
//! never reads. Write `min=[…]` to make the root a min node. This crate's README describes the full syntax.

use std::error::Error;
use std::process::ExitCode;

use game_shell::drawing::{DrawnNode, Format, draw, number};
use game_shell::text::unpainted;
use web::textbook::{Fault, Limits, Rules, Textbook};

const LIMITS: Limits = Limits { nodes: 100_000, levels: 100, score: 1e9 };

/// Builds a tree as nested lists. The first of the `words` is the branching factor, and the others are the leaves. For
/// example, `2 3 5 6 9` becomes `[[3,5],[6,9]]`.
fn nested(words: &[String]) -> Result<String, &'static str> {
    let width: usize = words[0].parse().unwrap_or(0);
    let mut level = words[1..].to_vec();
    while width > 1 && level.len() > 1 && level.len().is_multiple_of(width) {
        level = level.chunks(width).map(|children| format!("[{}]", children.join(","))).collect();
    }
    level
        .pop()
        .filter(|_| level.is_empty() && width > 1)
        .ok_or("give a branching factor b of 2 or more, then the leaves (b^depth of them)")
}

/// Lists the scores of the leaves below node `at` of `tree`. If alpha-beta cut a leaf, its score is put in brackets.
///
/// `visit` is the search's record of node `at`, or `None` if that node was cut.
fn leaves(tree: &Textbook, at: usize, visit: Option<&DrawnNode>) -> String {
    let below = |(index, &child): (usize, &usize)| {
        leaves(tree, child, visit.and_then(|visit| visit.children.get(index)))
    };
    match tree.0[at].score.map(number) {
        Some(score) if visit.is_some() => format!(" {score}"),
        Some(score) => format!(" [{score}]"),
        None => tree.0[at].children.iter().enumerate().map(below).collect(),
    }
}

fn run(words: &[String]) -> Result<String, Box<dyn Error>> {
    let (format, words) = match words.first().map(String::as_str) {
        Some("--svg") => (Some(Format::Svg), &words[1..]),
        Some("--dot") => (Some(Format::Dot), &words[1..]),
        _ => (None, words),
    };
    let is_nested = words.iter().any(|word| word.contains(['[', '(', '{']));
    let text = match words {
        [] => "[[3,12,8],[2,4,6],[14,5,2]]".into(),
        _ if is_nested => words.join(" "),
        _ => nested(words)?,
    };
    let game = Textbook::read(&text, LIMITS).map_err(|Fault { cause, bytes }| {
        format!("at {:?}: {cause}; {}", &text[bytes], Fault::HELP)
    })?;
    let figure = game.search(Rules { prunes: true, ..Rules::default() }, "With best play ")?;
    let summary = format!(
        "value {}; leaves, with the cut ones in brackets:{}\n",
        number(figure.value),
        leaves(&game, 0, figure.roots.first())
    );
    Ok(match format {
        Some(format) => draw(&figure, format),
        None if is_nested => unpainted(&draw(&figure, Format::Text)) + "\n" + &summary,
        None => summary,
    })
}

fn main() -> ExitCode {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    match run(&words) {
        Ok(report) => print!("{report}"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    fn run(line: &str) -> Result<String, String> {
        super::run(&line.split(' ').map(String::from).collect::<Vec<_>>())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn the_second_branch_is_cut_after_its_first_leaf() {
        let expected = "value 3; leaves, with the cut ones in brackets: 3 12 8 2 [4] [6] 14 5 2\n";
        assert_eq!(run("3 3 12 8 2 4 6 14 5 2").unwrap(), expected);
    }

    #[test]
    fn any_nested_tree_is_drawn() {
        let text = run("[[3,5], [6,[9,1]]]").unwrap();
        assert!(text.contains("C  max α=3 β=6 ≥ 9  [cut-off 9 ≥ β=6]"), "{text}");
        assert!(text.ends_with("value 6; leaves, with the cut ones in brackets: 3 5 6 9 [1]\n"));
        assert!(run("--svg [[3,5],[6,[9,1]]]").unwrap().contains(">C</text>"));
    }

    #[test]
    fn trees_are_read_as_courses_write_them() {
        let table = [
            ("min=[[5,7],[9,2],[1,6]]", "6", "5 7 9 [2] 1 6"),
            ("MIN(max(5,7), max(9,2), max(1,6))", "6", "5 7 9 [2] 1 6"),
            ("('min', ('max', 5, 7), ('max', 9, 2))", "7", "5 7 9 [2]"),
            ("[[1.5,2.5],[1/2,4]]", "1.5", "1.5 2.5 0.5 [4]"),
            ("{{7,inf},{-∞,9}};", "7", "7 ∞ -∞ [9]"),
            ("tree = [[7,float('inf')],[-float(\"inf\"),math.inf]]", "7", "7 ∞ -∞ [∞]"),
            ("[[5,8],[1,?]]", "5", "5 8 1 [?]"),
            ("[P=[5,8],Q=[1,9]]", "5", "5 8 1 [9]"),
            ("{'P': [5,8], 'Q': {'c': 1, 'd': 9}}", "5", "5 8 1 [9]"),
            ("['R', ['P', ('a', 5), ('b', 8)], ['Q', ('c', 1), ('d', 9)]]", "5", "5 8 1 [9]"),
            ("('R', [('P', [('a', 5), ('b', 8)]), ('Q', [1, 9])])", "5", "5 8 1 [9]"),
            ("(R (P 5 8) (Q 1 9))", "5", "5 8 1 [9]"),
            ("['R', ['P', 5, 8]]", "5", "5 8"),
        ];
        for (tree, value, leaves) in table {
            let text = run(tree).unwrap();
            assert!(
                text.ends_with(&format!(
                    "value {value}; leaves, with the cut ones in brackets: {leaves}\n"
                )),
                "{tree}: {text}"
            );
        }
        for (tree, cause) in [
            ("[[5,?],[1,9]]", "A2 is `?`"),
            ("max(max(1,2),3)", "take turns"),
            ("{'A': [1,2]}", "root or its only child"),
            ("[X=[4,9],[Y,7]]", "no whole node"),
            ("[1,1/0]", "expected"),
            ("[1,nan]", "no whole node"),
        ] {
            assert!(run(tree).unwrap_err().contains(cause), "{tree}");
        }
    }

    #[test]
    fn a_broken_tree_is_an_error() {
        for text in ["[", "[]", "[1]]", "[[1],x]", "2 1 2 3", "1 5", &"[".repeat(99_999)] {
            assert!(run(text).is_err(), "{text}");
        }
    }
}
