// Plays moves on a game's first level, and says what came of each.
// Usage: host CARTRIDGE MOVES, where the moves are letters of UDLRAZX.

#include <stdio.h>

#include "bytecell.h"

static uint8_t cartridge[1 << 20];
static uint8_t memory[1 << 18];

static int fail(const char *what, BytecellStatus status) {
    fprintf(stderr, "error: %s gave status %d\n", what, status);
    return 1;
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[1], "rb") : NULL;
    if (!file) {
        fputs("usage: host CARTRIDGE MOVES\n", stderr);
        return 2;
    }
    size_t length = fread(cartridge, 1, sizeof cartridge, file);
    fclose(file);

    BytecellGame *game;
    BytecellStatus status = bytecell_open(cartridge, length, memory, sizeof memory, &game);
    if (status != BYTECELL_OK) return fail("opening", status);

    uint16_t index = 0;
    BytecellEntry entry;
    while (bytecell_entry(game, index, &entry) == BYTECELL_OK && entry.width == 0) index++;
    BytecellTurn turn;
    status = bytecell_start(game, index, NULL, 0, &turn);
    if (status != BYTECELL_OK) return fail("starting", status);

    for (const char *move = arguments[2]; *move; move++) {
        status = bytecell_press(game, (uint8_t)*move, &turn);
        if (status != BYTECELL_OK) return fail("a move", status);
        printf("%c changes %d cells\n", *move, turn.change_count);
        // A game with a screen would draw each of these turns, and take undo in between.
        for (int turns = 0; turn.events & BYTECELL_AGAIN && turns < 1000; turns++) {
            bytecell_press(game, BYTECELL_TICK, &turn);
        }
        if (turn.events & BYTECELL_WON) puts("won");
    }
    return 0;
}
