//! Tests that the `prove` command writes either a complete *certificate* (a file that proves its answers) or no file at
//! all. The certificates' contents are tested by `cargo xtask verify`, which runs `proof-check` on them.

use std::fs;

use game_testing::{Output, run};
use tempfile::TempDir;

use crate::common::TIC4;
const WON: &str = "?\nxxx.\noo..\no...\n....\n";
const EMPTY: &str = "?\n....\n....\n....\n....\n";

/// Runs `prove` with its output file in `folder`. Returns the program's output, and the contents of every file that
/// is in `folder` afterwards.
fn prove(folder: &TempDir, options: &[&str], input: &str) -> (Output, Vec<Vec<u8>>) {
    let path = folder.path().join("a.proof");
    let output =
        run(TIC4, &[&["prove", "--output", path.to_str().unwrap()], options].concat(), input);
    (
        output,
        fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect(),
    )
}

#[test]
fn a_certificate_replaces_only_one_about_the_same_cases() {
    let folder = TempDir::new().unwrap();
    let (first, before) = prove(&folder, &[], WON);
    assert_eq!((first.status, first.out.as_str(), before.len()), (Some(0), "(0,3)\n", 1));
    assert_eq!(
        prove(&folder, &["--algorithm=proof-number"], &WON.replace('\n', " ")).0.status,
        Some(0)
    );
    let both = format!("{WON}{EMPTY}");
    for (kept, options, other) in [
        (WON, &[][..], EMPTY),
        (WON, &["--to-move=o"], WON),
        (EMPTY, &["--line=3"], EMPTY),
        (WON, &[], &both),
        (&both, &[], WON),
        (&both, &[], &WON.repeat(2)),
    ] {
        let folder = TempDir::new().unwrap();
        let before = prove(&folder, &[], kept).1;
        let (refused, after) = prove(&folder, options, other);
        assert!(
            refused.status == Some(1) && refused.err.contains("not a proof of exactly these"),
            "{refused:?}"
        );
        assert_eq!((after, refused.out.as_str()), (before, ""));
    }

    fs::write(folder.path().join("a.proof"), WON).unwrap();
    let (refused, files) = prove(&folder, &[], WON);
    assert!(refused.status == Some(1) && refused.err.contains("not a certificate"), "{refused:?}");
    assert_eq!(files, [WON.as_bytes()]);
}

#[test]
fn a_limit_or_bad_input_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let (cut, files) = prove(&folder, &["--node-limit", "20"], &format!("{EMPTY}{WON}"));
    assert!(
        cut.out.starts_with("unproven")
            && cut.out.ends_with("\n(0,3)\n")
            && cut.err.contains("case 1"),
        "{cut:?}"
    );
    assert_eq!((cut.status, files.len()), (Some(3), 0));

    let (bad, files) = prove(&folder, &[], &format!("{WON}?\nxx\n"));
    assert_eq!((bad.status, bad.out.as_str(), files.len()), (Some(1), "(0,3)\n", 0));
}

#[test]
fn an_answer_without_its_proof_has_status_3() {
    let folder = TempDir::new().unwrap();
    let mut limits =
        (1..200).map(|limit| prove(&folder, &["--node-limit", &limit.to_string()], EMPTY));
    assert!(
        limits
            .any(|(cut, files)| (cut.status, cut.out.as_str(), files.len())
                == (Some(3), "#####\n", 0))
    );
}

#[test]
fn a_failure_says_that_an_older_certificate_is_still_there() {
    let folder = TempDir::new().unwrap();
    assert!(!prove(&folder, &["--node-limit", "1"], EMPTY).0.err.contains("still there"));
    assert_eq!(prove(&folder, &[], WON).0.err, "");
    for (options, input) in
        [(&["--node-limit", "1"][..], EMPTY), (&[], "?\nxx\n"), (&["no-such.in"], "")]
    {
        let (failed, _) = prove(&folder, options, input);
        assert!(failed.err.contains("a.proof is still there from an earlier run"), "{failed:?}");
    }
}

#[test]
fn a_certificate_never_replaces_the_journal() {
    let folder = TempDir::new().unwrap();
    let journal = folder.path().join(".").join("a.proof");
    let (refused, files) = prove(&folder, &["--journal", journal.to_str().unwrap()], WON);
    assert!(
        refused.status == Some(2) && refused.err.contains("would replace the journal"),
        "{refused:?}"
    );
    assert_eq!(files, [b""]);
}
