//! A whole set of tests for a problem setter.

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
/// How many of each tricky kind, and of each end of the range of moves left, the edge cases have.
const EDGES_OF_A_KIND: usize = 3;
/// So many cases are looked at for each varied one, and for each hard one.
const VARIED_TRIES: usize = 20;
const HARD_TRIES: usize = 10;
/// A case that takes plain alpha-beta more nodes than this is as hard as any.
const MOST_NODES: u64 = 2_000_000;

/// One test.
pub struct TestFile<P: Contest> {
    /// Its name, without an extension.
    pub name: String,
    /// Its cases.
    pub positions: Vec<Position<P>>,
}

struct TestSetMaker<'a, P: Contest> {
    problem: &'a P,
    generator: Generator<'a, P>,
    solver: CaseSolver,
    /// The text of each case that has been met.
    seen: HashSet<String>,
}

/// The sample, edge cases, varied files and hard cases, with `count` cases in each of the last two kinds as far as there
/// are so many. No case comes twice. `tick` is told of each step, and the error says what is wrong with the options.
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

/// The cases of the problem statement, if this is the judge's board.
pub fn sample<P: Contest>(problem: &P) -> Vec<Position<P>> {
    let Some(text) = problem.sample() else { return Vec::new() };
    let mut cases = Cases::new(problem, "sample", Cursor::new(text));
    std::iter::from_fn(|| cases.read().ok().flatten()).map(|case| case.position).collect()
}

/// Cases, by their kind of answer.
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

    /// Files a case under its kind of answer, unless it has been met before.
    fn sort(&mut self, case: Position<P>, kinds: &mut Kinds<P>) -> Result<(), String> {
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
            self.sort(case, &mut kinds)?;
        }
        // Dealt out like cards, so that each file has its share of each kind.
        let round = |place: usize| kinds.values().filter_map(move |cases| cases.get(place));
        let mut cases = (0..wanted).flat_map(round).take(wanted).cloned();
        let mut files: Vec<Vec<_>> =
            (0..VARIED_FILES).map(|_| cases.by_ref().take(count).collect()).collect();
        for file in &mut files {
            self.generator.shuffle(file);
        }
        Ok(files)
    }

    /// The hardest of each kind of answer, so that no one answer passes, and then the hardest of all.
    fn hard(&mut self, count: usize) -> Result<Vec<Position<P>>, String> {
        let mut kinds = Kinds::<P>::new();
        let longest = self.generator.moves_left().to_vec();
        // The longest games may all have one answer, so a third of the cases are a little shorter.
        let shorter = longest.iter().rev().skip(1).take(3).cycle();
        let lengths = shorter
            .flat_map(|&shorter| [shorter, longest[longest.len() - 1], longest[longest.len() - 1]]);
        for moves_left in lengths.chain(longest.iter().copied().cycle()).take(HARD_TRIES * count) {
            if let Some(case) = self.generator.case_with(moves_left) {
                self.sort(case, &mut kinds)?;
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

/// Plain alpha-beta, as a contestant would write it. It adds its visits to `nodes`, and gives up at [`MOST_NODES`].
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
