; Fire adds work in four places on a plain 4K cartridge. Only the least of them, Shot, makes a deadline late. Left does so
; too, for another cause.

        INCLUDE "vcs.inc"

        SEG Code
        ORG $F000
Reset   CLEAR_MACHINE

Frame   START_FRAME
        lda #44
        sta TIM64T
        bit INPT4
        bmi Blank
        ldy #250                ; in another phase
        jsr Delay
Blank   lda INTIM
        bne Blank
        sta WSYNC
        sta VBLANK
        ldx #192
Picture sta WSYNC
        stx COLUBK
        dex
        bne Picture
        lda #2
        sta VBLANK

        lda #14
        sta TIM64T
        ldy #75
        jsr Delay
        jsr Look                ; a glance, by the instruction that will also wait
        ldy #2                  ; the same routine, for much less than before
        jsr Delay
        bit INPT4
        bmi Aim
        ldy #30
Shot    dey
        bne Shot
        beq Aim
        ALIGN 64
Aim     bit SWCHA
        bvs Early
        ldy #30
Dodge   dey
        bne Dodge
Early   jsr Look
        bne Early

        bit INPT4
        bmi Rest
        ldy #30                 ; after the wait
        jsr Delay
        beq Second
Rest    SKIP_LINES 4
Second  sta WSYNC
        lda #15
        sta TIM64T
        bit INPT4
        bmi Overscan
        ldy #80                 ; against another timer in the same phase
        jsr Delay
Overscan
        lda INTIM
        bne Overscan
        jmp Frame

        ALIGN 64
Delay   nop
        nop
        dey
        bne Delay
        rts

Look    lda INTIM
        rts

        ORG $FFFC
        .word Reset, Reset
