; Plays a PSID file beside the game's effects.
;
; Each of the tune's stores to the SID has become a call to a stub, which keeps the
; value in `shadow` and passes it on unless that register is `lent` to an effect.
; The build puts before this file jumps to the three hooks, the stubs, `swap` and
; the tables of songs. A slot is a song's row in those; slot 0 is silence.

; In the place of the shell's switch, which start-up turns on.
toggle:
    inc toggles
    rts

; Before each effect. Three cues in a row begin the title, the levels and the ending.
cue:
    cmp #title_cue
    bcc pass_cue
    cmp #title_cue+3
    bcs pass_cue
    sta stage
pass_cue:
    jmp play_effect

; At the end of each interrupt.
frame:
    jsr after_frame
    ldx #0
    lda effects
    jsr lend_voice
    ldx #7
    lda effects+1
    jsr lend_voice
    ldx #14
    lda effects+2
    jsr lend_voice
    ldx #23                 ; the filter's voices, and the volume
    ldy #2
    lda lent
    ora lent+7
    ora lent+14
    jsr lend
    jsr advance
    bit lent+23
    bpl done
    lda shadow+23           ; an effect is not filtered
    bit lent
    bpl second
    and #$fe
second:
    bit lent+7
    bpl third
    and #$fd
third:
    bit lent+14
    bpl routed
    and #$fb
routed:
    sta sid+23
    lda shadow+24           ; nor is it muted, by the third voice's switch or by a fade
    and #$0f
    beq audible
    lda shadow+24
    and #$7f
    bne mixed
audible:
    lda #15
mixed:
    sta sid+24
done:
    rts

; Lends Y registers from X on, or gives them back if A is zero.
lend_voice:
    ldy #7
lend:
    cmp #1
    lda #0
    ror a
    cmp lent,x
    beq done
lend_next:
    sta lent,x
    pha
    asl a
    bcs kept_away
    lda shadow,x
    sta sid,x
kept_away:
    pla
    inx
    dey
    bne lend_next
    rts

advance:
    ldx stage
    lda toggles
    lsr a
    lda slots-title_cue,x
    bcs chosen
    lda #0
chosen:
    cmp slot
    bne change
    asl a
    ora is_ntsc
    tax
    lda phase               ; the calls in a frame are a number with 16 bits of fraction
    adc step_low,x
    sta phase
    lda phase+1
    adc step_high,x
    sta phase+1
    lda step_whole,x
    adc #0
    beq done
    sta calls
    bit lent+24
    bmi has_volume
    lda shadow+24           ; a load or a save leaves a volume of its own
    sta sid+24
has_volume:
    jsr swap
play_on:
    jsr play
    cld
    dec calls
    bne play_on
    jmp swap

change:
    sta slot
    ldx #24
    lda #15
reset:
    sta shadow,x
    lda lent,x
    bmi reset_next
    lda shadow,x
    sta sid,x
reset_next:
    lda #0
    dex
    bpl reset
    ldx slot
    beq silent
    lda numbers-1,x
    pha
    jsr swap
    pla
    jsr init
    cld
    jmp swap
silent:
    rts

toggles:
    .byte 0
stage:
    .byte title_cue
slot:
    .byte 0
calls:
    .byte 0
phase:
    .byte 0, 0
shadow:
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 15, 0, 0, 0, 0, 0, 0, 0
lent:
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
