// For build scripts, through `include!`.

/// Links with `cortex-m-rt`'s script, which looks for a memory map called `memory.x`.
fn use_memory_map(map: &str) {
    let out = std::env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(format!("{out}/memory.x"), map).expect("OUT_DIR is writable");
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=build.rs");
}
