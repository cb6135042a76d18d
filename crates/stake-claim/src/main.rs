//! The `stake-claim` program.

fn main() -> std::process::ExitCode {
    stake_claim::run()
}
