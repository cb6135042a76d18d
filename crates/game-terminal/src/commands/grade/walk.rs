//! Every position that a bot can meet, round by round: its replies, and then all that the other player can do.

use std::collections::VecDeque;

use game_shell::engine::Engine;
use game_shell::erased::{Handle, Move, Position};
use game_shell::problem::Problem;
use game_shell::question::Question;
use game_shell::report::{Searched, reply};
use game_shell::situation::legal_moves;
use rustc_hash::FxHashMap;
use search::Score;

use super::bot::{Bot, BotFault};

/// A walk puts at most so many positions to the bot, and one for each so many bytes of the memory cap.
const MOST_POSITIONS: usize = 300_000;
const BYTES_FOR_A_POSITION: usize = 256;
/// The nodes for finding out how long a win takes. If they are too few, the win is not counted as slow.
const NODES_FOR_A_LENGTH: u64 = 2000;

/// A position, the score so far, who moves, and the bot's side. In a contest game the plain key
/// stands for the position, so that the same board after other moves is put to the bot only once.
type Identity = (Result<Handle, Position>, Score, usize, usize);

/// A position on the way, with the side that the bot has in this game. It knows the moves that led to it.
type PositionAndSide = (Position, usize);

pub(super) struct Mistake {
    /// Where the bot moved. It knows the moves that led to it.
    pub position: Position,
    pub mv: Move,
    /// Did it turn a position that was not lost into one that is?
    pub loses: bool,
}

pub(super) struct Walk<'a> {
    pub problem: &'a Problem,
    pub engine: &'a mut dyn Engine,
    pub start: &'a Position,
    pub sides: Vec<usize>,
    /// All that were met, each with the bot's move if it has given one.
    met: FxHashMap<Identity, Option<Move>>,
    /// How many of the bot's moves were valued, and how many were too hard for that.
    pub graded: usize,
    pub too_hard: usize,
    pub slow_wins: usize,
    pub mistakes: Vec<Mistake>,
    pub fault: Option<BotFault>,
}

impl<'a> Walk<'a> {
    pub fn new(
        problem: &'a Problem,
        engine: &'a mut dyn Engine,
        start: &'a Position,
        sides: Vec<usize>,
    ) -> Self {
        let (met, graded, too_hard, slow_wins, mistakes, fault) = Default::default();
        Self { problem, engine, start, sides, met, graded, too_hard, slow_wins, mistakes, fault }
    }

    fn identity(&self, (position, side): &PositionAndSide) -> Identity {
        let board = match self.problem.has_judge() {
            true => Ok(self.problem.rules().key(position)),
            false => Err(position.without_moves()),
        };
        let now = self.problem.situation(position);
        (board, now.lead, now.mover, *side)
    }

    /// The move that the bot has made there, if it has been asked.
    pub fn reply_in(&self, position: &Position) -> Option<Move> {
        let mover = self.problem.situation(position).mover;
        self.met.get(&self.identity(&(position.clone(), mover))).copied().flatten()
    }

    /// Grades all that can follow these `lines` from the start. Returns false if that is too much; one that `gives_up`
    /// then stops at once, and any other grades as much as it can.
    pub fn covers(
        &mut self,
        bot: &Bot<'_>,
        lines: Vec<Vec<Move>>,
        gives_up: bool,
        memory: usize,
    ) -> Searched<bool> {
        // An earlier walk that gave up may have met positions and not followed them.
        self.met.retain(|_, reply| reply.is_some());
        let roots = lines.iter().map(|line| self.problem.after(self.start, line));
        let mut waiting: Vec<PositionAndSide> = roots
            .flat_map(|root| self.sides.iter().map(move |&side| (root.clone(), side)))
            .collect();
        let mut room = MOST_POSITIONS.min(memory / BYTES_FOR_A_POSITION);
        while !waiting.is_empty() && self.fault.is_none() {
            let (round, is_whole) = self.next_round(std::mem::take(&mut waiting), room);
            room -= round.len();
            // A position that is too hard shows before the bot has to think about it.
            if round.is_empty() || gives_up && (!is_whole || self.value(&round[0])?.is_none()) {
                return Ok(is_whole && round.is_empty());
            }
            let moves =
                bot.ask(&round)?.map_err(|fault| self.fault = Some(fault)).unwrap_or_default();
            for (position, mv) in round.into_iter().zip(moves) {
                bot.console.progress.show(|| {
                    format!(
                        "{} positions graded, with {} mistakes",
                        self.graded,
                        self.mistakes.len()
                    )
                });
                let side = self.problem.situation(&position).mover;
                waiting.push((self.problem.after(&position, &[mv]), side));
                self.met.insert(self.identity(&(position.clone(), side)), Some(mv));
                if !self.grade(position, mv)? && gives_up || bot.console.interrupt.requested() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The new positions in which the bot moves next, as far as there is `room`, and whether those are all.
    fn next_round(&mut self, waiting: Vec<PositionAndSide>, room: usize) -> (Vec<Position>, bool) {
        let (rules, mut waiting) = (self.problem.rules(), VecDeque::from(waiting));
        let (mut round, mut is_whole) = (Vec::new(), true);
        while let Some(met @ (_, side)) = waiting.pop_front() {
            let (identity, position) = (self.identity(&met), met.0);
            if rules.outcome(&position).is_some() || self.met.contains_key(&identity) {
                continue;
            }
            if round.len() == room {
                return (round, false);
            } else if identity.2 == side {
                round.push(position);
            } else if waiting.len() > 10 * room {
                is_whole = false;
            } else {
                waiting.extend(
                    legal_moves(rules, &position)
                        .into_iter()
                        .map(|mv| (self.problem.after(&position, &[mv]), side)),
                );
            }
            self.met.insert(identity, None);
        }
        (round, is_whole)
    }

    /// The position as the engine has it. Each question about one gets the limits anew.
    pub fn root(&self, position: &Position) -> Position {
        self.engine.budget().restart();
        self.problem.root(self.engine.game(), position)
    }

    /// `None` if the limits are too small.
    pub fn value(&mut self, position: &Position) -> Searched<Option<Score>> {
        Ok(reply(self.engine.ask(&self.root(position), Question::BestMove))?
            .ok()
            .map(|answer| answer.value()))
    }

    pub fn worth(&mut self, position: &Position, mv: Move) -> Searched<Option<Score>> {
        let step = self.problem.rules().play(position, mv);
        Ok(self.value(step.position())?.map(|next| step.worth(next)))
    }

    fn ends_in(&mut self, position: &Position) -> Option<usize> {
        let root = self.root(position);
        let budget = self.engine.budget().divided(1, NODES_FOR_A_LENGTH);
        self.engine.within(budget, |engine| engine.ends_in(&root))
    }

    /// Returns whether the move could be valued.
    fn grade(&mut self, position: Position, mv: Move) -> Searched<bool> {
        let Some((value, worth)) = self.value(&position)?.zip(self.worth(&position, mv)?) else {
            self.too_hard += 1;
            return Ok(false);
        };
        self.graded += 1;
        let now = self.problem.situation(&position);
        if worth < value {
            self.mistakes.push(Mistake {
                loses: now.result(worth) < 0 && now.result(value) >= 0,
                position,
                mv,
            });
        } else if value > 0 && now.game.win().is_some() {
            let lengths = self.ends_in(&position).zip(self.ends_in(&now.after(mv).position));
            self.slow_wins += usize::from(lengths.is_some_and(|(least, rest)| rest + 1 > least));
        }
        Ok(true)
    }
}
