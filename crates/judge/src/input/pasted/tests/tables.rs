//! Tests on boards written as spreadsheets, Markdown tables or labelled drawings. The reader must accept every such
//! board, and read it correctly.

use super::first_board;
use crate::Random;

/// A square board. Each cell is `x`, `o` or `.`.
struct Board(Vec<Vec<char>>);

impl Board {
    fn random(random: &mut Random) -> Self {
        let side = 3 + random.below(9);
        let density = random.below(10);
        let mut cell = || if random.below(10) < density { random.pick(&['x', 'o']) } else { '.' };
        Self((0..side).map(|_| (0..side).map(|_| cell()).collect()).collect())
    }

    fn side(&self) -> usize {
        self.0.len()
    }

    fn stones(&self, mark: char) -> u128 {
        let cells = self.0.concat();
        (0..cells.len()).filter(|&cell| cells[cell] == mark).map(|cell| 1 << cell).sum()
    }
}

/// The text of each cell of a board and of each label around it.
struct Table {
    rows: Vec<Vec<String>>,
    has_header: bool,
    /// Whether the rows or the columns have labels that do not count from 0.
    has_other_labels: bool,
    has_both_axes_labelled: bool,
}

impl Table {
    fn random(board: &Board, empty: &str, random: &mut Random) -> Self {
        let side = board.side();
        let text =
            |cell: &char| if *cell == '.' { empty.into() } else { cell.to_uppercase().to_string() };
        let mut rows: Vec<Vec<String>> =
            board.0.iter().map(|row| row.iter().map(text).collect()).collect();
        let [top, bottom, left, right] = [2, 4, 2, 4].map(|odds| random.below(odds) == 0);
        let row_labels = labels(side, random);
        let mut column_labels = labels(side, random);
        let has_other_labels =
            (left || right) && row_labels[0] != "0" || (top || bottom) && column_labels[0] != "0";
        if left {
            for (row, label) in rows.iter_mut().zip(&row_labels) {
                row.insert(0, label.clone());
            }
            column_labels.insert(0, String::new());
        }
        if right {
            for (row, label) in rows.iter_mut().zip(&row_labels) {
                row.push(label.clone());
            }
            column_labels.push(String::new());
        }
        if top {
            rows.insert(0, column_labels.clone());
        }
        if bottom {
            rows.push(column_labels);
        }
        let has_both_axes_labelled = (top || bottom) && (left || right);
        Self { rows, has_header: top, has_other_labels, has_both_axes_labelled }
    }

    fn as_spreadsheet(&self, random: &mut Random) -> String {
        let separator = random.pick(&["\t", "\t", ";", ",", ", "]);
        let quote = if separator == ", " { "" } else { random.pick(&["", "", "\""]) };
        let line = |row: &Vec<String>| {
            let fields: Vec<String> =
                row.iter().map(|cell| format!("{quote}{cell}{quote}")).collect();
            fields.join(separator) + "\n"
        };
        self.rows.iter().map(line).collect()
    }

    fn as_markdown(&self, random: &mut Random) -> String {
        let width = self.rows[0].len();
        let mut rows = self.rows.clone();
        if !self.has_header && random.below(2) == 0 {
            rows.insert(0, vec![String::new(); width]);
        }
        rows.insert(1, vec![random.pick(&["---", ":-:", ":---", "--"]).into(); width]);
        let gap = random.pick(&["", " "]);
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| format!("|{gap}{cell}{gap}")).collect::<String>() + "|\n"
        };
        rows.iter().map(line).collect()
    }

    fn as_drawing(&self, random: &mut Random) -> String {
        let is_right_aligned = random.below(2) == 0;
        let pad = |cell: &String| {
            if is_right_aligned { format!("{cell:>3}") } else { format!("{cell:<3}") }
        };
        self.rows.iter().map(|row| row.iter().map(pad).collect::<String>() + "\n").collect()
    }
}

fn labels(count: usize, random: &mut Random) -> Vec<String> {
    let first = random.pick(&[0, 0, 1, 1, 7]);
    let mut labels: Vec<String> = match random.below(3) {
        0 => (b'A'..).take(count).map(|letter| char::from(letter).into()).collect(),
        _ => (first..first + count).map(|number| number.to_string()).collect(),
    };
    if random.below(4) == 0 {
        labels.reverse();
    }
    labels
}

#[test]
fn a_random_board_in_a_random_table_is_read() {
    let random = &mut Random::new(2);
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let board = Board::random(random);
        let empty = random.pick(&["", "", "", ".", "-", "_"]);
        let table = Table::random(&board, empty, random);
        let text = match random.below(3) {
            0 => table.as_markdown(random),
            // If empty cells are left blank, a drawing is readable only when both its rows and its columns are
            // labelled.
            1 if !empty.is_empty() || table.has_both_axes_labelled => table.as_drawing(random),
            _ => table.as_spreadsheet(random),
        };
        let mover = random.below(2);
        let heading = random.pick(&["", "", "My board\n"]);
        let text = format!("{heading}{text}{} to move\n", ["X", "O"][mover]);
        let text = text.replace('\n', random.pick(&["\n", "\r\n"]));

        let read = first_board(text.clone().into())
            .unwrap_or_else(|fault| panic!("{fault}\n{text}"))
            .expect(&text);
        let stones = ['x', 'o'].map(|mark| board.stones(mark));
        assert_eq!(read.stones.map(|side| side.0), stones, "\n{text}");
        assert_eq!(read.mover, Some(mover), "\n{text}");
        assert_eq!(
            [read.grid.rows, read.grid.cols].map(usize::from),
            [board.side(); 2],
            "\n{text}"
        );
        assert_eq!(read.labels_differ_from_coordinates, table.has_other_labels, "\n{text}");
    }
}
