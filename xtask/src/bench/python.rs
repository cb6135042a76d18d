//! Rules in Python: `any-game` and its rules program together, against a memoised minimax on the same rules.

use std::process::Command;

use anyhow::Result;

use super::measure::contest;
use super::{Bench, Input, heading, row};
use crate::workspace::{Programs, root};

const SCRIPT: &str = "xtask/examples/python_rules.py";

impl Bench {
    pub(super) fn python(&self) -> Result<()> {
        let programs = Programs::build(&["--package=any-game"])?;
        let title =
            "Rules in Python: CPU time of both processes, against a memoised minimax in Python";
        heading(title, &format!("{:>10} {:>8}", "peer", "share"));
        let nothing = self.write("any-game", &Input::Text(""))?;
        for (game, board) in [("connect-four", "4x5"), ("domineering", "5x6")] {
            let mut both = [programs.command("any-game --stats --rules"), Command::new("python3")];
            both[0].arg(format!("python3 {SCRIPT} {game} serve"));
            both[1].args([SCRIPT, game, "plain"]).current_dir(root());
            for command in &mut both {
                command
                    .env("PYTHONPATH", "crates/any-game/python")
                    .env("PYTHONDONTWRITEBYTECODE", "1");
            }
            let [ours, peer] = contest(both, &nothing, &self.scratch)?;
            row(
                game,
                board,
                &ours,
                ours.cpu,
                &format!("{:>9.3}s {:>8.2}", peer.cpu, ours.cpu / peer.cpu),
            );
        }
        Ok(())
    }
}
