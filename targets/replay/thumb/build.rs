//! Picks the memory map.

include!("../../arm/cortex-m-build.rs");

fn main() {
    use_memory_map(include_str!("../../../memory-maps/mps2.ld"));
}
