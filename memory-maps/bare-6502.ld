/* A 6502 with 64 KB of RAM and nothing else, as an emulated core provides. */
__rc0 = 0x00;
__stack = 0xff00;

MEMORY {
    zp    : ORIGIN = 0x20,   LENGTH = 0xe0
    image : ORIGIN = 0x0200, LENGTH = 0xfc00
}
REGION_ALIAS("work", image)

INCLUDE mos-sections.ld
