//! A user's own game as a program. In the test's scratch folder this is that program, and elsewhere it is the test.

use std::process::ExitCode;
use std::{env, fs};

use game_kit::Notation;
use game_testing::Output;
use search::{Endless, Game, Moves, Score, Step};

/// A file that only the scratch folder has. It names the game.
const MARK: &str = "act-as-the-program";

/// Players take the card at either end of a row, and score its worth. A multiple of 3 earns another turn. So there
/// are points far apart, extra turns, moves that become legal later, positions on the heap, and no hints.
struct Cards;

impl Game for Cards {
    type Position = Vec<Score>;
    type Move = Score;
    type Key = Vec<Score>;

    fn outcome(&self, row: &Vec<Score>) -> Option<Score> {
        row.is_empty().then_some(0)
    }

    fn moves(&self, row: &Vec<Score>) -> Moves<Score> {
        [row[0], row[row.len() - 1]].into_iter().take(row.len()).collect()
    }

    fn play(&self, row: &Vec<Score>, card: Score) -> Step<Vec<Score>> {
        let row = row.iter().copied().filter(|&other| other != card).collect();
        if card % 3 == 0 { Step::again(row) } else { Step::turn(row) }.scoring(card)
    }

    fn key(&self, row: &Vec<Score>) -> Vec<Score> {
        row.clone()
    }
}

impl Notation for Cards {
    fn move_name(&self, _: &Vec<Score>, card: Score) -> String {
        format!("take {card}")
    }

    fn draw(&self, row: &Vec<Score>) -> String {
        format!("{row:?}")
    }
}

#[derive(clap::Args)]
struct Options {
    #[arg(long, value_delimiter = ',', required = true)]
    cards: Vec<Score>,
}

/// Players move one counter down a track, by 2 or 3, and whoever lands on 0 wins. On a ring the counter goes round.
/// On a straight track it stops at 0.
#[derive(clap::Args)]
struct Track {
    #[arg(long)]
    from: u32,
    #[arg(long)]
    ring: Option<u32>,
}

impl Game for Track {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &at: &u32) -> Option<Score> {
        (at == 0).then_some(-1)
    }

    fn moves(&self, _: &u32) -> Moves<u32> {
        (2..=3).collect()
    }

    fn play(&self, &at: &u32, by: u32) -> Step<u32> {
        Step::turn(self.ring.map_or(at.saturating_sub(by), |ring| (at + ring - by) % ring))
    }

    fn key(&self, &at: &u32) -> u32 {
        at
    }

    fn endless_play(&self, _: &u32) -> Option<Endless> {
        self.ring.map(|_| Endless::Draw)
    }
}

impl Notation for Track {
    fn move_name(&self, _: &u32, by: u32) -> String {
        by.to_string()
    }

    fn draw(&self, at: &u32) -> String {
        format!("at {at}")
    }
}

/// The value and the first best move, by a loop over the rows from the shortest.
fn by_a_loop(cards: &[Score]) -> (Score, Score) {
    let mut shorter = vec![(0, 0); cards.len() + 1];
    for length in 1..=cards.len() {
        let take = |card: Score, rest: Score| {
            (if card % 3 == 0 { card + rest } else { card - rest }, card)
        };
        let best = |from: usize| {
            let (first, last) = (
                take(cards[from], shorter[from + 1].0),
                take(cards[from + length - 1], shorter[from].0),
            );
            if last.0 > first.0 { last } else { first }
        };
        shorter = (0..=cards.len() - length).map(best).collect();
    }
    shorter[0]
}

fn run(words: &str, input: &str) -> Output {
    let program = env::current_exe().unwrap().display().to_string();
    game_testing::run(&program, &words.split(' ').collect::<Vec<_>>(), input)
}

#[track_caller]
fn check(words: &str, input: &str, status: i32, part: &str) -> String {
    let output = run(words, input);
    assert!(
        output.status == Some(status) && (output.out.clone() + &output.err).contains(part),
        "{words}: {output:?}"
    );
    output.out
}

fn every_command_runs() {
    // A takes 3 and moves again, then 8; B takes 2, and A the 1.
    let (small, lines) =
        ("--cards 3,8,1,2", "\u{feff}start\r\n\r\ntake 3; take 8\rA:take 2 B:take 3\n");
    let values = "value 10 for A; best move take 3\nvalue -10 for B; best move take 2\nvalue 8 for B; best move take 8\n";
    assert_eq!(check(&format!("{small} -"), lines, 0, ""), values);
    check(
        &format!("{small} -"),
        "start\ntake 8\n",
        1,
        "<stdin>:2: move 1, at `take 8`, is not a legal move",
    );
    check(&format!("solve {small} --json"), "", 0, r#""value":10,"move":"take 3""#);
    check(&format!("explain {small} --after take,2"), "", 0, "throws away 18");
    check(&format!("tree {small}"), "", 0, "A wins by 10");
    check(&format!("compare {small}"), "", 0, "proof-number    value 10 for A");
    check(&format!("play {small} --second"), "take 2\n", 0, "Game over: A wins by 10.");
    assert!(!check("--help", "", 0, "--cards").contains("judge"));

    check(&format!("prove {small} --output s -"), lines, 0, values);
    check(&format!("verify {small} s -"), lines, 0, "verified: value -10 for B\n");
    check(&format!("verify {small} s"), "", 1, "3 cases for 1 position");
    check("verify --cards 3,8,1,2,5 s -", "start\nstart\nstart\n", 1, "does not prove");
    check(&format!("verify {small} --memory 1B s -"), lines, 3, "memory ran out");
    check(&format!("prove {small} --output s"), "", 1, "not about just these cases");
    check(&format!("prove {small} --output s -"), lines, 0, values);
    let bytes = fs::read("s").unwrap();
    for place in 0..bytes.len() {
        fs::write("s", [&bytes[..place], &[bytes[place] ^ 1], &bytes[place + 1..]].concat())
            .unwrap();
        check(&format!("verify {small} s -"), lines, 1, "refused");
    }
}

fn journals_and_jobs_reach_the_answer() {
    let row: Vec<Score> = (1..=90).map(|card| card * card * 7919 % 10_007).collect();
    let option =
        format!("--cards {}", row.iter().map(Score::to_string).collect::<Vec<_>>().join(","));
    let (value, best) = by_a_loop(&row);
    let answer = format!("value {value} for A; best move take {best}\n");

    let resume = format!("{option} --threads 1 --node-limit 3000 --journal resumed");
    assert!(matches!((0..200).position(|_| run(&resume, "").out == answer), Some(1..)));
    check("--cards 1,2 --journal resumed", "", 0, "about another position, game or options");

    let jobs = || Some(check(&format!("split {option} --jobs 2 --journal divided"), "", 0, ""));
    let rounds =
        std::iter::from_fn(jobs).take(200).take_while(|jobs| !jobs.is_empty()).map(|jobs| {
            let lines: String =
                jobs.lines().map(|job| check(&format!("work {job}"), "", 0, "job:")).collect();
            fs::write("divided", fs::read_to_string("divided").unwrap() + &lines).unwrap();
        });
    assert!((1..200).contains(&rounds.count()));
    check(&format!("{option} --node-limit 100 --journal divided"), "", 0, &answer);
}

/// On the straight track the mover loses on 0, 4, 5, 9, 10 and so on. On a ring of 1,000 the mover loses on the
/// multiples of 5, and wins two or three places above one. From any other place, play goes on for ever.
fn long_and_repeating_games_have_the_commands() {
    for (track, value, result) in [
        ("--from 100001", "value 1 for A", "A wins by 1"),
        ("--from 500 --ring 1000", "value -1 for A", "B wins by 1"),
        ("--from 496 --ring 1000", "value 0 for A", "it is a draw"),
    ] {
        let answer = format!("{value}; best move 2");
        check(track, "", 0, &answer);
        check(&format!("explain {track}"), "", 0, result);
        check(&format!("play {track} --second"), "quit\n", 0, result);
        fs::remove_file("s").unwrap();
        check(&format!("prove {track} --output s"), "", 0, &answer);
        check(&format!("verify {track} s"), "", 0, value);
    }
}

fn main() -> ExitCode {
    match fs::read_to_string(MARK).as_deref() {
        Ok("cards") => {
            return game_cli::run_with("cards", |options: Options| Ok((Cards, options.cards)));
        }
        Ok(_) => {
            return game_cli::run_with("track", |track @ Track { from, .. }| Ok((track, from)));
        }
        Err(_) => {}
    }
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();
    fs::write(MARK, "cards").unwrap();
    every_command_runs();
    journals_and_jobs_reach_the_answer();
    fs::write(MARK, "track").unwrap();
    long_and_repeating_games_have_the_commands();
    ExitCode::SUCCESS
}
