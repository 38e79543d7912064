; Shows a bitmap until a key is pressed. It stands in for the machine's start, and
; lies in memory that the game will write over. `jobs` follows it.
    jsr start
    jsr exchange
    lda #mode
    sta vic+$16
    lda #pointers
    sta vic+$18
    lda #border
    sta vic+$20
    lda #background
    sta vic+$21
    lda #$3b
    sta vic+$11
wait:
    ldx left                ; the change is taken from the queue, so the menu never sees it
    cpx entered
    beq wait
    lda bits,x
    tay
    inx
    txa
    and #queue_length-1
    sta left
    tya
    beq wait
    lda #$0b
    sta vic+$11
    lda frames              ; the VIC-II hides only whole frames
hidden:
    cmp frames
    beq hidden

; A job is the port's value, two addresses, and a length whose high byte counts
; the pages after the first. Doing them all twice leaves memory as it was.
exchange:
    ldx #0
job:
    lda jobs,x
    beq done
    sta 1
    lda jobs+1,x
    sta one
    lda jobs+2,x
    sta one+1
    lda jobs+3,x
    sta other
    lda jobs+4,x
    sta other+1
    lda jobs+5,x
    sta length
    lda jobs+6,x
    sta length+1
    ldy #0
byte:
    lda (one),y
    pha
    lda (other),y
    sta (one),y
    pla
    sta (other),y
    iny
    bne counted
    inc one+1
    inc other+1
counted:
    cpy length
    bne byte
    dec length+1
    bpl byte
    txa
    clc
    adc #7
    tax
    bne job
done:
    lda #$35
    sta 1
    rts
jobs:
