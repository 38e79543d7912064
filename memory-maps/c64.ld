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
__sprites = 0xe400;
__colors = 0xd800;

/* `bytecell build` puts a game in the rest of `low` and `image`, and in this range after the
 * sprites. Undo is under the BASIC ROM unless the game needs that room in one piece. */
__high_start = __sprites;
__high_end = 0xffa0;
__undo_start = 0xa000;
__undo_end = 0xc000;

INCLUDE commodore.ld
