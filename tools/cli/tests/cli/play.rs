//! `bytecell play`, and other commands, on a terminal of their own.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::{BYTECELL, Folder};

/// It only ends a test that has hung.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    fn start(folder: &Folder, line: &str, rows: u16, no_color: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(rows, 80)).unwrap();
        let command = Command::new(BYTECELL).args(line.split(' ')).env_clear();
        let command = command.envs([
            ("TERM", "xterm"),
            ("COLORTERM", "truecolor"),
            ("NO_COLOR", no_color),
        ]);
        let child = command.current_dir(folder.path("")).spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut bytes) {
                _ = sender.send(bytes[..length].to_vec());
            }
        });
        let parser = vt100::Parser::new(rows.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            pty,
            child,
            output,
            parser,
        }
    }

    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&str) -> bool) -> &mut Self {
        while !is_so(&self.parser.screen().contents()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen stays at:\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    fn has_color(&self, is_it: impl Fn(vt100::Color) -> bool) -> bool {
        let (screen, rows) = (self.parser.screen(), self.parser.screen().size().0.get());
        let mut cells = (0..rows * 80).filter_map(|at| screen.cell(at / 80, at % 80));
        cells.any(|cell| is_it(cell.fgcolor()) || is_it(cell.bgcolor()))
    }

    /// Waits for the end, and checks that the terminal is as it was.
    fn end(&mut self) -> ExitStatus {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        let modes = tcgetattr(&*self.pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn a_level_is_played_won_and_recorded() {
    let folder = Folder::new();
    folder.write("game.solutions", "");
    let mut terminal = Terminal::start(&folder, "play game.txt --record", 24, "1");
    terminal
        .see("Push a lamp into every socket.")
        .keys("x")
        .see("# P . * . O #");
    assert!(!terminal.has_color(|color| color != vt100::Color::Default));
    terminal
        .keys("dd")
        .see("# . . P * O #")
        .keys("z")
        .see("# . P * . O #");
    terminal
        .keys("\x1b[C")
        .see("# . . P * O #")
        .keys("D")
        .see("won in 3 moves. Recorded.");
    terminal
        .see("level 2 of 3")
        .keys("n")
        .see("level 3 of 3")
        .keys("d")
        .see("1 move");
    assert!(terminal.keys("q").end().success());
    assert_eq!(terminal.parser.screen().contents(), "level 3: R");
    assert_eq!(folder.read("game.solutions"), "1 RRR\n");
}

#[test]
fn saving_reloads_and_an_error_keeps_the_place() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "play game.txt --level 2", 24, "1");
    terminal.see("# P * . . O #").keys("d").see("# . P * . O #");
    folder.edit("all Socket", "all Rocket");
    terminal
        .see("unknown name `Rocket`")
        .keys("d")
        .see("# . . P * O #");
    folder.edit("all Rocket", "all Socket");
    terminal
        .see("Reloaded")
        .wait_until(|screen| !screen.contains("Rocket"));
    terminal.see("# . . P * O #");
    // As some editors do it, and with a message that moves the level's entry.
    let text = folder.read("game.txt").replace("#P*..O#", "#P.*.O#");
    folder.write(
        "new",
        text.replace("message Push", "message Hello\n\nmessage Push"),
    );
    std::fs::rename(folder.path("new"), folder.path("game.txt")).unwrap();
    terminal.see("level 2 of 3 - 0 moves").see("# P . * . O #");
}

#[test]
fn sprites_show_where_there_is_room() {
    let folder = Folder::new();
    let lamp_yellow = |color| color == vt100::Color::Rgb(0xf7, 0xe2, 0x6b);
    let mut tall = Terminal::start(&folder, "play game.txt --level 1", 24, "");
    assert!(tall.see("▀▀▀▀▀").see("Q quit").has_color(lamp_yellow));
    let mut low = Terminal::start(&folder, "play game.txt --level 1", 3, "");
    assert!(
        low.see("# P . * . O #")
            .has_color(|color| color != vt100::Color::Default)
    );
}

#[test]
fn endless_again_can_be_restarted_and_messages_are_safe() {
    let folder = Folder::new();
    folder.add_rules(
        "[ action Player ] -> message \x1b[?1049l hello\n\
         [ > Player | Lamp ] -> [ Player | Lamp Socket ] again\n\
         right [ stationary Player | Lamp | no Wall ] -> [ action Player | Lamp | Wall ] again\n\
         right [ stationary Player | Lamp | Wall ] -> [ Player | Lamp | ] again",
    );
    let mut terminal = Terminal::start(&folder, "play game.txt --level 1", 24, "1");
    terminal.see("# P . * . O #").keys("x").see("hello");
    assert!(terminal.parser.screen().alternate_screen());
    terminal
        .keys("xdd")
        .see("* # O #")
        .see("* . O #")
        .see("* # O #");
    terminal.keys("r").see("# P . * . O #");
}

#[test]
fn the_terminal_is_restored_after_any_exit() {
    let folder = Folder::new();
    for command in ["play game.txt", "map edit map.txt"] {
        let start = || Terminal::start(&folder, command, 24, "");
        assert!(start().see(" quit").keys("\x03").end().success());
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let mut terminal = start();
            kill_process(Pid::from_child(&terminal.see(" quit").child), signal).unwrap();
            assert_eq!(terminal.end().signal(), Some(signal.as_raw()));
        }
    }
}

#[test]
fn solve_shows_progress_and_ctrl_c_keeps_what_it_saved() {
    let folder = Folder::empty();
    folder.write(
        "set.xsb",
        "5#|#@$.#|5#\n\n12#|#@9-#|4(#-8$-#|#10-#|#-8.-#|)12#",
    );
    let mut terminal = Terminal::start(&folder, "solve set.xsb --save --threads 1", 24, "");
    let status = terminal.see("level 2 [").see("boards").keys("\x03").end();
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
    assert_eq!(folder.names(), ["set.solutions", "set.xsb"]);
    assert_eq!(folder.read("set.solutions"), "1 R\n");
}

#[test]
fn no_color_holds_for_diagnostics() {
    let folder = Folder::new();
    folder.edit("all Socket", "all Rocket");
    for no_color in ["", "1"] {
        let mut terminal = Terminal::start(&folder, "check game.txt", 24, no_color);
        let has_color = terminal
            .see("did you mean")
            .has_color(|it| it != vt100::Color::Default);
        assert_eq!(has_color, no_color.is_empty());
    }
}
