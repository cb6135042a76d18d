//! The game as people play it.

use game_cli::{Label, Move, Shape, Show, Sketch, listed, paint_player};

use crate::board::{Dot, number};
use crate::problem::{Case, TriangleWar};

impl TriangleWar {
    /// Why two numbers are not a legal move, and what would be.
    #[cold]
    pub fn why_not(&self, case: &Case, (a, b): (u64, u64)) -> (String, String) {
        let board = self.board();
        let dots = 1..=board.dots().count() as u64;
        if let Some(stray) = [a, b].into_iter().find(|dot| !dots.contains(dot)) {
            let help = format!("at --size {} the dots are 1 to {}", board.size, dots.end());
            return (format!("there is no dot {stray}"), help);
        }
        if let Some(earlier) =
            case.history().iter().position(|&line| Some(line) == board.joining(a, b))
        {
            return (
                format!("line {a} {b} is drawn already"),
                format!("it was move {}; choose another", earlier + 1),
            );
        }
        let help = format!(
            "dot {a} joins {}",
            listed(dots.filter(|&dot| board.joining(a, dot).is_some()))
        );
        match a == b {
            true => (format!("a line cannot join dot {a} to itself"), help),
            false => (format!("dots {a} and {b} are not neighbours"), help),
        }
    }

    /// Each line with its two dots.
    fn segments(&self) -> impl Iterator<Item = (Move, [Dot; 2])> {
        let dots: Vec<Dot> = self.board().dots().collect();
        self.board()
            .numbered
            .iter()
            .map(move |&(line, ends)| (line, ends.map(|dot| dots[usize::from(dot) - 1])))
    }

    /// Each owned triangle's dots, with its owner.
    fn claims(&self, case: &Case) -> impl Iterator<Item = ([Dot; 3], usize)> {
        self.board().corners().into_iter().filter_map(|(triangle, dots)| {
            Some((dots, case.owned.iter().position(|owned| owned.has(triangle))?))
        })
    }
}

impl Show for TriangleWar {
    const PLAYERS: [&str; 2] = ["A", "B"];
    const HAS_MARGIN: bool = true;
    const DRAWS_LABELS: bool = false;

    fn start(&self) -> Case {
        Case::new(self.board())
    }

    fn to_move(case: &Case) -> usize {
        case.turn
    }

    fn after(&self, case: &Case, line: Move) -> Case {
        let mut next = case.clone();
        next.draw(self.board(), line);
        next
    }

    fn move_name(&self, _: &Case, line: Move) -> String {
        let dots = self.board().numbered.iter().find(|&&(other, _)| other == line);
        dots.map(|(_, [a, b])| format!("{a} {b}")).unwrap_or_default()
    }

    fn find_move(&self, case: &Case, dots: (u64, u64)) -> Result<Move, String> {
        case.open_line(self.board(), dots).ok_or_else(|| {
            let (cause, help) = self.why_not(case, dots);
            format!("{cause}; {help}")
        })
    }

    /// Rows of dots are three lines apart, and neighbours in a row six columns.
    fn draw(&self, case: &Case, _: &[Label]) -> String {
        let size = usize::from(self.board().size);
        let at = |(row, place): Dot| {
            (3 * usize::from(row), 3 + 3 * (size - usize::from(row)) + 6 * usize::from(place))
        };
        let mut canvas = vec![vec![String::from(" "); 6 * size + 5]; 3 * size + 1];
        for (_, ends) in self.segments().filter(|&(line, _)| !case.open.has(line)) {
            let [(y, x), (to_y, to_x)] = ends.map(at);
            match (to_y > y, to_x > x) {
                (false, _) => canvas[y][x + 1..to_x].fill("-".into()),
                (true, false) => (1..3).for_each(|step| canvas[y + step][x - step] = "/".into()),
                (true, true) => (1..3).for_each(|step| canvas[y + step][x + step] = "\\".into()),
            }
        }
        for (dots, owner) in self.claims(case) {
            let (y, x) =
                dots.map(at).into_iter().fold((0, 0), |sum, (y, x)| (sum.0 + y, sum.1 + x));
            canvas[y / 3][x / 3] = paint_player(owner, Self::PLAYERS[owner]);
        }
        for dot in self.board().dots() {
            let (y, x) = at(dot);
            for (cell, digit) in canvas[y][x..].iter_mut().zip(number(dot).to_string().chars()) {
                *cell = digit.into();
            }
        }
        let rows: String =
            canvas.iter().map(|row| row.concat().trim_end().to_owned() + "\n").collect();
        format!("{rows}\n   Triangles: A {}, B {}\n", case.owned[0].count(), case.owned[1].count())
    }

    fn sketch(&self, case: &Case) -> Sketch {
        const HEIGHT: f32 = 0.87;
        let size = f32::from(self.board().size);
        let at = |(row, place): Dot| {
            ((size - f32::from(row)) / 2.0 + f32::from(place), f32::from(row) * HEIGHT)
        };
        let triangles = self.claims(case).map(|(dots, owner)| Shape::Triangle(dots.map(at), owner));
        let lines =
            self.segments().map(|(line, ends)| Shape::Line(ends.map(at), !case.open.has(line)));
        Sketch { size: (size, size * HEIGHT), shapes: triangles.chain(lines).collect() }
    }
}
