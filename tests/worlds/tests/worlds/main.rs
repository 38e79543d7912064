//! The worm, Bell Isles and blockers on emulated machines. Screens go to `target/screens`.

mod blockers;
mod cpus;
mod isles;
mod runtime;
mod worm;

use bytecell_emulators::Screen;

fn save(screen: &Screen, name: &str) -> anyhow::Result<()> {
    screen.save(&bytecell_firmware_tests::screen_file(name))
}
