//! What a skin adds: colours, modes, keys for one machine, a picture, pages and a font.

use crate::{build, pusher, try_build_with};
use bytecell_convert::c64::PALETTE;
use bytecell_convert::{Page, Picture, text};
use bytecell_pack::Commodore::{self, C64, Mega65};
use bytecell_pack::Release;
use std::collections::BTreeSet;

const PURPLE: [u8; 3] = PALETTE[4];

fn game() -> String {
    pusher("", "", "P*#o")
}

fn with(machine: Commodore, skin: &str, file: &[u8]) -> Result<Release, String> {
    try_build_with(machine, &game(), skin, &[("file", file)])
}

fn level(machine: Commodore, skin: &str) -> Picture {
    build(machine, &game(), skin).shot(0, &[]).unwrap()
}

fn pixels(picture: &Picture) -> Vec<[u8; 3]> {
    (0..64_000)
        .filter_map(|at| picture.at(at % 320, at / 320))
        .collect()
}

fn png([width, height]: [usize; 2], pixel: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = (0..width * height)
        .flat_map(|at| pixel(at % width, at / width))
        .collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    file
}

fn glyph_at(page: &Picture, column: usize, row: usize) -> [u8; 8] {
    let is_ink = |x, y| page.at(8 * column + x, 8 * row + y) != page.at(0, 0);
    std::array::from_fn(|y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(is_ink(x, y))))
}

/// The rows that have anything on them, in the usual font.
fn rows(page: &Picture) -> Vec<String> {
    let font = text::font();
    let letter = |glyph| {
        font.iter()
            .position(|it| *it == glyph)
            .map_or(' ', |it| char::from(b' ' + it as u8))
    };
    let row = |row| {
        (0..40)
            .map(|column| letter(glyph_at(page, column, row)))
            .collect::<String>()
    };
    (0..25)
        .map(|it| row(it).trim().to_owned())
        .filter(|it| !it.is_empty())
        .collect()
}

#[test]
fn a_source_colour_takes_the_c64_colour_that_the_skin_gives_it() {
    for before in ["", "[colors]\npaper = 'black'\n"] {
        let plain = pixels(&level(C64, before));
        assert!(!plain.contains(&PURPLE));
        for source in ["orange", "Orange", "'#EB8931'"] {
            let skin = format!("{before}[c64.recolor]\n{source} = 'purple'");
            let recolored = pixels(&level(C64, &skin));
            let changes = plain.iter().zip(&recolored).filter(|(old, new)| old != new);
            let changes: BTreeSet<_> = changes.map(|it| *it.1).collect();
            assert_eq!(changes, [PURPLE].into(), "{skin}");
            assert!(level(Mega65, &skin) == level(Mega65, before));
        }
    }
    let menu = build(C64, &game(), "c64.recolor.orange = 'purple'")
        .pages(Page::Menu)
        .unwrap();
    assert!(pixels(&menu[0]).contains(&PURPLE));
}

#[test]
fn a_skin_chooses_the_mode_and_the_size_of_tiles() {
    let has_bitmap = |mode: &str| {
        let parts = build(C64, &game(), &format!("c64.mode = '{mode}'")).parts;
        parts.iter().any(|it| it.0 == "bitmap")
    };
    assert_eq!(
        ["hires", "multicolor", "multicolour", "bitmap"].map(has_bitmap),
        [false, false, false, true]
    );

    let stripes = "palette = { r = 'red', w = 'white', b = 'blue' }\n\
                   objects.Player.hero = false\nobjects.Wall.art = 'rwbr rwbr rwbr rwbr'\n[c64]\ntile = 8\nmode = ";
    let most_colours = |mode: &str| {
        let shot = level(C64, &format!("{stripes}'{mode}'"));
        let block = |at: usize| {
            (0..64)
                .map(|dot| shot.at(at % 40 * 8 + dot % 8, at / 40 * 8 + dot / 8))
                .collect::<BTreeSet<_>>()
        };
        (0..960).map(|at| block(at).len()).max().unwrap()
    };
    assert!(most_colours("hires") == 2 && most_colours("multicolor") >= 3);

    for side in [8, 16, 24, 32] {
        let skin = format!("[c64]\ntile = {side}\nrecolor.gray = 'purple'");
        let wall = pixels(&level(C64, &skin))
            .into_iter()
            .filter(|&it| it == PURPLE);
        assert_eq!(wall.count(), side * side);
    }
}

#[test]
fn a_machines_own_keys_lie_over_the_common_ones() {
    let common = "palette.a = 'red'\ntexts = { title = 'Both', start = 'Go' }\ncodes.1 = 'BOTH'\n\
                  objects.Player = { art = 'a', hero = false }\ncolors = { text = 'purple', background = 'blue' }\n";
    let own = "texts.title = 'Own'\npalette.a = 'green'\ncodes.1 = 'MINE'\nobjects.PLAYER.art = 'a. .a'\ncolors.background = 'black'\n";
    let joined = "palette.a = 'green'\ntexts = { title = 'Own', start = 'Go' }\ncodes.1 = 'MINE'\n\
                  objects.Player = { art = 'a. .a', hero = false }\ncolors = { text = 'purple', background = 'black' }\n";
    let program = |machine, skin: &str| build(machine, &game(), skin).program;
    for (key, machine, other) in [("c64", C64, Mega65), ("mega65", Mega65, C64)] {
        let skin = format!("{common}[{key}]\n{own}");
        assert!(program(machine, &skin) == program(machine, joined), "{key}");
        assert!(program(other, &skin) == program(other, common), "{key}");
    }
}

#[test]
fn a_picture_that_the_c64_can_show_is_shown_exactly() {
    let hires = |x: usize, y: usize| PALETTE[(x / 8 + y / 8 + (x + y) % 2 * 5) % 16];
    let wide = |x: usize, y: usize| match (x / 2 + y) % 4 {
        0 => PALETTE[6],
        pair => PALETTE[(x / 8 + y / 8 + pair) % 16],
    };
    type Paint = fn(usize, usize) -> [u8; 3];
    let cases: [(Vec<u8>, Paint); 4] = [
        (png([320, 200], hires), hires),
        (png([640, 400], |x, y| hires(x / 2, y / 2)), hires),
        (png([320, 200], wide), wide),
        (png([160, 200], |x, y| wide(2 * x, y)), wide),
    ];
    for (file, pixel) in cases {
        let build = with(C64, "title.screen = 'file'", &file).unwrap();
        let wanted = Picture::from_fn(320, 200, |x, y| Some(pixel(x, y)));
        assert!(build.pages(Page::Title).unwrap() == [wanted] && build.warnings.is_empty());
    }
    let crowded = png([320, 200], |x, y| {
        PALETTE[if x < 16 && y < 8 { x % 8 } else { 0 }]
    });
    let warnings = with(C64, "title.screen = 'file'", &crowded)
        .unwrap()
        .warnings;
    assert!(
        warnings[0].contains("in 2 of its 1000 cells"),
        "{warnings:?}"
    );
}

#[test]
fn a_koala_file_is_read_with_or_without_its_load_address_and_costs_no_memory() {
    let koala = [&[0x1b; 8000][..], &[0x25; 1000], &[0xf7; 1000], &[6]].concat();
    let plain = build(C64, &game(), "");
    for file in [
        koala.clone(),
        [&[0, 0x60], &koala[..]].concat(),
        [&[0, 0x44], &koala[..], &[0; 3]].concat(),
    ] {
        let build = with(C64, "title.screen = 'file'", &file).unwrap();
        let shown = pixels(&build.pages(Page::Title).unwrap()[0]);
        assert_eq!(shown[..8], [6, 6, 2, 2, 5, 5, 7, 7].map(|it| PALETTE[it]));
        assert!(build.pages(Page::Menu) == plain.pages(Page::Title));
        assert_eq!(build.spare, plain.spare);
    }
}

#[test]
fn instructions_and_credits_are_items_of_the_menu() {
    let long: String = (1..=20).map(|row| format!("Row {row}\r\n")).collect();
    let skin = format!(
        "texts.instructions = 'How to play'\n[pages]\ncredits = 'Zoë drew it, and then she drew it all once again.'\n\
         instructions = '''\r\nPush.\r\n\r\n\tNever pull.\r\n---\r\n{long}'''"
    );
    for machine in [C64, Mega65] {
        let build = build(machine, &game(), &skin);
        let read = |page| {
            build
                .pages(page)
                .unwrap()
                .iter()
                .map(rows)
                .collect::<Vec<_>>()
        };
        let menu = [
            "- Start -",
            "Level 1",
            "Enter code",
            "How to play",
            "Credits",
        ];
        assert!(read(Page::Menu)[0].windows(5).any(|it| it == menu));
        assert!(read(Page::Menu)[0].last().unwrap().starts_with("Fire +"));
        let foot = "Press fire or space";
        assert_eq!(
            read(Page::Credits),
            [[
                "Credits",
                "Zoe drew it, and then she drew it all",
                "once again.",
                foot
            ]]
        );
        let pages = read(Page::Instructions);
        assert_eq!(pages[0], ["How to play", "Push.", "Never pull.", foot]);
        assert_eq!((pages.len(), &*pages[1][18]), (3, "Row 18"));
        assert_eq!(pages[2], ["How to play", "Row 19", "Row 20", foot]);
    }
    let build = build(
        C64,
        &game(),
        "pages = { instructions = ' ', credits = 'Us' }",
    );
    assert!(build.pages(Page::Instructions).is_none());
    assert_eq!(
        rows(&build.pages(Page::Credits).unwrap()[0])[..2],
        ["Credits", "Us"]
    );
}

#[test]
fn a_font_is_read_from_a_png_file_or_a_character_set() {
    // Each glyph is its own code, in every row but the last.
    let drawn = |first: usize, columns: usize, rows: usize| {
        png([8 * columns, 8 * rows], |x, y| {
            let code = first + y / 8 * columns + x / 8;
            [if code != 32 && y % 8 != 7 && code << (x % 8) & 0x80 != 0 {
                0
            } else {
                200
            }; 3]
        })
    };
    let glyph = |code: u8| std::array::from_fn(|y| if y == 7 || code == 32 { 0 } else { code });
    let charset: Vec<u8> = (0..=255).flat_map(glyph).collect();
    let cases = [
        ("png = 'file'", drawn(32, 16, 6), *b"Le"),
        ("png = 'file'", drawn(0, 32, 4), *b"Le"),
        ("png = 'file'", drawn(32, 64, 1), *b"LE"),
        ("charset = 'file'", charset[..512].to_vec(), [12, 5]),
        (
            "charset = 'file'\nlowercase = true",
            [&[0, 0x38], &charset[..]].concat(),
            [b'L', 5],
        ),
    ];
    for ((keys, file, codes), machine) in cases.into_iter().zip([C64, Mega65].into_iter().cycle()) {
        let build = with(machine, &format!("[font]\n{keys}"), &file).unwrap();
        // `Level 1` is centred, two rows below `Start`.
        let menu = &build.pages(Page::Menu).unwrap()[0];
        let wanted: [[u8; 8]; 2] = codes.map(glyph);
        assert!(
            (0..25).any(|row| [16, 17].map(|it| glyph_at(menu, it, row)) == wanted),
            "{keys}"
        );
        let caption = glyph_at(&build.shot(0, &[]).unwrap(), 1, 24);
        assert_eq!(caption[3], codes[0], "{keys}");
    }
}

#[test]
fn a_fault_names_its_line_its_file_and_its_cause() {
    let blank = |size| png(size, |_, _| [0; 3]);
    let whole = blank([320, 200]);
    let long = format!("pages.credits = '{}'", "a".repeat(4001));
    let cases: [(&str, &[u8], &str); 22] = [
        ("mode = 'bitmap'", &[], "`mode` belongs under [c64]"),
        ("mega65.sheet = 'file'", &[], "`sheet` belongs under [c64]"),
        ("c64.mega65.texts.by = 'x'", &[], "cannot hold another's"),
        ("c64.mode = 'ecm'", &[], "unknown variant `ecm`"),
        ("c64.tile = 12", &[], "8, 16, 24 or 32"),
        ("c64.recolor.beige = 'red'", &[], "`beige` is not a colour"),
        (
            "c64.recolor.'#123' = 'red'",
            &[],
            "nothing in the game is `#123`; its colours are #000000, ",
        ),
        (
            "c64.recolor.orange = '#123456'",
            &[],
            "is not one of black, white",
        ),
        (
            "c64.recolor = { gray = 'red', grey = 'blue' }",
            &[],
            "recoloured twice",
        ),
        ("objects.Wall.screen = 'file'", &[], "belongs under [title]"),
        (
            "title.png = 'file'",
            &whole,
            "`screen` takes a full-screen picture",
        ),
        ("title.screen = 'other'", &[], "cannot read other"),
        (
            "title.screen = 'file'",
            &[0; 9000],
            "cannot read file: it has 9000 bytes",
        ),
        (
            "title.screen = 'file'",
            &blank([320, 240]),
            "cannot read file: it is 320x240",
        ),
        ("title.screen = 'file'", &whole[..100], "cannot read file: "),
        ("font = {}", &[], "either `png` or `charset`"),
        (
            "font.png = 'file'",
            &blank([100, 48]),
            "cannot read file: it is 100x48",
        ),
        ("font.png = 'file'", &blank([128, 48]), "it has no letters"),
        ("font.charset = 'file'", &[1; 1027], "it has 1027 bytes"),
        ("font.charset = 'file'", &[1; 1024], "must be the space"),
        ("music.voices = [{ notes = 'c4' }]", &[], "needs `frames`"),
        (&long, &[], "4001 characters, and the limit is 4000"),
    ];
    for (skin, file, cause) in cases {
        let error = with(C64, &format!("\n{skin}"), file)
            .err()
            .unwrap_or_default();
        assert!(
            error.starts_with("2: ") && error.contains(cause),
            "{cause}: {error}"
        );
    }
}
