//! Presents a position of a real game as a tree that `crate::textbook` can search. That module has the simple minimax
//! and alpha-beta search that the Learn view shows to students.
//!
//! The real solver is not used, because its transposition table would confuse students. That table evicts entries, and
//! it lets equivalent boards share one entry. In this module's tree, every distinct board is a separate node. A node is
//! created when a search first reaches its board.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use bitboard::Bits;
use game_shell::drawing::{Kind, Order, number};
use game_shell::engine::Hinted;
use game_shell::erased::{self, Handle, Move, Position};
use game_shell::picture::Picture;
use game_shell::situation::Situation;
use game_shell::solving::MAX_TREE_NODES;
use search::{MAX_SCORE, Score};

use super::pseudocode::title;
use super::source::{Detail, Recorded, Source, rests_on_estimates};
use crate::textbook::{Memo, Node, Rules, Tree, search};

/// This limit applies to two things:
/// - the number of visits in a search that only counts nodes (`Detail::Count`);
/// - the number of boards in one `GameTree`, which all the searches of that tree share.
const MOST_NODES: usize = 100_000;

/// A function that returns what each player has captured in a position, such as the triangles in Triangle War. It is
/// needed because `Game::key` may omit the captures.
pub type Owned = fn(&Position) -> [Bits; 2];

/// Limits a search to `depth` moves. The other fields are used to estimate the values of the positions at that depth.
pub struct Horizon<'a> {
    pub depth: u32,
    /// The solver's optimised version of the game. It provides bounds on a position's value, and estimates of it.
    pub game: &'a dyn Hinted,
    /// The root position, in the representation that `game` uses.
    pub root: Position,
}

pub struct GameTree<'a> {
    root: Situation<'a, erased::Rules>,
    horizon: Option<Horizon<'a>>,
    owned: Owned,
    known: RefCell<Known<'a>>,
}

/// The boards and edges that searches have reached so far.
#[derive(Default)]
struct Known<'a> {
    boards: Vec<Board<'a>>,
    edges: Vec<Edge>,
    /// Maps `(game key, player to move, captures)` to an index in `boards`.
    ///
    /// The key need not include the depth. Every move adds one stone or draws one line, so a given board always occurs
    /// at the same depth.
    indices: HashMap<(Handle, usize, [Bits; 2]), usize>,
}

struct Board<'a> {
    now: Situation<'a, erased::Rules>,
    /// Used to estimate values at the depth limit, and `None` if there is no limit. The pair is
    /// `(position, moves left until the limit)`. `position` is this board in the representation of [`Horizon::game`].
    hinted: Option<(Position, u32)>,
    leaf: Option<(f64, Kind)>,
    /// The indices in `Known::edges` of the moves from this board, or `None` until `expand` has created those edges.
    edges: Option<std::ops::Range<usize>>,
    /// The board's minimax value, which is used to sort moves. `None` until the value is first needed.
    value: Option<f64>,
}

/// A move from one board to another. Several edges can lead to the same board.
#[derive(Clone, Copy)]
struct Edge {
    /// Where the edge starts, as `(index of the parent board, move)`. `None` for the edge that leads to the root.
    from: Option<(usize, Move)>,
    /// The index of the resulting board, or `None` until the move is played.
    to: Option<usize>,
}

enum TooLarge {
    Visits,
    Boards,
}

impl<'a> GameTree<'a> {
    pub fn new(
        root: Situation<'a, erased::Rules>,
        horizon: Option<Horizon<'a>>,
        owned: Owned,
    ) -> Self {
        let hinted = horizon.as_ref().map(|horizon| (horizon.root.clone(), horizon.depth));
        let mut tree = Self { root, horizon, owned, known: RefCell::default() };
        let board = tree.board(tree.root.clone(), hinted);
        let known = tree.known.get_mut();
        known.boards.push(board);
        known.edges.push(Edge { from: None, to: Some(0) });
        tree
    }

    fn board(
        &self,
        now: Situation<'a, erased::Rules>,
        hinted: Option<(Position, u32)>,
    ) -> Board<'a> {
        let leaf = match (now.game.outcome(&now.position), &self.horizon, &hinted) {
            (Some(outcome), ..) => Some((outcome, Kind::End)),
            (None, Some(horizon), Some((position, 0))) => {
                Some((estimate(horizon.game, position), Kind::Estimate))
            }
            _ => None,
        };
        let sign = if now.mover == self.root.mover { 1.0 } else { -1.0 };
        // Adding 0 turns -0 into 0.
        let leaf = leaf.map(|(score, kind)| (sign * now.estimated_result(score) + 0.0, kind));
        Board { now, hinted, leaf, edges: None, value: None }
    }

    /// Returns the index of the board that the edge `at` leads to, creating the board if it is new.
    fn follow(&self, at: usize) -> Result<usize, TooLarge> {
        let Known { boards, edges, indices } = &mut *self.known.borrow_mut();
        let Edge { from: Some((parent, mv)), to: None } = edges[at] else {
            return Ok(edges[at].to.unwrap_or(0));
        };
        let now = boards[parent].now.after(mv);
        let key = (now.game.key(&now.position), now.mover, (self.owned)(&now.position));
        let index = indices.get(&key).copied().unwrap_or(boards.len());
        if index == MOST_NODES {
            return Err(TooLarge::Boards);
        }
        if index == boards.len() {
            let before = self.horizon.as_ref().zip(boards[parent].hinted.as_ref());
            let hinted = before.map(|(horizon, (position, depth))| {
                (horizon.game.play(position, mv).into_position(), depth - 1)
            });
            boards.push(self.board(now, hinted));
            indices.insert(key, index);
        }
        edges[at].to = Some(index);
        Ok(index)
    }

    /// Returns the indices of the edges that leave the board `index`, in the order of `Game::moves`. The first call for
    /// a board creates its edges.
    fn expand(&self, index: usize) -> std::ops::Range<usize> {
        let Known { boards, edges, .. } = &mut *self.known.borrow_mut();
        let board = &mut boards[index];
        let own = board.edges.get_or_insert_with(|| {
            let first = edges.len();
            let moves = board.now.game.moves(&board.now.position);
            edges.extend(moves.iter().map(|&mv| Edge { from: Some((index, mv)), to: None }));
            first..edges.len()
        });
        own.clone()
    }

    fn node(&self, index: usize) -> Node {
        let board = &self.known.borrow().boards[index];
        Node { key: index, is_max: board.now.mover == self.root.mover, leaf: board.leaf }
    }

    /// Returns the minimax value of the board that the edge `at` leads to.
    fn value(&self, at: usize) -> Result<f64, TooLarge> {
        let index = self.follow(at)?;
        let Node { is_max, leaf, .. } = self.node(index);
        let stored = self.known.borrow().boards[index].value;
        if let Some(value) = leaf.map(|(score, _)| score).or(stored) {
            return Ok(value);
        }
        let mut best = if is_max { f64::NEG_INFINITY } else { f64::INFINITY };
        for edge in self.expand(index) {
            let value = self.value(edge)?;
            best = if is_max { best.max(value) } else { best.min(value) };
        }
        self.known.borrow_mut().boards[index].value = Some(best);
        Ok(best)
    }
}

/// Returns the game's estimate of the value of `position`, clamped to `game.bounds(position)`. The command-line
/// program's `tree` command computes its estimates in the same way.
fn estimate(game: &dyn Hinted, position: &Position) -> Score {
    game.outcome(position).unwrap_or_else(|| {
        let bounds = game.bounds(position);
        let least = bounds.lower().unwrap_or(-MAX_SCORE);
        let most = bounds.upper().unwrap_or(MAX_SCORE);
        game.estimate(position).max(least).min(most)
    })
}

/// A [`GameTree`] as one search sees it: with the moves in that search's order, and with a limit on the number of node
/// visits.
struct Ordered<'a, 'b> {
    tree: &'b GameTree<'a>,
    order: Order,
    detail: Detail,
    visits_left: Cell<usize>,
}

impl Tree for Ordered<'_, '_> {
    type Error = TooLarge;

    fn visit(&self, at: usize) -> Result<Node, TooLarge> {
        self.visits_left.set(self.visits_left.get().checked_sub(1).ok_or(TooLarge::Visits)?);
        Ok(self.tree.node(self.tree.follow(at)?))
    }

    fn children(&self, at: usize) -> Result<Vec<usize>, TooLarge> {
        let index = self.tree.follow(at)?;
        let edges = self.tree.expand(index);
        if self.order == Order::Given {
            return Ok(edges.collect());
        }
        let is_descending = self.tree.node(index).is_max == (self.order == Order::Best);
        let sign = if is_descending { -1.0 } else { 1.0 };
        let mut ranked = Vec::new();
        for edge in edges {
            let rank = sign * self.tree.value(edge)?;
            // Moves of equal value keep their original order.
            let place = ranked.partition_point(|&(other, _)| other <= rank);
            ranked.insert(place, (rank, edge));
        }
        Ok(ranked.into_iter().map(|(_, edge)| edge).collect())
    }

    fn name(&self, at: usize) -> String {
        let known = self.tree.known.borrow();
        match known.edges[at].from {
            _ if self.detail == Detail::Count => String::new(),
            Some((parent, mv)) => known.boards[parent].now.move_name(mv),
            None => "root".into(),
        }
    }

    fn picture(&self, at: usize) -> Option<Picture> {
        let known = self.tree.known.borrow();
        let picture = |index: usize| {
            let now = &known.boards[index].now;
            now.game.picture(&now.position)
        };
        let Edge { from, to } = known.edges[at];
        let own = picture(to.filter(|_| self.detail == Detail::Pictures)?)?;
        let before = from.and_then(|(parent, _)| picture(parent));
        Some(own.changed_from(before.as_ref()))
    }
}

impl Source for GameTree<'_> {
    const HAS_NAMES: bool = false;

    fn record(&self, rules: Rules, order: Order, detail: Detail) -> Recorded {
        if rules.memo == Memo::Values {
            return Err("the wrong memo is offered only on a textbook tree".into());
        }
        let most_visits = if detail == Detail::Count { MOST_NODES } else { MAX_TREE_NODES };
        let ordered = Ordered { tree: self, order, detail, visits_left: most_visits.into() };
        let figure = match search(&ordered, rules, "") {
            Ok(figure) => figure,
            Err(TooLarge::Visits) => return Ok(None),
            Err(TooLarge::Boards) => {
                let cause = "sorting these moves takes more than 100,000 positions; choose the order as given, a smaller depth, or a later position";
                return Err(cause.into());
            }
        };
        let root = &self.root;
        let result = match &self.horizon {
            Some(Horizon { depth, .. }) if rests_on_estimates(&figure) => {
                format!("at depth {depth} the estimate is {}", number(figure.value))
            }
            _ => root.verdict(figure.value as Score - root.lead),
        };
        let players = [0, 1].map(|player| root.player_name(player));
        let figure = figure.with_headline(format!("{}: {result}", title(rules)));
        Ok(Some(figure.with_players(players, &root.who())))
    }
}
