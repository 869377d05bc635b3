"""Runs Armillary and Stella in turn on each cartridge, and prints their speed and memory.

A cartridge with ARM code gets a row for each engine.
"""
import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

CPU_HZ = 1_193_182
ENGINES = ("unicorn", "interpreter")


@dataclass
class Usage:
    seconds: float  # of processor time
    megabytes: float


@dataclass
class Round:
    short: Usage
    long: Usage


@dataclass
class Speed:
    frames_a_second: float
    megabytes: float


def measure(command: list[str], folder: Path) -> Usage:
    """GNU time starts the program, because a child of Python would count Python's memory as its own."""
    log = folder / "memory"
    environment = {**os.environ, "HOME": str(folder)}
    with subprocess.Popen(["/usr/bin/time", "-f", "%M", "-o", str(log), *command], env=environment, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        messages = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed: {messages}")
    return Usage(usage.ru_utime + usage.ru_stime, int(log.read_text()) / 1024)


def speed(frames: int, rounds: Sequence[Round]) -> Speed:
    """The difference between a long run and a short one leaves out the time to start.

    Other work on the machine can only slow a run, so the fastest of each is taken.
    """
    seconds = min(each.long.seconds for each in rounds) - min(each.short.seconds for each in rounds)
    return Speed(frames / seconds, max(each.long.megabytes for each in rounds))


class Bench:
    def __init__(self, program: Path, rom: Path, folder: Path, seconds: int) -> None:
        self.program, self.folder, self.seconds = str(program), folder, seconds
        self.rom = str(rom.resolve())
        report = folder / "report.json"
        # Stella counts no ARM time, so its frames are as long as ours with instant calls.
        measure([self.program, "run", self.rom, "--frames", "120", "--arm-instant", "--json", str(report)], folder)
        frames = json.loads(report.read_text())
        self.scheme: str = frames["scheme"]
        self.has_arm = any(frame.get("arm_calls") for frame in frames["frames"])
        self.frames = round(CPU_HZ / 76 / statistics.median(frame["scanlines"] for frame in frames["frames"]))

    def measure_round(self, command_for: Callable[[int], list[str]]) -> Round:
        """`command_for` gives the command that runs for so many seconds of console time."""
        return Round(measure(command_for(1), self.folder), measure(command_for(1 + self.seconds), self.folder))

    def ours(self, command: str, engine: str) -> Round:
        line = [self.program, command, self.rom, "--arm-engine", engine, "--frames"]
        return self.measure_round(lambda seconds: [*line, str(self.frames * seconds)])

    def stella_runs_it(self) -> bool:
        """No Stella runs ACE, and ELF came with version 7."""
        if self.scheme != "ELF":
            return self.scheme != "ACE"
        usage = subprocess.run(["stella", "-help"], env={**os.environ, "HOME": str(self.folder)}, text=True,
                               capture_output=True, check=False).stdout
        return not re.search(r"Stella (version )?[1-6]\.", usage)

    def stella(self) -> Round:
        if not self.stella_runs_it():
            return Round(Usage(math.nan, math.nan), Usage(math.nan, math.nan))
        # Stella takes the first colon for the end of the name.
        copy = self.folder / re.sub(r"[^\w.+]", "_", Path(self.rom).name)
        copy.write_bytes(Path(self.rom).read_bytes())
        return self.measure_round(lambda seconds: ["stella", "-profile", f"{copy}:{seconds}"])


def row(name: str, bench: Bench, engine: str, rounds: int) -> str:
    results = [(bench.ours("run", engine), bench.stella(), bench.ours("profile", engine)) for _ in range(rounds)]
    run, stella, profile = (speed(bench.frames * bench.seconds, column) for column in zip(*results))
    ratio, share = run.frames_a_second / stella.frames_a_second, profile.frames_a_second / run.frames_a_second
    figures = (f" {run.frames_a_second:8.0f} {stella.frames_a_second:8.0f} {ratio:6.2f} {share:8.0%}"
               f" {run.megabytes:6.0f} {profile.megabytes:8.0f} {stella.megabytes:7.0f}")
    return f"{name:28.28} {bench.scheme:6} {engine if bench.has_arm else '':11}" + figures.replace("nan", "  -")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("roms", nargs="*", type=Path, metavar="ROM", help="measured after our own cartridges")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=int, default=30, help="of console time in each run (default 30)")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each kind (default 5)")
    parser.add_argument("--only", action="store_true", help="leave out our own cartridges")
    options = parser.parse_args()
    if options.seconds < 1 or options.rounds < 1:
        parser.error("--seconds and --rounds must be at least 1")
    testbins = options.build / "testbins"
    own = [*sorted(testbins.glob("bench-*.bin")), testbins / "globe.bin", testbins / "elf-bars.bin"]

    print(f"{'':47} {'frames a second':>17} {'':15} {'peak memory, MB':>23}")
    print(f"{'cartridge':28} {'scheme':6} {'ARM engine':11} {'run':>8} {'Stella':>8} {'ratio':>6}"
          f" {'profile':>8} {'run':>6} {'profile':>8} {'Stella':>7}")
    for rom in ([] if options.only else own) + options.roms:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options.build / "armillary", rom, Path(folder), options.seconds)
            has_both = bench.has_arm and bench.scheme not in ("ELF", "ACE")  # Only Unicorn runs a Cortex-M.
            for engine in ENGINES if has_both else ENGINES[:1]:
                print(row(rom.stem, bench, engine, options.rounds), flush=True)


if __name__ == "__main__":
    main()
