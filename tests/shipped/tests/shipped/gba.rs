//! The Game Boy Advance's ROM, in mGBA.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use bytecell_pack::GbaRom;
use bytecell_pipeline::Project;
use bytecell_shipped::gba::{Gba, button};
use bytecell_shipped::mgba::{Button, SCREEN};
use bytecell_shipped::records::{self, Record};
use bytecell_shipped::{games, inputs, on_all_cores};

fn example() -> Project {
    games::open(&games::repository("examples/harbour-hands/game.txt")).unwrap()
}

/// A new game with more for its prelude and rules, and one level that cannot be won.
fn with_level(prelude: &str, rules: &str, level: &str) -> Project {
    let text = fs::read_to_string(games::repository("tools/cli/src/template/game.txt")).unwrap();
    let (head, _) = text.split_once("WINCONDITIONS").unwrap();
    let head = head.replacen("RULES\n======\n", &format!("RULES\n{rules}\n"), 1);
    games::compile(
        "game",
        format!("{prelude}\n{head}WINCONDITIONS\n\nLEVELS\n\n{level}").as_bytes(),
    )
    .unwrap()
}

/// Walls here and there, and a clear square around the player, in the middle.
fn field([width, height]: [usize; 2]) -> String {
    let cell = |x: usize, y: usize| match [x.abs_diff(width / 2), y.abs_diff(height / 2)] {
        [0, 0] => 'p',
        [across, down] if across.max(down) > 1 && (x * x + 3 * y).is_multiple_of(5) => '#',
        _ => '.',
    };
    let row = |y| (0..width).map(move |x| cell(x, y)).chain(['\n']);
    (0..height).flat_map(row).collect()
}

/// Leaves the screen in `target/screens`, for people to look at.
fn save(gba: &Gba<'_>, name: &str) {
    let folder = games::repository("target/screens");
    fs::create_dir_all(&folder).unwrap();
    let file = fs::File::create(folder.join(format!("gba-{name}.png"))).unwrap();
    let mut png = png::Encoder::new(file, SCREEN[0] as u32, SCREEN[1] as u32);
    png.set_color(png::ColorType::Rgb);
    let parts = gba.machine.picture().into_flattened();
    let parts: Vec<_> = parts.iter().map(|part| part << 3 | part >> 2).collect();
    png.write_header()
        .unwrap()
        .write_image_data(&parts)
        .unwrap();
}

fn shot(rom: &GbaRom, level: u16, moves: &str) -> Vec<[u8; 3]> {
    let shot: bytecell_convert::Picture = rom.shot(level, &inputs(moves)).unwrap();
    let pixel = |at| {
        shot.at(at % SCREEN[0], at / SCREEN[0])
            .unwrap()
            .map(|part| part >> 3)
    };
    (0..SCREEN[0] * SCREEN[1]).map(pixel).collect()
}

#[track_caller]
fn assert_shows(gba: &Gba<'_>, rom: &GbaRom, level: u16, moves: &str) {
    if gba.machine.picture() != shot(rom, level, moves) {
        save(gba, "differs");
        panic!("level {level} after {moves:?} is not as `shot` has it; see target/screens");
    }
}

fn play(gba: &mut Gba<'_>, moves: &str) {
    for letter in moves.chars() {
        gba.tap(button(letter)).unwrap();
    }
}

#[test]
fn buttons_win_the_example_and_a_restart_finds_the_save() {
    let project = example();
    let rom = project.gba_rom().unwrap();
    let solutions =
        fs::read_to_string(games::repository("examples/harbour-hands/game.solutions")).unwrap();
    let solutions = solutions.lines().filter(|line| !line.starts_with('#'));
    let solutions: Vec<_> = solutions
        .filter_map(|line| line.split(' ').nth(1))
        .collect();
    // A new cartridge's memory may hold anything.
    let junk: Vec<u8> = (0..32 * 1024u32).map(|at| ((at * at) >> 3) as u8).collect();
    let mut gba = Gba::start(&project, &rom, Some(&junk)).unwrap();
    gba.machine.frame(None);
    save(&gba, "title");
    gba.tap(Button::A).unwrap();
    save(&gba, "message");
    for (level, moves) in (0..).zip(&solutions) {
        gba.pass_pages().unwrap();
        if level == 3 {
            let sram = gba.machine.sram().to_vec();
            gba = Gba::start(&project, &rom, Some(&sram)).unwrap();
            gba.pass_pages().unwrap();
        }
        assert_shows(&gba, &rom, level, "");
        let (most, last) = moves.split_at(moves.len() - 1);
        let most = format!("{}XZZ{}", &most[..1], most);
        play(&mut gba, &most);
        assert_shows(&gba, &rom, level, &most);
        save(&gba, &format!("level{}", level + 1));
        play(&mut gba, last);
    }
    assert!(solutions.len() >= 12 && !gba.status().is_level);
    save(&gba, "ending");
}

#[test]
fn the_header_is_one_that_the_bios_takes_once_it_has_the_logo() {
    let rom = example().gba_rom().unwrap().bytes;
    assert_eq!(&rom[0xa0..0xac], b"HARBOUR HAND");
    let sum = rom[0xa0..=0xbd]
        .iter()
        .map(|&it| u32::from(it))
        .sum::<u32>();
    assert_eq!((rom[0xb2], (sum + 0x19) % 256), (0x96, 0));
    assert!(rom[4..0xa0].iter().all(|&it| it == 0));
    assert!(
        rom.chunks(4)
            .zip(rom.chunks(4).skip(1))
            .any(|it| it == (b"SRAM", b"_V11"))
    );
}

#[test]
fn every_magnification_shows_as_the_shot_does() {
    for size in [
        [6, 4],
        [8, 5],
        [9, 6],
        [12, 8],
        [16, 10],
        [24, 16],
        [26, 17],
        [48, 32],
        [70, 50],
    ] {
        let project = with_level("", "", &field(size));
        let rom = project.gba_rom().unwrap();
        let mut gba = Gba::start(&project, &rom, None).unwrap();
        gba.pass_pages().unwrap();
        play(&mut gba, "UL");
        assert_shows(&gba, &rom, 0, "UL");
    }
}

#[test]
fn a_move_glides_and_a_scroll_shows_whole() {
    let frames = |prelude: &str, letter: &str| {
        let project = with_level(prelude, "", &field([40, 30]));
        let rom = project.gba_rom().unwrap();
        let mut gba = Gba::start(&project, &rom, None).unwrap();
        gba.pass_pages().unwrap();
        let mut seen = BTreeSet::new();
        for frame in 0..10 {
            gba.machine
                .frame(letter.chars().map(button).next().filter(|_| frame == 0));
            seen.insert(gba.machine.picture());
        }
        assert!(seen.contains(&shot(&rom, 0, "")));
        assert_shows(&gba, &rom, 0, letter);
        seen.len()
    };
    for letter in ["U", "D", "L", "R"] {
        assert_eq!(frames("", letter), 5, "before, three on the way, and after");
        assert_eq!(frames("zoomscreen 21x15", letter), 2, "before and after");
    }
}

#[test]
fn a_checkpoint_outlasts_the_power() {
    let project = with_level("", "[ action Player ] -> checkpoint", &field([9, 6]));
    let rom = project.gba_rom().unwrap();
    let mut gba = Gba::start(&project, &rom, None).unwrap();
    gba.pass_pages().unwrap();
    play(&mut gba, "UAL");
    let mut gba = Gba::start(&project, &rom, Some(gba.machine.sram())).unwrap();
    gba.pass_pages().unwrap();
    assert_shows(&gba, &rom, 0, "U");
}

#[test]
fn the_tune_plays_until_it_is_switched_off_and_effects_go_on() {
    let project = example();
    let rom = project.gba_rom().unwrap();
    let mut gba = Gba::start(&project, &rom, None).unwrap();
    let loudness = |gba: &mut Gba<'_>, frames| {
        gba.machine.take_sound();
        (0..frames).for_each(|_| gba.machine.frame(None));
        let sound = gba.machine.take_sound();
        sound
            .iter()
            .max()
            .unwrap()
            .abs_diff(*sound.iter().min().unwrap())
    };
    assert!(loudness(&mut gba, 60) > 2000);
    gba.pass_pages().unwrap();
    gba.tap(Button::R).unwrap();
    loudness(&mut gba, 120);
    assert!(loudness(&mut gba, 30) < 50);
    gba.press(Button::Right).unwrap();
    assert!(loudness(&mut gba, 15) > 1000);
}

fn corpus() -> PathBuf {
    env::var_os("BYTECELL_CORPUS")
        .expect("set BYTECELL_CORPUS")
        .into()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_press_in_heroes_takes_one_frame() {
    let project = games::open(&corpus().join("heroes/heroes1.txt")).unwrap();
    let rom = project.gba_rom().unwrap();
    let lines = fs::read_to_string(corpus().join("heroes/heroes1-moves.txt")).unwrap();
    let mut frames = Vec::new();
    for (level, moves) in lines.lines().filter_map(|line| line.split_once('\t')) {
        let mut gba = Gba::start(&project, &rom, None).unwrap();
        gba.go_to(level.parse::<usize>().unwrap() - 1).unwrap();
        frames.extend(moves.chars().map(|it| gba.tap(button(it)).unwrap()));
    }
    println!("{} presses", frames.len());
    assert_eq!(frames.iter().max(), Some(&1));
}

/// Whether it builds, and the frames of each press of its middle walk if buttons can repeat that.
fn walk(record: &Record) -> Result<(bool, Vec<usize>)> {
    let project = games::open(&record.path)?;
    let Ok(rom) = project.gba_rom() else {
        return Ok((false, Vec::new()));
    };
    let walk = record
        .middle_walk()
        .filter(|it| Gba::can_repeat(&project, it));
    let frames = walk.map(|walk| Gba::start(&project, &rom, None)?.walk(walk));
    Ok((true, frames.transpose()?.unwrap_or_default()))
}

/// `BYTECELL_EVERY=1` plays them all.
#[test]
#[ignore = "needs the corpus"]
fn corpus_of_published_games_agrees_in_mgba() {
    let every = env::var("BYTECELL_EVERY").map_or(24, |it| it.parse().unwrap());
    let mut records = records::read(&corpus().join("../wild"), every).unwrap();
    records.retain(|record| !record.maps.is_empty());
    let (mut built, mut walks, mut faults) = (0, Vec::new(), String::new());
    for (record, walked) in records.iter().zip(on_all_cores(&records, walk)) {
        match walked {
            Ok((builds, frames)) => {
                built += usize::from(builds);
                walks.extend(Some(frames).filter(|it| !it.is_empty()));
            }
            Err(error) => faults += &format!("{}: {error:#}\n", record.stem()),
        }
    }
    let typical = |frames: &&Vec<usize>| frames.iter().sum::<usize>() <= 2 * frames.len();
    let always = |frames: &&Vec<usize>| frames.iter().all(|&it| it <= 2);
    let (typical, always) = (
        walks.iter().filter(typical).count(),
        walks.iter().filter(always).count(),
    );
    println!(
        "{built} of {} build, and {} agree; a press takes at most two frames on average in {typical}, and always in {always}",
        records.len(),
        walks.len()
    );
    assert!(faults.is_empty(), "{faults}");
    assert!(10 * built >= 9 * records.len() && 2 * walks.len() >= built);
    assert!(3 * typical >= 2 * walks.len());
}
