//! Drives the grading: decides which positions the bot is asked about, and how often.
//!
//! 1. A *walk* explores every possible game against the bot, from the start position. The walk advances in *rounds*.
//!    Each round gets the bot's next move in all those games, and grades the moves.
//! 2. If the game is too large to explore fully, a second walk starts from random *endings* (endgame positions).
//! 3. A *recheck* asks the bot about the same positions again, to find out whether the bot is random.
//! 4. If the bot is random, the walks are repeated, and the bot is asked about each position many times. Each of those
//!    times is called a *try*.

use std::ops::RangeInclusive;
use std::time::Duration;

use game_shell::erased::{Move, Position};
use game_shell::report::Searched;

use super::answers::{AnswerId, Answers, Asked};
use super::bot::{Bot, BotFault, Replies};
use super::cycles::{self, Cycle};
use super::endings::{self, Ending, scrambled};
use super::valuer::{Harm, Valuer, Verdict};
use super::walk::{NodeId, Origin, Walk};
use crate::process::TimeLimits;

const DEFAULT_MOVES_LEFT: RangeInclusive<u32> = 4..=9;
/// The number of times that a random bot is asked about each position, unless `--tries` gives another number.
const DEFAULT_TRIES: usize = 20;
/// The tries at each position are divided among this many separate runs of the bot's program. One run is not enough,
/// because some random bots change their move only from one run to the next.
const RUNS_FOR_TRIES: usize = 5;
/// The maximum number of positions that the bot is asked about again, to find out whether it is random.
const MOST_RECHECKED: usize = 4000;
/// The recheck asks a quick bot about each position this many times. Asking once would often miss a bot that is random
/// in just one position. A slower bot is still asked only once, to save time.
const QUICK_RECHECKS: usize = 12;
/// A bot is *quick* if its total CPU time so far is under `QUICK_CPU`, and its total wall time is under `QUICK_WALL`.
/// The same two limits then apply to the recheck of a quick bot.
const QUICK_CPU: Duration = Duration::from_secs(1);
const QUICK_WALL: Duration = Duration::from_secs(5);
const QUICK: TimeLimits = TimeLimits { cpu: Some(QUICK_CPU), wall: QUICK_WALL };

pub(super) struct Mistake {
    /// The position before the bad move, including the moves that led to it.
    pub position: Position,
    pub mv: Move,
    pub harm: Harm,
    pub origin: Origin,
}

/// How much of the game a walk covered.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub end: WalkEnd,
    /// The number of rounds that the walk completed. In other words, the bot's first `whole_rounds` moves were graded
    /// in every line of play.
    pub whole_rounds: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WalkEnd {
    /// Every line of play was followed to its end.
    Finished,
    TooManyPositions,
    /// A position could not be solved within the limits.
    TooHard,
    /// The bot failed to answer.
    Fault,
}

/// What a walk does when there are too many positions, or when a position is too hard to solve.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnLimit {
    /// Stop without running the bot again, because grading random endings is a better use of the time.
    Stop,
    /// Grade as many positions as the limits allow.
    Continue,
}

/// How thorough the recheck was. The recheck asks the bot about the same positions again, to find out whether the bot
/// is random.
pub(super) struct Recheck {
    /// The number of positions that were rechecked, if they were only a sample. `None` if every position was rechecked.
    pub sample: Option<usize>,
    /// How often the bot was asked about each rechecked position: once in the walk, plus the repeats in the recheck.
    pub times: usize,
}

/// The results of the grading, and how much of the game they cover.
#[derive(Default)]
pub(super) struct Findings {
    /// The number of positions in which the solver could judge the bot's move.
    pub graded: usize,
    pub too_hard: usize,
    pub slow_wins: usize,
    /// The bot's mistakes, with the best example to report first. These rules apply in order:
    ///
    /// 1. Games from the start come before random endings.
    /// 2. More harmful mistakes come first.
    /// 3. Shorter games come first.
    pub mistakes: Vec<Mistake>,
    pub cycle: Option<Cycle>,
    pub fault: Option<BotFault>,
    /// If the bot is random, the number of times that it was asked about each position.
    pub random_tries: Option<usize>,
    /// The number of positions that got all `random_tries` tries. If a walk stopped early, some positions may have got
    /// fewer.
    pub sampled: usize,
    pub recheck: Option<Recheck>,
    /// The coverage of the walk from the start, or `None` if `--moves-left` asked for endings only.
    pub from_start: Option<Coverage>,
    /// The random endings and the coverage of their walk, or `None` if no endings were needed.
    pub endings: Option<(Vec<Ending>, Coverage)>,
    /// True if the bot's input for some position depends on the move order that led there. Only one move order was
    /// tested, so the bot might play differently after another.
    pub skipped_move_orders: bool,
}

/// The state of the grading of one bot.
pub(super) struct Exam<'a> {
    pub bot: Bot<'a>,
    pub valuer: Valuer<'a>,
    pub start: &'a Position,
    pub sides: Vec<usize>,
    pub most_positions: usize,
    pub answers: Answers,
    findings: Findings,
}

impl<'a> Exam<'a> {
    pub fn new(
        bot: Bot<'a>,
        valuer: Valuer<'a>,
        start: &'a Position,
        sides: Vec<usize>,
        most_positions: usize,
    ) -> Self {
        Self {
            bot,
            valuer,
            start,
            sides,
            most_positions,
            answers: Answers::default(),
            findings: Findings::default(),
        }
    }

    /// Grades the bot, first on the assumption that it is deterministic. If the bot turns out to be random, grades it
    /// again with many tries at each position.
    pub fn run(&mut self) -> Searched<Findings> {
        self.walk_start_and_endings()?;
        if self.findings.fault.is_none() {
            self.recheck()?;
        }
        if self.answers.are_random() {
            self.sample()?;
        }
        Ok(Findings {
            graded: self.answers.count(|verdict| verdict != Verdict::TooHard),
            too_hard: self.answers.count(|verdict| verdict == Verdict::TooHard),
            slow_wins: self.answers.count(|verdict| verdict == Verdict::SlowWin),
            sampled: self.answers.asked.iter().filter(|asked| asked.is_sampled).count(),
            mistakes: self.mistakes(),
            ..std::mem::take(&mut self.findings)
        })
    }

    /// Repeats the walks for a random bot, with many tries at each position.
    fn sample(&mut self) -> Searched<()> {
        self.findings.random_tries = Some(self.bot.args.tries.map_or(DEFAULT_TRIES, usize::from));
        let earlier_cycle = self.findings.cycle.take();
        if self.findings.fault.is_none() {
            self.walk_start_and_endings()?;
        }
        // The repeated walks follow every move that the random bot was seen to play, so they branch more than the first
        // walks did. They may therefore hit the position limit before they reach a cycle that the first walks found.
        // Keep that earlier cycle if the bot was never seen to leave it.
        if self.findings.cycle.is_none() {
            self.findings.cycle = earlier_cycle.filter(|cycle| self.never_leaves(cycle));
        }
        for id in 0..self.answers.asked.len() {
            for choice in 0..self.answers.asked[id].choices.len() {
                self.grade(id, choice)?;
            }
        }
        Ok(())
    }

    /// Returns true if, in each position of `cycle` where the bot is to move, the bot has only ever played one move.
    fn never_leaves(&self, cycle: &Cycle) -> bool {
        let problem = self.bot.problem;
        let start = problem.situation(&cycle.position);
        let line = start.along(&cycle.moves);
        let mut own_turns = line.iter().filter(|(now, _)| now.mover == start.mover);
        own_turns.all(|(now, _)| {
            self.answers.find(problem, &now.position).is_some_and(|asked| asked.choices.len() == 1)
        })
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for Asked { position, origin, choices, .. } in &self.answers.asked {
            for choice in choices {
                if let Some(Verdict::Mistake(harm)) = choice.verdict {
                    mistakes.push(Mistake {
                        position: position.clone(),
                        mv: choice.mv,
                        harm,
                        origin: *origin,
                    });
                }
            }
        }
        mistakes.sort_by_cached_key(|mistake| {
            (mistake.origin, mistake.harm, mistake.position.moves().len())
        });
        mistakes
    }

    fn walk_start_and_endings(&mut self) -> Searched<()> {
        let args = self.bot.args;
        if args.moves_left.is_none() {
            let coverage = self.walk(&[&[]], OnLimit::Stop)?;
            self.findings.from_start = Some(coverage);
            if matches!(coverage.end, WalkEnd::Finished | WalkEnd::Fault) {
                return Ok(());
            }
        }
        let moves_left = args.moves_left.clone().unwrap_or(DEFAULT_MOVES_LEFT);
        let endings = endings::random(self.bot.problem, self.start, &moves_left, args.seed);
        let openings: Vec<&[Move]> = endings.iter().map(|ending| &ending.moves[..]).collect();
        let coverage = self.walk(&openings, OnLimit::Continue)?;
        self.findings.endings = Some((endings, coverage));
        Ok(())
    }

    /// Grades the bot in every game that continues one of the `openings`. Each opening is a list of moves from the
    /// start.
    fn walk(&mut self, openings: &[&[Move]], on_limit: OnLimit) -> Searched<Coverage> {
        let mut walk = Walk::new(self.bot.problem, self.most_positions);
        for opening in openings {
            for &side in &self.sides {
                walk.add_game(self.start, opening, side);
            }
        }
        let mut must_progress = Vec::new();
        let mut whole_rounds = 0;
        let end = loop {
            match self.play_round(&mut walk, &mut must_progress, on_limit)? {
                Some(end) => break end,
                None => whole_rounds += 1,
            }
        };

        if self.findings.cycle.is_none() {
            self.findings.cycle = cycles::find(&walk.nodes, &must_progress);
        }
        if let Some([one, other]) = &walk.transposition {
            self.findings.skipped_move_orders |= self.bot.line(one)? != self.bot.line(other)?;
        }
        Ok(Coverage { end, whole_rounds })
    }

    /// Plays one round: gets the bot's next move in every line of play, grades those moves, and adds them to the walk.
    /// Returns the reason why the walk ends, or `None` if the walk continues.
    ///
    /// Also fills `must_progress` for `cycles::find`. A node is appended if the bot has made no mistake there, and
    /// endless play would be worse for the bot than the position's value.
    fn play_round(
        &mut self,
        walk: &mut Walk<'_>,
        must_progress: &mut Vec<NodeId>,
        on_limit: OnLimit,
    ) -> Searched<Option<WalkEnd>> {
        let stops_at_limit = on_limit == OnLimit::Stop;
        let round = walk.next_round();
        if round.is_cut_short && (stops_at_limit || round.nodes.is_empty()) {
            return Ok(Some(WalkEnd::TooManyPositions));
        }
        let Some(&first) = round.nodes.first() else { return Ok(Some(WalkEnd::Finished)) };
        if stops_at_limit && self.valuer.value(&walk.nodes[first].position)?.is_none() {
            return Ok(Some(WalkEnd::TooHard));
        }

        let problem = self.bot.problem;
        let id_of = |&node: &NodeId| self.answers.id_of(problem, &walk.nodes[node]);
        let ids: Vec<AnswerId> = round.nodes.iter().map(id_of).collect();
        self.ask_missing(&ids)?;
        if self.findings.fault.is_some() {
            return Ok(Some(WalkEnd::Fault));
        }
        for (&node, &id) in round.nodes.iter().zip(&ids) {
            let mut keeps_value = true;
            for choice in 0..self.answers.asked[id].choices.len() {
                let verdict = self.grade(id, choice)?;
                if stops_at_limit && verdict == Verdict::TooHard {
                    return Ok(Some(WalkEnd::TooHard));
                }
                keeps_value &= matches!(verdict, Verdict::Right | Verdict::SlowWin);
                walk.follow(node, self.answers.asked[id].choices[choice].mv);
            }
            if keeps_value && self.valuer.must_make_progress(&walk.nodes[node].position)? {
                must_progress.push(node);
            }
        }
        Ok(round.is_cut_short.then_some(WalkEnd::TooManyPositions))
    }

    /// Returns the verdict on a move that the bot played in position `id`. `choice` is the move's index in
    /// `Asked::choices`. The verdict is cached.
    fn grade(&mut self, id: AnswerId, choice: usize) -> Searched<Verdict> {
        self.bot.stop_if_interrupted()?;
        let met = self.answers.asked.len();
        self.bot.console.progress.show(|| format!("grading position {} of {met} so far", id + 1));
        let asked = &mut self.answers.asked[id];
        let choice = &mut asked.choices[choice];
        match choice.verdict {
            Some(verdict) => Ok(verdict),
            None => Ok(*choice.verdict.insert(self.valuer.verdict(&asked.position, choice.mv)?)),
        }
    }

    /// Asks the bot about those positions in `ids` that still need answers. A position needs one answer, or the full
    /// number of tries if the bot is random.
    fn ask_missing(&mut self, ids: &[AnswerId]) -> Searched<()> {
        let mut ids = ids.to_vec();
        let Some(tries) = self.findings.random_tries else {
            ids.retain(|&id| self.answers.asked[id].choices.is_empty());
            return self.ask(&ids, 1);
        };
        ids.retain(|&id| !self.answers.asked[id].is_sampled);
        for &id in &ids {
            self.answers.asked[id].is_sampled = true;
        }
        // The counts `(tries + run) / RUNS_FOR_TRIES` add up to exactly `tries`. For 7 tries they are 1, 1, 1, 2 and 2.
        for run in 0..RUNS_FOR_TRIES {
            self.ask(&ids, (tries + run) / RUNS_FOR_TRIES)?;
        }
        Ok(())
    }

    /// Runs the bot again on the positions that it has already answered, to find out whether the bot is random. If
    /// there are more than `MOST_RECHECKED` positions, uses a random sample of them, which depends on `--seed`.
    fn recheck(&mut self) -> Searched<()> {
        let mut ids: Vec<AnswerId> = (0..self.answers.asked.len()).collect();
        ids.sort_by_cached_key(|&id| scrambled((self.bot.args.seed, id)));
        let sample = (ids.len() > MOST_RECHECKED).then_some(MOST_RECHECKED);
        ids.truncate(MOST_RECHECKED);
        if ids.is_empty() {
            return Ok(());
        }
        let is_quick = self.bot.cpu_spent < QUICK_CPU && self.bot.wall_spent < QUICK_WALL;
        let more_times = if let Some(tries) = self.bot.args.tries {
            self.ask(&ids, usize::from(tries) - 1)?;
            usize::from(tries) - 1
        } else if is_quick
            && let Some(replies) =
                self.bot.ask_within(&self.answers.repeated(&ids, QUICK_RECHECKS), QUICK)?
        {
            self.note(&ids, replies);
            QUICK_RECHECKS
        } else {
            self.ask(&ids, 1)?;
            1
        };
        if self.findings.fault.is_none() {
            self.findings.recheck = Some(Recheck { sample, times: 1 + more_times });
        }
        Ok(())
    }

    /// Runs the bot once, with each position repeated `times` times in its input. Does nothing if the bot has already
    /// failed.
    fn ask(&mut self, ids: &[AnswerId], times: usize) -> Searched<()> {
        let positions = self.answers.repeated(ids, times);
        if !positions.is_empty() && self.findings.fault.is_none() {
            let replies = self.bot.ask(&positions)?;
            self.note(ids, replies);
        }
        Ok(())
    }

    fn note(&mut self, ids: &[AnswerId], replies: Replies) {
        match replies {
            Ok(moves) => self.answers.record(ids, &moves),
            Err(fault) => self.findings.fault = Some(fault),
        }
    }
}
