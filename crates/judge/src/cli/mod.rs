//! A contest problem as a program: the judge's input, certificates, and three more commands.

mod args;
mod generate;
mod reading;
pub mod stress;
mod test_folder;
mod validate;

use std::any::Any;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::marker::PhantomData;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use bytesize::ByteSize;
use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use game_shell::engine::Engine;
use game_shell::erased::Position;
use game_shell::problem::{Case, Problem};
use game_shell::question::Answer;
use game_shell::report::Searched;
pub use game_terminal::args::values::size_up_to;
use game_terminal::cases::Cases;
use game_terminal::console::{Console, note};
use game_terminal::failure::{Failure, Outcome};
use game_terminal::program::{Program, ProofFile};
use game_terminal::source::Source;

use self::args::ContestCommand;
use crate::certificate::{Certificate, Certify, MAGIC};
use crate::problem::{ErasedProblem, typed};
use crate::{Contest, Format, InputError, Pasted};

const EXIT_STATUS: &str =
    "Exit status: 0 done; 1 bad input, or a failed read or write; 2 wrong usage;
3 a case is left unproven; 4 stress or grade found a fault.";

/// Reads one board as people draw it, if the input is one.
type DrawingReader<P, O> =
    fn(&O, &str, &mut Box<dyn Read>) -> Result<Option<Pasted<P>>, InputError>;

/// The program for the problem `P`, whose own options are `O`. It is [erased](crate::Problem::erased) as itself, or as
/// its quicker form `Q`.
pub struct ContestProgram<P: Format, O, Q = P> {
    pub quicker_form: PhantomData<Q>,
    /// The game crate's version.
    pub version: &'static str,
    /// One line for `--help`.
    pub about: &'static str,
    /// Options that only some commands take, each with those commands.
    pub only_for: &'static [(&'static str, &'static [&'static str])],
    /// The problem with these options, or what is wrong with them.
    pub from_options: fn(&O) -> Result<P, String>,
    /// The reader of drawn boards, if the game has one and these options could suit a drawing.
    pub drawing_reader: fn(&O) -> Option<DrawingReader<P, O>>,
}

impl<P: Contest + Certify, O: Args, Q: Certify<Rules = P::Rules>> ContestProgram<P, O, Q> {
    /// Runs the command that the process's arguments ask for.
    pub fn run(&self) -> ExitCode {
        game_terminal::main(self)
    }

    fn typed_problem(&self, options: &ArgMatches) -> Result<P, Failure> {
        (self.from_options)(&O::from_arg_matches(options)?).map_err(Failure::Usage)
    }

    fn certifier(problem: &Problem) -> &dyn Certifier {
        match (&**problem as &dyn Any).downcast_ref::<ErasedProblem<Q>>() {
            Some(quicker) => &quicker.problem,
            None => &problem.typed::<ErasedProblem<P>>().problem,
        }
    }
}

impl<P: Contest + Certify, O: Args, Q: Certify<Rules = P::Rules>> Program
    for ContestProgram<P, O, Q>
{
    fn name(&self) -> &str {
        P::NAME
    }

    fn with_options(&self, command: clap::Command) -> clap::Command {
        O::augment_args(command)
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let help = format!("{}\n\n{EXIT_STATUS}", P::STATEMENT.format);
        let interface = ContestCommand::augment_subcommands(interface).mut_subcommands(|command| {
            match command.get_name() {
                "solve" => command.after_help(&help),
                // A contest game has just one form of input for a bot.
                "grade" => command.mut_arg("grade send", |send| send.hide(true)),
                _ => command,
            }
        });
        interface.version(self.version).about(self.about).after_help(help)
    }

    fn only_for(&self) -> &[(&str, &[&str])] {
        self.only_for
    }

    fn problem(&self, options: &ArgMatches) -> Result<Problem, Failure> {
        Ok(self.typed_problem(options)?.erased())
    }

    /// A pasted board has its own size, so the problem may differ from the one that the options give.
    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<Cases, Failure> {
        let own = O::from_arg_matches(options)?;
        let read_pasted = (self.drawing_reader)(&own);
        if read_pasted.is_none() {
            self.typed_problem(options)?;
        }
        let listed = |problem: P, cases: Vec<Result<_, InputError>>| {
            let held = cases.into_iter().map(|case| Ok(Case::new(problem.erase(&case?)))).collect();
            Cases { held, ..Cases::new(problem.erased(), None) }
        };
        // Moves with no input are played from the empty board.
        let has_moves = matches!(options.try_get_one::<String>("after"), Ok(Some(_)));
        let is_typed = has_moves && file.is_none() && io::stdin().is_terminal();
        let source = (!is_typed).then(|| Source::open(file, P::STATEMENT.prompt)).transpose()?;
        let Some(mut source) =
            source.and_then(|mut source| (!has_moves || !source.is_blank()).then_some(source))
        else {
            return self
                .typed_problem(options)
                .map(|problem| listed(problem.clone(), vec![Ok(problem.start())]));
        };
        if let Some(pasted) =
            read_pasted.map_or(Ok(None), |read| read(&own, &source.name, &mut source.bytes))?
        {
            pasted.notes.into_iter().for_each(note);
            return Ok(listed(pasted.problem, pasted.cases));
        }
        let problem = self.typed_problem(options)?;
        let is_typed = source.is_typed;
        let mut reader = reading::cases(&problem, source);
        reader.input.keeps_going = matches!(options.try_get_one("keep_going"), Ok(Some(true)));
        Ok(Cases { is_typed, ..Cases::new(problem.erased(), Some(Box::new(reader))) })
    }

    fn read_case(
        &self,
        _: &ArgMatches,
        word: &str,
    ) -> Result<Option<(Problem, Position)>, Failure> {
        Ok(P::from_case_word(word)
            .map(|(problem, position)| (problem.erased(), problem.erase(&position))))
    }

    fn proof_kind(&self) -> (&str, &[u8]) {
        ("certificate", MAGIC)
    }

    fn proves(&self, problem: &Problem, bytes: &[u8], cases: &[Position]) -> bool {
        Self::certifier(problem).is_about(bytes, cases)
    }

    fn start_proof(
        &self,
        problem: &Problem,
        memory: usize,
        draft: File,
        console: &Console,
    ) -> Box<dyn ProofFile> {
        let line = Arc::clone(&console.progress);
        let progress =
            move |bytes| line.show(|| format!("writing the certificate: {}", ByteSize(bytes)));
        Self::certifier(problem).start(memory, draft, Box::new(progress))
    }

    fn run_own(&self, all: &ArgMatches, options: &ArgMatches, console: &Console) -> Outcome {
        let problem = &self.typed_problem(options)?;
        match ContestCommand::from_arg_matches(all)? {
            ContestCommand::Validate(args) => validate::run(problem, &args, console),
            ContestCommand::Generate(args) => generate::run(problem, &args, console),
            ContestCommand::Stress(args) => stress::run(problem, &args, console),
        }
    }
}

/// Writes and recognises the certificates of a problem, in whichever form it was erased.
trait Certifier {
    /// Is `file` a sound certificate about just these `cases`, or about none?
    fn is_about(&self, file: &[u8], cases: &[Position]) -> bool;

    fn start(
        &self,
        memory: usize,
        draft: File,
        progress: Box<dyn FnMut(u64)>,
    ) -> Box<dyn ProofFile>;
}

impl<P: Certify> Certifier for P {
    fn is_about(&self, file: &[u8], cases: &[Position]) -> bool {
        let is_stated = |(&start, case): (&usize, &Position)| {
            file[start..].starts_with(&self.position_bytes(case.get()))
        };
        // Only by checking a proof can one tell where it ends, and the next case begins.
        let mut starts = Vec::new();
        file.starts_with(&[MAGIC, &self.header()].concat())
            && proof_check::check(file, |_, proved| starts.push(proved.start)).is_ok()
            && (starts.is_empty()
                || starts.len() == cases.len() && starts.iter().zip(cases).all(is_stated))
    }

    fn start(
        &self,
        memory: usize,
        draft: File,
        progress: Box<dyn FnMut(u64)>,
    ) -> Box<dyn ProofFile> {
        Box::new(Certificate::new(self, memory, draft, progress))
    }
}

impl<P: Certify> ProofFile for Certificate<P, File> {
    fn add(&mut self, engine: &mut dyn Engine, case: &Case, answer: &Answer) -> Searched<()> {
        Self::add(self, engine.typed(), case, &typed(answer))
    }

    fn finish(self: Box<Self>) -> Searched<()> {
        Self::finish(*self)
    }
}
