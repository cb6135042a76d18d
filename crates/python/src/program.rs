//! The Rust side of the Python function `run`, which runs the `game-cli` commands inside the user's script.

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use game_cli::{Host, Identity, Needs};
use pyo3::prelude::*;
use search::Error;

use crate::game::{Exit, PythonGame, STORE_SHARE, Stop};
use crate::solver::Solver;
use crate::stack;
use crate::wording::{word_error, word_fault};

#[derive(clap::Args)]
struct NoOptions {}

/// The `Exit` for a command-line run. It aborts the command, and saves any Python exception so that `run_program` can
/// raise it in the user's script.
struct ToTheCommand {
    host: Host,
    raised: Arc<OnceLock<PyErr>>,
}

impl Exit for ToTheCommand {
    fn stop(&self, stop: Stop) -> ! {
        match stop {
            Stop::Raised(error) => {
                self.raised.get_or_init(|| error);
                self.host.fail("one of the game's Python functions raised an exception")
            }
            Stop::WideOutcome => self.host.fail(&word_error(&Error::ScoreOutOfRange, "--memory")),
        }
    }
}

/// Runs the command line in `arguments` on the game of `solver`, and returns the exit status.
///
/// `source_hash` is a hash of the Python source of the rules, or `None` if the source could not be read.
#[pyfunction]
pub fn run_program(
    py: Python<'_>,
    name: String,
    arguments: Vec<OsString>,
    solver: &Solver,
    start: Py<PyAny>,
    position_text: Py<PyAny>,
    source_hash: Option<u64>,
) -> PyResult<u8> {
    let mut needs = Needs::EXTERNAL;
    needs.memory_share = STORE_SHARE;
    needs.identity = source_hash.map_or(Identity::Run, Identity::Source);
    needs.wording = word_fault;

    let raised = Arc::new(OnceLock::new());
    let build = |NoOptions {}, host: Host| {
        let store_bytes = host.memory;
        let exit = Box::new(ToTheCommand { host, raised: raised.clone() });
        let mut game = PythonGame::new(solver.rules.clone(), store_bytes, exit);
        game.position_text = Some(position_text);
        let start = game.in_python(|py| game.position_of(start.bind(py)));
        Ok((game, start))
    };
    // Release Python's global interpreter lock (GIL). The subcommand named `work` searches on a separate thread, and
    // that thread needs the GIL to call the user's functions.
    let status = stack::searching(py, || {
        Ok(py.detach(|| game_cli::run_embedded(&name, arguments, needs, build)))
    })?;
    if let Some(error) = raised.get() {
        return Err(error.clone_ref(py));
    }
    Ok((0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1))
}
