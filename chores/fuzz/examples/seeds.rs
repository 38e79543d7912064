//! Fills `corpus/` with valid inputs for each target to start from.

use std::error::Error;
use std::fs;
use std::path::Path;

const COLLECTION: &str = "Title: Set\n\n; 1\n#####\n#@$.#\n#####\nSolution\nR\n\n\
                          Comment:\nComment-End:\n2(5#|)#+$*#|#3-#|5#\nTitle: Two\n";

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sources: Vec<_> = (0..100)
        .map(|seed| bytecell_reference::generate(seed).source)
        .collect();
    for file in fs::read_dir(here.join("../../tests/cases"))? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            sources.push(fs::read_to_string(path)?);
        }
    }
    sources.push(fs::read_to_string(
        here.join("../../examples/harbour-hands/game.txt"),
    )?);
    for (number, source) in sources.iter().enumerate() {
        let game = bytecell_puzzlescript::read(source.as_bytes())
            .game
            .ok_or("a seed is not a valid game")?;
        let cartridge = bytecell_compiler::compile(&game)?.cartridge();
        for (target, bytes) in [
            ("source", source.as_bytes()),
            ("engines", source.as_bytes()),
            ("cartridge", &cartridge),
        ] {
            let folder = here.join("corpus").join(target);
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(format!("seed-{number}")), bytes)?;
        }
    }
    Ok(fs::write(here.join("corpus/source/collection"), COLLECTION)?)
}
