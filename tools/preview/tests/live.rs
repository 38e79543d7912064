//! A live machine shows what a shot shows, and comes back to its place in another version.

use bytecell::Input;
use bytecell::shell::{Key, Stroke};
use bytecell_convert::{Page, Picture, key_for};
use bytecell_pack::Commodore;
use bytecell_pipeline::{Errors, Project, Source, Target};
use bytecell_preview::live::{Live, Rig, Showing};
use bytecell_preview::{Bookmark, Camera, check};

const MACHINES: [Target; 4] = [Target::C64, Target::Mega65, Target::Gba, Target::Picosystem];
const EXAMPLE: &str = include_str!("../../../examples/harbour-hands/game.txt");
const SKIN: &[u8] = include_bytes!("../../../examples/harbour-hands/game.skin.toml");
const PUSHER: &str = include_str!("../../../tests/fixtures/pusher.txt");

fn project(text: &str) -> Project {
    let mut source = Source::read("game.txt", text.as_bytes(), Errors::Refuse).unwrap();
    let project = source.take_project();
    project.unwrap_or_else(|| panic!("{}", source.diagnostics(false)))
}

fn example() -> Project {
    let mut project = project(EXAMPLE);
    project.dress(SKIN, &|_| Err(String::new())).unwrap();
    project
}

fn pusher(prelude: &str, rules: &str, levels: &str) -> Project {
    let text = PUSHER.replace("(rules)", rules).replace("(levels)", levels);
    project(&format!("{prelude}\n{text}"))
}

fn moves(letters: &str) -> Vec<Input> {
    letters.bytes().filter_map(Input::from_letter).collect()
}

fn level(level: u16) -> Bookmark {
    let (map, moves) = (None, Vec::new());
    Bookmark { level, map, moves }
}

/// A machine and its last picture.
struct Seat<'a>(Live<'a>, Option<Picture>);

fn sit(project: &Project, target: Target, at: Option<&Bookmark>, play: impl FnOnce(&mut Seat)) {
    let mut rig = Rig::new(project, target).unwrap();
    let mut seat = Seat(Live::new(project, &mut rig).unwrap(), None);
    seat.0.go_to(at).unwrap();
    play(&mut seat);
}

impl Seat<'_> {
    /// Gives the loudest that any voice was.
    fn wait(&mut self, frames: usize) -> f32 {
        let tones = (0..frames).flat_map(|_| self.0.frame().unwrap());
        tones.map(|it| it.volume).fold(0.0, f32::max)
    }

    fn tap(&mut self, key: Key) -> f32 {
        for is_down in [true, false] {
            self.0.strike(Stroke { key, is_down });
        }
        self.wait(12)
    }

    fn play(&mut self, letters: &str) {
        for input in moves(letters) {
            self.tap(key_for(input));
        }
    }

    fn picture(&mut self) -> Option<Picture> {
        self.1 = self.0.take_picture().or(self.1.take());
        self.1.clone()
    }

    fn at_rest(&mut self) -> Option<Picture> {
        self.wait(30);
        self.picture()
    }

    fn moves(&self) -> Vec<Input> {
        self.0.bookmark().unwrap().moves
    }
}

#[test]
fn each_machine_shows_its_shot_and_comes_back_to_it() {
    for (project, target) in [example(), project(EXAMPLE)]
        .iter()
        .flat_map(|it| MACHINES.map(|target| (it, target)))
    {
        let shot = Camera::new(project, target).unwrap().shot(2, &moves("DD"));
        sit(project, target, Some(&level(2)), |seat| {
            seat.play("RXDDDZ");
            assert_eq!(seat.moves(), moves("RXDDDZ"), "{target:?}");
            assert!(seat.at_rest() == shot, "{target:?}");
            let bookmark = seat.0.bookmark();
            seat.0.go_to(bookmark.as_ref()).unwrap();
            assert_eq!(seat.0.bookmark(), bookmark, "{target:?}");
            assert!(seat.at_rest() == shot, "{target:?}");
        });
    }
}

#[test]
fn the_commodores_start_at_their_title_pages() {
    let project = example();
    for target in [Target::C64, Target::Mega65] {
        let release = project.release(target.commodore().unwrap()).unwrap();
        sit(&project, target, None, |seat| {
            assert!(seat.at_rest() == release.pages(Page::Title).unwrap().pop());
            assert_eq!(
                (seat.0.showing(), seat.0.bookmark()),
                (Showing::Title, None)
            );
        });
    }
}

#[test]
fn a_title_picture_shows_first_and_is_passed_on_the_way_to_a_level() {
    let mut project = project(EXAMPLE);
    let stripes = Picture::from_fn(320, 200, |x, _| Some([(x / 16 % 2 * 255) as u8; 3]));
    let png = bytecell_preview::sheet(&[stripes], false).unwrap();
    let skin = b"[title]\nscreen = 'title.png'";
    project.dress(skin, &|_| Ok(png.clone())).unwrap();
    let release = project.release(Commodore::C64).unwrap();
    sit(&project, Target::C64, None, |seat| {
        assert!(seat.at_rest() == release.pages(Page::Title).unwrap().pop());
        seat.0.go_to(Some(&level(3))).unwrap();
        assert!(seat.at_rest() == release.shot(2, &[]));
    });
}

#[test]
fn a_win_leads_on_through_its_message() {
    let project = pusher("", "", "P*o\n\nmessage Well done\n\nP.*o");
    for target in MACHINES {
        sit(&project, target, Some(&level(1)), |seat| {
            seat.play("R");
            seat.wait(40);
            assert_eq!(seat.0.showing(), Showing::Text, "{target:?}");
            assert_eq!(seat.0.bookmark(), Some(level(2)));
            seat.tap(Key::ACTION);
            seat.wait(20);
            assert_eq!((seat.0.showing(), seat.moves()), (Showing::Level, vec![]));
        });
    }
}

#[test]
fn moves_are_kept_unless_the_map_changes_or_they_now_win() {
    let (map, wider) = ("P.*..o", "P.*...o");
    let mut bookmark = None;
    sit(&pusher("", "", map), Target::Gba, Some(&level(1)), |seat| {
        seat.play("RR");
        bookmark = seat.0.bookmark();
    });
    let slides = "right [ > Crate | ] -> [ > Crate | ] message Heave";
    let wins = "[ > Crate ] -> win";
    for (rules, map, kept) in [(slides, map, "RR"), (wins, map, ""), ("", wider, "")] {
        for target in MACHINES {
            sit(&pusher("", rules, map), target, bookmark.as_ref(), |seat| {
                assert_eq!(seat.moves(), moves(kept), "{target:?} {rules}");
            });
        }
    }
}

#[test]
fn chance_again_and_a_clock_come_out_the_same_a_second_time() {
    let wanders = "[ stationary Crate ] -> [ randomdir Crate ]";
    let falls = "down [ stationary Crate | no Crate no Player ] -> [ | Crate ] again";
    let map = "P..*....\n........\n....*...\n........\n........\n........";
    let games = [
        pusher("", wanders, map),
        pusher("", falls, map),
        pusher("realtime_interval 0.1", wanders, map),
    ];
    for (project, target) in games
        .iter()
        .flat_map(|it| MACHINES.map(|target| (it, target)))
    {
        sit(project, target, Some(&level(1)), |seat| {
            seat.play("DRDL");
            seat.wait(if seat.0.has_clock() { 0 } else { 60 });
            let (before, made) = (seat.0.bookmark(), seat.moves());
            let picture = (!seat.0.has_clock()).then(|| seat.at_rest());
            let presses = made.iter().filter(|&&it| it != Input::Tick);
            assert!(presses.eq(&moves("DRDL")), "{target:?} {made:?}");
            assert_eq!(made.contains(&Input::Tick), seat.0.has_clock());
            seat.0.go_to(before.as_ref()).unwrap();
            assert!(
                seat.moves().starts_with(&made),
                "{target:?} {made:?} {:?}",
                seat.moves()
            );
            assert!(picture.is_none_or(|it| it == seat.at_rest()), "{target:?}");
        });
    }
}

#[test]
fn again_that_never_ends_does_not_hold_up_the_way_back() {
    let rules = "right [ Crate | no Crate ] -> [ | Crate ] again\nleft [ Crate | no Crate ] -> [ | Crate ] again";
    let rules = format!("random {}", rules.replace('\n', "\n+ "));
    let project = pusher("", &rules, "P...\n.*..\n....");
    for target in MACHINES {
        sit(&project, target, Some(&level(1)), |seat| {
            seat.play("RD");
            assert_eq!(seat.moves(), moves("R"), "the second waits for ever");
            let bookmark = seat.0.bookmark();
            seat.0.go_to(bookmark.as_ref()).unwrap();
            assert_eq!(seat.0.bookmark(), bookmark, "{target:?}");
        });
    }
}

#[test]
fn effects_sound_on_every_machine_and_music_can_be_stopped() {
    let (plain, dressed) = (project(EXAMPLE), example());
    for target in MACHINES {
        sit(&plain, target, Some(&level(1)), |seat| {
            seat.wait(200);
            assert!(seat.wait(10) < 0.01, "{target:?}");
            let walk = moves("DRUULUR").into_iter();
            let loudest = walk.map(|it| seat.tap(key_for(it))).fold(0.0, f32::max);
            assert!(loudest > 0.2, "{target:?}");
        });
    }
    for &target in &MACHINES[..3] {
        sit(&dressed, target, None, |seat| {
            assert!(seat.wait(200) > 0.2, "{target:?}");
            seat.tap(Key::MUSIC);
            assert!(seat.wait(50) < 0.01, "{target:?}");
        });
    }
}

#[test]
fn every_machine_has_gauges_that_hold_their_parts() {
    let project = example();
    for (target, count) in MACHINES.into_iter().zip([2, 2, 2, 3]) {
        let gauges = check::gauges(&target.build(&project, target.formats()[0]).unwrap());
        assert_eq!(gauges.len(), count, "{target:?}");
        assert!(gauges.iter().any(|it| it.name == "RAM"));
        for gauge in gauges {
            let used: usize = gauge.parts.iter().map(|it| it.1).sum();
            assert!(used != 0 && used <= gauge.limit, "{gauge:?}");
        }
    }
}
