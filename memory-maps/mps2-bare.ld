/* QEMU's mps2 for a program with no runtime: it has no statics to set up, and starts at `reset`. */
INCLUDE mps2.ld
ENTRY(reset)

SECTIONS {
    .text : {
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(reset | 1)
        *(.text .text.* .rodata .rodata.*)
    } > FLASH
    .statics (NOLOAD) : { *(.data .data.* .bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
ASSERT(SIZEOF(.statics) == 0, "nothing would set up this program's statics")
