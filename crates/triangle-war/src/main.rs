//! The `triangle-war` program.

fn main() -> std::process::ExitCode {
    triangle_war::run()
}
