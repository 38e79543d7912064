; Multiplication by shifting and adding. Each loop ends with the multiplier's
; last set bit, so small factors are quick.

; A * X.
routine __mulqi3
        sta __rc2
        stx __rc3
        lda #0
        beq 3f
1:      clc
        adc __rc2
2:      asl __rc2
3:      lsr __rc3
        bcs 1b
        bne 2b
        rts
end_routine __mulqi3

; A/X * __rc2/__rc3.
routine __mulhi3
        cmp __rc2                       ; the smaller factor is the multiplier
        tay
        txa
        sbc __rc3
        bcs 1f
        lda __rc2
        sty __rc2
        tay
        lda __rc3
        stx __rc3
        tax
1:      sty __rc4
        stx __rc5
        ldy #0
        ldx #0
2:      lsr __rc3
        ror __rc2
        bcc 3f
        clc
        tya
        adc __rc4
        tay
        txa
        adc __rc5
        tax
3:      asl __rc4
        rol __rc5
        lda __rc2
        ora __rc3
        bne 2b
        tya
        rts
end_routine __mulhi3

; A/X/__rc2/__rc3 * __rc4..__rc7.
routine __mulsi3
        sta __rc8
        stx __rc9
        lda __rc2
        sta __rc10
        lda __rc3
        sta __rc11
        ldy #0
        ldx #0
        stx __rc2
        stx __rc3
1:      lsr __rc7
        ror __rc6
        ror __rc5
        ror __rc4
        bcc 2f
        clc
        tya
        adc __rc8
        tay
        txa
        adc __rc9
        tax
        lda __rc2
        adc __rc10
        sta __rc2
        lda __rc3
        adc __rc11
        sta __rc3
2:      asl __rc8
        rol __rc9
        rol __rc10
        rol __rc11
        lda __rc4
        ora __rc5
        ora __rc6
        ora __rc7
        bne 1b
        tya
        rts
end_routine __mulsi3
