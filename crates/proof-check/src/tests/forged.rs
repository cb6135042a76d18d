//! Tests that the checker rejects each kind of invalid certificate. Most tests also check that a similar, valid
//! certificate is accepted.
//!
//! Each proof is written out as the bytes that a certificate stores. A constant such as `ENDING` is the first byte of a
//! proof step, and the numbers after it are usually that step's data. A number that starts a step is a move. The README
//! of this crate specifies every step.
//!
//! A board is written as a string, in which `/` separates the rows.

use super::{answers, cells, sealed, sealed_as};
use crate::bytes::Bytes;
use crate::claim::{
    Checker, Claim, DOMINATED, EARLIER, ENDING, FLOOR, FORKED, OVER, PAIRED, REPLIES,
};
use crate::tic4::{NO_STONE, NO_WIN, ONE_SIDED, PAIRS, POTENTIAL, THREAT, TWINS};
use crate::triangle_war::TriangleWar;

fn tic4(rows: &str, length: u8, answer: u8, proof: &[u8]) -> Vec<u8> {
    let height = rows.split('/').count() as u8;
    let width = rows.find('/').unwrap_or(rows.len()) as u8;
    let stones = [b'x', b'o'].map(|mark| cells(rows, mark)).concat();
    sealed(&[&[1, height, width, length, 1], &stones[..], &[0, answer], proof, &[0]].concat())
}

fn stake_claim(rows: &str, best: u8, score: i8, proof: &[u8]) -> Vec<u8> {
    let stones = [b'0', b'1'].map(|mark| cells(rows, mark)).concat();
    sealed(
        &[&[3, 1, rows.split('/').count() as u8], &stones[..], &[best, score as u8], proof, &[0]]
            .concat(),
    )
}

fn triangle_war(size: u8, drawn: &[u8], result: u8, proof: &[u8]) -> Vec<u8> {
    sealed(&[&[2, size, 1, drawn.len() as u8], drawn, &[result], proof, &[0]].concat())
}

#[track_caller]
fn accepts(file: Vec<u8>, answer: &str) {
    assert_eq!(answers(&file), Ok(vec![answer.into()]));
}

#[track_caller]
fn rejects(file: Vec<u8>, flaw: &str) {
    let found = answers(&file).unwrap_err();
    assert!(found.contains(flaw), "{found}");
}

#[test]
fn a_false_value() {
    accepts(stake_claim("../..", 0, 0, &[ENDING; 5]), "(0,0) 0");
    rejects(stake_claim("../..", 0, 1, &[ENDING; 5]), "gives less");
    rejects(stake_claim("../..", 0, -1, &[ENDING; 5]), "gives less");
    accepts(triangle_war(1, &[0, 1], 0, &[2, OVER]), "Game 1: A wins.");
    rejects(triangle_war(1, &[0, 1], 1, &[REPLIES, OVER]), "ends with less");
    rejects(triangle_war(1, &[0, 1], 2, &[2, OVER, REPLIES, OVER]), "ends with less");
}

#[test]
fn a_later_move_passed_off_as_the_first() {
    accepts(tic4(".xx.", 3, 0, &[OVER]), "(0,0)");
    rejects(tic4(".xx.", 3, 3, &[OVER, OVER]), "ends with less");
    rejects(stake_claim("../..", 1, 0, &[ENDING; 5]), "gives less");
}

#[test]
fn a_missing_reply() {
    accepts(triangle_war(1, &[0], 0, &[REPLIES, 2, OVER, 1, OVER]), "Game 1: A wins.");
    rejects(triangle_war(1, &[0], 0, &[REPLIES, 2, OVER]), "not legal");
    rejects(triangle_war(1, &[0], 0, &[1, 2, OVER]), "every reply");
    rejects(triangle_war(1, &[0], 0, &[OVER]), "whether the game is over");
    rejects(triangle_war(1, &[0, 1], 0, &[REPLIES, OVER]), "where the claimant moves");
}

#[test]
fn an_illegal_move() {
    for line in [1, 3, 63, 128 + 66] {
        rejects(triangle_war(1, &[0, 1], 0, &[line, OVER]), "not legal");
    }
    rejects(triangle_war(1, &[0, 0], 0, &[2, OVER]), "not open");
    rejects(tic4(".xx.", 3, 1, &[OVER]), "not an empty cell");
    // As a proof step, the byte 192 means the move on cell 64. This board has no such cell, and the move must not wrap
    // around to cell 0.
    accepts(tic4("..x.", 3, 1, &[ENDING, REPLIES, 3, OVER, 0, OVER]), "(0,1)");
    rejects(tic4("..x.", 3, 1, &[ENDING, REPLIES, 3, OVER, 192, OVER]), "not legal");
}

#[test]
fn an_impossible_case() {
    rejects(tic4("xxx.", 3, NO_WIN, &[POTENTIAL]), "already won");
    rejects(tic4("....", 5, NO_WIN, &[POTENTIAL]), "no line of that length");
    rejects(stake_claim("1./..", 1, 0, &[ENDING; 4]), "counts");
    rejects(stake_claim("////////", 0, 0, &[]), "1 to 64 cells");
    rejects(triangle_war(6, &[], 0, &[]), "size");
    let with_mover =
        |mover: u8| sealed(&[&[1, 1, 4, 3, 1][..], &[0; 16], &[mover, NO_WIN, ENDING, 0]].concat());
    accepts(with_mover(1), "#####");
    rejects(with_mover(2), "no such player");
}

#[test]
fn a_claim_that_rests_on_itself() {
    rejects(triangle_war(1, &[0], 0, &[EARLIER]), "no earlier claim");
    // A `ONE_SIDED` step simplifies a claim by ignoring one player's winning lines. Repeating the step would change
    // nothing, and the claim would then depend on itself. So the checker must reject the second `ONE_SIDED`.
    rejects(tic4("....", 3, NO_WIN, &[ONE_SIDED, ONE_SIDED, EARLIER]), "no lines to give up");
}

#[test]
fn a_wrong_symmetry() {
    // The board is one triangle, and A has drawn the line 1-2. B's reply leaves one line undrawn: either 2-3 or 1-3.
    // The case that leaves 2-3 is proved in full. The `EARLIER` step reuses that proof for the other case, so it needs
    // a symmetry that maps 1-3 to 2-3. Symmetry 5 works, because it swaps dots 1 and 2.
    let with = |symmetry| triangle_war(1, &[0], 0, &[REPLIES, 2, OVER, EARLIER + symmetry]);
    accepts(with(5), "Game 1: A wins.");
    for symmetry in 0..4 {
        rejects(with(symmetry), "no earlier claim");
    }
    rejects(with(6), "no such symmetry");
    rejects(tic4("....", 3, NO_WIN, &[EARLIER + 4]), "no such symmetry");
}

#[test]
fn an_earlier_claim_that_proves_less() {
    // For each of player 0's four first moves, the proof must show that player 1 then scores at least 0. This is proved
    // in full only for the move (0,0). The other three moves are symmetric to (0,0), so `EARLIER` steps reuse that
    // proof.
    let proof = [REPLIES, ENDING, ENDING, ENDING, 1, ENDING, EARLIER + 2, EARLIER + 1, EARLIER + 3];
    accepts(stake_claim("../..", 0, 0, &proof), "(0,0) 0");
    // To prove a draw, a certificate must show that A does not lose, and that B does not lose. An `EARLIER` step must
    // not reuse A's proof for B, although both proofs are about the same position.
    rejects(triangle_war(1, &[0, 1], 2, &[2, OVER, EARLIER]), "no earlier claim");
}

#[test]
fn an_ending_that_is_too_long() {
    accepts(tic4("......", 3, NO_WIN, &[ENDING]), "#####");
    rejects(tic4(".......", 3, NO_WIN, &[ENDING]), "too long");
}

#[test]
fn a_false_floor() {
    // `FLOOR` assumes that the opponent scores every remaining triangle. If A has scored three of the four triangles, A
    // still wins. If A has scored only two, `FLOOR` cannot prove a win.
    accepts(triangle_war(2, &[0, 1, 3, 4, 5, 6, 2, 7], 0, &[FLOOR]), "Game 1: A wins.");
    rejects(triangle_war(2, &[0, 1, 3, 4, 5, 6, 2], 0, &[FLOOR]), "floor is lower");
    rejects(stake_claim("../..", 0, 0, &[FLOOR; 5]), "floor is lower");
    rejects(tic4("....", 3, NO_WIN, &[FLOOR]), "no such step");
}

#[test]
fn a_false_potential() {
    accepts(tic4(".....", 3, NO_WIN, &[POTENTIAL]), "#####");
    rejects(tic4("......", 3, NO_WIN, &[POTENTIAL]), "too high");
    rejects(tic4(".....", 3, 0, &[POTENTIAL]), "cannot prove a win");
}

#[test]
fn false_pairs() {
    accepts(tic4("......", 3, NO_WIN, &[PAIRS, 2, 1, 2, 3, 4]), "#####");
    rejects(tic4("......", 3, NO_WIN, &[PAIRS, 2, 0, 1, 3, 4]), "holds no pair");
    rejects(tic4("..x..", 3, NO_WIN, &[PAIRS, 3, 0, 1, 1, 3, 3, 4]), "used twice");
    rejects(tic4("xx.", 3, NO_WIN, &[PAIRS, 1, 1, 2]), "not empty");
    rejects(tic4("xx.", 3, NO_WIN, &[PAIRS, 1, 2, 2]), "used twice");
    rejects(tic4("......", 3, 0, &[PAIRS, 0]), "cannot prove a win");
}

#[test]
fn false_paired_replies() {
    let with = |rows: &str, proof: &[u8]| tic4(rows, 3, NO_WIN, &[&[PAIRED], proof].concat());
    // The bytes `1, 2, 0` describe one pairing strategy, in which o takes cell 2 and uses no pairs. A stone on cell 2
    // blocks every line, so this strategy works unless x takes cell 2 first. Only that move needs its own proof.
    accepts(with(".....", &[1, 2, 0, ENDING]), "#####");
    rejects(with(".....", &[1, 2, 0]), "ends too soon");
    rejects(with(".....", &[1, 1, 0, ENDING]), "holds no pair");
    accepts(with(".....", &[2, 2, 0, 1, 1, 3, 4]), "#####");
    accepts(with("....", &[1, NO_STONE, 1, 1, 2, ENDING, ENDING]), "#####");
    // Each pairing strategy inherits the pairs of the previous strategy, and stores only a list of changes. A pair is
    // dropped if a change names one of its cells. It is also dropped if o takes one of its cells first.
    accepts(with(".....", &[2, 1, 1, 3, 4, 1, 0, ENDING, ENDING, ENDING]), "#####");
    rejects(with(".....", &[2, 1, 1, 3, 4, 1, 1, 4, 4]), "holds no pair");
    rejects(with("......", &[2, NO_STONE, 2, 1, 2, 3, 4, NO_STONE, 1, 2, 3]), "holds no pair");
    rejects(with("xx.", &[1, NO_STONE, 1, 1, 2]), "not empty");
    rejects(with(".xx.", &[1, 0, 0]), "holds no pair");
    rejects(with("xx.", &[1, 1, 0]), "not empty");
    rejects(with("xx.", &[1, 64, 0]), "not empty");
    rejects(tic4("......", 3, 0, &[PAIRED, 0]), "cannot prove a win");
    rejects(triangle_war(1, &[0], 0, &[PAIRED, 0, 2, OVER, 1, OVER]), "no such step");
}

#[test]
fn false_twins() {
    accepts(tic4("....", 3, NO_WIN, &[TWINS, 1, 2, OVER]), "#####");
    rejects(tic4("....", 3, NO_WIN, &[TWINS, 0, 1, OVER]), "only one of the twins");
}

#[test]
fn a_win_on_lines_that_were_given_up() {
    accepts(tic4("o.x...", 3, 3, &[ENDING, THREAT, 1, 4, OVER]), "(0,3)");
    rejects(tic4("o.x...", 3, 3, &[ENDING, ONE_SIDED, OVER]), "ends with less");
}

#[test]
fn a_false_threat() {
    rejects(tic4("o.x...oo", 3, 3, &[ENDING, THREAT, 5, 4, OVER]), "cannot win on that cell");
    rejects(tic4("o.x...oo", 3, 3, &[ENDING, THREAT, 1, 4, OVER]), "wins first");
    rejects(tic4("o.x...", 3, 3, &[ENDING, THREAT, 1, THREAT, 4]), "where the claimant moves");
}

#[test]
fn a_false_fork() {
    // x's first move, on cell 0, cannot be part of a winning line, and so amounts to a pass. The row has two `.x..x.`
    // groups. Whichever group o plays in, x makes a fork (two threats at once) in the other group, by playing cell 15
    // or cell 6.
    let with = |rows: &str, cells: &[u8]| {
        let forked = cells.iter().flat_map(|&cell| [FORKED, cell]);
        tic4(rows, 3, 0, &[REPLIES].into_iter().chain(forked).collect::<Vec<u8>>())
    };
    let row = ".oxo.x..x.oxo.x..x.";
    accepts(with(row, &[15, 15, 15, 15, 6, 6, 6, 6]), "(0,0)");
    for cell in [6, 4, 13, 99] {
        rejects(with(row, &[cell, 15, 15, 15, 6, 6, 6, 6]), "that fork");
    }
    // On this longer row, o can play cell 18 and threaten to win on its next move. x then has no time to make the fork.
    rejects(with(&format!("{row}o.."), &[15, 15, 15, 15, 6, 6, 6, 6, 6, 6]), "that fork");
}

#[test]
fn a_false_dominating_move() {
    let with = |proof: &[u8]| tic4("....", 3, NO_WIN, &[&[REPLIES], proof].concat());
    accepts(with(&[DOMINATED, 2, DOMINATED, 2, ENDING, DOMINATED, 2]), "#####");
    rejects(with(&[ENDING, DOMINATED, 0, ENDING, ENDING]), "not dominated");
    rejects(with(&[ENDING, DOMINATED, 2, DOMINATED, 1, ENDING]), "no proof of its own");
    rejects(with(&[DOMINATED, 0, ENDING, ENDING, ENDING]), "no proof of its own");
    rejects(triangle_war(1, &[0], 0, &[REPLIES, 2, OVER, DOMINATED, 1]), "not dominated");
}

#[test]
fn a_later_version_and_bytes_after_the_end() {
    let mut file = tic4(".xx.", 3, 0, &[OVER]);
    file[10] = 3;
    rejects(file, "version 3");
    rejects(tic4(".xx.", 3, 0, &[OVER, 0]), "more after the last case");
}

/// Returns a row of 128 cells in which `middle` starts at cell 62. The other cells alternate between x and o.
fn wide(middle: &str) -> String {
    format!("{}{middle}{}", "xo".repeat(31), &"ox".repeat(33)[..66 - middle.len()])
}

#[test]
fn moves_and_lemmas_past_cell_63() {
    let with = |middle: &str, answer: u8, proof: &[u8]| tic4(&wide(middle), 3, answer, proof);
    accepts(with(".xx.", 62, &[OVER]), "(0,62)");
    // x takes cell 63, and then threatens to win on both cell 62 and cell 65. Whichever of the two o blocks, x takes
    // the other.
    accepts(with("..x.", 63, &[ENDING, REPLIES, 128 + 65, OVER, 62, OVER]), "(0,63)");
    rejects(with("..x.", 63, &[ENDING, REPLIES, 128 + 66, OVER, 62, OVER]), "not legal");
    rejects(with("..x.", 63, &[ENDING, REPLIES, 65, OVER, 62, OVER]), "no earlier claim");
    rejects(with("..x.", 63, &[ENDING, REPLIES, 128 + 65, OVER, 128 + 62, OVER]), "no such step");
    accepts(with("......", NO_WIN, &[PAIRS, 2, 63, 64, 65, 66]), "#####");
    rejects(with("......", NO_WIN, &[PAIRS, 2, 63, 64, 66, 67]), "holds no pair");
    rejects(with("......", NO_WIN, &[PAIRS, 2, 63, 64, 65, 128 + 66]), "not empty");
    rejects(with("......", NO_WIN, &[POTENTIAL]), "too high");
    accepts(tic4(&".".repeat(128), 100, NO_WIN, &[POTENTIAL]), "#####");
}

#[test]
fn a_board_that_the_version_does_not_have() {
    rejects(sealed_as(1, &[1, 13, 5, 5, 0]), "version 2 is for");
    rejects(sealed_as(2, &[1, 8, 8, 5, 0]), "version 2 is for");
    rejects(sealed_as(2, &[3, 0]), "version 2 is for");
    rejects(sealed_as(2, &[1, 3, 43, 5, 0]), "1 to 128 cells");
}

#[test]
fn an_earlier_claim_with_a_lower_target() {
    // With one line left on the smallest board, the player to move gains exactly one triangle.
    let rules = &TriangleWar::new(1).unwrap();
    let claim = |target| Claim { position: 0b100, claimant_moves: true, target };
    let mut checker = Checker::new(&rules);
    let mut prove = |target, rest: &[u8]| checker.prove(claim(target), &mut Bytes { rest });
    assert_eq!(prove(1, &[2, OVER]), Ok(()));
    assert_eq!(prove(0, &[EARLIER]), Ok(()));
    assert_eq!(prove(1, &[EARLIER]), Ok(()));
    assert!(prove(2, &[EARLIER]).unwrap_err().contains("no earlier claim"));
}
