//! What the C64 makes of art, and games that do not fit.

use crate::{build, pusher, try_build};
use bytecell_convert::Picture;
use bytecell_pack::Commodore::{C64, Mega65};

fn tile(shot: &Picture, left: usize) -> Picture {
    Picture::from_fn(16, 16, |x, y| shot.at(left + x, 88 + y))
}

#[test]
fn objects_that_play_differently_stay_apart_in_sixteen_colours() {
    let skin = "palette = { a = '#808080', b = '#949494' }\n\
                objects = { Wall.art = 'a', Crate.art = 'b' }";
    let build = build(C64, &pusher("", "", "P*#o"), skin);
    let shot = build.shot(0, &[]).unwrap();
    assert!(tile(&shot, 144) != tile(&shot, 160));
    assert_eq!(build.warnings, [""; 0]);
}

#[test]
fn the_build_warns_where_they_cannot() {
    // More plain objects, each with a rule of its own, than there are colours.
    let each = |line: &dyn Fn(u8) -> String| (0..20).map(line).collect::<String>();
    let source = pusher(
        "",
        &each(&|n| format!("[ > Player | G{n} ] -> [ > Player | ]\n")),
        "P*o",
    )
    .replace(
        "OBJECTS\n",
        &format!(
            "OBJECTS\n{}",
            each(&|n| format!("\nG{n}\n#{:02x}8000\n", 12 * n))
        ),
    )
    .replace(
        "Wall, Crate,",
        &format!("{}Wall, Crate,", each(&|n| format!("G{n}, "))),
    )
    .replace(
        "WINCONDITIONS",
        &(each(&|n| format!("[ action Player | ] -> [ Player | G{n} ]\n")) + "WINCONDITIONS"),
    );
    let warnings = build(C64, &source, "").warnings;
    assert!(
        warnings
            .iter()
            .any(|it| it.starts_with("in level 1, g") && it.contains("look the same at 32x32")),
        "{warnings:?}"
    );
}

#[test]
fn undo_has_8_kb_under_the_basic_rom() {
    let parts = build(C64, &pusher("", "", "P*o"), "").parts;
    assert!(parts.contains(&("undo", 0xa000..0xc000)), "{parts:?}");
}

#[test]
fn a_game_that_does_not_fit_gets_the_figure_the_limit_and_advice() {
    let level = format!("P{}\n", ".".repeat(149)).repeat(150);
    for machine in [C64, Mega65] {
        let error = try_build(machine, &pusher("", "", &level), "")
            .unwrap_err()
            .to_string();
        let number_after = |words: &str| -> usize {
            let rest = error.split_once(words).expect(&error).1;
            rest.split([' ', ';']).next().unwrap().parse().unwrap()
        };
        assert!(number_after("needs ") > number_after("the limit is "));
        assert!(error.contains("make the largest level smaller"), "{error}");
    }
}

#[test]
fn a_thing_of_a_soft_colour_does_not_turn_grey() {
    let skin = "colors.paper = 'darkgrey'\npalette.a = '#9a6759'\nobjects.Crate.art = 'a'";
    let shot = build(C64, &pusher("", "", "P*#o"), skin)
        .shot(0, &[])
        .unwrap();
    let [red, _, blue] = shot.at(152, 96).unwrap();
    assert!(red > blue);
}
