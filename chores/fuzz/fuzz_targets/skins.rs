//! No skin, nor any picture, font or tune that it names, makes a build panic or hang.
#![no_main]

use std::cell::RefCell;
use std::hint::black_box;

use bytecell::format::checksum;
use bytecell_fuzz::{SKINS, project};
use bytecell_pipeline::{Project, Target};

/// A build takes as long as thousands of readings, so only one skin in this many is built.
const BUILT: u32 = 256;
const PICTURE: &[u8] = include_bytes!("../../../tests/fixtures/pusher-goal.png");

thread_local! {
    static PROJECT: RefCell<Project> = RefCell::new(project());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else {
        return;
    };
    let (skin, file) = match SKINS[usize::from(choice) % SKINS.len()] {
        "" => (bytes, PICTURE),
        skin => (skin.as_bytes(), bytes),
    };
    PROJECT.with_borrow_mut(|project| {
        project.fetched.clear();
        let sum = checksum(input);
        if project.dress(skin, &|_| Ok(file.to_vec())).is_ok() && sum.is_multiple_of(BUILT) {
            let targets = [Target::C64, Target::C64, Target::Mega65, Target::Gba];
            let target = targets[(sum / BUILT) as usize % targets.len()];
            black_box(target.build(project, target.formats()[0])).ok();
        }
    });
});
