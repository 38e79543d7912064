/* What both maps of the MEGA65 share. docs/memory-maps.md explains them. */
__rc0 = 0x02;
__stack = 0xfffa;

MEMORY {
    zp : ORIGIN = 0x22, LENGTH = 0xde
}
REGION_ALIAS("work", image)

/* Far memory, by 64 KB bank. Banks 2 and 3 hold the ROM and are left alone. */
__screen_bank = 1;
__screen = 0x2000;
__undo_bank = 1;
__pixel_bank = 4;
__asset_bank = 5;

__palette = 0xd100;
__typed_key = 0xd610;
__paddles = 0xd620;
__dma = 0xd700;

INCLUDE commodore.ld
