; Runs in the stack page. It copies whole pages to RAM, by three tables in bank 0.
source = 2
target = 4
    lda #$37
    sta 1
    lda #$2f
    sta 0
    lda $dc01
    and #$e0
    cmp #$e0
    beq start
    lda #4              ; by custom, those keys hide the cartridge
    sta $de02
    jmp ($fffc)
start:
    lda #<ignore        ; RESTORE may be pressed at any time
    sta $0318
    lda #>ignore
    sta $0319
    lda #7
    sta $de02
    ldy #0
    sty source
    sty target
    ldx #0
page:
    sty $de00
    lda $8000,x
    beq copied
    sta target+1
    lda $8100,x
    sta source+1
    lda $8200,x
    sta $de00
    lda #$33            ; writes reach the RAM under the I/O area
    sta 1
byte:
    lda (source),y
    sta (target),y
    iny
    bne byte
    lda #$37
    sta 1
    inx
    bne page
copied:
    lda ignore
    sta later_ignore
    lda #<later_ignore
    sta $fffa
    lda #>later_ignore
    sta $fffb
    lda #$35            ; this hides the cartridge too
    sta 1
    jmp entry
ignore:
    rti
