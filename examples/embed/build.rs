fn main() {
    bytecell_build::embed("../harbour-hands/game.txt");

    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
}
