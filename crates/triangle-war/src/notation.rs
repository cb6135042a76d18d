//! How Triangle War is shown to people: move names, move descriptions, text drawings and pictures.

use bitboard::Bits;
use game_shell::notation::Notation;
use game_shell::picture::{Picture, Shape};
use game_shell::text::{counted, listed, paint_player};
use judge::parse_pair;
use search::{Score, Step};

use crate::hints::chains::{Capture, Chains};
use crate::lattice::{Dot, Move, number};
use crate::rules::{Position, Rules};

impl Rules {
    /// Explains why drawing a line from dot `a` to dot `b` is not a legal move. Returns the error message and a
    /// suggestion for fixing the error.
    #[cold]
    pub fn why_not(&self, position: &Position, (a, b): (u64, u64)) -> (String, String) {
        let lattice = &self.lattice;
        let dots = 1..=lattice.dots().count() as u64;
        if let Some(stray) = [a, b].into_iter().find(|dot| !dots.contains(dot)) {
            let help = format!("at --size {} the dots are 1 to {}", lattice.size, dots.end());
            return (format!("there is no dot {stray}"), help);
        }
        if let Some(earlier) =
            position.history().iter().position(|&line| Some(line) == lattice.joining(a, b))
        {
            return (
                format!("line {a} {b} is drawn already"),
                format!("it was move {}; choose another", earlier + 1),
            );
        }
        let help = format!(
            "dot {a} joins {}",
            listed(dots.filter(|&dot| lattice.joining(a, dot).is_some()))
        );
        if a == b {
            (format!("a line cannot join dot {a} to itself"), help)
        } else {
            (format!("dots {a} and {b} are not neighbours"), help)
        }
    }

    /// Counts the triangles that the player to move can close in one turn, by closing one after another for as long as
    /// possible. `open` is the set of undrawn lines.
    fn takeable_in_a_row(&self, open: Bits) -> Score {
        let mut steps = open.iter().map(|line| self.step(open, line));
        steps
            .find(Step::moves_again)
            .map_or(0, |step| step.points() + self.takeable_in_a_row(step.position().0))
    }

    /// Iterates over all lines of the board, drawn or not, each with the dots at its two ends.
    fn segments(&self) -> impl Iterator<Item = (Move, [Dot; 2])> {
        let dots: Vec<Dot> = self.lattice.dots().collect();
        self.lattice
            .numbered
            .iter()
            .map(move |&(line, ends)| (line, ends.map(|dot| dots[usize::from(dot) - 1])))
    }

    /// Iterates over the closed triangles, each as its three dots and its owner.
    fn owned_triangles(&self, position: &Position) -> impl Iterator<Item = ([Dot; 3], usize)> {
        self.lattice.triangle_dots().into_iter().filter_map(|(triangle, dots)| {
            Some((dots, position.owned.iter().position(|owned| owned.has(triangle))?))
        })
    }
}

impl Notation for Rules {
    fn move_name(&self, _: &Position, line: Move) -> String {
        let dots = self.lattice.numbered.iter().find(|&&(other, _)| other == line);
        dots.map(|(_, [a, b])| format!("{a} {b}")).unwrap_or_default()
    }

    fn read_move(&self, position: &Position, text: &str) -> Option<Result<Move, String>> {
        let dots = parse_pair(text)?;
        Some(self.open_line(position, dots).ok_or_else(|| {
            let (cause, help) = self.why_not(position, dots);
            format!("{cause}; {help}")
        }))
    }

    fn describe(&self, position: &Position, line: Move) -> Option<String> {
        let step = self.step(position.open, line);
        if step.moves_again() {
            return Some(format!("closes {}", counted(step.points(), "triangle")));
        }
        let before = self.takeable_in_a_row(position.open);
        let given = self.takeable_in_a_row(step.position().0);
        let other = self.players()[1 - position.turn];
        let hands_back = matches!(
            Chains::new(&self.lattice, position.open).capture(),
            Some(Capture::Choice { hand_back, .. }) if hand_back == line
        );
        match given {
            0 => None,
            _ if hands_back => Some(format!(
                "hands back {given} triangles, so that {other} has to move again after taking them"
            )),
            _ if given == before => {
                Some(format!("leaves {other} {} to take", counted(given, "triangle")))
            }
            _ => Some(format!("gives {other} {} to take", counted(given, "triangle"))),
        }
    }

    fn to_move(&self, position: &Position) -> usize {
        position.turn
    }

    #[inline]
    fn lead(&self, Position { owned, turn, .. }: &Position) -> Score {
        owned[*turn].count() as Score - owned[1 - turn].count() as Score
    }

    /// Draws the board as text. Rows of dots are three text lines apart, and the dots in a row are six columns apart.
    fn draw(&self, position: &Position) -> String {
        let size = usize::from(self.lattice.size);
        let at = |(row, place): Dot| {
            (3 * usize::from(row), 3 + 3 * (size - usize::from(row)) + 6 * usize::from(place))
        };
        let mut canvas = vec![vec![String::from(" "); 6 * size + 5]; 3 * size + 1];
        for (_, ends) in self.segments().filter(|&(line, _)| !position.open.has(line)) {
            let [(y, x), (to_y, to_x)] = ends.map(at);
            if to_y == y {
                canvas[y][x + 1..to_x].fill("-".into());
                continue;
            }
            for step in 1..3 {
                if to_x > x {
                    canvas[y + step][x + step] = "\\".into();
                } else {
                    canvas[y + step][x - step] = "/".into();
                }
            }
        }
        for (dots, owner) in self.owned_triangles(position) {
            let (y, x) =
                dots.map(at).into_iter().fold((0, 0), |sum, (y, x)| (sum.0 + y, sum.1 + x));
            canvas[y / 3][x / 3] = paint_player(owner, self.players()[owner]);
        }
        for dot in self.lattice.dots() {
            let (y, x) = at(dot);
            for (cell, digit) in canvas[y][x..].iter_mut().zip(number(dot).to_string().chars()) {
                *cell = digit.into();
            }
        }
        let rows: String =
            canvas.iter().map(|row| row.concat().trim_end().to_owned() + "\n").collect();
        format!(
            "{rows}\n   Triangles: A {}, B {}\n",
            position.owned[0].count(),
            position.owned[1].count()
        )
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        const HEIGHT: f32 = 0.87;
        /// The margin around the board, so that the outermost dots are not clipped.
        const EDGE: f32 = 0.2;
        let size = f32::from(self.lattice.size);
        let at = |(row, place): Dot| {
            (
                EDGE + (size - f32::from(row)) / 2.0 + f32::from(place),
                EDGE + f32::from(row) * HEIGHT,
            )
        };
        let triangles = self
            .owned_triangles(position)
            .map(|(dots, owner)| Shape::Triangle(dots.map(at), owner));
        let lines =
            self.segments().map(|(line, ends)| Shape::Line(ends.map(at), !position.open.has(line)));
        let dots = self.lattice.dots().map(|dot| Shape::Dot(at(dot), number(dot).to_string()));
        Some(Picture::new(
            (size + 2.0 * EDGE, size * HEIGHT + 2.0 * EDGE),
            triangles.chain(lines).chain(dots),
        ))
    }
}
