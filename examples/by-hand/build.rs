//! Converts the pictures for the C64 and the MEGA65. A handheld draws them as they are.

#[allow(dead_code)]
#[path = "src/looks.rs"]
mod looks;

fn main() {
    bytecell_build::commodore_art(looks::LOOKS, [looks::WIDTH, looks::HEIGHT]);
    if cfg!(feature = "picosystem") {
        println!("cargo::rustc-link-arg-bins=-Tlink.x");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
