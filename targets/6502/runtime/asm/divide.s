; Division, one bit a round. For each width, __udiv leaves the remainder in
; __rc12 upwards, and the other forms are built on it. The signed forms divide
; the magnitudes: the quotient has the sign of both, the remainder that of the
; dividend. The divmod forms store the remainder through their last argument.

; A / X.
routine __udivqi3
        sta __rc10
        stx __rc11
        lda #0
        ldx #8
        asl __rc10
1:      rol
        cmp __rc11
        bcc 2f
        sbc __rc11
2:      rol __rc10
        dex
        bne 1b
        sta __rc12
        lda __rc10
        rts
end_routine __udivqi3

routine __divqi3
        sta __rc16
        txa
        eor __rc16
        sta __rc17
        txa
        jsr .Lmagnitude8
        tax
        lda __rc16
        jsr .Lmagnitude8
        jsr __udivqi3
        bit __rc16
        bpl 1f
        tax
        lda __rc12
        jsr .Lnegate8
        sta __rc12
        txa
1:      bit __rc17
        bmi .Lnegate8
        rts
.Lmagnitude8:
        bpl 2f
.Lnegate8:
        eor #0xff
        clc
        adc #1
2:      rts
end_routine __divqi3

; A/X / __rc2/__rc3.
routine __udivhi3
        ldy __rc3
        bne 4f
        sta __rc10                      ; a divisor of one byte keeps the remainder in A
        stx __rc11
        sty __rc13
        ldy #16
        txa
        bne 1f
        ldx __rc10                      ; and a dividend of one byte halves the rounds
        stx __rc11
        sta __rc10
        ldy #8
1:      lda #0
2:      asl __rc10
        rol __rc11
        rol
        bcs 3f
        cmp __rc2
        bcc 7f
3:      sbc __rc2
        inc __rc10
7:      dey
        bne 2b
        sta __rc12
        lda __rc10
        ldx __rc11
        rts
4:      sta __rc10                      ; a wider one has a quotient of one byte
        stx __rc12
        lda #0
        sta __rc13
        ldx #8
        asl __rc10
5:      rol __rc12
        rol __rc13
        lda __rc12
        sec
        sbc __rc2
        tay
        lda __rc13
        sbc __rc3
        bcc 6f
        sty __rc12
        sta __rc13
6:      rol __rc10
        dex
        bne 5b
        lda __rc10
        rts
end_routine __udivhi3

; A/X/__rc2/__rc3 / __rc4..__rc7.
routine __udivsi3
        sta __rc10
        stx __rc11
        lda #0
        sta __rc12
        sta __rc13
        sta __rc14
        sta __rc15
        ldy #32
1:      asl __rc10
        rol __rc11
        rol __rc2
        rol __rc3
        rol __rc12
        rol __rc13
        rol __rc14
        rol __rc15
        lda __rc12
        cmp __rc4
        lda __rc13
        sbc __rc5
        lda __rc14
        sbc __rc6
        lda __rc15
        sbc __rc7
        bcc 3f
        ldx #0xfc
2:      lda __rc16,x                    ; wraps round the zero page, to __rc12
        sbc __rc8,x
        sta __rc16,x
        inx
        bne 2b
        inc __rc10
3:      dey
        bne 1b
        lda __rc10
        ldx __rc11
        rts
end_routine __udivsi3

; Negates the Y bytes at zero-page address X.
routine __negate
        sec
1:      lda #0
        sbc 0,x
        sta 0,x
        inx
        dey
        bne 1b
        rts
end_routine __negate

; Negates `bytes` bytes at `value` if bit 7 of `sign` is set.
.macro negate_if sign, value, bytes
        bit \sign
        bpl 9f
        ldx #mos16lo(\value)
        ldy #\bytes
        jsr __negate
9:
.endm

routine __divhi3
        sta __rc10
        stx __rc11
        stx __rc16
        txa
        eor __rc3
        sta __rc17
        negate_if __rc16, __rc10, 2
        negate_if __rc3, __rc2, 2
        lda __rc10
        ldx __rc11
        jsr __udivhi3
        sta __rc10
        stx __rc11
        negate_if __rc16, __rc12, 2
        negate_if __rc17, __rc10, 2
        lda __rc10
        ldx __rc11
        rts
end_routine __divhi3

; Negates A/X/__rc2/__rc3.
routine __negate32
        eor #0xff
        clc
        adc #1
        tay
        txa
        eor #0xff
        adc #0
        tax
        lda #0
        sbc __rc2
        sta __rc2
        lda #0
        sbc __rc3
        sta __rc3
        tya
        rts
end_routine __negate32

routine __divsi3
        ldy __rc3
        sty __rc16
        bpl 1f
        jsr __negate32
1:      sta __rc10
        stx __rc11
        lda __rc16
        eor __rc7
        sta __rc17
        negate_if __rc7, __rc4, 4
        lda __rc10
        ldx __rc11
        jsr __udivsi3
        negate_if __rc16, __rc12, 4
        lda __rc10
        ldx __rc11
        bit __rc17
        bpl 2f
        jmp __negate32
2:      rts
end_routine __divsi3

.macro remainder name, divide, bytes
routine \name
        jsr \divide
.if \bytes == 4
        lda __rc14
        sta __rc2
        lda __rc15
        sta __rc3
.endif
.if \bytes >= 2
        ldx __rc13
.endif
        lda __rc12
        rts
end_routine \name
.endm

.macro both name, divide, bytes, pointer
routine \name
        jsr \divide
        pha
        ldy #\bytes-1
1:      lda __rc12,y
        sta (\pointer),y
        dey
        bpl 1b
        pla
        rts
end_routine \name
.endm

remainder __umodqi3, __udivqi3, 1
remainder __umodhi3, __udivhi3, 2
remainder __umodsi3, __udivsi3, 4
remainder __modqi3, __divqi3, 1
remainder __modhi3, __divhi3, 2
remainder __modsi3, __divsi3, 4
both __udivmodqi4, __udivqi3, 1, __rc2
both __udivmodhi4, __udivhi3, 2, __rc4
both __udivmodsi4, __udivsi3, 4, __rc8
both __divmodqi4, __divqi3, 1, __rc2
both __divmodhi4, __divhi3, 2, __rc4
both __divmodsi4, __divsi3, 4, __rc8
