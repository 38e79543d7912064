//! Makes the art and the sound, as files in `OUT_DIR`.

mod music;
mod pictures;

use bytecell_convert::cast::{Cast, Colors};
use bytecell_convert::{c64, mega65};
use bytecell_formats::c64::FIRST_PICTURE;
use bytecell_formats::mega65::PALETTE;
use std::path::Path;

fn write(name: &str, bytes: &[u8]) {
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&folder).join(name), bytes).expect("OUT_DIR is writable");
}

fn pages(background: [u8; 3]) -> Cast {
    Cast {
        colors: Colors::new(background, pictures::TEXT),
        ..Cast::default()
    }
}

fn main() {
    println!("cargo::rerun-if-changed=build");
    write("sound", &music::bank());

    let (mut art, (pixels, palette)) = (
        mega65::Art::new(&pages(pictures::TABLE)),
        pictures::layers(22),
    );
    for (index, colour) in palette.iter().enumerate() {
        for (channel, level) in colour.iter().enumerate() {
            art.far[usize::from(PALETTE) + 256 * channel + index] = level.rotate_left(4);
        }
    }
    write("mega65-records", &art.records);
    write("mega65-far", &art.far);
    write("mega65-layers", &pixels);

    const BLUE: [u8; 3] = [0x35, 0x28, 0x79];
    let [records, characters, _] = c64::Art::new(&pages(BLUE), c64::Budget::plain(1)).movable();
    write("c64-records", &records);
    write(
        "c64-characters",
        &[
            &characters[..8 * usize::from(FIRST_PICTURE)],
            &pictures::glyphs(),
        ]
        .concat(),
    );

    let (pixels, palette) = pictures::layers(18);
    write("picosystem-layers", &pixels);
    write("picosystem-palette", palette.as_flattened());
    if cfg!(feature = "picosystem") {
        println!("cargo::rustc-link-arg-bins=-Tlink.x");
    }
}
