//! Tests `explain`, `tree` and `Play`, mostly on a game with points, extra turns and move names that need escaping.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use game_kit::{Format, Notation, Play, explain, tree};
use search::{Algorithm, Budget, Endless, Error, Game, Moves, Score, Solver, Step};

const NEEDS_ESCAPING: &str = "<b>&\"\\N\x1b[2J\n";

/// Players take a coin from either end of a row, and a coin worth 1 earns another turn. The field holds the names of
/// the two moves.
struct Coins([&'static str; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Take {
    is_last: bool,
}

impl Game for Coins {
    type Position = Vec<Score>;
    type Move = Take;
    type Key = Vec<Score>;

    fn outcome(&self, coins: &Vec<Score>) -> Option<Score> {
        coins.is_empty().then_some(0)
    }
    fn moves(&self, _: &Vec<Score>) -> Moves<Take> {
        [false, true].map(|is_last| Take { is_last }).into_iter().collect()
    }
    fn play(&self, coins: &Vec<Score>, take: Take) -> Step<Vec<Score>> {
        let mut coins = coins.clone();
        let coin = coins.remove(if take.is_last { coins.len() - 1 } else { 0 });
        if coin == 1 { Step::again(coins) } else { Step::turn(coins) }.scoring(coin)
    }
    fn key(&self, coins: &Vec<Score>) -> Vec<Score> {
        coins.clone()
    }
}

impl Notation for Coins {
    fn move_name(&self, _: &Vec<Score>, take: Take) -> String {
        self.0[usize::from(take.is_last)].into()
    }
    fn draw(&self, coins: &Vec<Score>) -> String {
        format!("{} {coins:?}", self.0[0])
    }
    fn players(&self) -> [&str; 2] {
        if self.0[0] == NEEDS_ESCAPING { [NEEDS_ESCAPING; 2] } else { ["Ann", "Bob"] }
    }
}

const PLAIN: Coins = Coins(["q", "far end"]);

fn play(game: &Coins, is_second: bool, typed: &str) -> io::Result<String> {
    let mut output = Vec::new();
    Play::new(game).second(is_second).run(&vec![1, 9, 2, 3], typed.as_bytes(), &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn an_explanation_follows_extra_turns() {
    let expected = "\
Ann to move

q [1, 9, 2, 3]

Each move shows the final margin for Ann. * is best.
       q:  +9*  far end:  -5
With best play Ann wins by 9.

Main line:
  Ann:q  Ann:q  Bob:far end  Ann:q

q []
";
    assert_eq!(explain(&mut Solver::new(PLAIN), &vec![1, 9, 2, 3]).unwrap(), expected);
}

#[test]
fn a_game_keeps_the_score_through_undo_and_a_move_named_like_a_command() {
    let game = play(&PLAIN, false, "farend\nundo\nundo\nnear\nq\nq\nq\n").unwrap();
    assert!(
        game.contains("no move to take back") && game.contains("`near` is not a move"),
        "{game}"
    );
    assert!(game.ends_with("Game over: Ann wins by 9.\n"), "{game}");
    // Ann takes the coins worth 1 and 9. Then Bob takes the 2, and Ann takes the 3.
    assert!(play(&PLAIN, true, "q\n").unwrap().contains(
        "Ann wins by 11.\n\nWhere your result changed:\n  your move 1, q, throws away 2"
    ));
}

#[test]
fn limits_are_errors() {
    assert!(play(&PLAIN, false, &"a".repeat(2 << 20)).unwrap_err().to_string().contains("1 MiB"));
    let mut solver = Solver::builder(PLAIN).budget(Budget::unlimited().nodes(2)).build();
    assert!(matches!(explain(&mut solver, &vec![5; 9]), Err(Error::Unproven(_))));
}

#[test]
fn names_and_drawings_stay_text() {
    let game = Coins([NEEDS_ESCAPING, "r"]);
    let draw = |format| {
        let mut solver = Solver::builder(&game).algorithm(Algorithm::AlphaBeta).build();
        tree(&mut solver, &vec![2, 9, 2, 3], 3, format).unwrap()
    };
    let [text, dot, svg] = [Format::Text, Format::Dot, Format::Svg].map(draw);
    assert!(dot.contains(r#"<b>&amp;\"\\N␛[2J␊ min"#), "{dot}");
    assert!(svg.contains(r"&lt;b&gt;&amp;&quot;\N␛[2J␊ min") && !svg.contains("<b>"), "{svg}");
    let explained = explain(&mut Solver::new(&game), &vec![2, 9]).unwrap();
    for output in [text, dot, svg, explained, play(&game, true, "hint\n\x1b[1m\n").unwrap()] {
        assert!(output.contains("␛[2J") && !output.contains('\x1b'), "{output}");
    }
}

/// Players take one or two matches. The game sets a cancel flag at a chosen point in the search.
struct Matches {
    /// The number of calls to `moves` so far.
    calls: AtomicU64,
    /// `moves` sets `flag` when `calls` has this value.
    cancel_at: u64,
    flag: Arc<AtomicBool>,
}

impl Game for Matches {
    type Position = u32;
    type Move = u32;
    type Key = u32;

    fn outcome(&self, &left: &u32) -> Option<Score> {
        (left == 0).then_some(-1)
    }
    fn moves(&self, &left: &u32) -> Moves<u32> {
        self.flag.fetch_or(self.calls.fetch_add(1, Relaxed) == self.cancel_at, Relaxed);
        (1..=left.min(2)).collect()
    }
    fn play(&self, &left: &u32, take: u32) -> Step<u32> {
        Step::turn(left - take)
    }
    fn key(&self, &left: &u32) -> u32 {
        left
    }
    fn win(&self) -> Option<Score> {
        Some(1)
    }
}

impl Notation for Matches {
    fn move_name(&self, _: &u32, take: u32) -> String {
        take.to_string()
    }
    fn draw(&self, left: &u32) -> String {
        left.to_string()
    }
}

#[test]
fn the_search_for_lengths_stops_at_the_cancel_flag() {
    let solver = |cancel_at| {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::unlimited().cancel_flag(flag.clone());
        Solver::builder(Matches { calls: 0.into(), cancel_at, flag })
            .budget(budget)
            .unchecked()
            .build()
    };
    let calls = |solver: &Solver<Matches>| solver.game().calls.load(Relaxed);
    let mut values_only = solver(u64::MAX);
    values_only.analyze(&400).and_then(|_| values_only.best_line(&400)).unwrap();
    let mut whole = solver(u64::MAX);
    let mut cancelled = solver(calls(&values_only) + 1);
    assert!(explain(&mut whole, &400).unwrap().contains("A wins in 267 moves"));
    assert!(
        explain(&mut cancelled, &400)
            .unwrap()
            .contains("A wins.\n\nMain line (perhaps not the quickest")
    );
    assert!(
        calls(&cancelled) < calls(&values_only) + 1000 && calls(&whole) > 10 * calls(&cancelled)
    );
}

/// Players lower a counter by 2 or 3, and the player who reaches 0 wins. If the field is `Some`, the counter wraps
/// around modulo 10, so positions repeat.
struct Countdown(Option<Endless>);

impl Game for Countdown {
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
        Step::turn(if self.0.is_some() { (at + 10 - by) % 10 } else { at.saturating_sub(by) })
    }
    fn key(&self, &at: &u32) -> u32 {
        at
    }
    fn endless_play(&self, _: &u32) -> Option<Endless> {
        self.0
    }
    fn win(&self) -> Option<Score> {
        Some(1)
    }
}

impl Notation for Countdown {
    fn move_name(&self, _: &u32, by: u32) -> String {
        by.to_string()
    }
    fn draw(&self, at: &u32) -> String {
        at.to_string()
    }
}

#[test]
fn games_that_are_long_or_repeat_are_explained_and_played() {
    // The winner answers a move of 2 with 3, and a move of 3 with 2, so each pair of moves lowers the counter by 5.
    let long = explain(&mut Solver::new(Countdown(None)), &100_002).unwrap();
    assert!(
        long.contains("A wins in 40001 moves") && long.contains("… 40001 moves in all"),
        "{long}"
    );
    let ring = Countdown(Some(Endless::Draw));
    assert!(explain(&mut Solver::new(&ring), &7).unwrap().contains("A wins in 3 moves"));
    let mut output = Vec::new();
    Play::new(&ring).second(true).run(&7, "values\n2\n".as_bytes(), &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().ends_with("Game over: A wins.\n"));
}

#[test]
fn a_larger_budget_finds_more_lengths() {
    let explained = |budget| {
        let game = Matches { calls: 0.into(), cancel_at: u64::MAX, flag: Arc::default() };
        explain(&mut Solver::builder(game).budget(budget).build(), &950).unwrap()
    };
    let usual = explained(Budget::unlimited());
    let raised = explained(Budget::unlimited().nodes(1 << 30));
    assert!(usual.contains("A wins.\n"), "{usual}");
    // The winner first takes two matches, leaving 948. After that, the winner answers 1 with 2 and 2 with 1, so each
    // pair of moves takes three matches. The game lasts 1 + 2 × 948 / 3 moves.
    assert!(raised.contains("A wins in 633 moves") && raised.contains("Main line:"), "{raised}");
}
