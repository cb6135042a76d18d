//! Tests how the program reads the input format of the contest's online judge, and how it reports errors in the input.

use game_testing::{refusals, run, solves_testdata, stray_words_are_blamed, validation};

use crate::common::TIC4;

#[test]
fn the_testdata_has_its_answers() {
    solves_testdata(TIC4, "tic4");
}

#[test]
fn bad_input_is_refused_at_its_line() {
    let table = [
        ("short row", "?/xxx./oo../o.../..../?/x.o./.x./..../..../$", 8, 1),
        ("long row", "?/x.o./.x.../..../..../$", 3, 0),
        ("long spaced row", "?/x . o ./. x . . o/. . . ./. . . ./$", 3, 0),
        ("short row on one line", "? x.o. .x. .... .... $", 1, 0),
        ("missing row", "?/x.o./..../..../$", 5, 0),
        ("extra row", "?/xxx./oo../o.../..../..../$", 6, 1),
        ("foreign character", "?/x.o./.*../..../..../$", 3, 0),
        ("wide foreign character", "?/…字/..../..../..../$", 2, 0),
        ("zero for o", "?/x.0./..../..../..../$", 2, 0),
        ("escape sequence", "?/x.\x1b[2J/..../..../..../$", 2, 0),
        ("stops inside a case", "?/x.o./....///", 3, 0),
        ("fence inside a case", "```/?/x.o./```", 3, 0),
        ("fence between rows", "?/x.o./```/..../..../..../$", 3, 0),
        ("dashes for a row", "?/x.o./----/..../..../$", 3, 0),
        ("already won", "?/o.../.o../xxo./xx.o/$", 1, 0),
        ("case after the end", "?/xxx./oo../o.../..../$/?", 7, 1),
        ("case after the end on its line", "$ ? x... .... .... ....", 1, 0),
        ("case under a later heading", "$/Sample Input 2/?/..../..../..../....", 3, 0),
        ("heading between cases", "?/xxx./oo../o.../..../Case two/?/..../..../..../....", 6, 1),
        ("word inside a one-line case", "? x.o. oops .... ..../? .... .... .... ....", 1, 0),
        ("empty", "", 1, 0),
        ("only words", "hello/world", 2, 0),
        ("binary", "\x7fELF\x02\x01\0\0", 1, 0),
        ("another game", "1/6/1 2", 1, 0),
    ];
    insta::assert_snapshot!(refusals(TIC4, &table));
}

#[test]
fn a_stray_word_is_blamed_on_its_own_line() {
    stray_words_are_blamed(TIC4, include_str!("../../src/problem/sample.in"), 10);
}

#[test]
fn a_line_has_a_limit_and_a_long_one_is_clipped() {
    let padded = |length: usize| format!("{}$\n", " ".repeat(length - 1));
    assert_eq!(run(TIC4, &[], padded(1 << 20)).status, Some(0));
    assert!(run(TIC4, &[], padded((1 << 20) + 1)).err.contains("the limit of 1 MiB"));

    let refused = run(TIC4, &[], "? xxx. oo.. o... .... ".repeat(40_000) + "? xz..");
    assert_eq!(refused.out, "(0,3)\n".repeat(40_000));
    assert!(refused.err.contains("<stdin>:1:880004") && refused.err.len() < 400, "{}", refused.err);
}

#[test]
fn a_fault_is_placed_however_far_back_its_case_began() {
    let gap = "\n".repeat(100_000);
    let refused = run(TIC4, &[], format!("{gap}  ?{gap}xxxx{gap}....{gap}....{gap}....{gap}"));
    assert!(
        refused.err.contains("<stdin>:100001:3") && refused.err.contains("|   ?"),
        "{}",
        refused.err
    );
}

#[test]
fn pasted_answers_are_skipped_with_a_warning() {
    let output = run(TIC4, &[], "?\nxxx.\noo..\no...\n....\n$\nSample Output\n(0,3)\n");
    assert_eq!((output.status, output.out.as_str()), (Some(0), "(0,3)\n"));
    assert!(
        output.err.starts_with("warning: <stdin>:7: skipped `Sample Output`"),
        "{}",
        output.err
    );
}

#[test]
fn validate_lists_every_fault() {
    insta::assert_snapshot!(validation(
        TIC4,
        &[
            "\u{feff}Input/?/XXO./o. ../..../.... //?/x.../..../..../..../?/xo/..../?/xxoo/ooxx/xxoo/ooxx",
            "? xxo. o... .... ..../?\r/xxxx\r/oo../..../..../$/$/",
        ]
    ));
    assert_eq!(
        run(TIC4, &["validate"], "?\nxxo.\no...\n....\n....\nCase 2\n?\n$\n")
            .out
            .matches("missing")
            .count(),
        0
    );
    assert_eq!(
        run(TIC4, &["validate"], "?\nxxo.\no...\n....\n....\n$ end\n").out,
        "<stdin>: valid, 1 case\n"
    );
}
