/* A MEGA65 program that BASIC loads as it is. */
MEMORY {
    low   : ORIGIN = 0x0200, LENGTH = 0x1e01
    image : ORIGIN = 0x2001, LENGTH = 0xafff
}

INCLUDE mega65-common.ld
