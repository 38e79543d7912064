//! Crates outside the checkout, which depend on it by a git URL.

use bytecell_emulators::{Boot, Emulator, FRAME_SYMBOL, Vice, Xemu};
use bytecell_firmware_tests::{Picture, Program, checkout, example_source, pico::Pico};
use bytecell_firmware_tests::{qemu, run, screen_file, target_folder};
use bytecell_mos::{Build, Image, cross_cargo};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

const THUMB: &str = "thumbv6m-none-eabi";

/// A repository of the working tree, so that what is not yet committed is tested too. Its commit is
/// the same while the files are, which spares Cargo a rebuild.
static URL: LazyLock<String> = LazyLock::new(|| {
    let repository = checkout("target/outside/bytecell.git");
    let _ = fs::remove_dir_all(&repository);
    run(Command::new("git")
        .args(["init", "--bare", "--quiet"])
        .arg(&repository));
    for arguments in [
        &["add", "--all"][..],
        &[
            "commit",
            "--no-gpg-sign",
            "--no-verify",
            "--message=Snapshot",
        ],
    ] {
        let mut git = Command::new("git");
        for role in ["AUTHOR", "COMMITTER"] {
            let values = [
                ("NAME", "test"),
                ("EMAIL", "test@localhost"),
                ("DATE", "2000-01-01T00:00:00Z"),
            ];
            git.envs(values.map(|(key, value)| (format!("GIT_{role}_{key}"), value)));
        }
        run(git
            .env("GIT_DIR", &repository)
            .env("GIT_WORK_TREE", checkout(""))
            .current_dir(checkout(""))
            .args(arguments));
    }
    format!("file://{}", repository.display())
});

/// An example in a temporary folder, with its paths turned into the URL.
fn copy(example: &str) -> TempDir {
    let (folder, example) = (
        tempfile::tempdir().unwrap(),
        checkout("examples").join(example),
    );
    run(Command::new("cp")
        .arg("-R")
        .arg(example.join("."))
        .arg(folder.path()));
    let manifest = fs::read_to_string(example.join("Cargo.toml")).unwrap();
    let lines = manifest
        .lines()
        .filter(|line| !line.starts_with("workspace"))
        .map(|line| match line.split_once("{ path = \"") {
            Some((name, rest)) => format!(
                "{name}{{ git = {:?}{}\n",
                *URL,
                rest.split_once('"').unwrap().1
            ),
            None => format!("{line}\n"),
        });
    fs::write(folder.path().join("Cargo.toml"), lines.collect::<String>()).unwrap();
    // With the same versions of other people's crates, those are built only once.
    fs::copy(
        checkout("targets/Cargo.lock"),
        folder.path().join("Cargo.lock"),
    )
    .unwrap();
    folder
}

fn build_for_thumb(folder: &TempDir) -> Command {
    let mut cargo = cross_cargo("build", THUMB).unwrap();
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", target_folder())
        .arg("--release");
    cargo
}

fn built(name: &str) -> PathBuf {
    target_folder().join(THUMB).join("release").join(name)
}

fn edit(folder: &TempDir, file: &str, from: &str, to: &str) {
    let path = folder.path().join(file);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(from), "{file} has no `{from}`");
    fs::write(path, text.replace(from, to)).unwrap();
}

/// How many of the level's cells are mostly the paint's green.
fn painted(picture: &Picture, pixels_a_cell: usize) -> usize {
    let is_green =
        |[red, green, blue]: &&[u8; 3]| *green > 100 && green.saturating_sub(*red.max(blue)) > 30;
    (picture.pixels.iter().filter(is_green).count() + pixels_a_cell * 3 / 4) / pixels_a_cell
}

#[test]
fn rules_by_hand_build_and_play_on_thumb() {
    run(build_for_thumb(&copy("by-hand")).arg("--features=picosystem"));
    let image = Image::read(&built("wet-paint-picosystem")).unwrap();

    let mut pico = Pico::from_flash(&image.bytes);
    pico.press("ADRU");
    assert_eq!(painted(&pico.picture, 30 * 30), 4);
    assert!(pico.tones.len() > 3);
    pico.press("B");
    assert_eq!(painted(&pico.picture, 30 * 30), 3);
    pico.picture.save("by-hand-picosystem");
    pico.press("URD");
    pico.wait(700);
    pico.settle();
    assert_eq!(
        painted(&pico.picture, 30 * 30),
        1,
        "the next level has begun"
    );
}

#[test]
fn an_embedded_game_plays_on_thumb_and_follows_its_source() {
    let (folder, source) = (copy("embed"), example_source());
    edit(
        &folder,
        "build.rs",
        "../harbour-hands/game.txt",
        "my games/game.txt",
    );
    fs::create_dir(folder.path().join("my games")).unwrap();
    let write = |text: &str| fs::write(folder.path().join("my games/game.txt"), text).unwrap();
    let said = || {
        run(&mut build_for_thumb(&folder));
        String::from_utf8(run(&mut qemu("mps2-an385", &built("embed")))).unwrap()
    };

    write(&source);
    assert_eq!(said(), "Harbour Hands won: true\n");
    let renamed = source.replace("Harbour Hands", "Caf\u{e9} \"2\"");
    write(&format!("\u{feff}{}", renamed.replace('\n', "\r\n")));
    assert_eq!(said(), "Cafe \\\"2\\\" won: true\n");

    write(&source.replace("all Mark on Crate", "all Mark on Crater"));
    let failure = build_for_thumb(&folder).output().unwrap();
    let line = source
        .lines()
        .position(|line| line == "all Mark on Crate")
        .unwrap()
        + 1;
    let said = String::from_utf8_lossy(&failure.stderr);
    assert!(
        !failure.status.success() && said.contains(&format!("game.txt:{line}")),
        "{said}"
    );
}

#[test]
fn rules_by_hand_compile_for_the_6502_unless_they_recurse() {
    let folder = copy("by-hand");
    let build = Build {
        folder: folder.path().into(),
        map: "c64".into(),
        features: vec!["c64".into()],
        env: vec![("CARGO_TARGET_DIR".into(), target_folder().into())],
        ..Build::default()
    };
    assert!(build.compile().unwrap().essence().contains("@main("));

    let recursive = "#[unsafe(no_mangle)]
        fn ways(n: u8) -> u8 { if n < 2 { 1 } else { ways(n - 1) ^ ways(n - 2) } }
        pub mod rules;";
    edit(&folder, "src/lib.rs", "pub mod rules;", recursive);
    let error = build.compile().unwrap_err().to_string();
    assert!(
        error.ends_with("cannot recurse: ways calls ways"),
        "{error}"
    );
}

#[test]
fn a_crate_with_only_the_runtime_finds_the_memory_maps() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!(
        "[package]\nname = 'bare'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\nbytecell-mos-rt.git = {:?}\n",
        *URL
    );
    let source =
        "#![no_std] use bytecell_mos_rt as _; #[unsafe(no_mangle)] extern \"C\" fn main() {}";
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.path().join("lib.rs"), source).unwrap();
    let build = Build {
        folder: folder.path().into(),
        map: "bare-6502".into(),
        env: vec![("CARGO_TARGET_DIR".into(), target_folder().into())],
        ..Build::default()
    };
    assert!(build.compile().unwrap().essence().contains("@main("));
}

fn play_wet_paint(machine: &mut impl Emulator, name: &str) {
    machine.wait_for("Wet Paint").unwrap();
    machine.tap("A").unwrap();
    let fresh = machine.wait_for("Level 1").unwrap();
    machine.tap("D").unwrap();
    assert_ne!(machine.screen().unwrap(), fresh);
    machine.chord("AL").unwrap();
    assert_eq!(machine.screen().unwrap(), fresh, "the step is undone");
    machine.tap("DRURD").unwrap();
    machine.wait_for("Level 2").unwrap();
    machine.tap("LUR").unwrap();
    machine.screen().unwrap().save(&screen_file(name)).unwrap();
}

#[test]
#[ignore = "needs llvm-mos"]
fn rules_by_hand_go_through_llvm_mos_to_the_c64() {
    let program = Program::build(copy("by-hand").path(), "c64", &[]);
    let frame = program.symbol(FRAME_SYMBOL);
    play_wet_paint(
        &mut Vice::start(Boot::Program(&program.prg), frame).unwrap(),
        "by-hand-c64",
    );
}

#[test]
#[ignore = "needs llvm-mos and Xemu"]
fn rules_by_hand_go_through_llvm_mos_to_the_mega65() {
    let program = Program::build(copy("by-hand").path(), "mega65", &[]);
    let frame = program.symbol(FRAME_SYMBOL);
    play_wet_paint(
        &mut Xemu::start(&program.prg, frame).unwrap(),
        "by-hand-mega65",
    );
}
