"""`armillary search`, and `--lcov`, from outside."""
import json
import shlex
import signal
import subprocess
import unittest

from program import PATIENCE, ProgramTest, cartridge

VAULT = cartridge("search-vault")
PHASES = cartridge("search-phases")
TO_THE_KEY = ("3 +reset\n4 -reset\n11 +right\n19 -right +down\n23 -down +right\n31 -right +up\n"
              "35 -up +right\n45 -right\n")


class SearchTest(ProgramTest):
    def search(self, frames, *arguments, status=0, rom=VAULT):
        result = self.armillary("search", rom, "--frames", frames, "--jobs", 1, "--json", "search.json", *arguments,
                                status=status)
        return result.stdout, json.loads((self.folder / "search.json").read_text())

    def test_a_finding_replays_and_its_command_opens_the_debugger_there(self):
        text, report = self.search(300, "--record", "worst one.txt", "--fail-on", "overrun", "--arm-clock", "60",
                                   status=1)
        worst = report["findings"][0]
        self.assertEqual((worst["kind"], worst["callers"], worst["frame"]), ("late", "main > build_level", 11))
        self.assertEqual(worst["input"], (self.folder / "worst one.txt").read_text())
        self.assertIn(worst["command"], text)
        profile = self.report("profile", VAULT, 40, "--input", "worst one.txt", "--arm-clock", "60")
        self.assertEqual(profile["worst"]["slack_clocks"], worst["slack_clocks"])
        self.assertLess(worst["slack_clocks"], 0)
        for finding in report["findings"]:
            self.assertIn("--arm-clock 60", finding["command"])
            shown = self.armillary(*shlex.split(finding["command"])[1:], "--headless").stdout
            self.assertIn(f"frame {finding['frame']},", shown)

    def test_with_nothing_found_it_promises_nothing_and_still_records(self):
        text, report = self.search(200, "--controls", "no-reset", "--record", "r.txt", "--fail-on", "overrun,hazard")
        self.assertIn("Other play may still cause one", text)
        self.assertEqual([each["kind"] for each in report["findings"]], ["tightest"])
        self.assertIn("build_level", [each["name"] for each in report["coverage"]["never_ran"]])
        self.assertIn(f"\n{report['findings'][0]['frame'] + 1} -", (self.folder / "r.txt").read_text())

    def test_it_goes_on_from_an_input_or_a_state_and_a_baseline_passes_what_it_has(self):
        self.write("key.txt", TO_THE_KEY)
        self.armillary("run", VAULT, "--input", "key.txt", "--frames", 50, "--save-state", "key.state")
        for start, first in ((["--input", "key.txt"], 46), (["--state", "key.state"], 51)):
            start += ["--controls", "select"]
            _, report = self.search(150, *start, "--fail-on", "hazard", "--findings", "found", status=1)
            hazard = report["findings"][0]
            self.assertEqual((report["first_frame"], hazard["frame"], hazard["hazard"]), (first, first, "null-access"))
            self.armillary("profile", VAULT, "--input", hazard["input_file"], "--frames", first,
                           "--fail-on", "hazard", status=1)

        (self.folder / "search.json").rename(self.folder / "old.json")
        _, report = self.search(150, *start, "--baseline", "old.json")
        self.assertEqual([each["hazard"] for each in report["known"]], ["null-access"])
        _, report = self.search(300, *start, "--controls", "reset", "--baseline", "old.json", status=1)
        self.assertEqual(report["findings"][0]["kind"], "late")

    def test_only_work_before_the_missed_deadline_is_blamed(self):
        _, report = self.search(100, "--controls", "fire", "--record", "fire.txt", rom=PHASES)
        late, *tightest = report["findings"]
        self.assertEqual((late["phase"], late["function"]), ("overscan", "Shot"))
        self.assertEqual({line["function"] for line in late["blame"]}, {"Shot"})
        overscan = next(each for each in tightest if each["phase"] == "overscan")
        self.assertEqual({line["function"] for line in overscan["blame"]}, {"Delay"})
        warning = self.armillary("profile", PHASES, "--frames", 40, "--diagnostics", "--input",
                                 self.write("later.txt", "30 +fire\n31 -fire\n")).stdout
        self.assertIn(f"phases.asm:{late['blame'][0]['line']}: warning", warning)

        (self.folder / "search.json").rename(self.folder / "old.json")
        _, report = self.search(300, "--controls", "fire,left", "--baseline", "old.json", rom=PHASES, status=1)
        self.assertEqual(report["findings"][0]["function"], "Dodge")

    def test_advice_on_a_finding_counts_no_saving_twice(self):
        advice = self.report("profile", VAULT, 20, "--input", self.write("in.txt", "11 +reset\n12 -reset\n"))["advice"]
        self.assertEqual([row["what_if"] for row in advice if row["top"]], ["ram:spin"])

    def test_it_gets_past_a_long_start_up_or_says_that_it_has_not(self):
        self.assertIn("NO VERDICT", self.search(200, "--startup", 600, rom=PHASES)[0])
        self.assertGreater(self.search(2500, "--startup", 600, rom=PHASES)[1]["findings"][0]["frame"], 600)

    def test_the_headline_admits_to_causes_that_it_has_not_followed_up(self):
        text, report = self.search(60, "--controls", "none", rom=cartridge("profile-hazards"))
        self.assertIn("at least 5 hazards", report["headline"])
        self.assertIn("Not followed", text)

    def test_an_interrupted_search_reports_what_it_has(self):
        # With no ELF there is a note, just before the search begins.
        rom = self.write("game.bin", VAULT.read_bytes())
        process = self.start("search", rom, "--seconds", 1000, "--json", "s.json", "--record", "r.txt",
                             stdout=subprocess.PIPE)
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        self.assertIn("It was interrupted", " ".join(process.communicate(timeout=PATIENCE)[0].split()))
        self.assertEqual(process.returncode, 130)
        self.assertTrue(json.loads((self.folder / "s.json").read_text())["interrupted"])
        self.assertTrue((self.folder / "r.txt").exists())

    def test_lcov_has_the_hits_of_both_processors(self):
        def records(name):
            files = {}
            for record in (self.folder / name).read_text().split("end_of_record\n")[:-1]:
                rows = record.splitlines()
                source = rows[1].removeprefix("SF:")
                with open(source, encoding="utf-8") as lines:
                    text = lines.read().splitlines()
                pairs = (row[3:].split(",") for row in rows if row.startswith("DA:"))
                files[source.rsplit("/", 1)[1]] = rows, {text[int(line) - 1].strip(): int(hits) for line, hits in pairs}
            return files

        self.write("start.txt", "12 +reset\n13 -reset\n20 +reset\n")
        self.armillary("profile", VAULT, "--input", "start.txt", "--frames", 30, "--lcov", "p.info")
        rows, hits = records("p.info")["vault.c"]
        self.assertLessEqual({"FNDA:2,build_level", "FNDA:30,main", "FNDA:0,count_treasure"}, set(rows))
        self.assertEqual((hits["has_key = 0;"], hits["mailbox.results[1] = 1; /* credits */"]), (2, 0))
        self.assertEqual(records("p.info")["default_kernel.asm"][1]["stx SETMODE"], 1)

        self.search(300, "--lcov", "s.info")
        searched = records("s.info")["vault.c"][1]
        self.assertEqual(searched.keys(), hits.keys())
        self.assertGreater(searched["has_key = 0;"], 0)

    def test_mistakes_are_refused_before_the_search(self):
        self.write("in.txt", "5 +fire\n")
        self.write("bad.json", '{"format": "armillary-search", "version": 1, "findings": [{"kind": 3}]}')
        self.write("new.json", '{"format": "armillary-search", "version": 2}')
        for arguments, phrase in ((["--controls", "jump"], "'jump' is not a control"),
                                  (["--controls", "paddle0"], "plugged in"),
                                  (["--fail-on", "uninitialised-read"], "--check-memory"),
                                  (["--jobs", 0], "--jobs"),
                                  (["--input", "in.txt", "--record", "in.txt"], "in.txt"),
                                  (["--json", "-", "--record", "-"], "standard output"),
                                  (["--findings", "in.txt"], "in.txt"),
                                  (["--baseline", "in.txt"], "not whole JSON"),
                                  (["--baseline", "bad.json"], "damaged"),
                                  (["--baseline", "new.json"], "newer")):
            self.assert_refused(["search", VAULT, *arguments], phrase)


if __name__ == "__main__":
    unittest.main()
