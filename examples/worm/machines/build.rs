//! Packs the levels, and prepares what each machine needs.

use std::{env, error::Error, fs, path::Path};
use worm::{COLUMNS, ROWS};
use worm_host::{LEVELS, pack, text};

fn main() -> Result<(), Box<dyn Error>> {
    let levels = text::read(LEVELS).map_err(|error| format!("levels.txt: {error}"))?;
    for (number, level) in (1..).zip(&levels) {
        if level.size().0 > usize::from(COLUMNS) || level.size().1 > usize::from(ROWS) {
            return Err(format!("levels.txt: level {number} is over {COLUMNS} by {ROWS}").into());
        }
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("levels.bin"), pack(&levels))?;
    fs::write(
        Path::new(&out).join("six-levels.bin"),
        pack(&levels[..levels.len().min(6)]),
    )?;

    // With no looks, that is the font and the sounds.
    #[cfg(any(feature = "c64", feature = "mega65"))]
    bytecell_build::commodore_art(&[], [1, 1]);

    let maps = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../../memory-maps");
    println!("cargo::rustc-link-search={}", maps.display());
    println!("cargo::rustc-link-arg-bin=worm-minimal=-Tmps2-bare.ld");
    println!("cargo::rustc-link-arg-bin=worm-picosystem=-Tlink.x");
    println!("cargo::rustc-link-arg-bin=worm-replay=-Tlink.x");
    println!(
        "cargo::rerun-if-changed={}",
        maps.join("mps2-bare.ld").display()
    );
    Ok(())
}
