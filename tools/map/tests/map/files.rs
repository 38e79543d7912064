use crate::Desk;

const MAP: &str = "wwwBgggggR\nRrrszuvwww\n";
const RUNS: [u8; 9] = [2, 32, 68, 99, 128, 160, 192, 224, 2];
const MASK: [u8; 4] = [8, 2, 1, 0];
const DECIMAL_RUNS: &str =
    "2 0 2\n32 1 0\n68 2 4\n99 3 3\n128 4 0\n160 5 0\n192 6 0\n224 7 0\n2 0 2\n255 255 9\n";
const DECIMAL_MASK: &str =
    "3 2\n9 2\n0 3\n255 255\n255 255\n0 [0,0],\n1 [0,0],\n2 [8,2],\n3 [1,0],\n";

fn as_people_save(text: &str) -> [Vec<u8>; 6] {
    [
        text.into(),
        text.trim_end().into(),
        format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        format!("\n{}", text.replace('\n', " \t\n")).into(),
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ]
}

#[test]
fn a_text_map_encodes_however_it_was_saved() {
    for text in as_people_save(MAP) {
        let desk = Desk::with(&[("map.txt", &text)]);
        desk.encode("map.txt", "runs.bin", Some("mask.bin"))
            .unwrap();
        assert_eq!(
            (desk.bytes("runs.bin"), desk.bytes("mask.bin")),
            (RUNS.into(), MASK.into())
        );
    }
}

#[test]
fn decimal_files_are_written_and_read() {
    let desk = Desk::with(&[("map.txt", MAP.as_bytes())]);
    desk.encode("map.txt", "RLE.TXT", Some("blockers.txt"))
        .unwrap();
    assert_eq!(
        [desk.text("RLE.TXT"), desk.text("blockers.txt")],
        [DECIMAL_RUNS, DECIMAL_MASK]
    );
    for (runs, mask) in as_people_save(DECIMAL_RUNS)
        .iter()
        .zip(&as_people_save(DECIMAL_MASK))
    {
        let desk = Desk::with(&[("rle.txt", runs), ("blockers.txt", mask)]);
        desk.decode("rle.txt", (10, None), Some("blockers.txt"), "map.txt")
            .unwrap();
        assert_eq!(desk.text("map.txt"), MAP);
    }
}

#[test]
fn blockers_with_nowhere_to_go_are_noted() {
    let desk = Desk::with(&[("map.txt", MAP.as_bytes())]);
    assert_eq!(
        desk.encode("map.txt", "runs.bin", None)
            .unwrap()
            .notes
            .len(),
        1
    );
    assert_eq!(
        desk.encode("map.txt", "map.rs", None).unwrap().notes.len(),
        0
    );
}

#[test]
fn exported_c_compiles_to_the_same_bytes_whatever_its_name() {
    let main = "#include <stdio.h>\n#include \"1st é;map.h\"\nint main(void) {\n\
        putchar(MAP_1ST___MAP_WIDTH); putchar(MAP_1ST___MAP_HEIGHT);\n\
        fwrite(map_1st___map_runs, 1, sizeof map_1st___map_runs, stdout);\n\
        fwrite(map_1st___map_blockers, 1, sizeof map_1st___map_blockers, stdout); return 0; }\n";
    let desk = Desk::with(&[("map.txt", MAP.as_bytes()), ("main.c", main.as_bytes())]);
    desk.encode("map.txt", "1st é;map.h", None).unwrap();
    desk.encode("map.txt", "other.c", None).unwrap();
    let mut cc = std::process::Command::new("cc");
    cc.current_dir(desk.path("")).args([
        "-std=c89",
        "-pedantic",
        "-Werror",
        "main.c",
        "other.c",
        "-o",
        "main",
    ]);
    assert!(cc.status().unwrap().success());
    let output = std::process::Command::new(desk.path("main"))
        .output()
        .unwrap();
    assert_eq!(output.stdout, [&[10, 2][..], &RUNS, &MASK].concat());
}

#[test]
fn a_picture_darkens_blocked_cells() {
    let desk = Desk::with(&[("runs.bin", &RUNS), ("mask.bin", &MASK)]);
    desk.decode("runs.bin", (10, Some(2)), Some("mask.bin"), "map.png")
        .unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(desk.bytes("map.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 160 * 32 * 3];
    let info = decoder
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!((info.width, info.height), (160, 32));
    let cell = |x: usize, y: usize| &pixels[3 * 16 * (160 * y + x)..][..3];
    assert_eq!(
        [cell(1, 1), cell(0, 1)],
        [[0x98, 0x98, 0xa0], [0x4c, 0x4c, 0x50]]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_stages_encode_and_decode_byte_for_byte() {
    let maps = std::path::Path::new(&std::env::var_os("BYTECELL_CORPUS").unwrap()).join("../maps");
    for stage in [1, 2, 4, 6, 8] {
        let read = |kind| std::fs::read(maps.join(format!("stage{stage}.{kind}"))).unwrap();
        let (text, runs, mask) = (read("txt"), read("rle.bin"), read("blockers.bin"));
        let desk = Desk::with(&[("map.txt", &text), ("runs.bin", &runs), ("mask.bin", &mask)]);
        desk.encode("map.txt", "a.bin", Some("b.bin")).unwrap();
        assert_eq!(
            (desk.bytes("a.bin"), desk.bytes("b.bin")),
            (runs, mask),
            "stage {stage}"
        );
        desk.encode("map.txt", "a.txt", Some("b.txt")).unwrap();
        for (runs, mask) in [("runs.bin", "mask.bin"), ("a.txt", "b.txt")] {
            desk.decode(runs, (39, None), Some(mask), "back.txt")
                .unwrap();
            assert_eq!(desk.bytes("back.txt"), text, "stage {stage} from {runs}");
        }
    }
}

/// Files that an earlier version wrote must keep their meaning.
#[test]
fn the_fixtures_hold_one_map() {
    let fixture = |name: &str| std::fs::read(format!("tests/fixtures/{name}")).unwrap();
    for names in [
        ["cove.rle.bin", "cove.blockers.bin"],
        ["rle_1_b.txt", "blockers_1.txt"],
    ] {
        let [runs, mask] = names;
        let desk = Desk::with(&[(runs, &fixture(runs)), (mask, &fixture(mask))]);
        desk.decode(runs, (10, None), Some(mask), "map.txt")
            .unwrap();
        assert_eq!(desk.text("map.txt"), "wwwwwwbbgg\nwwwwbbgRRg\nwwbbggRrRs\n");
        desk.encode("map.txt", runs, Some(mask)).unwrap();
        assert_eq!(names.map(|name| desk.bytes(name)), names.map(fixture));
    }
}
