//! Checks that the parser of contest input copes with unusually formatted input and with corrupted input.

use std::convert::Infallible;
use std::io::{self, Cursor, Read};

use game_shell::text::unpainted;
use judge::{Cases, Contest, Generator, Random};
use search::Game;

use crate::cases::read_all;

const LINE_ENDS: [&str; 6] = ["\n", "\r\n", "\r", "\u{2028}", "\u{85}", "\n \n"];
const BLANKS: [&str; 8] =
    [" ", "   ", "\t", "\u{a0}", "\u{3000}", "\u{200b}", "\u{2003}", "\u{feff}"];
const HEADINGS: [&str; 6] =
    ["", "Sample Input 1\n", "样例输入\n", "## Input\n```text\n", "```\n", "Entrée\n======\n"];
const TRAILERS: [&str; 5] =
    ["", "\x1a", "\n```\n", "\n\n\n", "\nSample Output\n#####\n(1,2) 2\nGame 1: A wins.\n"];

/// A reader that returns a few bytes at a time, as a pipe may.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    random: Random,
}

impl Trickle {
    fn new(bytes: Vec<u8>, seed: u64) -> Self {
        Self { bytes: Cursor::new(bytes), random: Random::new(seed) }
    }
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.random.pick(&[1, 2, 3, 7, 50, 4000]));
        self.bytes.read(&mut buffer[..count])
    }
}

fn judge_file<P: Contest>(problem: &P, seed: u64, count: usize, uniform: bool) -> String {
    let mut generator = Generator::new(problem, seed, None, uniform).expect("the usual range");
    problem.file_of(&(0..count).map(|_| generator.case().expect("a case")).collect::<Vec<_>>())
}

/// Runs `validate`, which checks `bytes` against the judge's format and limits. Returns a line number and a message for
/// each violation.
fn findings<P: Contest>(problem: &P, bytes: impl Read + 'static) -> Vec<(u64, String)> {
    let mut findings = Vec::new();
    let note = |violation: (u64, String)| {
        findings.push(violation);
        Ok::<(), Infallible>(())
    };
    let Ok(()) = Cases::new(problem, "test", bytes).validate(note);
    findings
}

/// Checks that formatting does not change the cases that are read. Valid input is rewritten with a random mix of
/// line endings, blanks, headings, trailing text and encodings, and must still give the same cases.
///
/// `restyle` rewrites one line of the judge's format in another notation that this game accepts.
pub fn forms_read_back<P: Contest<Rules: Game<Position: PartialEq + std::fmt::Debug>>>(
    problem: &P,
    restyle: fn(&str, &mut Random) -> String,
) {
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let count = random.below(5);
        let plain = judge_file(problem, seed, count, true);
        let mut lines: Vec<&str> = plain.lines().collect();
        if count > 0 && !P::ending(1).is_empty() && random.below(3) == 0 {
            lines.pop();
        }
        // Sometimes join the whole file into one line. Never do that to a file with blank lines, because some formats
        // need blank lines to separate their blocks of cases.
        let is_one_line = random.below(4) == 0 && !lines.contains(&"");

        let mut text = String::from(random.pick(&HEADINGS));
        for line in lines {
            let line = restyle(line, random).replace(' ', random.pick(&BLANKS));
            let before = random.pick(&BLANKS).repeat(random.below(2));
            let after = random.pick(&BLANKS).repeat(random.below(2));
            let end = random.pick(if is_one_line { &BLANKS } else { &LINE_ENDS });
            text += &format!("{before}{line}{after}{end}");
        }
        let text = format!("{}{}", text.trim_end(), random.pick(&TRAILERS));
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let bytes: Vec<u8> = match random.below(5) {
            0 => units().flat_map(u16::to_le_bytes).collect(),
            1 => units().flat_map(u16::to_be_bytes).collect(),
            2 => format!("\u{feff}{text}").into(),
            _ => text.clone().into(),
        };

        let expected = read_all(problem, Cursor::new(plain)).expect("the judge's form");
        let found = read_all(problem, Trickle::new(bytes, seed));
        assert_eq!(expected.len(), count);
        assert_eq!(found.map_err(|fault| fault.to_string()), Ok(expected), "{text:?}");
    }
}

/// Feeds random bytes and corrupted files to the reader and to `validate`, and checks that:
///
/// - neither panics or hangs;
/// - the reader's result does not depend on how many bytes each read returns;
/// - error messages contain no control characters;
/// - `validate` rejects every input that the reader rejects.
pub fn damaged_input_is_survived<P: Contest<Rules: Game<Position: PartialEq + std::fmt::Debug>>>(
    problem: &P,
) {
    let scraps = [
        "\n",
        "\r",
        " ",
        "0",
        "1",
        "9",
        "x",
        "o",
        ".",
        "?",
        "$",
        "-",
        "(",
        ")",
        ",",
        "…",
        "\x1b[2J",
        "\x1a",
        "\u{9b}",
        "字",
        "```",
        "word",
        "\u{feff}",
        "99999999999999999999999",
    ];
    let mut refused = 0;
    for seed in 0..4000 {
        let random = &mut Random::new(seed);
        let mut bytes = judge_file(problem, seed % 50, 2, true).into_bytes();
        if seed % 10 == 0 {
            bytes = (0..random.below(200)).map(|_| random.below(256) as u8).collect();
        }
        for _ in 0..=random.below(4) {
            let at = random.below(bytes.len() + 1);
            let end = bytes.len().min(at + random.pick(&[0, 0, 1, 1, 5, 1000]));
            let choices = [random.pick(&scraps).as_bytes(), &[random.below(256) as u8], &[]];
            let scrap = choices[random.below(3)].to_vec();
            bytes.splice(at..end, scrap);
        }

        let trickle = || Trickle::new(bytes.clone(), seed);
        let shown = |fault: judge::InputError| unpainted(&fault.render());
        let whole = read_all(problem, Cursor::new(bytes.clone())).map_err(shown);
        assert_eq!(read_all(problem, trickle()).map_err(shown), whole, "{}", bytes.escape_ascii());
        let findings = findings(problem, trickle());
        assert!(findings.iter().all(|(_, fault)| !fault.contains(char::is_control)));
        if let Err(message) = whole {
            refused += 1;
            assert!(!findings.is_empty());
            assert!(!message.contains(|c: char| c.is_control() && c != '\n'));
        }
    }
    assert!(refused > 2000, "the damage is too slight");
}

/// Checks that the default output of `generate` passes `validate`, with both LF and CRLF line endings.
pub fn generated_input_is_valid<P: Contest>(problem: &P) {
    for seed in 0..30 {
        let text = judge_file(problem, seed, seed as usize, false);
        assert_eq!(findings(problem, Cursor::new(text.replace('\n', "\r\n"))), []);
        assert_eq!(findings(problem, Cursor::new(text)), []);
    }
}
