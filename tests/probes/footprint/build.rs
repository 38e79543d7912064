//! Picks the memory map.

include!("../../../targets/arm/cortex-m-build.rs");

fn main() {
    use_memory_map(include_str!("../../../memory-maps/mps2.ld"));
}
