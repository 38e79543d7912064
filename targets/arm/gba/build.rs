//! Picks the memory map.

fn main() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../memory-maps/gba.ld");
    println!("cargo::rustc-link-arg=-T{map}");
    println!("cargo::rerun-if-changed={map}");
}
