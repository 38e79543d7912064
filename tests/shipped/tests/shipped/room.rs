//! Games that are short of room: what goes to banks and far memory, and how a board finds its place.

#[path = "../../../fixtures/psid.rs"]
mod psid;
#[path = "../../../fixtures/sprawl.rs"]
mod sprawl;

use std::ops::Range;

use anyhow::Result;
use bytecell_pack::{Commodore, Medium, Release};
use bytecell_pipeline::Project;
use bytecell_replay::{C64, Cpu, Mega65, Profile, Script, Trace, replay};
use bytecell_shipped::games::{self, EXAMPLE, repository};
use bytecell_shipped::inputs;

fn banks(release: &Release) -> usize {
    let parts = release.parts.iter();
    let rules = parts.filter(|(name, _)| *name == "translated rules");
    rules.filter(|(_, range)| range.start > 0xffff).count()
}

fn part(release: &Release, name: &str) -> Range<u32> {
    let found = release.parts.iter().find(|it| it.0 == name);
    found.unwrap().1.clone()
}

fn boards(trace: &Trace) -> Vec<String> {
    trace.steps.iter().map(|it| it.hash.clone()).collect()
}

fn pusher(rules: &str, levels: &str) -> Result<Project> {
    let source = include_str!("../../../fixtures/pusher.txt").replace("(prelude)", "");
    let source = source.replace("(rules)", rules).replace("(levels)", levels);
    games::compile("pusher.txt", source.as_bytes())
}

fn play(project: &Project, medium: Medium, script: &Script<'_>) -> Result<(Release, Trace)> {
    let release = project.release_on(Commodore::C64, medium)?;
    let c64 = C64::start(&release, &project.compiled)?;
    let trace = c64.with_profile().replay(script)?;
    Ok((release, trace))
}

fn cycles(trace: &Trace) -> u64 {
    trace.steps.iter().filter_map(|step| step.cycles).sum()
}

/// Gives the release and its profile.
fn plays_as_on_the_host(
    project: &Project,
    medium: Medium,
    moves: &str,
) -> Result<(Release, Profile)> {
    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs(moves),
    };
    let (release, trace) = play(project, medium, &script)?;
    let on_host = replay(&project.compiled, Cpu::Host, &script)?;
    assert_eq!(boards(&trace), boards(&on_host));
    assert_eq!(release.interpreted_groups, 0);
    Ok((release, trace.profile.unwrap()))
}

#[test]
fn a_loop_runs_through_many_banks_even_beside_a_tune_and_a_picture() -> Result<()> {
    let mut project = games::compile("sprawl.txt", sprawl::game(sprawl::KINDS).as_bytes())?;
    let fetch = |name: &str| match name {
        "picture" => Ok(vec![0x1b; 10_001]),
        page => Ok(psid::psid(page.parse().unwrap(), None)),
    };
    for skin in [
        "",
        "music.sid = '16'\ntitle.screen = 'picture'",
        "music.sid = '176'",
    ] {
        project.dress(skin.as_bytes(), &fetch)?;
        let moves = format!("{}ZZZRX", sprawl::MOVES);
        let (release, profile) = plays_as_on_the_host(&project, Medium::EasyFlash, &moves)?;
        assert!(banks(&release) > 4, "{skin}");
        assert!(profile.lines.len() > sprawl::KINDS, "{:?}", profile.lines);
    }
    Ok(())
}

#[test]
fn the_player_makes_way_for_a_board_that_needs_all_the_free_memory() -> Result<()> {
    let level =
        "P*...o".to_owned() + &".".repeat(102) + "\n" + &(".".repeat(108) + "\n").repeat(107);
    let project = pusher("", &level)?;
    let (release, _) = plays_as_on_the_host(&project, Medium::Program, "RRDZZ")?;
    let mut player = release.parts.iter().filter(|it| it.0 == "player");
    assert!(player.any(|it| it.1.start > 0xe000), "{:?}", release.parts);
    Ok(())
}

#[test]
fn a_board_takes_what_the_largest_level_needs() -> Result<()> {
    let wide = format!("P*.o{0}\n..*#{0}\n", ".".repeat(246));
    let tall = "P*.o\n*...\n....\n#...\n".to_owned() + &"....\n".repeat(246);
    let leap = "[ action Player | Crate | no Wall | no Wall ] -> [ | Crate | | Player ]";
    let project = pusher(leap, &format!("{wide}\n{tall}"))?;
    let moves = "RRDDALUZZXA";
    let (program, _) = plays_as_on_the_host(&project, Medium::Program, moves)?;
    let cell = usize::from(project.compiled.layout().cell_size());
    assert_eq!(part(&program, "board").len(), (6 * 251 + 1) * cell);

    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs(moves),
    };
    let (game, release) = (&project.compiled, project.release(Commodore::Mega65)?);
    let on_host = replay(game, Cpu::Host, &script)?;
    assert!(on_host.steps[1].won.is_some());
    for trace in [
        Mega65::start(&release, game)?.replay(&script)?,
        replay(game, Cpu::Mos6502, &script)?,
    ] {
        assert_eq!(boards(&trace), boards(&on_host));
    }
    Ok(())
}

#[test]
fn the_mega65_undoes_more_than_its_first_64_kb_have_room_for() -> Result<()> {
    const STEPS: usize = 24;
    // Each turn changes 960 cells.
    let flicker = "[ Goal ] -> [ Crate ]\n[ Wall ] -> [ Goal ]\n[ Crate ] -> [ Wall ]";
    let level = format!("P{}\n", ".".repeat(95)) + &("#".repeat(96) + "\n").repeat(10);
    let project = pusher(flicker, &(level + &(".".repeat(96) + "\n").repeat(90)))?;
    let release = project.release(Commodore::Mega65)?;
    assert!(release.spare < 2 * 960 * STEPS, "{}", release.spare);
    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs(&("R".repeat(STEPS) + &"Z".repeat(STEPS))),
    };
    let trace = Mega65::start(&release, &project.compiled)?.replay(&script)?;
    let mut boards = [vec![trace.start.hash.clone()], boards(&trace)].concat();
    let undone = boards.split_off(STEPS + 1);
    assert!(undone.iter().eq(boards[..STEPS].iter().rev()));
    boards.dedup();
    assert_eq!(boards.len(), STEPS + 1);
    Ok(())
}

#[test]
fn an_author_is_told_if_undo_may_not_hold_a_restart() -> Result<()> {
    let level = "P*o".to_owned() + &".".repeat(37) + "\n" + &(".".repeat(40) + "\n").repeat(19);
    let source = sprawl::game(sprawl::KINDS).replacen('\n', "\nrun_rules_on_level_start\n", 1);
    let project = games::compile("sprawl.txt", format!("{source}\n{level}").as_bytes())?;
    for (medium, is_short) in [(Medium::Program, true), (Medium::EasyFlash, false)] {
        let warnings = project.release_on(Commodore::C64, medium)?.warnings;
        let warns = warnings.iter().any(|it| it.contains("past a restart"));
        assert_eq!(warns, is_short, "{warnings:?}");
    }
    Ok(())
}

#[test]
fn an_easyflash_is_within_15_percent_of_a_program() -> Result<()> {
    let mut project = games::open(&repository(EXAMPLE))?;
    let script = Script {
        entry: project.levels().next().unwrap().1,
        seed: "1",
        inputs: &inputs("DRUULU"),
    };
    let program = cycles(&play(&project, Medium::Program, &script)?.1);
    for count in [0, 1] {
        let (release, trace) = play(&project, Medium::EasyFlash, &script)?;
        println!("{count} banks: {} against {program}", cycles(&trace));
        assert_eq!(banks(&release), count);
        assert!(100 * cycles(&trace) <= 115 * program);
        games::keep_rules_out_of_ram(&mut project)?;
    }
    Ok(())
}
