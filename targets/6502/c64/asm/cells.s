; What is done for each cell that changes. It gets a slot in the shadow, and joins
; a queue if that is new; `c64_flush` later copies the queue to the screen at once.
; `cells.rs` declares the variables, and aims the instructions that read a style's tables.

.set CAPACITY, 16
.set UNKNOWN, 0xff                      ; in the shadow: draw whatever comes

.section .bss.c64_cells,"aw",@nobits
.globl c64_columns, c64_rows, c64_size, c64_top, c64_is_all, c64_queued, c64_is_slow
c64_columns:    .zero 40                ; the character at which each cell begins
c64_rows:       .zero 24
c64_size:       .zero 1
c64_top:        .zero 1                 ; the highest row that has changed
c64_is_all:     .zero 1                 ; the whole shadow will be copied, so nothing is queued
c64_queued:     .zero 1
c64_is_slow:    .zero 1                 ; 0x80 in a bitmap: a thing that finds no free sprite jumps
queued_low:     .zero CAPACITY
queued_high:    .zero CAPACITY
queued_slot:    .zero CAPACITY

.macro enter
        sta __rc4
        stx __rc5
        tay
        lda c64_columns,y
        sta __rc6
        lda c64_rows,x
        sta __rc7
        cmp c64_top
        bcs 9f
        sta c64_top
9:
.endm

; Aims __rc8 at the character's place in the shadow. Keeps A, and clears Y.
.macro aim
        tax
        ldy __rc7
        lda c64_row_starts,y
        clc
        adc __rc6
        sta __rc8
        lda c64_row_starts+25,y
        adc #mos16hi(__shadow)
        sta __rc9
        ldy #0
        txa
.endm

; Each of these takes a cell's column in A, its row in X and its tile in __rc2.
; Within, __rc4 and __rc5 are the cell, and __rc6 and __rc7 its top left character.
routine c64_put
.globl c64_put_ground, c64_put_arriving, c64_slots, c64_grounds, c64_hero_numbers
        jsr vacate
        beq whole
        bmi whole                       ; a sprite only while it moves
        ldx #4
        jsr c64_claim
        bcc ground
whole:  jsr own_slot
        jmp put_slot

c64_put_ground:
        jsr vacate
        and c64_is_slow
        bmi done                        ; until it is known whether it has a sprite
ground: ldy __rc2
c64_grounds:
        lda 0xffff,y
put_slot:
        aim
        cmp (__rc8),y
        beq done
        sta (__rc8),y
queue:  ldx c64_is_all
        bne done
        ldx c64_queued
        sta queued_slot,x
        lda __rc8
        sta queued_low,x
        lda __rc9
        and #3
        sta queued_high,x
        inx
        stx c64_queued
        cpx #CAPACITY
        bne done
        jmp c64_flush
done:   rts

; Also takes the way that the figure goes, in __rc3, and returns an `Arrival`.
c64_put_arriving:
        enter
        jsr hero_number
        beq 1f
        ldx __rc3
        jsr c64_claim
        lda __rc8
        and c64_is_slow
        bmi 2f
        bcs 1f
        lda __rc8
        asl
        lda #0
        rol
        rts
1:      jsr straddle
        lda #2
        rts
2:      bcs 3f
        jsr ground
        lda #1
        rts
3:      jsr whole
        lda #0
        rts

straddle:
        lda c64_size
        lsr
        bne 1f
        jmp whole
1:      jsr forget
        lda c64_size
        jsr step_back
        ldx __rc6                       ; it may come from off the screen
        cpx #40
        bcs 2f
        ldx __rc7
        cpx #24
        bcs 2f
        jsr forget
        lda __rc3
        eor #1
        sta __rc3
        lda c64_size
        lsr
        adc #0
        jsr step_back
        jsr own_slot
        jsr shadow
        jmp queue
2:      rts

.globl c64_flush
c64_flush:
        ldx #0
        beq 2f
1:      stx __rc10
        lda queued_high,x
        sta __rc2
        ldy queued_slot,x
        lda queued_low,x
        tax
        tya
        jsr c64_copy_tile
        ldx __rc10
        inx
2:      cpx c64_queued
        bne 1b
        lda #0
        sta c64_queued
        rts

vacate: enter
        jsr c64_release
hero_number:
        ldy __rc2
c64_hero_numbers:
        lda 0xffff,y
        rts

own_slot:
        ldy __rc2
c64_slots:
        lda 0xffff,y
        rts

forget: lda #UNKNOWN
        jsr shadow
        sta (__rc8),y
        rts

shadow: aim
        rts

; Moves the character A places against the way in __rc3: up, down, left or right.
step_back:
        tay
        lda __rc3
        lsr
        eor #1
        tax
        tya
        bcc 1f
        eor #0xff
1:      adc __rc6,x
        sta __rc6,x
        rts

.globl c64_row_starts
c64_row_starts:
        .irp row, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
        .byte (40 * \row) & 0xff
        .endr
        .irp row, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
        .byte (40 * \row) >> 8
        .endr
end_routine c64_put
