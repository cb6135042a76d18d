//! Loads proofs from a journal into a solver, and checks the proofs for contradictions. A *journal* is a file of
//! proofs from earlier runs. It is loaded for one *case* (an input position) at a time.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;
use search::Bounds;

use super::case::{CaseJournal, question_of};
use super::ledger::{Clash, Fact, Ledger};
use super::reader::{Journal, LINES_PER_TIME_CHECK, NO_TIME, Skipped, StoredLine, skip};
use crate::engine::Engine;
use crate::erased::{Move, Position};
use crate::place::{Place, read_open};
use crate::problem::Problem;
use crate::report::{Report, Searched, Stop};
use crate::situation::legal_moves;

/// The largest fraction of a case's time limit to spend on loading journal lines. The rest is reserved so that the
/// search always has time to make progress.
const READING_SHARE: f64 = 0.5;
/// The first `CLOSELY_CHECKED` lines to be loaded get an extra check: each position's bounds must agree with its
/// children's bounds.
const CLOSELY_CHECKED: usize = 100;

const NOT_LEGAL: &str = "with moves that are not legal";

/// The journal's contents for one case, as loaded when work on the case began.
pub(crate) struct Recalled {
    pub(crate) case: Arc<CaseJournal>,
    pub(crate) ledger: Ledger,
    /// The `split` command divides a proof into jobs for parallel workers. It must divide these positions further.
    ///
    /// A position is listed if an earlier `split` divided it, or if its job reached a limit before finishing. Each
    /// entry holds the moves from the case to one such position.
    pub(crate) divided: Vec<Vec<Move>>,
    /// The number of lines about the case's root position.
    pub(crate) root_lines: u32,
    /// The journal's bounds on the root position and on each of its moves.
    pub known: Report,
}

impl Journal {
    /// Returns true if the journal has any line for this case.
    pub(crate) fn is_about(&self, problem: &Problem, position: &Position) -> bool {
        self.cases.get(&question_of(problem, position)).is_some_and(|case| !case.lines.is_empty())
    }

    /// Loads the journal's proofs for the case that starts at `position` into `solver`. These include the proofs about
    /// later positions.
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
                recalled.load(&stored.lines, solver).map_err(|clash| self.refuse(clash))?;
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
    /// Loads `lines` into the ledger and the solver, and returns a summary of the skipped lines.
    ///
    /// Lines about the case itself or one of its children are loaded first, and are never skipped for lack of time,
    /// because they contain every result that earlier runs printed. The other lines follow, most expensive proof
    /// first, until the time for loading runs out.
    fn load(
        &mut self,
        lines: &[StoredLine],
        solver: &mut dyn Engine,
    ) -> Result<Vec<Skipped>, Clash> {
        let is_deep = |line: &StoredLine| line.place.contains(',');
        // An "open" line saves the state of an unfinished proof-number search, which was testing whether a position's
        // value reaches a target. Keep only the latest such line for each position and target.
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
                || index as u64 % LINES_PER_TIME_CHECK == LINES_PER_TIME_CHECK - 1
                    && budget.is_late();
            if is_late && is_deep(line) {
                skip(&mut skipped, NO_TIME, line.number);
                continue;
            }
            let scores = case.scores(line.values);
            if !case.mark_seen(&line.place, scores) {
                // This line duplicates one that is already loaded.
                continue;
            }
            // Replay the moves with `AnyProblem::rules`, and convert only the final position to the solver's form of
            // the game. Playing a move is much slower in that form, because of the extra work that it does to guide
            // the search.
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
            // Ignore errors other than a contradiction. If memory has run out, the search itself will report that.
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

    /// Writes new results to the journal. The root position and each root move get one line each, but only if their
    /// bounds in `known` are tighter than their bounds in the journal.
    pub fn record(&self, known: &Report, nodes: u64) {
        let is_news = |before: Bounds, now: Bounds| before.intersect(now) != before;
        for (&(mv, before), &(_, worth)) in self.known.moves.iter().zip(&known.moves) {
            // An upper bound on the position's value is also an upper bound on every move's value. That bound need
            // not be written again for each move.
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
