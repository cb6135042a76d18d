//! Tests on boards written as drawings or as source code. The reader is allowed to reject such a board, but must never
//! misread it.

use super::first_board;
use crate::Random;

/// Reads `bytes` as a pasted board, and returns `None` if the board is rejected. Otherwise returns each player's
/// stones, and the player to move if the text names one.
fn read(bytes: Vec<u8>) -> Option<([u64; 2], Option<usize>)> {
    let board = first_board(bytes).ok()??;
    Some((board.stones.map(|side| side.0 as u64), board.mover))
}

/// Each of these inputs would take minutes to read if the reader took quadratic time.
#[test]
fn long_input_is_read_in_linear_time() {
    for piece in [" * xxx", "[x,", "x|", "\"\" ", "a b ", "x\n", "word\n"] {
        assert_eq!(read(piece.repeat(150_000).into()), None, "{piece}");
    }
}

/// Writes a square board in a random format. `owners` says which player, if any, has a stone on each cell. Returns
/// `None` if the chosen format cannot represent the board.
fn spelled(random: &mut Random, side: usize, owners: &[Option<usize>]) -> Option<String> {
    let empty = random.pick(&[".", "_", "-", " ", " ", "", "None", "index"]);
    let marks = random.pick(&[["x", "o"], ["X", "O"]]);
    let (quote, gap) = random.pick(&[
        ("", ""),
        ("", " "),
        ("", " "),
        ("", "  "),
        ("", "|"),
        ("", " | "),
        ("", ","),
        ("", ", "),
        ("'", ", "),
        ("\"", ","),
    ]);
    let (open, close) = random.pick(&[
        ("", ""),
        ("", ""),
        ("|", "|"),
        ("| ", " |"),
        ("│ ", " │"),
        ("[", "]"),
        ("{", "}"),
        ("\"", "\""),
    ]);
    let between = random.pick(&["\n", "\n", "\n", "\n---+---\n", ",\n", ", ", "/", "\\n", gap]);
    let is_framed = open.starts_with(['|', '│']);
    // Reject the formats in which an empty cell leaves no visible trace, because not even a person could read them.
    if empty.is_empty() && gap.trim().is_empty()
        || empty == " "
            && gap.trim().is_empty()
            && !(is_framed && between == "\n" || gap.is_empty() && open == "\"")
        || empty == "index" && gap.is_empty()
    {
        return None;
    }
    let cell = |index: usize| {
        let text = owners[index]
            .map_or(empty.replace("index", &index.to_string()), |owner| marks[owner].into());
        format!("{quote}{text}{quote}")
    };
    let row = |row: usize| {
        let cells: Vec<String> = (row * side..(row + 1) * side).map(cell).collect();
        format!("{open}{}{close}", cells.join(gap))
    };
    let mut rows: Vec<String> = (0..side).map(row).collect();
    let rule = "-".repeat(rows[0].chars().count());
    if between.ends_with('\n') && random.below(4) == 0 {
        for (label, row) in rows.iter_mut().enumerate() {
            *row = format!("{label} {row}");
        }
    }
    let mut text = rows.join(between);
    if is_framed && random.below(2) == 0 {
        text = format!("{rule}\n{text}\n{rule}");
    }
    let (before, after) =
        random.pick(&[("", ""), ("", ""), ("board = [", "];"), ("My board:\n", "\nPlease help")]);
    Some(format!("{before}{text}{after}"))
}

/// Returns variants of `text` with different line ends, whitespace and encodings.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', " \t\r\r").into(),
        format!("\u{feff}{}\x1a", text.trim_end_matches('\n')).into(),
        text.lines()
            .map(|line| format!("\u{a0}   {}\n", line.replace(' ', "\u{a0}")))
            .collect::<String>()
            .into(),
        text.replace('|', "\u{200b}|").replace('x', "x\u{200b}").into(),
        utf16(format!("\u{feff}{}", text.replace('│', "┃").replace("-+-", "─┤─"))),
    ]
}

#[test]
fn a_random_board_in_a_random_spelling_is_read_correctly_or_refused() {
    let random = &mut Random::new(1);
    let mut count = 0;
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(6000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let side = 3 + random.below(3);
        let density = 1 + random.below(9);
        let owners: Vec<Option<usize>> = (0..side * side)
            .map(|_| (random.below(10) < density).then(|| random.below(2)))
            .collect();
        let stones = [0, 1].map(|player| {
            (0..owners.len())
                .filter(|&cell| owners[cell] == Some(player))
                .map(|cell| 1u64 << cell)
                .sum::<u64>()
        });
        let Some(mut text) = spelled(random, side, &owners) else { continue };
        let mover = (random.below(3) == 0).then(|| random.below(2));
        if let Some(mover) = mover {
            let said =
                random.pick(&["@", "@ to move", "turn = '@'"]).replace('@', ["x", "O"][mover]);
            text = if random.below(2) == 0 {
                format!("{said}\n{text}")
            } else {
                format!("{text}\n{said}")
            };
        }
        let comment = random.pick(&["", "", "# ", "// "]);
        let text: String = text.lines().map(|line| format!("{comment}{line}\n")).collect();

        let found = read(text.clone().into());
        assert!(found.is_none_or(|found| found == (stones, mover)), "{found:?}\n{text}");
        for bytes in as_saved(&text) {
            assert_eq!(read(bytes.clone()), found, "\n{}", String::from_utf8_lossy(&bytes));
        }
        count += usize::from(found.is_some());
    }
    assert!(count > rounds / 5, "{count}");
}

#[test]
fn every_board_in_a_frame_with_blank_cells_is_read() {
    let lines = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    for (x, o) in (0..512u64).flat_map(|x| (0..512u64).map(move |o| (x, o))) {
        let is_won = lines.iter().any(|line| x & line == *line || o & line == *line);
        let turn = x.count_ones().wrapping_sub(o.count_ones()) as usize;
        if x & o == 0 && turn < 2 && !is_won {
            let cell =
                |cell: u64| [' ', 'X', 'O'][((x >> cell & 1) + 2 * (o >> cell & 1)) as usize];
            let rows =
                [0, 3, 6].map(|at| format!("| {} {} {} |\n", cell(at), cell(at + 1), cell(at + 2)));
            let text = format!("---------\n{}---------\n", rows.concat());
            assert_eq!(read(text.clone().into()), Some(([x, o], None)), "\n{text}");
        }
    }
}
