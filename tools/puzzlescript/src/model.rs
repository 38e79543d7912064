//! A game with every name resolved and every rule expanded.
//!
//! A cell of the board has one *slot* for each collision layer. A slot holds
//! at most one object and, separately, at most one [`Motion`].

/// An index into [`Game::objects`].
pub type ObjectId = usize;

/// A whole game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    /// The options above the first section.
    pub prelude: Prelude,
    /// In the order of COLLISIONLAYERS, which is also the order of drawing.
    pub objects: Vec<Object>,
    /// How many collision layers there are.
    pub layers: usize,
    /// The characters that can stand in a level, in lower case, each with its objects.
    pub glyphs: Vec<(char, Vec<ObjectId>)>,
    /// What the input moves.
    pub player: Selector,
    /// The rules that run before objects move.
    pub rules: Vec<Group>,
    /// The rules that run after.
    pub late_rules: Vec<Group>,
    /// The level is won when there are some and all hold.
    pub win_conditions: Vec<WinCondition>,
    /// The seed of each event's sound, one for each event at most.
    pub event_sounds: Vec<(SoundEvent, Seed)>,
    /// In source order.
    pub object_sounds: Vec<ObjectSound>,
    /// The LEVELS section.
    pub entries: Vec<Entry>,
}

impl Game {
    /// The levels, each with its place among the entries.
    pub fn maps(&self) -> impl Iterator<Item = (u16, &Map)> {
        (0..)
            .zip(&self.entries)
            .filter_map(|(index, entry)| match entry {
                Entry::Map(map) => Some((index, map)),
                Entry::Message(_) => None,
            })
    }
}

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The number that describes a sound.
pub type Seed = u64;

/// The options above the first section.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prelude {
    /// `title`
    pub title: Option<String>,
    /// `author`
    pub author: Option<String>,
    /// `homepage`
    pub homepage: Option<String>,
    /// `background_color`
    pub background_color: Option<Rgb>,
    /// `text_color`
    pub text_color: Option<Rgb>,
    /// `key_repeat_interval`, in seconds.
    pub key_repeat_interval: Option<f64>,
    /// `realtime_interval`, in seconds.
    pub realtime_interval: Option<f64>,
    /// `again_interval`, in seconds.
    pub again_interval: Option<f64>,
    /// `flickscreen`: width and height.
    pub flickscreen: Option<(usize, usize)>,
    /// `zoomscreen`: width and height.
    pub zoomscreen: Option<(usize, usize)>,
    /// `run_rules_on_level_start`
    pub run_rules_on_level_start: bool,
    /// `require_player_movement`
    pub require_player_movement: bool,
    /// `norepeat_action`
    pub no_repeat_action: bool,
    /// `throttle_movement`
    pub throttle_movement: bool,
    /// `noundo`
    pub no_undo: bool,
    /// `norestart`
    pub no_restart: bool,
    /// `noaction`
    pub no_action: bool,
    /// Each colour's name, with its value in the game's `color_palette`.
    pub colors: Vec<(&'static str, Rgb)>,
}

/// An entry of the OBJECTS section.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// In lower case.
    pub name: String,
    /// The source line of its name, counting from 1.
    pub line: usize,
    /// Its collision layer.
    pub layer: usize,
    /// Rows from the top; `None` is transparent.
    pub sprite: [[Option<Rgb>; 5]; 5],
}

/// The cells that a name stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    /// Those with any of the objects: an object or a property.
    Any(Vec<ObjectId>),
    /// Those with all of them: an aggregate.
    All(Vec<ObjectId>),
}

impl Default for Selector {
    fn default() -> Self {
        Self::Any(Vec::new())
    }
}

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// What a slot is about to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    Action,
}

/// Rules that run together until none changes anything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// Never empty.
    pub rules: Vec<Rule>,
    /// Applies one match of one rule, drawn at random, instead.
    pub random: bool,
    /// On the last group of a `startloop`: the index of its first.
    pub loop_start: Option<usize>,
}

/// One variant of a source rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Its source line, counting from 1.
    pub line: usize,
    /// The way from each cell of a bracket to the next.
    pub direction: Direction,
    /// Never empty.
    pub brackets: Vec<Bracket>,
    /// Marks the slots whose motion it replaces with its group.
    pub rigid: bool,
    /// In source order.
    pub commands: Vec<Command>,
}

/// A bracket of the left side together with its partner on the right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bracket {
    /// One to three runs of adjacent cells, none empty, with an ellipsis
    /// between each run and the next.
    pub runs: Vec<Vec<Cell>>,
}

/// What a rule asks of one cell and does to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// By ascending layer, one for each at most.
    pub tests: Vec<SlotTest>,
    /// By ascending layer, one for each at most.
    pub writes: Vec<SlotWrite>,
    /// The pool of all `random` names, ascending. The one drawn takes its slot
    /// and turns a [`MotionWrite::Keep`] or [`MotionWrite::Drop`] there into a
    /// clearing, which no rigid rule marks.
    pub random: Vec<ObjectId>,
}

/// What a rule asks of one slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct SlotTest {
    pub layer: usize,
    pub object: ObjectTest,
    pub motion: MotionTest,
}

/// What a rule asks of a slot's object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ObjectTest {
    /// It is one of these. With none listed, the test never passes.
    OneOf(Vec<ObjectId>),
    /// It is none of these, or there is no object.
    NoneOf(Vec<ObjectId>),
}

/// What a rule asks of a slot's motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum MotionTest {
    Any,
    Stationary,
    Is(Motion),
}

/// What a rule does to one slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct SlotWrite {
    pub layer: usize,
    pub object: ObjectWrite,
    pub motion: MotionWrite,
}

/// What a rule does to a slot's object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ObjectWrite {
    /// Nothing.
    Keep,
    /// Puts this one there, whatever was there before.
    Set(ObjectId),
    /// Empties the slot if it holds one of these.
    Remove(Vec<ObjectId>),
    /// Empties the slot.
    Clear,
}

/// What a rule does to a slot's motion. A rigid rule marks the slot for the
/// last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MotionWrite {
    /// Nothing.
    Keep,
    /// Stops the slot if it has this motion.
    Drop(Motion),
    /// Stops the slot.
    Clear,
    /// Replaces the motion.
    Set(Motion),
    /// Replaces it with a direction drawn at random.
    Random,
}

/// A word after a rule's last bracket.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Command {
    Again,
    Cancel,
    Checkpoint,
    Restart,
    Win,
    /// The text is trimmed.
    Message(String),
    /// `sfx0` to `sfx10`.
    Sfx(u8),
}

/// A line of WINCONDITIONS.
#[derive(Clone, Debug, PartialEq)]
pub struct WinCondition {
    /// Its source line, counting from 1.
    pub line: usize,
    /// Its first word.
    pub quantifier: Quantifier,
    /// The name before `on`.
    pub subject: Selector,
    /// The name after `on`; every object if there is none.
    pub on: Selector,
}

/// How many of a win condition's subjects must be on its second term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Quantifier {
    No,
    Some,
    All,
}

/// Something with a sound that belongs to no object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum SoundEvent {
    /// `sfx0` to `sfx10`.
    Sfx(u8),
    Undo,
    Restart,
    Cancel,
    TitleScreen,
    StartGame,
    EndGame,
    StartLevel,
    EndLevel,
    ShowMessage,
    CloseMessage,
}

/// A line of SOUNDS that names an object or a property.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ObjectSound {
    /// Its source line, counting from 1.
    pub line: usize,
    pub objects: Vec<ObjectId>,
    pub trigger: Trigger,
    pub seed: Seed,
}

/// When an object's sound plays.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// It spends one of these motions; `action` is a `Move` of that motion.
    Move(Vec<Motion>),
    /// It is left with one of these motions unspent.
    CantMove(Vec<Motion>),
    /// A rule adds it to a cell.
    Create,
    /// A rule removes it from a cell.
    Destroy,
}

/// An entry of the LEVELS section.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// Text between levels, trimmed.
    Message(String),
    /// A level to play.
    Map(Map),
}

/// A level as written, with its background filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// The source line of its first row, counting from 1.
    pub line: usize,
    /// In cells.
    pub width: usize,
    /// In cells.
    pub height: usize,
    /// The distinct stacks of objects in it, each ascending.
    pub stacks: Vec<Vec<ObjectId>>,
    /// An index into `stacks` for each cell, at `x * height + y`.
    pub cells: Vec<u32>,
}
