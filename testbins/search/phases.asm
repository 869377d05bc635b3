; Fire adds work to both blanks of a plain 4K cartridge. Vertical blank gains far more, and has room for it. Overscan gains
; little, and overruns. Left overruns it too, for another cause. Both blanks use Delay.

        INCLUDE "vcs.inc"

        SEG Code
        ORG $F000
Reset   CLEAR_MACHINE

Frame   START_FRAME
        lda #44
        sta TIM64T
        bit INPT4
        bmi Blank
        ldy #250
        jsr Delay
Blank   lda INTIM
        bne Blank
        sta WSYNC
        sta VBLANK
        ldx #192
Picture sta WSYNC
        bit INPT4
        bmi .dark
        stx COLUBK
.dark   dex
        bne Picture

        lda #2
        sta VBLANK
        lda #35
        sta TIM64T
        ldy #200
        jsr Delay
        bit INPT4
        bmi Aim
        ldy #100
Shot    dey
        bne Shot
        beq Aim
        ALIGN 64
Aim     bit SWCHA
        bvs Overscan
        ldy #100
Dodge   dey
        bne Dodge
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

        ORG $FFFC
        .word Reset, Reset
