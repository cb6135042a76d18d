//! A textbook tree as a game. Max moves first, and the leaves' scores are max's.

use std::collections::BTreeMap;

use game_kit::Notation;
use game_kit::drawing::{DrawnNode, Figure, Heading, Kind, Order};
use game_kit::text::Situation;
use search::{Algorithm, Error, Game, Moves, Score, Solver, Step};

use super::pseudocode::Method;

/// The first vertex is the root. One that is written twice is there twice, under one key.
#[derive(Clone, Default)]
pub struct Textbook(pub Vec<Vertex>);

#[derive(Clone)]
pub struct Vertex {
    pub name: String,
    pub key: usize,
    pub is_max: bool,
    pub score: Option<Score>,
    pub children: Vec<usize>,
}

/// A move is the vertex that it leads to.
impl Game for Textbook {
    type Position = usize;
    type Move = usize;
    type Key = usize;

    fn outcome(&self, &at: &usize) -> Option<Score> {
        self.0[at].score.map(|score| if self.0[at].is_max { score } else { -score })
    }

    fn moves(&self, &at: &usize) -> Moves<usize> {
        self.0[at].children.iter().copied().collect()
    }

    fn play(&self, _: &usize, child: usize) -> Step<usize> {
        Step::turn(child)
    }

    fn key(&self, &at: &usize) -> usize {
        self.0[at].key
    }
}

impl Notation for Textbook {
    fn move_name(&self, _: &usize, child: usize) -> String {
        self.0[child].name.clone()
    }

    fn draw(&self, &at: &usize) -> String {
        self.0[at].score.map_or(self.0[at].name.clone(), |score| score.to_string())
    }

    fn players(&self) -> [&str; 2] {
        ["max", "min"]
    }
}

impl Textbook {
    pub fn record(&self, method: Method, order: Order) -> Result<Figure, Error<usize>> {
        let (mut tree, mut wrong_hits) = (self.sorted(order)?, 0);
        loop {
            let algorithm = if let Method::Sound(algorithm) = method {
                algorithm
            } else {
                Algorithm::AlphaBeta
            };
            let mut solver = Solver::builder(&tree).algorithm(algorithm).build();
            let (record, mut stats) = (solver.tree(&0, usize::MAX)?, solver.stats());
            stats.table_hits += wrong_hits;
            let heading = Heading {
                title: &format!("{}: ", method.title()),
                stats,
                depth: None,
                has_pictures: true,
            };
            let line = Solver::new(&tree).best_line(&0)?;
            let mut figure =
                Figure::new(&Situation::new(&tree, &0), (&&tree, &record), &line, heading);
            if method != Method::WrongMemo
                || !tree.misremember(&mut figure.roots[0], 0, &mut BTreeMap::new())
            {
                return Ok(figure);
            }
            wrong_hits += 1;
        }
    }

    fn sorted(&self, order: Order) -> Result<Self, Error<usize>> {
        let (mut sorted, mut solver) = (self.clone(), Solver::new(self));
        for (at, vertex) in sorted.0.iter_mut().enumerate().filter(|_| order != Order::Given) {
            let mut moves = solver.analyze(&at)?.moves;
            moves.sort_by_key(|&(_, worth)| if order == Order::Best { -worth } else { worth });
            vertex.children = moves.into_iter().map(|(child, _)| child).collect();
        }
        Ok(sorted)
    }

    /// The solver has no wrong memo, but acts as one would on a tree in which each vertex that it meets again is a
    /// leaf, with what the first visit returned. This makes the next such leaf, and returns whether there was one.
    fn misremember(
        &mut self,
        node: &mut DrawnNode,
        at: usize,
        table: &mut BTreeMap<usize, (Score, u64)>,
    ) -> bool {
        let Vertex { key, children, .. } = self.0[at].clone();
        if let Some(&(returned, visit)) = table.get(&key) {
            (node.kind, node.proved_at) = (Kind::TableHit, Some(visit));
            return self.0[at].score.replace(returned).is_none();
        }
        let has_changed = node
            .children
            .iter_mut()
            .zip(&children)
            .any(|(node, &child)| self.misremember(node, child, table));
        table.extend(
            (!children.is_empty()).then_some((key, (node.returned() as Score, node.visit))),
        );
        has_changed
    }
}
