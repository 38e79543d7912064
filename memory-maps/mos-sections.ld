/* The sections of every 6502 program. A machine's map sets these, then includes this file:
 *
 *   __rc0    the first of the compiler's 32 zero-page registers
 *   zp       the region for the rest of the zero page; its LENGTH is a plain number
 *   image    the region that is loaded from the file
 *   work     the region for variables that start as zero or unset; may be an alias of image
 *   __stack  the top of the software stack, which only spilt arguments use
 */
ENTRY(_start)

__rc1 = __rc0 + 1; __rc2 = __rc0 + 2; __rc3 = __rc0 + 3; __rc4 = __rc0 + 4;
__rc5 = __rc0 + 5; __rc6 = __rc0 + 6; __rc7 = __rc0 + 7; __rc8 = __rc0 + 8;
__rc9 = __rc0 + 9; __rc10 = __rc0 + 10; __rc11 = __rc0 + 11; __rc12 = __rc0 + 12;
__rc13 = __rc0 + 13; __rc14 = __rc0 + 14; __rc15 = __rc0 + 15; __rc16 = __rc0 + 16;
__rc17 = __rc0 + 17; __rc18 = __rc0 + 18; __rc19 = __rc0 + 19; __rc20 = __rc0 + 20;
__rc21 = __rc0 + 21; __rc22 = __rc0 + 22; __rc23 = __rc0 + 23; __rc24 = __rc0 + 24;
__rc25 = __rc0 + 25; __rc26 = __rc0 + 26; __rc27 = __rc0 + 27; __rc28 = __rc0 + 28;
__rc29 = __rc0 + 29; __rc30 = __rc0 + 30; __rc31 = __rc0 + 31;

SECTIONS {
    .text : {
        KEEP(*(.header .header.*))
        KEEP(*(SORT_BY_NAME(.init.*)))
        *(.text .text.*)
    } > image
    .rodata : { *(SORT_BY_ALIGNMENT(.rodata) SORT_BY_ALIGNMENT(.rodata.*)) } > image
    .data : { *(.data .data.*) } > image

    .zp.data : { *(.zp.data .zp.data.* .zp.rodata .zp.rodata.*) } > zp AT > image
    .zp.bss (NOLOAD) : { *(.zp.bss .zp.bss.*) } > zp
    /* The compiler's locals come last, since they can run a little past their section. */
    .zp (NOLOAD) : { *(.zp .zp.[!n]*) *(.zp.*) } > zp

    .bss (NOLOAD) : { *(SORT_BY_ALIGNMENT(.bss) SORT_BY_ALIGNMENT(.bss.*)) *(COMMON) } > work
    .noinit (NOLOAD) : { *(.noinit .noinit.*) __work_end = .; } > work
}

__zp_data_start = ADDR(.zp.data);
__zp_data_load = LOADADDR(.zp.data);
__zp_data_size = SIZEOF(.zp.data);
__zp_bss_start = ADDR(.zp.bss);
__zp_bss_size = SIZEOF(.zp.bss);
__zp_end = ADDR(.zp) + SIZEOF(.zp);
__bss_start = ADDR(.bss);
__bss_size = SIZEOF(.bss);
__image_end = LOADADDR(.zp.data) + SIZEOF(.zp.data);
