//! The last five moves, in closed form.

use game_cli::Bits;

pub const MOST_CELLS: u32 = 5;

/// The value of one to five `empty` cells. `score` is the mover's final score, given which of them
/// the other player gets.
///
/// With three left, the mover takes one and the other player takes the better of the two that remain.
/// So the mover can rule out one ending only, and gets the median.
#[inline]
pub fn value(empty: Bits, count: u32, score: impl Fn(Bits) -> u8) -> u8 {
    let mut rest = empty;
    let [a, b, c, d, e] = [(); 5].map(|()| {
        let cell = rest.lowest();
        rest -= cell;
        cell
    });
    match count {
        1 => score(Bits::NONE),
        2 => score(a).max(score(b)),
        3 => median(score(a), score(b), score(c)),
        4 => {
            // The mover takes one. Then the other player can rule out one of its three partners.
            let [ab, ac, ad, bc, bd, cd] = [c | d, b | d, b | c, a | d, a | c, a | b].map(score);
            median(ab, ac, ad)
                .max(median(ab, bc, bd))
                .max(median(ac, bc, cd))
                .max(median(ad, bd, cd))
        }
        _ => {
            // The mover takes one, the other player a second, and three are left.
            let [ab, ac, ad, ae, bc, bd, be, cd, ce, de] =
                [a | b, a | c, a | d, a | e, b | c, b | d, b | e, c | d, c | e, d | e].map(score);
            let four = |ab: u8, ac: u8, ad: u8, bc: u8, bd: u8, cd: u8| {
                median(ab, ac, ad)
                    .min(median(ab, bc, bd))
                    .min(median(ac, bc, cd))
                    .min(median(ad, bd, cd))
            };
            (four(bc, bd, be, cd, ce, de))
                .max(four(ac, ad, ae, cd, ce, de))
                .max(four(ab, ad, ae, bd, be, de))
                .max(four(ab, ac, ae, bc, be, ce))
                .max(four(ab, ac, ad, bc, bd, cd))
        }
    }
}

#[inline]
fn median(a: u8, b: u8, c: u8) -> u8 {
    a.min(b).max(a.max(b).min(c))
}
