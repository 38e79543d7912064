//! Sokoban collections, in the ways that people write them.

use bytecell_puzzlescript::model::{Entry, Game};
use bytecell_puzzlescript::sokoban::{self, RunError, expand_runs, lurd};

const HALL: &str = "######\n#@ $.#\n######";
const NOOK: &str = " ####\n##  #\n#+$*#\n#   #\n#####";

fn game(text: &str) -> Game {
    let reading = sokoban::read(text.as_bytes()).reading;
    assert_eq!(reading.render("set.xsb", false), "");
    reading.game.unwrap()
}

/// Each message, and each level in the glyphs of our rules.
fn entries(text: &str) -> Vec<String> {
    let game = game(text);
    let describe = |entry: &Entry| match entry {
        Entry::Message(text) => text.clone(),
        Entry::Map(map) => {
            let glyph = |x: usize, y: usize| {
                let stack = &map.stacks[map.cells[x * map.height + y] as usize];
                let shown = &stack[(stack.len() - 1).min(1)..];
                let is_it = |ids: &[usize]| {
                    ids.len() == shown.len() && ids.iter().all(|id| shown.contains(id))
                };
                game.glyphs.iter().find(|(_, ids)| is_it(ids)).unwrap().0
            };
            let row = |y| (0..map.width).map(|x| glyph(x, y)).collect::<String>();
            (0..map.height).map(row).collect::<Vec<_>>().join("|")
        }
    };
    game.entries.iter().map(describe).collect()
}

fn titles(text: &str) -> Vec<String> {
    let is_title = |entry: &String| !entry.contains('|');
    entries(text).into_iter().filter(is_title).collect()
}

#[test]
fn every_spelling_of_a_board_is_the_same() {
    for text in [
        NOOK.to_owned(),
        format!("\u{feff}{}  \r\n", NOOK.replace('\n', "\t\r\n")),
        format!("   {}", NOOK.replace('\n', "\n   ")),
        format!("########\n\n{NOOK}\n--------\n"),
        NOOK.replace(' ', "\u{a0}"),
        format!("\t{}", NOOK.replace('\n', "\n\t")),
        NOOK.replace('\n', " ; easy #1\n"),
        NOOK.replace("####\n", "####  the top\n")
            .replace("*#", "*# 12")
            + "\t<- foot",
        format!("### Level 1\n{NOOK}"),
        format!(
            "<SokobanLevels><Level Id='1'><L>{}</L></Level></SokobanLevels>",
            NOOK.replace('\n', "</L>\n<L>")
        ),
        NOOK.replace(' ', "_").replace("+$*", "PbB"),
        NOOK.replace('#', "W"),
        format!("|{NOOK}\n-\n--"),
        "-4#|2#2-#|#+$*#|\n#3-#|2(2#)#".to_owned(),
    ] {
        assert_eq!(entries(&text), ["_####|##--#|#+$*#|#---#|#####"], "{text}");
    }
}

#[test]
fn a_row_of_bare_floor_stays_within_its_level() {
    let rows = HALL.replace('\n', "</L><L>");
    for text in [
        format!("-##\n -\n_ _\n{HALL}\n----"),
        format!("-2#|\n2(-|)\n{HALL}"),
        format!(
            "<SokobanLevels><Level><L> ##</L><L></L><L/><L>{rows}</L><L/></Level></SokobanLevels>"
        ),
    ] {
        assert_eq!(
            entries(&text),
            ["_##___|______|______|######|#@-$.#|######"],
            "{text}"
        );
    }
    assert_eq!(entries(&format!("{HALL}\n------\n{HALL}")).len(), 2);
}

#[test]
fn the_first_level_is_titled_by_a_lone_line_and_not_by_prose() {
    let prose = "These levels were made on a long train journey,\nand are all easy.";
    assert!(titles(&format!("Date: today\n\n{prose}\n\n{HALL}")).is_empty());
    let text = format!("Title: Set\n\nHall\n\n{HALL}\n\n{NOOK}\nTitle: Nook");
    assert_eq!(titles(&text), ["Hall", "Nook"]);
    assert!(titles(&format!("Set\n\n{HALL}\n\n{NOOK}\nTitle: 2")).is_empty());
}

#[test]
fn no_part_of_a_backward_game_is_taken_for_a_solution_or_a_title() {
    for (notes, warnings) in [
        ("Solution\n[]lL\nrR", vec![5]),
        ("Solution\nrRlrlrx\nrR", vec![5]),
        ("\n[]Ll[rr]", vec![]),
    ] {
        let collection = sokoban::read(format!("{HALL}\n{notes}\n\n{NOOK}").as_bytes());
        assert_eq!(collection.solutions, [], "{notes}");
        assert_eq!(collection.reading.warning_lines(), warnings, "{notes}");
        assert_eq!(collection.reading.game.unwrap().entries.len(), 2, "{notes}");
    }
}

#[test]
fn titles_are_found_above_or_below() {
    for text in [
        format!("; Hall\n\n{HALL}\n\n; Nook (é)\n\n{NOOK}\n"),
        format!("; 1\n'Hall'\n\n{HALL}\n\n; 2\nNook (é)\n{NOOK}\n").replace('\'', ""),
        format!("{HALL}\n; Hall\n\n{NOOK}\n; Nook (é)\n"),
        format!("Title: Hall\n{HALL}\n\nTitle: Nook (é)\nAuthor: Me\n{NOOK}\n"),
        format!("Title: Set\n\n{HALL}\nTitle: Hall\n\n{NOOK}\n\nAuthor: Me\nTITLE: Nook (é)\n"),
        format!("Hall\n{HALL}\nComment:\n{NOOK}\nComment-End:\n\nNook (é)\n{NOOK}\n"),
        format!(
            "{HALL}\nTitle: Hall\nComment:\n\n{NOOK}\nTitle: Nook (é)\nComment:\nFine\nComment-End:"
        ),
    ] {
        assert_eq!(titles(&text), ["Hall", "Nook (é)"], "{text}");
        assert_eq!(entries(&text).len(), 4);
    }
    assert!(titles(&format!("; 1\n{HALL}\n\nLevel 2\n{NOOK}\n\n#3\n{HALL}")).is_empty());
}

#[test]
fn titles_may_look_like_fields_moves_or_rows_and_the_last_may_be_missing() {
    for title in ["Round 1: Alpha", "Dull", "The Final Solution", "#1 b"] {
        let text = format!("Title: Set\n\n{title}\n{HALL}\n\n{title}\n{HALL}");
        assert_eq!(titles(&text), [title.trim_start_matches('#'); 2]);
    }
    for mark in ["Title:", ";"] {
        let text = format!("Title: Set\n\n{HALL}\n{mark} One\n\n{HALL}\n{mark} Two\n\n{HALL}");
        assert_eq!(entries(&text)[..3], ["One", "######|#@-$.#|######", "Two"]);
        assert_eq!(game(&text).prelude.title.as_deref(), Some("Set"));
    }
}

#[test]
fn an_open_comment_hides_no_level() {
    let reading = sokoban::read(format!("Comment:\nHard\n{HALL}\n\n{NOOK}").as_bytes()).reading;
    assert_eq!(reading.warning_lines(), [1]);
    assert_eq!(reading.game.unwrap().entries.len(), 2);
}

#[test]
fn slc_and_an_old_encoding_keep_their_titles() {
    let rows = HALL.replace('\n', "</L><L>");
    let slc = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><Title>A &amp; B</Title>\
         <LevelCollection Copyright='Zoë'><Level Id='Hall'><L>{rows}</L></Level></LevelCollection></SokobanLevels>"
    );
    for text in [slc, format!("Title: A & B\nAuthor: Zoë\n\nHall\n{HALL}")] {
        let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let game = sokoban::read(&latin).reading.game.unwrap();
        assert_eq!(game.prelude.title.as_deref(), Some("A & B"));
        assert_eq!(game.prelude.author.as_deref(), Some("Zoë"));
        assert_eq!(game.entries[0], Entry::Message("Hall".into()));
    }
}

#[test]
fn solutions_are_found_past_notes_and_without_a_heading() {
    for notes in [
        "Best Solution 2/1\nDate: today\nrR",
        "Solution\n\nrR",
        "rR",
        "Snapshot\nr*\n\nSolved\nrR",
    ] {
        let text = format!("{HALL}\n{notes}\n\n{NOOK}");
        let found = sokoban::read(text.as_bytes()).solutions;
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| &it.moves)),
            ["rR"],
            "{notes}"
        );
    }
    let reading = sokoban::read(format!("{HALL}\nSolution\nrRlrlr[lr]").as_bytes()).reading;
    assert_eq!(reading.warning_lines(), [5]);
}

#[test]
fn the_header_names_the_collection() {
    for text in [
        format!(":: A remark\nTitle: Shed\nAuthor: Zoë\n\n{HALL}\nTitle: Hall"),
        format!("; Shed\n; Author: Zoë\n\n; Hall\n\n{HALL}"),
        format!("Collection: Shed\nAuthor: Zoë\n\nHall\n{HALL}"),
    ] {
        let prelude = game(&text).prelude;
        assert_eq!(prelude.title.as_deref(), Some("Shed"), "{text}");
        assert_eq!(prelude.author.as_deref(), Some("Zoë"));
        assert_eq!(titles(&text), ["Hall"]);
    }
}

#[test]
fn solutions_are_taken_from_the_notes() {
    let text = format!("{HALL}\nSolution: rR\n\n{HALL}\n\nBest solution 2/1\nr\n1R\n\n{HALL}");
    let found = sokoban::read(text.as_bytes()).solutions;
    let found: Vec<_> = found
        .iter()
        .map(|it| (it.level, it.line, &*it.moves))
        .collect();
    assert_eq!(found, [(1, 4, "rR"), (2, 10, "r1R")]);
    assert!(titles(&text).is_empty());
}

#[test]
fn faults_name_their_line() {
    for (text, line, cause) in [
        ("; Empty", 0, "no levels"),
        ("#####\n#@$.#\n#####\nGame: hexoban", 4, "another game"),
        ("######\n#@\t$.#\n######", 2, "a tab"),
        ("######\n#@ X.#\n######", 2, "`X` is not"),
        ("\n######\n#@@$.#\n######", 2, "this has 2"),
        ("######\n#@$$.#\n######", 1, "has 2 and 1"),
        ("6#|#@2(-$.#|6#", 1, "bracket"),
        ("\n256#|#@$.#", 2, "limit is 255"),
        ("255(5#|)#@$.#", 1, "limit is 255"),
        ("999(999(999(99999999999999999999999#)))", 1, "limit is 255"),
        ("\t######\n  #@ $.#\n\t######", 2, "same tabs"),
        ("######\n#@ $X.#?!\n######", 2, "`X` is not"),
        (
            "<SokobanLevels>\n<Level>\n<L>#&#233;#</L></Level></SokobanLevels>",
            3,
            "`é` is not",
        ),
        ("<SokobanLevels>\n<Level/></SokobanLevels>", 2, "no player"),
        ("<SokobanLevels>\n<Level></L>", 2, "cannot be read"),
        ("<SokobanLevels>\n<Level>", 2, "ends before"),
    ] {
        let reading = sokoban::read(text.as_bytes()).reading;
        let shown = reading.render("set.xsb", false);
        assert!(reading.game.is_none() && shown.contains(cause), "{shown}");
        assert_eq!(reading.error_lines(), [line], "{shown}");
    }
    let open = sokoban::read(b"## ##\n#@$.#\n#####").reading;
    assert_eq!((open.game.is_some(), open.warning_lines()), (true, vec![1]));
}

#[test]
fn a_small_file_cannot_make_endless_cells() {
    for level in ["255(255#|)\n\n", "254(255#|)#@$.#\n\n"] {
        let reading = sokoban::read(level.repeat(100_000).as_bytes()).reading;
        assert!(reading.render("", false).contains("cells in all levels"));
    }
}

#[test]
fn pushes_are_capitals_and_blocked_moves_are_dropped() {
    assert_eq!(lurd(&game(HALL), 0, "ULRRRL").as_deref(), Some("rRl"));
    assert_eq!(lurd(&game(HALL), 0, "RZ"), None);
}

#[test]
fn runs_are_checked() {
    assert_eq!(
        expand_runs("2(a2(b))99999999999()", 6).as_deref(),
        Ok("abbabb")
    );
    assert_eq!(expand_runs("2(a2(b))", 5), Err(RunError::TooLong(5)));
    assert_eq!(expand_runs("a2", 9), Err(RunError::Count));
    assert_eq!(expand_runs("a)", 9), Err(RunError::Bracket));
}
