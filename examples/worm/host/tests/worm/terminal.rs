use bytecell::Game;
use bytecell::iso::Cubes;
use bytecell::shell::{Setup, Shell, Stage};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Size;
use ratatui::style::Color;
use worm::Looks;
use worm_host::terminal::Terminal;
use worm_host::{LEVELS, LargeWorm, memory, pack, text};

fn screens(size: Size, keys: &str) -> Vec<(Stage, Buffer)> {
    let (packed, mut memory) = (pack(&text::read(LEVELS).unwrap()), memory());
    let mut game = Game::new(LargeWorm::new(&packed), &mut memory).unwrap();
    let mut shell = Shell::new(Terminal::isometric(size), Setup::new());
    let _ = shell.step(&mut game, 0);
    let press = |key| {
        shell.machine().machine.type_key(KeyCode::Char(key));
        (0..2).for_each(|_| _ = shell.step(&mut game, 1000));
        (shell.stage(), shell.machine().machine.buffer.clone())
    };
    keys.chars().map(press).collect()
}

fn words(buffer: &Buffer) -> String {
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn keys_move_undo_and_win_among_cubes() {
    let screens = screens(Size::new(80, 24), " dzdssd");
    let [first, moved, undone] = [0, 1, 2].map(|index| &screens[index].1);
    assert!(words(first).contains("Level 1") && first != moved);
    let pixels = |buffer: &Buffer| -> Vec<_> {
        let upper = |cell: &ratatui::buffer::Cell| {
            if cell.symbol() == " " {
                cell.bg
            } else {
                cell.fg
            }
        };
        buffer
            .content
            .iter()
            .map(|cell| (upper(cell), cell.bg))
            .collect()
    };
    assert_eq!(pixels(first), pixels(undone));
    let head = Looks.cubes(Default::default(), &[worm::cell::HEAD])[1].top();
    let head = Color::from_u32(Looks::PALETTE[usize::from(head)]);
    assert!(first.content.iter().any(|cell| cell.bg == head));
    assert!(words(&screens[6].1).contains("Level 2"));
}

#[test]
fn any_terminal_will_do() {
    for (width, height) in [(0, 0), (20, 6), (21, 100), (300, 7), (400, 300)] {
        let screens = screens(Size::new(width, height), " dssddddq");
        assert_eq!((screens[7].0, screens[8].0), (Stage::Level, Stage::Title));
    }
}
