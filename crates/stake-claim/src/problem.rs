//! The judge's question: which is the first best move, and what does it score?

use game_cli::{Allowance, Bits, Grid, Move, Problem, Searched, Session, size_up_to};
use search::Score;

use crate::rules::{Board, Rules};

pub const MAX_SIDE: u8 = 8;
/// Beyond this many empty cells, a search without a limit is most likely a mistake.
const MOST_WITHOUT_LIMIT: u32 = 25;

#[derive(clap::Args)]
pub struct Options {
    /// The side of the board, 1 to 8 [default: 4 for play, and otherwise any]
    #[arg(long, value_name = "N", value_parser = size_up_to::<MAX_SIDE>)]
    size: Option<u8>,
}

pub struct StakeClaim {
    /// For new boards. One that is read has its own.
    pub side: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub side: u8,
    /// Player 0's and player 1's.
    pub stones: [Bits; 2],
}

impl Case {
    pub fn grid(&self) -> Grid {
        Grid { rows: self.side, cols: self.side }
    }

    pub fn empty(&self) -> Bits {
        self.grid().empty(self.stones)
    }

    pub fn turn(&self) -> usize {
        usize::from(self.stones[0].count() > self.stones[1].count())
    }

    /// Could a game have these counts, and go on?
    pub fn is_legal(&self) -> bool {
        let [zeros, ones] = self.stones.map(Bits::count);
        (ones..=ones + 1).contains(&zeros) && self.empty().any()
    }
}

impl Problem for StakeClaim {
    type Options = Options;
    type Game = Rules;
    type Case = Case;
    type Answer = (Option<Move>, Score);

    const NAME: &str = "stake-claim";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str =
        "Stake Your Claim (POJ 3317): the best move, and its score with perfect play";
    const ONLY_FOR: &[(&str, &[&str])] = &[("size", &["generate", "play", "stress"])];

    fn new(options: &Options) -> Result<Self, String> {
        Ok(Self { side: options.size })
    }

    fn game(&self, case: &Case, allowance: Allowance) -> Rules {
        Rules::new(case.grid(), [case.stones[case.turn()], case.stones[1 - case.turn()]], allowance)
    }

    fn game_bytes(rules: &Rules) -> usize {
        rules.bytes()
    }

    fn position(rules: &Rules, _: &Case) -> Board {
        rules.start()
    }

    fn moves_left(&self, case: &Case) -> u32 {
        case.empty().count()
    }

    fn answer(_: &Case, board: &Board, session: &mut Session<Rules>) -> Searched<Self::Answer> {
        let solution = session.ask(|solver| solver.solve(board))?;
        Ok((solution.best_move, solution.value))
    }

    fn answer_from(_: &Case, value: Score, best_move: Option<Move>) -> Self::Answer {
        (best_move, value)
    }

    fn needs_limit(case: &Case) -> Option<String> {
        let empty = case.empty().count();
        (empty > MOST_WITHOUT_LIMIT).then(|| {
            format!(
                "this board has {empty} empty cells; more than {MOST_WITHOUT_LIMIT} need a limit"
            )
        })
    }
}
