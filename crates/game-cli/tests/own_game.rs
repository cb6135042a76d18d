//! Tests the commands end to end on three small games.
//!
//! The test runs its own executable as the program under test. `main` acts as that program when the current directory
//! contains the `MARK` file.

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use game_kit::Notation;
use search::{Endless, Game, Moves, Score, Step};

/// The name of a file in the test's scratch folder. The file's contents select the game that the program plays.
const MARK: &str = "act-as-the-program";

/// Players take the card at either end of a row, and score the card's value. Taking a card whose value is a multiple of
/// 3 earns another turn.
///
/// This game tests several awkward features at once. It has a wide range of scores, extra turns, and moves that become
/// legal only later in the game. Its positions are heap-allocated, and it gives the search no hints such as
/// `Game::bounds`.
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

/// Players move one counter down a track of numbered *places*, by 2 or 3. The player who lands on 0 wins. With
/// `--ring`, the track is a ring, and a counter that passes 0 wraps around. Otherwise the track is straight, and the
/// counter stops at 0.
#[derive(clap::Args)]
struct Track {
    #[arg(long)]
    from: u32,
    #[arg(long)]
    ring: Option<u32>,
    /// Makes the game implement `index_of` for a ring. Place `n` has the index `n * stride`.
    #[arg(long)]
    stride: Option<usize>,
    /// A suffix for `write_position` to append. `read_position` cannot parse the resulting text.
    #[arg(long)]
    suffix: Option<String>,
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

    fn index_count(&self) -> usize {
        self.ring.unwrap_or(0) as usize * self.stride.unwrap_or(0)
    }

    fn index_of(&self, &at: &u32) -> Option<usize> {
        Some(at as usize * self.stride?)
    }

    fn position_at(&self, index: usize) -> Option<u32> {
        let stride = self.stride?;
        index.is_multiple_of(stride).then_some((index / stride) as u32)
    }
}

impl Notation for Track {
    fn move_name(&self, _: &u32, by: u32) -> String {
        by.to_string()
    }

    fn draw(&self, at: &u32) -> String {
        format!("at {at}")
    }

    fn read_position(&self, text: &str) -> Option<Result<u32, String>> {
        Some(text.parse().or(Err("write a number".into())))
    }

    fn write_position(&self, at: &u32) -> Option<String> {
        Some(format!("{at}{}", self.suffix.as_ref()?))
    }
}

/// Player A takes 1 or 3 matches, player B takes 1 or 2, and whoever takes the last match wins. `--mistake` turns on a
/// typical beginner's bug.
#[derive(clap::Args)]
struct Matches {
    #[arg(long)]
    heap: u32,
    #[arg(long, default_value = "")]
    mistake: String,
    /// An option that does nothing. It exists only so that its name clashes with the `--side` option of `grade`.
    #[arg(long)]
    side: bool,
}

/// The number of matches left, and whether it is A's turn.
type Heap = (u32, bool);

impl Game for Matches {
    type Position = Heap;
    type Move = u32;
    type Key = Heap;

    fn outcome(&self, heap: &Heap) -> Option<Score> {
        (heap.0 == 0).then_some(-1)
    }

    fn moves(&self, &(left, is_a): &Heap) -> Moves<u32> {
        let legal = [1, if is_a { 3 } else { 2 }].into_iter().filter(|&take| take <= left);
        match &*self.mistake {
            "hash-set" => legal.collect::<HashSet<_>>().into_iter().collect(),
            "passes" => [0].into_iter().chain(legal).collect(),
            _ => legal.collect(),
        }
    }

    fn play(&self, &(left, is_a): &Heap, take: u32) -> Step<Heap> {
        Step::turn((left - take, !is_a))
    }

    fn key(&self, &(left, is_a): &Heap) -> Heap {
        (left, is_a && self.mistake != "key")
    }

    fn index_count(&self) -> usize {
        if self.mistake == "index" { 100 } else { 0 }
    }

    fn index_of(&self, heap: &Heap) -> Option<usize> {
        (self.mistake == "index").then_some(heap.0 as usize)
    }

    fn candidates(&self, heap: &Heap) -> Moves<u32> {
        if self.mistake == "candidates" { [7].into_iter().collect() } else { self.moves(heap) }
    }
}

impl Notation for Matches {
    fn move_name(&self, &(left, _): &Heap, take: u32) -> String {
        if self.mistake == "names" && left == 5 { "take".into() } else { take.to_string() }
    }

    fn draw(&self, heap: &Heap) -> String {
        format!("{} left", heap.0)
    }
}

/// Returns the value and the first best move in `Cards`, by dynamic programming over ever longer parts of the row.
fn by_a_loop(cards: &[Score]) -> (Score, Score) {
    let mut shorter = vec![(0, 0); cards.len() + 1];
    for length in 1..=cards.len() {
        let take = |card: Score, rest: Score| {
            (if card % 3 == 0 { card + rest } else { card - rest }, card)
        };
        let best = |from: usize| {
            let first = take(cards[from], shorter[from + 1].0);
            let last = take(cards[from + length - 1], shorter[from].0);
            if last.0 > first.0 { last } else { first }
        };
        shorter = (0..=cards.len() - length).map(best).collect();
    }
    shorter[0]
}

#[derive(Debug, PartialEq)]
struct Output {
    status: Option<i32>,
    out: String,
    err: String,
}

fn run(words: &str, input: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(words.split(' ')).env_remove("CLICOLOR_FORCE").stdin(file.reopen().unwrap());
    let output = command.output().unwrap();
    let out = String::from_utf8_lossy(&output.stdout).into();
    let err = String::from_utf8_lossy(&output.stderr).into();
    Output { status: output.status.code(), out, err }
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
    // Best play: A takes 3, moves again and takes 8. Then B takes 2, and A takes 1.
    let small = "--cards 3,8,1,2";
    let lines = "\u{feff}start\r\n\r\ntake 3; take 8\rA:take 2 B:take 3\n";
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
    // `--list` names each position here by the moves that lead to it. The listed value then includes the points that
    // those moves scored, just as the value from `solve` does.
    let listed = check(&format!("table {small} --list"), "", 0, "11 positions: ");
    assert!(
        listed
            .starts_with("start: value 10; best move take 3\ntake 3: value 10; best move take 8\n")
    );
    assert!(!check("--help", "", 0, "--cards").contains("judge"));

    check(&format!("prove {small} --output s -"), lines, 0, values);
    check(&format!("verify {small} s -"), lines, 0, "verified: value -10 for B\n");
    check(&format!("verify {small} s"), "", 1, "3 cases for 1 position");
    check("verify --cards 3,8,1,2,5 s -", "start\nstart\nstart\n", 1, "does not prove");
    check(&format!("verify {small} --memory 1B s -"), lines, 3, "memory ran out");
    check(&format!("prove {small} --output s"), "", 1, "not a proof of exactly these cases");
    check(&format!("prove {small} --output s -"), lines, 0, values);
    let bytes = fs::read("s").unwrap();
    for place in 0..bytes.len() {
        fs::write("s", [&bytes[..place], &[bytes[place] ^ 1], &bytes[place + 1..]].concat())
            .unwrap();
        check(&format!("verify {small} s -"), lines, 1, "refused");
    }
}

/// Returns the `--cards` option for a row of `cards` cards, and the expected output of `solve`.
fn row_of(cards: Score) -> (String, String) {
    let row: Vec<Score> = (1..=cards).map(|card| card * card * 7919 % 10_007).collect();
    let (value, best) = by_a_loop(&row);
    let words = row.iter().map(Score::to_string).collect::<Vec<_>>();
    (
        format!("--cards {}", words.join(",")),
        format!("value {value} for A; best move take {best}\n"),
    )
}

fn journals_and_jobs_reach_the_answer() {
    let (option, answer) = row_of(90);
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

/// On the straight track, the player to move loses if the counter is on 0, 4, 5, 9, 10 and so on.
///
/// On a ring of 1,000 places, the player to move loses if the counter is on a multiple of 5, and wins if it is two or
/// three places above a multiple of 5. From any other place, play goes on for ever.
fn long_and_repeating_games_have_the_commands() {
    for (track, value, result, verified) in [
        ("--from 100001", "value 1 for A", "A wins by 1", "value 1 for A"),
        ("--from 500 --ring 1000", "value -1 for A", "B wins by 1", "value at most -1 for A"),
        ("--from 1 --position 496 --ring 1000", "value 0 for A", "it is a draw", "value 0 for A"),
    ] {
        let answer = format!("{value}; best move 2");
        check(track, "", 0, &answer);
        check(&format!("explain {track}"), "", 0, result);
        check(&format!("play {track} --second"), "quit\n", 0, result);
        fs::remove_file("s").unwrap();
        check(&format!("prove {track} --output s"), "", 0, &answer);
        check(&format!("verify {track} s"), "", 0, verified);
        check(&format!("table {track} --output t"), "", 0, "positions: ");
        check(&format!("{track} --table t --node-limit 1"), "", 0, &answer);
        fs::remove_file("t").unwrap();
    }
}

/// A ring of 1,000 places has 999 unfinished positions. The player to move loses in 199 of those, and wins in 400.
/// The longest win starts from place 998, and takes 399 moves.
fn tables_and_positions_work(testdata: &Path) {
    let ring = "--from 500 --ring 1000";
    let census = r#"{"positions":1000,"wins":400,"draws":400,"losses":200,"longest":399,"#;
    check(&format!("table {ring} --output t --json"), "", 0, census);
    let answers =
        "value 1 for A; best move 3\nvalue -1 for A; best move 2\nvalue 1 for B; best move 3\n";
    check(&format!("{ring} --table t --node-limit 1 -"), "position 998\nstart\n2\n", 0, answers);
    check(&format!("{ring} -"), "position x\n", 1, "<stdin>:1: `x`: write a number");
    check(&format!("{ring} --position x"), "", 2, "--position: `x`: write a number");
    check("--from 500 --ring 999 --table t", "", 1, "with other options or rules");
    check(&format!("{ring} --table t --memory 5KiB"), "", 1, "fit in the memory cap");
    check(&format!("table {ring} --output u --node-limit 10"), "", 3, "no table was written");
    check(&format!("table {ring} --output s"), "", 1, "is not a table");
    assert!(!Path::new("u").exists());
    let bytes = fs::read("t").unwrap();
    fs::write("t", &bytes[..bytes.len() - 1]).unwrap();
    check(&format!("explain {ring} --table t"), "", 1, "cut short or damaged");

    fs::copy(testdata.join("tables/v1-track.table"), "t").unwrap();
    check(&format!("{ring} --table t"), "", 1, "another build");
    check(
        &format!("{ring} --table t --same-rules --node-limit 1 -"),
        "position 998\nstart\n2\n",
        0,
        answers,
    );

    // From place 3 on a ring of 9, both moves win, and `solve` picks the quicker one, 3. `solve` saves its result in
    // the journal. Later commands that read the journal must still find that the slower move, 2, wins too.
    check("--from 3 --ring 9 --journal slow", "", 0, "value 1 for A; best move 3");
    check("--from 3 --ring 9 --journal slow --after 2", "", 0, "value -1 for B");
    check("explain --from 3 --ring 9 --journal slow --json", "", 0, r#"{"move":"2","value":1"#);

    // A win in a few moves is found without enumerating all the positions.
    check(
        "--from 3 --ring 2000000000 --memory 1MiB --node-limit 20",
        "",
        0,
        "value 1 for A; best move 3",
    );
    // `split` prints jobs for `work` to run. Each job must record the position that was given with `--position`.
    let jobs = check("split --from 1 --position 900 --journal p --node-limit 50", "", 0, "job1");
    check(&format!("work {}", jobs.lines().next().unwrap()), "", 0, ":start:900 ");
}

fn a_table_that_could_not_be_read_is_not_written() {
    // The table needs a byte for each of the million indices, even though only 1,000 of the indices belong to a
    // position.
    let sparse = "--from 500 --ring 1000 --stride 1000";
    let too_large = "the game's index needs at least 2 MiB";
    check(&format!("table {sparse} --memory 1MiB --output sparse"), "", 1, too_large);
    assert!(!Path::new("sparse").exists());

    let census = "1000 positions: the player to move wins 400, draws 400 and loses 200";
    // With 4 MiB, the solver stores the values by key. With 1 GiB, it stores them by index.
    for memory in ["--memory 4MiB", "--memory 1GiB"] {
        check(&format!("table {sparse} {memory} --output sparse"), "", 0, census);
        let from_table = format!("{sparse} {memory} --table sparse --node-limit 1 --position 998");
        check(&from_table, "", 0, "value 1 for A; best move 3");
    }

    let miswritten = "--from 500 --ring 1000 --suffix th --position 7";
    check(&format!("table {miswritten} --output miswritten"), "", 1, "its own text `7th`");
    assert!(!Path::new("miswritten").exists());
}

/// Checks that the program can still read two files that an earlier release wrote. One is a journal (saved search
/// progress) for `row_of(30)`. The other holds the strategies that `prove` wrote for two small positions.
fn stored_files_open(testdata: &Path) {
    fs::copy(testdata.join("journals/v1-cards.log"), "old").unwrap();
    fs::copy(testdata.join("strategies/v1-cards.strategy"), "old.strategy").unwrap();
    let (option, answer) = row_of(30);
    let resume = format!("{option} --node-limit 10 --journal old");
    let before = fs::read("old").unwrap();
    check(&resume, "", 1, "another build or another rules program");
    assert_eq!(fs::read("old").unwrap(), before);
    let output = run(&format!("{resume} --same-rules"), "");
    assert_eq!((output.status, output.out, &*output.err), (Some(0), answer, ""));
    let verified = "verified: value 10 for A\nverified: value -10 for B\n";
    check("verify --cards 3,8,1,2 old.strategy -", "start\ntake 3; take 8\n", 0, verified);

    let job = check(&format!("split {} --jobs 1 --journal new", row_of(90).0), "", 0, "job1+");
    let job = job.lines().next().unwrap().replacen('+', "+0", 1);
    check(&format!("work {job}"), "", 1, "give --same-rules");
    check(&format!("work --same-rules {job}"), "", 0, "job:");
}

fn mistakes_are_named() {
    // `wins[heap]` says whether the player to move wins with `heap` matches left. Element 0 is for B to move, and
    // element 1 is for A to move.
    let mut wins = vec![[false; 2]];
    for heap in 1..=40 {
        let can_win = |takes: [usize; 2], next: usize| {
            takes.iter().any(|&take| take <= heap && !wins[heap - take][next])
        };
        wins.push([can_win([1, 2], 1), can_win([1, 3], 0)]);
        let answer = format!("value {} for A", if wins[heap][1] { 1 } else { -1 });
        check(&format!("--heap {heap}"), "", 0, &answer);
        let output = run(&format!("--heap {heap} --mistake key"), "");
        assert!(output.status == Some(1) || output.out.starts_with(&answer), "{heap}: {output:?}");
    }
    let key = "`Game::key` breaks its promise, so answers could be wrong: the value is -1, but another position has the same \
               `key` and the value 1\n\nThe position, with A to move:\n2 left\n\nThe other, with B to move:\n2 left\n";
    for command in [
        "solve",
        "explain",
        "tree",
        "compare",
        "play",
        "check",
        "prove --output k",
        "split --journal k",
    ] {
        check(&format!("{command} --heap 5 --mistake key"), "", 1, key);
    }
    check("--heap 5 --mistake index", "", 1, "`Game::index_of` breaks its promise");
    check("--heap 5 --mistake candidates", "", 1, "a move is in `candidates`, but not in `moves`");
    check("--heap 9 --mistake hash-set", "", 1, "in another order each time");
    let cycle = "say what endless play is worth in `Game::endless_play`";
    assert!(run("--heap 5 --mistake passes", "").err.contains("left\n\nAfter 0, with "));
    check("--heap 5 --mistake passes", "", 1, cycle);

    let names = "two moves have that name";
    check("--heap 5 --mistake names", "", 1, names);
    check("--heap 7 --mistake names", "", 0, "for A");
    check("--heap 7 --mistake names -", "1 1\n", 1, names);
    check("--heap 7 --mistake names --after 1,1,take", "", 2, names);
    check("check --heap 7 --mistake names", "", 1, names);

    // The bot that is graded here is `sed`, which always takes one match. It loses when 3 matches are left, although
    // taking all three would win.
    if cfg!(unix) {
        check(
            "grade --heap 3 --side --grade-side A -- sed s/.*/1/",
            "",
            4,
            "plays 1, and then with best play B wins by 1.\nWith 3 instead, A wins",
        );
    }
    if cfg!(unix) {
        // With 40 KiB, `grade` can visit only 40 positions from the start, which is too few to reach the mistake.
        // `grade` then tries random positions near the end of the game, and finds the mistake there.
        let cut_short = check(
            "grade --heap 300 --memory 40KiB -- sed s/.*/1/",
            "",
            4,
            "a mistake in this ending",
        );
        assert!(cut_short.contains("From the start, only its first"), "{cut_short}");
    }
    check("check --heap 5", "", 0, "in all 7 positions");
    check("check --heap 5 --node-limit 1", "", 3, "unproven");
    check("--heap 1000000", "", 0, "value -1 for A");
    let long = check("explain --heap 1000", "", 0, "moves in all …");
    assert!(long.lines().count() < 30 && long.ends_with("0 left\n"), "{long}");
}

fn main() -> ExitCode {
    match fs::read_to_string(MARK).as_deref() {
        Ok("cards") => {
            return game_cli::run_with("cards", |options: Options| Ok((Cards, options.cards)));
        }
        Ok("matches") => {
            return game_cli::run_with("matches", |game @ Matches { heap, .. }| {
                Ok((game, (heap, true)))
            });
        }
        Ok(_) => {
            return game_cli::run_with("track", |track @ Track { from, .. }| Ok((track, from)));
        }
        Err(_) => {}
    }
    let testdata = fs::canonicalize("../../testdata").unwrap();
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();
    fs::write(MARK, "cards").unwrap();
    every_command_runs();
    journals_and_jobs_reach_the_answer();
    stored_files_open(&testdata);

    fs::write(MARK, "matches").unwrap();
    mistakes_are_named();
    fs::write(MARK, "track").unwrap();
    long_and_repeating_games_have_the_commands();
    tables_and_positions_work(&testdata);
    a_table_that_could_not_be_read_is_not_written();
    ExitCode::SUCCESS
}
