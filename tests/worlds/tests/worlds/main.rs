//! The worm, Bell Isles and blockers on emulated machines. Screens go to `target/screens`.

mod blockers;
mod cpus;
mod isles;
mod worm;

use bytecell_emulators::Screen;

fn save(screen: &Screen, name: &str) -> anyhow::Result<()> {
    let folder = bytecell_firmware_tests::checkout("target/screens");
    std::fs::create_dir_all(&folder)?;
    screen.save(&folder.join(format!("{name}.png")))
}
