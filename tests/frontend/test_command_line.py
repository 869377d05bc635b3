"""The command line, `run`, and the files that it reads and writes."""
import os
import resource
import signal
import struct
import subprocess
import unittest
import wave
import zipfile
import zlib
from pathlib import Path

from program import ARMILLARY, PATIENCE, ProgramTest, cartridge, file_size_limit

PLAIN = cartridge("controller-genesis")
SAVEKEY = cartridge("controller-savekey")
FOREVER = 4_000_000_000


class Help(ProgramTest):
    def commands(self):
        listing = self.armillary("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines() if line[2] != " "]

    def test_every_flag_is_in_the_manual_page_and_the_completions(self):
        self.assertEqual(self.commands(), ["play", "debug", "dap", "demo", "run", "profile", "search", "compare"])
        manual = self.armillary("--manual").stdout.replace("\\-", "-")
        scripts = [self.armillary("--completion", shell).stdout for shell in ("bash", "zsh", "fish")]
        for command in self.commands():
            lines = self.armillary(command, "--help").stdout.splitlines()
            self.assertLessEqual(max(map(len, lines)), 100)
            for flag in (line.split()[0] for line in lines if line.startswith("  --")):
                self.assertIn(flag, manual)
                for script in scripts:
                    self.assertIn(flag[2:], script)

    def test_bash_completes_commands_flags_values_and_files(self):
        self.write("completion", self.armillary("--completion", "bash").stdout)
        self.write("my game.bin", "")
        for line, expected in [("de", "debug\ndemo"), ("run --fra", "--frames"), ("run --tv PA", "PAL\nPAL60"),
                               ("run my", "my game.bin"), ("a.bin --full", "--full-screen")]:
            script = ('source ./completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                      '_armillary armillary "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf "%s\\n" "${COMPREPLY[@]}"')
            words = subprocess.check_output(["bash", "-c", script, "-", "armillary", *line.split()], cwd=self.folder)
            self.assertEqual(words.decode().strip(), expected)

    def test_version(self):
        self.assertRegex(self.armillary("--version").stdout, r"^Armillary \d+\.\d+\.\d+\n.*Unicorn")

    def test_mistakes_are_named(self):
        for arguments, phrase in [([], "--frames"), (["--frames", "ten"], "'ten'"), (["--frmes", 1], "--frmes"),
                                  (["--frames", 1, "--tv", "VGA"], "PAL60"), (["--frames", 1, "extra"], "extra")]:
            self.assert_refused(["run", PLAIN, *arguments], phrase)

    def test_a_flag_for_another_kind_of_arm_is_said_to_have_no_effect(self):
        for name, flag, value in (("globe", "--arm-board", "chameleon"), ("elf-bars", "--mam-mode", 2)):
            result = self.armillary("profile", cartridge(name), "--frames", 1, flag, value)
            self.assertIn(f"{flag} has no effect", result.stderr)
        result = self.armillary("profile", cartridge("elf-bars"), "--frames", 1, "--arm-board", "chameleon")
        self.assertNotIn("no effect", result.stderr)

    def test_with_no_display_play_says_so_and_the_demo_prints_its_profile(self):
        self.assert_refused([PLAIN], "no display")
        self.assertIn("draw_tuned.c", self.armillary("demo").stdout)


class Reading(ProgramTest):
    def zip(self, name, files):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for inside, contents in files.items():
                archive.writestr(inside, contents)

    def test_unusable_cartridges_get_one_line(self):
        self.write("empty.bin", "")
        self.write("notes.bin", "These are notes, and no cartridge.\n" * 99)
        self.write("broken.zip", "PK\3\4 cut short")
        for name in ("missing.bin", "empty.bin", "notes.bin", "broken.zip"):
            self.assert_refused(["run", name, "--frames", 1], name)
            self.assert_refused([name], name)

    def test_huge_files_are_refused_in_little_memory(self):
        os.truncate(self.write("huge.bin", ""), 4 << 30)
        os.truncate(self.write("huge.zip", ""), 4 << 30)
        self.zip("bomb.zip", {"bomb.bin": bytes(40 << 20)})
        for name in ("huge.bin", "huge.zip", "/dev/zero", "bomb.zip"):
            self.assert_refused(["run", name, "--frames", 1], name, "too large")
        self.assert_refused(["run", PLAIN, "--frames", 1, "--input", "/dev/zero"], "too large")
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 1 << 20)

    def test_a_cartridge_in_a_zip_runs_the_same(self):
        image = PLAIN.read_bytes()
        self.zip("one.ZIP", {"readme.txt": "", "__MACOSX/._é.bin": "", "roms/é.bin": image})
        self.zip("two.zip", {"a.bin": image, "b_PAL60.a26": image})
        self.assertEqual(self.report("run", "one.ZIP", 3), self.report("run", PLAIN, 3))
        self.assert_refused(["run", "two.zip", "--frames", 1], "2 cartridges", "two.zip/a.bin")
        self.assertEqual(self.report("run", "two.zip/b_PAL60.a26", 1)["tv"], "PAL60")

    def test_an_extension_forces_the_scheme(self):
        self.assertEqual(self.report("run", self.write("game.4ksc", PLAIN.read_bytes()), 1)["scheme"], "4KSC")

    def test_input_reads_the_same_however_it_was_saved(self):
        def run(text):
            return self.report("run", PLAIN, 6, "--left", "genesis", "--input", self.write("input.txt", text))
        clean = run("2 +fire2\n4 -fire2\n")
        self.assertNotEqual(clean, run(""))
        self.assertEqual(clean, run("\ufeff\r\n 2\t+FIRE2 \r\n\r\n4 -Fire2"))
        self.assert_refused(["run", PLAIN, "--frames", 1, "--input", self.write("bad.txt", "\n3 +jump")], "2", "jump")


class Writing(ProgramTest):
    OUTPUTS = ["--json", "--screenshot", "--wav", "--pixels", "--samples"]

    def test_the_outputs_agree(self):
        frames = self.report("run", PLAIN, 5, "--pixels", "p", "--samples", "s", "--wav", "w", "--screenshot", "i")
        last = frames["frames"][-1]
        header, pixels = (self.folder / "p").read_bytes().split(b"\n255\n", 1)
        self.assertEqual(header.decode(), f"P5\n160 {last['scanlines']}")
        self.assertEqual(f"{zlib.crc32(pixels):08x}", last["crc32"])
        with wave.open(str(self.folder / "w")) as sound:
            self.assertEqual((sound.getframerate(), sound.getnframes()), (31400, (self.folder / "s").stat().st_size))
        self.assertEqual(struct.unpack(">II", (self.folder / "i").read_bytes()[16:24]), (549, 480))

    def test_a_full_disk_is_reported_and_loses_nothing(self):
        for flag in self.OUTPUTS:
            old = self.write("old", "precious")
            self.assert_refused(["run", PLAIN, "--frames", 5, flag, "old"], "old: cannot write",
                                preexec_fn=file_size_limit(100))
            self.assertEqual((old.read_text(), os.listdir(self.folder)), ("precious", ["old"]))
            self.assert_refused(["run", PLAIN, "--frames", 5, flag, "/dev/full"], "No space left")
        with open("/dev/full", "w") as full:
            self.assert_refused(["--version"], "standard output", stdout=full)

    def test_ctrl_c_ends_a_frame_that_is_slow_to_emulate(self):
        # ARM code in RAM that rewrites itself: adr r2, 2f; 1: adds r3, #1; strb r3, [r2]; b 2f; 2: movs r1, #0; b 1b
        image = bytearray(0x8000)
        image[0x174:0x180] = b"CDFJ" * 3
        image[0x100:0x10C] = bytes.fromhex("01a2 0133 1370 ffe7 0021 fae7")
        image[0x808:0x810] = bytes.fromhex("0048 0047 01010040")  # ldr r0, =0x40000101; bx r0
        image[0x7000:0x7005] = bytes.fromhex("a0ff 8cf31f")  # ldy #255; sty CALLFN
        image[0x7FFC:] = bytes.fromhex("00f0 00f0")
        process = self.start("run", self.write("slow.bin", image), "--frames", 9, "--tv", "ntsc", "--arm-clock", 1000)
        cpu_ticks = Path(f"/proc/{process.pid}/stat")
        self.wait_until(lambda: int(cpu_ticks.read_text().split()[13]) > 30, "the run to be under way")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), -signal.SIGINT)

    def test_a_run_that_is_killed_or_interrupted_loses_nothing(self):
        for ending, status in [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130), (signal.SIGTERM, 130)]:
            old = self.write("old", "precious")
            process = self.start("run", PLAIN, "--frames", FOREVER, "--json", "old", "--samples", "-",
                                 stdout=subprocess.PIPE)
            process.stdout.buffer.read(100_000)  # By now the report has been written to many times.
            process.send_signal(ending)
            process.communicate(timeout=PATIENCE)
            self.assertEqual((process.returncode, old.read_text()), (status, "precious"))

    def test_a_bad_path_is_reported_before_the_run(self):
        self.assert_refused(["run", PLAIN, "--frames", FOREVER, "--json", "nowhere/report"], "nowhere/report")

    def test_an_output_never_replaces_an_input(self):
        rom = self.write("game.bin", PLAIN.read_bytes())
        self.assert_refused(["run", rom, "--frames", 1, "--json", "./game.bin"], "overwritten")
        self.assertEqual(rom.read_bytes(), PLAIN.read_bytes())

    def test_an_output_never_replaces_a_source_under_any_name(self):
        source = self.write("sources/globe/draw_tuned.c", "precious")
        (self.folder / "soft").symlink_to(source)
        os.link(source, self.folder / "hard")
        moved = [self.write("a/b/globe.bin", cartridge("globe").read_bytes()), "--source-dir", "sources", "--elf",
                 self.write("game.elf", cartridge("globe").with_suffix(".elf").read_bytes())]
        for name in (source, "soft", "hard", "a/../sources/globe/draw_tuned.c", "game.elf"):
            for command, *flags in (["profile", "--annotate"], ["run", "--frames", 1, "--save-state"],
                                    ["debug", "--headless", "--record"], ["play", "--record"]):
                self.assert_refused([command, *moved, *flags, name], "is an input")
        self.assertEqual(source.read_text(), "precious")

    def test_a_savekey_is_kept_between_runs_and_through_a_full_disk(self):
        arguments = ["run", SAVEKEY, "--frames", 5, "--right", "savekey", "--savekey", "key"]
        self.armillary(*arguments)
        self.armillary(*arguments)
        self.assert_refused(arguments, "key: cannot write", preexec_fn=file_size_limit(100))
        self.assertEqual((self.folder / "key").read_bytes(), b"\xff" * 0x3000 + b"\x01" + b"\xff" * 0x4FFF)


class UsersText(ProgramTest):
    def test_control_characters_never_reach_the_terminal(self):
        trap = "\x1b]0;x\x07\u009b2J"
        self.write("game.asm",
                   f" processor 6502\n org $F000\nStart jmp Start ; a{trap}b\n org $FFFC\n .word Start, Start\n")
        subprocess.run(["dasm", "game.asm", "-f3", "-ogame.bin", "-lgame.lst", "-sgame.sym"], cwd=self.folder,
                       check=True, stdout=subprocess.DEVNULL)
        results = [self.armillary("debug", "game.bin", "--headless", input="step\nlist"),
                   self.armillary("profile", "game.bin", "--frames", 12, "--annotate", "-"),
                   self.armillary("run", f"a{trap}b.bin", "--frames", 1, status=2)]
        for result in results:
            self.assertRegex(result.stdout + result.stderr, "a.]0;x..2Jb")
            self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x07\u009b]")

    def test_a_profile_in_utf16_is_called_that(self):
        self.write("old.json", '{"format": "armillary-profile"}'.encode("utf-16"))
        self.assert_refused(["compare", "old.json", "old.json"], "old.json", "UTF-16")


class States(ProgramTest):
    GLOBE = cartridge("globe")

    def setUp(self):
        super().setUp()
        self.write("input", "5 +right paddle0=80\n18 +bw\n25 -right\n")
        self.armillary("run", self.GLOBE, "--frames", 20, "--input", "input", "--tv", "pal", "--save-state", "state")

    def test_a_run_goes_on_as_a_straight_one_does(self):
        straight = self.report("run", self.GLOBE, 30, "--input", "input", "--tv", "pal")
        resumed = self.report("run", self.GLOBE, 30, "--input", "input", "--state", "state")
        self.assertEqual((resumed["tv"], resumed["frames"]), ("PAL", straight["frames"][20:]))

    def test_the_profile_and_the_debugger_keep_the_frames_numbers(self):
        frames = self.report("profile", self.GLOBE, 23, "--state", "state")["frames"]
        self.assertEqual([frame["number"] for frame in frames], [21, 22, 23])
        self.armillary("debug", self.GLOBE, "--headless", "--state", "state", input="assert frame == 21")

    def test_switches_stay_and_controllers_are_at_rest_when_there_is_no_input(self):
        self.write("same", "0 +bw")
        for name, flags in [("a", []), ("b", ["--input", "same"])]:
            self.armillary("run", self.GLOBE, "--frames", 22, "--state", "state", "--save-state", name, *flags)
        self.assertEqual((self.folder / "a").read_bytes(), (self.folder / "b").read_bytes())

    def test_mistakes_are_named(self):
        for flags, phrase in [(["--frames", 20], "21 or more"), (["--frames", 30, "--tv", "ntsc"], "--tv"),
                              (["--frames", 30, "--json", "state"], "is an input")]:
            for command in ("run", "profile"):
                self.assert_refused([command, self.GLOBE, "--state", "state", *flags], phrase)
        self.assert_refused(["run", PLAIN, "--frames", 30, "--state", "state"], "another cartridge")


class Install(ProgramTest):
    def test_the_installed_demo_uses_its_own_sources_wherever_it_is_moved(self):
        subprocess.run(["cmake", "--install", ARMILLARY.parent, "--prefix", self.folder / "first"], check=True,
                       stdout=subprocess.DEVNULL)
        root = (self.folder / "first").rename(self.folder / "moved")
        for name in ("man/man1/armillary.1", "bash-completion/completions/armillary", "applications/armillary.desktop"):
            self.assertGreater((root / "share" / name).stat().st_size, 0)
        source = root / "share/armillary/demo/globe/draw_tuned.c"
        source.write_text("/* installed */\n" * len(source.read_text().splitlines()))
        self.assertIn("/* installed */", subprocess.check_output([root / "bin/armillary", "demo"], env=self.env,
                                                                 stderr=subprocess.DEVNULL, text=True))


if __name__ == "__main__":
    unittest.main()
