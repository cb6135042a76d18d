//! Checks the output of our programs against the snapshots in `xtask/snapshots`. Also checks that the sample output
//! shown in the documentation is up to date.

use std::io::Write;
use std::panic;
use std::process::Stdio;

use anyhow::{Context, Result, anyhow, ensure};

use crate::workspace::{Programs, root};

/// Compares `text` with the snapshot called `name`. If they differ, the `insta` crate prints a diff and writes `text`
/// to the file `NAME.snap.new`.
pub fn compare(name: &str, text: &str) -> Result<()> {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(root().join("xtask/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();

    // insta panics on a mismatch. Silence the panic message, since insta has already printed the diff.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(|| insta::assert_snapshot!(name, text));
    panic::set_hook(hook);
    result.map_err(|_| anyhow!("its snapshot is new or changed; read it with `cargo insta review`"))
}

/// A snapshot test of one command. `typed` is the text that is sent to the command's standard input.
pub struct Scene {
    name: String,
    pub command: String,
    typed: &'static str,
}

pub fn scenes() -> Vec<Scene> {
    // Each entry has a game's name, the number of the position to use from the game's `sample.in`, and the text to type
    // into the `play` command.
    let games = [
        ("tic4", 2, "hint\n0 0\n9 9\nno\n(2,0)\n"),
        ("triangle-war", 4, "1 5\n1 2\nhint\n1 3\nundo\nundo\nquit\n"),
        ("stake-claim", 2, "(3,3)\nundo\n2 2\n"),
    ];
    let mut scenes = Vec::new();
    for (game, case, typed) in games {
        let sample = format!("testdata/{game}/sample.in");
        // The first position in each game's `edges.in` has a small game tree.
        let small = format!("--case 1 testdata/{game}/edges.in");
        let commands = [
            ("json", format!("--json --threads 1 {sample}")),
            ("depth", format!("--depth 2 --json {sample}")),
            ("explain", format!("explain --case {case} {sample}")),
            ("explain-json", format!("explain --json --case {case} {sample}")),
            ("tree", format!("tree --levels 3 --algorithm alpha-beta-memo {small}")),
            ("tree-tuned", format!("tree --levels 1 --algorithm tuned --case {case} {sample}")),
            ("tree-json", format!("tree --levels 1 --depth 2 --order best --format json {small}")),
            ("tree-dot", format!("tree --levels 1 --format dot {small}")),
            ("tree-svg", format!("tree --levels 0 --format svg {small}")),
            ("compare", format!("compare --node-limit 20000 --case 1 {sample}")),
            ("play", format!("play --time-limit 60s --case {case} {sample}")),
            ("generate", "generate --seed 1 --count 3".into()),
        ];
        scenes.extend(commands.map(|(name, command)| Scene {
            name: format!("{game}__command__{name}"),
            command: format!("{game} {command}"),
            typed: if name == "play" { typed } else { "" },
        }));
    }
    scenes
}

impl Scene {
    pub fn check(&self, programs: &Programs) -> Result<()> {
        let mut child =
            programs.command(&self.command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().context("no pipe")?.write_all(self.typed.as_bytes())?;
        let output = child.wait_with_output()?;
        let text = String::from_utf8(output.stdout)?;
        let status = output.status.code().unwrap_or(-1);
        let text: String = text.lines().map(|line| without_time(line) + "\n").collect();
        compare(&self.name, &format!("$ {}\n{text}[exit status {status}]", self.command))
    }
}

/// Replaces the elapsed time in `line` with `[time]`, because the time varies between runs. This applies only to the
/// bar chart that the `compare` command prints. There, each line ends with a bar, and the time is in the eight columns
/// before the bar.
fn without_time(line: &str) -> String {
    let Some(bar) = line.find(['█', '▏', '▎', '▍', '▌', '▋', '▊', '▉']) else {
        return line.into();
    };
    let kept = line[..bar].chars().count().saturating_sub(9);
    line.chars().take(kept).collect::<String>() + "  [time] " + &line[bar..]
}

/// The commands whose output appears in the documentation, each with the file that contains that output.
pub const EXHIBITS: [(&str, &str); 2] = [
    ("stake-claim explain --case 2 testdata/stake-claim/sample.in", "crates/stake-claim/README.md"),
    (
        "tic4 tree --algorithm alpha-beta-memo --format svg testdata/tic4/edges.in",
        "crates/tic4/tree.svg",
    ),
];

pub fn check_exhibit(programs: &Programs, command: &str, file: &str) -> Result<()> {
    let output = String::from_utf8(programs.command(command).output()?.stdout)?;
    let is_shown =
        !output.is_empty() && std::fs::read_to_string(root().join(file))?.contains(&output);
    ensure!(is_shown, "the file is out of date; update it with the output of `{command}`");
    Ok(())
}
