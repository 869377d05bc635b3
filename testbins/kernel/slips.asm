; An F8SC cartridge with the 6507's classic slips, and with the deliberate idioms that look like them. A line whose
; comment begins with the name of a hazard must be reported, and no other.

        INCLUDE "vcs.inc"

        SEG.U Variables
        ORG $80
Lives   ds 1
Hits    ds 1
Copy    ds 1
Pointer ds 2
Raised  ds 1
        ORG $F0
Unset   ds 1                    ; beyond what Reset clears

WritePort = $F000
ReadPort  = $F080

        SEG Image
        ORG $0000
        RORG $F000
        ds 256, 0
        bit $1FF9

        ORG $0FFC
        RORG $FFFC
        dc.w $F100, $F100

        ORG $1000
        RORG $F000
        ds 256, 0
        bit $1FF9
Reset   cld
        ldx #$FF
        txs
        lda $D0                 ; is this a 7800?
        cmp #$2C
        bne .vcs
.vcs
        lda #0
        ldx #$6F
.clear  sta 0,x                 ; its dummy reads are of the TIA
        sta $80,x
        sta WritePort,x         ; and these, of the write port
        dex
        bpl .clear

Frame   START_FRAME
Idioms  bit 0
        nop 15
        dec $2D
        lda 15                  ; three cycles, and the value is dropped
        lda INPT4
        bmi .up
.up     lda CXP0FB
        and #$40
        beq .missed
.missed lda #$80
        and INPT4
        bne .held
.held   lda INPT0
        cmp #$80
        bcc .low
.low    lda CXPPMM
        asl
        bcc .apart
.apart  lda CXM0P
        sta WSYNC
        sta Hits                ; a whole register is saved, for its top bit
        lda INPT5
        cmp Hits                ; has it changed?
        beq .same
.same   ldx INPT5
        cpx Hits
        beq .still
.still  lda #$7F
        cmp INPT4               ; only the top bit decides the carry
        bcc .free
.free   lda Raised
        beq .first
.first  lda INPT4
        bpl .down
        sta Raised              ; not zero, whatever its low bits are
.down   lda ReadPort
        sta $1FF9
        lda Unset               ; a copy is no use
        sta Copy

Slips   lda 15                  ; missing-immediate
        sta COLUBK
        ldx 3                   ; missing-immediate
.count  dex
        bpl .count
        lda 5                   ; missing-immediate
        sta Lives
        lda 7                   ; missing-immediate
        sta Pointer
        lda #>Table
        sta Pointer + 1
        ldy #0
        lda (Pointer),y
        lda WritePort + 1       ; write-port-read
        inc WritePort + 2       ; write-port-read
        ldx #$90
        lda ReadPort,x          ; write-port-read, on the way across the page
        sta Table               ; rom-write
        lda Unset
        sta COLUPF              ; uninitialised-read
        jsr Later
        SKIP_LINES 255
        jmp Frame

Later   jmp (Onward)
Test    bit Hits
        dec Lives
        bne .alive
.alive  rts
Onward  dc.w Test
Table   dc.b 0

        ORG $1FFC
        RORG $FFFC
        dc.w $F100, $F100
