// Plays MOVES on the level at ENTRY, both given with -D. The cartridge comes from `game.inc`,
// which holds its bytes as numbers.

#include "bytecell.h"

static const uint8_t cartridge[] = {
#include "game.inc"
};

static bool wins(void) {
    uint8_t memory[2048];
    BytecellGame *game;
    BytecellTurn turn;
    if (bytecell_open(cartridge, sizeof cartridge, memory, sizeof memory, &game) != BYTECELL_OK ||
        bytecell_start(game, ENTRY, NULL, 0, &turn) != BYTECELL_OK) {
        return false;
    }
    for (const char *move = MOVES; *move; move++) {
        bytecell_press(game, (uint8_t)*move, &turn);
        while (turn.events & BYTECELL_AGAIN) bytecell_press(game, BYTECELL_TICK, &turn);
    }
    return turn.events & BYTECELL_WON;
}
