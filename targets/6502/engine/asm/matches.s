; The matches of a translated rule; see src/engine/matches.rs. Here they are found by address
; rather than by offset, which the interpreter never sees: one rule runs at a time.
;
; A rule begins by clearing `record`, and its first match readies the rest. From then on
; `record` is at the end of the record of the bracket being collected.

.set anchor, BYTECELL_GAME + 0
.set commands, BYTECELL_GAME + 11
.set first, BYTECELL_GAME + 45
.set top, BYTECELL_GAME + 47
.set record, BYTECELL_GAME + 49
.set base, BYTECELL_MATCHES
.set limit, BYTECELL_MATCH_LIMIT
.set current, BYTECELL_BRACKETS + 0
.set start, BYTECELL_BRACKETS + 2
.set end, BYTECELL_BRACKETS + 4
.set size, BYTECELL_BRACKETS + 6
.set BRACKET_BYTES, 8
.set FAULT, 0x40

routine bytecell_push
    lda mos8(record)
    bne 1f
    lda base
    sta mos8(first)
    sta mos8(top)
    lda base + 1
    sta mos8(first + 1)
    sta mos8(top + 1)
    lda #BRACKET_BYTES
    sta mos8(record)
1:  ldx mos8(top)
    cpx limit
    lda mos8(top + 1)
    sbc limit + 1
    bcs 2f
    ldy #0
    lda mos8(anchor)
    sta (mos8(top)),y
    iny
    lda mos8(anchor + 1)
    sta (mos8(top)),y
    txa
    adc #2
    sta mos8(top)
    bcc 1f
    inc mos8(top + 1)
1:  rts
2:  lda mos8(commands)
    ora #FAULT
    sta mos8(commands)
    rts
end_routine bytecell_push

; Moves the anchor to the next cell pushed, and clears the carry if there is one.
routine bytecell_next_pushed
    lda #0
    cmp mos8(record)
    bcs 1f
    ldx mos8(first)
    cpx mos8(top)
    lda mos8(first + 1)
    sbc mos8(top + 1)
    bcs 1f
    ldy #0
    lda (mos8(first)),y
    sta mos8(anchor)
    iny
    lda (mos8(first)),y
    sta mos8(anchor + 1)
    txa
    adc #2
    sta mos8(first)
    bcc 1f
    inc mos8(first + 1)
    clc
1:  rts
end_routine bytecell_next_pushed

; As `bytecell_seal`, and puts more than one match in row order.
routine bytecell_seal_by_rows
    lda mos8(record)
    beq 1f
    tya
    clc
    adc mos8(first)
    tax
    lda mos8(first + 1)
    adc #0
    cpx mos8(top)
    sbc mos8(top + 1)
    bcs 1f
    bit mos8(commands)
    bvs 1f
    tya
    pha
    sta mos8(__rc4)
    lda mos8(top)
    sta mos8(__rc2)
    lda mos8(top + 1)
    sta mos8(__rc3)
    lda mos8(first)
    ldx mos8(first + 1)
    jsr bytecell_sort_by_rows
    pla
    tay
1:  jmp bytecell_seal
end_routine bytecell_seal_by_rows

; Ends a bracket whose matches have Y bytes each, and sets the zero flag if it has none.
routine bytecell_seal
    ldx mos8(record)
    beq 2f
    lda mos8(top)
    cmp mos8(first)
    bne 1f
    lda mos8(top + 1)
    cmp mos8(first + 1)
    beq 2f
1:  bit mos8(commands)
    bvs 2f
    tya
    sta size - BRACKET_BYTES,x
.irp byte, 0, 1
    lda mos8(first + \byte)
    sta current - BRACKET_BYTES + \byte,x
    sta start - BRACKET_BYTES + \byte,x
    lda mos8(top + \byte)
    sta end - BRACKET_BYTES + \byte,x
    sta mos8(first + \byte)
.endr
    txa
    clc
    adc #BRACKET_BYTES
    sta mos8(record)
    rts
2:  lda #0
    rts
end_routine bytecell_seal

; Takes the anchor from Y bytes into the current match of the bracket whose record is at X.
routine bytecell_fetch
    lda current,x
    sta mos8(__rc2)
    lda current + 1,x
    sta mos8(__rc3)
    lda (mos8(__rc2)),y
    sta mos8(anchor)
    iny
    lda (mos8(__rc2)),y
    sta mos8(anchor + 1)
    rts
end_routine bytecell_fetch

; Clears the carry if there is another combination.
routine bytecell_next_combination
    ldx #BRACKET_BYTES
    cpx mos8(record)
    bcs 3f
1:  lda current - BRACKET_BYTES,x
    adc size - BRACKET_BYTES,x
    sta current - BRACKET_BYTES,x
    bcc 2f
    inc current - BRACKET_BYTES + 1,x
2:  cmp end - BRACKET_BYTES,x
    lda current - BRACKET_BYTES + 1,x
    sbc end - BRACKET_BYTES + 1,x
    bcc 3f
    lda start - BRACKET_BYTES,x
    sta current - BRACKET_BYTES,x
    lda start - BRACKET_BYTES + 1,x
    sta current - BRACKET_BYTES + 1,x
    txa
    ; The carry is set, and counts for one.
    adc #BRACKET_BYTES - 1
    tax
    cpx mos8(record)
    bcc 1b
3:  rts
end_routine bytecell_next_combination
