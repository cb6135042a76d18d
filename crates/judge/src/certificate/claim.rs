//! The [`Certify`] trait, which a game implements so that `proof-check` (the checker) can verify its answers.
//!
//! A certificate proves *claims*, each of which says that one player, the *claimant*, can reach some score. A proof is
//! a tree of *steps*. A step is one byte, sometimes followed by a *witness*: the data that the checker needs to verify
//! the step. The basic steps play one move for the claimant, or cover every reply of the opponent. A *lemma* is a
//! game-specific step that proves or simplifies a claim by a shortcut. The checker's README lists all the steps.

use std::hash::Hash;
use std::sync::Arc;

use bitboard::{Bits, Permutation, Word};
use game_shell::report::Searched;
use search::{Game, Moves, Score, Solver};

use crate::problem::{Answer, Move, Position, Problem, Root};

/// The step that proves a claim in a finished game, from its outcome.
pub const OVER: u8 = 72;
/// The step that is followed by a proof for each of the opponent's moves.
pub const REPLIES: u8 = 73;
/// The step that proves a claim because the claimant reaches the target even if the opponent gets all the remaining
/// cells or points.
pub const FLOOR: u8 = 75;

/// The statement that, from a given position on, the claimant can gain at least `target` more than the opponent.
#[derive(Clone)]
pub struct Claim<H, V> {
    /// The position in the solver's representation.
    pub hinted: H,
    /// The position in the checker's representation.
    pub view: V,
    /// Whether the claimant is the player to move.
    pub claimant_moves: bool,
    /// The least margin that the claimant can gain, on the same scale as the search's scores.
    pub target: Score,
}

/// A [`Claim`] about a position of problem `P`.
pub type ClaimOf<P> = Claim<Root<P>, <P as Certify>::View>;

/// The result of trying a game's lemmas on a claim.
pub enum Lemma<C> {
    /// No lemma applies, and nothing was written.
    None,
    /// A lemma's step was written, and it proves the claim.
    Proves,
    /// A lemma's step was written, and it reduces the claim to this one, which still needs a proof.
    Leaves(C),
}

/// A move of the opponent's that needs no proof of its own, for example because another move dominates it.
pub struct Spared<M> {
    /// The opponent's move.
    pub reply: M,
    /// The step and the witness to write in place of a proof. `None` if the bytes that [`Certify::begin_replies`] wrote
    /// already cover this move.
    pub step: Option<[u8; 2]>,
}

/// A problem whose answers can be written as certificates.
pub trait Certify: Problem {
    /// The integer type that stores a set of cells or lines.
    type Word: Word;
    /// A position in the checker's representation: an array of sets of cells or lines. A symmetry applies the same
    /// permutation to each set.
    type View: Copy + Ord + Hash + AsRef<[Bits<Self::Word>]> + AsMut<[Bits<Self::Word>]>;

    /// Returns the header bytes: the format version, the game's number and the game's options.
    fn header(&self) -> Vec<u8>;

    /// Encodes a case's position. In a certificate, a case is its position, then its answer, then the proofs.
    fn position_bytes(&self, position: &Position<Self>) -> Vec<u8>;

    /// Encodes a case's answer, which follows the position in a certificate.
    fn answer_bytes(&self, position: &Position<Self>, answer: &Answer) -> Vec<u8>;

    /// Returns the claims that together prove `answer`, in the order that the checker expects.
    ///
    /// `root` is a template to build them from: a claim at `position`, by the player to move, with a target of 0. A
    /// returned claim may be about the position after a move.
    fn claims(
        &self,
        game: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position<Self>,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>>;

    /// Returns the board's symmetries in the checker's order. The identity, which is number 0, is left out.
    fn symmetries(&self, position: &Position<Self>) -> Vec<Permutation>;

    /// Converts a case's position to the checker's representation, before any irrelevant cells have been removed.
    fn view(&self, position: &Position<Self>) -> Self::View;

    /// Returns the checker's position after `mv`.
    fn view_after(&self, view: &Self::View, mv: Move) -> Self::View;

    /// Returns the moves that the checker considers legal, in increasing order.
    fn moves(&self, game: &Self::Hinted, claim: &ClaimOf<Self>) -> search::Moves<Move> {
        game.moves(&claim.hinted)
    }

    /// Returns the moves to try for the claimant, most promising first.
    ///
    /// The order should change little between positions. The proof then reaches the same claims repeatedly and can cite
    /// them, which keeps the certificate small.
    fn likely_moves(game: &Self::Hinted, position: &Root<Self>) -> Moves<Move> {
        game.candidates(position)
    }

    /// Returns the byte of the step that plays `mv`.
    fn number(&self, mv: Move) -> u8;

    /// Writes a lemma's step to `out`, if a lemma applies. A claim returned in [`Lemma::Leaves`] must be true exactly
    /// when `claim` is true.
    fn lemma(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>>;

    /// Tries the lemmas that need a search, and so are used only on a case's top-level claims.
    ///
    /// If one applies, this writes its step and returns the claim that is left to prove. Otherwise it returns `claim`.
    fn opening(
        &self,
        claim: ClaimOf<Self>,
        _solver: &mut Solver<Arc<Self::Hinted>>,
        _out: &mut Vec<u8>,
    ) -> Searched<ClaimOf<Self>> {
        Ok(claim)
    }

    /// Writes the start of the step that covers all the opponent's moves. Returns the moves that need no proof of their
    /// own.
    fn begin_replies(
        &self,
        _game: &Self::Hinted,
        _claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Vec<Spared<Move>> {
        out.push(REPLIES);
        Vec::new()
    }

    /// Returns a node budget if the position has too many moves to examine each one, and `None` otherwise.
    ///
    /// With a budget, the prover first searches each likely move for only that many nodes. The budget should be enough
    /// to find a move that the solver has already proved, in the transposition table.
    fn nodes_to_recall(game: &Self::Hinted, position: &Root<Self>) -> Option<u64> {
        game.suits_proof_numbers(position).then_some(1)
    }

    /// Returns the claim that is left to prove after `mv`.
    #[inline]
    fn claim_after(&self, game: &Self::Hinted, claim: &ClaimOf<Self>, mv: Move) -> ClaimOf<Self> {
        Claim { view: self.view_after(&claim.view, mv), ..claim.with_old_view_after(game, mv) }
    }
}

impl<H, V: Copy> Claim<H, V> {
    /// Returns the target restated for the player to move.
    ///
    /// If that player is the claimant, the claim is true when the position's value reaches the returned score.
    /// Otherwise, the claim is true when the value is below the returned score.
    pub(super) fn movers_target(&self) -> Score {
        if self.claimant_moves { self.target } else { 1 - self.target }
    }

    /// Returns the claim after `mv` without updating `view`, which saves time. The result may only be passed to the
    /// solver.
    #[inline]
    pub(super) fn with_old_view_after<G: Game<Position = H>>(&self, game: &G, mv: G::Move) -> Self {
        let step = game.play(&self.hinted, mv);
        Self {
            view: self.view,
            claimant_moves: self.claimant_moves == step.moves_again(),
            target: self.target + if self.claimant_moves { -step.points() } else { step.points() },
            hinted: step.into_position(),
        }
    }
}
