//! The isometric module, against a plain painter of whole cubes.

use bytecell::Direction;
use bytecell::iso::{Address, Faces, Plot, Scene, Tile};
use bytecell::shell::Pair;
use std::collections::HashSet;

fn pair(x: u8, y: u8) -> Pair {
    Pair { x, y }
}

fn cells(size: Pair) -> impl Iterator<Item = Pair> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| pair(x, y)))
}

/// Rows of palette indices. Drawing outside it panics.
#[derive(Debug, PartialEq)]
struct Picture {
    strip: u8,
    rows: Vec<Vec<u8>>,
}

impl Picture {
    fn new(room: Pair, strip: u8) -> Self {
        let pixels = |tiles: u8| usize::from(tiles) * usize::from(strip);
        let rows = vec![vec![0; 2 * pixels(room.x)]; pixels(room.y)];
        Self { strip, rows }
    }

    fn tile(&mut self, tile: Tile) {
        let strip = usize::from(self.strip);
        let (left, top) = (2 * strip * tile.at.x as usize, strip * tile.at.y as usize);
        for Pair { x, y } in cells(pair(2 * self.strip, self.strip)) {
            self.rows[top + y as usize][left + x as usize] = tile.pixel(self.strip, x, y);
        }
    }

    /// The three waves, in real numbers, at the middle of each pixel.
    fn cube(&mut self, Address { x, y }: Address, faces: Faces) {
        let width = 4 * usize::from(self.strip);
        let left = width * usize::from(x) + width / 2 * usize::from(y % 2);
        let (top, w) = (width / 4 * usize::from(y), width as f32);
        for (column, row) in (0..width * width).map(|at| (at % width, at / width)) {
            let (t, depth) = (
                (column as f32 + 0.5 - w / 2.0).abs() / 2.0,
                row as f32 + 0.5,
            );
            if faces != Faces::NONE && t < depth && depth < w - t {
                let is_top = depth < w / 2.0 - t;
                self.rows[top + row][left + column] =
                    if is_top { faces.top() } else { faces.sides() };
            }
        }
    }
}

#[test]
fn a_scene_redrawn_piecemeal_equals_cubes_painted_back_to_front() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut below = |limit: u8| random.u8(..limit);
    for round in 0..60 {
        let size = match round {
            0 => pair(16, 16),
            _ => pair(1 + below(9), 1 + below(9)),
        };
        let spare = if round == 0 { 0 } else { below(4) };
        let room = pair(Plot::room(size).x + spare, Plot::room(size).y + below(4));
        let mut scene = Scene::new();
        assert_eq!(scene.begin(size, room), size);
        let mut shown = Picture::new(room, 1 + below(8));
        let mut cubes = [[[Faces::NONE; 2]; 16]; 16];
        for changes in [size.x.saturating_mul(size.y), 3, 1] {
            for _ in 0..changes {
                let at = pair(below(size.x), below(size.y));
                let storeys = [(); 2].map(|()| match below(3) {
                    0 => Faces::NONE,
                    _ => Faces::new(1 + below(15), below(16)),
                });
                cubes[at.y as usize][at.x as usize] = storeys;
                scene.set(at, storeys);
            }
            scene.redraw(|tile| shown.tile(tile));

            let mut painted = Picture::new(room, shown.strip);
            let mut order: Vec<_> = cells(size).collect();
            order.sort_by_key(|&at| scene.plot().address(at).y);
            for storey in 0..2 {
                for &at in &order {
                    let ground = scene.plot().address(at);
                    let faces = cubes[at.y as usize][at.x as usize][storey];
                    painted.cube([ground, ground.above()][storey], faces);
                }
            }
            assert_eq!(shown, painted, "round {round}");
        }
    }
}

#[test]
fn only_the_tiles_of_changed_cubes_are_drawn_and_each_once() {
    let (size, floor, block) = (pair(6, 6), Faces::new(1, 2), Faces::new(3, 4));
    let mut scene = Scene::new();
    let drawn = |scene: &mut Scene| {
        let mut places = HashSet::new();
        scene.redraw(|tile| assert!(places.insert((tile.at.x, tile.at.y))));
        places.len()
    };
    scene.begin(size, Plot::room(size));
    cells(size).for_each(|at| scene.set(at, [floor, Faces::NONE]));
    assert!(drawn(&mut scene) > 72);
    cells(size).for_each(|at| scene.set(at, [floor, Faces::NONE]));
    scene.set(pair(6, 0), [block, block]);
    assert_eq!(drawn(&mut scene), 0);
    scene.set(pair(2, 2), [floor, block]);
    scene.set(pair(3, 2), [floor, block]);
    assert_eq!(drawn(&mut scene), 2 * 8 - 3);
}

#[test]
fn a_grid_too_large_for_the_screen_is_cut_down() {
    let mut scene = Scene::new();
    assert_eq!(scene.begin(pair(200, 3), pair(255, 255)), pair(16, 3));
    assert_eq!(scene.begin(pair(12, 12), pair(20, 24)), pair(10, 9));
    assert_eq!(scene.begin(pair(5, 5), pair(0, 0)), pair(1, 1));
}

#[test]
fn steps_between_strips_follow_the_grid() {
    let plot = Plot::new(pair(5, 4), pair(20, 24));
    for at in cells(pair(4, 3)) {
        let (from, (u, v)) = (plot.address(at), plot.address(at).on_grid());
        for (direction, x, y) in [(Direction::Right, 1, 0), (Direction::Down, 0, 1)] {
            let to = from.step(direction);
            assert_eq!(to, plot.address(pair(at.x + x, at.y + y)));
            assert_eq!(to.on_grid(), (u + i16::from(x), v + i16::from(y)));
            assert_eq!(to.step(direction.opposite()), from);
        }
    }
    let ground = Address { x: 3, y: 13 };
    assert_eq!(ground.above(), Address { x: 3, y: 11 });
    assert_eq!(ground.above().below(), ground);
    let hole = ground.step(Direction::Down).step(Direction::Down);
    assert_eq!(hole, Address { x: 2, y: 15 });
}
