//! Prints the figures of `docs/maps.md` and `docs/worm.md`.

use bytecell_worlds::{blockers, images, traces};

fn row(label: &str, figure: impl ToString, beside: &str) {
    println!(
        "{}",
        format!("  {label:<36}{:>7}  {beside}", figure.to_string()).trim_end()
    );
}

fn main() {
    println!("Blocker tests on the 6502: the most cycles, with jsr and rts");
    for (label, routine) in [
        ("one mask", "is_blocked"),
        ("a mover that one of two masks stops", "stops_arrow"),
        ("a mover that both stop", "stops_walker"),
    ] {
        row(label, blockers::worst_cycles(routine), "");
    }

    let moves = traces::solutions().concat();
    let (_, cycles) = traces::on_6502(&traces::levels(), 0, &moves);
    println!(
        "The worm on the 6502: cycles of the {} moves that win it, without drawing",
        cycles.len()
    );
    row("mean", cycles.iter().sum::<u64>() / cycles.len() as u64, "");
    row("most", cycles.iter().max().unwrap_or(&0), "");

    println!("Whole programs, in bytes");
    for (label, image, beside) in [
        (
            "the worm, minimal, for thumbv6m",
            images::WORM_MINIMAL,
            "Sokoworm has 2488",
        ),
        ("the worm for the C64", images::WORM_C64, ""),
        ("the worm for the MEGA65", images::WORM_MEGA65, ""),
        ("the worm for the PicoSystem", images::WORM_PICOSYSTEM, ""),
        ("Bell Isles for the C64", images::ISLES_C64, ""),
        (
            "Bell Isles for the PicoSystem",
            images::ISLES_PICOSYSTEM,
            "",
        ),
    ] {
        row(label, image.bytes().len(), beside);
    }
}
