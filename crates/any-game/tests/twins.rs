//! Checks that `any-game` gives the same output as an ordinary solver for the same game written in Rust.
//!
//! This executable has three roles:
//!
//! - When run as `twins rules GAME`, it is a rules program: it answers the requests of `any-game` about `GAME`.
//! - Otherwise, if the environment variable `TWIN` is set, it is the *native solver*, which has the games compiled in.
//! - Otherwise it is the test, which compares `any-game` with the native solver. The test also tries rules programs
//!   written in Python and C++, if Python and a C++ compiler are installed.

use std::process::{Command, ExitCode};
use std::{env, fs, io};

use game_kit::Notation;
use search::{Endless, Game, Moves, Score, Step};
use serde_json::{Value, json};

const CARDS: [Score; 10] = [3, 8, 1, 2, 9, 4, 7, 6, 5, 10];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Twin {
    /// Domineering on a 4×4 board. A position is the mask of occupied cells, and the player to move.
    Domineering,
    /// The game of `examples/cards.cpp`. A position is the index range of the remaining cards.
    Cards,
    /// The players take turns to move one counter back 1 or 3 cells on a ring of 11 cells. The player who moves the
    /// counter to cell 0 wins.
    Ring,
}

type Pair = (usize, usize);

impl Twin {
    fn start(self) -> Pair {
        [(0, 0), (0, CARDS.len()), (7, 0)][self as usize]
    }
}

impl Game for Twin {
    type Position = Pair;
    type Move = usize;
    type Key = Pair;

    fn outcome(&self, position: &Pair) -> Option<Score> {
        self.moves(position).is_empty().then_some(if *self == Self::Cards { 0 } else { -1 })
    }

    fn moves(&self, &(first, second): &Pair) -> Moves<usize> {
        let is_legal = |&mv: &usize| match self {
            Self::Domineering => {
                [mv < 12, mv % 4 < 3][second] && [17, 3][second] << mv & first == 0
            }
            Self::Cards => mv < 2 && first < second,
            Self::Ring => first > 0 && [1, 3].contains(&mv),
        };
        (0..16).filter(is_legal).collect()
    }

    fn play(&self, &(first, second): &Pair, mv: usize) -> Step<Pair> {
        match self {
            Self::Domineering => Step::turn((first | [17, 3][second] << mv, 1 - second)),
            Self::Cards => {
                let card = CARDS[[first, second - 1][mv]];
                let rest = (first + 1 - mv, second - mv);
                if card % 3 == 0 { Step::again(rest) } else { Step::turn(rest) }.scoring(card)
            }
            Self::Ring => Step::turn(((first + 11 - mv) % 11, 0)),
        }
    }

    fn key(&self, position: &Pair) -> Pair {
        *position
    }

    fn win(&self) -> Option<Score> {
        (*self != Self::Cards).then_some(1)
    }

    fn endless_play(&self, _: &Pair) -> Option<Endless> {
        (*self == Self::Ring).then_some(Endless::Draw)
    }
}

impl Notation for Twin {
    fn move_name(&self, _: &Pair, mv: usize) -> String {
        if *self == Self::Cards { ["left", "right"][mv].into() } else { mv.to_string() }
    }

    fn draw(&self, &(first, second): &Pair) -> String {
        match self {
            Self::Cards => CARDS.map(|card| card.to_string())[first..second].join(" ") + "\n",
            _ => format!("{first}\n"),
        }
    }
}

/// Acts as the rules program for `game`.
fn serve(game: Twin) {
    let text = |position: &Pair| json!(position).to_string();
    println!(
        "{}",
        json!({ "start": text(&game.start()), "win": game.win(), "repeats": game == Twin::Ring })
    );
    for line in io::stdin().lines() {
        let position = serde_json::from_str(&line.unwrap()).unwrap();
        let written = |&mv: &usize| {
            let name = game.move_name(&position, mv);
            let step = game.play(&position, mv);
            json!({ "name": name, "to": text(step.position()), "points": step.points(), "again": step.moves_again() })
        };
        let moves: Vec<Value> = game.moves(&position).iter().map(written).collect();
        println!(
            "{}",
            json!({ "moves": moves, "outcome": game.outcome(&position), "draw": game.draw(&position) })
        );
    }
}

/// Checks that `any-game`, with `rules` as its rules program, prints the same output as the native solver for `game`.
/// Also checks that each of the two accepts the proof that the other wrote.
fn compare(game: &str, rules: &str) {
    let folder = tempfile::tempdir().unwrap();
    let own = env::current_exe().unwrap();
    let run = |is_rust: bool, words: &str| {
        let mut command = Command::new(if is_rust {
            own.as_path()
        } else {
            env!("CARGO_BIN_EXE_any-game").as_ref()
        });
        let options = if is_rust { ["--game", game] } else { ["--rules", rules] };
        command.args(words.split(' ')).args(options).current_dir(&folder).env("TWIN", "program");
        let output = command.output().unwrap();
        assert!(
            output.status.success() && !output.stdout.is_empty(),
            "{rules} {words}: {output:?}"
        );
        String::from_utf8(output.stdout).unwrap()
    };
    for words in ["solve", "solve --memory 20KiB", "explain", "explain --json"] {
        assert_eq!(run(false, words), run(true, words), "{rules} {words}");
    }
    assert_eq!(run(false, "prove --output theirs"), run(true, "prove --output ours"));
    assert_eq!(run(false, "verify ours"), run(true, "verify theirs"));
    println!("ok    {game} by {rules}");
}

fn main() -> ExitCode {
    #[derive(clap::Args)]
    struct Options {
        #[arg(long)]
        game: Twin,
    }

    if let [_, word, game] = &env::args().collect::<Vec<_>>()[..]
        && word == "rules"
    {
        serve(clap::ValueEnum::from_str(game, false).unwrap());
        return ExitCode::SUCCESS;
    }
    if env::var_os("TWIN").is_some() {
        return game_cli::run_with("twins", |Options { game }| Ok((game, game.start())));
    }
    let own = env::current_exe().unwrap();
    let here = env!("CARGO_MANIFEST_DIR");
    for game in ["domineering", "cards", "ring"] {
        compare(game, &format!("'{}' rules {game}", own.display()));
    }
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("games.py");
    let cards = folder.path().join("cards");
    fs::copy(format!("{here}/tests/games.py"), &script).unwrap();
    if Command::new("python3").arg("--version").output().is_ok() {
        for game in ["domineering", "ring"] {
            compare(game, &format!("python3 '{}' {game}", script.display()));
        }
    } else {
        println!("skip  Python: it is not installed");
    }
    match Command::new("g++").args(["examples/cards.cpp", "-o"]).arg(&cards).status() {
        Ok(_) => compare("cards", &format!("'{}'", cards.display())),
        Err(_) => println!("skip  C++: g++ is not installed"),
    }
    ExitCode::SUCCESS
}
