; Four pairs of sprites. Changes reach the VIC-II together, so that a hero is never
; missing between leaving one cell and entering the next. Registers are as in `cells.s`.

.set PAIRS, 4
.set FREE, 0xff
.set LEFT_EDGE, 24 / 4                  ; places are in steps of four pixels
.set TOP_EDGE, 50

.section .bss.c64_sprites,"aw",@nobits
.globl c64_pairs
c64_pairs:
cell_x:         .zero PAIRS
cell_y:         .zero PAIRS
place_x:        .zero PAIRS
place_y:        .zero PAIRS
hero:           .zero PAIRS             ; the offset of its record, or zero once it is shown
dressed_as:     .zero PAIRS
is_aside:       .zero PAIRS             ; it is not squarely on its cell
used:           .zero 1

; Takes away the cell's sprites, if it has any.
routine c64_release
        ldx #PAIRS-1
1:      lda __rc4
2:      cmp cell_x,x
        beq 3f
        dex
        bpl 2b
        rts
3:      lda __rc5
        cmp cell_y,x
        beq 4f
        dex
        bpl 1b
        rts
4:      lda #FREE
        sta cell_x,x
        lda used
        eor bits,x
        sta used
        rts

; Gives the cell the hero A, half a cell against the way X, or in its place if that
; is 4. Sets the carry if no pair is free, and leaves A in __rc8.
.globl c64_claim
c64_claim:
        ldy #PAIRS-1
        sta __rc8
1:      lda cell_x,y
        bmi 2f
        dey
        bpl 1b
        sec
        rts
2:      lda __rc8
        asl
        asl
        sta hero,y
        lda __rc4
        sta cell_x,y
        lda __rc5
        sta cell_y,y
        lda used
        ora bits,y
        sta used
        lda __rc7
        asl
        sta place_y,y
        lda __rc6
        asl
        sta place_x,y
        txa
        eor #4
        sta is_aside,y
        beq 5f
        txa
        lsr
        bne 3f
        iny                             ; from `place_x` to `place_y`
        iny
        iny
        iny
3:      lda c64_size
        bcc 4f
        eor #0xff
4:      adc place_x,y
        sta place_x,y
5:      clc
        rts

; Puts each pair squarely on its cell.
.globl c64_land
c64_land:
        ldx #PAIRS-1
1:      lda is_aside,x
        beq 3f
        ldy cell_x,x
        bmi 3f
        lda c64_columns,y
        asl
        sta place_x,x
        ldy cell_y,x
        lda c64_rows,y
        asl
        sta place_y,x
        lda #0
        sta is_aside,x
        sta c64_top
        ora hero,x
        bne 3f
        lda dressed_as,x
        sta hero,x
3:      dex
        bpl 1b
        rts

.globl c64_show_sprites, c64_heroes
c64_show_sprites:
        ldx #PAIRS-1
1:      lda hero,x
        bne 3f
2:      dex
        bpl 1b
        lda used
        sta __vic+0x15
        rts
3:      cmp dressed_as,x
        beq 4f
        jsr dress
4:      lda #0
        sta hero,x
        ldy first_register,x
        lda place_y,x
        asl
        asl
        adc #TOP_EDGE
        sta __vic+1,y
        sta __vic+3,y
        lda place_x,x
        adc #LEFT_EDGE
        asl
        asl
        sta __vic,y
        sta __vic+2,y
        lda __vic+0x10
        ora bits,x
        bcs 5f
        eor bits,x
5:      sta __vic+0x10
        jmp 2b

; Copies the fields of a `Hero`.
dress:  sta dressed_as,x
        tay
        .irp field, __rc4, __rc5, __rc6
        jsr c64_heroes
        sta \field
        .endr
        jsr c64_heroes
        eor __vic+0x1c
        and bits,x
        eor __vic+0x1c
        sta __vic+0x1c
        txa
        asl
        tay
        lda __rc5
        sta __vic+0x27,y
        lda __rc6
        sta __vic+0x28,y
        lda #mos16hi(__sprites)
        asl
        asl
        clc
        adc __rc4
        sta __screen+0x3f8,y
        adc #1
        sta __screen+0x3f9,y
        rts

c64_heroes:
        lda 0xffff,y
        iny
        rts

bits:           .byte 0x03, 0x0c, 0x30, 0xc0
first_register: .byte 0, 4, 8, 12
end_routine c64_release
