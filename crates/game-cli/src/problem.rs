//! Implements `AnyProblem` for a user's game. That trait is the interface through which commands such as `solve` and
//! `play` use a game. For each input position, `solve` finds the value and a best move. If several moves are equally
//! good, it picks the one that the game lists first.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Once, OnceLock};

use fnv::FnvHasher;
use game_shell::engine::{Engine, Hinted};
use game_shell::erased::{Position, Rules};
use game_shell::place::{MoveWords, Place};
use game_shell::playing::Aids;
use game_shell::problem::{Allowance, AnyProblem, Case, Resources};
use game_shell::question::Answer;
use game_shell::report::Stop;
use game_shell::situation::{Situation, repeats};
use game_shell::text::{is_infinite, signed};
use game_terminal::console::warn;
use search::Error;

use crate::erased::{ErasedGame, Extent, Untabulated};
use crate::identity::{BUILD, RUN, escaped, fingerprint, unescaped};
use crate::index_memory::{shortage, uses_retrograde_analysis};
use crate::needs::Identity;

pub(crate) struct OwnGame {
    pub erased: ErasedGame,
    /// The starting position: the value of `--position` if given, and otherwise the game's default.
    pub start: Position,
    /// The program's name. It is percent-encoded, so that it can be written as one field of stored work (a journal, a
    /// job or a table).
    name: String,
    /// The values of the game's own command-line options, as encoded by `identity::options_word`.
    options: String,
    /// True if the user passed `--same-rules`, so stored work from other builds is accepted.
    same_rules: bool,
    /// Identifies this build of the program. Stored work is trusted only if it has the same identifier, or if
    /// `same_rules` is set. The identifier is computed on first use, because computing it may mean hashing the whole
    /// executable.
    build: OnceLock<String>,
    /// The fingerprint of the rules (see `identity::fingerprint`), computed in two ways. This release writes element 0.
    /// Earlier releases wrote element 1, which is kept so that their journals can still be read.
    fingerprints: OnceLock<[u64; 2]>,
    /// Ensures that the warning about too little memory is printed only once.
    memory_warning: Once,
}

impl OwnGame {
    pub fn new(
        name: &str,
        options: String,
        same_rules: bool,
        erased: ErasedGame,
        start: Position,
    ) -> Self {
        Self {
            erased,
            start,
            name: escaped(name),
            options,
            same_rules,
            build: OnceLock::new(),
            fingerprints: OnceLock::new(),
            memory_warning: Once::new(),
        }
    }

    /// Parses the output of [`case_word`](AnyProblem::case_word), which identifies a position in stored work.
    /// Returns `None` if `word` is malformed, or was written for other rules or options.
    pub fn read_case(&self, word: &str) -> Option<Position> {
        let mut parts = word.split(':').skip(2);
        let moves = parts.next()?;
        let origin = parts.next().map(unescaped);
        let start = origin.map_or(Some(self.erased.start.clone()), |text| {
            self.erased.read_position(&text)?.ok()
        })?;
        let (_, position) = MoveWords::Numbered.read(self.rules(), &start, moves)?;
        (self.case_word(&position) == word).then_some(position)
    }

    /// Returns two versions of the string that identifies `position` in stored work. The first is the version that this
    /// release writes, and the second is the version that earlier releases wrote. Only their fingerprints differ.
    ///
    /// The format is `OPTIONS:FINGERPRINT:MOVES`. If play began at a position that the user gave as text, `:TEXT` is
    /// appended.
    fn case_words(&self, position: &Position) -> [String; 2] {
        let ErasedGame { rules, start, .. } = &self.erased;
        // A fingerprint includes the starting position. This release hashes the drawing of that position. Earlier
        // releases used the position's `Hash` implementation instead, whose output can differ between platforms and
        // compilers.
        let fingerprints = || {
            let mut drawn = FnvHasher::default();
            drawn.write(rules.draw(start).as_bytes());
            let mut hashed = FnvHasher::default();
            start.hash(&mut hashed);
            [drawn, hashed].map(|hasher| fingerprint(&**rules, start, hasher))
        };
        let words: Vec<String> = position.moves().iter().map(|mv| (mv + 1).to_string()).collect();
        let origin =
            position.origin().map(|text| format!(":{}", escaped(text))).unwrap_or_default();
        let place = Place::START.text(&words) + &origin;
        self.fingerprints
            .get_or_init(fingerprints)
            .map(|fingerprint| format!("{}:{fingerprint:016x}:{place}", self.options))
    }
}

impl AnyProblem for OwnGame {
    fn name(&self) -> &str {
        &self.name
    }

    fn rules(&self) -> &Rules {
        &*self.erased.rules
    }

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn hinted(&self, _: &Position, _: &mut Allowance<'_>) -> Arc<dyn Hinted> {
        Arc::clone(&self.erased.hinted)
    }

    fn root(&self, _: &dyn Hinted, position: &Position) -> Position {
        position.without_moves()
    }

    fn write_answer(&self, case: &Case, answer: &Answer, out: &mut String) {
        let now = Situation::new(self.rules(), &case.position);
        let next = answer
            .best_move
            .map_or("the game is over".into(), |mv| format!("best move {}", now.move_name(mv)));
        let value = now.result(answer.value());
        let value = if is_infinite(value) { signed(value) } else { value.to_string() };
        let _ = write!(out, "value {value} for {}; {next}", now.who());
    }

    fn case_word(&self, position: &Position) -> String {
        let [word, _] = self.case_words(position);
        word
    }

    fn position_name(&self, position: &Position) -> Option<String> {
        Some(self.erased.name_of(position))
    }

    fn note_memory(&self, position: &Position, memory: usize) {
        let rules = self.rules();
        // Warn only if positions can repeat in this game. Finding that out takes an unfinished position, so fall back
        // on the starting position if `position` is finished. The warning is still useful then, because the same solver
        // will go on to solve later input positions.
        let Some(position) = [position, &self.start].into_iter().find(|at| repeats(rules, at))
        else {
            return;
        };
        if !self.erased.typed_calls.has_tabulation()
            && uses_retrograde_analysis(rules, position)
            && let Some(shortage) = shortage(rules, position, memory)
        {
            self.memory_warning.call_once(|| {
                warn(format!("{shortage}; so only a win or loss within a few moves can be proven, unless few positions are reachable"));
            });
        }
    }

    fn note_too_many_positions(&self) {
        self.memory_warning.call_once(|| {
            warn("the positions that can follow do not fit in --memory, so only a win or loss within a few moves can be proven");
        });
    }

    /// If `stop` is a `BrokenPromise` error, tries to replace it with a message that shows the position at fault.
    ///
    /// `BrokenPromise` means that one of the game's optional methods gave a wrong result, but the error names only the
    /// method. To find the position, this function solves every reachable position again, and verifies each value
    /// against the rules.
    fn diagnose(&self, stop: Stop, engine: &mut dyn Engine, position: &Position) -> Stop {
        if !matches!(stop, Stop::Search(Error::BrokenPromise(_))) {
            return stop;
        }
        engine.clear();
        engine.budget().restart();
        match self.erased.typed_calls.tabulate(engine, &Extent::Following(vec![position.clone()])) {
            Err(Untabulated::Fault(finding)) => {
                Stop::Failed(self.erased.describe(&finding, position))
            }
            _ => stop,
        }
    }

    fn build(&self) -> &str {
        self.build.get_or_init(|| match self.erased.needs.identity {
            Identity::Build => BUILD.clone(),
            Identity::Run => RUN.clone(),
            Identity::Source(hash) => format!("+{hash:016x}"),
        })
    }

    fn play_aids(&self) -> Aids {
        Aids::ScoreAndLegalMoves
    }

    fn resources(&self) -> Resources {
        self.erased.needs.left_for_the_search()
    }

    fn trusts(&self, prover: &str) -> bool {
        self.same_rules || prover.ends_with(self.build())
    }

    fn former_case_word(&self, position: &Position) -> Option<String> {
        let [_, word] = self.case_words(position);
        Some(word)
    }
}
