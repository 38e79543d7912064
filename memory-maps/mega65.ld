/* The MEGA65 with nothing mapped. docs/memory-maps.md explains it. */
__rc0 = 0x02;
__stack = 0xfffa;

MEMORY {
    zp    : ORIGIN = 0x22,   LENGTH = 0xde
    low   : ORIGIN = 0x0200, LENGTH = 0x1e01
    image : ORIGIN = 0x2001, LENGTH = 0xafff
}
REGION_ALIAS("work", image)

/* Far memory, by 64 KB bank. Banks 2 and 3 hold the ROM and are left alone. */
__screen_bank = 1;
__screen = 0x2000;
__pixel_bank = 4;
__asset_bank = 5;

__palette = 0xd100;
__typed_key = 0xd610;
__dma = 0xd700;

/* `bytecell build` puts a game in the rest of `low` and `image`, and in this range. */
__high_start = 0xe000;
__high_end = 0xffa0;

INCLUDE commodore.ld
