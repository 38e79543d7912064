; Copying, filling and comparing. Whole pages go first, indexed by Y alone.

; To __rc2 from __rc4, A/X bytes, rising. Returns __rc2.
routine memcpy
        sta __rc6
        ldy #0
        txa
        bne 3f
.Lcopy_rest:
        ldx __rc6
        beq 2f
1:      lda (__rc4),y
        sta (__rc2),y
        iny
        dex
        bne 1b
2:      rts
3:      lda __rc3
        pha
4:      lda (__rc4),y
        sta (__rc2),y
        iny
        bne 4b
        inc __rc3
        inc __rc5
        dex
        bne 4b
        jsr .Lcopy_rest
        pla
        sta __rc3
        rts
end_routine memcpy

; As memcpy, but the two may overlap.
routine memmove
        ldy __rc4
        cpy __rc2
        tay
        lda __rc5
        sbc __rc3
        tya
        bcc 1f
        jmp memcpy
1:      txa                             ; the source lies lower: copy from the top
        adc __rc3
        sta __rc3
        txa
        clc
        adc __rc5
        sta __rc5
        tya
        beq 3f
2:      dey
        lda (__rc4),y
        sta (__rc2),y
        tya
        bne 2b
3:      dex
        cpx #0xff
        beq 4f
        dec __rc3
        dec __rc5
        jmp 2b
4:      rts
end_routine memmove

; C's form: fills __rc2 with A, __rc4/__rc5 bytes. Returns __rc2.
routine memset
        ldx __rc4
        ldy __rc5
        sty __rc4
        jmp __memset
end_routine memset

; Fills __rc2 with A, X/__rc4 bytes. Returns __rc2.
routine __memset
        ldy __rc4
        bne 3f
.Lfill_rest:
        cpx #0
        beq 2f
1:      sta (__rc2),y
        iny
        dex
        bne 1b
2:      rts
3:      ldy __rc3
        sty __rc5
        ldy #0
4:      sta (__rc2),y
        iny
        bne 4b
        inc __rc3
        dec __rc4
        bne 4b
        jsr .Lfill_rest
        lda __rc5
        sta __rc3
        rts
end_routine __memset

; Compares __rc2 with __rc4, A/X bytes. Returns -1, 0 or 1 in A/X.
routine memcmp
.globl bcmp
bcmp:   sta __rc6
        ldy #0
1:      cpy __rc6
        bne 2f
        txa
        beq 4f
        dex
2:      lda (__rc2),y
        cmp (__rc4),y
        bne 3f
        iny
        bne 1b
        inc __rc3
        inc __rc5
        jmp 1b
3:      ldx #0
        lda #1
        bcs 4f
        dex
        txa
4:      rts
end_routine memcmp

; The length of the string at __rc2, in A/X.
routine strlen
        ldx #0
        ldy #0
1:      lda (__rc2),y
        beq 2f
        iny
        bne 1b
        inc __rc3
        inx
        bne 1b
2:      tya
        rts
end_routine strlen
