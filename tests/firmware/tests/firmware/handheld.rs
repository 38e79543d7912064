//! The handheld layer on mock hardware.

use crate::mocks::{Chip, Flash, SECTOR, Screen};
use bytecell::handheld::{
    Buttons, Error, FlashSaves, Handheld, Inputs, Keeper, Parts, SaveError, Speaker,
};
use bytecell::shell::{Key, Setup, Stage, Stroke};
use bytecell::{Cartridge, Engine, Game, Lent};
use bytecell_firmware_tests::{Picture, compile, example, solutions};
use embedded_graphics::pixelcolor::{BinaryColor, PixelColor, Rgb888};
use embedded_hal::{delay::DelayNs, digital};
use std::cell::{Cell, RefCell};

#[derive(Clone, Copy)]
struct Clock(&'static Inputs);

impl DelayNs for Clock {
    fn delay_ns(&mut self, nanoseconds: u32) {
        self.0.pass((nanoseconds / 1_000_000) as u8);
    }
}

#[derive(Clone, Copy)]
struct Tones(&'static RefCell<Vec<u16>>);

impl Speaker for Tones {
    fn tone(&mut self, hertz: u16) {
        self.0.borrow_mut().push(hertz);
    }
}

struct Rig<C: PixelColor + Into<Rgb888>, K> {
    handheld: Handheld<'static, Screen<C>, Tones, K, Cartridge<'static>>,
    game: Game<Lent<'static>, Engine<'static>>,
    clock: Clock,
    tones: Tones,
}

impl<C: PixelColor + Into<Rgb888> + From<Rgb888>, K: Keeper> Rig<C, K> {
    fn new(cartridge: Cartridge<'static>, display: Screen<C>, saves: K) -> Self {
        let (inputs, speaker) = (Box::leak(Box::default()), Tones(Box::leak(Box::default())));
        let mut rig = Self {
            handheld: Handheld::new(
                Parts {
                    display,
                    inputs,
                    speaker,
                    saves,
                },
                cartridge,
                Setup::of(cartridge),
            ),
            game: Game::new(Engine::new(cartridge), vec![0; 8192].leak()).unwrap(),
            clock: Clock(inputs),
            tones: speaker,
        };
        rig.wait(1);
        rig
    }

    fn frame(&mut self) -> Result<(), Error<&'static str, K::Error>> {
        self.handheld.frame(&mut self.game, &mut self.clock)
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| assert!(self.frame().is_ok()));
    }

    fn tap(&mut self, letter: char) {
        let key = Key(" UDLRAZX".find(letter).unwrap() as u8);
        assert!(
            [true, false]
                .into_iter()
                .all(|is_down| self.clock.0.push(Stroke { key, is_down }))
        );
    }

    fn play(&mut self, letters: &str) {
        for letter in letters.chars() {
            self.tap(letter);
            self.wait(80);
        }
    }

    fn go_to_level(&mut self) {
        while self.handheld.stage() != Stage::Level {
            self.play("A");
        }
    }

    fn shows_the_board(&mut self) -> bool {
        let board = Picture::of_board(&self.game, self.game.rules().cartridge());
        self.handheld.display().picture.shows(&board)
    }
}

fn cartridge(
    (game, compiled): (
        bytecell_puzzlescript::model::Game,
        bytecell_compiler::Compiled,
    ),
) -> Cartridge<'static> {
    Cartridge::open(bytecell_convert::handheld::cartridge(&game, &compiled).leak()).unwrap()
}

fn colour() -> Screen<Rgb888> {
    Screen::new(160, 128)
}

#[test]
fn the_display_matches_the_board_after_every_move_of_the_whole_game() {
    let mut rig = Rig::new(cartridge(example()), colour(), ());
    assert!(solutions().len() >= 12);
    for moves in solutions() {
        rig.go_to_level();
        let (most, last) = moves.split_at(moves.len() - 1);
        for letter in format!("{most}XZ").chars() {
            rig.play(&letter.to_string());
            assert!(rig.shows_the_board(), "{letter} of {moves}");
        }
        rig.play(last);
    }
    rig.play("A");
    assert_eq!(rig.handheld.stage(), Stage::Ending);
}

#[test]
fn a_step_glides_and_draws_only_its_two_cells() {
    let mut rig = Rig::new(cartridge(example()), colour(), ());
    rig.go_to_level();
    rig.tap('U');
    let mut tops = Vec::new();
    for _ in 0..6 {
        rig.handheld.display().pixels_drawn = 0;
        rig.wait(1);
        let Screen {
            picture,
            pixels_drawn,
            ..
        } = rig.handheld.display();
        assert!(*pixels_drawn <= 2 * 20 * 20);
        tops.extend(
            picture
                .pixels
                .iter()
                .position(|&pixel| pixel == [0xff; 3])
                .map(|at| at / picture.width),
        );
    }
    tops.dedup();
    assert!(
        tops.len() >= 4 && tops.is_sorted_by(|a, b| a > b),
        "{tops:?}"
    );
    assert!(rig.shows_the_board());
}

#[test]
fn a_monochrome_display_shows_every_thing_differently() {
    let mut rig = Rig::new(
        cartridge(example()),
        Screen::<BinaryColor>::new(128, 64),
        (),
    );
    rig.go_to_level();
    let picture = &rig.handheld.display().picture;
    let cell = |(x, y): (usize, usize)| -> Vec<_> {
        (0..100)
            .map(|at| picture.pixels[(7 + 10 * y + at / 10) * 128 + 24 + 10 * x + at % 10])
            .collect()
    };
    // Floor, wall, goat, crate and mark.
    let cells =
        std::collections::BTreeSet::from([(1, 1), (0, 0), (2, 2), (3, 2), (6, 1)].map(cell));
    assert_eq!(cells.len(), 5);
    assert_eq!(cell((1, 1)), [[0; 3]; 100]);
}

#[test]
fn a_display_of_any_size_is_safe() {
    for (width, height) in [(0, 0), (1, 1), (4, 300), (30, 20), (1400, 9)] {
        let mut rig = Rig::new(
            cartridge(example()),
            Screen::<Rgb888>::new(width, height),
            (),
        );
        rig.play("ADAUAAAAAAAADRZX");
    }
}

#[test]
fn a_cue_sounds_and_then_stops() {
    let mut rig = Rig::new(cartridge(example()), colour(), ());
    rig.go_to_level();
    assert!(rig.tones.0.borrow().is_empty());
    rig.play("R");
    let tones = rig.tones.0.borrow();
    assert!(
        tones.len() > 2 && tones[0] != 0 && tones.last() == Some(&0),
        "{tones:?}"
    );
}

#[test]
fn a_failing_display_or_flash_is_an_error_and_the_game_goes_on() {
    let (cartridge, chip) = (cartridge(example()), Chip::new(2));
    let saves = FlashSaves::open(Flash(&chip), 0..2 * SECTOR, 1, &cartridge.layout()).unwrap();
    let mut rig = Rig::new(cartridge, colour(), saves);
    rig.go_to_level();
    rig.handheld.display().is_broken = true;
    rig.tap('D');
    assert_eq!(rig.frame(), Err(Error::Display("broken")));
    rig.handheld.display().is_broken = false;
    rig.wait(10);
    assert!(rig.shows_the_board());

    rig.play("RUULU");
    chip.borrow_mut().power = 0;
    rig.tap('R');
    let error = (0..200).find_map(|_| rig.frame().err());
    assert!(matches!(error, Some(Error::Saves(SaveError::Flash(_)))));
    assert_eq!(
        (rig.handheld.stage(), rig.handheld.progress().level),
        (Stage::Level, 1)
    );
}

#[test]
fn a_checkpoint_outlasts_the_power() {
    let source = bytecell_firmware_tests::example_source();
    let source = source.replace("(Nobody swims on duty.)", "[ action Goat ] -> checkpoint");
    let (cartridge, chip) = (cartridge(compile(source.as_bytes())), Chip::new(2));
    let boot = || {
        let saves = FlashSaves::open(Flash(&chip), 0..2 * SECTOR, 1, &cartridge.layout()).unwrap();
        let mut rig = Rig::new(cartridge, colour(), saves);
        rig.go_to_level();
        rig
    };
    let mut rig = boot();
    let fresh = rig.handheld.display().picture.clone();
    rig.play("RDA");
    let saved = rig.handheld.display().picture.clone();
    rig.play("L");
    assert!(saved != fresh && boot().handheld.display().picture == saved);
}

struct Pin<'a>(&'a Cell<bool>);

impl digital::ErrorType for Pin<'_> {
    type Error = std::convert::Infallible;
}

impl digital::InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, Self::Error> {
        Ok(!self.0.get())
    }

    fn is_low(&mut self) -> Result<bool, Self::Error> {
        Ok(self.0.get())
    }
}

#[test]
fn a_bouncing_press_is_one_step_and_a_held_one_repeats() {
    // The goat's column after a button for "right" has had these levels, one each millisecond.
    let column_after = |levels: &str| {
        let mut rig = Rig::new(cartridge(example()), colour(), ());
        rig.go_to_level();
        rig.play("D");
        let is_down = Cell::new(false);
        let mut buttons = Buttons::new([(Pin(&is_down), Key::RIGHT)]);
        for sixteen in format!("{levels}{}", "0".repeat(200)).as_bytes().chunks(16) {
            for &level in sixteen {
                is_down.set(level == b'1');
                let Ok(()) = buttons.sample(1, rig.clock.0);
            }
            rig.wait(1);
        }
        let (cartridge, board) = (rig.game.rules().cartridge(), rig.game.board());
        let goat = cartridge.player_objects().next().unwrap();
        board
            .position(board.cells().find(|&cell| goat.is_in(board, cell)).unwrap())
            .0
    };
    assert_eq!(column_after("0110100"), 2);
    assert_eq!(column_after("10110111111111111011111111001011"), 3);
    assert_eq!(column_after(&"1".repeat(470)), 5);
}

#[test]
fn a_redraw_brings_back_whatever_showed() {
    let mut rig = Rig::new(cartridge(example()), colour(), ());
    for letters in ["", "DDAD", "LUUA", "AAD"] {
        rig.play(letters);
        let (before, tones) = (
            rig.handheld.display().picture.clone(),
            rig.tones.0.borrow().len(),
        );
        rig.handheld.display().picture.pixels.fill([1, 2, 3]);
        rig.handheld.redraw();
        assert!(!rig.handheld.may_sleep());
        rig.wait(1);
        assert!(rig.handheld.display().picture == before, "{letters}");
        assert_eq!(rig.tones.0.borrow().len(), tones);
    }
    assert_eq!(rig.handheld.stage(), Stage::Level);
}

/// A delay that tells nobody of the time.
struct Silent;

impl DelayNs for Silent {
    fn delay_ns(&mut self, _: u32) {}
}

#[test]
fn strokes_alone_win_a_level_with_frames_only_while_it_may_not_sleep() {
    let (cartridge, inputs, mut memory) = (cartridge(example()), Inputs::new(), [0; 4096]);
    let mut game = Game::new(Engine::new(cartridge), &mut memory).unwrap();
    let parts = Parts {
        display: colour(),
        inputs: &inputs,
        speaker: (),
        saves: (),
    };
    let mut handheld = Handheld::new(parts, cartridge, Setup::of(cartridge));
    for letter in format!(" AAA{}", solutions()[0]).chars() {
        let key = Key(" UDLRA".find(letter).unwrap() as u8);
        assert!([true, false].map(|is_down| inputs.push(Stroke { key, is_down })) == [true; 2]);
        let sleeps = (0..500).any(|_| {
            handheld.frame(&mut game, &mut Silent).unwrap();
            handheld.may_sleep()
        });
        assert!(sleeps, "{letter}");
    }
    assert_eq!(handheld.progress().level, 1);
    let board = Picture::of_board(&game, cartridge);
    assert!(handheld.display().picture.shows(&board));
}

#[test]
fn restart_mutes_on_the_title_page() {
    let mut rig = Rig::new(cartridge(example()), colour(), ());
    rig.play("X");
    let before = rig.tones.0.borrow().len();
    rig.go_to_level();
    rig.play("R");
    assert_eq!(rig.tones.0.borrow().len(), before);
}

#[test]
fn its_errors_are_errors() {
    let error: Box<dyn std::error::Error> = Box::new(Error::<_, ()>::Display("broken"));
    assert_eq!(error.to_string(), "the display failed: \"broken\"");
}
