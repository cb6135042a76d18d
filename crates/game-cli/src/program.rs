//! What a contest problem adds to become a program.

use judge::certificate::Certify;
use judge::{Contest, Drawn, Input, InputError};

/// A program's description and its own options.
pub trait Program: Contest + Certify {
    /// The game's own command-line options.
    type Options: clap::Args;

    /// The program's version.
    const VERSION: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// Options that only some commands take, each with those commands.
    const ONLY_FOR: &[(&str, &[&str])] = &[];

    /// The problem with these options, or what is wrong with them.
    fn from_options(options: &Self::Options) -> Result<Self, String>;

    /// May an input with none of the judge's symbols be one board as people draw it?
    const READS_DRAWINGS: bool = false;

    /// Could options that are wrong for the judge's board be right for a drawn one?
    fn may_suit_a_drawing(_options: &Self::Options) -> bool {
        false
    }

    /// Such a board, if the input is one.
    fn from_drawing(
        _options: &Self::Options,
        _input: &mut Input,
    ) -> Result<Option<Drawn<Self>>, InputError> {
        Ok(None)
    }
}
