//! The second board: it links for the nRF52840, and its game loop runs under QEMU.

use bytecell_firmware_tests::{Picture, checkout, qemu, run, solutions};
use bytecell_mos::{Image, cross_cargo};
use defmt_decoder::Table;
use std::{fs, path::PathBuf};

const TARGET: &str = "thumbv7em-none-eabihf";

fn build(board: &str) -> PathBuf {
    let mut cargo = cross_cargo("build", TARGET).unwrap();
    cargo
        .current_dir(checkout("examples/oled"))
        .env("CARGO_TARGET_DIR", checkout("targets/target"));
    run(cargo
        .env("DEFMT_LOG", "debug")
        .args(["--release", "--features", board]));
    checkout(&format!("targets/target/{TARGET}/release/{board}"))
}

/// An SSD1306 in horizontal addressing, after these I2C writes.
fn display<'a>(writes: impl Iterator<Item = &'a str>) -> Picture {
    let mut picture = Picture::new(128, 64);
    let (mut columns, mut first_page, mut sent) = (0..128, 0, 0);
    for write in writes {
        let bytes: Vec<usize> = write
            .trim_matches(['[', ']'])
            .split(", ")
            .map(|byte| byte.parse().unwrap())
            .collect();
        match bytes[..] {
            [0, 0x21, first, last] => (columns, sent) = (first..last + 1, 0),
            [0, 0x22, first, _] => first_page = first,
            [0x40, ref data @ ..] => {
                for byte in data {
                    let (x, page) = (
                        columns.start + sent % columns.len(),
                        first_page + sent / columns.len(),
                    );
                    (0..8).for_each(|bit| {
                        picture.pixels[(8 * page + bit) * 128 + x] =
                            [(byte >> bit & 1) as u8 * 0xff; 3]
                    });
                    sent += 1;
                }
            }
            _ => {}
        }
    }
    picture
}

/// What a program under QEMU logs for some keys. A dot is a wait.
fn log(program: &str, letters: &str) -> Vec<String> {
    let elf = build(program);
    let key = |letter| " UDLRA".find(letter).map_or(0xff, |key| key as u8);
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("script"),
        Vec::from_iter(letters.chars().map(key)),
    )
    .unwrap();
    let mut qemu = qemu("mps2-an386", &elf);
    let frames = run(qemu
        .current_dir(&folder)
        .args(["-device", "loader,file=script,force-raw=on,addr=0x21000000"]));

    let table = Table::parse(&fs::read(&elf).unwrap()).unwrap().unwrap();
    let mut decoder = table.new_stream_decoder();
    decoder.received(&frames);
    std::iter::from_fn(|| Some(decoder.decode().ok()?.display_message().to_string())).collect()
}

#[test]
fn an_embassy_task_wins_a_level_and_sleeps_between_keys() {
    let letters = format!("AAA{}", solutions()[0]);
    let log = log("embassy", &letters);
    let sleeps = log.iter().filter(|line| line.starts_with("asleep"));
    assert_eq!(sleeps.count(), 1 + letters.len(), "{log:#?}");
    assert_eq!(log.last().unwrap(), "asleep in level 2");
}

#[test]
fn the_board_links_with_no_allocator() {
    let image = Image::read(&build("nrf52840")).unwrap();
    assert!(
        image
            .symbols
            .iter()
            .any(|symbol| symbol.name.contains("bytecell::"))
    );
    assert!(
        !image
            .symbols
            .iter()
            .any(|symbol| symbol.name.contains("alloc"))
    );
}

#[test]
fn the_game_loop_wins_a_level_and_logs_its_turns() {
    let log = log(
        "qemu",
        &format!("AAA{}......", solutions()[0].replace('U', "U.")),
    );
    let said: Vec<_> = log
        .iter()
        .filter(|line| !line.starts_with("i2c"))
        .map(String::as_str)
        .collect();
    assert!(
        said[0].starts_with("playing Cartridge(b\"Harbour Hands\""),
        "{said:#?}"
    );
    assert!(said.contains(&"entry 2: Down gives [CHANGED]"), "{said:#?}");
    assert!(
        said.contains(&"entry 2: Right gives [AGAIN CHANGED]"),
        "{said:#?}"
    );
    assert_eq!(
        said.last(),
        Some(&"entry 2: Tick gives [WON CHANGED]"),
        "{said:#?}"
    );

    let picture = display(log.iter().filter_map(|line| line.strip_prefix("i2c ")));
    picture.save("oled-level");
    // The second level is 8 by 7 cells of 5 pixels, and its top row is a wall.
    let lit: Vec<_> = (0..128)
        .filter(|x| picture.pixels[14 * 128 + x] != [0; 3])
        .collect();
    assert_eq!((lit.len(), lit[0]), (32, 44));
}
