//! From the process's arguments to a command, with errors that name the fix.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Args, FromArgMatches, Id, Subcommand};
use game_kit::internal::{listed, visible};

use super::commands::{Command, Solve};
use crate::failure::Failure;
use crate::program::Program;

const EXIT_STATUS: &str =
    "Exit status: 0 done; 1 bad input, or a failed read or write; 2 wrong usage;
3 a case is left unproven; 4 stress found a fault.";

/// The names of the game's own options.
fn own_options<P: Program>() -> Vec<Id> {
    let all = P::Options::augment_args(clap::Command::default());
    all.get_arguments().map(|arg| arg.get_id().clone()).collect()
}

/// Those of the game's `own` options that a command does not take.
fn unwanted<'a, P: Program>(own: &'a [Id], command: &str) -> impl Iterator<Item = &'a Id> {
    own.iter().filter(move |&option| {
        command == "work"
            || P::ONLY_FOR
                .iter()
                .any(|(only, commands)| option == only && !commands.contains(&command))
    })
}

fn interface<P: Program>(own: &[Id]) -> clap::Command {
    // Shows each of the game's options under the commands that take it.
    let with_options = |command: clap::Command, name: &str| {
        let command = P::Options::augment_args(command);
        unwanted::<P>(own, name)
            .fold(command, |command, option| command.mut_arg(option, |arg| arg.hide(true)))
    };
    let help = format!("{}\n\n{EXIT_STATUS}", P::FORMAT);
    let commands = Command::augment_subcommands(clap::Command::new(P::NAME).bin_name(P::NAME))
        .mut_subcommands(|command| {
            let (name, about) = (command.get_name().to_owned(), command.get_about().cloned());
            with_options(command, &name).about(about.unwrap_or_default()).long_about(None)
        });
    with_options(Solve::augment_args(commands), "solve")
        .mut_subcommand("solve", |solve| solve.after_help(&help))
        .version(P::VERSION)
        .about(P::ABOUT)
        .long_about(None)
        .override_usage(format!("{} [COMMAND] [OPTIONS] [FILE]", P::NAME))
        .after_help(help)
        .max_term_width(80)
        .args_conflicts_with_subcommands(true)
}

pub(crate) fn parse<P: Program>() -> Result<(P::Options, Command), Failure> {
    let own = own_options::<P>();
    let mut interface = interface::<P>(&own);
    let words: Vec<OsString> = std::env::args_os().collect();
    if let [_, first, rest @ ..] = &words[..]
        && interface.find_subcommand(first).is_none()
        && !matches!(first.to_str(), Some("help" | "--help" | "-h"))
    {
        suggest_command(&interface, Path::new(first))?;
        if let Some(late) = rest.iter().find_map(|word| interface.find_subcommand(word)) {
            let late = late.get_name();
            let fix = format!("put the command first, or write `./{late}` for a file of that name");
            return Err(Failure::Usage(format!("`{late}` is a command; {fix}")));
        }
    }
    let matches = interface.try_get_matches_from_mut(&words).map_err(|error| {
        let error = echoing_safely::<P>(error, &words);
        // Clap takes a second file for a command that comes too late.
        match error.get(ContextKind::InvalidSubcommand) {
            Some(_) if error.kind() == ErrorKind::ArgumentConflict => {
                Failure::Usage("only one FILE can be read at a time".into())
            }
            _ => error.into(),
        }
    })?;
    let (command, name, options) = match matches.subcommand() {
        Some((name, options)) => (Command::from_arg_matches(&matches)?, name, options),
        None => (Command::Solve(Solve::from_arg_matches(&matches)?), "solve", &matches),
    };
    let is_given =
        |option: &&Id| options.value_source(option.as_str()) == Some(ValueSource::CommandLine);
    if let Some(option) = unwanted::<P>(&own, name).find(is_given) {
        let cause = match P::ONLY_FOR.iter().find(|only| option == only.0) {
            Some((_, commands)) if name != "work" => format!("is only for {}", listed(*commands)),
            _ => "is not for work, since a job holds its own options".into(),
        };
        return Err(Failure::Usage(format!("--{} {cause}", option.as_str().replace('_', "-"))));
    }
    Ok((P::Options::from_arg_matches(options)?, command))
}

/// Clap quotes the user's words as they are. This gets the same error for words that are safe to show.
fn echoing_safely<P: Program>(error: clap::Error, words: &[OsString]) -> clap::Error {
    let safe: Vec<String> = words.iter().map(|word| visible(&word.to_string_lossy())).collect();
    if safe.iter().zip(words).all(|(safe, word)| **safe == *word.to_string_lossy()) {
        return error;
    }
    interface::<P>(&own_options::<P>())
        .try_get_matches_from(safe)
        .err()
        .unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// A mistyped command would otherwise be taken for a missing file.
fn suggest_command(interface: &clap::Command, word: &Path) -> Result<(), Failure> {
    let typed = word.to_string_lossy();
    let distance = |name: &str| match typed.to_lowercase() {
        start if start.len() > 2 && name.starts_with(&start) => 0,
        whole => strsim::damerau_levenshtein(&whole, name),
    };
    let names = interface.get_subcommands().map(clap::Command::get_name);
    match names.min_by_key(|name| distance(name)).filter(|name| distance(name) <= 2) {
        Some(name) if typed.chars().all(char::is_alphabetic) && !word.exists() => {
            Err(Failure::Usage(format!(
                "there is no command or file `{typed}`; did you mean `{name}`?"
            )))
        }
        _ => Ok(()),
    }
}
