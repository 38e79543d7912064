//! Random sessions, against a model that keeps a copy of every map.

use bytecell::map::Size;
use bytecell_editor::{Block, Buffers, Editor, Files, Key, Reply, Room, Square, Stage, Step};

struct Heap;

impl Room for Heap {
    type Of<T: 'static> = Vec<T>;
}

/// The runs and the mask that were saved last.
#[derive(Default)]
struct Shelf(Option<[Vec<u8>; 2]>);

impl Files<Heap> for Shelf {
    type Error = ();

    fn save(&mut self, _: usize, stage: &Stage<Heap>) -> Result<(), ()> {
        let runs = stage.runs(&mut [0; 1024]).unwrap().to_vec();
        self.0 = Some([runs, stage.mask(&mut [0xff; 1024]).unwrap().to_vec()]);
        Ok(())
    }

    fn load(&mut self, _: usize, stage: &mut Stage<Heap>) -> Result<(), ()> {
        let [runs, mask] = self.0.as_ref().ok_or(())?;
        stage.load(runs, mask).or(Err(()))
    }
}

fn blank(width: u16, height: u16, steps: usize) -> Stage<Heap> {
    let cells = usize::from(width * height);
    let buffers = Buffers {
        squares: vec![Square::default(); cells],
        blocks: vec![Block::EMPTY; cells.div_ceil(Block::CELLS)],
        steps: vec![Step::EMPTY; steps],
        kept: vec![Square::default(); 2 * cells],
    };
    Stage::new(Size { width, height }, buffers)
}

fn any_key(random: &mut fastrand::Rng) -> Key {
    use Key::*;
    let others = [Up, Down, Left, Right, Home, End, Tab, Backspace, Backspace];
    match random.u8(..40) {
        0..16 => others[random.usize(..others.len())],
        16..20 => Control(b'y'),
        _ => Plain(*random.choice(b"wwwbbgrszuv  eeeqxly").unwrap()),
    }
}

#[test]
fn figures_history_and_files_follow_any_keys() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let stages = &mut [blank(
            random.u16(1..45),
            random.u16(1..9),
            random.usize(2..40),
        )];
        let (mut editor, mut shelf) = (Editor::default(), Shelf::default());
        let mut saved = stages[0].squares().to_vec();
        let (mut done, mut undone, mut sure_undos) = (Vec::new(), Vec::new(), 0u8);
        for _ in 0..500 {
            let before = stages[0].squares().to_vec();
            let reply = editor.press(any_key(random), stages, &mut shelf);
            let (stage, mut touched) = (&mut stages[0], 0..0);
            let now = stage.squares().to_vec();
            match reply {
                Reply::Changed(cells) => {
                    assert_ne!(now, before);
                    done.push(before.clone());
                    (touched, undone, sure_undos) = (cells, Vec::new(), 2.min(sure_undos + 1));
                }
                Reply::Undone(cells) => {
                    assert_eq!(done.pop().as_ref(), Some(&now), "seed {seed}");
                    undone.push(before.clone());
                    (touched, sure_undos) = (cells, sure_undos.saturating_sub(1));
                }
                Reply::Redone(cells) => {
                    assert_eq!(undone.pop().as_ref(), Some(&now), "seed {seed}");
                    done.push(before.clone());
                    touched = cells;
                }
                Reply::NothingToUndo => assert_eq!(sure_undos, 0, "seed {seed}"),
                Reply::NothingToRedo => assert!(undone.is_empty()),
                Reply::Saved => saved.clone_from(&now),
                Reply::Loaded => {
                    assert_eq!(now, saved);
                    (done, undone, sure_undos, touched) = (Vec::new(), Vec::new(), 0, stage.all());
                }
                _ => {}
            }
            assert!(
                stage
                    .all()
                    .all(|at| touched.contains(&at) || now[at] == before[at])
            );
            assert!(stage.is_unsaved() || now == saved, "seed {seed}");
            if random.bool() {
                assert_eq!(stage.run_bytes(), stage.runs(&mut [0; 1024]).unwrap().len());
            }
            assert_eq!(
                stage.blocked(),
                now.iter().filter(|it| it.is_blocked()).count()
            );
        }
    }
}

#[test]
fn files_of_another_size_leave_the_stage_alone() {
    let stages = &mut [blank(4, 2, 9)];
    Editor::default().press(Key::Plain(b'g'), stages, &mut Shelf::default());
    for (runs, mask) in [(&[6][..], &[0, 0][..]), (&[8], &[0, 0]), (&[7], &[0])] {
        assert!(stages[0].load(runs, mask).is_err());
        assert!(stages[0].is_unsaved() && stages[0].squares()[0].letter() == b'g');
    }
}
