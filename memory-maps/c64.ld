/* The C64 with its ROMs switched out. docs/memory-maps.md explains it. */
__rc0 = 0x02;
__stack = 0xfffa;

MEMORY {
    zp    : ORIGIN = 0x22,   LENGTH = 0xde
    low   : ORIGIN = 0x0200, LENGTH = 0x0601
    image : ORIGIN = 0x0801, LENGTH = 0xc7ff
}
REGION_ALIAS("work", image)

/* What the VIC-II shows, all in its top bank. The character sets lie under the I/O area. */
__text_characters = 0xd000;
__large_characters = 0xd800;
__screen = 0xe000;
__shadow = 0xe400;
__sprites = 0xe800;
__colors = 0xd800;

/* For a game in a bitmap, `bytecell build` moves the screen and the shadow here, and puts the
 * sprites in the place of the first set of tiles. */
__tile_bitmap = 0xe000;
__bitmap_screen = 0xcc00;
__bitmap_shadow = 0xc800;

/* `bytecell build` puts a game in the rest of `low` and `image`, and in what the VIC-II leaves of
 * this range. Undo is under the BASIC ROM unless the game needs that room in one piece. */
__high_start = 0xe000;
__high_end = 0xffa0;
__undo_start = 0xa000;
__undo_end = 0xc000;

INCLUDE commodore.ld
