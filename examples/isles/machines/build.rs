//! Converts the pictures for the C64. A handheld draws them as they are.

fn main() {
    #[cfg(feature = "c64")]
    bytecell_build::commodore_art(isles::LOOKS, [isles::SCREEN.x, isles::SCREEN.y]);
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rerun-if-changed=build.rs");
}
