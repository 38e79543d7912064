/* What the maps of the C64 and the MEGA65 share. Each also sets the region `low`. */
__port = 0x0001;
__vic = 0xd000;
__sid = 0xd400;
__cia1 = 0xdc00;
__cia2 = 0xdd00;
__nmi_vector = 0xfffa;
__reset_vector = 0xfffc;
__irq_vector = 0xfffe;

/* The engine's tables fill whole pages, so they go below the program. */
SECTIONS {
    .tables (NOLOAD) : { *(.noinit.tables) } > low
}
__low_start = ADDR(.tables) + SIZEOF(.tables);
__low_end = ORIGIN(low) + LENGTH(low);
__text_end = ADDR(.text) + SIZEOF(.text);
__main_end = ORIGIN(image) + LENGTH(image);

INCLUDE mos-sections.ld
