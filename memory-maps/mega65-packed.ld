/* The MEGA65's player, which its unpacker can put anywhere. It leaves a game one range, from
 * the end of the program through the RAM under the I/O area to just below the stack. */
MEMORY {
    low   : ORIGIN = 0x0200, LENGTH = 0x0600
    image : ORIGIN = 0x0800, LENGTH = 0xf7a0
}

INCLUDE mega65-common.ld
