//! Isometric cubes in two storeys, with no bitmaps and no frame buffer.
//!
//! Cubes stand on overlapping strips, at an [`Address`]. Their edges are
//! triangle waves, which cut the picture into [`Tile`]s of two flat colours. A
//! [`Plot`] paints any tile from the cubes that cover it, back to front. A
//! [`Scene`] remembers the cubes, and gives only the tiles under those that
//! changed. [`Isometric`] puts a scene behind the [shell](crate::shell).
//!
//! ```
//! use bytecell::iso::{Faces, Plot, Scene};
//! use bytecell::shell::Pair;
//!
//! const GRASS: Faces = Faces::new(1, 2);
//! const CRATE: Faces = Faces::new(3, 4);
//! let size = Pair { x: 3, y: 2 };
//! let mut scene = Scene::new();
//! scene.begin(size, Plot::room(size));
//! scene.set(Pair { x: 0, y: 0 }, [GRASS, CRATE]);
//! scene.redraw(|_tile| {});
//!
//! scene.set(Pair { x: 0, y: 0 }, [GRASS, Faces::NONE]);
//! let mut tiles = 0;
//! scene.redraw(|_tile| tiles += 1);
//! assert_eq!(tiles, 8);
//! ```

mod machine;
mod plot;
mod scene;
mod strips;

pub use machine::{Cubes, Isometric, Screen};
pub use plot::{Faces, Plot, Tile};
pub use scene::Scene;
pub use strips::Address;
