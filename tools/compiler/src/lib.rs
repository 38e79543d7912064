//! Compiles a PuzzleScript game to a Bytecell cartridge.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! The analyses work out what can be on the board, which objects are worth a
//! list, and how little work applies each rule exactly. From that comes one rule
//! program, which is encoded for the engine's interpreter and, by [`mos`],
//! translated step for step to 6502 code.

mod analysis;
mod bytecode;
mod cartridge;
#[doc(hidden)]
pub mod code;
mod emit;
mod headcount;
pub mod mos;
mod packing;
mod plan;
mod rehearsal;
mod sounds;
mod texts;

use std::fmt;
use std::sync::Arc;

use bytecell::format::{Section, Shape};
use bytecell::program::link::FIRST_LIST;
use bytecell::{Layout, Object, Options};
use bytecell_puzzlescript::model::{Game, Map};

use plan::{Goal, Plan};
pub use sounds::event_cue;

/// A game needs more of something than any cartridge can have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The source line that passes the limit, if one line does.
    pub line: Option<usize>,
    what: &'static str,
    figure: usize,
    limit: usize,
}

impl Error {
    fn limit(
        what: &'static str,
        figure: usize,
        limit: usize,
        line: Option<usize>,
    ) -> Result<(), Self> {
        let error = Self {
            line,
            what,
            figure,
            limit,
        };
        if figure > limit { Err(error) } else { Ok(()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the game needs {} {}, and the limit is {}",
            self.figure, self.what, self.limit
        )
    }
}

impl std::error::Error for Error {}

/// Sizes that change speed but never play, for tests to make small.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// The nodes that the position lists share.
    pub list_nodes: Option<u8>,
    /// The cells that the journal can list.
    pub journal: Option<u8>,
    /// The most machine code to make of the rules, outside banks.
    pub code_bytes: Option<usize>,
    /// How many of the faster kinds of machine code to pass over.
    pub thrift: usize,
    /// Machine code gives each level columns of its own height, even if that saves nothing.
    pub own_columns: bool,
}

/// A compiled game.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The title, the author and the messages, as UTF-8. A player with a
    /// character set of its own may rewrite them.
    pub texts: Vec<Vec<u8>>,
    sections: cartridge::Sections,
    program: code::Program,
    layout: Layout,
    entry_lengths: Vec<usize>,
    tuning: Tuning,
    objects: Vec<Object>,
    scanning_lines: Vec<usize>,
    facts: Facts,
    /// A player may try several installations, and they share this work.
    drafts: Arc<mos::Drafts>,
}

/// What the analyses know, and a program does not show.
#[derive(Clone, Copy, Debug)]
struct Facts {
    /// Whether a rigid group can have a turn tried again.
    retries: bool,
    /// The cells of the largest level.
    most_cells: usize,
    /// The most that a level has with its frame.
    most_framed_cells: usize,
    /// Whether the lists can run out of a 6502 player's nodes.
    may_evict: bool,
}

/// Compiles a game.
pub fn compile(game: &Game) -> Result<Compiled, Error> {
    compile_tuned(game, Tuning::default())
}

#[doc(hidden)]
pub fn compile_tuned(game: &Game, tuning: Tuning) -> Result<Compiled, Error> {
    let mut plan = Plan::new(game)?;
    let draft = carry_out(&plan, Tuning::default())?;
    let mut headcount = headcount::Headcount::new(&plan.packing);
    rehearsal::rehearse(
        &draft.cartridge(),
        draft.entry_lengths.len(),
        headcount::LEVELS,
        &mut headcount,
    );
    plan.revise(&headcount.observed());
    let mut compiled = carry_out(&plan, tuning)?;
    // A second rehearsal shows which steps are busy, and which tests fail most.
    let quick = encoded(mos::program_of(&compiled))?;
    compiled.sections.insert(Section::Program, quick);
    Ok(compiled)
}

fn encoded(program: &code::Program) -> Result<Vec<u8>, Error> {
    let bytes = bytecode::encode(program, bytecode::Aim::Speed).bytes;
    Error::limit("bytes of rules", bytes.len(), bytecode::MAX_BYTES, None)?;
    Ok(bytes)
}

fn carry_out(plan: &Plan<'_>, tuning: Tuning) -> Result<Compiled, Error> {
    let game = plan.game;
    let mut texts = texts::Texts::new(&game.prelude);
    let (program, needs) = emit::emit(plan, &mut texts);
    let heads = FIRST_LIST + plan.index.count();
    let nodes = heads.saturating_add(tuning.list_nodes.unwrap_or_else(|| list_nodes(plan)));
    let journal = tuning
        .journal
        .unwrap_or((plan.census.most_cells / 4).clamp(16, 254) as u8);
    let layout = (plan.packing.layout.with_journal(journal)).with_engine(
        nodes,
        needs.brackets as u8,
        needs.match_bytes.min(u16::MAX.into()) as u32,
        needs.random,
    );
    let place = |object| {
        let (layer, value) = plan.objects.place(object);
        plan.packing.layers[layer].object(value)
    };
    let objects: Vec<Object> = (0..game.objects.len()).map(place).collect();
    let (mut sections, entry_lengths) = cartridge::sections(plan, &layout, &objects, &mut texts)?;
    sections.insert(Section::Program, encoded(&program)?);
    Error::limit("different messages", texts.all.len(), u16::MAX.into(), None)?;
    let longest = texts.all.iter().map(String::len).max().unwrap_or(0);
    Error::limit("bytes for one message", longest, u16::MAX.into(), None)?;
    let framed = |map: &Map| Layout::new(map.width as u8, map.height as u8, 1).cells() as usize;
    let framed_least = Layout::new(1, 1, 1).cells() as usize;
    Ok(Compiled {
        texts: texts.all.into_iter().map(String::into_bytes).collect(),
        sections,
        program,
        layout,
        entry_lengths,
        tuning,
        objects,
        scanning_lines: needs.scanning_lines.into_iter().collect(),
        facts: Facts {
            retries: plan.groups.iter().any(|group| group.rigid.is_some()),
            most_cells: plan.census.most_cells,
            most_framed_cells: game
                .maps()
                .map(|(_, map)| framed(map))
                .fold(framed_least, usize::max),
            may_evict: tuning.list_nodes.is_some()
                || usize::from(heads) + plan.most_listed() >= usize::from(u8::MAX),
        },
        drafts: Arc::default(),
    })
}

/// Room for twice what the lists usually hold.
fn list_nodes(plan: &Plan<'_>) -> u8 {
    let usual = plan.census.movers + plan.index.lists.iter().map(|list| list.usual).sum::<f32>();
    (2.0 * usual + 24.0) as u8
}

impl Compiled {
    /// The whole cartridge.
    pub fn cartridge(&self) -> Vec<u8> {
        let texts = cartridge::list(&self.texts);
        let sections = self.sections.iter();
        let sections = sections.map(|(&section, bytes)| (section, &bytes[..]));
        cartridge::assemble(sections.chain([(Section::Texts, &texts[..])]))
    }

    /// The items of [`Section::Entries`], for a player that keeps them somewhere else.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.sections[&Section::Entries][..];
        let lengths = self.entry_lengths.iter();
        lengths.filter_map(move |length| Some(&rest.split_off(..2 + length)?[2..]))
    }

    /// What such a player installs, if it keeps the texts there too.
    #[doc(hidden)]
    pub fn without_entries_and_texts(&self) -> Self {
        let mut rest = self.clone();
        rest.texts.clear();
        rest.sections.insert(Section::Entries, Vec::new());
        rest
    }

    /// The same game, with idle lists whose heads take the nodes up to `last`. The engine
    /// never writes the high byte of a head.
    #[doc(hidden)]
    pub fn with_heads_to(&self, last: u8) -> Self {
        let mut game = self.clone();
        let shape = game.sections.get_mut(&Section::Shape);
        let lists = shape.and_then(|it| it.last_mut()).expect("it has a shape");
        *lists = (last + 1 - FIRST_LIST).max(*lists);
        game.facts.may_evict = true;
        game
    }

    /// The bytes of the rule program, which machine code takes more than.
    #[doc(hidden)]
    pub fn rule_bytes(&self) -> usize {
        self.sections[&Section::Program].len()
    }

    /// Adds a section that only some players read.
    #[doc(hidden)]
    pub fn add_section(&mut self, section: Section, content: Vec<u8>) {
        self.sections.insert(section, content);
    }

    /// The rule program, for a translator.
    #[doc(hidden)]
    pub fn program(&self) -> &code::Program {
        &self.program
    }

    /// The memory that the game needs.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    fn options(&self) -> Options {
        let shape = self.sections[&Section::Shape].first_chunk();
        shape.map_or(Options::empty(), |shape| Shape(shape).options())
    }

    /// The board that the largest level needs on a 6502, if its rules are machine code.
    #[doc(hidden)]
    pub fn board_bytes(&self) -> usize {
        self.facts.most_framed_cells * usize::from(self.layout.cell_size())
    }

    /// The longest checkpoint of any level, or zero if the game sets none.
    #[doc(hidden)]
    pub fn checkpoint_bytes(&self) -> usize {
        let largest = self.facts.most_cells * usize::from(self.layout.planes());
        largest.min(self.layout.checkpoint_bytes() as usize)
    }

    /// About the undo that a move takes if it changes every cell of the largest level.
    #[doc(hidden)]
    pub fn sweeping_move_bytes(&self) -> usize {
        self.facts.most_cells * (usize::from(self.layout.planes()) + 1)
    }

    /// The undo that it may take to go back past a restart, if rules dress each level as it starts:
    /// every cell is undressed and dressed again, and a move follows.
    #[doc(hidden)]
    pub fn restart_bytes(&self) -> usize {
        3 * self.sweeping_move_bytes() * usize::from(self.options().contains(Options::RUN_ON_START))
    }

    /// How to find each of the game's objects in a cell.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The source lines of rules that search the whole level in every turn.
    pub fn scanning_lines(&self) -> &[usize] {
        &self.scanning_lines
    }
}
