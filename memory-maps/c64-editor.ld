/* The C64's map editor. It calls the KERNAL, so it keeps out of $0090-$03FF. */
__rc0 = 0x02;
__stack = 0xd000;

MEMORY {
    zp    : ORIGIN = 0x22,   LENGTH = 0x6e
    low   : ORIGIN = 0x0400, LENGTH = 0x0400
    image : ORIGIN = 0x0801, LENGTH = 0xc77f
}
REGION_ALIAS("work", image)

/* Files are saved from here, which makes this their load address. */
__file = ORIGIN(low);

/* What the VIC-II shows. The first two lie under the I/O area, and each stage has a screen. */
__characters = 0xd000;
__cursor = 0xd800;
__screens = 0xe000;
__colors = 0xd800;

INCLUDE commodore.ld
