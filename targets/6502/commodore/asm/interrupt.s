; The raster interrupt, once a frame. It queues changes of the keys and feeds the
; SID, so that a long turn loses no key and holds up no note. It leaves the
; compiler's registers alone.

.set KEY_ROWS, 9                        ; the last is the joystick
.set QUEUE_LENGTH, 64
.set CHANNELS, 6                        ; three of music, then three of effects
.set FIRST_BLANK_LINE, 251

.section .bss.commodore,"aw",@nobits
.globl commodore_frames, commodore_ticks, commodore_playing, commodore_is_fast
.globl commodore_rows, commodore_bits, commodore_entered, commodore_left, commodore_first_port
commodore_frames:  .zero 1
commodore_ticks:   .zero 1              ; fiftieths of a second
is_ntsc:           .zero 1
ntsc_phase:        .zero 1
commodore_is_fast: .zero 1              ; the SID has the clock of an NTSC C64
commodore_first_port: .zero 1           ; the switches of port 1 that are a joystick's
drop_low:          .zero 1
drop_high:         .zero 1
known_bits:        .zero KEY_ROWS
commodore_rows:    .zero QUEUE_LENGTH
commodore_bits:    .zero QUEUE_LENGTH
commodore_entered: .zero 1
commodore_left:    .zero 1
next_low:          .zero CHANNELS
commodore_playing: .zero CHANNELS       ; the next note's high byte; zero when silent
repeat_low:        .zero CHANNELS
repeat_high:       .zero CHANNELS
attack_decay:      .zero CHANNELS
sustain_release:   .zero CHANNELS
frames_left:       .zero CHANNELS
control:           .zero CHANNELS
pitch_low:         .zero CHANNELS
pitch_high:        .zero CHANNELS
slide_low:         .zero CHANNELS
slide_high:        .zero CHANNELS

; commodore_start(is_ntsc: bool)
routine commodore_start
        sta is_ntsc
        lda #0x7f
        sta __cia1+0x0d
        sta __cia2+0x0d
        bit __cia1+0x0d
        bit __cia2+0x0d
        and __vic+0x11
        sta __vic+0x11
        lda #FIRST_BLANK_LINE
        sta __vic+0x12
        ldx #0xff
        stx __cia1+2
        stx __vic+0x19
        inx
        stx __cia1+3
        inx
        stx __vic+0x1a
        lda #mos16lo(commodore_interrupt)
        sta __irq_vector
        lda #mos16hi(commodore_interrupt)
        sta __irq_vector+1
        lda #mos16lo(ignore)
        sta __nmi_vector
        lda #mos16hi(ignore)
        sta __nmi_vector+1
        cli
        rts
end_routine commodore_start

; commodore_play(channel: u8, list: *const u8). A null list silences the channel.
routine commodore_play
        sei
        tax
        lda __port
        pha
        lda #0x35                       ; the program may have hidden the I/O area
        sta __port
        ldy voice_registers,x
        lda #0
        sta __sid+4,y
        sta __sid+5,y
        sta __sid+6,y
        tay
        pla
        sta __port
        lda (__rc2),y
        sta attack_decay,x
        iny
        tya
        sta frames_left,x
        lda (__rc2),y
        sta sustain_release,x
        lda __rc2
        clc
        adc #2
        sta next_low,x
        sta repeat_low,x
        lda __rc3
        adc #0
        sta commodore_playing,x
        cpx #3
        bcc 1f
        lda #0                          ; effects do not repeat
1:      sta repeat_high,x
        cli
        rts
end_routine commodore_play

; A machine may define these two, which the interrupt calls first and last.
.section .text.commodore_hooks,"ax",@progbits
.weak commodore_before_frame, commodore_after_frame
commodore_before_frame:
commodore_after_frame:
        rts

routine commodore_interrupt
        pha
        txa
        pha
        tya
        pha
        lda __port
        pha
        lda #0x35                       ; the program may have hidden the I/O area
        sta __port
        lda #1
        sta __vic+0x19
        jsr commodore_before_frame
        inc commodore_frames
        jsr scan_keys
        lda is_ntsc                     ; sixty frames less every sixth are fifty
        beq 1f
        dec ntsc_phase
        bpl 1f
        lda #5
        sta ntsc_phase
        bne 2f
1:      inc commodore_ticks
        jsr commodore_sound
2:      jsr commodore_after_frame
        pla
        sta __port
        pla
        tay
        pla
        tax
        pla
ignore: rti

; With no row selected, only joysticks pull a line down. A key that is held passes
; one port's switch on to the other, so nothing is believed while both show one.
scan_keys:
        ldx #0xff
        stx __cia1
        ldx #KEY_ROWS-1
        ldy __cia1+1
        lda __cia1
        cpy __cia1+1                    ; the two ports must be seen at one moment
        bne 5f
        ora #0xe0
        cpy #0xff
        bne 4f
        jsr note_row
        dex                             ; downwards, so that shift comes before the cursor keys
1:      lda row_selects,x
        sta __cia1
2:      lda __cia1+1
        cmp __cia1+1
        bne 2b
        eor #0xff
        cmp known_bits,x
        bne 6f
3:      dex
        bpl 1b
        stx __cia1
5:      rts
6:      ldy #0xff                       ; port 1 may have been pushed since the scan began
        sty __cia1
        cpy __cia1+1                    ; the lines need a moment to rise
        cpy __cia1+1
        bne 5b
        jsr note_change
        jmp 3b
4:      cmp #0xff
        bne 7f
        tya
        eor #0xff
        and commodore_first_port
        bpl note_bits
7:      ldy commodore_first_port
        bne 5b
note_row:
        eor #0xff
note_bits:
        cmp known_bits,x
        beq 1f
note_change:
        ldy commodore_entered
        sta commodore_bits,y
        txa
        sta commodore_rows,y
        iny
        tya
        and #QUEUE_LENGTH-1
        cmp commodore_left
        beq 1f                          ; full: the next scan sees the change again
        sta commodore_entered
        lda commodore_bits-1,y
        sta known_bits,x
1:      rts

row_selects:
        .byte 0xfe, 0xfd, 0xfb, 0xf7, 0xef, 0xdf, 0xbf, 0x7f
end_routine commodore_interrupt

routine commodore_sound
        ldx #CHANNELS-1
1:      lda commodore_playing,x
        beq 2f
        jsr step_channel
2:      dex
        bpl 1b
        jmp feed_voices

step_channel:
        dec frames_left,x
        beq 2f
        clc
        lda pitch_low,x
        adc slide_low,x
        sta pitch_low,x
        lda pitch_high,x
        adc slide_high,x
        sta pitch_high,x
        lda frames_left,x
        cmp #2
        bne 1f
        and control,x                   ; 2 is also the flag of a detached note
        beq 1f
        dec control,x                   ; whose gate is open
1:      rts
2:      lda next_low,x
        ldy commodore_playing,x
3:      sta 4f+1
        sty 4f+2
        clc
        adc #6
        sta next_low,x
        bcc 5f
        iny
5:      tya
        sta commodore_playing,x
        ldy #5
4:      lda 0xffff,y
        pha
        dey
        bpl 4b
        .irp field, frames_left, control, pitch_low, pitch_high, slide_low, slide_high
        pla
        sta \field,x
        .endr
        lda frames_left,x
        bne 1b
        sta commodore_playing,x
        lda repeat_low,x
        ldy repeat_high,x
        bne 3b
        rts

feed_voices:
        ldx #2
1:      txa
        pha
        ldy voice_registers,x
        lda commodore_playing+3,x       ; an effect borrows the voice
        beq 2f
        inx
        inx
        inx
2:      lda commodore_playing,x
        beq 3f
        jsr feed_pitch
        lda control,x
        and #0x0c
        sta __sid+3,y
        lda attack_decay,x
        sta __sid+5,y
        lda sustain_release,x
        sta __sid+6,y
        lda control,x
        and #0xf1
        sta __sid+4,y
3:      pla
        tax
        dex
        bpl 1b
        rts

; A fast SID gets 1 - 1/32 - 1/256 - 1/512 of each pitch, which is the ratio of
; the two clocks to within a cent.
feed_pitch:
        lda #0
        sta drop_high
        lda commodore_is_fast
        beq 2f
        lda pitch_low,x
        sta drop_low
        lda pitch_high,x
        .rept 3
        asl drop_low
        rol
        rol drop_high
        .endr
        adc pitch_high,x
        sta drop_low
        bcc 1f
        inc drop_high
1:      lda pitch_high,x
        lsr
        adc drop_low
        bcc 2f
        inc drop_high
2:      sta drop_low
        sec
        lda pitch_low,x
        sbc drop_low
        sta __sid,y
        lda pitch_high,x
        sbc drop_high
        sta __sid+1,y
        rts

voice_registers:
        .byte 0, 7, 14, 0, 7, 14
end_routine commodore_sound
