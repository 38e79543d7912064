//! Full-colour hexagons and a mouse.

use crate::layers::{Canvas, Layers, cell_at};
use crate::statics::{self, Statics};
use bytecell::shell::Key;
use bytecell_hex::{Pointer, Table, words};
use bytecell_mega65::{Button, Mega65, Mouse};
use core::mem::MaybeUninit;

const WORDS: &str = words!(
    "Return, fire or click plays a stone\n\
     Z takes back   R restarts\n\
     L level   F1 music   ESC leaves"
);

static mut TABLE: MaybeUninit<Table<Mega65, Layers<Screen>, Statics>> = MaybeUninit::uninit();
static mut SOUND: [u8; made!("sound").len()] = *made!("sound");

struct Screen(Mouse);

impl Canvas<Mega65> for Screen {
    const WIDTH: u8 = 22;
    const CORNER: (u8, u8) = (17, 6);
    const LAYERS: &[u8] = made!("mega65-layers");

    fn blit(machine: &mut Mega65, pixels: &[u8], height: u8, left: u16, top: u8) {
        machine.blit(pixels, height, left, top);
    }

    fn pointer(&mut self) -> Option<Pointer> {
        let motion = self.0.poll()?;
        let key = motion.pressed.map(|button| match button {
            Button::Left => Key::ACTION,
            Button::Right => Key::UNDO,
        });
        Some(Pointer {
            cell: cell_at::<Mega65, Self>(motion.x, motion.y),
            key,
        })
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    let painter = Layers(Screen(Mouse::new()));
    // SAFETY: `main` runs once.
    let (table, thinker) = unsafe { statics::table(&raw mut TABLE, Mega65::new(), painter, WORDS) };
    let (machine, Layers(Screen(mouse))) = table.parts();
    Mega65::load(made!("mega65-far"));
    // SAFETY: the build script made the art and the sound, and nothing else uses them.
    unsafe { machine.start(made!("mega65-records").as_ptr(), (&raw mut SOUND).cast()) };
    mouse.start();
    let mut elapsed = 0;
    while table.step(thinker, elapsed).is_continue() {
        elapsed = table.parts().0.wait_for_frame();
    }
    let (machine, Layers(Screen(mouse))) = table.parts();
    mouse.stop();
    machine.stop();
}
