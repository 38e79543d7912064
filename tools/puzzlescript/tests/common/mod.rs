//! A small valid game for tests to disturb.

pub const GAME: &str = "\
title Crates
author Nobody

========
OBJECTS
========

Background .
black

Target O
yellow

Player P
blue #f80
.111.
.000.
00000
.0.0.
.0.0.

Wall #
grey

Crate C
brown

LEGEND
@ = Crate and Target
Solid = Wall or Crate

SOUNDS
sfx0 123
Crate move 456

COLLISIONLAYERS
Background
Target
Player, Wall, Crate

RULES
[ > Player | Crate ] -> [ > Player | > Crate ] sfx0

WINCONDITIONS
all Target on Crate

LEVELS
message Push (gently)!

#####
#PCO#
#.@.#
";

/// The game with the first `old` replaced.
pub fn edited(old: &str, new: &str) -> String {
    assert!(GAME.contains(old), "{old}");
    GAME.replacen(old, new, 1)
}

/// The game with other rules, the first on line 42.
pub fn with_rules(rules: &str) -> String {
    edited("[ > Player | Crate ] -> [ > Player | > Crate ] sfx0", rules)
}
