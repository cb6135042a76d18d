//! The moves of a game that repeats, filed under the positions that they lead to.

use super::memory::FreeBytes;
use crate::game::{Endless, Step};
use crate::halt::Halt;

const NO_EDGE: u32 = u32::MAX;

/// A move, in the list of those that lead to one position.
struct Edge {
    /// Twice the number of the position that it is made in, and one more if its maker moves again.
    from: u32,
    next: u32,
}

#[derive(Clone)]
pub(super) struct Vertex {
    first_edge: u32,
    /// How many of its moves lead to a position that is not decided yet.
    pub open_moves: u32,
    /// In a game with costs: is this the turn of the player who pays them, and so wants the game to end?
    pub is_payer: bool,
}

/// A move that leads to some position.
pub(super) struct MoveTo {
    pub from: usize,
    pub moves_again: bool,
    pub cost: i64,
}

pub(super) struct Graph {
    /// Does one player pay for the moves? If not, endless play is a draw.
    pub has_costs: bool,
    /// By a position's number. It may end before a start that is a finished game.
    pub vertices: Vec<Vertex>,
    /// The numbers of the finished games.
    pub ends: Vec<u32>,
    edges: Vec<Edge>,
    /// For each edge, if there are costs.
    costs: Vec<i64>,
}

impl Graph {
    pub fn new(endless: Endless) -> Self {
        let (vertices, ends, edges, costs) = Default::default();
        Self { has_costs: endless != Endless::Draw, vertices, ends, edges, costs }
    }

    /// `sides` gives what endless play is worth before the move and, unless the game is over then, after it.
    pub fn add_move<P>(
        &mut self,
        from: u32,
        step: &Step<P>,
        to: u32,
        sides: impl FnOnce() -> (Option<Endless>, Option<Option<Endless>>),
        free: &mut FreeBytes,
    ) -> Result<(), Halt> {
        let unused = Vertex { first_edge: NO_EDGE, open_moves: 0, is_payer: false };
        free.lengthen(&mut self.vertices, from.max(to) as usize + 1, unused)?;
        if self.has_costs {
            let (before, after) = sides();
            let side = |is_payer: bool| Some(if is_payer { Endless::Loss } else { Endless::Win });
            let is_payer = before == side(true);
            let (pays_next, cost) = (
                is_payer == step.again,
                if is_payer { step.wide_points.saturating_neg() } else { step.wide_points },
            );
            if before != side(is_payer)
                || after.is_some_and(|after| after != side(pays_next))
                || cost < 0
            {
                return Err(Halt::HasPoints);
            }
            (self.vertices[from as usize].is_payer, self.vertices[to as usize].is_payer) =
                (is_payer, pays_next);
            free.push(&mut self.costs, cost)?;
        } else if step.wide_points != 0 {
            return Err(Halt::HasPoints);
        }
        self.vertices[from as usize].open_moves += 1;
        let next =
            std::mem::replace(&mut self.vertices[to as usize].first_edge, self.edges.len() as u32);
        free.push(&mut self.edges, Edge { from: 2 * from + u32::from(step.again), next })
    }

    /// Takes out one of the moves that lead to a position, and counts it as decided.
    pub fn take_move_to(&mut self, number: usize) -> Option<MoveTo> {
        let first = &mut self.vertices.get_mut(number)?.first_edge;
        let (edge, cost) = (self.edges.get(*first as usize)?, self.costs.get(*first as usize));
        *first = edge.next;
        let from = edge.from as usize / 2;
        self.vertices[from].open_moves -= 1;
        Some(MoveTo { from, moves_again: edge.from % 2 == 1, cost: cost.copied().unwrap_or(0) })
    }
}
