//! Reads and writes the judge's input, which has two forms.
//!
//! The *plain form* is used by the online judge POJ. It starts with the number of games, and the games follow.
//!
//! The *block form* is used by the online judges ZOJ and UVa. It starts with the number of blocks, and the blocks
//! follow. Each block is a blank line and then a complete input in the plain form.

use std::fmt::Write;
use std::time::Duration;

use game_shell::notation::Notation;
use game_shell::problem::Case;
use game_shell::text::counted;
use judge::{CaseOf, Format, Input, InputError, Problem, Statement, Syntax};
use search::Game;

use super::TriangleWar;
use crate::lattice::MAX_SIZE;
use crate::rules::Position;

const GAMES_HELP: &str =
    "start with the number of games; then give each as a number m and m pairs of dots";
const COUNT_HELP: &str = "make the counts agree with the games and moves that follow them";
const MOVE_HELP: &str = "a move is two neighbouring dots on one line, such as `2 4`";

#[derive(Default)]
pub struct Reader {
    is_started: bool,
    /// The number of blocks that the input declares, or `None` if the input is in the plain form.
    blocks: Option<u64>,
    /// The number of the current block, counting from 1.
    block: u64,
    /// The number of games that the current block declares. In the plain form, this is the number of games in the whole
    /// input.
    games: u64,
    /// The number of the current game within its block, counting from 1.
    game: u64,
}

impl Reader {
    /// Returns whether the input read so far has been recognised as the block form.
    pub fn is_in_blocks(&self) -> bool {
        self.blocks.is_some()
    }

    /// Reads the first numbers of the input, and decides whether the input is in the plain form or the block form.
    ///
    /// To decide, this function may have to read the first game's number of moves. If so, it returns that number,
    /// because the caller cannot read it again. Otherwise it returns `None`.
    fn start(&mut self, input: &mut Input) -> Result<Option<u64>, InputError> {
        self.is_started = true;
        self.games = input.number("the number of games", GAMES_HELP)?;
        if self.games == 0 || !input.was_alone() {
            return Ok(None);
        }
        let second = input.number("game 1's number of moves", GAMES_HELP)?;
        input.start_case_here();
        let is_alone = input.was_alone();
        if second == 0 || !input.lone_number_follows() {
            return Ok(Some(second));
        }
        if !is_alone {
            return Err(input.fault_in_case("expected a number of moves, found a move", GAMES_HELP));
        }
        input.expect_gap();
        self.blocks = Some(self.games);
        self.block = 1;
        self.games = second;
        Ok(None)
    }

    /// Starts reading the next block and returns `true`. If no block is left, checks that the input ends and
    /// returns `false`.
    fn next_block(&mut self, input: &mut Input) -> Result<bool, InputError> {
        let Some(blocks) = self.blocks.filter(|&blocks| self.block < blocks) else {
            if self.blocks.is_some() {
                input.allow_gap();
            }
            let declared =
                self.blocks.map_or(counted(self.games, "game"), |blocks| counted(blocks, "block"));
            input.finish(&format!("the count says {declared}, but more follows"), COUNT_HELP)?;
            return Ok(false);
        };
        self.block += 1;
        self.game = 0;
        self.games = input.number(&format!("block {} of {blocks}", self.block), COUNT_HELP)?;
        input.start_case_here();
        input.expect_gap();
        if self.games == 0 {
            return Err(input.fault_in_item(
                "this block has no games",
                "remove it, and lower the count of blocks",
            ));
        }
        Ok(true)
    }
}

#[cold]
fn in_move(fault: InputError, game: u64, count: u64, moves: u64) -> InputError {
    fault.labelled(format!("game {game}, move {count} of {moves}"))
}

impl TriangleWar {
    #[inline]
    fn read_game(
        &self,
        number: u64,
        moves: u64,
        input: &mut Input,
    ) -> Result<Position, InputError> {
        let lattice = self.lattice();
        if moves > lattice.numbered.len() as u64 {
            let cause =
                format!("a game of {moves} moves, on a board of {} lines", lattice.numbered.len());
            return Err(input
                .fault_in_case(cause, "correct the number, or choose a larger board with --size"));
        }
        let rules = self.rules();
        let mut position = self.rules().start();
        let done = input.plain_pairs(moves, |dots| {
            let Some(line) = rules.open_line(&position, dots) else { return false };
            rules.advance(&mut position, line);
            true
        });
        for count in done + 1..moves + 1 {
            let label = move |fault: InputError| in_move(fault, number, count, moves);
            let dots = input.pair("the next move", MOVE_HELP).map_err(label)?;
            let Some(line) = rules.open_line(&position, dots) else {
                let (cause, help) = rules.why_not(&position, dots);
                let fault = label(input.fault_in_item(cause, help)).illegal();
                if input.keeps_going {
                    // Skip the rest of this game, so that reading can continue with the next game.
                    for _ in count..moves {
                        input.pair("the next move", MOVE_HELP)?;
                    }
                }
                return Err(fault);
            };
            input.expect_line(|| rules.move_name(&position, line));
            rules.advance(&mut position, line);
        }
        Ok(position)
    }
}

const FORMAT: &str = "\
Input: the number of games. Each game is a number m, then the m lines drawn so
far, in order, as pairs of dots. A starts. The block form of ZOJ and UVa is
read too. Output: the winner of each game under perfect play.

  1         prints  Game 1: B wins.            1
  6                                           2 3
  2 4  4 5  5 9  3 6  2 5  3 5               4 5 6
                                            7 8 9 10";

impl Format for TriangleWar {
    type Reader = Reader;

    const STATEMENT: Statement = Statement {
        // A row such as `xoo` probably comes from another game's input. Because `marks` lists `x` and `o`, such a row
        // is reported as an error. Otherwise it would be skipped as a heading.
        syntax: Syntax { opener: None, closer: None, marks: b"xo", resizing: "" },
        format: FORMAT,
        prompt: "Type the number of games; for each, the number of moves, then pairs like `2 4`.",
        time_limit: Duration::from_secs(1),
        memory_limit: 64,
    };

    fn from_case_word(word: &str) -> Option<(Self, Position)> {
        let (size, drawn) = word.split_once(':')?;
        let problem =
            Self::new(size.parse().ok().filter(|size| (1..=MAX_SIZE).contains(size))?, false);
        let mut position = problem.start();
        for name in drawn.split_terminator(',') {
            let line = problem.rules().read_move(&position, name)?.ok()?;
            position = problem.after(&position, line);
        }
        Some((problem, position))
    }

    #[inline(always)]
    fn read(
        &self,
        reader: &mut Reader,
        input: &mut Input,
    ) -> Result<Option<CaseOf<Self>>, InputError> {
        let moves = if reader.is_started {
            None
        } else {
            reader.start(input).map_err(InputError::fatal)?
        };
        if reader.game == reader.games && !reader.next_block(input).map_err(InputError::fatal)? {
            return Ok(None);
        }
        reader.game += 1;
        let moves = match moves {
            Some(moves) => moves,
            None => {
                let label = |fault: InputError| {
                    fault.labelled(format!("game {} of {}", reader.game, reader.games))
                };
                let moves =
                    input.number("the next game's number of moves", COUNT_HELP).map_err(label)?;
                input.start_case_here();
                moves
            }
        };
        let position = self.read_game(reader.game, moves, input)?;
        Ok(Some(Case {
            position,
            number: reader.game,
            follows_gap: reader.game == 1 && reader.block > 1,
            doubt: None,
        }))
    }

    fn story(&self, position: &Position) -> String {
        let mut text = String::new();
        for (number, (now, line)) in
            (1..).zip(self.situation(&self.start()).along(position.history()))
        {
            let closed = self.rules().play(&now.position, line).points();
            let closes = if closed > 0 {
                format!(" closes {}", counted(closed, "triangle"))
            } else {
                String::new()
            };
            let _ = writeln!(text, "{number:>4}. {}{closes}", now.signed_move(line));
        }
        text
    }

    fn other_form(&self) -> Option<(Self, &'static str)> {
        let how = if self.writes_blocks { "without --blocks" } else { "with --blocks" };
        Some((Self::new(self.lattice().size, !self.writes_blocks), how))
    }

    fn rule_options(&self) -> String {
        match self.lattice().size {
            3 => String::new(),
            size => format!("--size {size}"),
        }
    }

    fn starts_case(line: &str) -> bool {
        line.parse::<u64>().is_ok()
    }

    fn beyond_limits(&self, position: &Position) -> Vec<String> {
        let moves = position.history().len();
        let is_short = self.lattice().size >= 3 && moves < 6;
        if !is_short {
            return Vec::new();
        }
        vec![format!("this game has {}; the problem requires at least 6", counted(moves, "move"))]
    }

    /// Appends `position` to `out`, as game number `index` (from 0) in a file of `count` games.
    ///
    /// In the block form, successive blocks hold 1, 2, 3, 1, 2, 3, … games. The blocks are this small so that even a
    /// short file has several of them.
    fn write_case(&self, position: &Position, index: u64, count: u64, out: &mut String) {
        let block_at = |index: u64| [1, 2, 0, 3, 0, 0][(index % 6) as usize].min(count - index);
        if index == 0 {
            let blocks = count / 6 * 3 + [0, 1, 2, 2, 3, 3][(count % 6) as usize];
            let _ = writeln!(out, "{}", if self.writes_blocks { blocks } else { count });
        }
        if self.writes_blocks && block_at(index) > 0 {
            let _ = writeln!(out, "\n{}", block_at(index));
        }
        let _ = writeln!(out, "{}", position.history().len());
        for &line in position.history() {
            let _ = writeln!(out, "{}", self.rules().move_name(position, line));
        }
    }

    fn ending(count: u64) -> &'static str {
        if count == 0 { "0\n" } else { "" }
    }
}
