//! The map editor on the C64. `bytecell-editor` has its logic; here are its keys, screen and disk.
#![no_std]

mod disk;
mod drive;
mod keys;
mod memory;
mod screen;
mod view;

use bytecell_commodore::Clock;
use bytecell_editor::{Editor, Files, Reply};
use disk::Disk;
use drive::Fault;
use keys::Keys;
use memory::{FileBuffers, Stages};
use view::View;

#[unsafe(no_mangle)]
extern "C" fn main() {
    screen::start();
    // SAFETY: `main` runs once.
    let (mut stages, buffers) = unsafe { (memory::stages(), &mut memory::file_buffers()) };
    let (mut clock, mut keys, mut view) = (Clock::new(), Keys::new(), View::new());
    // SAFETY: start-up has switched the ROMs out. No time is kept, so 50 Hz will do.
    unsafe { clock.start(false) };
    let mut editor = Editor::at(load_all(&mut stages, &mut view, buffers));
    view.follow(&editor, &stages);
    loop {
        clock.wait_for_frame();
        while let Some(key) = keys.poll(clock.frame(), editor.brush()) {
            view.dismiss();
            let reply = editor.press(key, &mut stages, &mut Disk::new(&mut view, buffers));
            if matches!(reply, Reply::Quit) {
                return;
            }
            view.follow(&editor, &stages);
            view.report(reply, &editor, &mut stages);
        }
    }
}

/// Gives the stage to begin with: the first that could not be loaded, whose screen says why.
#[inline(never)]
fn load_all(stages: &mut Stages, view: &mut View, buffers: &mut FileBuffers) -> usize {
    let (mut first_failed, mut has_disk) = (None, true);
    for (index, stage) in stages.iter_mut().enumerate() {
        view.open(index, stage);
        if !has_disk {
            continue;
        }
        match Disk::new(view, buffers).load(index, stage) {
            Ok(()) => {
                view.redraw(stage, stage.all());
                view.dismiss();
            }
            Err(failure) if failure.fault == Fault::NotFound => view.dismiss(),
            Err(failure) => {
                has_disk = !matches!(failure.fault, Fault::NoDrive | Fault::NoDisk);
                first_failed.get_or_insert(index);
                view.explain(failure);
            }
        }
    }
    first_failed.unwrap_or(0)
}
