//! The board, every move's value and the best line.

use std::fmt::Write;

use search::{Analysis, Error, Solver};

use crate::notation::Notation;
use crate::situation::Situation;
use crate::text::{BEST, BOLD, filled, paint, paint_player, signed, unpainted};

/// The board, every move's value with the best marked, the result in words, and the best line.
///
/// # Errors
///
/// Those of the solver. It is called twice, and each call has the solver's budget.
pub fn explain<N: Notation>(
    solver: &mut Solver<N>,
    position: &N::Position,
) -> Result<String, Error<N::Move>> {
    let explanation =
        Explanation { analysis: solver.analyze(position)?, line: solver.best_line(position)? };
    Ok(unpainted(&explanation.text(&Situation::new(solver.game(), position), "", "")))
}

/// All that the search has to say about a position.
pub struct Explanation<M> {
    pub analysis: Analysis<M>,
    pub line: Vec<M>,
}

impl<M: Copy> Explanation<M> {
    /// `title` comes before the first line, and the sentence `remark` after the result.
    pub fn text<N: Notation<Move = M>>(
        &self,
        now: &Situation<'_, N>,
        title: &str,
        remark: &str,
    ) -> String {
        let (who, verdict) = (now.who(), now.verdict(self.analysis.value));
        let heading = |state: &str| paint(BOLD, format!("{title}{state}"));
        let remark =
            |gap: &str| if remark.is_empty() { String::new() } else { format!("{gap}{remark}") };
        if self.analysis.moves.is_empty() {
            return format!(
                "{}\n\n{}\nIn the end {verdict}.{}\n",
                heading("the game is over"),
                now.draw(),
                remark("\n")
            );
        }

        let drawn = now.draw_labelled(&self.labels(now, 4));
        let is_listed = drawn.is_none();
        let mut text = format!(
            "{}\n\n{}\n",
            heading(&format!("{who} to move")),
            drawn.unwrap_or_else(|| now.draw())
        );
        let scale = match now.game.win() {
            None => format!("the final margin for {who}"),
            Some(_) => format!("what it gives {who}: +1 a win, 0 a draw and -1 a loss"),
        };
        let _ = writeln!(text, "Each move shows {scale}. * is best.");
        if is_listed {
            let item = |(mv, label): (M, String)| format!("{:>6}: {label}", now.move_name(mv));
            text += &indented(&self.labels(now, 3).into_iter().map(item).collect::<Vec<_>>());
        }
        let _ = writeln!(text, "With best play {verdict}.{}\n\nBest line:", remark(" "));

        let (mut end, mut steps) = (now.clone(), Vec::new());
        for &mv in &self.line {
            steps.push(paint_player(
                end.mover,
                format!("{}:{}", end.player_name(end.mover), end.move_name(mv)),
            ));
            end = end.after(mv);
        }
        text + &indented(&steps) + "\n" + &end.draw()
    }

    /// Each move's result, right-aligned in `width`, and then a star or a blank.
    fn labels<N: Notation>(&self, now: &Situation<'_, N>, width: usize) -> Vec<(M, String)> {
        let label = |&(mv, value): &(M, search::Score)| {
            let text = format!("{:>width$}", signed(now.result(value)));
            (mv, if value == self.analysis.value { paint(BEST, text + "*") } else { text + " " })
        };
        self.analysis.moves.iter().map(label).collect()
    }
}

fn indented(items: &[String]) -> String {
    filled(items, "  ", 76)
        .iter()
        .fold(String::new(), |text, line| text + "  " + line.trim_end() + "\n")
}
