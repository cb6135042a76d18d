//! What a game supplies, so that its answers can be certified.

use std::hash::Hash;
use std::sync::Arc;

use bitboard::{Bits, Permutation, Word};
use game_shell::report::Searched;
use search::{Game, Moves, Score, Solver};

use crate::problem::{Answer, Move, Position, Problem, Root};

/// The step for a game that is over.
pub const OVER: u8 = 72;
/// The step that has a proof for each of the other player's moves.
pub const REPLIES: u8 = 73;
/// The step that says: the claimant has enough, even if the other player gets all that is left.
pub const FLOOR: u8 = 75;

/// "From here on, the claimant can gain at least `target` more than the other player."
#[derive(Clone)]
pub struct Claim<H, V> {
    /// The position, as the solver sees it.
    pub hinted: H,
    /// The same, as the checker does.
    pub view: V,
    /// Is it the claimant's turn?
    pub claimant_moves: bool,
    /// In the search's own scores.
    pub target: Score,
}

/// A problem's claim.
pub type ClaimOf<P> = Claim<Root<P>, <P as Certify>::View>;

/// What a lemma makes of a claim, once it has written its step.
pub enum Lemma<C> {
    /// No lemma applies, and nothing was written.
    None,
    /// The claim is proved.
    Proves,
    /// This claim is left to prove.
    Leaves(C),
}

/// A reply that needs no proof.
pub struct Spared<M> {
    /// The move.
    pub reply: M,
    /// The step and the witness that spare it, unless the start of the replies has done so.
    pub step: Option<[u8; 2]>,
}

/// A problem whose answers the checker knows.
pub trait Certify: Problem {
    /// What its sets are kept in.
    type Word: Word;
    /// The checker's position: some sets of cells or lines, which a symmetry moves alike.
    type View: Copy + Ord + Hash + AsRef<[Bits<Self::Word>]> + AsMut<[Bits<Self::Word>]>;

    /// The version of the format, the game's number, and its options.
    fn header(&self) -> Vec<u8>;

    /// The first part of a case's statement.
    fn position_bytes(&self, position: &Position<Self>) -> Vec<u8>;

    /// The rest of it.
    fn answer_bytes(&self, position: &Position<Self>, answer: &Answer) -> Vec<u8>;

    /// The claims that amount to `answer`, in the checker's order. Each starts from `root`, the mover's claim
    /// to nothing, and may be after a move.
    fn claims(
        &self,
        game: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position<Self>,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>>;

    /// The checker's symmetries, from number 1 on.
    fn symmetries(&self, position: &Position<Self>) -> Vec<Permutation>;

    /// The checker's view of a case, before it has left anything out.
    fn view(&self, position: &Position<Self>) -> Self::View;

    /// The view after a move.
    fn view_after(&self, view: &Self::View, mv: Move) -> Self::View;

    /// The checker's moves, in the order of their numbers.
    fn moves(&self, game: &Self::Hinted, claim: &ClaimOf<Self>) -> search::Moves<Move> {
        game.moves(&claim.hinted)
    }

    /// The moves to claim, the likeliest first. An order that changes little leads to the same claims again, which
    /// keeps a certificate small.
    fn likely_moves(game: &Self::Hinted, position: &Root<Self>) -> Moves<Move> {
        game.candidates(position)
    }

    /// The step that makes this move.
    fn number(&self, mv: Move) -> u8;

    /// Writes a lemma's step, if one applies. A claim that it leaves is true just if `claim` is.
    fn lemma(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>>;

    /// Writes a lemma that takes a search to find, if one applies to this claim of a case, and returns what is left.
    fn opening(
        &self,
        claim: ClaimOf<Self>,
        _solver: &mut Solver<Arc<Self::Hinted>>,
        _out: &mut Vec<u8>,
    ) -> Searched<ClaimOf<Self>> {
        Ok(claim)
    }

    /// Begins the step that goes through all the replies to a claim. Returns those that need no proof, each with
    /// what stands in the place of one.
    fn begin_replies(
        &self,
        _game: &Self::Hinted,
        _claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Vec<Spared<Move>> {
        out.push(REPLIES);
        Vec::new()
    }

    /// For a position with so many moves that it costs more to look at each than to follow the solver's own proof: the
    /// nodes in which the solver should find that proof again.
    fn nodes_to_recall(game: &Self::Hinted, position: &Root<Self>) -> Option<u64> {
        game.suits_proof_numbers(position).then_some(1)
    }

    /// The same claim after a move.
    #[inline]
    fn claim_after(&self, game: &Self::Hinted, claim: &ClaimOf<Self>, mv: Move) -> ClaimOf<Self> {
        Claim { view: self.view_after(&claim.view, mv), ..claim.with_old_view_after(game, mv) }
    }
}

impl<H, V: Copy> Claim<H, V> {
    /// The claim is true if the mover reaches this and is the claimant, or does not and is not.
    pub(super) fn movers_target(&self) -> Score {
        if self.claimant_moves { self.target } else { 1 - self.target }
    }

    /// The claim after a move, for the solver alone, which spares working out the view.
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
