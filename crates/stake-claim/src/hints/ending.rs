//! A branch-free formula for the exact value of a position with six empty cells.
//!
//! The *mover* is the player to move in that position, and all scores are from the mover's point of view. An *ending*
//! is one way to divide the empty cells between the two players.
//!
//! The formula builds on one fact: with three cells left, the value is the median of the scores of the three possible
//! endings. For example, suppose that the mover has just taken cell p, and that cells q, r and s are left. The opponent
//! takes one cell, the mover takes one, and the opponent takes the last. So the mover ends with p and q (written pq),
//! or with pr, or with ps. Suppose that pq scores 5, pr scores -1 and ps scores 2:
//!
//! ```text
//! the opponent takes q    the mover chooses between pr and ps    2
//! the opponent takes r    the mover chooses between pq and ps    5
//! the opponent takes s    the mover chooses between pq and pr    5
//! ```
//!
//! The opponent takes q, and the value is 2, the median.
//!
//! The rest is ordinary minimax. With four cells left, the value is the maximum of four such medians (see [`four`]).
//! With five cells left, it is the minimum of five four-cell values. With six cells left, it is the maximum of six
//! five-cell values. The mover's six possible first moves are evaluated in parallel, one in each lane of a SIMD vector.

use bitboard::Bits;
use search::Score;
use wide::i16x8;

pub const CELLS: u32 = 6;

/// Returns the mover's value when exactly the six cells in `empty` are left.
///
/// `score` receives the three cells that the opponent ends with, and returns the mover's final score.
#[inline]
pub fn value(mut empty: Bits, score: impl Fn(Bits) -> Score) -> Score {
    let [a, b, c, d, e, f] = [(); 6].map(|()| {
        let cell = empty.lowest();
        empty -= cell;
        cell
    });

    // Score all twenty endings. Each variable is named after the three cells that the opponent gets.
    let end = |x: Bits, y: Bits, z: Bits| score(x | y | z) as i16;
    let abc = end(a, b, c);
    let abd = end(a, b, d);
    let abe = end(a, b, e);
    let abf = end(a, b, f);
    let acd = end(a, c, d);
    let ace = end(a, c, e);
    let acf = end(a, c, f);
    let ade = end(a, d, e);
    let adf = end(a, d, f);
    let aef = end(a, e, f);

    let bcd = end(b, c, d);
    let bce = end(b, c, e);
    let bcf = end(b, c, f);
    let bde = end(b, d, e);
    let bdf = end(b, d, f);
    let bef = end(b, e, f);

    let cde = end(c, d, e);
    let cdf = end(c, d, f);
    let cef = end(c, e, f);
    let def = end(d, e, f);

    // Lanes 0 to 5 stand for the mover's first move: a, b, c, d, e or f. Within a lane, call the five remaining cells
    // v, w, x, y and z, in order. Each vector is named after the two of those cells that the mover gets.
    //
    // For example, in lane 0 the mover takes a first, so v is b and w is c. In `vw`, the mover then ends with a, b and
    // c. The opponent gets d, e and f, so lane 0 of `vw` is the score `def`.
    let vw = i16x8::new([def, def, def, cef, cdf, cde, 0, 0]);
    let vx = i16x8::new([cef, cef, bef, bef, bdf, bde, 0, 0]);
    let vy = i16x8::new([cdf, cdf, bdf, bcf, bcf, bce, 0, 0]);
    let vz = i16x8::new([cde, cde, bde, bce, bcd, bcd, 0, 0]);
    let wx = i16x8::new([bef, aef, aef, aef, adf, ade, 0, 0]);
    let wy = i16x8::new([bdf, adf, adf, acf, acf, ace, 0, 0]);
    let wz = i16x8::new([bde, ade, ade, ace, acd, acd, 0, 0]);
    let xy = i16x8::new([bcf, acf, abf, abf, abf, abe, 0, 0]);
    let xz = i16x8::new([bce, ace, abe, abe, abd, abd, 0, 0]);
    let yz = i16x8::new([bcd, acd, abd, abc, abc, abc, 0, 0]);

    // The values after the opponent replies with v, w, x, y or z.
    let replies = [
        four([wx, wy, wz, xy, xz, yz]),
        four([vx, vy, vz, xy, xz, yz]),
        four([vw, vy, vz, wy, wz, yz]),
        four([vw, vx, vz, wx, wz, xz]),
        four([vw, vx, vy, wx, wy, xy]),
    ];
    let worths = replies.into_iter().fold(i16x8::MAX, i16x8::min).to_array();
    worths[..6].iter().fold(i16::MIN, |best, &worth| best.max(worth)).into()
}

/// Returns the value when four cells p, q, r and s are left, and it is the mover's turn. The mover will end with two of
/// those cells. The argument holds the final score for each of the six possible pairs.
#[inline]
fn four([pq, pr, ps, qr, qs, rs]: [i16x8; 6]) -> i16x8 {
    median(pq, pr, ps).max(median(pq, qr, qs)).max(median(pr, qr, rs)).max(median(ps, qs, rs))
}

#[inline]
fn median(a: i16x8, b: i16x8, c: i16x8) -> i16x8 {
    a.min(b).max(a.max(b).min(c))
}
