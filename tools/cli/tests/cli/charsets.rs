//! `bytecell charsets`

use std::fs;

use bytecell::charset::{Assembler, Plan};
use serde_json::json;

use crate::Folder;

/// A row of characters, whose glyph is their number in eight bytes.
fn write_room(folder: &Folder, name: &str, numbers: &[u64]) {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8 * numbers.len() as u32, 8);
    encoder.set_depth(png::BitDepth::One);
    let rows = (0..8).flat_map(|y| numbers.iter().map(move |it| !it.to_be_bytes()[y]));
    let rows: Vec<u8> = rows.collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rows)
        .unwrap();
    fs::create_dir_all(folder.path("rooms")).unwrap();
    folder.write(&format!("rooms/{name}"), file);
}

#[test]
fn pictures_come_back_from_the_packed_plan_and_their_screens() {
    let folder = Folder::empty();
    let rooms = [("a", 0..200), ("b", 100..300), ("c", 250..400)];
    for (name, numbers) in rooms.clone() {
        write_room(
            &folder,
            &format!("{name}.PNG"),
            &numbers.collect::<Vec<_>>(),
        );
    }
    let report = folder.ok("charsets rooms -o packed --screens . --picture plan.png");
    assert!(report.starts_with("400 characters in "), "{report}");
    let packed = fs::read(folder.path("packed")).unwrap();
    let (mut assembler, mut set) = (Assembler::new(), [0; 256]);
    for (room, (name, numbers)) in (0..).zip(rooms) {
        assembler.assemble(
            Plan::open(&packed).unwrap(),
            room,
            u8::MAX,
            |slot, glyph| {
                set[usize::from(slot)] = u64::from_be_bytes(*glyph);
            },
        );
        let screen = fs::read(folder.path(&format!("{name}.screen"))).unwrap();
        assert!(
            screen
                .iter()
                .map(|&slot| set[usize::from(slot)])
                .eq(numbers)
        );
    }
    let picture = std::io::Cursor::new(fs::read(folder.path("plan.png")).unwrap());
    assert_eq!(
        png::Decoder::new(picture)
            .read_info()
            .unwrap()
            .info()
            .size(),
        (2048, 30)
    );
}

#[test]
fn json_may_be_saved_as_windows_does() {
    let folder = Folder::empty();
    folder.write(
        "rooms.json",
        "\u{feff}{\r\n\t\"rooms\": [[0, 0], []],\r\n\"chars\": [\"00FFff0000000000\"]}",
    );
    let plan = json!({"segments": [{"at": 0, "chars": [0]}], "rooms": [[0], []]});
    assert_eq!(folder.json("charsets rooms.json --json"), plan);
}

#[test]
fn faults_in_json_are_named() {
    let folder = Folder::empty();
    let with_rooms = |rooms: &[Vec<u32>]| {
        json!({"chars": vec!["0".repeat(16); 300], "rooms": rooms}).to_string()
    };
    let ring = [0, 100, 200].map(|first| (first..first + 200).map(|id| id % 300).collect());
    for (text, cause) in [
        (
            "{\"chars\": [],\n\"rooms\": [[1,]]}".into(),
            "at line 2 column",
        ),
        (
            "{\"chars\": [\n\"ff\", 1]}".into(),
            "16 hexadecimal digits at line 2",
        ),
        (with_rooms(&[vec![0, 300]]), "rooms[0][1] is 300"),
        (
            with_rooms(&[vec![], (0..257).collect()]),
            "room 1 has 257 characters",
        ),
        (
            with_rooms(&vec![vec![]; 1025]),
            "1025 rooms, and the limit is 1024",
        ),
        (
            with_rooms(&ring),
            "no plan was found; room 0, room 1, room 2 are in conflict",
        ),
    ] {
        folder.write("rooms.json", text);
        folder.refuses("charsets rooms.json -o packed", 1, cause);
    }
    folder.refuses("charsets rooms.json -o rooms.json", 1, "would overwrite");
}

#[test]
fn faults_in_pictures_are_named() {
    let folder = Folder::empty();
    folder.refuses("charsets .", 1, "no PNG files");
    write_room(&folder, "hall.png", &[0; 257]);
    folder.refuses("charsets rooms", 1, "hall.png: it is 2056x8");
    folder.write("rooms/hall.png", "not a picture");
    folder.refuses("charsets rooms", 1, "hall.png: ");
    for (name, first) in [("hall.png", 0), ("loft.png", 100), ("yard.png", 200)] {
        let numbers: Vec<_> = (first..first + 200).map(|id| id % 300).collect();
        write_room(&folder, name, &numbers);
    }
    folder.refuses(
        "charsets rooms",
        1,
        "hall.png, loft.png, yard.png are in conflict",
    );
}
