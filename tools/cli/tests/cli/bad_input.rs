//! Bad input ends with a clear message and the right status, and loses nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{Ended, Folder};

/// Every command that reads a game, without the game.
const READERS: [&str; 8] = [
    "shot --target c64 -o out.png",
    "check",
    "build --target c64 -o out.prg",
    "run --target c64 --emulator true",
    "play",
    "replay --level 1 --moves R",
    "solve",
    "test",
];

#[test]
fn a_file_that_is_no_game_gets_one_line() {
    let folder = Folder::new();
    folder.ok("build game.txt --target c64 -o game.prg");
    folder.write("zeros.xsb", [0; 100]);
    folder.write("levels.txt", "#####\n#@$.#\n#####\n");
    fs::create_dir(folder.path("folder")).unwrap();
    std::os::unix::fs::symlink("loop", folder.path("loop")).unwrap();
    for command in READERS {
        for (file, cause) in [
            ("missing.txt", "cannot read missing.txt"),
            ("folder", "Is a directory"),
            ("loop", "cannot read loop"),
            ("game.prg", "game.prg is a binary file"),
            ("zeros.xsb", "binary file"),
            ("levels.txt", "extension .xsb"),
        ] {
            folder.refuses(&format!("{command} {file}"), 1, cause);
        }
    }
}

#[test]
fn a_faulty_source_names_its_line_and_writes_nothing() {
    let folder = Folder::new();
    folder.add_rules("[ Lmap ] -> [ ]");
    let (before, place) = (
        folder.names(),
        format!("game.txt:{}:3", folder.line_of("Lmap")),
    );
    for command in READERS {
        let Ended { status, out, err } = folder.run(&format!("{command} game.txt"));
        assert_eq!((status, &*out), (Some(1), ""), "{command}");
        assert!(
            err.contains(&place) && err.contains("did you mean `Lamp`?"),
            "{err}"
        );
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn a_game_too_large_gets_the_figure_and_the_limit() {
    let folder = Folder::new();
    let level = format!(
        "\nP{}\n{}",
        ".".repeat(249),
        "#\n".repeat(249).replace('#', &"#".repeat(250))
    );
    folder.write("game.txt", folder.read("game.txt") + &level);
    for command in [
        "build game.txt --target c64 -o out.prg",
        "replay game.txt --level 1 --moves R --on 6502",
    ] {
        folder.refuses(command, 1, "the game needs ");
        folder.refuses(command, 1, "the limit is ");
    }
    let check = folder.run("check game.txt --target c64 --json");
    assert!(check.status == Some(1) && check.out.contains(r#""verdict":"error""#));
    folder.ok("check game.txt");
}

#[test]
fn a_faulty_skin_names_its_line_and_leaves_the_earlier_output() {
    let folder = Folder::new();
    folder.write("game.skin.toml", "[colors]\ntext = 'beige'");
    for target in ["c64 -o out.d64", "mega65 -o out.prg"] {
        let output = target.rsplit(' ').next().unwrap();
        folder.write(output, "earlier");
        folder.refuses(
            &format!("build game.txt --target {target}"),
            1,
            "game.skin.toml:2: ",
        );
        assert_eq!(folder.read(output), "earlier");
    }
}

#[test]
fn levels_and_moves_are_checked() {
    let folder = Folder::new();
    for command in [
        "replay --moves R",
        "solve",
        "play",
        "shot --target c64 -o a.png",
    ] {
        folder.refuses(
            &format!("{command} game.txt --level 4"),
            1,
            "no level 4: the game has 3",
        );
        folder.refuses(&format!("{command} game.txt --level 0"), 2, "from 1");
    }
    folder.refuses(
        "replay game.txt --entry 0 --moves R",
        1,
        "entry 0 is not a level",
    );
    folder.refuses(
        "replay game.txt --level 1 --moves RQ",
        2,
        "'Q' is not one of",
    );
    folder.refuses(
        "replay game.txt --level 1 --moves R\nQ",
        2,
        "'Q' is not one of",
    );
    folder.refuses("replay game.txt --level 1 --moves 9999(9999R)", 2, "limit");
    folder.refuses("play game.txt", 1, "needs a terminal");
    assert_eq!(folder.run("replay game.txt --moves R").status, Some(2));
}

#[test]
fn again_that_never_ends_is_an_error() {
    let folder = Folder::new();
    folder.add_rules("[ Lamp no Socket ] -> [ action Lamp Socket ] again\n[ stationary Lamp Socket ] -> [ Lamp ] again");
    folder.refuses("replay game.txt --level 1 --moves U", 1, "1,000 turns");
    folder.refuses("solve game.txt --level 1", 1, "1,000 turns");
}

#[test]
fn a_faulty_solution_names_its_line() {
    let folder = Folder::new();
    for (text, cause) in [
        ("\n1 RRQ", "game.solutions:2: 'Q'"),
        ("RRR", "game.solutions:1: a line is"),
        ("9 RRR", "game.solutions:1: there is no level 9"),
        ("1 RRR seed=x", "game.solutions:1: the seed"),
        ("# None yet", "no solutions"),
    ] {
        folder.write("game.solutions", text);
        folder.refuses("test game.txt", 1, cause);
    }
    folder.refuses("test game.txt --solutions other", 1, "no file other");
}

#[test]
fn an_output_that_cannot_be_written_is_left_alone() {
    let folder = Folder::new();
    let build = "build game.txt --target cartridge -o";
    folder.write("locked", "precious");
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    folder.refuses(&format!("{build} locked"), 1, "read-only");
    assert_eq!(folder.read("locked"), "precious");
    folder.refuses(
        &format!("{build} nowhere/out"),
        1,
        "cannot write nowhere/out",
    );
    folder.refuses(&format!("{build} ."), 1, "Is a directory");
    for input in ["./game.txt", "game.skin.toml", "game.solutions"] {
        folder.refuses(&format!("{build} {input}"), 1, "would overwrite");
    }
}

#[test]
fn no_output_replaces_a_file_that_was_read_or_another_output() {
    let folder = Folder::new();
    let art = fs::read(crate::repository("tests/fixtures/pusher-goal.png")).unwrap();
    fs::create_dir(folder.path("art")).unwrap();
    for name in ["art/title.png", "art/title", "tiles.png", "sky.png"] {
        folder.write(name, &art);
    }
    folder.write("game.skin.toml", "[title]\npng = 'art/title.png'");
    folder.write("art/other.toml", "[title]\npng = 'title'");
    folder.write(
        "set",
        r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2">
           <image source="tiles.png" width="16" height="16"/></tileset>"#,
    );
    folder.write(
        "map.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
           <tileset firstgid="1" source="set"/>
           <group id="2" name="g"><imagelayer id="3" name="sky">
           <image source="sky.png" width="8" height="8"/></imagelayer></group>
           <layer id="1" name="a" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#,
    );
    for command in [
        "shot game.txt --target c64 -o art/title.png",
        "shot game.txt --target picosystem -o art/../art/title.png",
        "build game.txt --target c64 --skin art/other.toml -o art/title",
        "map encode map.tmx -o tiles.png",
        "map encode map.tmx -o sky.png",
        "map encode map.tmx -o runs --blockers set",
    ] {
        folder.refuses(command, 1, "would overwrite");
    }
    assert_eq!(fs::read(folder.path("art/title.png")).unwrap(), art);
    folder.write("rooms.json", r#"{"chars": [], "rooms": []}"#);
    folder.refuses(
        "charsets rooms.json -o x --picture ./x",
        1,
        "two of the outputs",
    );
}

#[test]
fn an_extension_that_the_target_does_not_write_is_refused() {
    let folder = Folder::new();
    for (target, outputs, formats) in [
        (
            "c64",
            &["a.tap", "a.html", "a.uf2"][..],
            ".prg or .d64 or .crt",
        ),
        ("mega65", &["a.d64", "a.bin"], ".prg or .d81"),
        ("picosystem", &["a.prg", "a"], ".uf2"),
        ("gba", &["a.gb", "a"], ".gba"),
        ("cartridge", &["a.crt", "a.PNG"], ".bcl"),
    ] {
        for output in outputs {
            let command = format!("build game.txt --target {target} -o {output}");
            folder.refuses(&command, 1, formats);
        }
    }
}

#[test]
fn a_command_with_two_outputs_writes_both_or_neither() {
    let folder = Folder::empty();
    folder.write("map.txt", "wwG\n");
    folder.write("rooms.json", r#"{"chars": [], "rooms": []}"#);
    folder.write("locked", "precious");
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    for command in [
        "map encode map.txt -o first --blockers",
        "charsets rooms.json -o first --picture",
    ] {
        for (second, cause) in [
            ("locked", "read-only"),
            ("nowhere/out", "cannot write nowhere/out"),
            ("..", "Is a directory"),
        ] {
            folder.refuses(&format!("{command} {second}"), 1, cause);
        }
    }
    assert_eq!(folder.read("locked"), "precious");
}

#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let folder = Folder::empty();
    folder.write("map.txt", "wwg\n");
    let pipe = folder.path("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    folder.ok("map encode map.txt -o pipe");
    assert!(!folder.path("pipe").is_file());
    assert_eq!(reader.join().unwrap(), [1, 2 << 5]);
}

#[test]
fn a_closed_pipe_ends_in_silence() {
    let folder = Folder::new();
    let closed = || std::io::pipe().unwrap().1;
    for line in [
        "--help",
        "completions zsh",
        "new other",
        "check game.txt --json",
        "check game.txt --target c64",
        "replay game.txt --level 1 --moves R",
        "solve game.txt",
        "test game.txt",
    ] {
        let ended = Ended::from(folder.command(line).stdout(closed()).output().unwrap());
        assert!(
            ended.status == Some(0) && !ended.err.contains("error"),
            "{line}: {ended:?}"
        );
    }
    folder.add_rules("[ Nothing ] -> [ ]");
    let status = folder.command("check game.txt").stderr(closed()).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.add_rules("[ > Player ] -> message \x1b[2J\u{9b}\x07hello");
    let mut said = folder.ok("replay game.txt --level 1 --moves R");
    assert!(said.contains("hello"));
    said += &folder.ok("replay game.txt --level 1 --moves R --json");
    said += &folder.ok("replay game.txt --level 1 --moves R --profile");
    folder.edit("all Socket", "all \x1b]0;Socket\x07");
    // Colour is forced so that nothing is stripped on the way out.
    for line in [
        "check game.txt",
        "check \x1b]0;\x07.txt",
        "solve game.txt --level \x1b]\x07",
        "check --\x1b]\x07",
    ] {
        let output = folder.command(line).env("CLICOLOR_FORCE", "1").output();
        let pieces = Ended::from(output.unwrap()).err;
        let without_color = |piece: &str| {
            piece
                .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
                .strip_prefix('m')
                .unwrap_or(piece)
                .to_owned()
        };
        said.extend(pieces.split("\x1b[").map(without_color));
    }
    assert!(
        !said.contains(|c: char| c.is_control() && c != '\n'),
        "{said:?}"
    );
}
