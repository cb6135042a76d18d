//! Formats an [`Explanation`] as text.

use std::fmt::Write;

use search::{Bounds, Score};

use super::facts::Explanation;
use crate::notation::Notation;
use crate::situation::Situation;
use crate::text::{BEST, BOLD, counted, filled, paint, signed};

/// If the main line (principal variation) has more moves than this, only its first and last `MOVES_AT_EACH_END` moves
/// are shown.
const MOST_MOVES_SHOWN: usize = 100;
const MOVES_AT_EACH_END: usize = 20;

impl<M: Copy + Eq> Explanation<M> {
    /// Formats the whole explanation. The text starts with `title`. Each of `remarks` is printed on its own line, after
    /// the sentence that states the result of best play.
    pub fn text<N: Notation<Move = M> + ?Sized>(
        &self,
        now: &Situation<'_, N>,
        title: &str,
        remarks: &[String],
    ) -> String {
        let heading = |state: &str| paint(BOLD, format!("{title}{state}"));
        let remarks: String = remarks.iter().map(|remark| format!("\n{remark}")).collect();
        if self.moves.is_empty() {
            let verdict = now.verdict(self.value);
            return format!(
                "{}\n\n{}\nIn the end {verdict}.{remarks}\n",
                heading("the game is over"),
                now.draw()
            );
        }

        let mut text =
            format!("{}\n\n{}", heading(&format!("{} to move", now.who())), self.values(now));
        let caveat = if now.game.win().is_some() && self.value != 0 && !self.is_quickest {
            " (perhaps not the quickest win or the longest defence; larger limits may find those)"
        } else {
            ""
        };
        let _ = writeln!(text, "{}{remarks}\n\nMain line{caveat}:", self.conclusion(now));
        let length = self.main_line.len();
        let mut end = now.clone();
        let mut plain = Vec::new();
        for (ply, &mv) in self.main_line.iter().enumerate() {
            if length > MOST_MOVES_SHOWN
                && (MOVES_AT_EACH_END..length - MOVES_AT_EACH_END).contains(&ply)
            {
                plain.extend(
                    (ply == MOVES_AT_EACH_END).then(|| format!("… {length} moves in all …")),
                );
            } else if let Some(reason) = end.describe(mv) {
                text += &indented(&std::mem::take(&mut plain));
                let _ = writeln!(text, "  {} {reason}", end.signed_move(mv));
            } else {
                plain.push(end.signed_move(mv));
            }
            end = end.after(mv);
        }
        plain.extend(
            end.game.outcome(&end.position).is_none().then(|| "… and so on, without end".into()),
        );
        text + &indented(&plain) + "\n" + &end.draw()
    }

    /// Draws the board with the value of every move, and a legend.
    pub fn values<N: Notation<Move = M> + ?Sized>(&self, now: &Situation<'_, N>) -> String {
        let drawn = now.draw_labelled(&self.painted_labels(now, 4));
        let is_listed = drawn.is_none();
        let mut text = format!("{}\n{}\n", drawn.unwrap_or_else(|| now.draw()), self.legend(now));
        if is_listed {
            let item = |(mv, label): (M, String)| format!("{:>6}: {label}", now.move_name(mv));
            text +=
                &indented(&self.painted_labels(now, 3).into_iter().map(item).collect::<Vec<_>>());
        }
        text
    }

    /// Returns a sentence that states the result, such as `With best play x wins in 3 moves.`
    pub fn conclusion<N: Notation + ?Sized>(&self, now: &Situation<'_, N>) -> String {
        let length = self
            .length()
            .map(|moves| format!(" in {}", counted(moves, "move")))
            .unwrap_or_default();
        format!("With best play {}{length}.", now.verdict(self.value))
    }

    /// Returns the text that explains the labels on the moves, such as `W3` or `+1`.
    pub fn legend<N: Notation + ?Sized>(&self, now: &Situation<'_, N>) -> String {
        let who = now.who();
        match now.game.win() {
            None => format!("Each move shows the final margin for {who}. * is best."),
            Some(_) if self.has_lengths() => format!(
                "Each move shows its result for {who}: W3 is a win in 3 moves, counting both sides'\n\
                 moves. L2 is a loss in 2, and 0 is a draw. * is best."
            ),
            Some(_) => format!(
                "Each move shows its result for {who}: +1 a win, 0 a draw and -1 a loss. * is best."
            ),
        }
    }

    fn has_lengths(&self) -> bool {
        self.ends_in.iter().any(Option::is_some)
    }

    /// Returns, for each move that achieves the position's value, the number of moves until the game ends.
    fn best_lengths(&self) -> impl Iterator<Item = Option<usize>> {
        let moves = self.moves.iter().zip(&self.ends_in);
        moves.filter(|((_, worth), _)| *worth == self.value).map(|(_, &length)| length)
    }

    /// Returns the number of moves until the game ends with best play, if that is known for every best move.
    fn length(&self) -> Option<usize> {
        let lengths = self.best_lengths().collect::<Option<Vec<_>>>()?.into_iter();
        if self.value > 0 { lengths.min() } else { lengths.max() }
    }

    /// Returns a label for each move. A label is the move's result, right-aligned to `width`. It ends with `*` if the
    /// move is a best move, and with a space otherwise.
    fn painted_labels<N: Notation + ?Sized>(
        &self,
        now: &Situation<'_, N>,
        width: usize,
    ) -> Vec<(M, String)> {
        let painted = |(mv, result, is_best): (M, String, bool)| {
            let text = format!("{result:>width$}");
            (mv, if is_best { paint(BEST, text + "*") } else { text + " " })
        };
        self.labels(now).into_iter().map(painted).collect()
    }

    /// Returns a tuple for each move: the move, a short label for its result, and whether it is a best move. Examples
    /// of labels are `W3` (a win in 3 moves) and `-1`.
    pub fn labels<N: Notation + ?Sized>(&self, now: &Situation<'_, N>) -> Vec<(M, String, bool)> {
        let best_length = self.length();
        let has_lengths = self.has_lengths();
        let label = |(&(mv, value), ends_in): (&(M, Score), &Option<usize>)| {
            let result = match now.result(value) {
                result if result == 0 || !has_lengths => signed(result),
                result => {
                    let length = ends_in.map_or("?".into(), |length| length.to_string());
                    format!("{}{length}", if result > 0 { 'W' } else { 'L' })
                }
            };
            let is_best =
                value == self.value && best_length.is_none_or(|best| *ends_in == Some(best));
            (mv, result, is_best)
        };
        self.moves.iter().zip(&self.ends_in).map(label).collect()
    }
}

/// Formats the proven bounds on each move's value. This is shown when a search reaches a limit before it has found all
/// the exact values.
pub fn ranges_text<N: Notation + ?Sized>(
    now: &Situation<'_, N>,
    moves: &[(N::Move, Bounds)],
) -> String {
    let item = |&(mv, worth): &(N::Move, Bounds)| {
        format!("{:>6}: {:<10}", now.move_name(mv), now.results(worth).to_string())
    };
    format!("What is proven of each move, for {}:\n", now.who())
        + &indented(&moves.iter().map(item).collect::<Vec<_>>())
}

fn indented(items: &[String]) -> String {
    filled(items, "  ", 76)
        .iter()
        .fold(String::new(), |text, line| text + "  " + line.trim_end() + "\n")
}
