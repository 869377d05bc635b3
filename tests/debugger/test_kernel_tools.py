"""What a 6507 programmer uses, through the program: disassembly, callers, timers, slips, and others' file formats."""
import os
import pty
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from program import ProgramTest, cartridge

SOURCES = Path(__file__).resolve().parents[2] / "testbins" / "kernel"
SHAPES = cartridge("kernel-shapes")
SLIPS = cartridge("kernel-slips")
BASIC = cartridge("kernel-basic")
BANKS = cartridge("stepping-6507")


class KernelTest(ProgramTest):
    def debug(self, rom, script, *arguments, status=0):
        """The commands are parted by semicolons."""
        return self.armillary("debug", rom, "--headless", *arguments, input=script.replace("; ", "\n"), status=status)

    def assemble(self, source, name):
        subprocess.run(["dasm", source, "-f3", f"-o{name}.bin", f"-l{name}.lst", f"-s{name}.sym",
                        f"-I{SOURCES.parent / 'toolchain'}"], cwd=self.folder, check=True, capture_output=True)

    def assert_lines(self, text, *patterns):
        """Each pattern matches a line, and in this order."""
        self.assertRegex(text, "(?m)" + r".*\n(.*\n)*?.*".join(patterns))


ONCE_SOURCE = """\
        INCLUDE "vcs.inc"
        org $F000
Reset   lda Wall
        sta $80
        START_FRAME
Frame   START_FRAME
        lda $80
        sta PF1
        SKIP_LINES 255
        jmp Frame
Wall    .byte $3C
        org $FFFC
        .word Reset, Reset
"""


class Disassembly(KernelTest):
    def test_draws_graphics_in_the_colours_that_they_had(self):
        for rom in (SHAPES, self.write("bare.bin", SHAPES.read_bytes())):
            self.assert_lines(self.debug(rom, "frame 3; disassemble $F200").stdout,
                              r"\$81  ; #\.{6}# GRP0 in \$1E$", r"\$7E  ; \.#{6}\. GRP0 in \$46$",
                              r"\$18  ; \.{3}##\.{3} GRP0 in \$86$", r"\$1E  ; COLUP0$",
                              r"\$03  ; ##\.{6} PF2 in \$C4$", r"\.byte \$A9,\$01,\$85,\$09")

    def test_draws_graphics_that_were_copied_to_ram_long_ago(self):
        self.assemble(self.write("once.asm", ONCE_SOURCE).name, "once")
        self.assertIn("$3C  ; ..####.. PF1", self.debug("once.bin", "frame 200; disassemble Wall").stdout)

    def test_finds_code_that_has_not_run_and_marks_page_crossings(self):
        bare = self.write("bare.bin", SHAPES.read_bytes())
        self.assert_lines(self.debug(bare, "frame 3; disassemble $F0F8").stdout,
                          r"lda \$F0F8,x  ; last \$F108=\$5A, \+1 for crossing a page$",
                          r"bne \$F100  ; \+1 for crossing a page$", r"\$F0FF +inx$", "rts$", "not seen in use$")

    def test_gives_the_next_instructions_address_from_its_registers(self):
        text = self.debug(SHAPES, "until Indexed; set x = 2; disassemble; disassemble Timed").stdout
        self.assert_lines(text, r"^>.*lda Crossing,x  ; \$F0FA=\$BD$", r"lda Frames  ; \$80=\$01$")

    def test_shows_a_bank_that_is_not_mapped(self):
        text = self.debug(BANKS, "until Frame; disassemble $F100 bank 1; disassemble $F100 bank 0").stdout
        self.assert_lines(text, "inc Visits", "inc Frames")


CALLS_SOURCE = """\
        processor 6502
        org $F000
Reset   ldx #$FF
        txs
Start   jsr CallInline
CallSwitch jsr Switch
        jmp Start
CallInline jsr Inline
        .byte 5
        rts
Inline  tsx
        inc 1,x
Skipped rts
Switch  lda #1
        pha
        lda #$30
        pha
        lda #>(Case - 1)
        pha
        lda #<(Case - 1)
        pha
        rts
Case    pla
        pla
        rts
        org $FFFC
        .word Reset, Reset
"""


class Callers(KernelTest):
    def callers(self, rom, script):
        text = self.debug(rom, script + "; backtrace").stdout
        return [re.sub(r" at \S+| \(6507\)", "", line) for line in re.findall(r"(?m)^#\d+ +(.*)", text)]

    def test_passes_over_data_on_the_stack(self):
        self.assertEqual(self.callers(BANKS, "until Inner"),
                         ["Inner in bank 0", "CallInner in bank 0", "CallOuter in bank 0"])
        self.assertEqual(self.callers(BANKS, "until Tail"), ["Tail in bank 0", "CallOuter in bank 0"])
        self.assertEqual(self.callers(BANKS, "until AfterOuter"), ["AfterOuter in bank 0"])

    def test_knows_the_bank_of_each_call(self):
        self.assertEqual(self.callers(BANKS, "frame 9; until Far"),
                         ["Far in bank 1", "$F009 in bank 1", "AfterOuter+3 in bank 0"])

    def test_says_when_a_call_is_too_old_to_have_been_seen(self):
        self.assertEqual(self.callers(SHAPES, "until Crossing"), ["Crossing", "Joined", "Begin"])
        self.assertEqual(self.callers(SHAPES, "frame 9; until Crossing"), ["Crossing", "Joined", "Begin (a guess)"])

    def test_keeps_a_call_with_arguments_after_it_and_takes_no_data_for_one(self):
        self.assemble(self.write("calls.asm", CALLS_SOURCE).name, "calls")
        for place, callers in (("Skipped", ["CallInline", "Start"]), ("Case", ["CallSwitch"])):
            self.assertEqual(self.callers("calls.bin", f"until {place}"), [place, *callers])
            self.debug("calls.bin", f"until {place}; reverse-finish; assert pc == {callers[0]}")


class Timers(KernelTest):
    def test_give_the_least_mean_and_most(self):
        text = self.debug(SHAPES, "frame 2; timer Timed to Joined; timer Timed; frame 4; timers; reverse-frame 2; "
                                  "frame 8; timers; untimer 2; retime; timers").stdout
        self.assert_lines(text, r"Timed to Joined: least 8, mean 8.5, most 9 in frame \d \(4 passes since frame 2\)",
                          r"Timed to Timed: least 19912, mean 19912.0, most 19912 .*\(3 passes",
                          r"mean 8.5, .*\(10 passes", "Timed to Joined: not passed since frame 12$")

    def test_agree_with_the_count_of_cycles_across_an_arm_call(self):
        text = self.debug(cartridge("stepping-O0"), "frame 2; until main; timer main to WaitForTimer; print @cycles; "
                                                    "until WaitForTimer; print @cycles; timers").stdout
        start, end = map(int, re.findall(r"cycles = (\d+)", text))
        self.assertAlmostEqual(int(re.search(r"least (\d+)", text)[1]), end - start, delta=1)

    def test_forget_what_an_edit_has_undone(self):
        text = self.debug(SHAPES, "frame 1; timer Timed Joined; frame 9; timers; goto 3; set Row = 1; timers").stdout
        self.assert_lines(text, "9 passes", "2 passes")

    def test_refuse_what_is_not_there(self):
        self.assertIn("no function or label 'Nowhere'", self.debug(SHAPES, "timer Timed to Nowhere", status=2).stderr)
        self.assertIn("no timer 3", self.debug(SHAPES, "untimer 3", status=2).stderr)


class Slips(KernelTest):
    MARKED = {(kind, number) for number, line in enumerate((SOURCES / "slips.asm").read_text().splitlines(), 1)
              for kind in re.findall(r"; (missing-immediate|write-port-read|rom-write|uninitialised-read)", line)}

    def found(self, *arguments):
        return {(row["kind"], row["line"]) for row in self.report("profile", SLIPS, 3, *arguments)["hazards"]}

    def test_each_is_found_at_its_line_and_no_idiom_is(self):
        self.assertEqual(self.found("--check-memory"), self.MARKED)
        self.assertEqual(self.found(), {slip for slip in self.MARKED if slip[0] != "uninitialised-read"})

    def test_fail_only_a_check_that_asks_for_them(self):
        self.armillary("profile", SLIPS, "--frames", 3, "--check-memory", "--fail-on", "hazard,jam", "--json", "old")
        for name in {kind for kind, _ in self.MARKED} | {"all"}:
            result = self.armillary("profile", SLIPS, "--frames", 3, "--fail-on", f"hazard,{name}", status=1)
            self.assertIn("missing-immediate" if name == "all" else name, result.stderr)
        self.armillary("profile", SLIPS, "--frames", 3, "--fail-on", "all", "--baseline", "old")
        self.armillary("profile", SHAPES, "--frames", 12, "--fail-on", "all", "--check-memory")

    def test_stop_the_debugger_when_named(self):
        self.assertIn("writes to $", self.debug(SLIPS, "break hazard rom-write; continue").stdout)
        self.assertIn("missing-immediate", self.debug(SLIPS, "break hazard all; continue").stdout)
        self.debug(SLIPS, "break hazard; frame 3; assert frame == 3")

    def test_no_schemes_hotspot_is_one(self):
        for rom in sorted(SLIPS.parent.glob("scheme-*.bin")):
            with self.subTest(rom=rom.name):
                # Those with RAM read its write port on purpose.
                kinds = {row["kind"] for row in self.report("run", rom, 2)["hazards"]}
                self.assertLessEqual(kinds, {"write-port-read"})


class Stella(KernelTest):
    def test_commands_take_stellas_numbers_and_names(self):
        self.debug(SHAPES, "runto jsr Crossing; assert pc == Joined; runtopc f0fa; assert pc == $F0FA; "
                           "a 10; assert a == 16; y #10  # ten; assert y == 10; stella x \\101; assert x == 5; "
                           "pc Landed; assert pc == Landed; stepwhile _scan < #20; assert scanline == 20; "
                           "breakIf {*Frames == 3 && _scan==#100}; run; assert Frames == 3 && scanline == 100; "
                           "clearBreaks; trapWriteIf {y == 1} GRP0; run; assert x == $7E; clearTraps; "
                           "trap 81; run; assert y == 0; stella ram Row 42; assert Row == $42; "
                           "clearTraps; base dec; a 10; assert a == 10; joy0Fire 0; frame 2; assert !(*INPT4 & $80)")

    def test_a_cartridge_with_no_banks_is_in_bank_0(self):
        self.debug(SHAPES, "stella timer f0fa f0fd 0 0; breakIf {pc == Timed && _bank == 0}; run; assert pc == Timed")

    def test_a_condition_is_refused_for_a_name_that_it_has_not_yet_come_to(self):
        for name in ("nosuch", "@nosuch", "::nosuch"):
            self.assertIn("nosuch", self.debug(SHAPES, f"watch @frame == 99 && {name}", status=2).stderr)

    def test_a_variable_in_a_watched_sum_is_its_address(self):
        self.assert_lines(self.debug(SHAPES, "stella watch Frames+1; frame 5").stdout, r"\+ 1 = 129$")

    def test_a_script_beside_the_cartridge_is_read(self):
        for ending in ("bin", "lst", "sym"):
            shutil.copy(BANKS.with_suffix("." + ending), self.folder / f"game.{ending}")
        self.write("game.script", "function late {_scan > #99}\r\nwatch Visits\r\n\r\ncolortest 4\r\nbreak f100 1\r\n"
                                  "break f100 1\r\ntrapWriteif {late} 1b\r\n")
        result = self.debug("game.bin", "continue; continue; breakpoints", "--stella-script")
        self.assert_lines(result.stdout, "Breakpoint 1, Far", "Visits = 0", "wrote .FF to GRP0")
        self.assertEqual(len(re.findall(r"(?m)^\d +break", result.stdout)), 2)
        self.assertIn("game.script:4:1: Stella's 'colortest' has no counterpart", result.stderr)

    def test_that_script_is_read_at_a_keyboard_but_does_not_stop_a_check(self):
        self.write("game.bin", SHAPES.read_bytes())
        self.write("game.script", "breakIf {_scan == #100}\n")
        self.assertIn("--stella-script", self.debug("game.bin", "frame 10; assert frame == 10").stderr)
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, b"frame 10\nquit\n")
        result = self.armillary("debug", "game.bin", "--headless", input=None, stdin=terminal)
        self.assertIn("(frame 1, scanline 100", result.stdout)

    def test_our_own_script_of_that_name_is_not_taken_for_stellas(self):
        self.write("game.bin", SHAPES.read_bytes())
        self.write("game.script", "frame 10\nassert frame == 10\n")
        self.assertEqual(self.debug("game.bin", "", "--script", "game.script").stderr, "")

    def test_a_mistake_is_placed(self):
        self.assertIn("1:13: unknown name 'nothing'", self.debug(SHAPES, "breakif {a==nothing}", status=2).stderr)
        self.assertIn("too deeply", self.debug(SHAPES, "a " + "(" * 999, status=2).stderr)


class BatariBasic(KernelTest):
    def lines(self, rom, script):
        return [int(line) for line in re.findall(r"count.bas:(\d+) \(frame", self.debug(rom, script).stdout)]

    def compile(self):
        subprocess.run(["dasm", "count.bas.asm", "-f3", "-ocount.bas.bin", "-lcount.bas.list.txt",
                        f"-I{SOURCES.parent / 'toolchain'}"], cwd=self.folder, check=True, capture_output=True)

    def test_steps_and_stops_by_line(self):
        self.assertEqual(self.lines(BASIC, "step; step; step; step; step; step; step; step; step"),
                         [6, 7, 16, 17, 9, 10, 12, 13, 6])
        self.assertEqual(self.lines(BASIC, "break count.bas:7; continue; next; reverse-next; step; reverse-step"),
                         [7, 9, 7, 16, 7])

    def test_shows_a_gosub_that_is_made_with_a_jump(self):
        self.assert_lines(self.debug(BASIC, "until twice; backtrace").stdout,
                          "^16 +c = c . c$", "^#0 +twice at .*count.bas:16", "^#1 +mainloop.* at .*count.bas:7")

    def test_steps_back_out_of_such_a_gosub(self):
        self.assertEqual(self.lines(BASIC, "frame 3; until twice; step; reverse-finish")[-1], 7)

    def test_shows_a_gosub_that_is_made_with_a_return(self):
        shutil.copy(SOURCES / "count.bas", self.folder)
        dispatch = " lda #>(.twice-1)\n pha\n lda #<(.twice-1)\n pha\n rts\n .byte 0, 0"
        self.write("count.bas.asm", (SOURCES / "count.bas.asm").read_text().replace(" jmp .twice", dispatch))
        self.compile()
        self.assert_lines(self.debug("count.bas.bin", "frame 2; until twice; backtrace; reverse-finish").stdout,
                          "^#1 +mainloop.* at .*count.bas:7", r"count.bas:7 \(frame 2")

    def test_a_table_among_the_code_names_no_routine(self):
        shutil.copy(SOURCES / "count.bas", self.folder)
        table = " JMP .past\ntable\n .byte 1, 2\n.past\n INC frame"
        self.write("count.bas.asm", (SOURCES / "count.bas.asm").read_text().replace("\tINC frame", table))
        self.compile()
        self.assert_lines(self.debug("count.bas.bin", "until twice; backtrace").stdout, "^#1 +mainloop")

    def test_stellas_commands_take_its_letters_for_variables(self):
        self.debug(BASIC, "frame 2; breakIf *a == #20; run; assert a == 20; clearBreaks; "
                          "trapWrite x; run; assert @a == 7")

    def test_a_place_may_be_in_quotes(self):
        self.assertEqual(self.lines(BASIC, 'break "count.bas:7"; continue'), [7])

    def test_variables_go_by_their_dims_before_the_machines_names(self):
        self.debug(BASIC, "frame 3; set frame = 40; set spare = 9; frame 1; "
                          "assert frame == 41 && a == 41 && @frame == 4 && x == 7 && *$D5 == 9")

    def test_costs_are_by_line(self):
        text = self.armillary("profile", BASIC, "--frames", 14).stdout
        self.assert_lines(text, "by batari Basic line:", r"\b11\b.*count.bas:16 +c = c . c")

    def test_an_older_compiler_gave_no_line_numbers(self):
        shutil.copy(SOURCES / "count.bas", self.folder)
        self.write("count.bas.asm", re.sub(r";;line \d+;;", ";", (SOURCES / "count.bas.asm").read_text()))
        self.compile()
        self.assertEqual(self.lines("count.bas.bin", "step 3; step; step; step 2"), [16, 17, 9, 12])


CA65_SOURCE = """\
COLUBK = $09
.macro PAUSE turns
        ldx #turns
:       dex
        bne :-
.endmacro
.zeropage
score:  .res 2
.segment "ONE"
        bit $1FF9
.segment "TWO"
        bit $1FF9
.proc Reset
        ldx #$FF
        txs
@again: PAUSE 4
        jsr Paint
        jmp @again
.endproc
Paint:  lda table
        sta score+1
        sta table
        rts
table:  .byte $A9, 2
.segment "END1"
        .word $F000, $F000
.segment "END2"
        .word $F000, $F000
"""
LD65_CONFIG = """\
MEMORY { ZP: start=$80, size=$80, file=""; B0: start=$F000, size=$1000, fill=yes; B1: start=$F000, size=$1000; }
SEGMENTS { ZEROPAGE: load=ZP, type=zp; ONE: load=B0; END1: load=B0, start=$FFFC;
           TWO: load=B1; END2: load=B1, start=$FFFC; }
"""


@unittest.skipUnless(shutil.which("ld65"), "cc65 is not installed")
class Ca65(KernelTest):
    def build(self, source=CA65_SOURCE, flags="-g"):
        self.write("game.s", source)
        self.write("game.cfg", LD65_CONFIG)
        subprocess.run(f"ca65 {flags} -l game.lst game.s && ld65 -C game.cfg -o game.f8 --dbgfile game.dbg game.o",
                       shell=True, cwd=self.folder, check=True)

    def test_gives_lines_labels_and_variables(self):
        self.build()
        result = self.debug("game.f8", "break game.s:23; continue; backtrace; assert score[1] == $A9; "
                                       "until Reset.again; stepi; disassemble Paint")
        self.assert_lines(result.stdout, r"#0 +Paint\+8 at game.s:23 .* bank 1", r"#1 +Reset\+8 at game.s:17",
                          r"Reset\+3 at game.s:16", r"Reset\+5 at game.s:16", r"sta score\+1", r"\.byte \$A9")
        self.assertRegex(result.stderr, r"^[^\n]*rom-write.*game.s:22\)\n$")

    def test_says_why_a_file_is_not_used(self):
        self.build(CA65_SOURCE.replace("txs", "lda $1234"))
        stale = (self.folder / "game.dbg").read_bytes()
        self.build(flags="")
        self.assertIn("game.dbg has no source lines; assemble with ca65 -g", self.debug("game.f8", "").stderr)
        for contents, phrase in ((stale, "is stale"), (b"rain\n", "is not a debug file"), (b"\0", "game.dbg: ")):
            self.write("game.dbg", contents)
            self.assertIn(phrase, self.debug("game.f8", "").stderr)


if __name__ == "__main__":
    unittest.main()
