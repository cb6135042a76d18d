//! The [`Problem`] trait, which joins a game to the question that a contest asks about its positions.
//!
//! A game comes in two forms:
//!
//! - The *plain rules* are used to read, display and name positions.
//! - The *hinted* game is the same game with search hints added, such as bounds and move ordering. The solver searches
//!   this form.
//!
//! The commands that all games share, such as `explain` and `play`, are compiled only once. They therefore use the
//! type-erased trait [`AnyProblem`]. This module also has the adapter from `Problem` to `AnyProblem`.

use std::any::Any;
use std::sync::Arc;

use game_shell::engine::{Engine, Hinted};
use game_shell::erased::{self, Codes, Erasable, Erased, Rules};
use game_shell::notation::Notation;
use game_shell::place::{MoveWords, Place};
use game_shell::problem::{Allowance, AnyProblem, Case, Kept};
use game_shell::question::{self, Question};
use game_shell::report::{Searched, Stop};
use game_shell::situation::Situation;
use game_shell::solving::CaseSolver;
use search::{Game, Score};

/// A move is a cell number. In Triangle War, it is the number of a line between two dots. `Problem::Rules` and
/// `Problem::Hinted` number their moves in the same way.
pub type Move = u8;
/// The result of solving one case: bounds on the value, and the best move if the judge asks for one. The case's line of
/// output is written from this result.
pub type Answer = question::Answer<Move>;
/// A position of `Problem::Rules`, the game without search hints.
pub type Position<P> = <<P as Problem>::Rules as Game>::Position;
/// A position of `Problem::Hinted`, the game with search hints. A search starts from a position of this type.
pub type Root<P> = <<P as Problem>::Hinted as Game>::Position;
/// One case of problem `P`: a position, and where it comes in the input.
pub type CaseOf<P> = Case<Position<P>>;

/// The conversions from a [`Move`] to a type-erased move, and back.
const CODES: Option<Codes<Move>> = Some((erased::Move::from, |code| code as Move));

/// A contest's game, and the question that the judge asks about each position. Cloning must be cheap.
///
/// Most methods are typed versions of the [`AnyProblem`] methods of the same names, and are documented there.
pub trait Problem: Clone + Send + Sync + 'static {
    /// The rules of the game, without search hints. This type also names moves and displays positions.
    type Rules: Erasable + Notation<Move = Move> + Clone;
    /// The game with its search hints, in whatever representation is fastest to search.
    type Hinted: Erasable<Move = Move>;

    const NAME: &str;
    const KEPT: Kept;

    fn rules(&self) -> &Self::Rules;
    fn start(&self) -> Position<Self>;
    fn hinted(&self, position: &Position<Self>, allowance: &mut Allowance<'_>)
    -> Arc<Self::Hinted>;
    fn root(game: &Self::Hinted, position: &Position<Self>) -> Root<Self>;
    fn moves_left(&self, position: &Position<Self>) -> u32;
    fn question(&self, position: &Position<Self>) -> Question;
    fn write_answer(
        &self,
        position: &Position<Self>,
        number: u64,
        answer: &Answer,
        out: &mut String,
    );
    fn case_word(&self, position: &Position<Self>) -> String;
    fn line_for_bot(&self, position: &Position<Self>) -> String;
    fn place_of(game: &Self::Hinted, start: &Position<Self>, board: &Root<Self>) -> Place;

    fn in_variant(_game: &Self::Hinted, _board: &Root<Self>, _name: &str) -> Option<Root<Self>> {
        None
    }

    fn reason(&self, _position: &Position<Self>) -> Option<String> {
        None
    }

    fn needs_limit(_position: &Position<Self>) -> Option<String> {
        None
    }

    /// Pairs `position` with the rules, so that the position can be described and displayed.
    fn situation(&self, position: &Position<Self>) -> Situation<'_, Self::Rules> {
        Situation::new(self.rules(), position)
    }

    /// Returns the position after the legal move `mv`.
    fn after(&self, position: &Position<Self>, mv: Move) -> Position<Self> {
        self.rules().play(position, mv).into_position()
    }

    /// Returns a type-erased copy of this problem, for the commands that all games share.
    fn erased(&self) -> Arc<dyn AnyProblem> {
        erased(self.clone())
    }

    /// Returns a type-erased copy of `position`, for the commands that all games share.
    #[inline]
    fn erase(&self, position: &Position<Self>) -> erased::Position {
        erased::Position::of(self.rules(), position.clone())
    }

    /// Solves `position`. The `solver` must have been created for this problem.
    fn answer(&self, solver: &mut CaseSolver, position: &Position<Self>) -> Searched<Answer> {
        solver.answer(&self.erase(position)).map(|answer| typed(&answer))
    }
}

/// Wraps `problem` in the type-erased interface, for the commands that all games share.
pub fn erased<P: Problem>(problem: P) -> Arc<dyn AnyProblem> {
    let rules = Erased::new(Arc::new(problem.rules().clone()), CODES);
    Arc::new(ErasedProblem { problem, rules })
}

/// Converts a type-erased answer back to an [`Answer`].
#[inline]
pub(crate) fn typed(&question::Answer { range, best_move }: &question::Answer) -> Answer {
    Answer { range, best_move: best_move.map(|code| code as Move) }
}

fn first_move_name(rules: &Rules, position: &erased::Position) -> Option<String> {
    let first = *rules.moves(position).first()?;
    Some(Situation::new(rules, position).move_name(first))
}

struct ErasedProblem<P: Problem> {
    problem: P,
    rules: Erased<P::Rules>,
}

impl<P: Problem> ErasedProblem<P> {
    #[inline]
    fn hints(game: &dyn Hinted) -> &P::Hinted {
        let erased: Option<&Erased<P::Hinted>> = (game as &dyn Any).downcast_ref();
        &erased.expect("`hinted` has made it").game
    }
}

impl<P: Problem> AnyProblem for ErasedProblem<P> {
    fn name(&self) -> &str {
        P::NAME
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn start(&self) -> erased::Position {
        self.problem.erase(&self.problem.start())
    }

    fn hinted(
        &self,
        position: &erased::Position,
        allowance: &mut Allowance<'_>,
    ) -> Arc<dyn Hinted> {
        Arc::new(Erased::new(self.problem.hinted(position.get(), allowance), CODES))
    }

    fn root(&self, game: &dyn Hinted, position: &erased::Position) -> erased::Position {
        erased::Position::new(P::root(Self::hints(game), position.get()))
    }

    fn write_answer(&self, case: &Case, answer: &question::Answer, out: &mut String) {
        self.problem.write_answer(case.position.get(), case.number, &typed(answer), out);
    }

    fn case_word(&self, position: &erased::Position) -> String {
        self.problem.case_word(position.get())
    }

    fn line_for_bot(&self, position: &erased::Position) -> Option<String> {
        Some(self.problem.line_for_bot(position.get()))
    }

    /// Returns the position's key under `Problem::Rules`, which depends only on the board. The position itself would
    /// not do, because it may also record the order in which its moves were played.
    fn board(&self, position: &erased::Position) -> erased::Handle {
        self.rules.key(position)
    }

    /// Returns `None`, because contest cases are independent positions, with no shared starting position.
    fn common_origin(&self) -> Option<erased::Position> {
        None
    }

    fn form_of_moves(&self) -> Option<&str> {
        Some("two numbers")
    }

    fn example_move(&self) -> Option<String> {
        first_move_name(&self.rules, &self.start())
    }

    fn question_name(&self) -> Option<&str> {
        Some("the judge's question")
    }

    fn answer_label(&self) -> Option<&str> {
        Some("The judge's answer")
    }

    /// Returns `None`, so that JSON output omits the value. Some judges ask only who wins, and the search then does not
    /// find the exact value.
    fn reported_value(&self, _: &question::Answer) -> Option<Score> {
        None
    }

    fn kept(&self) -> Kept {
        P::KEPT
    }

    fn moves_left(&self, position: &erased::Position) -> Option<u32> {
        Some(self.problem.moves_left(position.get()))
    }

    fn question(&self, position: &erased::Position) -> Question {
        self.problem.question(position.get())
    }

    /// Overrides the default method in order to call this game's solver with its concrete types. The default method
    /// would first convert each case's position to a type-erased one, which takes noticeable time on a large file of
    /// easy cases.
    fn ask(
        &self,
        engine: &mut dyn Engine,
        position: &erased::Position,
    ) -> Searched<question::Answer> {
        let solver = engine.typed::<P::Hinted>();
        let position = position.get();
        let root = P::root(solver.game(), position);
        match self.problem.question(position).ask(solver, &root) {
            Ok(Answer { range, best_move }) => {
                Ok(question::Answer { range, best_move: best_move.map(Into::into) })
            }
            Err(error) => Err(Stop::of(error, |mv| Some(mv.into()))),
        }
    }

    fn move_words(&self, position: &erased::Position) -> MoveWords {
        MoveWords::named(&self.rules, position)
    }

    fn place_of(
        &self,
        game: &dyn Hinted,
        start: &erased::Position,
        board: &erased::Position,
    ) -> Option<Place> {
        Some(P::place_of(Self::hints(game), start.get(), board.get()))
    }

    fn in_variant(
        &self,
        game: &dyn Hinted,
        board: &erased::Position,
        name: &str,
    ) -> Option<erased::Position> {
        P::in_variant(Self::hints(game), board.get(), name).map(erased::Position::new)
    }

    fn reason(&self, position: &erased::Position) -> Option<String> {
        self.problem.reason(position.get())
    }

    fn needs_limit(&self, position: &erased::Position) -> Option<String> {
        P::needs_limit(position.get())
    }
}
