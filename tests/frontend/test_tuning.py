"""`--what-if`, advice and `armillary compare` on two cartridges, from outside."""
import os
import struct
import time
import unittest

from program import ProgramTest, cartridge

NAIVE = cartridge("globe-naive")
TUNED = cartridge("globe")
WORKLOAD = cartridge("profile-workload")
OUTPUT = cartridge("profile-output")
EVERYTHING = ["--fail-on", "picture,sound,slower"]


class WhatIf(ProgramTest):
    def test_the_whole_report_is_of_the_re_timed_run(self):
        real = self.report("profile", NAIVE, 12)
        retimed = self.report("profile", NAIVE, 12, "--what-if", "ram:arcsine", "--what-if", "ram:pixel_bits")
        saving = real["worst"]["arm_clocks"] - retimed["worst"]["arm_clocks"]
        self.assertGreater(saving, 5000)
        self.assertAlmostEqual(retimed["worst"]["slack_clocks"] - real["worst"]["slack_clocks"], saving, delta=120)
        self.assertEqual(retimed["what_if"]["saved_clocks"],
                         real["total"]["mean_clocks"] - retimed["total"]["mean_clocks"])
        self.assertNotIn("arcsine", [row["name"] for row in retimed["flash_reads"]])
        self.assertEqual(real["advice"][0]["free_bytes"] - retimed["advice"][0]["free_bytes"], 256 + 32)

    def test_the_clock_and_the_accelerator(self):
        retimed = self.report("profile", WORKLOAD, 12, "--what-if", "mam:2", "--what-if", "clock:60")
        real = self.report("profile", WORKLOAD, 12, "--mam-mode", 2, "--arm-clock", 60)
        for field in ("worst", "total", "assumed"):
            self.assertEqual(retimed[field], real[field])

    def test_from_a_state(self):
        self.armillary("run", WORKLOAD, "--frames", 5, "--save-state", "s.state")
        changes = ["--what-if", "mam:2", "--what-if", "ram:spike"]
        self.assertEqual(self.report("profile", WORKLOAD, 14, "--state", "s.state", *changes)["total"]["mean_clocks"],
                         self.report("profile", WORKLOAD, 14, *changes)["total"]["mean_clocks"])
        self.assert_refused(["profile", WORKLOAD, "--state", "s.state", "--what-if", "clock:60"], "--state")

    def test_bad_changes_are_refused(self):
        for change, phrase in [("ram:nothing", "no table or function 'nothing'"), ("ram:Arcsine", "mean 'arcsine'"),
                               ("ram:reversed", "in RAM already"), ("ram:draw_pairs", "in RAM already"),
                               ("ram:", "ram:NAME"), ("arcsine", "ram:NAME"), ("mam:3", "0, 1 or 2"),
                               ("clock:fast", "MHz")]:
            self.assert_refused(["profile", TUNED, "--what-if", change], change, phrase)
        self.assert_refused(["profile", OUTPUT, "--what-if", "mam:2"], "no ARM")
        bare = self.write("bare.bin", TUNED.read_bytes())
        self.assert_refused(["profile", bare, "--what-if", "ram:arcsine"], "ELF")


class Advice(ProgramTest):
    def test_the_summary_has_the_top_three_of_the_table(self):
        top = [row for row in self.report("profile", NAIVE, 12)["advice"] if row["top"]]
        summary = self.armillary("profile", NAIVE, "--frames", 12).stdout
        self.assertEqual(len(top), 3)
        for row in top:
            self.assertRegex(summary, f"{row['saved_clocks']:,} .*:{row['line']} +{row['change']}")
        self.assertIn("NOT ENOUGH", summary)

    def test_it_says_why_there_is_none(self):
        self.assertIn("this cartridge has none", self.armillary("profile", OUTPUT, "--show", "advice").stdout)


class CompareBuilds(ProgramTest):
    def build(self, **changes):
        """Another build of output.asm, whose first bytes are these settings."""
        image = bytearray(OUTPUT.read_bytes())
        for name, value in changes.items():
            image[["work", "pitch", "stripe", "setup", "height"].index(name)] = value
        return self.write("new.bin", bytes(image))

    def compare(self, new, *arguments, status=0):
        result = self.armillary("compare", OUTPUT, new, "--frames", 20, *arguments, status=status)
        return " ".join((result.stdout + result.stderr).split())

    def test_the_tuned_globe_draws_what_the_naive_one_does(self):
        text = self.armillary("compare", NAIVE, TUNED, "--frames", 14, *EVERYTHING).stdout
        self.assertRegex(text, r"^FASTER by .*\nOld: overruns .*\nThe picture is the same in all 15 frames")
        result = self.armillary("compare", TUNED, NAIVE, "--frames", 14, *EVERYTHING, status=1)
        self.assertRegex(result.stderr, r"^armillary: check failed: slower: .*\n$")

    def test_an_edit_between_the_builds_is_seen_however_quick(self):
        def messages(old_built, edited, new_built):
            start = time.time()
            source = self.write("draw_naive.c", "/* edited */\n")
            os.utime(source, (start, start + edited))
            for folder, built in (("old", old_built), ("new", new_built)):
                for suffix in (".bin", ".elf"):
                    path = self.write(f"{folder}/game{suffix}", NAIVE.with_suffix(suffix).read_bytes())
                    os.utime(path, (start, start + built))
            result = self.armillary("compare", "old/game.bin", "new/game.bin", "--frames", 12)
            return [line for line in result.stderr.splitlines() if "changed after" in line]

        note = "armillary: {} build: draw_naive.c changed after the build, so lines may have moved"
        self.assertEqual(messages(0, 0.1, 0.2), [note.format("old")])
        self.assertEqual(messages(0.2, 0.1, 0), [note.format("new")])
        self.assertEqual(messages(0, 60, 61), [note.format("old")])
        self.assertEqual(messages(0, 0.2, 0.1), [], "a copy writes its files in any order")

    def test_a_build_that_overruns_has_the_same_picture_and_sound(self):
        self.assertIn("20 of them of another length", self.compare(self.build(work=50), "--fail-on", "picture,sound"))

    def test_a_longer_start_up_keeps_the_builds_in_step(self):
        self.compare(self.build(setup=9), *EVERYTHING)
        self.armillary("compare", "new.bin", OUTPUT, "--frames", 20, *EVERYTHING)

    def test_a_build_that_hangs_differs_in_every_frame(self):
        text = self.compare(self.build(setup=255), "--fail-on", "picture", status=1)
        self.assertIn("DIFFERS in 20 of 21 frames", text)

    def test_another_picture_is_found_and_shown(self):
        new = self.build(stripe=0x44, work=50)
        text = self.compare(new, "--fail-on", "picture", "--screenshot", "d.png", status=1)
        self.assertRegex(text, r"13 of 21 frames, first in frame 8 at pixel 0 of scanline \d+ \(was \d+\)")
        self.assertIn("$1E became $44", text)
        self.assertEqual(struct.unpack(">II", (self.folder / "d.png").read_bytes()[16:24]), (3 * 549 + 16, 2 * 193))
        self.compare(new, "--fail-on", "sound")
        self.compare(self.build(height=101), "--fail-on", "picture", status=1)

    def test_another_sound_is_found(self):
        self.assertIn("AUDF0 was 7, and is now 8", self.compare(self.build(pitch=8), "--fail-on", "sound", status=1))
        self.compare(self.build(pitch=8, work=50), "--fail-on", "sound", status=1)
        self.compare("new.bin", "--fail-on", "picture")

    def test_the_tolerance(self):
        self.compare(self.build(work=6), "--fail-on", "slower", status=1)
        self.compare("new.bin", "--fail-on", "slower", "--tolerance", "2%")

    def test_profiles_that_were_made_differently_get_a_warning(self):
        self.write("play.txt", "5 +fire\n")
        self.armillary("profile", OUTPUT, "--frames", 14, "--json", "old.json")
        for arguments, what in [([], None), (["--frames", 15], "frames"), (["--input", "play.txt"], "input"),
                                (["--tv", "PAL60"], "settings"), (["--seed", 1], "set-up")]:
            self.armillary("profile", OUTPUT, "--frames", 14, "--json", "new.json", *arguments)
            warnings = [line for line in self.armillary("compare", "old.json", "new.json").stdout.splitlines()
                        if line.startswith("Warning")]
            self.assertEqual(warnings, [f"Warning: the two runs differ in their {what}."] if what else [])

    def test_mistakes_are_refused(self):
        self.report("profile", OUTPUT, 12)
        self.assert_refused(["compare", OUTPUT, TUNED], "4K", "CDFJ", "not two builds of one game")
        self.assert_refused(["compare", OUTPUT, self.write("game PAL.bin", OUTPUT.read_bytes())], "NTSC", "--tv")
        self.assert_refused(["compare", OUTPUT, "report.json"], "two cartridges or two profiles")
        self.assert_refused(["compare", "report.json", "report.json", "--fail-on", "sound"], "no picture or sound")
        self.assert_refused(["compare", "report.json", "report.json", "--frames", 5], "--frames")
        self.assert_refused(["compare", OUTPUT, OUTPUT, "--fail-on", "faster"], "picture, sound, slower")
        self.assert_refused(["compare", OUTPUT, OUTPUT, "--tolerance", "some"], "percentage")
        self.assert_refused(["compare", OUTPUT, self.build(), "--screenshot", "new.bin"], "new.bin")


if __name__ == "__main__":
    unittest.main()
