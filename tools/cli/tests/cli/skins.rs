//! Pages, sheets of art and warnings, as an author meets them.

use std::fs;

use crate::Folder;

/// A PNG file as red, green, blue and alpha.
#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Folder {
    fn image(&self, name: &str) -> Image {
        let file = std::io::Cursor::new(fs::read(self.path(name)).unwrap());
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        let pixels = bytes.as_chunks().0.to_vec();
        Image { width, pixels }
    }

    fn save(&self, name: &str, image: &Image) {
        let file = fs::File::create(self.path(name)).unwrap();
        let height = image.pixels.len() / image.width;
        let mut encoder = png::Encoder::new(file, image.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().unwrap();
        writer
            .write_image_data(image.pixels.as_flattened())
            .unwrap();
    }

    fn shot(&self, options: &str) -> Image {
        self.ok(&format!("shot game.txt --target c64 {options} -o shot.png"));
        self.image("shot.png")
    }
}

impl Image {
    fn painted(&self, paint: impl Fn(usize, usize, [u8; 4]) -> [u8; 4]) -> Self {
        let pixels = self.pixels.iter().enumerate();
        let pixels = pixels.map(|(at, &old)| paint(at % self.width, at / self.width, old));
        Self {
            width: self.width,
            pixels: pixels.collect(),
        }
    }

    fn count(&self, color: [u8; 4]) -> usize {
        self.pixels.iter().filter(|&&it| it == color).count()
    }
}

const PURPLE: [u8; 4] = [0x8e, 0x3c, 0x97, 0xff];
const SHEET: &str = "[c64]\nsheet = 'art.png'\n";

/// The slots are in the order of the names: background, crate, goal, then player and wall.
fn pusher() -> Folder {
    let (folder, game) = (
        Folder::empty(),
        include_str!("../../../../tests/fixtures/pusher.txt"),
    );
    folder.write("game.txt", game.replace("(levels)", "P*#o"));
    folder
}

#[test]
fn a_sheet_that_is_not_edited_changes_nothing() {
    for folder in [pusher(), Folder::new()] {
        let build = || {
            folder.ok("build game.txt --target c64 -o game.prg");
            fs::read(folder.path("game.prg")).unwrap()
        };
        let before = build();
        folder.ok("shot game.txt --target c64 --art -o art.png");
        let skin = fs::read_to_string(folder.path("game.skin.toml")).unwrap_or_default();
        folder.write("game.skin.toml", skin + SHEET);
        assert!(build() == before);
        // As an editor that manages colour saves it.
        let drift = |_, _, [red, green, blue, alpha]: [u8; 4]| [red ^ 1, green, blue ^ 2, alpha];
        folder.save("art.png", &folder.image("art.png").painted(drift));
        assert!(build() == before);
        folder.refuses(
            "shot game.txt --target c64 --art -o art.png",
            1,
            "overwrite",
        );
    }
}

#[test]
fn what_is_painted_on_a_sheet_shows_in_the_game() {
    let folder = pusher();
    let sheet = folder.shot("--art");
    assert_eq!((sheet.width, sheet.pixels.len() / sheet.width), (504, 48));
    let in_wall = |x, y| (168..184).contains(&x) && (24..40).contains(&y);
    let paint = |skin: &str, is_painted: &dyn Fn(usize, usize) -> bool| {
        folder.save(
            "art.png",
            &sheet.painted(|x, y, old| if is_painted(x, y) { PURPLE } else { old }),
        );
        folder.write("game.skin.toml", format!("{SHEET}{skin}"));
        folder.shot("--level 1").count(PURPLE)
    };
    assert_eq!(paint("", &|_, _| false), 0);
    // A tile that is only recoloured still has every size.
    assert_eq!(paint("tile = 24", &in_wall), 24 * 24);
    assert_eq!(
        paint("tile = 8", &|x, y| (188..192).contains(&x) && y == 28),
        4
    );
    assert_eq!(paint("tile = 16", &|x, y| in_wall(x, y) && y == 25), 16);

    // Another object, which comes first, moves no slot.
    folder.edit("Goal\nyellow", "Apple\nred\n\nGoal\nyellow");
    folder.edit("Wall, Crate", "Apple, Wall, Crate");
    assert_eq!(folder.shot("--level 1").count(PURPLE), 16);
}

#[test]
fn a_sheet_that_cannot_be_read_is_refused() {
    let folder = pusher();
    let sheet = folder.shot("--art");
    folder.write("game.skin.toml", SHEET);
    let narrow = Image {
        width: 252,
        ..sheet.clone()
    };
    for (image, cause) in [
        (narrow, "it is 252x96"),
        (
            sheet.painted(|_, _, [r, g, b, _]| [r, g, b, 255]),
            "it has lost its transparency",
        ),
        (
            sheet.painted(|x, y, old| if (x, y) == (300, 5) { PURPLE } else { old }),
            "the slot at 168,0 names no object",
        ),
    ] {
        folder.save("art.png", &image);
        let cause = format!("game.skin.toml:2: cannot read art.png: {cause}");
        folder.refuses("build game.txt --target c64 -o game.prg", 1, &cause);
    }
    fs::remove_file(folder.path("game.skin.toml")).unwrap();
    folder.refuses(
        "shot game.txt --target mega65 --art -o a.png",
        1,
        "--art is for the C64",
    );
}

#[test]
fn a_shot_shows_the_title_and_each_page() {
    let folder = pusher();
    let menu = folder.shot("--page title");
    assert!(menu == folder.shot("--page menu") && menu.pixels.len() == 320 * 200);
    folder.refuses(
        "shot game.txt --target c64 --page credits -o a.png",
        1,
        "`credits` under [pages]",
    );
    folder.refuses(
        "shot game.txt --target picosystem --page title -o a.png",
        1,
        "C64 and the MEGA65",
    );

    folder.save("title.png", &menu.painted(|_, _, _| PURPLE));
    let skin = "title.screen = 'title.png'\npages.instructions = \"One\\n---\\nTwo\"";
    folder.write("game.skin.toml", skin);
    assert_eq!(folder.shot("--page title").count(PURPLE), 320 * 200);
    assert_eq!(folder.shot("--page instructions").width, 2 * 320 + 4);
    // The emulated C64 gets past the picture.
    let replay = folder.ok("replay game.txt --level 1 --moves R --on c64");
    assert!(replay.contains("cycles"), "{replay}");
}

#[test]
fn bad_music_leaves_no_output_and_good_music_is_not_overwritten() {
    let folder = pusher();
    folder.write("game.skin.toml", "[music]\nsid = 'tune.prg'");
    folder.write("tune.prg", crate::psid::psid(0x04, None));
    let cause = "tune.prg cannot be played: it loads at $0400";
    folder.refuses("build game.txt --target c64 -o game.prg", 1, cause);
    folder.write("tune.prg", crate::psid::psid(0x10, None));
    folder.refuses("build game.txt --target c64 -o tune.prg", 1, "overwrite");
}

#[test]
fn a_game_plays_the_same_wherever_its_player_is_parted_for_a_tune() {
    let folder = Folder::new();
    let boards = || {
        let steps = folder.ok("replay game.txt --level 1 --moves RRDZ --on c64");
        let board = |step: &str| step.split_whitespace().take(3).collect::<String>();
        steps.lines().map(board).collect::<Vec<_>>()
    };
    folder.write("game.skin.toml", "");
    let silent = boards();
    folder.write("game.skin.toml", "music.sid = 'tune.sid'");
    // From the start of the player to past its variables, and then in undo.
    for page in (0x09..0x60).step_by(6).chain([0xa0]) {
        folder.write("tune.sid", crate::psid::psid(page, None));
        assert_eq!(boards(), silent, "page {page:x}");
    }
}

#[test]
fn a_build_says_in_one_line_what_check_says_in_full() {
    let folder = pusher();
    folder.edit("P*#o", "P*#o\n..\n\nP*#o\n...");
    let (checked, built) = (
        folder.run("check game.txt"),
        folder.run("build game.txt --target c64 -o game.prg"),
    );
    assert_eq!(checked.err.matches("warning: ").count(), 2);
    let line = "warning: the source has 2 warnings; see `bytecell check game.txt`\n";
    assert_eq!((built.status, &*built.err), (Some(0), line));
}
