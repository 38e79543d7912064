use crate::{level, play, shown, start};
use bytecell::Direction::{Down, Right};
use bytecell::iso::Address;
use std::process::Command;
use worm_host::{LEVELS, cubes, text};

const FIXTURE: &[u8] = include_bytes!("../fixtures/two-levels.bin");

#[test]
fn text_reads_alike_however_it_was_saved() {
    let levels = text::read(LEVELS).unwrap();
    let rewritten: Vec<_> = levels.iter().map(ToString::to_string).collect();
    for variant in [
        LEVELS.replace('\n', "\r\n"),
        LEVELS.replace('\n', "\r"),
        LEVELS.replace('\n', " \t\n\t"),
        format!("\u{feff}{LEVELS}\n\n\n"),
        LEVELS.trim_end().to_owned(),
        LEVELS.to_uppercase(),
        LEVELS.to_lowercase(),
        rewritten.join("\n\n"),
    ] {
        assert_eq!(text::read(&variant).unwrap(), levels);
    }
}

#[test]
fn faults_in_text_give_their_place() {
    let (wide, tall) = (".".repeat(17), ".\n".repeat(17));
    for (text, message) in [
        ("; nothing\n", "there is no level"),
        (
            "10.\n..",
            "line 2, column 3: this row has 2 cells, but the level's first has 3",
        ),
        ("10./....", "line 1, column 8: this row has 4 cells"),
        ("0W\n\n 10#", "line 3, column 4: unknown letter '#'"),
        ("10é", "line 1, column 3: unknown letter 'é'"),
        ("1.W", "line 1, column 1: this level has no head"),
        ("101", "line 1, column 3: segment 1 comes twice"),
        (
            "0.\n.1",
            "line 2, column 2: the worm is in pieces: segment 1 is not next to 0",
        ),
        (
            "013",
            "line 1, column 3: the worm is in pieces: it has a segment 3, but no 2",
        ),
        (&wide, "line 1, column 17: a level has at most 16 columns"),
        (&tall, "line 17, column 1: a level has at most 16 rows"),
    ] {
        let error = text::read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_fixture_of_cubes_holds_two_levels() {
    let levels = cubes::read(FIXTURE).unwrap();
    assert_eq!(
        levels,
        [
            level("210Bo./~~~~~./~~~W.."),
            level("012.~~~/..BBoo./~...~~./~~~~~W.")
        ]
    );
}

#[test]
fn the_third_level_of_sokoworm_reads_from_its_77_bytes() {
    let text = "10..~/2W..~/3o.B./45...";
    let (mut ground, mut upstairs) = (Vec::new(), Vec::new());
    let mut row_start = Address { x: 3, y: 12 };
    for row in text.split('/') {
        let addresses = std::iter::successors(Some(row_start), |at| Some(at.step(Right)));
        for (letter, at) in row.bytes().zip(addresses).filter(|it| it.0 != b'~') {
            ground.push([
                at.x,
                at.y,
                b"oW"
                    .iter()
                    .position(|&it| it == letter)
                    .map_or(1, |it| it as u8 + 2),
            ]);
            let kind = match letter {
                b'0' => 6,
                b'1'..=b'9' => 5,
                b'B' => 4,
                _ => continue,
            };
            upstairs.push((letter, [at.above().x, at.above().y, kind]));
        }
        row_start = row_start.step(Down);
    }
    upstairs.sort();
    let upstairs: Vec<_> = upstairs.into_iter().map(|it| it.1).collect();
    assert!(
        upstairs[0] == [3, 11, 6] && ground.contains(&[3, 13, 1]) && ground.contains(&[2, 15, 2])
    );
    let bytes = [&[18], ground.as_flattened(), &[7], upstairs.as_flattened()].concat();
    assert_eq!(bytes.len(), 77);
    assert_eq!(cubes::read(&bytes).unwrap(), [level(text)]);
}

#[test]
fn the_entry_of_a_dropped_block_hides_no_other() {
    let ground = [4, 0, 2, 1, 0, 3, 4, 1, 4, 1, 1, 5, 1];
    let upstairs = [3, 0, 0, 6, 0, 1, 0, 0, 1, 4];
    let mut game = start(&cubes::read(&[&ground[..], &upstairs].concat()).unwrap()[0]);
    assert_eq!(shown(&game), "0B..");
    play(&mut game, "RR");
    assert_eq!(shown(&game), ".=0B");
}

#[test]
fn faults_in_cubes_give_their_place() {
    let row = [3, 0, 2, 1, 0, 3, 2, 1, 4, 1];
    let on_row = |upstairs: &[u8]| [&row, upstairs].concat();
    for (bytes, message) in [
        (vec![], "offset 0: the file ends before a count"),
        (
            on_row(&[2, 0, 0, 6]),
            "offset 10: the file ends within these 2 cubes",
        ),
        (on_row(&[1, 0, 0, 4]), "offset 0: this level has no head"),
        (
            on_row(&[1, 0, 1, 6]),
            "offset 11: this cube has nothing to stand on",
        ),
        (
            on_row(&[1, 0, 0, 9]),
            "offset 11: type 9 is no kind of piece",
        ),
        (
            on_row(&[1, 0, 0, 5]),
            "offset 11: the head must come before the body",
        ),
        (
            on_row(&[2, 0, 0, 6, 1, 2, 6]),
            "offset 14: the worm has a head already",
        ),
        (
            on_row(&[2, 0, 0, 6, 0, 0, 5]),
            "offset 14: there is a cube at (0, 0) already",
        ),
        (
            on_row(&[2, 0, 0, 6, 1, 2, 5]),
            "offset 14: the worm is in pieces",
        ),
        (vec![1, 0, 2, 6, 0], "offset 1: type 6 is no kind of ground"),
        (
            vec![2, 0, 2, 1, 0, 200, 1, 0],
            "offset 0: this level is 100 by 100",
        ),
    ] {
        let error = cubes::read(&bytes).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn no_damaged_byte_makes_reading_or_playing_panic() {
    for (at, value) in
        (0..FIXTURE.len()).flat_map(|at| [0, 1, 5, 6, 9, 255].map(|value| (at, value)))
    {
        let mut bytes = FIXTURE.to_vec();
        bytes[at] = value;
        for level in cubes::read(&bytes).unwrap_or_default() {
            if level.size().0 <= usize::from(worm::COLUMNS)
                && level.size().1 <= usize::from(worm::ROWS)
            {
                let mut game = start(&level);
                play(&mut game, "RRRDDLZU");
                assert_eq!(
                    worm_host::Level::of(game.board()).worm().len(),
                    level.worm().len()
                );
            }
        }
    }
}

#[test]
fn the_command_solves_replays_and_refuses() {
    let worm = |line: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_worm"))
            .args(line.split(' '))
            .output()
            .unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, error)
    };
    assert!(
        worm("solve tests/fixtures/two-levels.bin")
            .1
            .starts_with("1 RRRDDLL\n2 ")
    );
    assert_eq!(
        worm("replay --level 2 --moves RR").1,
        "..210.\n~~~~~.\n~~~W..\n"
    );
    assert!(
        worm("replay --level 2 --moves RRRDDLL")
            .1
            .ends_with("won by move 7\n")
    );
    for (line, message) in [
        (
            "solve Cargo.toml",
            "Cargo.toml: line 1, column 1: unknown letter '['",
        ),
        ("replay --level 0", "there is no level 0"),
        ("replay --moves R?", "move 2 is '?'"),
        ("play", "needs a terminal"),
    ] {
        let (status, out, error) = worm(line);
        assert!(
            status == 1 && out.is_empty() && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let folder = tempfile::tempdir().unwrap();
    let page = include_str!("../../../../../docs/worm.md");
    let blocks = || page.split("```").filter_map(|block| block.split_once('\n'));
    for (info, body) in blocks() {
        if let Some(name) = info.strip_prefix("text title=") {
            std::fs::write(folder.path().join(name), body).unwrap();
        }
    }
    let (_, session) = blocks().find(|&(info, _)| info == "console").unwrap();
    for step in session.split("$ worm ").skip(1) {
        let (line, expected) = step.split_once('\n').unwrap();
        let mut worm = Command::new(env!("CARGO_BIN_EXE_worm"));
        let output = worm
            .args(line.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
            expected
        );
    }
}
