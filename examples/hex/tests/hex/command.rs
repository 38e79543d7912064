//! `bytecell-hex` as users run it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

fn run(arguments: &str, input: &[u8]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bytecell-hex"));
    let command = command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn gtp(input: impl AsRef<[u8]>) -> Vec<String> {
    run("gtp --level expert", input.as_ref())
        .split_terminator("\n\n")
        .map(String::from)
        .collect()
}

#[test]
fn the_session_in_the_manual_is_a_true_one() {
    let manual = include_str!("../../../../docs/hex.md");
    let session = manual
        .split_once("gtp --level expert\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let exchanges = session
        .trim()
        .split("\n\n")
        .map(|exchange| exchange.split_once('\n').unwrap());
    let (commands, replies): (Vec<_>, Vec<_>) = exchanges.unzip();
    assert_eq!(
        gtp(commands.join("\n"))
            .iter()
            .map(|it| it.trim_end())
            .collect::<Vec<_>>(),
        replies
    );
}

#[test]
fn black_joins_the_rows_and_either_colour_may_move() {
    let column: String = (1..=8).map(|row| format!("play b i{row}\n")).collect();
    let replies =
        gtp(column
            + "genmove w\nundo\nfinal_score\ngenmove b\nfinal_score\ngenmove w\nquit\nname\n");
    assert!(["= h9", "= i9"].contains(&&*replies[8]));
    assert_eq!(
        replies[9..],
        ["= ", "? cannot score", "= h9", "= B+", "= resign", "= "]
    );
}

#[test]
fn a_resignation_is_no_move() {
    let column: String = (1..=9).map(|row| format!("play b a{row}\n")).collect();
    let replies =
        gtp(column + "genmove w\nplay w resign\nplay w forfeit\nundo\nfinal_score\nplay b a9\n");
    assert_eq!(
        replies[9..],
        ["= resign", "= ", "= ", "= ", "? cannot score", "= "]
    );
}

#[test]
fn every_listed_command_is_known_and_the_required_ones_are_listed() {
    let list = gtp("list_commands").concat();
    let names: Vec<_> = list[2..].lines().collect();
    for name in
        "protocol_version name version known_command quit boardsize clear_board komi play genmove"
            .split(' ')
    {
        assert!(names.contains(&name));
    }
    for name in names {
        let replies = gtp(format!("known_command {name}\n{name}"));
        assert!(
            replies[0] == "= true" && replies[1] != "? unknown command",
            "{replies:?}"
        );
    }
}

#[test]
fn lines_may_have_numbers_comments_tabs_and_any_case() {
    let replies =
        gtp("\u{feff}7 boardsize 9\r\n\r\n# hello\n 8\tplay\tBLACK E5 # centre\r\n9 play w e5");
    assert_eq!(replies, ["=7 ", "=8 ", "?9 illegal move"]);
}

#[test]
fn a_faulty_line_is_refused_and_changes_nothing() {
    let long = format!("clear_board{}x", " ".repeat(70_000));
    let faulty = "play\nplay b\nplay red a1\nplay b e5\nplay b j1\nplay b a0\nplay b a10\nplay b \u{e9}\nplay b a1 a2\n\
        play w swap-pieces\ngenmove\ngenmove 3\nboardsize 11\nboardsize 9 8\nboardsize -9\nundo 1\nkomi x\nquit now\n12\ndance";
    let input = [
        b"play w e5\nshowboard\n\xff\xfe\n",
        format!("{long}\n{faulty}\nshowboard\nundo\nundo").as_bytes(),
    ]
    .concat();
    let replies = gtp(input);
    let [_, before, refusals @ .., after, _, last] = &replies[..] else {
        panic!("{replies:?}")
    };
    assert_eq!(refusals.len(), 2 + faulty.lines().count());
    assert!(
        refusals.iter().all(|reply| reply.starts_with('?')),
        "{refusals:?}"
    );
    assert!(before == after && before.contains("5 . . . . W"));
    assert_eq!(last, "? cannot undo");
}

/// The matches are seeded, so the manual's tables are exact.
#[test]
fn the_ladder_is_the_manuals_and_meets_its_marks() {
    let (said, manual) = (run("ladder", b""), include_str!("../../../../docs/hex.md"));
    for row in said.lines().filter(|line| line.starts_with('|')) {
        assert!(manual.contains(row), "{row}");
    }
    let shares = said
        .split("% (")
        .filter_map(|before| before.rsplit_once("| ")?.1.parse::<f64>().ok());
    let shares: Vec<_> = shares.collect();
    // The original's players, over 4,000 games.
    let original: [f64; 12] = [
        88.1, 48.5, 28.4, 1.4, 97.0, 66.8, 45.0, 5.5, 99.9, 98.0, 94.3, 50.6,
    ];
    for (share, original) in shares.iter().zip(original) {
        let error = (original * (100.0 - original) / 400.0).sqrt();
        assert!(
            (share - original).abs() <= 3.0 * error,
            "{share} for {original}"
        );
    }
    let [rival, expert, expert_against_rival] = shares[12..] else {
        panic!("{said}")
    };
    assert!(rival >= 98.0 && expert >= 98.0 && expert_against_rival >= 65.0);
}

#[test]
fn build_replaces_a_file_unless_it_is_read_only() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hex-build.prg");
    let build_over = |is_locked| {
        let _ = fs::remove_file(&path);
        fs::write(&path, "old").unwrap();
        if is_locked {
            let mut permissions = path.metadata().unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_bytecell-hex"));
        let command = command.args(["build", "--target", "c64", "-o"]).arg(&path);
        let status = command.output().unwrap().status;
        (status.code(), fs::read(&path).unwrap())
    };
    assert_eq!(build_over(true), (Some(1), b"old".to_vec()));
    assert_eq!(
        build_over(false),
        (Some(0), bytecell_players::image!("images/hex-c64").to_prg())
    );
}
