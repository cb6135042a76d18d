//! Boards as people bring them, and what `explain`, `tree` and `play` make of them.

use game_testing::{Output, run};
use serde_json::Value;

const TIC4: &str = env!("CARGO_BIN_EXE_tic4");

/// `/` stands for a line end.
fn tic4(args: &str, input: &str) -> Output {
    run(TIC4, &args.split_whitespace().collect::<Vec<_>>(), input.replace('/', "\n"))
}

fn json(args: &str, input: &str) -> Value {
    let output = tic4(args, input);
    serde_json::from_str(&output.out).unwrap_or_else(|_| panic!("{input}: {output:?}"))
}

#[test]
fn drawings_are_read_as_the_judges_form_is() {
    let expected = json("explain --json --size 3", "?/.../xo./.x./$");
    for drawing in [
        ".../xo./.x.",
        "---/XO-/-X-/",
        "_ _ _/x o _/_ x _",
        "My board:/```/- - -/x o -/- x -/```",
        " | | /-----/x|o| /-----/ |x| ",
        "   |   |/---+---+---/ X | O |/---+---+---/   | X |",
        " | | /-|-|-/x|o| /-|-|-/ |x| ",
        "-|-|-/x|o|-/-|x|-",
        "___|___|___/_x_|_o_|___/   | x |   ",
        "+---+---+---+/|   |   |   |/+---+---+---+/| x | o |   |/+---+---+---+/|   | x |   |/+---+---+---+",
        "   |   |/   |   |/___|___|___/   |   |/ x | o |/___|___|___/   |   |/   | x |/   |   |",
        "  a b c/3 . . ./2 x o ./1 . x .",
        "1: . . ./2: x o ./3: . x ./   A B C",
        "  | 0 | 1 | 2/0 |   |   | ./1 | x | o | ./2 |   | x | .",
        "     0  1  2/   ┌─────────┐/ 0 │ .  .  . │/ 1 │ x  o  . │/ 2 │ .  x  . │/   └─────────┘",
        "board = [['', '', ''], ['X', 'O', ' '], ['_', 'X', '-']]",
        "[[None, None, None],/ [\"x\", \"o\", None],/ [None, \"x\", None]]",
        "...xo..x.",
        "... xo. .x.",
        ",,/x,o,/,x,",
        "['', '', '', 'X', 'O', '', '', 'X', '']",
        "const b = [0, 1, 2, 'X', 'O', 5, 6, 'X', 8];",
        "1|2|3/X|O|6/7|X|9",
        "board = \"   XO  X \"",
        "[\"   \", \"XO \", \" X \"]",
        "char b[3][3] = {/{' ',' ',' '},  # top row/{'X','O',' '},/{' ','X',' '},/};",
        "new String[][]{{null,null,null},{\"X\",\"O\",null},{null,\"X\",null}}",
        "return [[EMPTY, EMPTY, EMPTY],/[X, O, EMPTY],/[EMPTY, X, EMPTY]]",
        "vec![vec![None, None, None], vec![Some(X), Some(O), None], vec![None, Some(X), None]]",
        "array([['', '', ''], ['X', 'O', ''], ['', 'X', '']], dtype='<U1')",
        "[[ ,  ,  ], [X, O,  ], [ , X,  ]]",
        "[' ', ' ', ' ']/['X', 'O', ' ']/[' ', 'X', ' ']",
        "[ ][ ][ ]/[X][O][ ]/[ ][X][ ]",
        "# the board/# .../# xo./# .x.",
        "_|_|_/X|O|_/_|X|_/Your turn",
        "|   | 0 | 1 | 2 |/|---|---|---|---|/| 0 |   |   |   |/| 1 | X | O |   |/| 2 |   | X |   |",
        "    a   b   c/1     |   |/2   x | o |/3     | x |",
        "  0 1 2/0/1 X O/2   X",
        "[[' ' ' ' ' ']/ ['x' 'o' ' ']/ [' ' 'x' ' ']]",
    ] {
        for options in ["", "--size 3"] {
            let output = tic4(&format!("explain --json {options}"), drawing);
            assert_eq!(
                serde_json::from_str(&output.out).ok(),
                Some(expected.clone()),
                "{drawing}: {output:?}"
            );
            assert_eq!(output.err.contains("one 3x3 board, with 3 in a row"), options.is_empty());
        }
    }
    for (cells, drawing) in [
        ("0,1,2", "0 0 0/1 2 0/0 1 0"),
        ("0,1,2", "000120010"),
        ("0,1,-1", "[[0,0,0],[1,-1,0],[0,1,0]]"),
        ("⬜,❌,⭕", "⬜⬜⬜/❌⭕⬜/⬜❌⬜"),
        ("#,A,B", "###/AB#/#A#"),
    ] {
        assert_eq!(
            json(&format!("explain --json --cells {cells}"), drawing),
            expected,
            "{drawing}"
        );
    }
    assert_eq!(tic4("--size 2x3", "xx./.oo").out, "(0,2)\n");
    assert_eq!(tic4("--line 5", "xxxx./oooo./...../...../.....").out, "(0,4)\n");
}

#[test]
fn a_drawing_that_is_not_plain_is_refused() {
    let inputs = [
        "xo./.x.",
        "xo./.x./...//xo./.x./...",
        "xo./.x/...",
        "x0./.x./...",
        "xq./.x./...",
        "2 0 2/0 0 1/0 1 0",
        "o.o..x.x",
        "xo xo  xox ox",
        "x../# .o./...",
        "[[0, 1], [-1, 0]]",
        "['x', 'o', ' ', ' ']",
        "[['x', 'o'], [' ', ' ']",
        "|x|o|x|/|-|-|-|/|o|x|o|/|-|-|-|/|o|x|o|",
        "xxx/oo./...",
        "?/xo./.x./.../$",
    ];
    let refusal = |input: &str| {
        let output = tic4("", input);
        assert_eq!((output.status, output.out.as_str()), (Some(1), ""), "{input}");
        format!("# {input}\n{}\n", output.err)
    };
    insta::assert_snapshot!(inputs.map(refusal).concat());
    assert!(tic4("--size 4", "xo./.x./...").err.contains("but --size is 4x4"));
}

#[test]
fn a_random_board_in_a_random_style_is_read_rightly_or_refused() {
    let (random, mut read) = (&mut judge::Random::new(1), 0);
    for _ in 0..3000 {
        let side = 3 + random.below(3);
        let density = 1 + random.below(9);
        let owners: Vec<Option<usize>> = (0..side * side)
            .map(|_| (random.below(10) < density).then(|| random.below(2)))
            .collect();
        let (empty, marks) = (
            random.pick(&[".", "_", "-", " ", "", "None", "index"]),
            random.pick(&[["x", "o"], ["X", "O"]]),
        );
        let (quote, gap) = random.pick(&[
            ("", ""),
            ("", " "),
            ("", "|"),
            ("", " | "),
            ("", ","),
            ("", ", "),
            ("'", ", "),
            ("\"", ","),
        ]);
        let (open, close) =
            random.pick(&[("", ""), ("", ""), ("|", "|"), ("[", "]"), ("{", "}"), ("\"", "\"")]);
        let (between, prefix) = (
            random.pick(&["\n", "\n", "\n---+---\n", ",\n", ", ", "/", gap]),
            random.pick(&["", "", "# ", "// "]),
        );
        // These lose cells altogether, so that nobody could read them.
        if empty.is_empty() && gap.trim().is_empty()
            || empty == " " && gap == " "
            || empty == "index" && gap.is_empty()
        {
            continue;
        }
        let is_labelled = between.ends_with('\n') && random.below(4) == 0;
        let cell = |index: usize| {
            let text = owners[index]
                .map_or(empty.replace("index", &index.to_string()), |owner| marks[owner].into());
            format!("{quote}{text}{quote}")
        };
        let row = |row: usize| {
            let cells: Vec<String> = (row * side..(row + 1) * side).map(cell).collect();
            format!(
                "{}{open}{}{close}",
                if is_labelled { format!("{row} ") } else { String::new() },
                cells.join(gap)
            )
        };
        let (before, after) =
            random.pick(&[("", ""), ("", ""), ("board = [", "];"), ("My board:\n", "\nYour turn")]);
        let text =
            format!("{before}{}{after}", (0..side).map(row).collect::<Vec<_>>().join(between));
        let text: String = text.lines().map(|line| format!("{prefix}{line}\n")).collect();

        let mut input = judge::Input::new(
            "board",
            std::io::Cursor::new(text.clone()),
            <tic4::Tic4 as judge::Format>::STATEMENT.syntax,
        );
        if let Ok(Some((grid, stones))) = input.drawing(*b"xo", None, None) {
            let found: Vec<_> = (0..grid.rows * grid.cols)
                .map(|cell| stones.iter().position(|side| side.iter().any(|stone| stone == cell)))
                .collect();
            assert_eq!(found, owners, "\n{text}");
            read += 1;
        }
    }
    assert!(read > 900, "{read}");
}

#[test]
fn moves_with_no_input_start_from_the_empty_board() {
    for command in ["explain --json", "tree --format json"] {
        let args = format!("{command} --size 3 --after (0,0)(1,1)");
        assert_eq!(json(&args, " /"), json(&args, ".../.../..."));
    }
}

#[test]
fn finished_games_can_be_passed_over() {
    let output = tic4("--size 3 --keep-going", "?/xxx/oo./.../?/o.o/..x/.x./?/ooo/.../.../$");
    let lines = "invalid: line 1: this game is over: x has 3 in a row\n#####\ninvalid: line 9: this game is over: o has 3 in a row\n";
    assert_eq!((output.status, output.out.as_str()), (Some(1), lines));
    assert_eq!(tic4("--size 3 --keep-going", "?/xx/oo./.../?/o.o/..x/.x./$").out, "");
}

#[cfg(unix)]
#[test]
fn a_kattis_package_is_written_and_read() {
    let package = tempfile::tempdir().unwrap();
    let (folder, path) = (package.path().to_str().unwrap(), |name: &str| package.path().join(name));
    assert_eq!(
        run(TIC4, &["generate", "--count=2", "--layout=kattis", "--tests", folder], "").status,
        Some(0)
    );
    assert_eq!(
        std::fs::read_to_string(path("data/sample/01-sample.ans")).unwrap(),
        "#####\n(0,1)\n"
    );
    let validator = path("input_validators/tic4/run");
    for (input, status) in
        [(std::fs::read(path("data/secret/08-hard.in")).unwrap(), 42), (b"?\n".to_vec(), 43)]
    {
        assert_eq!(run(validator.to_str().unwrap(), &[], input).status, Some(status));
    }
    std::fs::create_dir(path("data/invalid_input")).unwrap();
    std::fs::write(path("data/invalid_input/1.in"), "?").unwrap();
    std::fs::copy(path("data/sample/01-sample.in"), path("01")).unwrap();
    std::fs::write(path("01.a"), "#####\n(0,2)\n").unwrap();
    assert!(run(TIC4, &["validate", folder], "").out.ends_with("9 of 9 files valid\n"));
    assert!(
        run(TIC4, &["stress", "--tests", folder, "--", TIC4], "").out.contains("01.a is wrong")
    );
}

#[test]
fn the_mover_is_x_unless_an_option_says_otherwise() {
    let board = "?/xx./oo./x../$";
    for (option, answer, is_doubted) in [
        ("", "(0,2)", true),
        ("--to-move x", "(0,2)", false),
        ("--to-move o", "(1,2)", false),
        ("--to-move auto", "(1,2)", false),
    ] {
        assert_eq!(tic4(&format!("--size 3 {option}"), board).out.trim(), answer);
        assert_eq!(
            tic4(&format!("explain --size 3 {option}"), board).err.contains("--to-move o"),
            is_doubted
        );
    }
    assert_eq!(json("explain --json --to-move auto", "x../.o./...")["to_move"], "x");
    assert!(tic4("play --size 3 --to-move o", "").out.starts_with("You are o."));
    assert_eq!(tic4("generate --to-move o", "").status, Some(2));
}

#[test]
fn the_users_own_moves_are_followed_and_judged() {
    let empty = ".../.../...";
    insta::assert_snapshot!(tic4("explain --after (0,0)(0,1),x:(1,1)", empty).out);
    let after = &json("explain --json --after 0-0,0-1", empty)["after"][1];
    assert_eq!(
        after.to_string(),
        r#"{"move":"(0,1)","by":"o","value":-1,"best_value":0,"best_move":"(1,1)"}"#
    );
    for (args, cause) in [
        ("explain --after (0,0)(0,0)", "move 2 is not legal: (0,0) is taken"),
        ("tree --after (0,0)(1", "move 2, `1`, is not two numbers"),
        ("explain --after (0,0)(1,0)(0,1)(1,1)(0,2)(2,2)", "the game is over after 5 moves"),
        ("compare --after (0,0)(1,0)(0,1)(1,1)(0,2)", "these moves end the game"),
    ] {
        let output = tic4(args, empty);
        assert!(output.status == Some(2) && output.err.contains(cause), "{output:?}");
    }
}

#[test]
fn an_explanation_that_is_cut_off_has_each_moves_range() {
    let board = format!("?/xxxx..../oooo..../{}$", "......../".repeat(6));
    let explained = json("explain --json --size 8 --line 6 --node-limit 100", &board);
    assert!(
        explained["moves"].is_null() && explained["ranges"].as_array().unwrap().len() == 56,
        "{explained}"
    );
}

#[test]
fn after_a_game_the_user_can_go_back_to_their_mistake() {
    let game = tic4("play --size 3 --time-limit 60s", "0 0/0 1/2 2/undo 7/undo/values/quit").out;
    insta::assert_snapshot!(game.split_once("Game over").unwrap().1);
}

fn nodes(node: &Value) -> Vec<&Value> {
    [node].into_iter().chain(node["children"].as_array().unwrap().iter().flat_map(nodes)).collect()
}

#[test]
fn a_whole_tree_numbers_its_visits_and_each_table_hit_has_an_earlier_source() {
    for algorithm in ["memo", "alpha-beta-memo"] {
        let tree =
            json(&format!("tree --format json --levels 9 --algorithm {algorithm}"), "x../.o./..x");
        let all = nodes(&tree["roots"][0]);
        assert!(
            (1..).zip(&all).all(|(visit, node)| node["visit"] == visit)
                && tree["nodes"] == all.len()
        );
        let hits: Vec<_> = all.iter().filter(|node| node["source"] == "table").collect();
        assert!(hits.len() > 5 && tree["table_hits"] == hits.len());
        for hit in hits {
            let source = all[hit["proved_at"].as_u64().unwrap() as usize - 1];
            assert!(
                source["source"] == "search" && source["visit"].as_u64() < hit["visit"].as_u64()
            );
            assert_eq!(source["role"], hit["role"]);
        }
    }
}

#[test]
fn order_changes_the_count_and_not_the_value_which_a_depth_makes_an_estimate() {
    let board = "...../...../..x../.o.../.....";
    for (depth, board) in [("--depth 3", board), ("", "xxxo/oo../..x./...o")] {
        let [best, given, worst] = ["best", "given", "worst"]
            .map(|order| json(&format!("tree --format json {depth} --order {order}"), board));
        assert!(
            best["nodes"].as_u64() <= given["nodes"].as_u64()
                && given["nodes"].as_u64() <= worst["nodes"].as_u64()
        );
        assert!(
            best["nodes"] != worst["nodes"]
                && best["value"] == given["value"]
                && given["value"] == worst["value"]
        );
    }
    assert_eq!(
        json("tree --format json --depth 3", board)["value"],
        json("--json --depth 3", board)["estimate"]
    );
    let cut = tic4("tree --order best --node-limit 50", board);
    assert!(
        cut.status == Some(3) && cut.out.starts_with("unproven") && cut.err.contains("--depth N"),
        "{cut:?}"
    );
}
