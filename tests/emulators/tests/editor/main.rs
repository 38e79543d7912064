//! The map editor on the C64, beside the one in the terminal.
#![cfg(unix)]

mod c64;

use anyhow::Result;
use bytecell_emulators::{Boot, Emulator};
use bytecell_map::Map;
use bytecell_map::disk::{self, Disk, Stages};
use bytecell_map::editor::Editor;
use c64::{Stopwatch, address, start, start_disk, type_keys};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use std::collections::BTreeMap;
use std::fs;

/// Terrain and blockers at random, which makes the most runs and the most work.
fn noise(seed: u64) -> Map {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut letter = || char::from(b"wbgrszuvWBGRSZUV"[random.usize(..16)]);
    let rows = (0..21).map(|_| (0..39).map(|_| letter()).chain(['\n']).collect::<String>());
    rows.collect::<String>().parse().unwrap()
}

fn files(image: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let files = bytecell_pack::disk::read(image).unwrap().into_iter();
    files
        .map(|(name, bytes)| (String::from_utf8(name).unwrap(), bytes))
        .collect()
}

/// What the terminal's editor saves, from the same stages and keys.
fn in_the_terminal(stages: &Stages, keys: &str) -> Result<Stages> {
    let folder = tempfile::tempdir()?;
    let path = |number: u8| folder.path().join(format!("stage{number}.txt"));
    for (&number, map) in stages {
        fs::write(path(number), map.to_string())?;
    }
    let mut editor = Editor::open(
        &[folder.path().into()],
        &Map::new(39, 21)?,
        |path, bytes| fs::write(path, bytes).map_err(|error| error.to_string()),
    )?;
    let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
    for key in keys.chars() {
        let flow = editor.press(match key {
            '←' => KeyCode::Left.into(),
            '→' => KeyCode::Right.into(),
            '↑' => KeyCode::Up.into(),
            '↓' => KeyCode::Down.into(),
            '⇱' => KeyCode::Home.into(),
            '⇲' => KeyCode::End.into(),
            '⌫' => KeyCode::Backspace.into(),
            '⇥' => KeyCode::Tab.into(),
            '↶' => control('z'),
            '↷' => control('y'),
            letter => KeyCode::Char(letter).into(),
        });
        assert!(flow.is_continue());
    }
    let saved = (1..=8).filter_map(|it| Some((it, fs::read_to_string(path(it)).ok()?)));
    saved
        .map(|(number, text)| Ok((number, text.parse()?)))
        .collect()
}

#[test]
fn it_draws_saves_and_loads_the_same_bytes_as_the_terminal() -> Result<()> {
    const FIRST: &str = "gq→→↓r →be↑↑←←←z ⇲u⇱⇥e↶↶↷x+↓↓s ⌫→vex--bqsq⌫ x";
    // The joystick: right, fire, then fire with right, down, up and left, and with up again.
    const STICK: ([&str; 7], &str) = (["R", "A", "AR", "AD", "AU", "AL", "AU"], "→w⇥e ⌫ ");
    const SECOND: &str = "x+zqly↓r x";
    let stages = Stages::from([(2, noise(2)), (5, noise(5))]);

    let mut vice = start_disk(&disk::image(&stages)?, &[])?;
    assert!(type_keys(&mut vice, FIRST)?.contains("Saved."));
    let drawn = vice.screen()?;
    let (image, wanted) = (vice.eject()?, in_the_terminal(&stages, FIRST)?);
    assert_eq!(Vec::from_iter(wanted.keys().copied()), [1, 2, 5, 8]);
    assert_eq!(Disk::new(&image)?.stages()?, wanted);

    let mut vice = start_disk(&image, &[])?;
    type_keys(&mut vice, "-")?;
    // Only the brush and the message differ.
    assert_eq!(
        vice.screen()?.difference(&drawn).map(|it| it[1] / 8),
        Some(22)
    );
    type_keys(&mut vice, "+")?;
    STICK.0.iter().try_for_each(|held| vice.chord(held))?;
    let shown = type_keys(&mut vice, SECOND)?;
    let (files, wanted) = (
        files(&vice.eject()?),
        in_the_terminal(&wanted, &[STICK.1, SECOND].concat())?,
    );
    assert_eq!(files.len(), 2 + 2 * wanted.len());
    for (number, map) in &wanted {
        assert_eq!(files[&format!("RUNS {number}")][2..], map.runs());
        assert_eq!(files[&format!("BLOCKERS {number}")][2..], map.mask());
    }
    let (runs, blocked) = (wanted[&2].runs().len(), wanted[&2].blockers().count());
    assert!(
        shown.contains(&format!("runs {runs} bytes, {blocked} blocked")),
        "{shown}"
    );
    Ok(())
}

/// Leaves only so many blocks free, by a file that takes the rest.
fn nearly_full(image: &[u8], free: usize) -> Result<Vec<u8>> {
    let mut files = bytecell_pack::disk::read(image).unwrap();
    let used: usize = files.iter().map(|it| it.1.len().div_ceil(254)).sum();
    files.push((b"REST".into(), vec![1; 254 * (664 - used - free)]));
    Ok(bytecell_pack::disk::write(
        "Map editor",
        &files[1].1,
        &files[2..],
    )?)
}

#[test]
fn a_protected_or_full_disk_loses_neither_the_drawing_nor_the_files() -> Result<()> {
    let image = disk::image(&Stages::from([(1, noise(1))]))?;
    // The new runs take three blocks and the blockers one, so each in turn does not fit.
    for (image, options, cause) in [
        (image.clone(), &["-attach8ro"][..], "the disk is protected."),
        (nearly_full(&image, 0)?, &[], "the disk is full."),
        (nearly_full(&image, 2)?, &[], "the disk is full."),
        (nearly_full(&image, 3)?, &[], "the disk is full."),
    ] {
        let mut vice = start_disk(&image, options)?;
        let drawn = type_keys(&mut vice, "ge")?;
        let picture = vice.screen()?;
        assert!(drawn.contains("(unsaved)"));
        for keys in ["x", "⎋x"] {
            let shown = type_keys(&mut vice, keys)?;
            assert!(
                shown.contains(&format!("Stage 1 is not saved:\n{cause}")),
                "{shown}"
            );
        }
        type_keys(&mut vice, "n")?;
        assert_eq!(vice.screen()?, picture);
        assert!(files(&vice.eject()?) == files(&image), "{cause}");
    }
    Ok(())
}

#[test]
fn without_a_drive_it_says_so_and_asks_before_dropping_work() -> Result<()> {
    let program = files(&disk::image(&Stages::new())?)
        .remove("MAP EDITOR")
        .unwrap();
    let mut vice = start(Boot::Program(&program), &["-drive8type", "0"])?;
    for (keys, wanted) in [
        ("", "Stage 1 is not loaded:\nno drive answers."),
        ("rx", "Stage 1 is not saved:\nno drive answers."),
        ("l", "Unsaved work in stage 1.\nY drops it and loads"),
        ("y", "Stage 1 is not loaded:\nno drive answers."),
        ("++g⎋", "Unsaved work in stage 1 3.\nY drops it, X saves"),
        ("n--", "(unsaved)"),
        ("⌫⌫", "Nothing to undo."),
    ] {
        let shown = type_keys(&mut vice, keys)?;
        assert!(shown.contains(wanted), "after `{keys}`:\n{shown}");
    }
    // The next frame ends there only if it has quit, with the ROMs back in.
    let reset = address("__reset_vector")?;
    vice.stop_at(0xfce2)?;
    type_keys(&mut vice, "⎋")?;
    assert_ne!(vice.peek(reset, 2)?, [0xe2, 0xfc]);
    c64::press(&mut vice, 'y')?;
    assert_eq!(vice.peek(reset, 2)?, [0xe2, 0xfc]);
    Ok(())
}

#[test]
fn a_save_that_was_cut_off_is_found_and_damaged_files_are_named() -> Result<()> {
    let stages = Stages::from([1, 2, 3].map(|it| (it, noise(it.into()))));
    let mut all = bytecell_pack::disk::read(&disk::image(&stages)?).unwrap();
    for (name, bytes) in &mut all {
        match &name[..] {
            b"BLOCKERS 1" => *name = b"NEW BLOCKERS 1".into(),
            b"RUNS 2" => bytes.resize(60_000, 0),
            b"BLOCKERS 3" => *name = b"OTHER".into(),
            _ => {}
        }
    }
    let image = bytecell_pack::disk::write("Map editor", &all[1].1, &all[2..])?;
    let mut vice = start_disk(&image, &[])?;
    for (keys, wanted) in [
        ("", "Stage 2 is not loaded:\nits files are damaged."),
        ("+", "Stage 3 is not loaded:\nits files are damaged."),
        ("+l", "Stage 4 is not loaded:\nit is not on this disk."),
        ("---x", "Saved."),
    ] {
        let shown = type_keys(&mut vice, keys)?;
        assert!(shown.contains(wanted), "after `{keys}`:\n{shown}");
    }
    let files = files(&vice.eject()?);
    assert_eq!(files["BLOCKERS 1"][2..], stages[&1].mask());
    assert!(!files.keys().any(|name| name.starts_with("NEW")));
    Ok(())
}

#[test]
fn a_key_takes_less_than_a_frame_and_a_fill_less_than_ten() -> Result<()> {
    let image = disk::image(&Stages::from([(1, noise(1)), (2, noise(2))]))?;
    // The dearest cases: a full history, a row that lies in three blocks, and a message to clear.
    let crowded = "↑↑↑↑↑↑↑↑↑↑↑↑⇲".to_owned() + &"rg".repeat(60) + "⇱";
    let fills = "gb".repeat(50) + "q⌫↷⇥q⇥q⇥q⌫⌫";
    let cases = [
        ("cursor", "←↑→↓⇲⇱", [1.0, 1.0]),
        ("cell", &(crowded + " ⌫↷↷b⌫↷↷⌫"), [1.0, 2.0]),
        ("row", "z⌫e⌫↷↷⌫↷↑e⌫↑e⌫↑e⌫↑e⌫↑e⌫↷↷e", [1.0, 2.0]),
        ("stage", "↷+⇥↷-↷+", [1.0, 1.0]),
        ("question", " l⎋⎋n", [1.0, 1.0]),
        ("map", &fills, [10.0, 10.0]),
    ];
    for (standard, options, lines) in [("PAL", &[][..], 312), ("NTSC", &["-ntsc"], 263)] {
        let mut watch = Stopwatch::new(start_disk(&image, options)?, lines)?;
        for (what, keys, limits) in cases {
            let mut most = [0.0; 2];
            for key in keys.chars() {
                let [drawn, counted] = watch.time(key)?;
                most = [drawn.max(most[0]), counted.max(most[1])];
            }
            println!("{standard:4} {what:8} {most:.2?} frames");
            assert!(most[0] < limits[0] && most[1] < limits[1]);
        }
    }
    Ok(())
}

#[test]
#[ignore = "takes the picture in the manual"]
fn picture() -> Result<()> {
    let island = |x: i32, y: i32| {
        let coast = (x - 19).pow(2) + 4 * (y - 10).pow(2) + (x * 7 + y * 13) % 5 * 9;
        match coast {
            _ if (20..26).contains(&x) && (7..10).contains(&y) => {
                ['R', 'r'][usize::from(y == 8 && x % 5 != 0)]
            }
            _ if y == 12 && (8..22).contains(&x) => 's',
            ..190 => 'g',
            190..290 => 'b',
            290..345 => 'W',
            _ => 'w',
        }
    };
    let rows = (0..21).map(|y| String::from_iter((0..39).map(|x| island(x, y))) + "\n");
    let stages = Stages::from([(1, rows.collect::<String>().parse()?)]);
    let mut vice = start_disk(&disk::image(&stages)?, &[])?;
    type_keys(&mut vice, &("↓".repeat(12) + &"→".repeat(22) + "z →z ↓"))?;
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/images/editor-c64.png"
    );
    vice.screen()?.save(path.as_ref())
}
