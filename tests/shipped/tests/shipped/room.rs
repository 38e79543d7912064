//! Games that are short of room: rules in an EasyFlash's banks, and a board in one piece.

#[path = "../../../fixtures/psid.rs"]
mod psid;
#[path = "../../../fixtures/sprawl.rs"]
mod sprawl;

use anyhow::Result;
use bytecell_pack::{Commodore, Medium, Release};
use bytecell_pipeline::Project;
use bytecell_replay::{C64, Cpu, Profile, Script, Trace, replay};
use bytecell_shipped::games::{self, EXAMPLE, repository};
use bytecell_shipped::inputs;

fn banks(release: &Release) -> usize {
    let parts = release.parts.iter();
    parts.filter(|(_, range)| range.start > 0xffff).count()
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
    let boards = |trace: &Trace| Vec::from_iter(trace.steps.iter().map(|it| it.hash.clone()));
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
    let source = include_str!("../../../fixtures/pusher.txt").replace("(levels)", &level);
    let project = games::compile("wide.txt", source.as_bytes())?;
    let (release, _) = plays_as_on_the_host(&project, Medium::Program, "RRDZZ")?;
    let mut player = release.parts.iter().filter(|it| it.0 == "player");
    assert!(player.any(|it| it.1.start > 0xe000), "{:?}", release.parts);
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
