//! End-to-end tests that run `proof-check` on the certificates in `testdata/certificates`. Every release must accept
//! those certificates.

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

/// Runs `proof-check --answers --input` on the stored certificate named `proof`, with `text` as the input file.
fn with_input(proof: &str, text: &str) -> Output {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, text).unwrap();
    let proof = format!("../../testdata/certificates/{proof}.proof");
    run(&["--answers", "--input", input.path().to_str().unwrap(), &proof])
}

#[test]
fn with_an_input_the_certificate_must_have_exactly_its_cases() {
    let table = [
        ("v1-tic4", "tic4/sample", ("xooo", "xoo.")),
        ("v1-stake-claim", "stake-claim/sample", ("01.1", "0.11")),
        ("v1-triangle-war", "triangle-war/sample", ("2 4\n4 5", "4 5\n2 4")),
        ("v1-triangle-war-blocks", "triangle-war/blocks", ("2 4", "1 2")),
    ];
    for (proof, name, (line, changed)) in table {
        let [text, answers] = ["in", "out"]
            .map(|end| fs::read_to_string(format!("../../testdata/{name}.{end}")).unwrap());
        for same in [text.clone(), text.replace('\n', "\r\n")] {
            let output = with_input(proof, &same);
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), answers.trim_end());
        }
        for other in [
            text.replacen(line, changed, 1),
            text.repeat(2),
            text[..text.len() / 2].into(),
            String::new(),
        ] {
            let output = with_input(proof, &other);
            assert!(
                output.status.code() == Some(1) && output.stdout.is_empty(),
                "{other}: {output:?}"
            );
        }
    }
}

#[test]
fn with_an_input_the_options_are_the_judges_unless_they_are_given() {
    let proofs = "../../testdata/certificates";
    let input = "../../testdata/triangle-war/size-2.in";
    let table = [
        (format!("--input {input} {proofs}/v1-triangle-war-size-2.proof"), 1),
        (format!("--input {input} --size 2 {proofs}/v1-triangle-war-size-2.proof"), 0),
        (format!("--size 4 --line 4 {proofs}/v1-tic4.proof"), 0),
        (format!("--line 3 {proofs}/v1-tic4.proof"), 1),
        (format!("--size 5x5 {proofs}/v1-tic4-5x5.proof"), 0),
        (format!("--size 4x3 --line 3 {proofs}/v1-tic4-3x4.proof"), 1),
        (format!("--size 3x4 {proofs}/v1-tic4-3x4.proof"), 1),
        (format!("--size 3x4 --line 3 {proofs}/v1-tic4-3x4.proof"), 0),
        (format!("--line 4 {proofs}/v1-stake-claim.proof"), 1),
    ];
    for (args, status) in table {
        let output = run(&args.split(' ').collect::<Vec<_>>());
        assert_eq!(
            (output.status.code(), output.stdout.is_empty()),
            (Some(status), status == 1),
            "{args}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_the_output_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "ulimit -f 0; exec \"$0\" ../../testdata/certificates/v1-tic4.proof >\"$1\""]);
    let output = shell.arg(env!("CARGO_BIN_EXE_proof-check")).arg(file.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_certificate_of_no_cases_says_so() {
    let proof = "../../testdata/certificates/v1-no-cases.proof";
    for output in [run(&[proof]), run(&["--answers", proof])] {
        assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("holds no cases"), "{output:?}");
    }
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
