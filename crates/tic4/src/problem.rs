//! The judge's question: which is x's first forced win?

use game_cli::{Allowance, Bits, Grid, Move, Problem, Searched, Session};
use search::Score;

use crate::rules::{Board, Rules, WIN};

const MAX_CELLS: u32 = 64;

#[derive(clap::Args)]
pub struct Options {
    /// The board, of at most 64 cells
    #[arg(long, value_name = "ROWSxCOLS", default_value = "4x4", value_parser = size)]
    size: Grid,
    /// How many in a row win
    #[arg(long, value_name = "K", default_value = "4")]
    line: u32,
}

fn size(text: &str) -> Result<Grid, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .map(|(rows, cols)| (rows.parse::<u32>(), cols.parse::<u32>()));
    match sides {
        Some((Ok(rows), Ok(cols))) if (1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) => {
            Ok(Grid { rows: rows as u8, cols: cols as u8 })
        }
        _ => Err(format!("give rows and columns, such as 6x5, that make 1 to {MAX_CELLS} cells")),
    }
}

pub struct Tic4 {
    /// Made once and never freed, so that each case's solver can borrow it for nothing.
    pub rules: &'static Rules,
    pub line: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Case {
    /// x's and o's.
    pub stones: [Bits; 2],
    /// In a file it is always x's turn, whatever the counts.
    pub turn: usize,
}

impl Tic4 {
    pub fn on(grid: Grid, line: u8) -> Self {
        Self { rules: Box::leak(Box::new(Rules::new(grid, line))), line }
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.rules.grid
    }
}

/// Tries to prove that the mover cannot win, first in the one-sided game.
///
/// That is mostly the far smaller search, but it is blind to the other side's threats, and may prove
/// nothing. So the two games take turns, with ever more nodes, and the table keeps what each has done.
fn is_held(rules: &Rules, board: &Board, session: &mut Session<&'static Rules>) -> Searched<bool> {
    const FIRST_NODES: u64 = 1 << 12;
    const REAL_SHARE: u64 = 32;
    let one_sided = rules.one_sided(board);
    let mut nodes = FIRST_NODES;
    while !session.is_nearly_spent() {
        for (board, nodes) in [(board, nodes / REAL_SHARE), (&one_sided, nodes)] {
            match session.ask_briefly(nodes, |solver| solver.reaches(board, WIN)) {
                Err(search::Error::Unproven(_)) => {}
                wins => return Ok(!wins?),
            }
        }
        nodes = nodes.saturating_mul(4);
    }
    Ok(false)
}

impl Problem for Tic4 {
    type Options = Options;
    type Game = &'static Rules;
    type Case = Case;
    type Answer = Option<Move>;

    const NAME: &str = "tic4";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = "Find the Winning Move (POJ 1568): x's first forced win at 4x4 tic-tac-toe";
    const UNIT: Score = WIN;

    fn new(&Options { size, line }: &Options) -> Result<Self, String> {
        let longest = size.rows.max(size.cols);
        if !(1..=longest.into()).contains(&line) {
            let Grid { rows, cols } = size;
            return Err(format!(
                "a {rows}x{cols} board has no line of {line}; --line can be 1 to {longest}"
            ));
        }
        Ok(Self::on(size, line as u8))
    }

    fn game(&self, _: &Case, _: Allowance) -> &'static Rules {
        self.rules
    }

    #[inline]
    fn position(rules: &&'static Rules, case: &Case) -> Board {
        rules.board([case.stones[case.turn], case.stones[1 - case.turn]])
    }

    fn moves_left(&self, case: &Case) -> u32 {
        self.grid().empty(case.stones).count()
    }

    #[inline]
    fn answer(
        _: &Case,
        board: &Board,
        session: &mut Session<Self::Game>,
    ) -> Searched<Option<Move>> {
        let rules = *session.game();
        if session.is_tuned() && rules.is_roomy(board) && is_held(rules, board, session)? {
            return Ok(None);
        }
        session.ask(|solver| solver.first_move_reaching(board, WIN))
    }

    fn answer_from(_: &Case, value: Score, best_move: Option<Move>) -> Option<Move> {
        best_move.filter(|_| value == WIN)
    }

    fn answer_within(_: &Case, _: Score, upper: Score) -> Option<Option<Move>> {
        (upper < WIN).then_some(None)
    }
}
