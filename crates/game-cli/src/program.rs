//! What a contest problem adds to become a program.

use judge::Contest;
use judge::certificate::Certify;

/// A program's name and its own options.
pub trait Program: Contest + Certify {
    /// The game's own command-line options.
    type Options: clap::Args;

    /// The program's name.
    const NAME: &str;
    /// The program's version.
    const VERSION: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// Options that only some commands take, each with those commands.
    const ONLY_FOR: &[(&str, &[&str])] = &[];

    /// The problem with these options, or what is wrong with them.
    fn from_options(options: &Self::Options) -> Result<Self, String>;
}
