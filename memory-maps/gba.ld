/* The Game Boy Advance. */
MEMORY {
    ROM   : ORIGIN = 0x08000000, LENGTH = 32M
    IWRAM : ORIGIN = 0x03000000, LENGTH = 32K - 0x100 /* 32 bits wide, with no waits; the BIOS has the rest */
    EWRAM : ORIGIN = 0x02000000, LENGTH = 256K
}

ENTRY(_start)
__interrupt_stack = ORIGIN(IWRAM) + LENGTH(IWRAM);
__stack = __interrupt_stack - 0x200;
__stack_bytes = 4K;

SECTIONS {
    .header : { KEEP(*(.header)) } > ROM

    /* What every turn runs, and what reads the save memory, which shares the ROM's bus. */
    .iwram : ALIGN(4) {
        __iwram_start = .;
        *(.iwram .iwram.* .data .data.*)
        *(.text.*bytecell6engine* .text.*bytecell5board* .text.*bytecell7journal* .text.*bytecell4undo*)
        *(.text.*bytecell4game7history* .text.*6canvas* .text.*5tiles*)
        . = ALIGN(4);
        __iwram_end = .;
    } > IWRAM AT > ROM
    __iwram_load = LOADADDR(.iwram);

    .text : ALIGN(4) { *(.text .text.*) *(.rodata .rodata.*) . = ALIGN(4); } > ROM
    /* `bytecell build` puts the game here. */
    __game_start = .;
    __game_end = ORIGIN(ROM) + LENGTH(ROM);

    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.*) . = ALIGN(4); __bss_end = .; } > IWRAM
    .ewram (NOLOAD) : ALIGN(4) { __ewram_start = .; *(.ewram) . = ALIGN(4); __ewram_end = .; } > EWRAM
    /* The board, and undo in what it leaves. */
    __memory_start = __ewram_end;
    __memory_end = ORIGIN(EWRAM) + LENGTH(EWRAM);

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(__bss_end + __stack_bytes <= __stack, "the fast RAM leaves too little for the stack")
