//! Tests the commands that work on a folder of test files. `generate` writes such a folder, and `validate` and `stress`
//! read it.
#![cfg(unix)]

use game_testing::{Output, run};

use crate::common::TIC4;

/// Runs a bash `script` in a new temporary folder. `tic4` is on the `PATH`, and the file `sample` is a valid input.
fn shell(script: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let start = r#"cp ../../testdata/tic4/sample.in "$1/sample"; cd "$1"; PATH=${0%/*}:$PATH"#;
    run("bash", &["-c", &format!("{start}; {script}"), TIC4, folder.path().to_str().unwrap()], "")
}

#[test]
fn every_test_is_found_and_all_else_is_named() {
    let layout = "mkdir -p t/{tests,files/tests,data/invalid_input,data/invalid_output,data/valid_output,.git} far
        for name in t/a.in t/tests/01 t/tests/02 far/b.in; do cp sample $name; done
        for name in t/._a.in t/.git/1 t/files/tests/01 t/data/{invalid_input,invalid_output,valid_output}/1.in t/notes.txt; do echo ? >$name; done
        ln -s ../far t/linked; ln -s .. t/tests/up";
    let left_out = "note: left out of t, since they are not tests of the problem: ._a.in, .git, data/invalid_input, \
        data/invalid_output, data/valid_output, files/tests and notes.txt\n";
    for (command, count) in
        [("validate t", "4 of 4 files valid"), ("stress --tests t -- tic4", "passed 4 of 4")]
    {
        let output = shell(&format!("{layout}; tic4 {command}"));
        assert!(output.out.contains(count), "{output:?}");
        assert_eq!((output.status, &*output.err), (Some(0), left_out));
    }
    let output = shell(&format!(
        "{layout}; echo '##### (0,2)' >t/tests/01.a; tic4 stress --tests t -- tic4"
    ));
    assert!(output.status == Some(1) && output.out.contains("01.a is wrong"), "{output:?}");
    assert_eq!(shell(&format!("{layout}; ln -s gone t/c.in; tic4 validate t")).status, Some(1));
}

#[test]
fn a_set_for_other_rules_names_its_options() {
    let generate = "tic4 generate --seed 1 --count 2 --line 3 --tests t >/dev/null";
    for command in ["validate t", "stress --tests t -- tic4 --line 3"] {
        let refused = shell(&format!("{generate}; tic4 {command}"));
        assert!(
            refused.status == Some(2) && refused.err.contains("`--size 4x4 --line 3`"),
            "{refused:?}"
        );
        let passed = shell(&format!("{generate}; tic4 {}", command.replacen(' ', " --line 3 ", 1)));
        assert_eq!((passed.status, &*passed.err), (Some(0), ""));
    }
}

#[test]
fn a_kattis_package_for_other_rules_names_its_options_in_a_file_that_kattis_allows() {
    let generate = "tic4 generate --seed 1 --count 2 --line 3 --layout kattis --tests p >/dev/null";
    let dot_files = shell(&format!("{generate} && find p -name '.*'"));
    assert_eq!((dot_files.status, &*dot_files.out), (Some(0), ""));
    // In a Kattis package, the options are stored in `generated.options`. Other test folders use the name `.options`,
    // and so did the Kattis packages of earlier releases. `validate` must find the file under either name.
    for rename in ["true", "mv p/data/secret/{generated,}.options"] {
        let refused = shell(&format!("{generate} && {rename} && tic4 validate p/data"));
        assert!(
            refused.status == Some(2) && refused.err.contains("`--size 4x4 --line 3`"),
            "{refused:?}"
        );
        let passed = shell(&format!("{generate} && {rename} && tic4 validate --line 3 p/data"));
        assert_eq!((passed.status, &*passed.err), (Some(0), ""));
    }
}

#[test]
fn a_failed_write_leaves_no_file() {
    let output = shell(
        "(ulimit -f 1; tic4 generate --seed 1 --count 50 --moves-left 2-6 --tests t) 2>&1 | cat; find t -type f",
    );
    assert!(
        output.out.contains("nothing was written") && output.out.lines().count() == 1,
        "{output:?}"
    );
}

#[test]
fn a_kattis_validator_tells_invalid_input_from_its_own_failure() {
    let output = shell(
        r#"cp $0 .; ./tic4 generate --seed 1 --count 2 --layout kattis --tests p >/dev/null
        cat p/data/sample/01-sample.ans; PATH=/usr/bin:/bin
        validator() { p/input_validators/tic4/run; echo $?; }
        validator <p/data/secret/08-hard.in; echo ? | validator; sed 's/$/\r/' sample | validator
        rm tic4; validator <sample"#,
    );
    assert_eq!(output.out, "#####\n(0,1)\n42\n43\n43\n1\n");
}
