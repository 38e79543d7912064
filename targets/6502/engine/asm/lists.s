; The quick paths of the engine's position lists, for translated rules. src/engine/lists.rs
; explains the structure, and does whatever is rare.
;
; A list comes in X. A cell is the anchor, or comes in A and Y as its distance from the anchor.
; It is left in `cell`, where the entries that end in `again` find it.

.set anchor, BYTECELL_GAME + 0
.set source, BYTECELL_GAME + 2
.set ahead, BYTECELL_GAME + 42
.set free, BYTECELL_GAME + 43
.set low, BYTECELL_TABLES
.set high, BYTECELL_TABLES + 0x100
.set next, BYTECELL_TABLES + 0x200
.set cell, __rc2
.set list, __rc4
.set EVICTED, 2
.set FIRST_LIST, 3

.macro locate
    clc
    adc mos8(anchor)
    sta mos8(cell)
    tya
    adc mos8(anchor + 1)
.endm

.macro locate_anchor
    lda mos8(anchor)
    sta mos8(cell)
    lda mos8(anchor + 1)
.endm

; Sets the carry if node Y is at or after a cell.
.macro compare_with pointer
    lda low,y
    cmp mos8(\pointer)
    lda high,y
    sbc mos8(\pointer + 1)
.endm

; From list X, leaves the last node before a cell in X and the next in Y. The zero flag
; is clear if that one is surely another cell.
.macro seek pointer
    ldy low,x
    compare_with \pointer
    bcs 2f
1:  tya
    tax
2:  ldy next,x
    compare_with \pointer
    bcc 1b
.endm

routine bytecell_enlist
    locate
    jmp .Lenlist
end_routine bytecell_enlist

routine bytecell_enlist_anchor
    locate_anchor
.Lenlist:
    sta mos8(cell + 1)
    .globl bytecell_enlist_again
bytecell_enlist_again:
    ldy next,x
    bne .Lhas_nodes
    lda mos8(free)
    beq .Lno_node
    sta next,x
.Lfill:
    tax
    lda next,x
    sta mos8(free)
    tya
    sta next,x
    lda mos8(cell)
    sta low,x
    lda mos8(cell + 1)
    sta high,x
.Llisted:
    rts
.Lhas_nodes:
    cpy #EVICTED
    beq .Llisted
    stx mos8(list)
    seek cell
    bne .Llink
    lda low,y
    cmp mos8(cell)
    beq .Llisted
.Llink:
    lda mos8(free)
    beq 1f
    sta next,x
    ldx mos8(list)
    sta low,x
    bne .Lfill
1:  ldx mos8(list)
.Lno_node:
    lda mos8(cell)
    pha
    lda mos8(cell + 1)
    pha
    txa
    pha
    jsr bytecell_evict_for
    pla
    tax
    pla
    sta mos8(cell + 1)
    pla
    sta mos8(cell)
    jmp bytecell_enlist_again
end_routine bytecell_enlist_anchor

routine bytecell_delist
    locate
    jmp .Ldelist
end_routine bytecell_delist

routine bytecell_delist_anchor
    locate_anchor
.Ldelist:
    sta mos8(cell + 1)
    .globl bytecell_delist_again
bytecell_delist_again:
    ldy next,x
    cpy #FIRST_LIST
    bcc .Lunlisted
    stx mos8(list)
    lda low,y
    cmp mos8(cell)
    beq 4f
3:  seek cell
    bne .Lunlisted
    lda low,y
    cmp mos8(cell)
    beq unlink
    rts
4:  lda high,y
    cmp mos8(cell + 1)
    bne 3b
; Takes node Y from after node X.
unlink:
    lda next,y
    sta next,x
    cpy mos8(ahead)
    bne 1f
    sta mos8(ahead)
1:  lda mos8(free)
    sta next,y
    sty mos8(free)
    txa
    ldx mos8(list)
    sta low,x
.Lunlisted:
    rts
end_routine bytecell_delist_anchor

; An object has moved from `source` to the anchor. Its node is on the list, and is reused if
; the order allows.
routine bytecell_relist
    ldy next,x
    cpy #FIRST_LIST
    bcc .Levicted
    lda next,y
    bne .Lamong_others
.Lreuse:
    lda mos8(anchor)
    sta low,y
    lda mos8(anchor + 1)
    sta high,y
.Levicted:
    rts
.Lamong_others:
    stx mos8(list)
    seek source
    lda low,x
    cmp mos8(anchor)
    lda high,x
    sbc mos8(anchor + 1)
    bcc 3f
    cpx mos8(list)
    bne .Lreorder
3:  stx mos8(cell)
    ldx next,y
    lda low,x
    cmp mos8(anchor)
    lda high,x
    sbc mos8(anchor + 1)
    ldx mos8(cell)
    bcc .Lreorder
    tya
    ldx mos8(list)
    sta low,x
    bcs .Lreuse
.Lreorder:
    jsr unlink
    jmp bytecell_enlist_anchor
end_routine bytecell_relist

; No search is going on, so the nodes join the free ones in one piece.
routine bytecell_empty_list
    ldy next,x
    lda #0
    sta next,x
    txa
    sta low,x
    cpy #FIRST_LIST
    bcc 2f
    lda mos8(free)
    sty mos8(free)
1:  ldx next,y
    beq 3f
    ldy next,x
    bne 1b
    sta next,x
2:  rts
3:  sta next,y
    rts
end_routine bytecell_empty_list

; Moves the anchor along link X, and sets the carry if there is a cell there.
routine bytecell_follow_link
    cpx #FIRST_LIST
    bcc 1f
    lda low,x
    sta mos8(anchor)
    lda high,x
    sta mos8(anchor + 1)
    lda next,x
    sta mos8(ahead)
    rts
1:  dex
    beq .Lscan
    bpl .Lbegin_scan
    rts
.Lscan:
    lda mos8(anchor)
    adc BYTECELL_CELL_SIZE
    sta mos8(anchor)
    bcc 2f
    inc mos8(anchor + 1)
2:  ldy #0x80
    lda (mos8(anchor)),y
    bmi 3f
    sec
    rts
3:  jsr bytecell_next_column
    cmp #1
    rts
.Lbegin_scan:
    stx mos8(ahead)
    jsr bytecell_open_cells
    clc
    bcc .Lscan
end_routine bytecell_follow_link
