//! A stack of objects that the build did not foresee never shows what is not there.

use anyhow::{Result, ensure};
use bytecell::{Cartridge, Engine, Events, Game, Input};
use bytecell_convert::c64::{Art, Budget};
use bytecell_convert::{Outfit, dress};
use bytecell_pipeline::Project;
use bytecell_shipped::games::{self, EXAMPLE, repository};
use bytecell_shipped::{inputs, on_all_cores, records};

use crate::published::{EVERY, beside_corpus};

/// So few stacks get a tile that a walk meets others.
const STACKS: usize = 2;
const TURNS: usize = 60;

/// Walks the last level as no rehearsal did, and counts the cells that lacked an object.
fn walk(project: &Project) -> Result<usize> {
    let (bytes, objects) = (project.compiled.cartridge(), project.compiled.objects());
    let cartridge = Cartridge::open(&bytes)?;
    let cast = dress::cast(&project.game, &Outfit::default(), cartridge, objects, "");
    let painter = Art::new(&cast, Budget::plain(STACKS)).painter;
    let mut memory = vec![0; cartridge.layout().bytes() as usize];
    let mut game = Game::new(Engine::new(cartridge).with_step_limit(1 << 18), &mut memory)?;
    let (_, entry) = project.levels().last().unwrap();
    let mut events = game.start(entry, b"unforeseen", &mut ())?;
    let (mut random, keys, mut lacking) = (fastrand::Rng::with_seed(77), inputs("UDLRA"), 0);
    for _ in 0..TURNS {
        let key = *random.choice(&keys).unwrap();
        events = game.press(
            if events.contains(Events::AGAIN) {
                Input::Tick
            } else {
                key
            },
            &mut (),
        );
        let board = game.board();
        for cell in board.cells() {
            let planes: Vec<u8> = (0..board.planes()).map(|it| board.get(cell, it)).collect();
            let is_there = |&id: &usize| board.field(cell, objects[id].field) == objects[id].value;
            let shown = painter.objects_shown(&planes);
            ensure!(shown.iter().all(is_there), "{planes:?} shows {shown:?}");
            lacking += usize::from((0..objects.len()).filter(is_there).count() > shown.len());
        }
    }
    Ok(lacking)
}

#[test]
fn the_example_shows_only_what_is_there() {
    assert!(walk(&games::open(&repository(EXAMPLE)).unwrap()).unwrap() > 0);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_published_games_shows_only_what_is_there() {
    let mut records = records::read(&beside_corpus("wild"), EVERY).unwrap();
    records.retain(|record| !record.maps.is_empty());
    let walks = on_all_cores(&records, |record| {
        walk(&games::open(&record.path).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", record.stem()))
    });
    assert!(2 * walks.iter().filter(|&&lacking| lacking > 0).count() > walks.len());
}
