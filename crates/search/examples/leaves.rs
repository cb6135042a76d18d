//! The textbook exercise: given a tree's leaves, which does alpha-beta cut? Max moves first.
//!
//! ```text
//! cargo run -p search --example leaves -- '[[3,5],[6,[9,1]]]'
//! cargo run -p search --example leaves -- --svg '[[3,5],[6,[9,1]]]' > tree.svg      # or --dot
//! cargo run -p search --example leaves -- 3  3 12 8  2 4 6  14 5 2
//! ```
//!
//! In the last form, the first number is how many moves each position has.

use std::error::Error;
use std::process::ExitCode;

use game_kit::Format;
// The reader of trees is internal to this workspace. The page uses it too.
use game_kit::textbook::{Fault, Limits, Textbook, Vertex};
use search::{Algorithm, MAX_SCORE, Node, Solver};

const LIMITS: Limits = Limits { nodes: 100_000, levels: 100, score: MAX_SCORE };

/// The nested form of a width and its leaves.
fn nested(words: &[String]) -> Result<String, &'static str> {
    let width: usize = words[0].parse().unwrap_or(0);
    let mut level = words[1..].to_vec();
    while width > 1 && level.len() > 1 && level.len().is_multiple_of(width) {
        level = level.chunks(width).map(|children| format!("[{}]", children.join(","))).collect();
    }
    level
        .pop()
        .filter(|_| level.is_empty() && width > 1)
        .ok_or("give a width of 2 or more, then a power of that many leaves")
}

fn visited(node: &Node<&Textbook>) -> Vec<usize> {
    [*node.position()].into_iter().chain(node.children().iter().flat_map(visited)).collect()
}

fn solver(game: &Textbook) -> Solver<&Textbook> {
    Solver::builder(game).algorithm(Algorithm::AlphaBeta).build()
}

fn summary(game: &Textbook) -> Result<String, Box<dyn Error>> {
    let tree = solver(game).tree(&0, usize::MAX)?;
    let visited = visited(&tree.roots()[0]);
    let show = |(at, vertex): (usize, &Vertex)| match visited.binary_search(&at) {
        Ok(_) => vertex.score.map(|score| score.to_string()),
        Err(_) => vertex.score.map(|score| format!("[{score}]")),
    };
    let leaves: Vec<String> = game.0.iter().enumerate().filter_map(show).collect();
    Ok(format!(
        "value {}; leaves, with the cut ones in brackets: {}\n",
        tree.value(),
        leaves.join(" ")
    ))
}

fn run(words: &[String]) -> Result<String, Box<dyn Error>> {
    let (format, words) = match words.first().map(String::as_str) {
        Some("--svg") => (Some(Format::Svg), &words[1..]),
        Some("--dot") => (Some(Format::Dot), &words[1..]),
        _ => (None, words),
    };
    let is_nested = words.first().is_some_and(|word| word.contains(['[', '(']));
    let text = match words {
        [] => "[[3,12,8],[2,4,6],[14,5,2]]".into(),
        _ if is_nested => words.join(" "),
        _ => nested(words)?,
    };
    let game = Textbook::read(&text, LIMITS).map_err(|Fault { cause, bytes }| {
        format!("at {:?}: {cause}; {}", &text[bytes], Fault::HELP)
    })?;
    let draw = |format: Format| game_kit::tree(&mut solver(&game), &0, usize::MAX, format);
    Ok(match format {
        Some(format) => draw(format)?,
        None if is_nested => draw(Format::Text)? + "\n" + &summary(&game)?,
        None => summary(&game)?,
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
    fn a_broken_tree_is_an_error() {
        for text in ["[", "[]", "[1]]", "[[1],x]", "2 1 2 3", "1 5", &"[".repeat(99_999)] {
            assert!(run(text).is_err(), "{text}");
        }
    }
}
