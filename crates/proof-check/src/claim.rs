//! The core of the checker: claims, and the proof steps that apply to every game.
//!
//! A [`Claim`] is about a position and one player, the *claimant*. The other player is the *opponent*. Counting only
//! the points scored from that position on, the claimant must be able to force
//! `claimant's points - opponent's points >= target`.
//!
//! The proof of a claim is one *step*. A step starts with a byte that names its kind. Next comes any data that the step
//! needs, called its *witness*. Last come the proofs of any claims that the step depends on.
//!
//! A *lemma* is a kind of step that uses a theorem about one game, in place of a search. The README specifies every
//! step and proves it sound.

use std::collections::HashMap;
use std::hash::Hash;

use crate::bytes::{Bytes, Flaw, Set, has, members, require};

// The first byte of each kind of step. A byte below 64, or from 192 up, is a step that plays one move. `tic4.rs`
// defines further kinds of step.
pub const EARLIER: u8 = 64;
const LAST_EARLIER: u8 = EARLIER + 7;
pub const OVER: u8 = 72;
pub const REPLIES: u8 = 73;
pub const ENDING: u8 = 74;
pub const FLOOR: u8 = 75;
pub const DOMINATED: u8 = 76;
pub const FORKED: u8 = 77;
pub const PAIRED: u8 = 78;

const MAX_ENDING_MOVES: u32 = 6;
pub const NO_SUCH_STEP: Flaw = "this game has no such step";

/// A game's rules and lemmas. A move is a number below 128. Once a move has been played, it is never legal again.
pub trait Rules {
    /// A position, from the point of view of the player to move.
    type Position: Copy + Eq + Hash;

    /// Returns the value of a finished position, or `None` if the game is not over. The value is from the point of view
    /// of the player who would move next. It excludes the points that earlier moves scored.
    fn outcome(&self, position: Self::Position) -> Option<i32>;
    fn moves(&self, position: Self::Position) -> Set;
    /// Returns the position after `mv`, and the points that the move scores. A player who scores moves again.
    fn play(&self, position: Self::Position, mv: u8) -> (Self::Position, i32);
    /// Returns the position rotated or reflected by `symmetry`, or `None` if the board has no symmetry with that
    /// number.
    fn image(&self, position: Self::Position, symmetry: u8) -> Option<Self::Position>;

    /// Checks one use of a lemma, which is a proof step specific to this game. `step` is the byte that names the lemma,
    /// and any data that the lemma needs is read from `bytes`. The game must not be over.
    ///
    /// Returns `None` if the lemma proves the claim outright. Otherwise returns a simpler claim that remains to be
    /// proved. The simpler claim has fewer legal moves or fewer winning lines, so a chain of lemmas cannot go on for
    /// ever.
    fn lemma(
        &self,
        step: u8,
        claim: Claim<Self::Position>,
        bytes: &mut Bytes<'_>,
    ) -> Result<Option<Claim<Self::Position>>, Flaw>;

    /// Reads and checks the pairing strategies of a [`PAIRED`] step. In such a strategy, whenever the opponent takes
    /// one cell of a pair, the claimant takes the other.
    ///
    /// Returns the opponent's moves that the strategies answer. A move is *answered* if, after that move, some strategy
    /// stops the opponent from winning. Such a move needs no further proof.
    fn paired(&self, _claim: Claim<Self::Position>, _bytes: &mut Bytes<'_>) -> Result<Set, Flaw> {
        Err(NO_SUCH_STEP)
    }

    /// Returns whether this game can show, without a search, that the move `better` is at least as good as the move
    /// `worse`. A [`DOMINATED`] step relies on this.
    fn dominates(&self, _position: Self::Position, _better: u8, _worse: u8) -> bool {
        false
    }

    /// Returns whether the move `mv` loses to a fork: the other player replies on `cell`, and then threatens to win on
    /// two different cells. A [`FORKED`] step relies on this.
    fn loses_to_fork(&self, _position: Self::Position, _mv: u8, _cell: u8) -> bool {
        false
    }
}

/// The statement that the claimant can force `claimant's points - opponent's points >= target`. Only the points scored
/// from `position` on are counted.
#[derive(Clone, Copy, Debug)]
pub struct Claim<P> {
    pub position: P,
    pub claimant_moves: bool,
    pub target: i32,
}

impl<P: Copy> Claim<P> {
    /// Returns the claim that remains after the legal move `mv`, with the target adjusted for any points that the
    /// move scores.
    pub fn after(self, rules: &impl Rules<Position = P>, mv: u8) -> Self {
        let (position, points) = rules.play(self.position, mv);
        let claimant_moves = self.claimant_moves == (points > 0);
        Self { position, claimant_moves, target: self.target - self.for_claimant(points) }
    }

    fn for_claimant(self, movers_gain: i32) -> i32 {
        if self.claimant_moves { movers_gain } else { -movers_gain }
    }

    /// Decides whether the claim is true, by a plain null-window alpha-beta search to the end of the game.
    pub fn search(self, rules: &impl Rules<Position = P>) -> bool {
        if let Some(outcome) = rules.outcome(self.position) {
            return self.for_claimant(outcome) >= self.target;
        }
        let mut moves = members(rules.moves(self.position));
        let holds = |mv: u8| self.after(rules, mv).search(rules);
        if self.claimant_moves { moves.any(holds) } else { moves.all(holds) }
    }
}

/// Checks the proofs of the claims about one input position. Remembers the proved claims, so that later steps can refer
/// to them instead of repeating their proofs.
pub struct Checker<'a, R: Rules> {
    rules: &'a R,
    /// Remembers the proved claims, so that an [`EARLIER`] step can refer to them. The key is
    /// `(position, claimant_moves)`, and the value is the highest target proved so far.
    ///
    /// A claim is added only after its whole proof has been checked, so a proof cannot be circular.
    proved: HashMap<(R::Position, bool), i32>,
    pub steps: u64,
}

impl<'a, R: Rules> Checker<'a, R> {
    pub fn new(rules: &'a R) -> Self {
        Self { rules, proved: HashMap::new(), steps: 0 }
    }

    /// Reads and checks the proof of `claim`: one step, and recursively the proofs that the step depends on.
    pub fn prove(&mut self, claim: Claim<R::Position>, bytes: &mut Bytes<'_>) -> Result<(), Flaw> {
        let rules = self.rules;
        let Claim { position, claimant_moves, target } = claim;
        let step = bytes.byte()?;
        let outcome = rules.outcome(position);
        self.steps += 1;
        require(
            outcome.is_some() == (step == OVER),
            "the step is wrong about whether the game is over",
        )?;
        match step {
            OVER => return require(claim.search(rules), "the game ends with less than is claimed"),
            EARLIER..=LAST_EARLIER => {
                let image = rules
                    .image(position, step - EARLIER)
                    .ok_or("this board has no such symmetry")?;
                let proved = self.proved.get(&(image, claimant_moves));
                return require(
                    proved >= Some(&target),
                    "no earlier claim proves as much, under this symmetry",
                );
            }
            ENDING => {
                require(
                    rules.moves(position).count_ones() <= MAX_ENDING_MOVES,
                    "this ending is too long to search",
                )?;
                return require(claim.search(rules), "the ending gives less than is claimed");
            }
            0..EARLIER | 192.. => {
                let mv = step % 128;
                require(claimant_moves, "one move is given where every reply is needed")?;
                require(has(rules.moves(position), mv), "the move is not legal")?;
                self.prove(claim.after(rules, mv), bytes)?;
            }
            REPLIES | PAIRED => {
                require(!claimant_moves, "replies are given where the claimant moves")?;
                let answered = if step == PAIRED { rules.paired(claim, bytes)? } else { 0 };
                self.prove_replies(claim, answered, bytes)?;
            }
            _ => match rules.lemma(step, claim, bytes)? {
                Some(rest) => self.prove(rest, bytes)?,
                None => return Ok(()),
            },
        }
        self.proved.try_reserve(1).map_err(|_| "there is not enough memory to check it")?;
        let best = self.proved.entry((position, claimant_moves)).or_insert(target);
        *best = target.max(*best);
        Ok(())
    }

    /// Checks that `claim` still holds after each of the opponent's moves. The moves in `answered` are skipped, because
    /// `Rules::paired` has already shown that the claim holds after them.
    ///
    /// For each remaining move, the file contains one of three things:
    ///
    /// - a [`DOMINATED`] step, which names another move that is at least as good for the opponent;
    /// - a [`FORKED`] step, which names a reply that gives the claimant two threats to win;
    /// - a proof of the claim after the move.
    fn prove_replies(
        &mut self,
        claim: Claim<R::Position>,
        answered: Set,
        bytes: &mut Bytes<'_>,
    ) -> Result<(), Flaw> {
        let moves = self.rules.moves(claim.position);
        let mut unsearched: Set = 0;
        let mut relied_on: Set = 0;
        for mv in members(moves & !answered) {
            if let [DOMINATED, rest @ ..] = bytes.rest {
                bytes.rest = rest;
                let better = bytes.member(moves, "the dominating move is not legal")?;
                require(
                    self.rules.dominates(claim.position, better, mv),
                    "the move is not dominated",
                )?;
                unsearched |= 1 << mv;
                relied_on |= 1 << better;
            } else if let [FORKED, cell, rest @ ..] = bytes.rest {
                bytes.rest = rest;
                require(
                    self.rules.loses_to_fork(claim.position, mv, *cell),
                    "the move does not lose to that fork",
                )?;
                unsearched |= 1 << mv;
            } else {
                self.prove(claim.after(self.rules, mv), bytes)?;
            }
        }
        require(unsearched & relied_on == 0, "a dominating move has no proof of its own")
    }
}
