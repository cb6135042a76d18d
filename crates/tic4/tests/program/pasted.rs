//! Tests reading *pasted* boards: boards that are drawn freely or copied from code, instead of written in the input
//! format of the contest's online judge.

use game_testing::run;

use crate::common::{TIC4, json, tic4};

#[test]
fn drawings_are_read_as_the_judges_form_is() {
    let expected = json("explain --json --size 3 --to-move o", "?/.../xo./.x./$");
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
        "_|_|_/X|O|_/_|X|_/Please help",
        "|   | 0 | 1 | 2 |/|---|---|---|---|/| 0 |   |   |   |/| 1 | X | O |   |/| 2 |   | X |   |",
        "    a   b   c/1     |   |/2   x | o |/3     | x |",
        "  0 1 2/0/1 X O/2   X",
        "---------/|       |/| X O   |/|   X   |/---------",
        "---------/| _ _ _ |/| X O _ |/| _ X _ |/---------",
        "+---+/|   |/|XO |/| X |/+---+",
        "(r,c) 0 1 2/0     . . ./1     x o ./2     . x .",
        "| row | a | b | c |/|-----|---|---|---|/| 1 |   |   |   |/| 2 | X | O |   |/| 3 |   | X |   |",
        ".../X0./.X.",
        "\t\t/X\tO\t/\tX\t",
        "My board\t\t/\t\t/X\tO\t/\tX\t/O to move\t\t",
        "\t.\t.\t./\tx\to\t./\t.\tx\t.",
        ".\t.\t.\t/x\to\t.\t/.\tx\t.\t",
        "\t. . ./\tx o ./\t. x .",
        ";;/x;o;/;x;",
        ".,.,.,/x,o,.,/.,x,.",
        "\"\",\"\",\"\"/\"x\",\"o\",\"\"/\"\",\"x\",\"\"",
        "|   |   |   |/|---|---|---|/| - | - | - |/| x | o | - |/| - | x | - |",
        "|   |   |   |/|:-:|:-:|:-:|/| **X** | **O** | &nbsp; |/|   | **X** |   |",
        "   |   |/---|---|---/ x | o |/---|---|---/   | x |",
        "1. .../2. xo./3. .x.",
        "Noughts and Crosses/.../xo./.x./Who wins?",
        "board =/['...', 'xo.', '.x.']",
        r#""...\nxo.\n.x.""#,
        "$board = ['...', 'xo.', '.x.'];",
        "['...',  # row 0/'xo.',  # row 1/'.x.']",
        "[[' ' ' ' ' ']/ ['x' 'o' ' ']/ [' ' 'x' ' ']]",
    ] {
        for options in ["", "--size 3"] {
            let output = tic4(&format!("explain --json {options}"), drawing);
            assert_eq!(
                serde_json::from_str(&output.out).ok(),
                Some(expected.clone()),
                "{drawing}: {output:?}"
            );
            assert!(output.err.contains("as .../xo./.x., with 3 in a row to win and o to move"));
        }
    }
    for (cells, drawing) in [
        ("0,1,2", "0 0 0/1 2 0/0 1 0"),
        ("0,1,2", "000120010"),
        ("0,1,-1", "[[0,0,0],[1,-1,0],[0,1,0]]"),
        ("0,1,-1", "[[ 0.  0. -0.]/ [ 1. -1.  0.]/ [ 0.  1.  0.]]"),
        ("0,1,-1", "0.0,0.0,0.0/1.0,-1.0,0.0/0.0,1.0,0.0"),
        ("0,1,-1", "0.0e+00 0.0e+00 0.0e+00/1.0e+00 -1.0e+00 0.0e+00/0.0e+00 1.0e+00 0.0e+00"),
        ("0.0,+1,-1", "0 0 0/1 -1 0/0 1 0"),
        (".,1,0", ".../1 0./. 1."),
        ("⬜,❌,⭕", "⬜⬜⬜/❌⭕⬜/⬜❌⬜"),
        ("#,A,B", "###/AB#/#A#"),
    ] {
        assert_eq!(
            json(&format!("explain --json --cells {cells}"), drawing),
            expected,
            "{drawing}"
        );
    }
    assert!(tic4("", "xx-/-00/---").err.contains("as xx./.oo/...,"));
    assert!(tic4("", "xx-x/000-/x---/----").err.contains("as xx.x/ooo./x.../....,"));
    assert_eq!(tic4("--size 2x3", "xx./.oo").out, "(0,2)\n");
    assert_eq!(tic4("--line 5", "xxxx./oooo./...../...../.....").out, "(0,4)\n");
}

#[test]
fn a_drawing_that_is_not_plain_is_refused() {
    let inputs = [
        "xo./.x.",
        "xo./.x./...//xo./.x./...",
        "xo./.x/...",
        "x0./.xo/...",
        "xq./.x./...",
        "2 0 2/0 0 1/0 1 0",
        "o.o..x.x",
        "xo xo  xox ox",
        "x../# .o./...",
        "[[0, 1], [-1, 0]]",
        "['x', 'o', ' ', ' ']",
        "[['x', 'o'], [' ', ' ']",
        "xxx/oo./...",
        "win_length=3/..../.x../.o../....",
        "O moved last/.../xx./oo.",
        "x to move/.../xx./oo./o to move",
        "a = ['x', 'x', '', 'o', 'o', '', '', '', '']/b = 'x...o....'",
        "x,o,.,/.,x,.,/.,o,.,/.,.,.,",
        "[[1,1],[0,1],[0,0]]",
        "|X  |/|O  |/|   |",
        "?/xo./.x./.../$",
        // The next two inputs are 4x4 boards whose trailing empty cells were trimmed. In both, the first row lacks its
        // last cell and the fourth row is missing. They must be refused, and not mistaken for full 3x3 boards.
        "X\tO\tX/X\tO\t\tO/\tO\tX\tX",
        "X,O,X/X,O,,O/,O,X,X",
        "| x | o |   |/|---|---|---|/| x | o |/|   |   |   |",
        "1 2 3/4 x 6/o 8 9/10 11 12",
        "x,,o,./.,x,,./.,.,,.",
        "|x|o|x|/|-|-|-|/| |o| |",
        "Three in a row wins/.x../.o../..../....",
        "xx./oo./x../Expected output:/X",
        "    x/  0 1 2/0 x x ./1 o o ./2 x . .",
        "O to move/?/xxx./ooo./x.../..../$",
        "oooo./xx.xx/...../...../.....",
    ];
    let refusal = |input: &str| {
        let output = tic4("", input);
        assert_eq!((output.status, output.out.as_str()), (Some(1), ""), "{input}");
        format!("# {input}\n{}\n", output.err)
    };
    insta::assert_snapshot!(inputs.map(refusal).concat());
    for heading in ["Noughts to move", "Second player to play", "It is the circle's turn"] {
        assert!(refusal(&format!("{heading}/?/xxx./ooo./x.../..../$")).contains("--to-move"));
    }
    assert_eq!(tic4("", "Case 1: x to move/?/xxx./ooo./..../..../$").out, "(0,3)\n");
    let labels_or_row = "0 1 2/0 0 0/1 2 0/0 0 0";
    assert!(tic4("--cells 0,1,2", labels_or_row).err.contains("may be labels, or cells"));
    assert_eq!(
        tic4("--cells 0,1,2 --size 3", labels_or_row).err,
        "note: read the board as .../xo./..., with 3 in a row to win and x to move\n"
    );
    let wide = ["............"; 10].join("/");
    assert!(tic4("--line 12", &wide).err.contains("10 rows of 12 cells, which is not square"));
    assert!(tic4("--size 4", "xo./.x./...").err.contains("but --size is 4x4"));
}

#[test]
fn the_mover_is_what_the_text_says_or_else_the_counts() {
    // The answer shows which player the program thinks is to move. The first winning move is (1,2) for x, and (2,2) for
    // o.
    for said in [
        "O to move",
        "o's turn",
        "turn = \"o\"",
        "O",
        "# Next player: O",
        "toMove = 'O';",
        "OToMove",
        "player = 'O'",
        "Turn -> O",
        "Next player:/O",
    ] {
        assert_eq!(tic4("", &format!("{said}/.../xx./oo.")).out, "(2,2)\n", "{said}");
        assert_eq!(tic4("--to-move auto", &format!(".../xx./oo./{said}")).out, "(2,2)\n", "{said}");
        let refused = tic4("--to-move x", &format!("{said}/.../xx./oo."));
        assert!(refused.status == Some(1) && refused.err.contains("different players"), "{said}");
    }
    assert_eq!(run(TIC4, &[], ".../xx./oo. o").out, "(2,2)\n");
    assert_eq!(tic4("", ".../xx./oo.").out, "(1,2)\n");
    assert_eq!(json("explain --json", "x../.o./x..")["to_move"], "o");
    assert_eq!(json("explain --json --to-move x", "x../.o./x..")["to_move"], "x");
}

#[test]
fn words_that_may_say_who_moves_are_never_skipped() {
    for said in [
        "isXTurn = false",
        "xIsNext: false",
        "isxturn",
        "turn <> \"o\"",
        "turn != 'o'",
        "turn ~= 'o'",
        "turn ≠ o",
        "turn = -X",
        "maximizing = False",
        "Your turn",
        "Noughts to go",
        "Player: O",
        "turn: -X",
        "Computer first",
        "○の番",
    ] {
        for input in [format!("{said}/.../xx./oo."), format!("b = ['...', 'xx.', 'oo.']/{said}")] {
            let output = tic4("", &input);
            assert_eq!(output.status, Some(1), "{input}");
            assert!(output.err.contains(&format!("`{said}` is not understood")), "{}", output.err);
            assert!(output.err.contains("--to-move"), "{}", output.err);
        }
    }
}

#[test]
fn with_a_size_there_may_be_a_board_on_each_line() {
    for input in ["2/xx.oo..../x...o....", "xx.oo..../x...o...."] {
        assert_eq!(tic4("--size 3", input).out, "(0,2)\n#####\n");
    }
    for (input, cause) in [("3/xx.oo..../x...o....", "count is 3"), ("xx.oo..../x...o...", ":2:1")]
    {
        let output = tic4("--size 3", input);
        assert!(output.status == Some(1) && output.out.starts_with("(0,2)\n"), "{output:?}");
        assert!(output.err.contains(cause), "{output:?}");
    }
    let passed_over = tic4("--size 3 --keep-going", "xxxoo..../xx.oo....").out;
    assert_eq!(passed_over, "invalid: line 1: this game is over: x has 3 in a row\n(0,2)\n");
}

#[test]
fn own_marks_apply_to_the_judges_form() {
    for (cells, input) in [
        ("0,1,2", "?/110/220/000/$"),
        ("0,1,-1", "? 1 1 0 -1 -1 0 0 0 0 $"),
        ("0,1,-1", "?/1. 1. 0./-1. -1.0 0./0. 0. 0./$"),
        (".,o,x", "?/oo./xx./.../$"),
        ("⬜,❌,⭕", "?/❌❌⬜/⭕⭕⬜/⬜⬜⬜"),
    ] {
        assert_eq!(tic4(&format!("--size 3 --cells {cells}"), input).out, "(0,2)\n", "{input}");
    }
    for input in ["?/xx./oo./.../$", "?/11/220/000/$", "?/1100/220/000/$", "?/110/220"] {
        let output = tic4("--size 3 --cells 0,1,2", input);
        assert_eq!((output.status, output.out.as_str()), (Some(1), ""), "{input}");
    }
}

/// Each of these inputs would take minutes if reading took quadratic time.
#[test]
fn long_lines_are_read_in_linear_time() {
    let output = tic4("--keep-going", &"? xxxx .... .... .... ".repeat(40_000));
    assert_eq!(output.out.lines().count(), 40_000);
    let bad_lines = format!("xx.oo..../{}", "x...o.../a = 'x..' b = '.'/".repeat(30_000));
    assert_eq!(tic4("--size 3", &bad_lines).status, Some(1));
    assert!(tic4("", &"x../".repeat(300_000)).err.contains("the limit of 1 MiB"));
}

#[test]
fn labels_that_differ_from_the_answers_coordinates_get_a_note() {
    let note = "not by the board's labels";
    assert!(tic4("", "  1 2 3/1 . . ./2 x o ./3 . x .").err.contains(note));
    let from_zero = tic4("", "  0 1 2/0 . . ./1 x o ./2 . x .");
    assert!(from_zero.status == Some(0) && !from_zero.err.contains(note), "{from_zero:?}");
}
