//! The real PicoSystem image, in rp2040js.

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

    pico.restart();
    pico.press("A");
    assert!(pico.picture.shows(&board(1, "")));
    assert_eq!(pico.lights(), [true, false]);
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
