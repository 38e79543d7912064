//! Embeds the map.

fn main() {
    bytecell_map::embed("world.txt");
}
