//! The `tic4` program.

fn main() -> std::process::ExitCode {
    tic4::run()
}
