//! Tests that setting up a board by clicking changes only that board, and preserves the rest of the input.

use serde_json::{Value, json};

use super::ask;

fn asking(kind: &str, fields: &Value) -> Value {
    let mut request = json!({ "ask": kind, "game": "tic4" });
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    ask(request)
}

#[test]
fn rewriting_the_input_preserves_its_cases_and_format() {
    let x_and_o = "(0,2);(2,0);(2,0)";
    let table = [
        (
            json!({ "input": "x..\n.o.\n...\nO to move", "clicks": x_and_o }),
            json!({ "input": "x.x\n.o.\no..\no to move\n" }),
        ),
        (
            json!({ "size": "3", "input": "xx..o....\nx........", "clicks": "(0,2);(0,2)" }),
            json!({ "input": "xxo/.o./... o\nx../.../...\n" }),
        ),
        (
            json!({ "cells": "0,1,2", "input": "1 0 0\n0 2 0\n0 0 0\no to move", "clicks": x_and_o }),
            json!({ "input": "101\n020\n200\no to move\n" }),
        ),
        (
            json!({ "size": "3", "cells": "0,1,-1", "input": "", "clicks": x_and_o }),
            json!({ "input": "?\n0 0 1\n0 0 0\n-1 0 0\n$\n" }),
        ),
        (
            json!({ "cells": ",A,B", "input": "A,,\n,B,\n,,", "clicks": x_and_o }),
            json!({ "input": "A,,A\n,B,\nB,,\n" }),
        ),
        // After one move it is o's turn. The contest's input format cannot say that o is to move, so the board is
        // written as a bare grid, without the `?` and `$` lines.
        (
            json!({ "size": "3", "turn": "x", "input": "", "moves": "(1,1)", "clicks": x_and_o }),
            json!({ "turn": "", "input": "..x\n.x.\no..\n" }),
        ),
        (
            json!({ "input": "?\n....\n....\n....\n....\n?\nx...\n....\n....\n....", "moves": "(1,1)", "clicks": x_and_o }),
            json!({ "size": "4x4", "input": "..x./.x../o.../....\nx.../..../..../.... x\n" }),
        ),
        (
            json!({ "size": "3", "turn": "auto", "input": "", "clicks": "(1,1)" }),
            json!({ "input": "?\n...\n.x.\n...\n$\n" }),
        ),
        (
            json!({ "game": "triangle-war", "input": "2\n\n1\n1\n1 2\n\n2\n0\n1\n2 3\n", "case": "2", "clicks": "4 5" }),
            json!({ "input": "2\n\n1\n1\n1 2\n\n2\n1\n4 5\n1\n2 3\n" }),
        ),
        (
            json!({ "game": "triangle-war", "input": "1\n\n1\n1\n1 2\n", "clicks": "1 2" }),
            json!({ "input": "1\n\n1\n0\n" }),
        ),
        (json!({ "input": "x..\n.o.\n...", "clicks": "(2,2);(2,2);(2,2)" }), json!(null)),
    ];
    for (fields, changes) in table {
        assert_eq!(asking("finish", &fields), json!({ "changes": changes }), "{fields}");
    }
}

#[test]
fn an_empty_board_from_a_spreadsheet_is_not_blank() {
    let view = asking("view", &json!({ "input": "\t\t\n\t\t\n\t\t\n" }));
    assert_eq!(view["start"]["size"], "3x3");
    assert_eq!(asking("view", &json!({ "input": " \n" }))["start"]["size"], "4x4");
}
