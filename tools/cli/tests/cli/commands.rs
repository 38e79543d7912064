//! What each command does with good input.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::{Ended, Folder, repository};

#[test]
fn a_new_game_is_clean_and_builds_for_every_target() {
    let folder = Folder::empty();
    folder.ok("new sub/Zoë's~(v1.2)");
    let game = "sub/Zoë's~(v1.2).txt";
    assert!(
        folder
            .read(&game.replace('~', " "))
            .starts_with("title Zoë's v1.2\n")
    );
    folder.ok(&format!("test {game} --on host,6502,thumb"));
    for (target, file, start) in [
        ("c64", "c64.prg", &[1, 8][..]),
        ("c64", "c64.d64", &[]),
        ("mega65", "mega65.prg", &[1]),
        ("picosystem", "pico.uf2", b"UF2\n"),
        ("gba", "game.gba", b"\x2e\0\0\xea"),
        ("handheld", "game.bcl", b"BCEL"),
        ("cartridge", "game.cart", &bytecell::format::MAGIC),
    ] {
        let ended = folder.run(&format!("build {game} --target {target} -o {file}"));
        assert_eq!((ended.status, &*ended.err), (Some(0), ""));
        assert!(
            fs::read(folder.path(file)).unwrap().starts_with(start),
            "{file}"
        );
        assert!(
            folder
                .ok(&format!("check {game} --target {target}"))
                .contains("bytes")
        );
    }
    assert!(bytecell::Cartridge::open(&fs::read(folder.path("game.cart")).unwrap()).is_ok());
    assert_eq!(folder.path("c64.d64").metadata().unwrap().len(), 174_848);
}

#[test]
fn new_never_overwrites() {
    for file in ["game.txt", "game.skin.toml", "game.solutions"] {
        let folder = Folder::empty();
        folder.write(file, "mine");
        folder.refuses("new game.txt", 1, &format!("{file} exists already"));
        assert_eq!(folder.read(file), "mine");
    }
}

#[test]
fn check_gives_its_verdict_as_json() {
    let folder = Folder::new();
    let report = |verdict, errors: &[usize], warnings: &[usize]| json!({ "verdict": verdict, "error_lines": errors, "warning_lines": warnings });
    assert_eq!(folder.json("check game.txt --json"), report("ok", &[], &[]));
    folder.edit("#P.*.O#", "#P.*.O##");
    let ragged = folder.line_of("O##");
    assert_eq!(
        folder.json("check game.txt --json"),
        report("warning", &[], &[ragged])
    );
    folder.edit("all Socket", "all Rocket");
    let ended = folder.run("check game.txt --json");
    let expected = report("error", &[folder.line_of("Rocket")], &[ragged]);
    assert_eq!(
        (ended.status, ended.out),
        (Some(1), format!("{expected}\n"))
    );
}

#[test]
fn replay_prints_the_official_trace_on_every_cpu() {
    let folder = Folder::empty();
    folder.write(
        "a game.txt",
        fs::read(repository("tests/cases/commands.txt")).unwrap(),
    );
    let official = fs::read(repository("tests/cases/commands.json")).unwrap();
    let official: serde_json::Value = serde_json::from_slice(&official).unwrap();
    let [moves, seed] = ["inputs", "seed"].map(|key| official[key].as_str().unwrap());
    let line = format!(
        "replay a~game.txt --entry {} --moves {moves} --seed {seed}",
        official["level"]
    );
    for cpu in ["host", "6502", "thumb"] {
        let mut trace = folder.json(&format!("{line} --on {cpu} --json"));
        for step in trace["steps"].as_array_mut().unwrap() {
            assert_eq!(
                step.as_object_mut().unwrap().remove("cycles").is_some(),
                cpu == "6502"
            );
        }
        assert_eq!(trace["steps"], official["steps"]);
    }
}

#[test]
fn replay_takes_no_moves_and_says_what_to_install() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("replay game.txt --level 1 --moves= --json")["steps"],
        json!([])
    );
    let mut thumb = folder.command("replay game.txt --level 1 --moves R --on thumb");
    let ended = Ended::from(thumb.env("PATH", "").output().unwrap());
    assert!(
        ended.status == Some(1) && ended.err.contains("qemu-system-arm"),
        "{ended:?}"
    );
}

#[test]
fn solve_tells_no_solution_from_giving_up() {
    let folder = Folder::new();
    let solved = folder.json("solve game.txt --level 1 --json");
    assert_eq!(solved, json!([{ "level": 1, "moves": "RRR" }]));
    let late = folder.json("solve game.txt --level 3 --time 1e-9 --json");
    assert_eq!(
        late,
        json!([{ "level": 3, "moves": null, "gave_up": "time" }])
    );
    folder.edit("#P.*.O#", "#*P..O#");
    assert_eq!(
        folder.json("solve game.txt --json")[0],
        json!({ "level": 1, "moves": null })
    );
    assert!(
        folder
            .ok("solve game.txt")
            .starts_with("level 1: no solution")
    );
}

#[test]
fn saving_keeps_comments_and_solutions_that_are_as_short() {
    let folder = Folder::new();
    folder.write("game.solutions", "# Mine\r\n1 3r\r\n3 L # broken\r\n");
    let found = folder.json("solve game.txt --save --seed 7 --json");
    let [second, third] = [1, 2].map(|index| found[index]["moves"].as_str().unwrap());
    let expected = format!("# Mine\r\n1 3r\r\n2 {second} seed=7\r\n3 {third} seed=7 # broken\r\n");
    assert_eq!(folder.read("game.solutions"), expected);
    folder.ok("test game.txt --strict");
}

#[test]
fn the_stored_solutions_still_open() {
    let folder = Folder::new();
    folder.write("game.solutions", include_str!("../fixtures/game.solutions"));
    let expected = "level 1 on host: ok, 3 moves\nlevel 1 on host: ok, 7 moves\n\
                    level 2: no solution is recorded\nlevel 3: no solution is recorded\n";
    assert_eq!(folder.ok("test game.txt"), expected);
    assert_eq!(folder.run("test game.txt --strict").status, Some(1));
}

#[test]
fn test_fails_when_an_edit_breaks_a_solution() {
    for (map, fault) in [
        ("#P*...O", "not won after 3 moves"),
        ("#.P*.O#", "already won after 2 of 3"),
    ] {
        let folder = Folder::new();
        folder.edit("#P.*.O#", map);
        let ended = folder.run("test game.txt");
        assert!(
            ended.status == Some(1) && ended.out.contains(fault),
            "{ended:?}"
        );
    }
}

#[test]
fn a_collection_builds_and_is_solved_in_lurd() {
    let folder = Folder::empty();
    folder.write(
        "set.SOK",
        "6#|#@-$.#|6#\nTitle: Hall\nSolution\nrR\n\n#####\n#  @#\n# $ #\n#.  #\n#####\nTitle: Yard",
    );
    let solved = json!([{ "level": 1, "moves": "rR" }, { "level": 2, "moves": "dLulD" }]);
    assert_eq!(folder.json("solve set.SOK --json"), solved);
    assert!(
        folder
            .ok("replay set.SOK --level 1 --moves 2r")
            .ends_with("won\n")
    );
    folder.ok("solve set.SOK --level 2 --save");
    assert_eq!(folder.read("set.solutions"), "2 dLulD\n");
    folder.ok("test set.SOK --strict --on 6502");
    assert_eq!(folder.run("build set.SOK --target c64 -o set.d64").err, "");
}

#[test]
fn run_finds_the_emulator_and_hands_it_the_program() {
    let folder = Folder::new();
    let script =
        "#!/bin/sh\necho \"$@\" > arguments\nfor last; do :; done\n/bin/cp \"$last\" got\n";
    // A child writes it, or another test's fork could hold it open as it starts.
    folder.write("script", script);
    std::process::Command::new("cp")
        .args(["script", "x64sc"])
        .current_dir(folder.path(""))
        .status()
        .unwrap();
    fs::set_permissions(folder.path("x64sc"), Permissions::from_mode(0o755)).unwrap();
    for (target, variable, value, options) in [
        (
            "c64",
            "PATH",
            folder.path(""),
            "-x -autostartprgmode 1 -autostart",
        ),
        (
            "mega65",
            "XMEGA65",
            folder.path("x64sc"),
            "-x -prgmode 64 -prgtest SYS8209 -prg",
        ),
        ("gba", "MGBA", folder.path("x64sc"), "-x"),
    ] {
        let mut run = folder.command(&format!("run game.txt --target {target} -- -x"));
        assert!(run.env(variable, value).status().unwrap().success());
        let arguments = folder.read("arguments");
        let (given, file) = arguments.trim_end().rsplit_once(' ').unwrap();
        assert!(
            given == options && !fs::exists(file).unwrap(),
            "{arguments}"
        );
        let built = format!("built.{}", file.rsplit_once('.').unwrap().1);
        folder.ok(&format!("build game.txt --target {target} -o {built}"));
        assert_eq!(
            fs::read(folder.path("got")).unwrap(),
            fs::read(folder.path(&built)).unwrap()
        );
    }
    folder.refuses(
        "run game.txt --target c64 --emulator ./absent",
        1,
        "install VICE",
    );
    folder.refuses(
        "run game.txt --target mega65 --emulator false",
        1,
        "false ended with",
    );
}

#[test]
fn a_sheet_holds_the_shot_of_each_level() {
    let folder = Folder::new();
    for (target, width, height) in [
        ("c64", 320, 200),
        ("mega65", 320, 200),
        ("picosystem", 240, 240),
        ("gba", 240, 160),
    ] {
        let shoot = |options: &str| {
            folder.ok(&format!(
                "shot game.txt --target {target} -o shot.png{options}"
            ));
            let file = std::io::Cursor::new(fs::read(folder.path("shot.png")).unwrap());
            let mut reader = png::Decoder::new(file).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            let line = reader.next_frame(&mut pixels).unwrap().line_size;
            pixels.chunks(line).map(<[u8]>::to_vec).collect::<Vec<_>>()
        };
        let (sheet, second) = (shoot(""), shoot(" --level 2"));
        assert_eq!((second[0].len(), second.len()), (3 * width, height));
        assert_eq!(sheet.len(), 2 * height + 4);
        assert!(
            second
                .iter()
                .zip(&sheet)
                .all(|(row, whole)| whole.ends_with(row))
        );
        assert!(shoot(" --level 1") != second && shoot(" --level 2 --moves R") != second);
        assert!(shoot(" --level 2 --moves RZ") == second);
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::empty().ok(&format!("completions {shell}"));
        assert!(
            script.contains("solve") && script.contains("strict"),
            "{shell}"
        );
    }
}

#[test]
fn check_lists_the_rules_reports_memory_and_times_a_press() {
    let folder = Folder::new();
    folder.add_rules("right [ > Player | no Wall ] -> [ > Player | ] sfx1");
    let line = folder.line_of("| no Wall ] -> [ > Player | ] sfx1");
    let text = folder.ok("check game.txt --listing --target c64");
    let entry = text.split(&format!("line {line}: ")).nth(1).unwrap();
    let lines: Vec<_> = entry.lines().collect();
    assert_eq!(
        lines[1],
        "  = right [ right player | no wall ] -> [ right player | ] sfx1"
    );
    assert!(lines[2].ends_with("bytes of 6502 code"), "{entry}");
    assert!(text.contains("\nOn a C64 a press takes about "), "{text}");
    assert!(!folder.ok("check game.txt --listing").contains("6502"));

    folder.ok("build game.txt --target c64 -o game.prg");
    let report = folder.json("check game.txt --target c64 --json");
    assert_eq!(report["interpreted_groups"], 0);
    assert_eq!(
        report["memory"]["program"],
        folder.path("game.prg").metadata().unwrap().len()
    );
    assert!(
        folder
            .ok("test game.txt --on c64")
            .contains("level 1 on c64: ok")
    );
}

#[test]
fn a_game_with_errors_plays_only_when_that_is_asked_for() {
    let folder = Folder::new();
    folder.add_rules("[ Player Phantom ] -> [ Player ]");
    let refused = folder.run("test game.txt");
    assert!(
        refused.status == Some(1) && refused.err.contains("--despite-errors"),
        "{refused:?}"
    );
    for command in [
        "test game.txt",
        "check game.txt",
        "build game.txt --target cartridge -o out",
    ] {
        let ended = folder.run(&format!("{command} --despite-errors"));
        assert!(
            ended.status == Some(0) && ended.err.contains("the word is ignored"),
            "{ended:?}"
        );
    }
    folder.edit("Player Phantom ]", "Player | ]");
    assert!(!folder.run("test game.txt").err.contains("--despite-errors"));
    assert_eq!(
        folder.run("check game.txt --despite-errors").status,
        Some(1)
    );
}

#[test]
fn an_author_too_long_for_the_title_page_is_warned_of() {
    let folder = Folder::new();
    for (names, is_cut) in [(7, false), (70, true)] {
        let skin = format!("[texts]\nauthor = '{}'", "Some Body, ".repeat(names));
        folder.write("game.skin.toml", &skin);
        let ended = folder.run("build game.txt --target c64 -o game.prg");
        assert_eq!(ended.status, Some(0), "{ended:?}");
        assert_eq!(ended.err.contains("cuts the author off"), is_cut);
    }
}

#[test]
fn a_refusal_names_the_real_fault() {
    let folder = Folder::new();
    folder.add_rules("(Pushing.).");
    folder.write("levels.txt", "#####\n#@$.#\n#####\n\n#####\n#@$ #\n#####\n");
    folder.write(
        "old.html",
        r#"<html><script>var gamestate={"collisionLayers":[]};</script>"#,
    );
    for (file, cause) in [
        ("game.txt", "unexpected `.` after a comment"),
        ("levels.txt", "levels.txt:5:1"),
        ("old.html", "an old export, which holds no source"),
    ] {
        let ended = folder.run(&format!("check {file}"));
        assert!(
            ended.status == Some(1) && ended.err.contains(cause),
            "{ended:?}"
        );
    }
}

#[test]
fn a_skin_that_the_target_cannot_use_is_pointed_out() {
    let folder = Folder::new();
    for (target, is_pointed_out) in [("cartridge", true), ("c64", false)] {
        let line = format!("build game.txt --target {target} --skin game.skin.toml -o out");
        let ended = folder.run(&line);
        assert_eq!(ended.status, Some(0), "{ended:?}");
        assert_eq!(ended.err.contains("--skin is not used"), is_pointed_out);
    }
}
