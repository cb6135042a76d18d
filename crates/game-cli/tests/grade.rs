//! Tests the `grade` command, which checks whether a bot (a user's program) plays perfectly. The test grades a bot on
//! small random games, and compares the verdicts with a simple reference implementation.
//!
//! The test runs its own executable both as the game's program and as the bot being graded.

use std::env;
use std::hash::BuildHasher;
use std::io::stdin;
use std::process::{Command, ExitCode, Stdio};

use game_kit::Notation;
use rustc_hash::FxBuildHasher;
use search::{Endless, Game, Moves, Score, Step};
use serde_json::Value;

/// Stops child processes from running the tests again. The test sets this environment variable in each child, and
/// `main` checks for it.
const IS_CHILD: &str = "GRADE_TEST_CHILD";
const PLACES: usize = 9;

/// A game on a random graph, whose `PLACES` vertices are called *places*. The players move one counter along the edges,
/// starting on the highest place. The game ends when the counter reaches place 0 or 1.
#[derive(clap::Args, Clone, Copy)]
struct Graph {
    #[arg(long)]
    graph: u64,
}

/// A move: the place that it leads to, and whether the same player moves again.
type Edge = (usize, bool);

impl Graph {
    fn random(self, what: (&str, usize, usize), count: usize) -> usize {
        FxBuildHasher.hash_one(FxBuildHasher.hash_one((self.graph, what))) as usize % count
    }

    /// Returns true if moves may lead to any place, so that positions can repeat. This holds for two thirds of the
    /// graphs. In the other graphs, moves lead only to lower places, so there are no cycles.
    fn repeats(self) -> bool {
        !self.graph.is_multiple_of(3)
    }

    fn edges(self, place: usize) -> Vec<Edge> {
        let count = if place < 2 { 0 } else { 2 + self.random(("count", place, 0), 2) };
        let reach = if self.repeats() { PLACES } else { place };
        let edge =
            |mv| (self.random(("to", place, mv), reach), self.random(("again", place, mv), 6) == 0);
        (0..count).map(edge).collect()
    }

    fn end(self, place: usize) -> Option<Score> {
        match place {
            0 => Some(-1),
            1 => Some(self.random(("end", 0, 0), 3) as Score - 1),
            _ => None,
        }
    }

    /// Returns the value of each place, by minimax to a depth that is enough to find any win. A place that is
    /// undecided at that depth is a draw.
    fn values(self) -> Vec<Score> {
        let mut values = vec![0; PLACES];
        for _ in 0..2 * PLACES {
            let best = |place| self.edges(place).into_iter().map(|edge| worth(&values, edge)).max();
            values = (0..PLACES).map(|place| self.end(place).or(best(place)).unwrap()).collect();
        }
        values
    }

    /// Returns the bot's move. The bot normally plays a move that keeps the value, but in about a third of the places
    /// it may play any move.
    fn bots_move(self, place: usize) -> usize {
        let values = self.values();
        let edges = self.edges(place);
        let is_careless = self.random(("careless", place, 0), 3) == 0;
        let is_fine = |&mv: &usize| is_careless || worth(&values, edges[mv]) == values[place];
        let fine: Vec<usize> = (0..edges.len()).filter(is_fine).collect();
        if self.graph.is_multiple_of(2) {
            // Prefer the highest place, away from the end of the game, so that this bot often gets into cycles.
            return fine.into_iter().max_by_key(|&mv| edges[mv].0).unwrap();
        }
        fine[self.random(("choice", place, 0), fine.len())]
    }

    /// Returns the worst result that an opponent can force on the bot from `place`. Play that lasts longer than `moves`
    /// moves is assumed to be in a cycle, and counts as a draw.
    fn worst(self, place: usize, is_bots_turn: bool, moves: usize) -> Score {
        let mut worst = vec![[0; 2]; PLACES];
        for _ in 0..moves {
            let from = |place: usize, is_bots_turn: bool| match self.end(place) {
                Some(end) if is_bots_turn => end,
                Some(end) => -end,
                None => {
                    let next = self.followed(place, is_bots_turn).into_iter();
                    next.map(|(to, turn)| worst[to][usize::from(turn)]).min().unwrap()
                }
            };
            worst = (0..PLACES).map(|place| [from(place, false), from(place, true)]).collect();
        }
        worst[place][usize::from(is_bots_turn)]
    }

    /// Returns `(next_place, is_bots_turn)` after each move from `place`. On the bot's turn, only the bot's chosen move
    /// is included. On the opponent's turn, every move is included.
    fn followed(self, place: usize, is_bots_turn: bool) -> Vec<(usize, bool)> {
        let mut edges = self.edges(place);
        if is_bots_turn && !edges.is_empty() {
            edges = vec![edges[self.bots_move(place)]];
        }
        edges.into_iter().map(|(to, again)| (to, is_bots_turn == again)).collect()
    }

    /// Returns true if the bot achieves the value of every position that it can meet, playing either side.
    fn bot_is_perfect(self) -> bool {
        let mut met = vec![(PLACES - 1, true), (PLACES - 1, false)];
        let mut next = 0;
        while let Some(&(place, is_bots_turn)) = met.get(next) {
            for later in self.followed(place, is_bots_turn) {
                if !met.contains(&later) {
                    met.push(later);
                }
            }
            next += 1;
        }
        let values = self.values();
        met.iter()
            .all(|&(place, turn)| !turn || self.worst(place, true, 4 * PLACES) == values[place])
    }
}

fn worth(values: &[Score], (to, again): Edge) -> Score {
    if again { values[to] } else { -values[to] }
}

impl Game for Graph {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, &place: &usize) -> Option<Score> {
        self.end(place)
    }

    fn moves(&self, &place: &usize) -> Moves<usize> {
        (0..self.edges(place).len()).collect()
    }

    fn play(&self, &place: &usize, mv: usize) -> Step<usize> {
        let (to, again) = self.edges(place)[mv];
        if again { Step::again(to) } else { Step::turn(to) }
    }

    fn key(&self, &place: &usize) -> usize {
        place
    }

    fn win(&self) -> Option<Score> {
        Some(1)
    }

    fn endless_play(&self, _: &usize) -> Option<Endless> {
        self.repeats().then_some(Endless::Draw)
    }
}

impl Notation for Graph {
    fn move_name(&self, _: &usize, mv: usize) -> String {
        format!("m{mv}")
    }

    fn draw(&self, place: &usize) -> String {
        format!("on {place}")
    }

    fn read_position(&self, text: &str) -> Option<Result<usize, String>> {
        Some(text.parse().or(Err("write a number".into())))
    }

    fn write_position(&self, place: &usize) -> Option<String> {
        Some(place.to_string())
    }
}

/// Runs the bot. Each input line is `position TEXT`, `start` or a list of moves. The bot assumes that a list of moves
/// begins at the game's default starting position.
fn act_as_bot(game: Graph) {
    for line in stdin().lines().map(Result::unwrap) {
        let play = |place, name: &str| game.edges(place)[name[1..].parse::<usize>().unwrap()].0;
        let place = match line.strip_prefix("position ") {
            Some(text) => text.parse().unwrap(),
            None if line == "start" => PLACES - 1,
            None => line.split("; ").fold(PLACES - 1, play),
        };
        println!("m{}", game.bots_move(place));
    }
}

/// Runs `grade`, and returns its exit status and output. `bot` is the bot's command, or `None` for `act_as_bot`.
fn grade(game: Graph, options: &str, bot: Option<&[&str]>) -> (i32, String) {
    let program = env::current_exe().unwrap();
    let seed = game.graph.to_string();
    let output = Command::new(&program)
        .args(["grade", "--graph", &seed])
        .args(options.split_whitespace())
        .arg("--")
        .args(bot.unwrap_or(&[program.to_str().unwrap(), "bot", &seed]))
        .env(IS_CHILD, "1")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn perfect_means_that_the_bot_always_gets_the_value() {
    let mut perfect = 0;
    let mut cycles = 0;
    for game in (0..120).map(|graph| Graph { graph }) {
        let options = if game.graph % 4 < 2 { "--send positions" } else { "" };
        let (status, text) = grade(game, options, None);
        let is_perfect = game.bot_is_perfect();
        let expected = (if is_perfect { 0 } else { 4 }, is_perfect);
        assert_eq!((status, text.contains("perfectly")), expected, "{}: {text}", game.graph);
        perfect += usize::from(is_perfect);
        if text.contains("fails to win") {
            cycles += 1;
            the_cycle_is_real(game);
        }
    }
    assert!((24..100).contains(&perfect) && cycles >= 5, "{perfect} perfect, {cycles} cycles");
}

/// Checks the cycle of moves that `grade` reports when the bot has a won position but never finishes the game.
///
/// The report has two lists of moves, `game` and `cycle`. This function checks that:
///
/// - The `game` list, without its last move, leads to a won position.
/// - The `cycle` list leads from that position back to the same position.
/// - On the bot's turns, `cycle` has the moves that the bot really plays.
fn the_cycle_is_real(game: Graph) {
    let report: Value = serde_json::from_str(&grade(game, "--json", None).1).unwrap();
    let moves = |field: &str| -> Vec<usize> {
        let names = report[field].as_array().unwrap().iter();
        names.map(|name| name.as_str().unwrap()[1..].parse().unwrap()).collect()
    };
    let way = moves("game");
    let first = way[..way.len() - 1].iter().fold(PLACES - 1, |place, &mv| game.edges(place)[mv].0);
    assert_eq!(game.values()[first], 1, "{report}");
    let mut place = first;
    let mut is_bots_turn = true;
    for mv in moves("cycle") {
        assert!(!is_bots_turn || mv == game.bots_move(place), "{report}");
        let (to, again) = game.edges(place)[mv];
        place = to;
        is_bots_turn = is_bots_turn == again;
    }
    assert_eq!((place, is_bots_turn), (first, true), "{report}");
}

/// Uses `cat` as the bot. `cat` echoes whatever `grade` sends, and `grade` quotes that illegal reply in its error
/// message. The message therefore shows what was sent.
fn a_start_that_is_given_as_text_is_sent_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cases");
    std::fs::write(&file, "position 5\n").unwrap();
    let file = file.to_str().unwrap();
    for (options, sent) in [
        (String::new(), "start"),
        ("--send positions".into(), "position 8"),
        ("--position 5".into(), "position 5"),
        (file.into(), "position 5"),
        ("--position 5 --send moves".into(), "start"),
        (format!("{file} --send moves"), "start"),
    ] {
        let (status, text) =
            grade(Graph { graph: 0 }, &format!("{options} --side A"), Some(&["cat"]));
        assert!(status == 4 && text.contains(&format!("It replies `{sent}`")), "{options}: {text}");
    }
}

fn main() -> ExitCode {
    if env::var_os(IS_CHILD).is_none() {
        perfect_means_that_the_bot_always_gets_the_value();
        if cfg!(unix) {
            a_start_that_is_given_as_text_is_sent_as_text();
        }
    } else if let [_, word, seed] = &env::args().collect::<Vec<_>>()[..]
        && word == "bot"
    {
        act_as_bot(Graph { graph: seed.parse().unwrap() });
    } else {
        return game_cli::run_with("graph", |game: Graph| Ok((game, PLACES - 1)));
    }
    ExitCode::SUCCESS
}
