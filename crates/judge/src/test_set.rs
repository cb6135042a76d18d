//! Generates a complete set of test files for the author of a contest problem.
//!
//! An *answer kind* is a class of answers, such as all those with the same winner. The files are balanced across answer
//! kinds, so that a solution cannot pass by always printing the same thing. A *tricky kind* is a class of cases that
//! tend to expose bugs, such as those with several best moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io::Cursor;
use std::ops::RangeInclusive;

use game_shell::solving::{CaseSolver, Settings};
use search::{Game, MAX_SCORE, Score};

use crate::cases::Cases;
use crate::generate::{Contest, Generator};
use crate::problem::Position;

const VARIED_FILES: usize = 5;
/// The number of edge cases to generate of each kind. The kinds are: cases with the fewest moves left, cases with the
/// most moves left, and each kind in `Generate::TRICKY`.
const EDGES_OF_A_KIND: usize = 3;
/// To find `n` cases for the `varied` files, at most `VARIED_TRIES * n` random cases are tried.
const VARIED_TRIES: usize = 20;
/// To find `n` cases for the `hard` file, `HARD_TRIES * n` random cases are tried.
const HARD_TRIES: usize = 10;
/// The node budget of the search that measures how hard a case is. All cases that use up the budget count as equally
/// hard.
const MOST_NODES: u64 = 2_000_000;

/// One file of a test set.
pub struct TestFile<P: Contest> {
    /// The file name without an extension, such as `02-edges`.
    pub name: String,
    /// The positions that the file asks about, in order.
    pub positions: Vec<Position<P>>,
}

struct TestSetMaker<'a, P: Contest> {
    problem: &'a P,
    generator: Generator<'a, P>,
    solver: CaseSolver,
    /// The input text of every case generated so far, to detect duplicates.
    seen: HashSet<String>,
}

/// Generates a test set. Its files are the problem statement's sample, a file of edge cases, several *varied* files
/// (random cases with a balanced mix of answers) and a file of hard cases.
///
/// Each varied or hard file has `count` cases, or fewer if not enough distinct cases are found. No case appears twice.
/// `tick` is called with a progress message before each slow stage. On failure, the error says what is wrong with the
/// options.
pub fn test_set<P: Contest>(
    problem: &P,
    seed: u64,
    moves_left: Option<RangeInclusive<u32>>,
    count: usize,
    tick: impl Fn(&str),
) -> Result<Vec<TestFile<P>>, String> {
    let generator = Generator::new(problem, seed, moves_left, false)?;
    let mut maker = TestSetMaker {
        problem,
        generator,
        solver: CaseSolver::new(&problem.erased(), Settings::PLAIN),
        seen: HashSet::new(),
    };
    let mut files =
        vec![("sample", sample(problem).into_iter().filter(|case| maker.is_new(case)).collect())];
    files.push(("edges", maker.edges()?));
    tick("looking for varied cases");
    files.extend(maker.varied(count)?.into_iter().map(|cases| ("varied", cases)));
    tick("looking for hard cases");
    files.push(("hard", maker.hard(count)?));
    let files = files.into_iter().filter(|(_, cases)| !cases.is_empty());
    Ok((1..)
        .zip(files)
        .map(|(number, (kind, positions))| TestFile {
            name: format!("{number:02}-{kind}"),
            positions,
        })
        .collect())
}

/// Returns the sample cases from the problem statement. The list is empty if the options select a board other than the
/// judge's.
pub fn sample<P: Contest>(problem: &P) -> Vec<Position<P>> {
    let Some(text) = problem.sample() else { return Vec::new() };
    let mut cases = Cases::new(problem, "sample", Cursor::new(text));
    std::iter::from_fn(|| cases.read().ok().flatten()).map(|case| case.position).collect()
}

/// Cases grouped by the kind of their answer, such as who wins. The key is the result of `Generate::kind_of`.
type Kinds<P> = BTreeMap<i32, Vec<Position<P>>>;

impl<P: Contest> TestSetMaker<'_, P> {
    fn is_new(&mut self, case: &Position<P>) -> bool {
        self.seen.insert(self.problem.file_of(std::slice::from_ref(case)))
    }

    fn edges(&mut self) -> Result<Vec<Position<P>>, String> {
        let moves_left = self.generator.moves_left();
        let ends = [moves_left.first().copied(), moves_left.last().copied()];
        let mut cases = Vec::new();
        for _ in 0..EDGES_OF_A_KIND {
            cases.extend(
                ends.into_iter().flatten().filter_map(|moves| self.generator.case_with(moves)),
            );
            cases.extend(self.generator.tricky_cases()?);
        }
        cases.retain(|case| self.is_new(case));
        Ok(cases)
    }

    /// Solves `case`, and adds it to the group of cases with the same kind of answer (for example, the same winner).
    /// Does nothing if `case` is a duplicate.
    fn add_by_kind(&mut self, case: Position<P>, kinds: &mut Kinds<P>) -> Result<(), String> {
        if self.is_new(&case) {
            let answer =
                self.problem.answer(&mut self.solver, &case).map_err(|error| error.to_string())?;
            kinds.entry(self.problem.kind_of(&case, &answer)).or_default().push(case);
        }
        Ok(())
    }

    fn varied(&mut self, count: usize) -> Result<Vec<Vec<Position<P>>>, String> {
        let wanted = VARIED_FILES * count;
        let mut kinds = Kinds::<P>::new();
        for tried in 0..VARIED_TRIES * wanted {
            if tried >= 2 * wanted
                && kinds.values().all(|cases| cases.len() * kinds.len() >= wanted)
            {
                break;
            }
            let case = self.generator.case()?;
            self.add_by_kind(case, &mut kinds)?;
        }
        // `kinds` groups the cases by their answer, such as who wins. Take one case from each group in turn, so that
        // every file gets a mix of answers.
        let round = |place: usize| kinds.values().filter_map(move |cases| cases.get(place));
        let mut cases = (0..wanted).flat_map(round).take(wanted).cloned();
        let mut files: Vec<Vec<_>> =
            (0..VARIED_FILES).map(|_| cases.by_ref().take(count).collect()).collect();
        for file in &mut files {
            self.generator.shuffle(file);
        }
        Ok(files)
    }

    /// Generates random cases, and returns up to `count` of the hardest. The more nodes a simple alpha-beta search
    /// needs, the harder the case.
    ///
    /// First, the hardest case is chosen for each kind of answer (for example, for each winner), so that a solution
    /// cannot pass by always printing the same answer. The rest of the list is filled with the hardest remaining cases.
    fn hard(&mut self, count: usize) -> Result<Vec<Position<P>>, String> {
        let mut kinds = Kinds::<P>::new();
        let longest = self.generator.moves_left().to_vec();
        // Most candidates have as many moves left as the options allow. Those candidates may all have the same answer,
        // so every third candidate gets slightly fewer moves.
        let shorter = longest.iter().rev().skip(1).take(3).cycle();
        let lengths = shorter
            .flat_map(|&shorter| [shorter, longest[longest.len() - 1], longest[longest.len() - 1]]);
        for moves_left in lengths.chain(longest.iter().copied().cycle()).take(HARD_TRIES * count) {
            if let Some(case) = self.generator.case_with(moves_left) {
                self.add_by_kind(case, &mut kinds)?;
            }
        }
        let all: Vec<_> = kinds
            .iter()
            .flat_map(|(kind, cases)| cases.iter().map(move |case| (kind, case)))
            .collect();
        let cost = |place: usize| {
            let mut nodes = 0;
            alpha_beta(self.problem.rules(), all[place].1, (-MAX_SCORE, MAX_SCORE), &mut nodes);
            (Reverse(nodes), place)
        };
        let mut costs: Vec<_> = (0..all.len()).map(cost).collect();
        costs.sort_unstable();
        let mut met = HashSet::new();
        let (firsts, rest): (Vec<_>, Vec<_>) =
            costs.iter().map(|&(_, place)| all[place]).partition(|&(kind, _)| met.insert(kind));
        let mut cases: Vec<_> =
            firsts.iter().chain(&rest).map(|&(_, case)| case.clone()).take(count).collect();
        self.generator.shuffle(&mut cases);
        Ok(cases)
    }
}

/// Searches with alpha-beta and no other optimisation, as a contestant's solution would. Counts the visited positions
/// in `nodes`, and stops when the count reaches [`MOST_NODES`].
fn alpha_beta<G: Game>(
    game: &G,
    position: &G::Position,
    (alpha, beta): (Score, Score),
    nodes: &mut u64,
) -> Score {
    *nodes += 1;
    if let Some(outcome) = game.outcome(position) {
        return outcome;
    }
    let mut best = -MAX_SCORE;
    for &mv in &game.moves(position) {
        if best >= beta || *nodes == MOST_NODES {
            break;
        }
        let step = game.play(position, mv);
        let low = alpha.max(best) - step.points();
        let high = beta - step.points();
        let window = if step.moves_again() { (low, high) } else { (-high, -low) };
        best = best.max(step.worth(alpha_beta(game, step.position(), window, nodes)));
    }
    best
}
