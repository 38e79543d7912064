//! Mistakes in the use of the library are refused, or asserted in a debug build.

use bytecell::{
    Board, Commands, Effects, Entry, Events, Field, Game, Input, Layout, Lent, NoSuchLevel, Rules,
    Storage,
};

/// Three cells, and a checkpoint in every turn.
struct Row(Layout);

impl Rules for Row {
    fn layout(&self) -> Layout {
        self.0
    }

    fn entry(&self, _: u16) -> Option<Entry> {
        Some(Entry::Level {
            width: 3,
            height: 1,
        })
    }

    fn lay_out<S: Storage>(&mut self, _: u16, _: &mut Board<S>) {}

    fn play<S: Storage>(&mut self, _: Input, _: &mut Board<S>, _: &mut Effects) -> Commands {
        Commands::CHECKPOINT
    }

    fn is_won<S: Storage>(&mut self, _: &mut Board<S>, _: &mut Effects) -> bool {
        false
    }
}

const PLAIN: Layout = Layout::new(3, 1, 1);

fn started(layout: Layout) -> Game<Lent<'static>, Row> {
    let mut game = Game::new(Row(layout), vec![0; 256].leak()).unwrap();
    game.start(0, b"", &mut ()).unwrap();
    game
}

#[test]
fn a_checkpoint_of_the_wrong_length_is_refused() {
    let mut game = started(PLAIN.with_checkpoints());
    for length in [0, 2, 4] {
        assert_eq!(game.resume(0, b"", 0..length, &mut ()), Err(NoSuchLevel));
        assert_eq!(game.board().cells().count(), 0);
        assert_eq!(game.press(Input::Up, &mut ()), Events::empty());
    }
    assert!(game.resume(0, b"", 0..3, &mut ()).is_ok());
    assert!(game.checkpoint().unwrap().eq(0..3));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "with_checkpoints"]
fn a_checkpoint_without_room_is_asserted() {
    started(PLAIN).press(Input::Up, &mut ());
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "no such plane"]
fn a_missing_plane_is_asserted() {
    started(PLAIN).edit(|board| board.set(board.first().unwrap(), 1, 1));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "does not fit its field"]
fn a_value_outside_its_field_is_asserted() {
    let field = Field {
        plane: 0,
        mask: 0b1100,
    };
    started(PLAIN).edit(|board| board.set_field(board.first().unwrap(), field, 1));
}
