//! The world on the host.

use bytecell::{Events, Game, Input, Lent};
use isles::cell::*;
use isles::{Isles, LAYOUT};

/// A line for each screen, up to the step that leaves it.
const SOLUTION: &str = include_str!("../solution.txt");

struct World {
    game: Game<Lent<'static>, Isles>,
    /// The grounds that arrows have flown over.
    overflown: Vec<u8>,
}

impl World {
    fn after(screens: usize, moves: &str) -> Self {
        let memory = vec![0; LAYOUT.bytes() as usize + 4096].leak();
        let mut game = Game::new(Isles::new(), memory).unwrap();
        game.start(1, &[], &mut ()).unwrap();
        let mut world = Self {
            game,
            overflown: Vec::new(),
        };
        world.play(&SOLUTION.lines().take(screens).collect::<String>());
        world.overflown.clear();
        world.play(moves);
        world
    }

    /// All that came of the moves.
    fn play(&mut self, moves: &str) -> Events {
        let mut all = Events::empty();
        for letter in moves.bytes() {
            let mut events = self
                .game
                .press(Input::from_letter(letter).unwrap(), &mut ());
            while events.contains(Events::AGAIN) {
                self.overflown
                    .push(self.find(|figure| figure & ARROW != 0)[0].1);
                events = self.game.press(Input::Tick, &mut ());
            }
            all |= events;
        }
        all
    }

    /// The place and the ground of some figures.
    fn find(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<((u8, u8), u8)> {
        let board = self.game.board();
        let cells = board
            .cells()
            .filter(|&cell| is_wanted(board.field(cell, FIGURE)));
        cells
            .map(|cell| (board.position(cell), board.field(cell, GROUND)))
            .collect()
    }

    fn archer(&self) -> ((u8, u8), u8) {
        self.find(|figure| figure & ARCHER != 0)[0]
    }

    fn crows(&self) -> Vec<((u8, u8), u8)> {
        self.find(|figure| figure == CROW)
    }
}

#[test]
fn the_solution_wins_with_its_last_arrow() {
    let moves: String = SOLUTION.lines().collect();
    let (most, last) = moves.split_at(moves.len() - 1);
    let mut world = World::after(0, "");
    assert!(!world.play(most).intersects(Events::WON | Events::RESTARTED));
    assert!(world.play(last).contains(Events::WON));
}

#[test]
fn water_stops_the_archer_but_not_an_arrow() {
    let world = World::after(0, "RUUURRRA");
    assert_eq!(world.archer(), ((4, 2), BEACH));
    assert_eq!(world.overflown, [WATER, WATER, WATER, BEACH]);
}

#[test]
fn a_bush_stops_the_archer_and_an_arrow() {
    assert_eq!(World::after(0, "UUU").archer(), ((3, 4), GRASS));
    assert_eq!(World::after(0, "DUA").overflown, [GRASS]);
}

#[test]
fn crows_fly_over_rock_and_water() {
    let mut world = World::after(1, "");
    assert!(world.crows().contains(&((20, 4), ROCK)));
    world.play("RR");
    assert!(world.crows().contains(&((19, 5), PATH)));
    assert!(World::after(4, "L").crows().contains(&((12, 13), WATER)));
}

#[test]
fn a_shut_gate_stops_the_archer_and_an_arrow() {
    let world = World::after(2, "RRRDDDDA");
    assert_eq!((world.archer().0, world.overflown.len()), ((27, 7), 0));
}

#[test]
fn only_the_mask_says_which_rock_blocks() {
    assert_eq!(World::after(3, "DRRRRRDD").archer(), ((32, 13), ROCK));
    assert_eq!(World::after(3, "DDDD").archer(), ((27, 12), GRASS));
}

#[test]
fn a_bell_changes_the_masks_and_undo_changes_them_back() {
    let across = "DDDRRRR";
    assert_eq!(
        World::after(0, &format!("RUUURA{across}")).archer(),
        ((8, 5), STONES)
    );
    assert_eq!(
        World::after(0, &format!("RUUURAZ{across}")).archer(),
        ((6, 5), BEACH)
    );
    let south = "LLLLLLLDDD";
    assert_eq!(
        World::after(2, &format!("RRRDRRRRRRRUA{south}")).archer().0,
        (27, 9)
    );
    assert_eq!(
        World::after(2, &format!("RRRDRRRRRRRUAZ{south}"))
            .archer()
            .0,
        (27, 7)
    );
}

#[test]
fn a_crow_drives_the_archer_back_to_the_last_bell_unless_it_is_shot() {
    let mut world = World::after(1, "RRRR");
    assert!(world.play("R").contains(Events::RESTARTED));
    assert_eq!((world.archer().0, world.crows().len()), ((4, 2), 4));
    world.play("ZA");
    assert_eq!((world.archer().0, world.crows().len()), ((16, 5), 3));
}
