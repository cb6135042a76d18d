//! Writes the tic4 parts of a *certificate*: a proof of an answer that the `proof-check` program can verify.
//!
//! The README of `proof-check` (the *checker*) defines the format, and proves each of its *lemmas*, which are shortcuts
//! that prove or simplify a claim without listing every move. This file uses the README's terms:
//!
//! - A *claim* says that one player, the *claimant*, can reach a target: at least a draw, or a win.
//! - A *step* is one byte that says how a claim is proved, followed by the data that the checker needs to verify
//!   it.
//! - A player's *area* starts as that player's stones plus the empty cells. The player can complete a line only if the
//!   whole line is inside the area.
//! - A line's *gap* is its empty cells. A gap is a *least* gap if no other gap of the same player is a proper subset of
//!   it.
//! - A *pairing* is a set of disjoint pairs of empty cells. It may also have one single cell, its *stone*, on which the
//!   claimant plays next. Each of the opponent's lines contains the stone or a whole pair, so the claimant can block
//!   them all.

use std::sync::Arc;

use bitboard::{Bits, Permutation, Word};
use game_shell::choosing::within_nodes;
use game_shell::report::Searched;
use judge::certificate::{Certify, Claim, ClaimOf, Lemma, OVER, REPLIES, Spared};
use judge::{Answer, Problem, Root};
use search::{Game, Moves, Solver};

use super::Tic4;
use crate::hints::live::{Companions, Lines};
use crate::hints::{defence, order, pairing};
use crate::rules::{Move, Position, WIN};

// The byte that starts the step for each of tic4's lemmas.
const DOMINATED: u8 = 76;
const FORKED: u8 = 77;
const PAIRED: u8 = 78;
const POTENTIAL: u8 = 80;
const PAIRS: u8 = 81;
const ONE_SIDED: u8 = 82;
const TWINS: u8 = 83;
const THREAT: u8 = 84;
/// Written in place of the winning cell if there is no forced win.
const NO_WIN: u8 = 255;
/// Written in place of a pairing's stone if the pairing has none.
const NO_STONE: u8 = 255;

/// The node budget for recalling a result from the transposition table. It leaves room for almost no new search.
const NODES_TO_RECALL: u64 = 32;

/// A position as the checker stores it: the empty cells, the area of the player to move, and the opponent's area.
type View<W> = [Bits<W>; 3];

impl<W: Word> Tic4<W> {
    /// Returns the lines inside `area` that have a least gap.
    ///
    /// Like the checker, this function compares each line with all the others. The solver's search differs: it compares
    /// a line only with its neighbours in the list of lines.
    fn least_lines(&self, area: Bits<W>, empty: Bits<W>) -> Lines<W> {
        let all: Lines<W> =
            self.hints().rules.lines.iter().copied().filter(|&line| area.covers(line)).collect();
        // All lines have the same length, so only a line with a stone on it can have a smaller gap than another
        // line.
        let short: Lines<W> =
            all.iter().filter(|&&line| !empty.covers(line)).map(|&line| line & empty).collect();
        let holds_less = |gap: Bits<W>| {
            short.iter().fold(false, |found, &other| found | (other != gap) & gap.covers(other))
        };
        all.iter().copied().filter(|&line| !holds_less(line & empty)).collect()
    }

    /// Returns the gaps of [`Self::least_lines`], without duplicates.
    fn gaps(&self, area: Bits<W>, empty: Bits<W>) -> Lines<W> {
        let mut gaps: Lines<W> =
            self.least_lines(area, empty).iter().map(|&line| line & empty).collect();
        gaps.dedup();
        gaps
    }

    /// Writes the pairing `found` as a `PAIRS` step.
    ///
    /// If the pairing has a stone, the stone is written first, as a move by the claimant. That move never wins the
    /// game, because the caller has already tried [`quick_win`]. It does block some lines, and the checker then drops
    /// the empty cells that are on no remaining line. A pair is omitted if one of its cells was dropped.
    fn write_pairing(&self, mut view: View<W>, mut found: Vec<Bits<W>>, out: &mut Vec<u8>) {
        if let Some(stone) =
            found.iter().find(|cells| !cells.more_than_one()).map(|stone| stone.first())
        {
            view = self.view_after(&view, stone);
            out.push(step(stone));
            if !view[0].any() {
                out.push(OVER);
                return;
            }
            found.retain(|&pair| view[0].covers(pair));
        }
        out.extend([PAIRS, found.len() as u8]);
        for pair in found {
            out.extend(pair.iter());
        }
    }

    /// Normalizes a view as the checker does: keeps only the lines that have a least gap, and the empty cells on
    /// those lines.
    fn tidy(&self, [empty, mine, theirs]: View<W>) -> View<W> {
        let [mine, theirs] = [mine, theirs].map(|area| {
            self.least_lines(area, empty).iter().fold(Bits::NONE, |all, &line| all | line)
        });
        [empty & (mine | theirs), mine, theirs]
    }
}

/// Returns the byte of the step that plays `cell`. Cells 0 to 63 are written as their own numbers. Cells 64 to 127 are
/// written as 192 to 255, because other kinds of step already use bytes in the range 64 to 127.
fn step(cell: Move) -> u8 {
    if cell < 64 { cell } else { cell + 128 }
}

/// Returns the gaps whose size is exactly `cells`.
fn gaps_of<W: Word>(gaps: &[Bits<W>], cells: u32) -> impl Iterator<Item = Bits<W>> {
    gaps.iter().copied().filter(move |gap| gap.count() == cells)
}

/// Finds a *fork*: a move that makes two threats to win. `pairs` lists the player's two-cell gaps.
///
/// If two of the gaps are `{c, a}` and `{c, b}`, then playing `c` threatens to win on both `a` and `b`. Returns
/// `[c, a, b]`. The cell `c` must be in `allowed`.
fn fork<W: Word>(pairs: impl Iterator<Item = Bits<W>>, allowed: Bits<W>) -> Option<[Move; 3]> {
    let pairs: Lines<W> = pairs.collect();
    pairs.iter().enumerate().find_map(|(index, &first)| {
        let second = *pairs[..index].iter().find(|&&second| (first & second & allowed).any())?;
        Some([first & second, first - second, second - first].map(Bits::first))
    })
}

/// Returns the bytes of a complete proof if the player to move can win immediately or by a [`fork`]. `own` lists that
/// player's gaps, and `other` lists the opponent's gaps.
fn quick_win<W: Word>(own: &[Bits<W>], other: &[Bits<W>]) -> Option<Vec<u8>> {
    if let Some(win) = gaps_of(own, 1).next() {
        return Some(vec![step(win.first()), OVER]);
    }
    // If the opponent threatens to win, the fork must be on the cell that blocks the threat.
    let allowed = gaps_of(other, 1).fold(Bits::below(W::BITS), |allowed, win| allowed & win);
    fork(gaps_of(own, 2), allowed)
        .map(|[cell, first, second]| vec![step(cell), THREAT, first, step(second), OVER])
}

/// Writes a `PAIRED` step, which uses several pairings to answer many of the opponent's moves at once. Each item of
/// `pairings` lists the pairs and the stone of one pairing. To save space, each pairing is written as its stone and
/// a list of changes: the pairs added or dropped since the previous pairing.
fn write_pairings<W: Word>(pairings: &[Vec<Bits<W>>], out: &mut Vec<u8>) {
    out.extend([PAIRED, pairings.len() as u8]);
    let mut before: &[Bits<W>] = &[];
    for parts in pairings {
        let stone = parts.iter().find(|part| !part.more_than_one());
        let used = parts.iter().fold(Bits::NONE, |cells, &part| cells | part);
        let added = parts.iter().filter(|&part| part.more_than_one() && !before.contains(part));
        // Suppose that an old pair `{a, b}` is not in the new pairing. If the new pairing uses `a` or `b`, the checker
        // drops the old pair automatically. Otherwise, write `[a, a]` to drop it.
        let dropped = before.iter().filter(|&&part| part.more_than_one() && !(part & used).any());
        let changes: Vec<[Move; 2]> = added
            .map(|&pair| [pair.first(), (pair - pair.lowest()).first()])
            .chain(dropped.map(|pair| [pair.first(); 2]))
            .collect();
        out.extend([stone.map_or(NO_STONE, |stone| stone.first()), changes.len() as u8]);
        out.extend(changes.as_flattened());
        before = parts;
    }
}

/// Finds *twins*: two empty cells that are in exactly the same gaps.
fn twins<W: Word>(gaps: &[Bits<W>], empty: Bits<W>) -> Option<[Move; 2]> {
    let companions = Companions::new(gaps, empty);
    empty.iter().find_map(|cell| {
        Some([cell, companions.of(cell).iter().find(|&other| companions.of(other).has(cell))?])
    })
}

impl<W: Word> Certify for Tic4<W> {
    type Word = W;
    type View = View<W>;

    fn header(&self) -> Vec<u8> {
        let version = if self.grid().size() > 64 { 2 } else { 1 };
        vec![version, 1, self.grid().rows, self.grid().cols, self.rules().length]
    }

    fn position_bytes(&self, position: &Position) -> Vec<u8> {
        let [x, o] = position.stones.map(|side| side.0.to_le_bytes());
        let bytes = if self.grid().size() > 64 { 16 } else { 8 };
        [&x[..bytes], &o[..bytes], &[position.turn as u8]].concat()
    }

    fn answer_bytes(&self, _: &Position, answer: &Answer) -> Vec<u8> {
        vec![answer.best_move.unwrap_or(NO_WIN)]
    }

    fn claims(
        &self,
        game: &Self::Hinted,
        root: ClaimOf<Self>,
        position: &Position,
        answer: &Answer,
    ) -> Vec<ClaimOf<Self>> {
        let no_win = Claim { claimant_moves: false, ..root };
        let Some(first) = answer.best_move else {
            return vec![Claim { view: self.tidy(root.view), ..no_win }];
        };
        let earlier = self.rules().empty(position) & Bits::below(first.into());
        let win = self.claim_after(game, &Claim { target: WIN, ..root }, first);
        earlier.iter().map(|cell| self.claim_after(game, &no_win, cell)).chain([win]).collect()
    }

    fn symmetries(&self, _: &Position) -> Vec<Permutation> {
        self.grid().symmetries()
    }

    fn view(&self, position: &Position) -> View<W> {
        let empty = self.rules().empty(position);
        let [mine, theirs] = position.sides();
        [empty, mine | empty, theirs | empty].map(Bits::resized)
    }

    fn view_after(&self, &[empty, mine, theirs]: &View<W>, cell: Move) -> View<W> {
        self.tidy([empty - Bits::one(cell), theirs - Bits::one(cell), mine])
    }

    fn moves(&self, _: &Self::Hinted, claim: &ClaimOf<Self>) -> Moves<Move> {
        claim.view[0].iter().collect()
    }

    fn number(&self, cell: Move) -> u8 {
        step(cell)
    }

    fn lemma(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Lemma<ClaimOf<Self>> {
        let [empty, mine, theirs] = claim.view;
        let [own, other] = if claim.claimant_moves { [mine, theirs] } else { [theirs, mine] };
        let gaps = self.gaps(other, empty);
        if claim.claimant_moves
            && let Some(steps) = quick_win(&self.gaps(own, empty), &gaps)
        {
            out.extend(steps);
            return Lemma::Proves;
        }
        if claim.target <= 0 {
            // The Erdős–Selfridge potential is the sum of 2^-n over the opponent's gaps, where n is the size of the
            // gap. If the potential is below `limit`, the opponent cannot win. Both numbers are in units of 2^-64.
            let potential: u128 = gaps.iter().map(|gap| 1 << (64 - gap.count().min(64))).sum();
            let limit = if claim.claimant_moves { 1 << 64 } else { 1 << 63 };
            if potential < limit {
                out.push(POTENTIAL);
                return Lemma::Proves;
            }
            let mut found = Vec::new();
            let is_paired = if claim.claimant_moves
                && game.side_for_local_search(&claim.hinted) == Some(1)
            {
                defence::stone_and_pairs(&gaps, empty, |pairing| found = pairing.parts())
            } else {
                pairing::find(&gaps, empty, claim.claimant_moves, false, |cells| found.push(cells))
            };
            if is_paired {
                self.write_pairing(claim.view, found, out);
                return Lemma::Proves;
            }
        }
        // The `TWINS` step removes two cells from the checker's position, but not from the solver's position. The two
        // positions keep the same value only if the claimant has no line left to complete, so the step is used only in
        // that case.
        if !own.any()
            && let Some(cells) = twins(&gaps, empty)
        {
            out.extend([TWINS, cells[0], cells[1]]);
            let twins: Bits<W> = cells.into_iter().collect();
            return Lemma::Leaves(Claim {
                view: self.tidy(claim.view.map(|set| set - twins)),
                ..*claim
            });
        }
        if !claim.claimant_moves
            && gaps.iter().all(|gap| gap.more_than_one())
            && let Some(win) = self.gaps(own, empty).iter().find(|gap| !gap.more_than_one())
        {
            out.extend([THREAT, win.first()]);
            return Lemma::Leaves(self.claim_after(game, claim, win.first()));
        }
        Lemma::None
    }

    fn opening(
        &self,
        claim: ClaimOf<Self>,
        solver: &mut Solver<Arc<Self::Hinted>>,
        out: &mut Vec<u8>,
    ) -> Searched<ClaimOf<Self>> {
        let [empty, attacker, claimant] = claim.view;
        if claim.claimant_moves
            || claim.target != 0
            || !claimant.any()
            || !solver.game().is_large(&claim.hinted)
        {
            return Ok(claim);
        }
        // The claim is that the player to move cannot win. Try to prove it in the *one-sided* game, in which the
        // claimant cannot win by completing a line.
        //
        // The first `reaches` call asks about the real game. To answer, the solver works on both games in turn. If the
        // one-sided game is easier, its result ends up in the transposition table. The second `reaches` call has just
        // enough nodes to look that result up.
        solver.reaches(&claim.hinted, WIN)?;
        let hinted = solver.game().one_sided(&claim.hinted, true);
        if hinted != claim.hinted
            && within_nodes(solver, NODES_TO_RECALL, |solver| solver.reaches(&hinted, WIN))
                == Ok(false)
        {
            out.push(ONE_SIDED);
            return Ok(Claim { hinted, view: self.tidy([empty, attacker, Bits::NONE]), ..claim });
        }
        Ok(claim)
    }

    fn begin_replies(
        &self,
        game: &Self::Hinted,
        claim: &ClaimOf<Self>,
        out: &mut Vec<u8>,
    ) -> Vec<Spared<Move>> {
        let [empty, mine, theirs] = claim.view;
        let mine = self.gaps(mine, empty);
        let theirs = self.gaps(theirs, empty);
        let threats = gaps_of(&mine, 2).fold(Bits::NONE, |cells, gap| cells | gap);
        let quiet = if gaps_of(&mine, 1).next().is_none() { empty - threats } else { Bits::NONE };

        let pairs: Lines<W> = gaps_of(&theirs, 2).collect();
        let mut rest = empty;
        let mut spared = Vec::new();
        for reply in quiet.iter() {
            if let Some([fork, ..]) =
                fork(pairs.iter().copied().filter(|gap| !gap.has(reply)), empty)
            {
                spared.push(Spared { reply, step: Some([FORKED, fork]) });
                rest -= Bits::one(reply);
            }
        }

        let companions = Companions::new(mine.iter().chain(&theirs), empty);
        let kept = companions.undominated(rest);
        for reply in (rest - kept).iter() {
            let better = (companions.of(reply) & kept).first();
            spared.push(Spared { reply, step: Some([DOMINATED, better]) });
        }

        let mut answered = Bits::NONE;
        let mut pairings = Vec::<Vec<Bits<W>>>::new();
        if claim.target <= 0 && game.side_for_local_search(&claim.hinted) == Some(0) {
            let attacks = order::by_potential(kept, &mine, empty);
            answered =
                defence::answered(&mine, empty, &attacks, |pairing| pairings.push(pairing.parts()));
        }
        if pairings.is_empty() {
            out.push(REPLIES);
        } else {
            write_pairings(&pairings, out);
        }
        spared.retain(|spared| !answered.has(spared.reply));
        spared.extend(answered.iter().map(|reply| Spared { reply, step: None }));
        spared
    }

    fn nodes_to_recall(game: &Self::Hinted, board: &Root<Self>) -> Option<u64> {
        match game.side_for_local_search(board) {
            Some(1) => Some(NODES_TO_RECALL),
            _ => game.suits_proof_numbers(board).then_some(1),
        }
    }
}
