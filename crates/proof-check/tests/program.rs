//! The program, on the certificates that every release has to accept.

use std::fs;
use std::process::{Command, Output};

fn run(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_proof-check")).args(args).output().unwrap()
}

#[test]
fn stored_certificates_give_their_answers() {
    let files =
        fs::read_dir("../../testdata/certificates").unwrap().map(|entry| entry.unwrap().path());
    let proofs: Vec<_> = files.filter(|path| path.extension() == Some("proof".as_ref())).collect();
    assert!(proofs.len() >= 6);
    for proof in proofs {
        let output = run(&["--answers", proof.to_str().unwrap()]);
        assert!(output.status.success(), "{output:?}");
        assert_eq!(output.stdout, fs::read(proof.with_extension("out")).unwrap(), "{proof:?}");
    }
}

#[test]
fn it_shows_each_position_and_what_is_proved() {
    let report =
        String::from_utf8(run(&["../../testdata/certificates/v1-tic4.proof"]).stdout).unwrap();
    let second = "Case 2: tic4, 4 in a row, x to move\n  o...\n  .ox.\n  .xxx\n  xooo\n\
        Proved: x forces a win with (0,1), and with no earlier cell.\nThe judge's answer: (0,1)\n";
    assert!(report.contains(second) && report.contains("is sound: 2 cases"), "{report}");
}

#[test]
fn other_files_and_wrong_usage_are_refused() {
    let table: [(&[&str], i32, &str); 5] = [
        (&["Cargo.toml"], 1, "not a certificate"),
        (&["src"], 1, "cannot read"),
        (&["no\x1b[2J"], 1, r"no\u{1b}[2J"),
        (&[], 2, "Usage"),
        (&["--answer", "a.proof"], 2, "Usage"),
    ];
    for (args, status, message) in table {
        let output = run(args);
        assert!(output.status.code() == Some(status) && output.stdout.is_empty(), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
    #[cfg(unix)]
    assert_eq!(run(&["/dev/zero"]).status.code(), Some(1));
}
