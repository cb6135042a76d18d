//! Implements `AnyProblem`, the interface that the shared commands use, for a user's game. The question for every
//! position is its value and its first best move.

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
    /// The program's name, percent-encoded for journals.
    name: String,
    /// The values of the game's own options, encoded as one word.
    options: String,
    /// True if the user passed `--same-rules`, so stored work from other builds is accepted.
    same_rules: bool,
    /// The identifier of this build, which stored work must match. It is computed on first use, because that may mean
    /// hashing the whole executable.
    build: OnceLock<String>,
    /// Two fingerprints (hashes of sample games) of the rules: the current one, and the one that earlier releases
    /// wrote.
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

    /// Parses the output of [`case_word`](AnyProblem::case_word). Returns `None` if `word` is malformed, or was
    /// written for other rules or options.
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

    /// Returns the word that identifies `position` in stored work, in the current form and in the form of earlier
    /// releases. The format is `OPTIONS:FINGERPRINT:MOVES`, followed by `:TEXT` if play started from a position's
    /// text.
    fn case_words(&self, position: &Position) -> [String; 2] {
        let ErasedGame { rules, start, .. } = &self.erased;
        // The fingerprint starts from the drawing of the starting position. Earlier releases used the position's
        // `Hash` instead, which can differ between platforms and compilers.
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
        // If this position is finished, test the starting position instead. The solver is reused for later input
        // positions, which may be unfinished.
        let Some(position) = [position, &self.start].into_iter().find(|at| repeats(rules, at))
        else {
            return;
        };
        if !self.erased.typed_calls.has_tabulation()
            && uses_retrograde_analysis(rules, position)
            && let Some(shortage) = shortage(rules, position, memory)
        {
            self.memory_warning.call_once(|| {
                warn(format!("{shortage}; so unless few positions can follow, only a near win or loss can be proven"));
            });
        }
    }

    fn note_too_many_positions(&self) {
        self.memory_warning.call_once(|| {
            warn("the positions that can follow do not fit in --memory, so only a near win or loss can be proven");
        });
    }

    /// Adds the offending position to a `BrokenPromise` error. That error names only the faulty hint, so this method
    /// repeats the tabulation with verification to find the position.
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
