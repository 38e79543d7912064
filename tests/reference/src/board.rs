//! The board, and finding patterns on it.

use bytecell_puzzlescript::model::{
    Bracket, Cell, Direction, Game, Map, Motion, MotionTest, ObjectId, ObjectTest, Quantifier,
    Selector,
};

/// One layer of one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Slot {
    pub object: Option<ObjectId>,
    pub motion: Option<Motion>,
    /// The numbers of the rigid groups that set the motion, ORed; 0 for none.
    pub mark: u8,
}

/// Where a bracket matched: the board's cell for each of its own.
pub(crate) type Match = Vec<usize>;

/// Cells are numbered column by column.
#[derive(Clone, Default)]
pub(crate) struct Board {
    width: usize,
    height: usize,
    layers: usize,
    slots: Vec<Slot>,
}

impl Board {
    pub fn new(game: &Game, map: &Map) -> Self {
        let slots = vec![Slot::default(); map.cells.len() * game.layers];
        let mut board = Self {
            width: map.width,
            height: map.height,
            layers: game.layers,
            slots,
        };
        for (at, &stack) in map.cells.iter().enumerate() {
            for &id in &map.stacks[stack as usize] {
                board.cell_mut(at)[game.objects[id].layer].object = Some(id);
            }
        }
        board
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.width * self.height
    }

    pub fn cell(&self, at: usize) -> &[Slot] {
        &self.slots[at * self.layers..][..self.layers]
    }

    pub fn cell_mut(&mut self, at: usize) -> &mut [Slot] {
        &mut self.slots[at * self.layers..][..self.layers]
    }

    pub fn same_objects(&self, other: &Self) -> bool {
        self.slots
            .iter()
            .zip(&other.slots)
            .all(|(a, b)| a.object == b.object)
    }

    pub fn stop_everything(&mut self) {
        self.slots
            .iter_mut()
            .for_each(|slot| (slot.motion, slot.mark) = (None, 0));
    }

    pub fn neighbour(&self, at: usize, direction: Direction) -> Option<usize> {
        let (x, y) = (at / self.height, at % self.height);
        match direction {
            Direction::Up => (y > 0).then(|| at - 1),
            Direction::Down => (y + 1 < self.height).then_some(at + 1),
            Direction::Left => (x > 0).then(|| at - self.height),
            Direction::Right => (x + 1 < self.width).then_some(at + self.height),
        }
    }

    pub fn holds(&self, at: usize, id: ObjectId) -> bool {
        self.cell(at).iter().any(|slot| slot.object == Some(id))
    }

    pub fn selects(&self, at: usize, selector: &Selector) -> bool {
        match selector {
            Selector::Any(ids) => ids.iter().any(|&id| self.holds(at, id)),
            Selector::All(ids) => ids.iter().all(|&id| self.holds(at, id)),
        }
    }

    pub fn is_won(&self, game: &Game) -> bool {
        !game.win_conditions.is_empty()
            && game.win_conditions.iter().all(|condition| {
                let mut subjects = self
                    .cells()
                    .filter(|&at| self.selects(at, &condition.subject));
                let is_on = |at| self.selects(at, &condition.on);
                match condition.quantifier {
                    Quantifier::No => !subjects.any(is_on),
                    Quantifier::Some => subjects.any(is_on),
                    Quantifier::All => subjects.all(is_on),
                }
            })
    }

    pub fn passes(&self, at: usize, cell: &Cell) -> bool {
        cell.tests.iter().all(|test| {
            let slot = self.cell(at)[test.layer];
            let object = match &test.object {
                ObjectTest::OneOf(ids) => slot.object.is_some_and(|id| ids.contains(&id)),
                ObjectTest::NoneOf(ids) => slot.object.is_none_or(|id| !ids.contains(&id)),
            };
            object
                && match test.motion {
                    MotionTest::Any => true,
                    MotionTest::Stationary => slot.motion.is_none(),
                    MotionTest::Is(motion) => slot.motion == Some(motion),
                }
        })
    }

    /// Every match of a bracket, in the order that they are applied.
    pub fn matches(&self, bracket: &Bracket, direction: Direction) -> Vec<Match> {
        let mut starts: Vec<_> = self
            .cells()
            .filter(|&at| self.passes(at, &bracket.runs[0][0]))
            .collect();
        if matches!(direction, Direction::Left | Direction::Right) {
            starts.sort_by_key(|at| at % self.height);
        }
        let mut found = Vec::new();
        for start in starts {
            self.extend_match(Vec::new(), start, &bracket.runs, direction, &mut found);
        }
        found
    }

    /// Lays the first of `runs` down at `start`, and the rest anywhere beyond.
    fn extend_match(
        &self,
        mut cells: Match,
        start: usize,
        runs: &[Vec<Cell>],
        direction: Direction,
        found: &mut Vec<Match>,
    ) {
        let mut line = std::iter::successors(Some(start), |&at| self.neighbour(at, direction));
        for cell in &runs[0] {
            match line.next() {
                Some(at) if self.passes(at, cell) => cells.push(at),
                _ => return,
            }
        }
        match &runs[1..] {
            [] => found.push(cells),
            rest => {
                line.for_each(|at| self.extend_match(cells.clone(), at, rest, direction, found))
            }
        }
    }

    /// The size, then each row's cells as the sorted names of their objects.
    pub fn text(&self, game: &Game) -> String {
        let cell = |at| {
            let objects = self.cell(at).iter().filter_map(|slot| slot.object);
            let mut names: Vec<_> = objects.map(|id| game.objects[id].name.as_str()).collect();
            names.sort_unstable();
            names.join(" ")
        };
        let row = |y| {
            (0..self.width)
                .map(|x| cell(x * self.height + y))
                .collect::<Vec<_>>()
                .join("\t")
                + "\n"
        };
        format!(
            "{} {}\n{}",
            self.width,
            self.height,
            (0..self.height).map(row).collect::<String>()
        )
    }
}
