//! Games that the tests share. The main one is `Graph`, which lists its positions and moves explicitly. Its values can
//! be computed without the solver, so the tests can check the solver's answers against them.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use search::{Algorithm, Bounds, Game, Moves, Score, Solver, Step};

pub const ALGORITHMS: [Algorithm; 5] = [
    Algorithm::Minimax,
    Algorithm::AlphaBeta,
    Algorithm::Memo,
    Algorithm::AlphaBetaMemo,
    Algorithm::Tuned,
];

/// A game written out as a list of vertices. A position is an index into the list, and position 0 is the start. A move
/// is an index into the vertex's `steps`.
#[derive(Clone, Debug, Default)]
pub struct Graph(pub Vec<Vertex>);

#[derive(Clone, Debug, Default)]
pub struct Vertex {
    pub outcome: Option<Score>,
    pub steps: Vec<Step<usize>>,
    pub key: Option<usize>,
    pub bounds: Option<Bounds>,
    /// `Game::bounds_for(target)` returns this range if `lower >= target` or `upper < target`. Otherwise it returns
    /// `Bounds::ANY`.
    pub bounds_for: Option<Bounds>,
    pub candidates: Option<Vec<usize>>,
    pub estimate: Score,
    /// The two positions that `Game::relaxed` returns. The value of the first is at most this vertex's value, and the
    /// value of the second is at least this vertex's value.
    pub relaxed: [Option<usize>; 2],
    pub suits_proof_numbers: bool,
}

/// Returns a finished position.
pub fn end(outcome: Score) -> Vertex {
    Vertex { outcome: Some(outcome), ..Vertex::default() }
}

/// Returns an unfinished position with these moves. Its optional fields, such as `bounds`, are not set.
pub fn fork(steps: impl IntoIterator<Item = Step<usize>>) -> Vertex {
    Vertex { steps: steps.into_iter().collect(), ..Vertex::default() }
}

pub fn worth(step: &Step<usize>, next: Score) -> Score {
    step.points() + if step.moves_again() { next } else { -next }
}

impl Graph {
    /// Generates a game with transpositions, moves that score points, extra turns, and many equally good moves.
    ///
    /// If `seed` is odd, the game also gets correct `bounds`, `bounds_for` and `candidates`, and some positions of
    /// equal value share a key.
    pub fn random(seed: u64, size: usize) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let scale = [1, 3, 1_000_000][seed as usize % 3];
        let mut graph = Self::default();
        for at in 0..size {
            let reach = size.min(at + 2 + size / 4);
            let mut vertex = end(rng.random_range(-scale..=scale));
            if at + 1 < size && (at == 0 || rng.random_bool(0.9)) {
                vertex = fork((0..rng.random_range(1..=4 + size / 100)).map(|_| {
                    let next = rng.random_range(at + 1..reach);
                    let step =
                        if rng.random_bool(0.25) { Step::again(next) } else { Step::turn(next) };
                    step.scoring(if rng.random() { rng.random_range(-scale..=scale) } else { 0 })
                }));
            }
            vertex.estimate = rng.random_range(-3 * scale..=3 * scale);
            graph.0.push(vertex);
        }
        if seed % 2 == 1 {
            graph.add_hints(rng, scale);
        }
        graph
    }

    /// Generates a game whose vertices form layers, with every move leading to the next layer. The game is large enough
    /// for a multi-threaded solver to start its extra threads. If `seed` is odd, the game also gets correct `bounds`.
    pub fn layered(seed: u64) -> Self {
        const WIDTH: usize = 700;
        const LAYERS: usize = 22;
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut vertex = |at: usize| {
            let next_layer = (at / WIDTH + 1) * WIDTH;
            if next_layer == LAYERS * WIDTH {
                return end(rng.random_range(-30..=30));
            }
            fork((0..5).map(|_| {
                let next = next_layer + rng.random_range(0..WIDTH);
                let step = if rng.random_bool(0.1) { Step::again(next) } else { Step::turn(next) };
                step.scoring(rng.random_range(-3..=3))
            }))
        };
        let mut graph = Self((0..LAYERS * WIDTH).map(&mut vertex).collect());
        if seed % 2 == 1 {
            for (at, value) in graph.values().into_iter().enumerate() {
                let mut slack = || rng.random_range(0..200);
                graph.0[at].bounds = Some(Bounds::new(value - slack(), value + slack()));
            }
        }
        graph
    }

    /// Adds random but correct `relaxed` hints, and sets `suits_proof_numbers` on most vertices. A hint never points to
    /// an earlier vertex in the list.
    pub fn with_relaxed_hints(mut self, seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let values = self.values();
        for (at, vertex) in self.0.iter_mut().enumerate() {
            let [low, high] = [(); 2].map(|()| rng.random_range(at..values.len().min(at + 900)));
            vertex.relaxed = [
                Some(low).filter(|&low| values[low] <= values[at]),
                Some(high).filter(|&high| values[high] >= values[at]),
            ];
            vertex.suits_proof_numbers = rng.random_bool(0.7);
        }
        self
    }

    fn add_hints(&mut self, rng: &mut ChaCha8Rng, scale: Score) {
        let values = self.values();
        for at in 0..values.len() {
            let value = values[at];
            let worths = self.worths(&values, at);
            let vertex = &mut self.0[at];
            let mut slack = || rng.random_range(0..=4 * scale);
            let lower = value - slack();
            let upper = value + slack();
            let kinds =
                [Bounds::new(lower, upper), Bounds::at_least(lower), Bounds::at_most(upper)];
            vertex.bounds = kinds.get(rng.random_range(0..4)).copied();
            vertex.bounds_for = Some(Bounds::new(value - at as Score % 3, value + at as Score % 2))
                .filter(|_| at % 5 == 4);
            let last_best = worths.iter().rposition(|&worth| worth == value);
            let mut candidates: Vec<_> =
                (0..worths.len()).filter(|&mv| Some(mv) == last_best || rng.random()).collect();
            candidates.shuffle(rng);
            vertex.candidates = Some(candidates);
            vertex.key = values.iter().position(|&v| v == value).filter(|_| rng.random_bool(0.2));
        }
    }

    /// Returns the value of every vertex. Moves only lead to later vertices, so one backward pass is enough.
    pub fn values(&self) -> Vec<Score> {
        let mut values = vec![0; self.0.len()];
        for at in (0..self.0.len()).rev() {
            values[at] = self.0[at].outcome.or(self.worths(&values, at).into_iter().max()).unwrap();
        }
        values
    }

    pub fn worths(&self, values: &[Score], at: usize) -> Vec<Score> {
        self.0[at].steps.iter().map(|step| worth(step, values[*step.position()])).collect()
    }

    /// Returns many solvers for this game. The first has three threads. The others cover every combination of an
    /// algorithm and one of four memory caps.
    ///
    /// The cap of 2,000 bytes gives the solver's cache of recent results (`RecentProofs`) only a few slots. That cache
    /// is not used until a search has proved as many results as there are slots. With so few slots, even these small
    /// games exercise the cache.
    pub fn solvers(&self) -> Vec<Solver<DynGame<'_, usize, usize, usize>>> {
        let mut solvers = vec![Solver::builder(dynamic(self)).threads(3).build()];
        for algorithm in ALGORITHMS.into_iter().chain([Algorithm::ProofNumber]) {
            for memory in [0, 300, 2000, 1 << 20] {
                solvers.push(
                    Solver::builder(dynamic(self)).algorithm(algorithm).memory(memory).build(),
                );
            }
        }
        solvers
    }

    fn unfinished(&self, at: usize) -> &Vertex {
        assert_eq!(self.0[at].outcome, None, "only `outcome` may be asked about a finished game");
        &self.0[at]
    }
}

impl Game for Graph {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, &at: &usize) -> Option<Score> {
        self.0[at].outcome
    }

    fn moves(&self, &at: &usize) -> Moves<usize> {
        (0..self.unfinished(at).steps.len()).collect()
    }

    fn play(&self, &at: &usize, mv: usize) -> Step<usize> {
        self.0[at].steps[mv]
    }

    fn key(&self, &at: &usize) -> usize {
        self.unfinished(at).key.unwrap_or(at)
    }

    fn bounds(&self, &at: &usize) -> Bounds {
        self.unfinished(at).bounds.unwrap_or(Bounds::ANY)
    }

    fn bounds_for(&self, at: &usize, target: Score) -> Bounds {
        let settles = |bounds: &Bounds| !bounds.contains(target) || !bounds.contains(target - 1);
        assert_eq!(self.bounds(at).value(), None, "`bounds_for` asked where `bounds` is exact");
        self.0[*at].bounds_for.filter(settles).unwrap_or(Bounds::ANY)
    }

    fn candidates(&self, at: &usize) -> Moves<usize> {
        assert_eq!(self.bounds(at).value(), None, "`candidates` asked where `bounds` is exact");
        let given = self.0[*at].candidates.as_ref();
        given.map_or_else(|| RulesOnly(self).candidates(at), |c| c.iter().copied().collect())
    }

    fn estimate(&self, &at: &usize) -> Score {
        self.unfinished(at).estimate
    }

    fn relaxed(&self, &at: &usize, favours_mover: bool) -> Option<usize> {
        self.unfinished(at).relaxed[usize::from(favours_mover)]
    }

    fn suits_proof_numbers(&self, &at: &usize) -> bool {
        self.unfinished(at).suits_proof_numbers
    }
}

pub type DynGame<'a, P, M, K> = &'a (dyn Game<Position = P, Move = M, Key = K> + Sync + 'a);

/// Turns a game into a trait object. Games with the same position, move and key types then share one compiled copy of
/// the solver, so the tests build much faster.
pub fn dynamic<G: Game + Sync>(game: &G) -> DynGame<'_, G::Position, G::Move, G::Key> {
    game
}

/// Wraps a game and hides all of its optional methods.
pub struct RulesOnly<G>(pub G);

impl<G: Game> Game for RulesOnly<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Key = G::Key;

    fn outcome(&self, position: &G::Position) -> Option<Score> {
        self.0.outcome(position)
    }
    fn moves(&self, position: &G::Position) -> Moves<G::Move> {
        self.0.moves(position)
    }
    fn play(&self, position: &G::Position, mv: G::Move) -> Step<G::Position> {
        self.0.play(position, mv)
    }
    fn key(&self, position: &G::Position) -> G::Key {
        self.0.key(position)
    }
}

/// A uniform tree with `width` moves in each position, `depth` levels and pseudo-random outcomes.
pub struct RandomTree {
    pub width: u64,
    pub depth: u32,
}

/// A tree that no search can finish.
pub const HUGE_TREE: RandomTree = RandomTree { width: 10, depth: 40 };

impl Game for RandomTree {
    type Position = (u32, u64);
    type Move = u64;
    type Key = (u32, u64);

    fn outcome(&self, &(depth, path): &(u32, u64)) -> Option<Score> {
        (depth == self.depth)
            .then(|| (path.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 57) as Score - 64)
    }

    fn moves(&self, _: &(u32, u64)) -> Moves<u64> {
        (0..self.width).collect()
    }

    fn play(&self, &(depth, path): &(u32, u64), mv: u64) -> Step<(u32, u64)> {
        Step::turn((depth + 1, (path ^ path >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ (mv + 1)))
    }

    fn key(&self, position: &(u32, u64)) -> (u32, u64) {
        *position
    }
}
