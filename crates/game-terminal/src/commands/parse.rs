//! Parses the command line, and reports mistakes with a suggested fix.
//!
//! Options come from two sources, and the variables are named after them:
//!
//! - `ours` holds this crate's built-in commands and options.
//! - `own` holds the game's own options, such as `--size`.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Subcommand};
use game_shell::text::{listed, visible};

use crate::args::{Command, SPARE_NAMES, Solve};
use crate::failure::Failure;
use crate::program::Program;

/// Returns the reason why `command` rejects the game's `option`, or `None` if the command accepts it.
fn refusal(program: &dyn Program, option: &Arg, command: &str) -> Option<String> {
    match program.only_for().iter().find(|only| option.get_id() == only.0) {
        _ if command == "work" => Some("is not for work, since a job holds its own options".into()),
        Some((_, commands)) if !commands.contains(&command) => {
            Some(format!("is only for {}", listed(*commands)))
        }
        _ => None,
    }
}

/// Returns an error if one of the game's options has the same name as a built-in option. A positional argument is an
/// error too, because it would clash with FILE. Without this check, clap would panic on either kind of clash.
fn check_names(own: &clap::Command, ours: &clap::Command) -> Result<(), Failure> {
    let commands = || ours.get_subcommands().chain([ours]);
    let clashes = |option: &&Arg| {
        let is_same = |other: &Arg| {
            other.get_id() == option.get_id()
                || other.get_long().is_some() && other.get_long() == option.get_long()
        };
        option.is_positional()
            || option.get_short() == Some('h')
            || option.get_long() == Some("help")
            || commands().flat_map(clap::Command::get_arguments).any(is_same)
    };
    own.get_arguments().find(clashes).map_or(Ok(()), |option| {
        let fix = "give it a `long` name and a field name that no command has";
        Err(Failure::System(format!(
            "the game's own option `{}` clashes with a built-in option; {fix}",
            option.get_id()
        )))
    })
}

/// Renames a built-in `option` if the game has an option with the same name. For example, `--side` becomes
/// `--grade-side`. Only the options that have a fallback name (a `SpareName`) can be renamed.
fn renamed_on_a_clash(program: &dyn Program, own: &clap::Command, option: Arg) -> Arg {
    let mut spare_names = SPARE_NAMES.iter().chain(program.spare_names());
    let Some(spare) = spare_names.find(|spare| option.get_id() == spare.id) else { return option };
    let is_taken = own.get_arguments().any(|other| other.get_long() == option.get_long());
    if is_taken { option.long(spare.long) } else { option }
}

/// Builds the clap definition of the whole program: every command, with the built-in options and the game's.
fn interface(program: &dyn Program) -> Result<clap::Command, Failure> {
    let name = program.name().to_owned();
    let own = program.with_options(clap::Command::default());
    let ours = Command::augment_subcommands(clap::Command::new(&name).bin_name(&name));
    let ours = program.describe(Solve::augment_args(ours));
    let rename = |option| renamed_on_a_clash(program, &own, option);
    let ours = ours.mut_args(rename).mut_subcommands(|command| command.mut_args(rename));
    check_names(&own, &ours)?;
    // A command may support only some of the game's options. Tell clap to accept all of them anyway, so that `parse`
    // can reject an unsupported option with a message that says why. Hide the unsupported options from the command's
    // help.
    let with_options = |command: clap::Command, name: &str| {
        let about = command.get_about().cloned().unwrap_or_default();
        let unwanted =
            own.get_arguments().filter(|option| refusal(program, option, name).is_some());
        let hide = |command: clap::Command, option: &Arg| {
            command.mut_arg(option.get_id(), |option| option.hide(true).required(false))
        };
        unwanted.fold(program.with_options(command), hide).about(about).long_about(None)
    };
    let commands = ours.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        with_options(command, &name)
    });
    Ok(with_options(commands, "solve")
        .override_usage(format!("{name} [COMMAND] [OPTIONS] [FILE]"))
        .max_term_width(80)
        .args_conflicts_with_subcommands(true))
}

/// Parses the program's arguments.
pub(super) fn parse(program: &dyn Program) -> Result<ArgMatches, Failure> {
    let mut interface = interface(program)?;
    let words = program.arguments();
    if let [_, first, ..] = &words[..]
        && interface.find_subcommand(first).is_none()
        && !matches!(first.to_str(), Some("help" | "--help" | "-h"))
    {
        suggest_command(&interface, Path::new(first))?;
        // Check whether the user has put a command's name after other arguments, instead of first. Skip the values of
        // options: in `--journal work`, `work` is a file name and not the command.
        let takes_value = |word: &OsString| {
            let named =
                |option: &&Arg| option.get_long().is_some_and(|long| *word == *format!("--{long}"));
            let mut options = interface.get_subcommands().flat_map(clap::Command::get_arguments);
            options.find(named).is_some_and(|option| option.get_action().takes_values())
        };
        let free = words[1..]
            .windows(2)
            .take_while(|pair| pair[0] != "--")
            .filter(|pair| !takes_value(&pair[0]));
        if let Some(late) = free.filter_map(|pair| interface.find_subcommand(&pair[1])).next() {
            let late = late.get_name();
            let fix = format!("put the command first, or write `./{late}` for a file of that name");
            return Err(Failure::Usage(format!("`{late}` is a command; {fix}")));
        }
    }
    let matches = interface.try_get_matches_from_mut(&words).map_err(|error| {
        let error = echoing_safely(&mut interface, error, &words);
        // Clap reports a second FILE as a misplaced subcommand, which would confuse the user.
        match error.get(ContextKind::InvalidSubcommand) {
            Some(_) if error.kind() == ErrorKind::ArgumentConflict => {
                Failure::Usage("only one FILE can be read at a time".into())
            }
            _ => error.into(),
        }
    })?;
    let (name, options) = matches.subcommand().unwrap_or(("solve", &matches));
    for option in program.with_options(clap::Command::default()).get_arguments() {
        if let Some(cause) = refusal(program, option, name)
            && options.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        {
            return Err(Failure::Usage(format!(
                "--{} {cause}",
                option.get_long().unwrap_or(option.get_id().as_str())
            )));
        }
    }
    Ok(matches)
}

/// Returns a version of `error` that is safe to print on a terminal.
///
/// Clap's error messages quote the user's arguments verbatim, including any control characters. If an argument has
/// control characters, they are replaced by printable symbols, and the arguments are parsed again. That produces the
/// same error with safe text.
fn echoing_safely(
    interface: &mut clap::Command,
    error: clap::Error,
    words: &[OsString],
) -> clap::Error {
    let safe: Vec<String> = words.iter().map(|word| visible(&word.to_string_lossy())).collect();
    if safe.iter().zip(words).all(|(safe, word)| **safe == *word.to_string_lossy()) {
        return error;
    }
    interface.try_get_matches_from_mut(safe).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// Returns a "did you mean" error if `word` looks like a mistyped command. Without this check, the word would be taken
/// for a file name, and the user would be told that the file is missing.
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
