INCLUDE mps2.ld
ENTRY(reset)

stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > FLASH
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
