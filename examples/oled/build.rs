//! Compiles the game, and picks the memory map.

include!("../../targets/arm/cortex-m-build.rs");

fn main() {
    bytecell_build::embed("../harbour-hands/game.txt");
    use_memory_map(match cfg!(feature = "qemu") {
        true => include_str!("../../memory-maps/mps2.ld"),
        false => include_str!("../../memory-maps/nrf52840.ld"),
    });
    println!("cargo::rustc-link-arg=-Tdefmt.x");
}
