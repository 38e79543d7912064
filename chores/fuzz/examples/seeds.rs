//! Fills `corpus/` with valid inputs for each target to start from.

#[path = "../../../tests/fixtures/psid.rs"]
#[allow(dead_code)]
mod psid;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use bytecell_fuzz::{BLOCK, File, SKINS, pusher};
use bytecell_map::{Map, disk};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SOK: &str = "Title: Set\n\n; 1\n#####\n#@$.#\n#####\nSolution\nR\n\n\
    Comment:\nComment-End:\n2(5#|)#+$*#|#3-#|5#\n-\n### ; foot\nTitle: Two\n\n[]Ul\nGame: Sokoban\n";
const SLC: &str = "<?xml version='1.0'?><SokobanLevels><Title>A &amp; B</Title><LevelCollection Copyright='C'>\
    <Level Id='1'><L>#####</L><L><![CDATA[#@$.#]]></L><L>#####</L></Level></LevelCollection></SokobanLevels>";
const TSX: &str = "<tileset><image source='a'/><tile id='1'><properties><property name='terrain' value='r'/>\
    <property name='blocked' type='bool' value='true'/></properties></tile></tileset>";
const LAYERS: [&str; 6] = [
    "encoding='csv'>1,2,3,2147483652",
    "><tile gid='1'/><tile gid='2'/><tile gid='3'/><tile gid='40'/>",
    "encoding='base64'>AQAAAAIAAAADAAAABAAAAA==",
    "encoding='base64' compression='zlib'>eJxjZGBgYAJiZiBmAWIAAGAACw==",
    "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgAmJmIGYBYgDv1AWvEAAAAA==",
    "encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAIAAAADAAAABAAAAA==",
];
const TMJ: &str = r#"{"width":2,"height":1,"infinite":false,"tilesets":[{"firstgid":1,"tiles":[{"id":3,
    "properties":[{"name":"terrain","value":2}]}]}],"layers":[{"type":"tilelayer","data":[1,4]},
    {"type":"group","visible":false,"layers":[{"type":"tilelayer","name":"blocked","data":[9,0]}]}]}"#;

fn main() -> Result {
    games()?;
    files()?;
    skins()
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn add(target: &str, choice: &[u8], bytes: impl AsRef<[u8]>) -> Result {
    let (folder, bytes) = (
        path("corpus").join(target),
        [choice, bytes.as_ref()].concat(),
    );
    fs::create_dir_all(&folder)?;
    let name = format!("seed-{:08x}", bytecell::format::checksum(&bytes));
    Ok(fs::write(folder.join(name), bytes)?)
}

fn games() -> Result {
    let mut sources: Vec<_> = (0..100)
        .map(|seed| bytecell_reference::generate(seed).source)
        .collect();
    for file in fs::read_dir(path("../../tests/cases"))? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let source = fs::read_to_string(path)?;
            add("source", &[0], &source)?;
            add("source", &[1], &source)?;
            sources.push(source);
        }
    }
    let page = format!(
        "<script>sourceCode={};</script>",
        serde_json::to_string(&pusher())?
    );
    add("source", &[0], page)?;
    sources.push(fs::read_to_string(path(
        "../../examples/harbour-hands/game.txt",
    ))?);
    for source in sources {
        let game = bytecell_puzzlescript::read(source.as_bytes()).game;
        let compiled = bytecell_compiler::compile(&game.ok_or("a seed is not a valid game")?)?;
        add("cartridge", &[], compiled.cartridge())?;
        add("engines", &[], source)?;
    }
    Ok(())
}

fn files() -> Result {
    let add = |file: File, bytes: &[u8]| add("files", &[file as u8], bytes);
    add(File::Sokoban, SOK.as_bytes())?;
    add(File::Sokoban, SLC.as_bytes())?;
    add(File::Tiled, TMJ.as_bytes())?;
    for data in LAYERS {
        let layer = format!("<group><layer name='a'><data {data}</data></layer></group>");
        let map =
            format!("<map width='2' height='2'><tileset firstgid='1' source='t'/>{layer}</map>");
        add(File::Tiled, format!("{map}\0{TSX}").as_bytes())?;
    }
    add(File::TextMap, b"wwbG\nrRzv\n")?;

    // The directory, and the two short files that were written last.
    let image = disk::image(&[(1, Map::new(39, 21)?)].into())?;
    let is_wanted = |&(_, block): &(u16, &[u8])| block[0] == 0 && block[1] != 0;
    let blocks = (0..).zip(image.chunks(BLOCK)).filter(is_wanted);
    let blocks = blocks.flat_map(|(number, block)| [&number.to_le_bytes(), block].concat());
    add(File::Stages, &blocks.collect::<Vec<_>>())?;

    for version in [1, 2] {
        add(
            File::Flash,
            &fs::read(path(&format!(
                "../../tests/firmware/fixtures/saves-v{version}.bin"
            )))?,
        )?;
    }
    // The first link in a .d64's directory, the length of a .crt's first chip, and a .d81's directory.
    for change in [
        [0, 0x00, 0x66, 0x01, 18],
        [1, 0x46, 0, 0, 0x10],
        [2, 0x00, 0x1b, 0x06, 40],
    ] {
        add(File::Medium, &change)?;
    }
    add(
        File::CharacterPlan,
        &fs::read(path("../../tests/fixtures/rooms.charsets"))?,
    )
}

fn stripes(width: u32, height: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let pixels = (0..width * height).map(|at| (at / width % 3 * 100) as u8);
    let mut writer = png::Encoder::new(&mut file, width, height).write_header()?;
    writer.write_image_data(&pixels.collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(file)
}

fn skins() -> Result {
    const KOALA_BYTES: usize = 10_003;
    let skin = fs::read(path("../../tests/fixtures/pusher.skin.toml"))?;
    let more = b"[c64]\nmode = 'bitmap'\ntile = 16\nrecolor.yellow = 'red'\n[pages]\ncredits = \"a\\n---\\nb\"";
    let seeds: [_; SKINS.len()] = [
        vec![skin, more.into()],
        vec![fs::read(path("../../tests/fixtures/pusher-goal.png"))?],
        vec![stripes(40, 16)?],
        vec![stripes(160, 200)?, vec![0x60; KOALA_BYTES]],
        vec![stripes(128, 48)?],
        vec![vec![0x18; 514]],
        vec![psid::psid(0x10, None), psid::psid(0xc0, Some(9_000))],
    ];
    for (choice, files) in (0..).zip(seeds) {
        files
            .iter()
            .try_for_each(|file| add("skins", &[choice], file))?;
    }
    Ok(())
}
