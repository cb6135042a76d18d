//! The [`Certify`] trait, which a game implements so that `proof-check` (the checker) can verify its answers.
//!
//! A *certificate* is a file that proves the solver's answers. It does so by proving *claims*, each of which says that
//! one player, the *claimant*, can reach some score.
//!
//! The proof of a claim is a tree of *steps*. A step is written as one byte, sometimes followed by a *witness*: the
//! data that the checker needs to verify the step. The two basic steps are to play one move for the claimant, and to
//! cover every reply of the opponent. A *lemma* is a game-specific step that proves or simplifies a claim by a
//! shortcut. The checker's README lists all the steps.

use std::hash::Hash;
use std::sync::Arc;

use bitboard::{Bits, Permutation, Word};
use game_shell::report::Searched;
use search::{Game, Moves, Score, Solver};

use crate::problem::{Answer, Move, Position, Problem, Root};

/// The byte of the proof step that says: the game is over, and its outcome makes the claim true.
pub const OVER: u8 = 72;
/// The byte of the proof step that covers every move of the opponent. One proof for each of those moves follows the
/// byte.
pub const REPLIES: u8 = 73;
/// The byte of the proof step that says: the claimant reaches the target score even if the opponent gets all the
/// remaining cells or points.
pub const FLOOR: u8 = 75;

/// A claim about a position. It says that the claimant can force `claimant's gain - opponent's gain >= target`,
/// counting only what the players gain from this position on.
#[derive(Clone)]
pub struct Claim<H, V> {
    /// The position in the solver's representation.
    pub hinted: H,
    /// The position in the checker's representation.
    pub view: V,
    /// Whether the claimant is the player to move.
    pub claimant_moves: bool,
    /// The claimant must gain at least this margin over the opponent. The scale is that of the search's scores.
    pub target: Score,
}

/// A [`Claim`] about a position of problem `P`.
pub type ClaimOf<P> = Claim<Root<P>, <P as Certify>::View>;

/// The result of trying a game's lemmas (its shortcuts for proofs) on a claim.
pub enum Lemma<C> {
    /// No lemma applies, and nothing was written to the certificate.
    None,
    /// A lemma's step was written, and it proves the claim.
    Proves,
    /// A lemma's step was written, and it reduces the original claim to a new one. The new claim still needs a proof.
    Leaves(C),
}

/// A move of the opponent's that needs no proof of its own, for example because another move is at least as good for
/// the opponent.
pub struct Spared<M> {
    /// The opponent's move.
    pub reply: M,
    /// The two bytes to write in place of a proof: a step, and the data that the checker needs to verify that step.
    /// `None` if nothing has to be written, because the bytes from [`Certify::begin_replies`] already cover this move.
    pub step: Option<[u8; 2]>,
}

/// A problem whose answers can be written as certificates.
pub trait Certify: Problem {
    /// The integer type that stores a set of cells as a bit mask. In Triangle War, each bit stands for a line between
    /// two dots instead.
    type Word: Word;
    /// A position in the checker's representation: an array of sets of cells (or of lines, in Triangle War). To rotate
    /// or reflect a position, the same permutation is applied to each set.
    type View: Copy + Ord + Hash + AsRef<[Bits<Self::Word>]> + AsMut<[Bits<Self::Word>]>;

    /// Returns the header bytes: the format version, the game's number and the game's options.
    fn header(&self) -> Vec<u8>;

    /// Encodes the position of a case (one position of the input). For each case, a certificate stores the position,
    /// then the answer, and then the proofs.
    fn position_bytes(&self, position: &Position<Self>) -> Vec<u8>;

    /// Encodes a case's answer, which follows the position in a certificate.
    fn answer_bytes(&self, position: &Position<Self>, answer: &Answer) -> Vec<u8>;

    /// Returns the claims that together prove `answer`, in the order that the checker expects.
    ///
    /// `root` is a template from which to build those claims. Its position is `position`, its claimant is the player to
    /// move, and its target is 0. A returned claim may be about `position` itself, or about the position after a move.
    fn claims(
        &self,
        game: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position<Self>,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>>;

    /// Returns the board's symmetries in the checker's order. The identity, which is number 0, is left out.
    fn symmetries(&self, position: &Position<Self>) -> Vec<Permutation>;

    /// Converts a case's position to the checker's representation. The result still includes any cells that can no
    /// longer affect the game, although the checker may drop such cells later.
    fn view(&self, position: &Position<Self>) -> Self::View;

    /// Returns the checker's position after `mv`.
    fn view_after(&self, view: &Self::View, mv: Move) -> Self::View;

    /// Returns the moves that the checker considers legal, in increasing order.
    fn moves(&self, game: &Self::Hinted, claim: &ClaimOf<Self>) -> search::Moves<Move> {
        game.moves(&claim.hinted)
    }

    /// Returns the moves to try for the claimant, most promising first.
    ///
    /// The order should be much the same in every position. Different branches of the proof then often reach the same
    /// claim, and a later branch can cite the earlier proof instead of repeating it. This keeps the certificate small.
    fn likely_moves(game: &Self::Hinted, position: &Root<Self>) -> Moves<Move> {
        game.candidates(position)
    }

    /// Returns the byte that stands for the move `mv` in a proof.
    fn number(&self, mv: Move) -> u8;

    /// Tries the game's lemmas (its shortcuts for proofs) on `claim`. If a lemma applies, writes the lemma's step to
    /// `out`. A claim returned in [`Lemma::Leaves`] must be true exactly when `claim` is true.
    fn lemma(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>>;

    /// Tries the lemmas that need a search. Because a search is costly, these lemmas are tried only on the top-level
    /// claims, which are those that [`claims`](Self::claims) returns.
    ///
    /// If such a lemma applies, writes its step and returns the claim that is left to prove. Otherwise returns `claim`
    /// unchanged.
    fn opening(
        &self,
        claim: ClaimOf<Self>,
        _solver: &mut Solver<Arc<Self::Hinted>>,
        _out: &mut Vec<u8>,
    ) -> Searched<ClaimOf<Self>> {
        Ok(claim)
    }

    /// Writes the start of the step that covers all of the opponent's moves. It is called when the opponent is to move.
    /// Returns the moves that need no proof of their own.
    fn begin_replies(
        &self,
        _game: &Self::Hinted,
        _claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Vec<Spared<Move>> {
        out.push(REPLIES);
        Vec::new()
    }

    /// Returns a small node budget if the position has so many moves that examining each of them would be too slow.
    /// Otherwise returns `None`.
    ///
    /// With a budget, the prover first gives each of the [`likely_moves`](Self::likely_moves) a search of only that
    /// many nodes. The solver has already proved one move good, and these short searches try to find that move again.
    /// So the budget should be just enough to recover the solver's result from the transposition table.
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
    /// Returns the target `t` from the point of view of the player to move. Let `value` be the position's value for
    /// that player.
    ///
    /// - If the claimant is to move, the claim is true when `value >= t`.
    /// - If the opponent is to move, the claim is true when `value < t`.
    pub(super) fn movers_target(&self) -> Score {
        if self.claimant_moves { self.target } else { 1 - self.target }
    }

    /// Returns the claim after `mv`, but saves time by not updating `view`. Because its `view` is out of date, the
    /// returned claim may be used only for a search by the solver, and never written into a proof.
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
