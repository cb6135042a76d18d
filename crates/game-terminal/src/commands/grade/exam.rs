//! The course of a grading: which positions the bot is asked about, and how often.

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
/// How often a random bot is asked about each position, unless `--tries` says otherwise.
const DEFAULT_TRIES: usize = 20;
/// Those tries are divided among this many runs, since some bots are random only from one run to the next.
const RUNS_FOR_TRIES: usize = 5;
/// The most positions that are asked about again, to see whether the bot is random.
const MOST_RECHECKED: usize = 4000;
/// A bot may be random in just one position, and one more try often misses that. So a quick bot gets this many more.
const QUICK_RECHECKS: usize = 12;
/// A bot is quick if it has needed less than this for all its runs so far, and needs less for those tries too.
const QUICK_CPU: Duration = Duration::from_secs(1);
const QUICK_WALL: Duration = Duration::from_secs(5);
const QUICK: TimeLimits = TimeLimits { cpu: Some(QUICK_CPU), wall: QUICK_WALL };

pub(super) struct Mistake {
    /// Where the bot moved. It knows the moves that led to it.
    pub position: Position,
    pub mv: Move,
    pub harm: Harm,
    pub origin: Origin,
}

/// How far a walk came.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub end: WalkEnd,
    /// In every line, this many of the bot's moves were followed.
    pub whole_rounds: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WalkEnd {
    /// Every line was followed to its end.
    Finished,
    TooManyPositions,
    /// A position could not be valued within the limits.
    TooHard,
    /// The bot failed to answer.
    Fault,
}

/// What a walk does when it cannot cover everything.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnLimit {
    /// It stops before the bot has to think any more, since the endings will serve better.
    Stop,
    /// It grades as much as it can.
    Continue,
}

/// How often the bot was asked about the same positions, to see whether it is random.
pub(super) struct Recheck {
    /// The number of positions, if they were only a sample.
    pub sample: Option<usize>,
    pub times: usize,
}

/// What an exam found, and how much it covered.
#[derive(Default)]
pub(super) struct Findings {
    /// The number of positions in which the bot's move was valued.
    pub graded: usize,
    pub too_hard: usize,
    pub slow_wins: usize,
    /// The first is the one to report: from the start if possible, then the worst, then the shortest.
    pub mistakes: Vec<Mistake>,
    pub cycle: Option<Cycle>,
    pub fault: Option<BotFault>,
    /// If the bot is random, the number of times that it was asked about each position.
    pub random_tries: Option<usize>,
    /// The number of positions that had those tries. A walk that is cut short may leave out some.
    pub sampled: usize,
    pub recheck: Option<Recheck>,
    /// This is `None` if only endings were asked for.
    pub from_start: Option<Coverage>,
    /// This is `None` if no endings were needed.
    pub endings: Option<(Vec<Ending>, Coverage)>,
    /// Could the bot have been sent other lines for the same positions, since its input shows the order of the moves?
    pub skipped_move_orders: bool,
}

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

    /// Grades the bot as if it always gave the same move for a position. If it turns out not to, the same is done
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

    /// Walks again, with many tries at each position.
    fn sample(&mut self) -> Searched<()> {
        self.findings.random_tries = Some(self.bot.args.tries.map_or(DEFAULT_TRIES, usize::from));
        let earlier_cycle = self.findings.cycle.take();
        if self.findings.fault.is_none() {
            self.walk_start_and_endings()?;
        }
        // These walks branch more, so they may have stopped short of what the first ones reached.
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

    /// Has the bot made only one move in each of its positions on the `cycle`?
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

    /// Grades all that can follow each of the `openings`, which are lines of moves from the start.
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

    /// Gets, grades and follows the bot's next move in every line. Returns why the walk ends here, if it does.
    ///
    /// The nodes where the bot has to make progress, and keeps the value, are added to `must_progress`.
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

    /// The verdict on one of the bot's choices. It is worked out only once.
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

    /// Asks the bot about each of these positions that an earlier walk has not asked about often enough.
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
        // These shares add up to `tries`.
        for run in 0..RUNS_FOR_TRIES {
            self.ask(&ids, (tries + run) / RUNS_FOR_TRIES)?;
        }
        Ok(())
    }

    /// Asks about the positions again in a new run, or about a seeded sample if they are many.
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

    /// Runs the bot once, with each of the positions `times` in its input. After a fault it is not run again.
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
