//! What takes the room in a game that does not fit.

use std::cmp::Reverse;

use crate::project::Project;

/// A part that takes less than this share of the largest is not named.
const LEAST_SHARE: usize = 3;
/// About how much smaller the rules can be made for the interpreter.
const SQUEEZE: usize = 3;
const MOST_LINES: usize = 3;

impl Project {
    /// A sentence for each of the largest parts, the largest first.
    pub(crate) fn largest_parts(&self) -> Vec<String> {
        let levels: usize = self.compiled.entries().map(<[u8]>::len).sum();
        let texts: usize = self.compiled.texts.iter().map(Vec::len).sum();
        let count = self.levels().count();
        let mut parts = vec![
            self.board(),
            self.rule_bulk(),
            (levels, format!("its {count} levels take {levels} bytes")),
            (texts, format!("its messages take {texts} bytes")),
        ];
        parts.sort_by_key(|part| Reverse(part.0));
        let least = parts[0].0 / LEAST_SHARE;
        parts.retain(|part| part.0 >= least);
        parts.into_iter().map(|part| part.1).collect()
    }

    fn board(&self) -> (usize, String) {
        let (bytes, cell) = (
            self.compiled.board_bytes(),
            self.compiled.layout().cell_size(),
        );
        let maps = (1..).zip(self.game.maps().map(|(_, map)| map));
        let largest = maps.min_by_key(|(_, map)| Reverse(map.width * map.height));
        let level = largest.map_or(String::new(), |(number, map)| {
            let (line, width, height) = (map.line, map.width, map.height);
            format!(", for level {number} (line {line}) of {width}x{height} cells")
        });
        let text = format!("its board takes {bytes} bytes, at {cell} a cell{level}");
        (bytes, text)
    }

    fn rule_bulk(&self) -> (usize, String) {
        let mut steps = Vec::from_iter(self.compiled.program().steps_by_line());
        steps.sort_by_key(|&(_, steps)| Reverse(steps));
        let lines = steps.iter().filter(|it| it.0 != 0).take(MOST_LINES);
        let lines: Vec<_> = lines.map(|it| it.0.to_string()).collect();
        let (bytes, lines) = (self.compiled.rule_bytes(), lines.join(", "));
        let text = format!("its rules compile to {bytes} bytes, most of all at lines {lines}");
        (bytes / SQUEEZE, text)
    }
}
