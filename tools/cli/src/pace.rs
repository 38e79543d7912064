//! Says how long a game's presses take on the C64.

use bytecell_preview::{Pace, duration};
use bytecell_puzzlescript::terminal_safe;

use crate::output::count;
use crate::source::Loaded;

pub fn describe(pace: &Pace, loaded: &Loaded) -> String {
    let Some(timing) = pace.timing() else {
        return "\nNo press was timed, as a short walk changed nothing. Try `replay --on c64 --profile`.\n".into();
    };
    let mut text = format!(
        "\nOn a C64 a press takes about {}, drawing included.\nThe slowest of {} took {}, on level {}.\n",
        duration(timing.mean),
        count(timing.presses, "trial move"),
        duration(timing.slowest),
        timing.level,
    );
    text += "Where the time goes:\n";
    for (line, percent) in pace.costliest_lines() {
        let rule = line
            .checked_sub(1)
            .and_then(|index| loaded.rules.lines().nth(index));
        text += &match rule.map(|rule| terminal_safe(rule.trim())) {
            Some(rule) => format!("{percent:>4}%  line {line}: {rule}\n"),
            None => format!("{percent:>4}%  input, movement, undo and drawing\n"),
        };
    }
    text
}
