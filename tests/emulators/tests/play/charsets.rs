//! C64 games with more characters than a set holds.

use crate::{build_in_banks, build_text, pusher};
use anyhow::Result;
use bytecell_emulators::{Screen, start};
use bytecell_pack::Commodore::C64;
use std::collections::BTreeSet;
use std::ops::Range;

/// A bitmap would need no plan.
const HIRES: &str = "c64 = { mode = 'hires', tile = 16 }";

/// The legend's letter of a kind of floor.
fn floor(number: usize) -> char {
    char::from_u32(0x4e00 + number as u32).unwrap()
}

/// A game with many kinds of floor, each a pattern of its own.
fn game(prelude: &str, floors: usize, levels: &str) -> String {
    let each = |line: &dyn Fn(usize) -> String| (0..floors).map(line).collect::<String>();
    let object = |number: usize| {
        let bits = format!(
            "{:025b}",
            (number as u32 + 1).wrapping_mul(2_654_435_761) >> 7
        );
        let rows: Vec<_> = (0..5).map(|y| &bits[5 * y..][..5]).collect();
        format!(
            "\nFloor{number} {}\nblack green\n{}\n",
            floor(number),
            rows.join("\n")
        )
    };
    let layer = each(&|number| format!(", Floor{number}"));
    pusher(prelude, "", levels)
        .replace("OBJECTS\n", &format!("OBJECTS\n{}", each(&object)))
        .replace("Background\nGoal", &format!("Background\nGoal{layer}"))
}

/// Some floors in rows of ten, over a row in which one move wins.
fn level(floors: Range<usize>) -> String {
    let letters: Vec<char> = floors.map(floor).collect();
    let rows = letters.chunks(10).map(|row| String::from_iter(row) + "\n");
    rows.collect::<String>() + "P*o.......\n\n"
}

/// A path along the top, over floors that change from column to column.
fn corridor(width: usize, rows: usize) -> String {
    let row = |y: usize| (0..width).map(|x| floor(x * rows + y)).collect::<String>() + "\n";
    format!("P{}\n", ".".repeat(width - 1)) + &(0..rows).map(row).collect::<String>()
}

/// How many different characters the screens have, above the caption.
fn characters(screens: &[Screen]) -> usize {
    let glyph = |screen: &Screen, cell: usize| -> Vec<_> {
        (0..64)
            .map(|at| screen.pixel(cell % 40 * 8 + at % 8, cell / 40 * 8 + at / 8))
            .collect()
    };
    let glyphs = screens
        .iter()
        .flat_map(|screen| (0..960).map(move |cell| glyph(screen, cell)));
    glyphs.collect::<BTreeSet<_>>().len()
}

#[test]
fn each_level_gets_its_own_set() -> Result<()> {
    let levels = [0..50, 50..100, 100..150, 20..70, 0..50]
        .map(level)
        .concat();
    let build = build_text(C64, &game("", 150, &levels), HIRES)?;
    assert_eq!(build.warnings, [""; 0]);
    let (mut vice, mut screens) = (start(C64, &build)?, Vec::new());
    for level in 0..5 {
        vice.reach_level()?;
        screens.push(vice.wait_for_shot(&build, level, "")?);
        vice.tap("R")?;
        vice.wait_for_shot(&build, level, "R")?;
        vice.frames(30)?;
    }
    assert!(characters(&screens) > 256);
    Ok(())
}

#[test]
fn art_of_several_banks_comes_back_after_the_title_and_after_other_sizes() -> Result<()> {
    let small = |floors: Range<usize>| {
        level(floors)
            .replace('\n', "....\n")
            .replace("\n....\n", "\n\n")
    };
    let wide = format!("P*o{}\n\n", ".".repeat(30));
    let levels = [
        level(0..50),
        wide,
        level(0..50),
        small(50..100),
        level(100..150),
    ];
    for skin in [HIRES, "c64.mode = 'bitmap'"] {
        let build = build_in_banks(&game("", 150, &levels.concat()), skin)?;
        let art = build.parts.iter().filter(|it| it.0 == "art");
        let (far, near): (Vec<_>, Vec<_>) = art.partition(|it| it.1.start > 0xffff);
        assert!(
            skin == HIRES || far.len() > 4 && near[0].1.len() < 0x2800,
            "{far:?} {near:?}"
        );
        let mut vice = start(C64, &build)?;
        vice.reach_level()?;
        for level in 0..levels.len() as u16 {
            vice.wait_for_shot(&build, level, "")?;
            vice.chord("AD")?;
            vice.wait_for("Continue")?;
            vice.reach_level()?;
            vice.wait_for_shot(&build, level, "")?;
            vice.tap("R")?;
            vice.frames(60)?;
        }
    }
    Ok(())
}

#[test]
fn a_large_level_gets_a_set_for_each_area() -> Result<()> {
    // The last is too wide for 16x16 tiles.
    for (prelude, width, rows, limit) in [
        ("flickscreen 8x5", 32, 4, 256),
        ("zoomscreen 7x5", 32, 4, 256),
        ("", 80, 2, 128),
    ] {
        let build = build_text(
            C64,
            &game(prelude, width * rows, &corridor(width, rows)),
            HIRES,
        )?;
        assert_eq!(build.warnings, [""; 0]);
        let (mut vice, mut screens) = (start(C64, &build)?, Vec::new());
        vice.reach_level()?;
        for moves in (0..width).step_by(4) {
            screens.push(vice.wait_for_shot(&build, 0, &"R".repeat(moves))?);
            vice.tap("RRRR")?;
        }
        assert!(characters(&screens) > limit, "{prelude}");
        vice.chord("AD")?;
        vice.wait_for("Continue")?;
        vice.reach_level()?;
        vice.chord("AU")?;
        vice.wait_for_shot(&build, 0, "")?;
    }
    Ok(())
}
