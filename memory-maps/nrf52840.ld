/* Nordic's nRF52840, with no boot loader. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 1008K
    SAVES : ORIGIN = 0x000fc000, LENGTH = 16K
    RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}

__saves_start = ORIGIN(SAVES);
__saves_end = ORIGIN(SAVES) + LENGTH(SAVES);
