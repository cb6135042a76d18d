//! The last six moves, in closed form.
//!
//! With three cells left, each player can rule out one of the three endings, so the value is their
//! median. Three more moves on top of that make a short formula with no branches. It is worked out
//! for all six first moves at once, one in each lane of a vector.
//!
//! Say that the mover has just taken p, and q, r and s are left. The other player takes one, the mover one,
//! and the other the last, so the mover ends with pq, pr or ps. Let those score 5, -1 and 2:
//!
//! ```text
//! the other takes q    the mover chooses from pr and ps     2
//! the other takes r    the mover chooses from pq and ps     5
//! the other takes s    the mover chooses from pq and pr     5
//! ```
//!
//! The other player takes q, and the value is 2: the median. [`four`] is the best of four such medians,
//! five cells are the worst of five fours, and six the best of six fives.

use bitboard::Bits;
use search::Score;
use wide::i16x8;

pub const CELLS: u32 = 6;

/// The value of six `empty` cells. `score` is the mover's final score if the other player gets these three.
#[inline]
pub fn value(mut empty: Bits, score: impl Fn(Bits) -> Score) -> Score {
    let [a, b, c, d, e, f] = [(); 6].map(|()| {
        let cell = empty.lowest();
        empty -= cell;
        cell
    });

    // Each ending is named by the other player's cells.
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

    // The mover takes a, b, c, d, e or f, which is the lane. Call the five cells left v, w, x, y and z,
    // in order. Now each ending is named by the two of them that the mover gets.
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

/// The value of four cells p, q, r and s, given each pair that the mover could get.
#[inline]
fn four([pq, pr, ps, qr, qs, rs]: [i16x8; 6]) -> i16x8 {
    median(pq, pr, ps).max(median(pq, qr, qs)).max(median(pr, qr, rs)).max(median(ps, qs, rs))
}

#[inline]
fn median(a: i16x8, b: i16x8, c: i16x8) -> i16x8 {
    a.min(b).max(a.max(b).min(c))
}
