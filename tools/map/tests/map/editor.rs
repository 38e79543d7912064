//! The editor, through its keys and its screen.

use crate::Desk;
use bytecell_map::Map;
use bytecell_map::editor::{Editor, Write};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

fn open(desk: &Desk, names: &[&str]) -> Editor {
    let paths: Vec<_> = names.iter().map(|name| desk.path(name)).collect();
    let write: Write = |path, bytes| std::fs::write(path, bytes).or(Err("cannot write it".into()));
    Editor::open(&paths, &Map::new(4, 2).unwrap(), write).unwrap()
}

/// Says whether the last key quit. `⎋` is escape, and `↶` and `↷` are Ctrl-Z and Ctrl-Y.
fn press(editor: &mut Editor, keys: &str) -> bool {
    let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
    let key = |key| match key {
        '←' => KeyCode::Left.into(),
        '→' => KeyCode::Right.into(),
        '↑' => KeyCode::Up.into(),
        '↓' => KeyCode::Down.into(),
        '⎋' => KeyCode::Esc.into(),
        '↶' => control('z'),
        '↷' => control('y'),
        letter => KeyCode::Char(letter).into(),
    };
    keys.chars().fold(false, |has_quit, letter| {
        assert!(!has_quit);
        editor.press(key(letter)).is_break()
    })
}

fn screen_of(editor: &Editor, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| editor.draw(frame)).unwrap();
    terminal.backend().to_string()
}

#[track_caller]
fn assert_shows(editor: &Editor, text: &str) {
    let screen = screen_of(editor, 80, 24);
    assert!(screen.contains(text), "{screen}");
}

#[test]
fn keys_paint_block_fill_and_undo() {
    let desk = Desk::with(&[]);
    let mut editor = open(&desk, &["map.txt"]);
    for (keys, expected) in [
        ("", "wwww\nwwww\n"),
        ("G←r ", "gwwR\nwwww\n"),
        ("↑→→be", "gwwR\nwbbb\n"),
        ("sq", "sssS\nssss\n"),
        ("↶↶", "gwwR\nwbbb\n"),
        ("↷", "gwwR\nwsbb\n"),
        ("↶↶↶↶↶↶↶↶", "wwww\nwwww\n"),
        ("z↷", "zwww\nwwww\n"),
    ] {
        press(&mut editor, &format!("{keys}x"));
        assert_eq!(desk.text("map.txt"), expected, "after {keys}");
    }
    assert_eq!(desk.count(), 1);
}

#[test]
fn the_encoded_size_follows_the_drawing() {
    let mut editor = open(&Desk::with(&[]), &["map.txt"]);
    assert_shows(&editor, "runs 1 bytes, mask 2 bytes, 0 blocked");
    press(&mut editor, "→g ");
    assert_shows(&editor, "runs 3 bytes, mask 2 bytes, 1 blocked");
    assert_shows(&editor, "\"wGww ");
    press(&mut editor, "↶↶");
    assert_shows(&editor, "runs 1 bytes");
}

#[test]
fn stages_keep_their_work_and_quitting_asks_about_it() {
    let desk = Desk::with(&[("stage2.txt", b"gg\r\n")]);
    let mut editor = open(&desk, &[""]);
    assert!(!press(&mut editor, "+r--b⎋"));
    assert_shows(&editor, "Stage 8 of 8 (unsaved)");
    assert_shows(&editor, "Unsaved work in stage 2, 8.");
    assert!(!press(&mut editor, "n"));
    assert!(press(&mut editor, "⎋y"));
    assert_eq!(
        (desk.count(), desk.text("stage2.txt")),
        (1, "gg\r\n".into())
    );
    assert!(press(&mut editor, "⎋x"));
    assert_eq!(
        [desk.text("stage2.txt"), desk.text("stage8.txt")],
        ["rg\n", "bwww\nwwww\n"]
    );
    assert!(press(&mut editor, "r↶⎋"));
}

#[test]
fn loading_asks_before_dropping_work() {
    let desk = Desk::with(&[("map.txt", b"gg\n")]);
    let mut editor = open(&desk, &["map.txt"]);
    press(&mut editor, "rln");
    assert_shows(&editor, "\"rg ");
    press(&mut editor, "ly");
    assert_shows(&editor, "\"gg ");
}

#[test]
fn a_failed_save_keeps_the_work() {
    let mut editor = open(&Desk::with(&[]), &["nowhere/map.txt"]);
    assert!(!press(&mut editor, "r⎋x"));
    assert_shows(&editor, "cannot write it");
    assert_shows(&editor, "(unsaved)");
}

#[test]
fn a_large_map_scrolls_in_any_terminal() {
    let text = format!("{}\n", "w".repeat(300)).repeat(100);
    let desk = Desk::with(&[("map.txt", text.as_bytes())]);
    let mut editor = open(&desk, &["map.txt"]);
    press(&mut editor, "↑←z");
    assert_shows(&editor, "wwwz ");
    for (width, height) in [(1, 0), (1, 1), (5, 4), (400, 200)] {
        screen_of(&editor, width, height);
    }
}
