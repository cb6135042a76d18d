//! Computes the data for an explanation of a position: the value of each move, the *main line* and the *length* of each
//! win or loss. The main line is the principal variation. A length is the number of moves until the game ends.

use std::hash::Hash;

use search::{Analysis, Bounds, Error, Game, Score, Solver};

use crate::choosing::{most_natural, within_nodes};
use crate::situation::{legal_moves, repeats};

/// The total node budget for finding how long the game lasts after each legal move.
const NODES_FOR_LENGTHS: u64 = 1_500_000;
/// `add_lengths` goes over the moves in several rounds. This is the node budget for each move in the first round, and
/// later rounds allow more. Starting small keeps one long win from using up the nodes before the short wins are found.
const FIRST_NODES: u64 = 500;
/// The node budget for finding the quickest main line from the root.
const NODES_FOR_A_LINE: u64 = 500_000;

/// If the solver has a large node limit or time limit, `NODES_FOR_LENGTHS` and `NODES_FOR_A_LINE` are multiplied by a
/// scale factor. The factor is the largest of these:
///
/// - The remaining nodes divided by `NODES_PER_SCALE_STEP`.
/// - The remaining seconds divided by `SECONDS_PER_SCALE_STEP`.
/// - The number 1.
const NODES_PER_SCALE_STEP: u64 = 4_000_000;
const SECONDS_PER_SCALE_STEP: u64 = 4;

/// When [`main_line`] cannot find the quickest line, it chooses moves one at a time. It gives up after this many moves.
/// The explanation then shows `Explanation::line`, in which each player makes the first best move.
const MAX_NATURAL_LINE_MOVES: usize = 200;

pub struct Explanation<M> {
    pub value: Score,
    /// Each legal move and its value.
    pub moves: Vec<(M, Score)>,
    /// The line of play in which each player always makes the first of the best moves, in `Game::moves` order.
    pub line: Vec<M>,
    /// A line of best play that looks natural to a person: the winner finishes quickly, and the loser resists.
    pub main_line: Vec<M>,
    /// True if `main_line` is proven to be the quickest win against the longest defence.
    pub is_quickest: bool,
    /// For each entry of `moves`, the number of moves until the game ends, including that move. `None` for a draw, or
    /// if the length was not found.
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

    /// Fills in `ends_in`, the number of moves that each win or loss takes. If possible, also replaces `main_line` with
    /// a line in which the winner finishes quickly and the loser resists.
    ///
    /// This takes about two million nodes (roughly a second), or more if the solver has a large node limit or time
    /// limit. It also stays within the solver's budget. That budget must be pooled (see `Budget::pooled`), so that all
    /// the searches count towards one limit.
    pub fn add_lengths<G: Game<Move = M, Position: Eq + Hash>>(
        &mut self,
        solver: &mut Solver<G>,
        position: &G::Position,
    ) {
        let by_nodes = solver.budget().nodes_left().map(|nodes| nodes / NODES_PER_SCALE_STEP);
        let by_time =
            solver.budget().time_left().map(|time| time.as_secs() / SECONDS_PER_SCALE_STEP);
        let scale = by_nodes.max(by_time).unwrap_or(1).clamp(1, 1 << 30);
        if let Some((line, is_quickest)) =
            main_line(solver, position, self.value, scale * NODES_FOR_A_LINE)
        {
            self.is_quickest = is_quickest;
            self.main_line = with_a_last_block(solver.game(), position, line);
        }
        let last_node = solver.budget().spent().nodes + scale * NODES_FOR_LENGTHS;
        for nodes in [1, 8, 64, 512 * scale].map(|times| times * FIRST_NODES) {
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

/// Makes the loser block a threat at the end of `line`. A person expects such a block, even when every move loses.
///
/// The loser's last move is replaced with the move that leaves the winner the fewest immediate wins. The winner's final
/// move is updated to match.
fn with_a_last_block<G: Game>(
    game: &G,
    start: &G::Position,
    mut line: Vec<G::Move>,
) -> Vec<G::Move> {
    let [ref before @ .., last, _] = line[..] else { return line };
    let position =
        before.iter().fold(start.clone(), |position, &mv| game.play(&position, mv).into_position());
    // Returns the number of replies to `mv` that win immediately, and the first such reply.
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

/// Returns a line of best play, and whether the whole line is proven to be the quickest win against the longest
/// defence.
///
/// At each position, this function tries to find the quickest line to the end of the game. If that takes too many
/// nodes, it plays a single best move and tries again from the next position. The move comes from `most_natural`, which
/// prefers a quick win, a slow loss or a good estimate.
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
        if line.len() == MAX_NATURAL_LINE_MOVES || repeats(solver.game(), &position) {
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

/// Each legal move, with proven bounds on its value.
pub type MoveRanges<M> = Vec<(M, Bounds)>;

/// Finds bounds on the value of each legal move. The rest of the solver's budget is shared evenly among the moves. The
/// budget must be pooled (see `Budget::pooled`), so that it keeps track of what the earlier moves have used.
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
