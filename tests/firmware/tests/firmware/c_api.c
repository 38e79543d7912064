// Calls every function rightly and wrongly, on the example game with a checkpoint on action.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bytecell.h"

#define OK(call) assert((call) == BYTECELL_OK)
#define GIVES(status, call) assert((call) == BYTECELL_##status)

static uint8_t cartridge[1 << 16], roomy[1 << 14];

static bool holds(const BytecellGame *game, uint8_t x, uint8_t y, const char *name) {
    uint16_t object;
    bool is_there;
    OK(bytecell_find_object(game, name, &object));
    OK(bytecell_holds(game, x, y, object, &is_there));
    return is_there;
}

int main(void) {
    size_t length = fread(cartridge, 1, sizeof cartridge, fopen("game", "rb")), needed, size;
    BytecellGame *game, *other;
    BytecellTurn turn;

    OK(bytecell_memory_needed(cartridge, length, &needed));
    GIVES(NULL_POINTER, bytecell_memory_needed(NULL, length, &needed));
    GIVES(NULL_POINTER, bytecell_memory_needed(cartridge, length, NULL));
    for (size_t small = 0; small < needed; small++) {
        GIVES(TOO_SMALL, bytecell_open(cartridge, length, roomy, small, &game));
        assert(game == NULL);
    }
    GIVES(NULL_POINTER, bytecell_open(NULL, length, roomy, needed, &game));
    GIVES(NULL_POINTER, bytecell_open(cartridge, length, NULL, needed, &game));
    GIVES(NULL_POINTER, bytecell_open(cartridge, length, roomy, needed, NULL));
    GIVES(DAMAGED_CARTRIDGE, bytecell_open(cartridge, length - 1, roomy, needed, &game));
    for (size_t at = 0; at < length; at += at < 20 ? 1 : 37) {
        cartridge[at] ^= 0x40;
        BytecellStatus status = bytecell_open(cartridge, length, roomy, needed, &game);
        assert(status == (at < 4 ? BYTECELL_NOT_A_CARTRIDGE : at < 6 ? BYTECELL_NEWER_CARTRIDGE : BYTECELL_DAMAGED_CARTRIDGE));
        cartridge[at] ^= 0x40;
    }

    // The least memory, at an odd address; and a second game beside it.
    OK(bytecell_open(cartridge, length, (uint8_t *)malloc(needed + 1) + 1, needed, &other));
    OK(bytecell_open(cartridge, length, roomy, sizeof roomy, &game));
    GIVES(NO_SUCH_LEVEL, bytecell_press(game, BYTECELL_UP, &turn));
    GIVES(NO_SUCH_LEVEL, bytecell_start(game, 0, NULL, 0, &turn));
    GIVES(NO_SUCH_LEVEL, bytecell_start(game, 65535, NULL, 0, &turn));
    GIVES(NULL_POINTER, bytecell_start(NULL, 2, NULL, 0, &turn));
    GIVES(NULL_POINTER, bytecell_start(game, 2, NULL, 1, &turn));
    GIVES(NULL_POINTER, bytecell_start(game, 2, NULL, 0, NULL));
    OK(bytecell_start(game, 2, NULL, 0, &turn));
    assert(turn.redraw_all && holds(game, 2, 2, "goat"));

    GIVES(OUT_OF_RANGE, bytecell_press(game, 0, &turn));
    GIVES(NULL_POINTER, bytecell_press(NULL, BYTECELL_UP, &turn));
    OK(bytecell_press(game, BYTECELL_RIGHT, &turn));
    assert(turn.events == (BYTECELL_CHANGED | BYTECELL_AGAIN) && turn.sound_count == 1 && turn.sounds[0] == 0);
    OK(bytecell_press(game, BYTECELL_UNDO, &turn));
    assert(holds(game, 3, 2, "crate"));
    OK(bytecell_press(game, BYTECELL_UP, &turn));
    assert(!turn.redraw_all && turn.change_count == 2 && turn.changes[0].x == 2 && turn.changes[0].y + turn.changes[1].y == 3);

    uint8_t checkpoint[256];
    GIVES(OUT_OF_RANGE, bytecell_checkpoint(game, checkpoint, sizeof checkpoint, &size));
    OK(bytecell_press(game, BYTECELL_ACTION, &turn));
    assert(turn.events & BYTECELL_CHECKPOINT && turn.has_message);
    const char *text;
    OK(bytecell_text(game, turn.message, &text, &size));
    assert(size == 4 && !memcmp(text, "Kept", 4));
    GIVES(NULL_POINTER, bytecell_text(game, 0, NULL, &size));
    GIVES(NULL_POINTER, bytecell_checkpoint(game, NULL, 0, &size));
    GIVES(TOO_SMALL, bytecell_checkpoint(game, checkpoint, 1, &size));
    OK(bytecell_checkpoint(game, checkpoint, size, &size));
    GIVES(OUT_OF_RANGE, bytecell_resume(other, 2, NULL, 0, checkpoint, size - 1, &turn));
    GIVES(NO_SUCH_LEVEL, bytecell_resume(other, 0, NULL, 0, checkpoint, size, &turn));
    GIVES(NULL_POINTER, bytecell_resume(other, 2, NULL, 0, NULL, size, &turn));
    OK(bytecell_resume(other, 2, NULL, 0, checkpoint, size, &turn));
    OK(bytecell_press(other, BYTECELL_RIGHT, &turn));
    assert(holds(other, 3, 1, "goat") && holds(game, 2, 1, "goat"));

    BytecellEntry entry;
    OK(bytecell_entry(game, 2, &entry));
    assert(entry.width == 8 && entry.height == 5);
    GIVES(OUT_OF_RANGE, bytecell_entry(game, 999, &entry));
    GIVES(NULL_POINTER, bytecell_entry(game, 2, NULL));
    uint16_t object;
    bool is_there;
    GIVES(OUT_OF_RANGE, bytecell_find_object(game, "kraken", &object));
    GIVES(NULL_POINTER, bytecell_find_object(game, NULL, &object));
    GIVES(OUT_OF_RANGE, bytecell_holds(game, 8, 0, 0, &is_there));
    GIVES(OUT_OF_RANGE, bytecell_holds(game, 0, 0, 999, &is_there));
    GIVES(NULL_POINTER, bytecell_holds(NULL, 0, 0, 0, &is_there));
    OK(bytecell_find_object(game, "goat", &object));
    OK(bytecell_object_name(game, object, &text, &size));
    assert(size == 4 && !memcmp(text, "goat", 4));
    GIVES(OUT_OF_RANGE, bytecell_object_name(game, 999, &text, &size));
    GIVES(NULL_POINTER, bytecell_object_name(game, 0, NULL, &size));
    BytecellCell player;
    OK(bytecell_find_player(game, &player));
    assert(player.x == 2 && player.y == 1);
    GIVES(NULL_POINTER, bytecell_find_player(game, NULL));
    BytecellView view;
    OK(bytecell_view(game, &view));
    assert(view.screen == BYTECELL_ZOOM && view.width == 5 && view.height == 3);
    assert(view.realtime_interval == 250 && view.options == BYTECELL_NO_REPEAT_ACTION);
    GIVES(NULL_POINTER, bytecell_view(NULL, &view));
    uint32_t pixels[25];
    OK(bytecell_find_object(game, "mark", &object));
    OK(bytecell_sprite(game, object, pixels));
    assert(pixels[0] == 0xffb8c76f && pixels[2] == 0);
    GIVES(OUT_OF_RANGE, bytecell_sprite(game, 999, pixels));
    uint64_t seed;
    OK(bytecell_sound(game, 0, &seed));
    assert(seed == 36772507);
    GIVES(OUT_OF_RANGE, bytecell_sound(game, 10, &seed));
    puts("done");
}
