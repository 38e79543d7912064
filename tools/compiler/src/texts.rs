//! Numbers a game's texts.

use std::collections::HashMap;

use bytecell_puzzlescript::model::Prelude;

#[derive(Debug)]
pub struct Texts {
    pub all: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Texts {
    /// Begins with the title and the author, as [`bytecell::Rules`] numbers them.
    pub fn new(prelude: &Prelude) -> Self {
        Self {
            all: [&prelude.title, &prelude.author]
                .map(|text| text.clone().unwrap_or_default())
                .into(),
            numbers: HashMap::new(),
        }
    }

    /// The caller refuses a game with more texts than there are numbers.
    pub fn number(&mut self, text: &str) -> u16 {
        let number = self.numbers.entry(text.to_owned()).or_insert_with(|| {
            self.all.push(text.to_owned());
            self.all.len() - 1
        });
        *number as u16
    }
}
