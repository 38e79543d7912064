//! The whole terminal, which is put back as it was however the program ends.

use std::io::{self, IsTerminal};

use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};

use crate::interrupt::{self, Cleanup};

pub struct Terminal {
    screen: DefaultTerminal,
    _restore: Cleanup,
}

impl Terminal {
    pub fn is_there() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Takes it over until this is dropped.
    pub fn open() -> io::Result<Self> {
        let _restore = Cleanup::new(|| {
            _ = ratatui::try_restore();
            _ = execute!(io::stdout(), cursor::Show);
        });
        let screen = interrupt::whole(ratatui::try_init)?;
        Ok(Self { screen, _restore })
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        interrupt::whole(|| self.screen.draw(draw).map(drop))
    }
}
