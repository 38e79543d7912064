//! Improves a plan by simulated annealing on its bytes.
//!
//! Slots are not searched for. The segments are kept in an order, and each lies
//! just above the earlier ones that share a room with it; every valid plan has
//! such an order. No change may overflow a set: in tight rooms, a search that
//! lets them does not find its way back.

use crate::Planner;
use crate::group::{Group, Placed, Rooms, Shape};
use crate::plan::{SEGMENT_BYTES, reference_bytes};
use fastrand::Rng;

/// The temperature falls from the first to the second, in bytes.
const HOT: f64 = 3.5;
const COLD: f64 = 0.3;
/// It does so in this many steps.
const STAGES: usize = 200;
/// Small inputs need no more work than this for each pair of atoms.
const WORK_A_PAIR: usize = 100_000;
/// What proposing a change costs, in the planner's units of work.
const PROPOSAL_WORK: usize = 50;

#[derive(Clone, Copy)]
struct Segment<const W: usize> {
    shape: Shape<W>,
    /// An index into `Search::members`.
    id: usize,
}

struct Search<'a, const W: usize> {
    atoms: &'a [Group<W>],
    limit: usize,
    order: Vec<Segment<W>>,
    /// The order that is being tried.
    trial: Vec<Segment<W>>,
    members: Vec<Vec<usize>>,
    unused_ids: Vec<usize>,
    /// The first free slot of each room.
    tops: Vec<usize>,
    references: usize,
    work: usize,
    rng: Rng,
}

/// The atoms of a segment that a change takes elsewhere.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Atom(usize),
    UsedBy(usize),
    UnusedBy(usize),
}

/// The cheapest plan that it meets, which is at worst `start`.
pub fn improve<const W: usize>(
    atoms: &[Group<W>],
    start: Vec<Placed>,
    rooms: usize,
    planner: &Planner,
    progress: &mut dyn FnMut(u8),
) -> Vec<Placed> {
    let mut search = Search::new(atoms, start, rooms, planner.slots);
    let (mut least, mut best) = (search.bytes(), search.placed());
    let budget = planner
        .work
        .min(WORK_A_PAIR * atoms.len().saturating_sub(1).pow(2));
    for stage in 1..=STAGES {
        let temperature = COLD + (HOT - COLD) * (1.0 - stage as f64 / STAGES as f64).powi(2);
        while search.work < budget / STAGES * stage {
            // About the negative logarithm, but the same on every host.
            let luck = f64::from(search.rng.u32(..).leading_zeros()) + search.rng.f64();
            search.step(0.7 * luck * temperature);
            if search.bytes() < least {
                (least, best) = (search.bytes(), search.placed());
            }
        }
        progress((100 * stage / STAGES) as u8);
    }
    best
}

fn bytes(segments: usize, references: usize) -> usize {
    SEGMENT_BYTES * segments + reference_bytes(segments) * references
}

/// Lays a segment over what its rooms hold, and returns its first slot.
#[inline(always)]
fn stack<const W: usize>(tops: &mut [usize], shape: Shape<W>) -> usize {
    let mut at = 0;
    shape.rooms.each(|room| at = at.max(tops[room]));
    shape.rooms.each(|room| tops[room] = at + shape.len);
    at
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(atoms: &'a [Group<W>], mut start: Vec<Placed>, rooms: usize, limit: usize) -> Self {
        start.sort_by_key(|segment| segment.at);
        let segment = |(id, placed): (usize, &Placed)| {
            let shapes = placed.atoms.iter().map(|&atom| atoms[atom].shape());
            let shape = shapes.fold(Shape::EMPTY, Shape::join);
            Segment { shape, id }
        };
        let order: Vec<_> = start.iter().enumerate().map(segment).collect();
        let mut members: Vec<_> = start.into_iter().map(|placed| placed.atoms).collect();
        members.resize(atoms.len() + 1, Vec::new());
        Self {
            atoms,
            limit,
            trial: Vec::new(),
            unused_ids: (order.len()..members.len()).collect(),
            members,
            tops: vec![0; rooms],
            references: order.iter().map(|it| it.shape.rooms.count()).sum(),
            order,
            work: 0,
            rng: Rng::with_seed(1),
        }
    }

    fn bytes(&self) -> usize {
        bytes(self.order.len(), self.references)
    }

    fn placed(&mut self) -> Vec<Placed> {
        self.tops.fill(0);
        self.work += self.references + 10 * self.order.len();
        let place = |segment: &Segment<W>| Placed {
            at: stack(&mut self.tops, segment.shape),
            atoms: self.members[segment.id].clone(),
        };
        self.order.iter().map(place).collect()
    }

    /// Tries one change, and keeps it if it costs at most `allowance` bytes.
    fn step(&mut self, allowance: f64) {
        self.work += PROPOSAL_WORK;
        let from = self.below(self.order.len());
        let id = self.order[from].id;
        let pick = self.below(self.members[id].len());
        let atom = self.members[id][pick];
        let part = match self.below(16) {
            0 => return self.reorder(from),
            1..4 => Part::Whole,
            4..8 => Part::Atom(atom),
            8..15 => Part::UsedBy(self.any_of(self.atoms[atom].rooms)),
            _ => Part::UnusedBy(self.any_of(self.atoms[atom].rooms)),
        };
        self.transfer(from, part, allowance);
    }

    /// Drawn as 32 bits, so that a plan does not depend on the host's word size.
    fn below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    fn any_of(&mut self, rooms: Rooms<W>) -> usize {
        let (mut left, mut chosen) = (self.below(rooms.count()) + 1, 0);
        rooms.each(|room| {
            chosen = if left == 0 { chosen } else { room };
            left = left.saturating_sub(1);
        });
        chosen
    }

    fn reorder(&mut self, from: usize) {
        self.trial.clone_from(&self.order);
        let (to, segment) = (self.below(self.order.len()), self.trial.remove(from));
        self.trial.insert(to, segment);
        self.adopt_trial();
    }

    /// Moves part of a segment to another, or makes a segment of it.
    fn transfer(&mut self, from: usize, part: Part, allowance: f64) {
        let (atoms, source) = (self.atoms, self.order[from]);
        let moves = |atom: usize| match part {
            Part::Whole => true,
            Part::Atom(chosen) => atom == chosen,
            Part::UsedBy(room) => atoms[atom].rooms.has(room),
            Part::UnusedBy(room) => !atoms[atom].rooms.has(room),
        };
        let [mut left, mut moved] = [Shape::EMPTY; 2];
        for &atom in &self.members[source.id] {
            let side = if moves(atom) { &mut moved } else { &mut left };
            *side = side.join(atoms[atom].shape());
        }
        self.work += 2 * self.members[source.id].len();
        if moved.len == 0 {
            return;
        }
        let to = self.destination(from, moved.rooms);
        let target = to.map_or(Shape::EMPTY, |to| self.order[to].shape);
        let grown = target.join(moved);
        let segments = self.order.len() + usize::from(to.is_none()) - usize::from(left.len == 0);
        let references = self.references + left.rooms.count() + grown.rooms.count()
            - (source.shape.rooms.count() + target.rooms.count());
        if bytes(segments, references) as f64 > self.bytes() as f64 + allowance {
            return;
        }

        let spare_id = self.unused_ids[self.unused_ids.len() - 1];
        let id = to.map_or(spare_id, |to| self.order[to].id);
        self.trial.clone_from(&self.order);
        self.trial[from].shape = left;
        let grown = Segment { shape: grown, id };
        match to {
            Some(to) => self.trial[to] = grown,
            None => self.trial.insert(from + self.rng.u8(..2) as usize, grown),
        }
        self.trial.retain(|segment| segment.shape.len != 0);
        if self.adopt_trial() {
            self.references = references;
            let moved: Vec<_> = self.members[source.id]
                .extract_if(.., |atom| moves(*atom))
                .collect();
            self.members[id].extend(moved);
            self.unused_ids.pop_if(|spare| *spare == id);
            self.unused_ids.extend((left.len == 0).then_some(source.id));
        }
    }

    /// Of a few other segments, the one whose rooms are most like these; or a new one.
    fn destination(&mut self, from: usize, rooms: Rooms<W>) -> Option<usize> {
        let tries = [0, 1, 2, 4, 8, 8, 16, 16][self.below(8)];
        self.work += 4 * tries;
        let mut best = (usize::MAX, None);
        for _ in 0..tries {
            let to = self.below(self.order.len());
            let theirs = self.order[to].shape.rooms;
            let either = theirs.or(rooms).count();
            let unlike = 4 * (either - theirs.count()) + either - rooms.count();
            if to != from && unlike < best.0 {
                best = (unlike, Some(to));
            }
        }
        best.1
    }

    /// Takes the trial order if every room fits.
    fn adopt_trial(&mut self) -> bool {
        self.tops.fill(0);
        self.work += self.references + 4 * self.trial.len() + self.tops.len();
        let fits = |it: &Segment<W>| stack(&mut self.tops, it.shape) + it.shape.len <= self.limit;
        let is_taken = self.trial.iter().all(fits);
        if is_taken {
            std::mem::swap(&mut self.order, &mut self.trial);
        }
        is_taken
    }
}
