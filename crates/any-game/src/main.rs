//! Solves a game whose rules are implemented by a separate program, the *rules program*, which may be written in any
//! language. The README describes the protocol between the two programs.

// The modules are listed in groups. A module depends only on the groups above its own.
mod command;
mod process;
mod protocol;
mod wording;

mod connection;

mod replies;

mod game;

use std::process::ExitCode;

use connection::Connection;
use game::AnyGame;
use game_cli::Needs;
use protocol::Header;
use replies::Replies;

#[derive(clap::Args)]
struct Options {
    /// The program that implements the rules, such as ./nim or 'java Nim'. It is run without a shell
    #[arg(long, value_name = "COMMAND")]
    rules: String,
    /// How long the rules program may take for one reply
    #[arg(long, value_name = "TIME", default_value = "5s")]
    reply_timeout: humantime::Duration,
}

fn main() -> ExitCode {
    let mut needs = Needs::EXTERNAL;
    needs.wording = wording::word;
    game_cli::run_needing("any-game", needs, |Options { rules, reply_timeout }, host| {
        let mut connection = Connection::start(command::read(&rules)?, reply_timeout.into(), host);
        let header = connection.receive(None, Header::read);
        let start = [header.start.clone()].into_iter().collect();
        Ok((AnyGame::new(header.clone(), Replies::new(connection, header)), start))
    })
}
