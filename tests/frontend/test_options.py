"""The options screen, what the window remembers for each cartridge, and what it shows."""
import json
import unittest

from debugger_window import DebuggerWindowTest
from pictures import cycling, first_pixel, gif_images, window_pixels
from program import cartridge


class Options(DebuggerWindowTest):
    SCREEN = "640x600"  # Software drawing is slow.

    def play(self, *arguments):
        self.screen_file = self.write("screen.txt", "0 0 0\n")
        self.env["ARMILLARY_SCREEN_TEXT"] = str(self.screen_file)
        self.open_window(*arguments, "--record", "played.txt")

    def played(self):
        self.quit()
        return (self.folder / "played.txt").read_text()

    def stored(self):
        return json.loads((self.settings / "settings.json").read_text())

    def pixels(self, *points):
        return window_pixels(self.display, self.window, points)

    def test_a_choice_is_remembered_for_its_cartridge_and_a_flag_is_not(self):
        game = self.write("game.bin", cycling(0x46))
        self.write("game.pro", '"Controller.Left" "PADDLES_IAXIS"\n"Console.RightDiff" "A"\n""\n')
        self.play("game.bin", "--right", "keypad")
        self.keys("alt+p", "Tab")
        self.click_on("^Console$")
        self.see(r"paddles \(.pro file\)")
        self.click_on(r"NTSC \(detected\)")
        self.click_on("^PAL60$")
        self.played()
        self.assertEqual(self.stored()["cartridges"], {str(game): {"tv": "PAL60", "phosphor": "on"}})

        game.write_bytes(cycling(0x86))  # a new build
        self.play("game.bin")
        self.assertRegex(self.played(), r"(?s)0 \+p1.difficulty.*--tv PAL60 --left paddles --right joystick")
        self.play(self.write("other.bin", cycling(0x86)))
        self.assertIn("--tv NTSC --left joystick", self.played())

    def test_a_remembered_scheme_that_no_longer_suits_is_forgotten(self):
        game = self.write("game.bin", cycling(0x46))
        self.write(self.settings / "settings.json",
                   json.dumps({"version": 2, "cartridges": {str(game): {"scheme": "CDFJ", "tv": "PAL60"}}}))
        self.play("game.bin", "--tv", "NTSC50")
        self.wait_for_message("CDFJ no longer suits")
        self.assertIn("--scheme 4K --tv NTSC50", self.played())
        self.assertEqual(self.stored()["cartridges"], {str(game): {"tv": "PAL60"}})

    def test_a_palette_file_is_chosen_in_the_options_and_shown(self):
        palette = self.write("mine.pal", bytes([10, 200, 30]) * 264)
        self.play(self.write("game.bin", cycling(0x46)))
        self.keys("Tab")
        self.click_on("^Colour$")
        self.click_on("^None$")
        self.xdotool("type", "mine.pal")
        self.keys("Return")
        self.wait_for_message("Palette: mine.pal")
        self.click_on("^Back$")
        self.wait_until(lambda: self.pixels((320, 200)) == [(10, 200, 30)], "the palette's colour")
        self.played()
        self.assertEqual(self.stored()["palette"], str(palette))

    def test_the_debugger_shows_the_same_colours(self):
        self.write("mine.pal", bytes([10, 200, 30]) * 264)
        self.open(self.write("game.bin", cycling(0x46)), "--palette", "mine.pal", "--goto", 3)
        points = [(x, y) for x in range(20, 220, 20) for y in range(60, 300, 20)]
        self.wait_until(lambda: (10, 200, 30) in self.pixels(*points), "the palette's colour")
        self.quit()

    def test_integer_scaling_leaves_a_border_and_composite_video_keeps_a_flat_colour(self):
        game = self.write("game.bin", cycling(0x46))
        self.armillary("run", game, "--frames", 2, "--screenshot", "shot.png")
        red = first_pixel(self.folder / "shot.png")
        self.play(game, "--integer-scaling", "--composite")
        self.wait_until(lambda: self.pixels((320, 300)) != [(0, 0, 0)], "the picture")
        self.assertEqual(self.pixels((320, 59), (320, 540), (44, 300), (595, 300)), [(0, 0, 0)] * 4)
        for pixel in self.pixels((320, 60), (321, 539), (45, 300), (593, 300)):
            for level, expected in zip(pixel, red):
                self.assertAlmostEqual(level, expected, delta=1)
        self.played()

    def test_composite_video_puts_fringes_on_grey_edges(self):
        def colours():
            return set(self.pixels(*((x, y) for x in range(0, 640, 3) for y in range(100, 400, 20))))
        self.play(cartridge("controller-pins"), "--saturation", 0)
        self.wait_until(lambda: len(colours()) > 2, "the picture")
        self.assertTrue(all(len(set(pixel)) == 1 for pixel in colours()))
        self.keys("alt+3")
        self.wait_until(lambda: any(max(pixel) - min(pixel) > 12 for pixel in colours()), "a fringe")
        self.played()

    def test_the_mouse_and_keys_work_a_trackball_and_a_booster_grip(self):
        self.play(cartridge("controller-pins"), "--left", "trackball", "--right", "boostergrip")

        def moved():
            self.xdotool("mousemove_relative", 24, 0, "key", "Up", "7", "6", "shift+F12")
            text = "".join(path.read_text() for path in self.settings.glob("recordings/*.txt"))
            return all(change in text for change in ("mouse0.x=6", "mouse0.y=-3", "+p1.fire3", "+p1.fire2"))
        self.wait_until(moved, "the ball to roll")
        self.played()

    def test_a_key_records_a_clip_and_quitting_saves_it(self):
        self.write(self.settings / "settings.json", '{"version": 2, "gif_clips": true}')
        self.play(self.write("game.bin", cycling(*[0x46] * 5, *[0x86] * 5)))
        self.keys("alt+s")
        self.wait_for_message("Recording a clip")
        for _ in range(2):
            before = self.pixels((320, 200))
            self.wait_until(lambda: self.pixels((320, 200)) != before, "another colour")
        self.played()
        size, images = gif_images(self.settings / "clips/game-001.gif")
        self.assertEqual(size, (548, 480))
        self.assertTrue(images)


if __name__ == "__main__":
    unittest.main()
