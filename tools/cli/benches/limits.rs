//! Measures `bytecell check` on sources past each limit, and on sources that
//! grow tenfold. It needs GNU time. docs/compatibility.md has the figures.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytecell_puzzlescript::limits;

const GAME: &str = include_str!("../src/template/game.txt");

struct Measure {
    is_refused: bool,
    names_a_line: bool,
    seconds: f64,
    megabytes: f64,
}

fn measure(source: &str) -> Result<Measure> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("game.txt"), source)?;
    let mut time = Command::new("time");
    time.args([
        "-f",
        "%U %S %M",
        env!("CARGO_BIN_EXE_bytecell"),
        "check",
        "game.txt",
    ]);
    let output = time
        .current_dir(folder.path())
        .output()
        .context("cannot start GNU time")?;
    let said = String::from_utf8(output.stderr)?;
    let figures = said
        .lines()
        .last()
        .unwrap_or_default()
        .split(' ')
        .map(str::parse);
    let figures: Vec<f64> = figures.collect::<Result<_, _>>()?;
    Ok(Measure {
        is_refused: output.status.code() == Some(1),
        names_a_line: said.contains("game.txt:"),
        seconds: figures[0] + figures[1],
        megabytes: figures[2] / 1000.0,
    })
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn with_rules(source: &str, rules: &str) -> String {
    source.replace("RULES\n======\n", &format!("RULES\n{rules}\n"))
}

/// Adds the objects `x0` and on, `width` to a layer, and `Many` for any of them.
fn with_objects(count: usize, width: usize) -> String {
    let objects = numbered(count, |n| format!("x{n}\nred\n\n"));
    let members = numbered(count, |n| format!(" or x{n}"));
    let layers = numbered(count, |n| {
        format!("{}x{n}", if n % width == 0 { '\n' } else { ' ' })
    });
    GAME.replace("Wall\ngrey", &format!("{objects}Wall\ngrey"))
        .replace("# = Wall", &format!("# = Wall\nMany = Lamp{members}"))
        .replace("Player, Wall, Lamp", &format!("Player, Wall, Lamp{layers}"))
}

fn with_levels(source: &str, count: usize, side: usize) -> String {
    let row =
        |n: usize| numbered(side, |x| [".", "#", "*", "O", "."][(x * x + n) % 5].into()) + "\n";
    source.to_owned()
        + &numbered(count, |level| {
            "\n".to_owned() + &numbered(side, |y| row(level + y))
        })
}

/// A game with `size` objects, rules and levels.
fn game_of_size(size: usize) -> String {
    let rules = numbered(size, |n| {
        format!(
            "[ > Player | x{n} | no Wall ] -> [ > Player | | x{} ]\n",
            (n + 1) % size
        )
    });
    let game = with_rules(
        &with_objects(size, 50),
        &format!("[ action Player ] -> [ Player x0 ]\n{rules}"),
    );
    with_levels(&game, size, 12)
}

fn main() -> Result<()> {
    let rule = |rule: String| with_rules(GAME, &rule);
    let cells = |cell: &str, count| format!("[ {} ] -> win\n", vec![cell; count].join(" | "));
    let ragged = format!("\n{}\n{}", "#".repeat(250), "#\n".repeat(249));
    println!("past a limit                     CPU seconds      MB");
    for (name, source) in [
        (
            "a file of 100 MB",
            GAME.to_owned() + &"\n".repeat(100_000_000),
        ),
        ("a million nested comments", rule("(".repeat(1_000_000))),
        ("objects", with_objects(limits::OBJECTS, 200)),
        ("layers", with_objects(limits::LAYERS, 1)),
        ("a level 1,000 cells square", with_levels(GAME, 1, 1000)),
        ("cells in all levels", GAME.to_owned() + &ragged.repeat(200)),
        ("a rule of a million words", rule(cells("Wall", 500_000))),
        (
            "a rule with 5^100 variants",
            rule(cells("moving Wall", 100)),
        ),
        (
            "a rule with 201^8 variants",
            with_rules(&with_objects(200, 2), &cells("Many", 8)),
        ),
        (
            "many rules of 500 variants",
            rule(cells("moving Wall", 3).repeat(1000)),
        ),
        (
            "the grid, after 24,000 rules",
            with_levels(&rule(cells("Wall", 3).repeat(24_000)), 1, 255),
        ),
        ("many long rules", rule(cells("Wall", 1000).repeat(500))),
    ] {
        let it = measure(&source)?;
        ensure!(
            it.is_refused && it.names_a_line,
            "{name} was not refused with a line"
        );
        println!("  {name:<34} {:>7.2} {:>7.0}", it.seconds, it.megabytes);
    }

    println!("below the limits");
    let report = |name: String, source: String| {
        let it = measure(&source)?;
        ensure!(!it.is_refused, "{name} was refused");
        println!("  {name:<34} {:>7.2} {:>7.0}", it.seconds, it.megabytes);
        Ok(())
    };
    for size in [20, 200, 2000] {
        report(
            format!("{size} objects, rules and levels"),
            game_of_size(size),
        )?;
    }
    for count in [100, 1000, 10_000] {
        let rules = "[ > Lamp | Lamp | no Wall ] -> [ > Lamp | > Lamp | ]\n".repeat(count);
        report(format!("{count} rules"), rule(rules))?;
    }
    for count in [100, 1000, 10_000] {
        report(format!("{count} levels"), with_levels(GAME, count, 16))?;
    }
    Ok(())
}
