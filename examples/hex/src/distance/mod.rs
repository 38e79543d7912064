//! How near one side's stones are to joining two edges of a [grid](crate::grid).
//!
//! Each type is the working memory for one measure, and can be used again and again.
//!
//! ```
//! use bytecell_hex::distance::{Chain, Shortest};
//! use bytecell_hex::grid::{Axis, Content, Map, Place};
//!
//! let mut cells = Map::<Content, 3>::empty();
//! cells[Place::new(1, 1).unwrap()] = Content::Black;
//! let mut shortest = Shortest::new();
//! shortest.measure(&cells, Content::Black, Axis::Down);
//! assert_eq!(shortest.through(Place::new(1, 0).unwrap()), Some(2));
//!
//! let mut chain = Chain::new();
//! assert!(!chain.spans(&cells, Content::Black, Axis::Down));
//! assert!(chain.spans_by_bridges(&cells, Content::Black, Axis::Down));
//! ```

mod chain;
mod shortest;
mod two;

pub use chain::Chain;
pub use shortest::Shortest;
pub use two::{Potential, TwoDistance};
