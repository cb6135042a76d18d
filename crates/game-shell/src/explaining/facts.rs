//! What the search has to say about a position.

use std::hash::Hash;

use search::{Analysis, Bounds, Error, Game, Score, Solver};

use crate::choosing::{most_natural, within_nodes};
use crate::situation::{legal_moves, repeats};

/// The nodes for the lengths of all moves together. Each move first gets `FIRST_NODES` and later ever more, so
/// that one long win cannot use up the nodes before the short ones are found.
const NODES_FOR_LENGTHS: u64 = 1_500_000;
const FIRST_NODES: u64 = 500;
/// The nodes for a whole main line.
const NODES_FOR_A_LINE: u64 = 500_000;

/// A budget that is larger than these raises the two numbers of nodes above in proportion.
const NODES_FOR_ONE_RATION: u64 = 4_000_000;
const SECONDS_FOR_ONE_RATION: u64 = 4;

/// A longer main line is simply the first best move at each turn, unless the quickest line is found.
const MOST_NATURAL_MOVES: usize = 200;

pub struct Explanation<M> {
    pub value: Score,
    /// Each move, and what it is worth.
    pub moves: Vec<(M, Score)>,
    /// The first best move at each turn.
    pub line: Vec<M>,
    /// Best play as a person would show it.
    pub main_line: Vec<M>,
    /// Is that proven to be the quickest win against the longest defence?
    pub is_quickest: bool,
    /// For each move of the analysis that wins or loses: the moves to the end, itself included, if that is known.
    pub ends_in: Vec<Option<usize>>,
}

impl<M: Copy + Eq> Explanation<M> {
    pub fn new(Analysis { value, moves, .. }: Analysis<M>, line: Vec<M>) -> Self {
        Self {
            ends_in: vec![None; moves.len()],
            main_line: line.clone(),
            is_quickest: false,
            value,
            moves,
            line,
        }
    }

    /// Works out how long each win or loss takes, within the solver's pooled budget and a ration of about a second.
    pub fn add_lengths<G: Game<Move = M, Position: Eq + Hash>>(
        &mut self,
        solver: &mut Solver<G>,
        position: &G::Position,
    ) {
        let by_nodes = solver.budget().nodes_left().map(|nodes| nodes / NODES_FOR_ONE_RATION);
        let by_time =
            solver.budget().time_left().map(|time| time.as_secs() / SECONDS_FOR_ONE_RATION);
        let rations = by_nodes.max(by_time).unwrap_or(1).clamp(1, 1 << 30);
        if let Some((line, is_quickest)) =
            main_line(solver, position, self.value, rations * NODES_FOR_A_LINE)
        {
            self.is_quickest = is_quickest;
            self.main_line = with_a_last_block(solver.game(), position, line);
        }
        let last_node = solver.budget().spent().nodes + rations * NODES_FOR_LENGTHS;
        for nodes in [1, 8, 64, 512 * rations].map(|times| times * FIRST_NODES) {
            for (&(mv, worth), ends_in) in self.moves.iter().zip(&mut self.ends_in) {
                let nodes = nodes.min(last_node.saturating_sub(solver.budget().spent().nodes));
                if worth != 0 && ends_in.is_none() && nodes > 0 {
                    let next = solver.game().play(position, mv).into_position();
                    let length = within_nodes(solver, nodes, |solver| solver.ends_in(&next));
                    *ends_in = length.ok().flatten().map(|length| length + 1);
                }
            }
        }
    }
}

/// When every move loses at once, a person still blocks what they can. So this changes the loser's last move to
/// the one that leaves the winner the fewest winning replies.
fn with_a_last_block<G: Game>(
    game: &G,
    start: &G::Position,
    mut line: Vec<G::Move>,
) -> Vec<G::Move> {
    let [ref before @ .., last, _] = line[..] else { return line };
    let position =
        before.iter().fold(start.clone(), |position, &mv| game.play(&position, mv).into_position());
    // How many replies to a move win at once, and the first of them.
    let wins_after = |mv: G::Move| {
        let step = game.play(&position, mv);
        let mut wins = None;
        for &reply in legal_moves(game, step.position()).iter().filter(|_| !step.moves_again()) {
            let end = game.play(step.position(), reply);
            if game.outcome(end.position()).is_some_and(|outcome| end.worth(outcome) > 0) {
                wins.get_or_insert((0, reply)).0 += 1;
            }
        }
        wins
    };
    let mut fewest = wins_after(last).map_or(0, |_| usize::MAX);
    let at = before.len();
    for &mv in &game.moves(&position) {
        if let Some((count, reply)) = wins_after(mv)
            && count < fewest
        {
            fewest = count;
            line[at] = mv;
            line[at + 1] = reply;
        }
    }
    line
}

/// A line of best play, and whether it is proven to be the quickest. It takes the most natural best moves until the
/// end is near enough for the quickest line from there to be found.
fn main_line<G: Game<Position: Eq + Hash>>(
    solver: &mut Solver<G>,
    position: &G::Position,
    mut value: Score,
    mut nodes: u64,
) -> Option<(Vec<G::Move>, bool)> {
    let mut position = position.clone();
    let mut line = Vec::new();
    while solver.game().outcome(&position).is_none() {
        if value != 0
            && let Ok(rest) = within_nodes(solver, nodes, |solver| solver.quickest_line(&position))
        {
            let is_whole = line.is_empty();
            line.extend_from_slice(&rest);
            return Some((line, is_whole));
        }
        if line.len() == MOST_NATURAL_MOVES || repeats(solver.game(), &position) {
            return None;
        }
        nodes = NODES_FOR_A_LINE / 16;
        let mv = most_natural(solver, &position, value, NODES_FOR_A_LINE / 16)?;
        let step = solver.game().play(&position, mv);
        value = if step.moves_again() { value - step.points() } else { step.points() - value };
        position = step.into_position();
        line.push(mv);
    }
    Some((line, false))
}

/// Each move, and what it is proven to be worth.
pub type MoveRanges<M> = Vec<(M, Bounds)>;

/// Spends all that is left of the solver's pooled budget, shared evenly among the moves.
pub fn move_ranges<G: Game>(
    solver: &mut Solver<G>,
    position: &G::Position,
) -> Result<MoveRanges<G::Move>, Error<G::Move>> {
    let moves = legal_moves(solver.game(), position);
    let mut ranges = Vec::new();
    let mut is_late = false;
    for &mv in &moves {
        let share = if is_late {
            solver.budget().clone().nodes(0)
        } else {
            solver.budget().divided((moves.len() - ranges.len()) as u32, u64::MAX)
        };
        let step = solver.game().play(position, mv);
        let next = match solver.within(share, |solver| solver.value(step.position())) {
            Err(Error::Unproven(so_far)) => so_far.value.map_or(so_far.range, Bounds::exact),
            Err(Error::TooManyPositions) => Bounds::ANY,
            value => Bounds::exact(value?),
        };
        ranges.push((mv, step.worth_within(next)));
        is_late = is_late || solver.budget().is_late();
    }
    Ok(ranges)
}
