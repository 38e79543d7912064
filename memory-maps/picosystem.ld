/* Pimoroni's PicoSystem: an RP2040 with 16 MB of flash. */
MEMORY {
    BOOT2     : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH     : ORIGIN = 0x10000100, LENGTH = 64K - 0x100
    CARTRIDGE : ORIGIN = 0x10010000, LENGTH = 8M - 64K
    SAVES     : ORIGIN = 0x10800000, LENGTH = 8M
    RAM       : ORIGIN = 0x20000000, LENGTH = 24K  /* the player's statics and stack */
    GAME      : ORIGIN = 0x20006000, LENGTH = 240K /* the board, and undo in what it leaves */
}

__cartridge_start = ORIGIN(CARTRIDGE);
__cartridge_end = ORIGIN(CARTRIDGE) + LENGTH(CARTRIDGE);
__saves_start = ORIGIN(SAVES);
__saves_end = ORIGIN(SAVES) + LENGTH(SAVES);
/* Each game that has been on the machine keeps an area of its own. */
__save_area_bytes = 128K;
/* The 32blit SDK keeps files in the rest, where only the first release's saves are looked for. */
__new_saves_bytes = 4M;
__game_start = ORIGIN(GAME);
__game_end = ORIGIN(GAME) + LENGTH(GAME);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)) } > BOOT2
} INSERT BEFORE .text;
