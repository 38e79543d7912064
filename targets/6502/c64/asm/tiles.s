; The innermost loops of drawing. The build writes the code that they call,
; with its game's tables in it, and the driver aims these jumps at that.

.section .data.c64_jumps,"aw",@progbits
.globl c64_find_tile, c64_finder, c64_copier, c64_copy_row, c64_row_copier
c64_find_tile:
c64_finder:     jmp c64_nothing
c64_copier:     jmp c64_nothing
c64_copy_row:   tay
c64_row_copier: jmp c64_nothing
c64_nothing:
        lda #0
        tax
        rts

; c64_copy_tile(slot: u8, place: u16). The copier takes the slot in X, the screen
; at __rc4 and the colour RAM at __rc6. For a bitmap it returns the pixels at __rc8
; and the tile's characters across in X, which is otherwise zero.
routine c64_copy_tile
        stx __rc4
        stx __rc6
        tax
        lda __rc2
        clc
        adc #mos16hi(__screen)
        sta __rc5
        lda __rc2
        adc #mos16hi(__colors)
        sta __rc7
        jsr c64_copier
        txa
        beq 1f
        jmp c64_bitmap_pixels
1:      rts
end_routine c64_copy_tile

routine c64_bitmap_pixels
        asl
        asl
        asl
        sta __rc3
        lda __rc2
        .rept 3
        asl __rc4
        rol
        .endr
        adc #mos16hi(__tile_bitmap)
1:      sta __rc5
        ldy __rc3
2:      .rept 8
        dey
        lda (__rc8),y
        sta (__rc4),y
        .endr
        tya
        bne 2b
        dex
        beq 4f
        lda __rc8
        clc
        adc __rc3
        sta __rc8
        bcc 3f
        inc __rc9
3:      lda __rc4
        clc
        adc #mos16lo(320)
        sta __rc4
        lda __rc5
        adc #mos16hi(320)
        bne 1b
4:      rts
end_routine c64_bitmap_pixels

; c64_shift_row_copier(by: u16, length: u8). Every sixth byte of the row copier,
; up to `length`, begins an instruction that names a place in a row.
routine c64_shift_row_copier
        sta __rc3
        ldy c64_row_copier+1
        sty __rc4
        ldy c64_row_copier+2
        sty __rc5
        ldy __rc2
        iny
1:      lda (__rc4),y
        clc
        adc __rc3
        sta (__rc4),y
        iny
        txa
        adc (__rc4),y
        sta (__rc4),y
        tya
        sec
        sbc #7
        tay
        bcs 1b
        rts
end_routine c64_shift_row_copier

; c64_copy_strided(from: *const u8, to: *mut u8, first: u8, end: u8, step: u8)
routine c64_copy_strided
        tay
        stx 4f+1
        lda __rc2
        sta 1f+1
        lda __rc3
        sta 1f+2
        lda __rc4
        sta 2f+1
        lda __rc5
        sta 2f+2
        ldx __rc6
        cpx #0x80                       ; going back, each comparison sets the carry
        bcc 5f
        dex
5:      stx 3f+1
1:      lda 0xffff,y
2:      sta 0xffff,y
        tya
3:      adc #0
        tay
4:      cpy #0
        bne 1b
        rts
end_routine c64_copy_strided

; c64_wait_for_beam(limit: u8). It writes nothing, so a profiler can tell that it only waits.
routine c64_wait_for_beam
        sta __rc2
1:      lda __vic+0x12
        clc
        adc #5
        cmp __rc2
        beq 2f
        bcs 1b
2:      rts
end_routine c64_wait_for_beam
