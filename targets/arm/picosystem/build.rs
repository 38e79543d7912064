//! Picks the memory map.

include!("../cortex-m-build.rs");

fn main() {
    use_memory_map(include_str!("../../../memory-maps/picosystem.ld"));
}
