"""Drives the debugger's real window, under Xvfb, with keys and clicks."""
import re
import unittest

from debugger_window import DebuggerWindowTest
from program import cartridge


class DebuggerWindow(DebuggerWindowTest):
    def test_from_the_worst_frame_to_a_local_and_back(self):
        self.open(cartridge("globe-naive"))
        self.click_on("^Profile$")
        self.see("^Timeline$")
        self.command("goto 20")
        self.see(r"^frame 20$")
        self.see(r"^OVERRUNS")

        worst = self.click_on(r"worst: frame (\d+)")[1]
        self.see(rf"^frame {worst}$")
        self.see(rf"Costs: Frame {worst} ")

        line = self.click_on(r"draw_naive\.c:(\d+)")[1]
        self.keys("F9")
        self.click_on("Run$")
        self.see(r"^Breakpoint 1$")
        self.see(rf"^ARM in angle_at draw_naive\.c:{line}$")

        # The compiler keeps the parameters only in the second of the line's two inlined copies.
        first_hit = self.standing()
        self.keys("F5")
        before = self.moved_from(first_hit)
        self.click_on("^ARM$")
        self.see("^Globals$")
        radius = self.value_of("radius")
        self.assertRegex(radius, r"^\d+$")
        self.command("print radius")
        self.see(rf"^radius = {radius}$")

        self.keys("ctrl+s")
        after = self.moved_from(before)
        self.keys("ctrl+shift+s")
        self.assertEqual(self.moved_from(after), before)
        self.assertEqual(self.value_of("radius"), radius)

    def test_a_shortcut_types_nothing_and_escape_closes_a_menu(self):
        self.open(cartridge("globe"))
        self.click_on(r"^Command \(")
        self.xdotool("type", "print 4")
        self.see("^print 4$")
        self.keys("ctrl+1")
        self.xdotool("type", "2")
        self.keys("Return")
        self.see("^> print 42$")

        self.click_on("^Keys$")
        self.see("Run to the cursor")
        self.keys("Escape")
        self.wait_until(lambda: not self.find("Run to the cursor"), "the menu to close")
        self.keys("ctrl+2")
        self.see("^Globals$")

    def test_the_layout_breakpoints_watches_and_timers_are_remembered(self):
        self.open(cartridge("globe"))
        self.keys("ctrl+2")
        self.see("^Globals$")
        self.click_on("Watches")
        self.command("break draw_globe")
        self.command("display 6 * 7")
        self.command("timer main to WaitForTimer")
        self.assertEqual(self.value_of(re.escape("6 * 7")), "42")
        self.quit()

        self.open(cartridge("globe"))
        self.assertEqual(self.value_of(re.escape("6 * 7")), "42")
        self.click_on("Breakpoints")
        self.see("^break draw_globe$")
        self.click_on("^Commands$")
        self.command("timers")
        self.see("^main to WaitForTimer: not passed")

    def value_of(self, name):
        """The text to the right of a variable's name."""
        def beside():
            texts = self.screen().texts
            for label in (text for text in texts if re.fullmatch(name, text.words)):
                right = [text for text in texts if abs(text.y - label.y) < 2 and text.x > label.x]
                if right:
                    return min(right, key=lambda text: text.x).words
        return self.wait_until(beside, f"the value of {name}")

    def standing(self):
        """The frame, scanline, cycle and clock in the status bar, which has them all only at a stop."""
        fields = [text.words for text in self.screen().texts
                  if re.fullmatch(r"(frame|scanline|cycle|clock) \d+", text.words)]
        return fields if len(fields) == 4 else None

    def moved_from(self, place):
        return self.wait_until(lambda: (now := self.standing()) != place and now, f"a stop away from {place}")


if __name__ == "__main__":
    unittest.main()
