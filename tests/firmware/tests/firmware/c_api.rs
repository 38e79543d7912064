//! The C API, from C.

use bytecell_emulators::{Boot, Vice};
use bytecell_firmware_tests::{Program, checkout, compile, example, levels, qemu, run, solutions};
use bytecell_mos::cross_cargo;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const THUMB: &str = "thumbv6m-none-eabi";

fn library(target: Option<&str>) -> PathBuf {
    let mut cargo = target.map_or_else(
        || Command::new(env!("CARGO")),
        |target| cross_cargo("build", target).unwrap(),
    );
    cargo.args(target.is_none().then_some("build")).args([
        "--release",
        "--features",
        "prove-no-panic",
    ]);
    run(cargo
        .current_dir(checkout("targets/c-api"))
        .env("CARGO_TARGET_DIR", checkout("targets/target")));
    checkout("targets/target")
        .join(target.unwrap_or(""))
        .join("release/libbytecell_c.a")
}

/// For the host, with AddressSanitizer's checks in the Rust code too. C brings the runtime.
fn sanitized_library() -> PathBuf {
    let host = run(Command::new("rustc").args(["--print", "host-tuple"]));
    let host = String::from_utf8(host).unwrap();
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "--target", host.trim()])
        .current_dir(checkout("targets/c-api"))
        .env("CARGO_TARGET_DIR", checkout("targets/target"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", "-Zsanitizer=address -Zexternal-clangrt"));
    checkout("targets/target")
        .join(host.trim())
        .join("release/libbytecell_c.a")
}

fn compiler(name: &str, source: &str) -> Command {
    let mut compiler = Command::new(name);
    compiler
        .args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-Os", "-I"])
        .arg(checkout("targets/c-api/include"));
    compiler.arg(checkout(source));
    compiler
}

/// clang, about to compile an example that includes `wins.h`.
fn freestanding(source: &str, moves: &str, folder: &Path) -> Command {
    let (game, compiled) = example();
    let bytes: String = compiled
        .cartridge()
        .iter()
        .map(|byte| format!("{byte},"))
        .collect();
    fs::write(folder.join("game.inc"), bytes).unwrap();
    let mut clang = compiler("clang", source);
    clang
        .current_dir(folder)
        .args(["-ffreestanding", "-I."])
        .arg(format!("-DENTRY={}", levels(&game)[0]))
        .arg(format!("-DMOVES=\"{moves}\""));
    clang
}

fn host_program(source: &str, library: PathBuf, folder: &Path) -> Command {
    let program = folder.join("program");
    run(compiler("cc", source)
        .arg(library)
        .args(["-fsanitize=address,undefined", "-Wl,--gc-sections", "-o"])
        .arg(&program));
    let mut program = Command::new(program);
    program
        .env("ASAN_OPTIONS", "detect_leaks=0")
        .current_dir(folder);
    program
}

#[test]
fn the_header_is_what_cbindgen_makes() {
    let config = cbindgen::Config::from_file(checkout("targets/c-api/cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new()
        .with_config(config)
        .with_src(checkout("targets/c-api/src/lib.rs"));
    let (mut header, path) = (Vec::new(), checkout("targets/c-api/include/bytecell.h"));
    builder.generate().unwrap().write(&mut header);
    if env::var_os("BLESS").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == header,
        "run this test with BLESS=1"
    );
}

#[test]
fn the_host_example_wins_a_level() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), example().1.cartridge()).unwrap();
    let said = run(
        host_program("examples/c/host.c", library(None), folder.path())
            .args(["game", solutions()[0]]),
    );
    let said = String::from_utf8(said).unwrap();
    assert!(
        said.starts_with("D changes 2 cells\n") && said.ends_with("R changes 2 cells\nwon\n"),
        "{said}"
    );
}

#[test]
fn a_debug_build_links_and_plays() {
    run(Command::new(env!("CARGO"))
        .arg("build")
        .current_dir(checkout("targets/c-api"))
        .env("CARGO_TARGET_DIR", checkout("targets/target")));
    let (folder, library) = (
        tempfile::tempdir().unwrap(),
        checkout("targets/target/debug/libbytecell_c.a"),
    );
    fs::write(folder.path().join("game"), example().1.cartridge()).unwrap();
    let mut program = host_program("examples/c/host.c", library, folder.path());
    assert!(run(program.args(["game", solutions()[0]])).ends_with(b"won\n"));
}

#[test]
fn every_function_answers_and_refuses_as_it_should() {
    let source = bytecell_firmware_tests::example_source();
    let source = source.replace(
        "(Nobody swims on duty.)",
        "[ action Goat ] -> checkpoint message Kept",
    );
    let source = format!("zoomscreen 5x3\nrealtime_interval 0.25\nnorepeat_action\n{source}");
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("game"),
        compile(source.as_bytes()).1.cartridge(),
    )
    .unwrap();
    assert_eq!(
        run(&mut host_program(
            "tests/firmware/tests/firmware/c_api.c",
            sanitized_library(),
            folder.path()
        )),
        b"done\n"
    );
}

/// The library's panic handler calls a symbol that nothing defines, and every function is kept, so
/// this links only if none can panic. With no C library, it also shows that none allocates.
#[test]
fn the_thumb_example_links_with_no_way_to_panic_and_wins_a_level() {
    let folder = tempfile::tempdir().unwrap();
    let header = fs::read_to_string(checkout("targets/c-api/include/bytecell.h")).unwrap();
    let functions = header
        .lines()
        .filter_map(|line| line.strip_prefix("BytecellStatus ")?.split('(').next());
    let kept: Vec<_> = functions
        .map(|name| format!("--undefined={name}"))
        .collect();
    assert!(kept.len() >= 12);

    let wins = |moves: &str| {
        run(freestanding("examples/c/thumb.c", moves, folder.path())
            .args([&format!("--target={THUMB}"), "-c"]));
        let mut linker = Command::new("ld.lld");
        linker
            .current_dir(&folder)
            .args(["--gc-sections", "thumb.o", "-o", "thumb.elf"])
            .args(&kept);
        linker
            .arg(library(Some(THUMB)))
            .arg("-L")
            .arg(checkout("memory-maps"));
        run(linker.arg("-T").arg(checkout("examples/c/thumb.ld")));
        qemu("mps2-an385", &folder.path().join("thumb.elf"))
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(wins(solutions()[0]) && !wins("DR"));
}

#[test]
#[ignore = "needs llvm-mos"]
fn the_c64_example_goes_through_llvm_mos_and_wins_a_level() {
    const GREEN: u8 = 5;
    let folder = tempfile::tempdir().unwrap();
    let options = [
        "--target=avr",
        "-mmcu=atmega328p",
        "-nostdlib",
        "-S",
        "-emit-llvm",
    ];
    run(freestanding("examples/c/c64.c", solutions()[0], folder.path()).args(options));
    let ir = folder.path().join("c64.ll");
    let program = Program::build(
        &checkout("targets/c-api"),
        "c64",
        &["--with", ir.to_str().unwrap()],
    );
    println!("{} bytes", program.prg.len());
    let mut c64 = Vice::start(Boot::Program(&program.prg), program.symbol("exit")).unwrap();
    assert_eq!(c64.peek(0xd020, 1).unwrap()[0] & 0x0f, GREEN);
}
