//! A textbook tree as a game. Max moves first, and the leaves' scores are max's.

mod text;

use search::{Game, Moves, Score, Step};

use crate::notation::Notation;
pub use text::{Fault, Limits};

/// The first vertex is the root. A node that two ways lead to is stored once for each, under the same key.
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
