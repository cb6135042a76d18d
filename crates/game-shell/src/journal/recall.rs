//! Gives a solver what a journal holds about its case, and holds those lines against each other.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;
use search::Bounds;

use super::case::{CaseJournal, question_of};
use super::ledger::{Clash, Fact, Ledger};
use super::reader::{Journal, LINES_BETWEEN_CLOCKS, NO_TIME, Skipped, StoredLine, skip};
use crate::engine::Engine;
use crate::erased::{Move, Position};
use crate::place::{Place, read_open};
use crate::problem::Problem;
use crate::report::{Report, Searched, Stop};
use crate::situation::legal_moves;

/// At most this part of a case's time goes to taking in its lines, so that the search always gets further.
const READING_SHARE: f64 = 0.5;
/// So many of a case's lines, the first that are taken in, are also held against the positions one move on.
const CLOSELY_CHECKED: usize = 100;

const NOT_LEGAL: &str = "with moves that are not legal";

/// What a journal held about a case when the work on that began.
pub(crate) struct Recalled {
    pub(crate) case: Arc<CaseJournal>,
    pub(crate) ledger: Ledger,
    /// The ways to the positions that have been divided into jobs, or whose job was cut off.
    pub(crate) divided: Vec<Vec<Move>>,
    /// How many lines there are on the case's own position.
    pub(crate) root_lines: u32,
    /// What the lines on that position and on those one move on say.
    pub known: Report,
}

impl Journal {
    /// Does the journal have any line about this case?
    pub(crate) fn is_about(&self, problem: &Problem, position: &Position) -> bool {
        self.cases.get(&question_of(problem, position)).is_some_and(|case| !case.lines.is_empty())
    }

    /// Gives `solver` what is known about a case, and about all that follows from it.
    pub(crate) fn recall(
        &self,
        problem: &Problem,
        position: &Position,
        solver: &mut dyn Engine,
    ) -> Searched<Recalled> {
        let case = CaseJournal::new(problem, position, Arc::clone(&self.sink));
        let moves = legal_moves(problem.rules(), position)
            .into_iter()
            .map(|mv| (mv, Bounds::ANY))
            .collect();
        let known = Report { moves, ..Report::NOTHING };
        let mut recalled =
            Recalled { case, ledger: Ledger::default(), divided: Vec::new(), root_lines: 0, known };
        if let Some(stored) = self.cases.get(&recalled.case.question) {
            let skipped =
                recalled.take_in(&stored.lines, solver).map_err(|clash| self.refuse(clash))?;
            if !stored.has_warned.swap(true, Ordering::Relaxed) {
                for lines in skipped {
                    (self.warn)(lines);
                }
            }
        }
        Ok(recalled)
    }
}

impl Recalled {
    /// The lines within one move of the case come first and are always taken in, since they hold all that earlier
    /// runs have reported. The others follow from the costliest down, for as long as there is time.
    fn take_in(
        &mut self,
        lines: &[StoredLine],
        solver: &mut dyn Engine,
    ) -> Result<Vec<Skipped>, Clash> {
        let is_deep = |line: &StoredLine| line.place.contains(',');
        // Of the lines on one open question, only the last counts.
        let mut asked = FxHashSet::default();
        let is_current = |line: &&StoredLine| {
            read_open(&line.place)
                .is_none_or(|(open, place)| asked.insert((open.target, place.to_owned())))
        };
        let mut lines: Vec<&StoredLine> = lines.iter().rev().filter(is_current).collect();
        lines.sort_by_cached_key(|line| (is_deep(line), Reverse(line.nodes), line.number));
        let budget = solver.budget().first(READING_SHARE);
        let case = Arc::clone(&self.case);
        let mut skipped = Vec::new();
        let mut first_boards = Vec::new();
        let mut is_late = false;
        for (index, line) in lines.into_iter().enumerate() {
            is_late = is_late
                || index as u64 % LINES_BETWEEN_CLOCKS == LINES_BETWEEN_CLOCKS - 1
                    && budget.is_late();
            if is_late && is_deep(line) {
                skip(&mut skipped, NO_TIME, line.number);
                continue;
            }
            let scores = case.scores(line.values);
            if !case.hold(&line.place, scores) {
                // It repeats a line that has been taken in.
                continue;
            }
            // The plain rules play a move far faster than the hinted game does.
            let game = solver.game();
            let open = read_open(&line.place);
            let found = case.words.read(
                case.problem.rules(),
                &case.start,
                open.map_or(&line.place, |(_, place)| place),
            );
            let found = found
                .and_then(|(place, position)| Some((case.board(game, &position, &place)?, place)));
            let Some((board, place)) = found else {
                skip(&mut skipped, NOT_LEGAL, line.number);
                continue;
            };
            if let Some((open, _)) = open {
                solver.accept_open(&board, open);
                continue;
            }
            self.ledger.add(game, &board, Fact::new(scores, Some(line.number), line.nodes))?;
            // If memory is short, the search will meet that for itself.
            if scores != Bounds::ANY
                && matches!(solver.accept(&board, scores, line.nodes), Err(Stop::Contradiction))
            {
                return Err(Clash([Some(line.number), None]));
            }
            if place.variant.is_none() {
                self.note(&place, scores);
            }
            first_boards.extend((index < CLOSELY_CHECKED).then_some(board));
        }
        for board in first_boards.iter().take_while(|_| !solver.budget().is_late()) {
            self.ledger.backed_up(solver.game(), board)?;
        }
        skipped.retain(|skipped| skipped.reason != NO_TIME || !budget.is_cancelled());
        Ok(skipped)
    }

    fn note(&mut self, place: &Place, scores: Bounds) {
        match place.moves[..] {
            [] => {
                self.known.range = self.known.range.intersect(scores);
                self.root_lines += 1;
            }
            [mv] => self.known.add_move(
                mv,
                self.case.problem.rules().play(&self.case.start, mv).worth_within(scores),
            ),
            _ => {}
        }
        if place.is_job {
            let lengths = 0..place.moves.len() + usize::from(scores == Bounds::ANY);
            self.divided.extend(lengths.map(|length| place.moves[..length].to_vec()));
        }
    }

    /// Writes a line for the case and for each move, wherever `known` says more than the journal did.
    pub fn record(&self, known: &Report, nodes: u64) {
        let is_news = |before: Bounds, now: Bounds| before.intersect(now) != before;
        for (&(mv, before), &(_, worth)) in self.known.moves.iter().zip(&known.moves) {
            // A move that is only held down by the value needs no line of its own.
            let before = before
                .intersect(Bounds::at_most(known.range.upper().unwrap_or(search::Score::MAX)));
            if is_news(before, worth) {
                self.case.write(
                    &Place::after(&[mv]),
                    self.case.problem.rules().play(&self.case.start, mv).value_after(worth),
                    nodes,
                );
            }
        }
        if is_news(self.known.range, known.range) {
            self.case.write(&Place::START, known.range, nodes);
        }
    }
}
