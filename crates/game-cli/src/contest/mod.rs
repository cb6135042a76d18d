//! A contest problem as a program: the judge's input, certificates, and three more commands.

mod generate;
mod stress;
mod test_folder;
mod validate;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use bytesize::ByteSize;
use clap::{ArgMatches, Args};
use game_kit::solving::{AnswerOf, CaseOf, Move, Position};
use judge::certificate::{self, Certificate, Certify, NotCertified};
use judge::{Contest, Format, InputError, Pasted};
use search::Solver;

use crate::args::ContestCommand;
use crate::cases::CaseReader;
use crate::commands::ProofFile;
use crate::console::{Console, note};
use crate::failure::{Failure, Outcome};
use crate::program::Program;
use crate::source::Source;

const EXIT_STATUS: &str =
    "Exit status: 0 done; 1 bad input, or a failed read or write; 2 wrong usage;
3 a case is left unproven; 4 stress found a fault.";

/// Reads one board as people draw it, if the input is one.
type DrawingReader<P, O> =
    fn(&O, &str, &mut Box<dyn Read>) -> Result<Option<Pasted<P>>, InputError>;

/// The program for the problem `P`, whose own options are `O`.
pub struct ContestProgram<P: Format, O> {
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

impl<P: Contest + Certify, O: Args> ContestProgram<P, O> {
    /// Runs the command that the process's arguments ask for.
    pub fn run(&self) -> ExitCode {
        stress::launcher::run_if_asked().unwrap_or_else(|| self.main())
    }
}

impl<P: Contest + Certify, O: Args> Program for ContestProgram<P, O> {
    type Problem = P;
    type Options = O;
    type Command = ContestCommand;
    type Proofs = Certificate<P, File>;

    fn name(&self) -> &str {
        P::STATEMENT.name
    }

    fn describe(&self, interface: clap::Command) -> clap::Command {
        let help = format!("{}\n\n{EXIT_STATUS}", P::STATEMENT.format);
        let interface = interface.mut_subcommands(|command| {
            if command.get_name() == "solve" { command.after_help(&help) } else { command }
        });
        interface.version(self.version).about(self.about).after_help(help)
    }

    fn only_for(&self) -> &[(&str, &[&str])] {
        self.only_for
    }

    fn problem(&self, options: &ArgMatches) -> Result<P, Failure> {
        (self.from_options)(&O::from_arg_matches(options)?).map_err(Failure::Usage)
    }

    /// A board that a person drew brings its own size, and so a problem of its own.
    fn open(&self, options: &ArgMatches, file: Option<&Path>) -> Result<(P, Source<P>), Failure> {
        let own = O::from_arg_matches(options)?;
        let read = (self.drawing_reader)(&own);
        if read.is_none() {
            self.problem(options)?;
        }
        // Moves with no input are played from the empty board.
        let has_moves = matches!(options.try_get_one::<String>("after"), Ok(Some(_)));
        let is_typed = has_moves && file.is_none() && io::stdin().is_terminal();
        let source = (!is_typed).then(|| judges_input(file)).transpose()?;
        let Some(mut source) =
            source.and_then(|mut source| (!has_moves || !source.is_blank()).then_some(source))
        else {
            let problem = self.problem(options)?;
            let listed = Some(vec![Ok(problem.start())]);
            return Ok((problem, Source { listed, ..Source::new("", io::empty(), grammar) }));
        };
        let pasted = read.map(|read| read(&own, &source.name, &mut source.bytes)).transpose()?;
        let Some(pasted) = pasted.flatten() else { return Ok((self.problem(options)?, source)) };
        pasted.notes.into_iter().for_each(note);
        Ok((pasted.problem, Source { listed: Some(pasted.cases), ..source }))
    }

    fn read_case(&self, word: &str) -> Option<(P, Position<P>)> {
        P::from_case_word(word)
    }

    fn proofs(problem: &P, memory: usize, draft: File, console: &Console) -> Self::Proofs {
        let line = Arc::clone(&console.progress);
        Certificate::new(problem, memory, draft, move |bytes| {
            line.show(|| format!("writing the certificate: {}", ByteSize(bytes)));
        })
    }

    fn run_own(&self, options: &ArgMatches, command: ContestCommand, console: &Console) -> Outcome {
        let problem = &self.problem(options)?;
        match command {
            ContestCommand::Validate(args) => validate::run(problem, &args, console),
            ContestCommand::Generate(args) => generate::run(problem, &args, console),
            ContestCommand::Stress(args) => stress::run(problem, &args, console),
        }
    }
}

fn judges_input<P: Format>(file: Option<&Path>) -> Result<Source<P>, Failure> {
    Source::open(file, P::STATEMENT.prompt, grammar)
}

fn grammar<P: Format>(problem: &P, source: Source<P>) -> Box<dyn CaseReader<P> + '_> {
    Box::new(judges_cases(problem, source))
}

fn judges_cases<P: Format>(problem: &P, source: Source<P>) -> judge::Cases<'_, P> {
    let mut cases = judge::Cases::new(problem, &source.name, source.bytes);
    (cases.input.is_typed, cases.input.keeps_going) = (source.is_typed, source.keeps_going);
    cases
}

impl<P: Format> CaseReader<P> for judge::Cases<'_, P> {
    fn read(&mut self, is_limited: bool) -> Result<Option<CaseOf<P>>, Failure> {
        self.is_limited = is_limited;
        Ok(Self::read(self)?)
    }

    fn is_dry(&mut self) -> bool {
        self.input.is_dry()
    }

    fn warning(&mut self) -> Option<String> {
        self.input.warning.take()
    }
}

impl<P: Certify> ProofFile<P> for Certificate<P, File> {
    const NOUN: &str = "certificate";
    const MAGIC: &[u8] = certificate::MAGIC;

    fn is_about(bytes: &[u8], problem: &P, cases: &[Position<P>]) -> bool {
        certificate::is_about(bytes, problem, cases)
    }

    fn add(
        &mut self,
        problem: &P,
        solver: &mut Solver<P::Hinted<'_>>,
        case: &CaseOf<P>,
        answer: &AnswerOf<P>,
    ) -> Result<(), NotCertified<Move<P>>> {
        Self::add(self, problem, solver, case, answer)
    }

    fn finish(self) -> Result<File, NotCertified<Move<P>>> {
        Self::finish(self)
    }
}
