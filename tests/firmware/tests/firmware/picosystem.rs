//! The real PicoSystem image, in rp2040js.

use crate::mocks::{Chip, Flash, SECTOR};
use bytecell::saves::FlashSaves;
use bytecell::shell::Progress;
use bytecell::{Cartridge, Engine, Game};
use bytecell_firmware_tests::{Picture, compile, example, levels, pico::Pico, play, solutions};
use bytecell_pack::picosystem_uf2;
use std::{collections::BTreeSet, env, fs, path::PathBuf};

/// A level of the example after some moves.
fn board(level: usize, moves: &str) -> Picture {
    let (game, compiled) = example();
    let (entry, bytes, mut memory) = (levels(&game)[level], compiled.cartridge(), [0; 4096]);
    let cartridge = Cartridge::open(&bytes).unwrap();
    let mut game = Game::new(Engine::new(cartridge), &mut memory).unwrap();
    game.start(entry, b"1", &mut ()).unwrap();
    play(&mut game, moves);
    Picture::of_board(&game, cartridge)
}

#[test]
fn buttons_win_a_level_and_the_flash_remembers() {
    let (game, compiled) = example();
    let mut pico = Pico::from_uf2(&picosystem_uf2(&game, &compiled).unwrap().0);
    pico.picture.save("picosystem-title");
    assert_eq!(pico.lights(), [true, false]);
    pico.press("A");
    pico.picture.save("picosystem-message");
    pico.press("AA");
    assert!(pico.picture.shows(&board(0, "")));

    pico.press("R");
    assert!(pico.picture.shows(&board(0, "R")));
    assert!(
        pico.tones.iter().any(|hertz| (40..5000).contains(hertz)),
        "{:?}",
        pico.tones
    );
    pico.press("B");
    assert!(pico.picture.shows(&board(0, "")));
    pico.press("UY");
    assert!(pico.picture.shows(&board(0, "")));

    pico.press(solutions()[0]);
    pico.wait(700);
    pico.settle();
    pico.picture.save("picosystem-level");
    assert!(pico.picture.shows(&board(1, "")));
    assert!((50..=100).contains(&pico.longest_pulse()));
    assert!(pico.erased().is_empty(), "the flash was blank");

    pico.restart();
    pico.press("A");
    assert!(pico.picture.shows(&board(1, "")));
    assert_eq!(pico.lights(), [true, false]);
}

#[test]
fn the_title_page_steps_through_the_volumes() {
    let (game, compiled) = example();
    let mut pico = Pico::from_uf2(&picosystem_uf2(&game, &compiled).unwrap().0);
    pico.wait(1000);
    pico.longest_pulse();
    let pulses = [(); 3].map(|()| {
        pico.press("Y");
        pico.wait(200);
        pico.longest_pulse()
    });
    assert_eq!(pulses, [20, 0, 100]);
}

#[test]
fn a_save_of_the_first_release_is_read_above_12_mb_and_left_there() {
    const AREA: usize = 128 << 10;
    let (game, compiled) = example();
    let mut flash = Pico::flash_of(&picosystem_uf2(&game, &compiled).unwrap().0);
    let cartridge = Cartridge::open(&flash[64 << 10..]).unwrap();
    let (number, layout) = (cartridge.checksum(), cartridge.layout());
    let saved_by = |number, level| {
        let (chip, reached) = (Chip::new(AREA / SECTOR as usize), level);
        let mut saves = FlashSaves::open(Flash(&chip), 0..AREA as u32, number, &layout).unwrap();
        let no_checkpoint = None::<std::iter::Empty<u8>>;
        (saves.write(Progress { level, reached }, no_checkpoint)).unwrap();
        chip.into_inner().bytes
    };
    // That release took the first free one of 64 areas, from where the game's number points.
    let first = number as usize % 64;
    flash.resize((8 << 20) + first * AREA, 0xff);
    for _ in first..32 {
        flash.extend(saved_by(!number, 5));
    }
    flash.extend(saved_by(number, 2));

    let mut pico = Pico::from_flash(&flash);
    pico.press("A");
    while !pico.picture.shows(&board(2, "")) {
        assert!(
            pico.pixels_sent < 20 * 240 * 240,
            "the third level never comes"
        );
        pico.press("A");
    }
    assert!(pico.erased().iter().all(|&sector| sector < 12 << 20));
}

#[test]
fn a_game_too_large_gets_the_figure_and_the_limit() {
    let source = bytecell_firmware_tests::example_source();
    let source = source.replace("(Nobody swims on duty.)", "[ action Goat ] -> checkpoint");
    let row = format!("{}\n", ".".repeat(250));
    let (game, compiled) =
        compile(format!("{source}\n1.{}{}", &row[2..], row.repeat(249)).as_bytes());
    let error = picosystem_uf2(&game, &compiled).unwrap_err().to_string();
    let needed = compiled.layout().bytes() + 8192;
    assert!(
        error.contains(&format!(
            "needs {needed} bytes for RAM, and the limit is 245760"
        )),
        "{error}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn the_games_of_the_corpus_build() {
    let corpus = PathBuf::from(env::var_os("BYTECELL_CORPUS").expect("set BYTECELL_CORPUS"));
    let source = |trace: std::io::Result<fs::DirEntry>| {
        let trace: serde_json::Value =
            serde_json::from_slice(&fs::read(trace.unwrap().path()).unwrap()).unwrap();
        corpus.join(trace["source"].as_str().unwrap())
    };
    let sources: BTreeSet<_> = fs::read_dir(corpus.join("games"))
        .unwrap()
        .map(source)
        .collect();
    let builds = |source: &&PathBuf| {
        let (game, compiled) = compile(&fs::read(source).unwrap());
        picosystem_uf2(&game, &compiled)
            .inspect_err(|error| println!("{}: {error}", source.display()))
            .is_ok()
    };
    let built = sources.iter().filter(builds).count();
    println!("{built} of {} build", sources.len());
    assert!(built != 0 && built * 100 >= sources.len() * 95);
}
