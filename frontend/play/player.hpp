#pragma once

#include "core/tia/objects.hpp"
#include "frontend/input/live_input.hpp"
#include "frontend/play/game.hpp"
#include "frontend/settings/settings.hpp"
#include "frontend/sound/sound_device.hpp"
#include "frontend/tv/speaker.hpp"
#include "frontend/tv/television.hpp"

namespace armillary::frontend {

/// Runs a game in real time, from the players' controls to a television and a loudspeaker.
class Player {
public:
    /// The game must be stopped at power-on.
    Player(Game& game, LiveInput& live_input, SoundDevice& sound, const Settings& settings);

    /// Runs the frames that are due, or a share of the debugger's long work. Returns whether it did anything.
    bool run();
    /// When run() will next have something to do; nothing while the game is stopped.
    [[nodiscard]] std::optional<HostTime> due() const;

    [[nodiscard]] bool stopped() const { return game_.session().activity() == control::Activity::stopped; }
    /// Stopped by the player, and not by a breakpoint.
    [[nodiscard]] bool paused() const { return paused_; }
    void pause();
    void resume();
    /// Pauses, and goes through the history: a step at once, and then steadily while the key is held.
    void wind(Action direction);
    /// How far behind the newest frame the game stands.
    [[nodiscard]] double seconds_rewound() const;
    /// Paused by a rewind, which any of the game's buttons ends.
    [[nodiscard]] bool wound() const { return paused_ && wound_; }

    bool toggle_fast_forward() { return fast_forward_ = !fast_forward_; }
    [[nodiscard]] int speed() const;

    /// These return the new state.
    bool toggle_object_colours();
    bool toggle_hidden(core::TiaObject object);
    /// While the debugger has the window, what the console records and hides is left to it.
    void set_debugging(bool debugging);

    /// The two things about the picture that the settings alone do not give.
    void set_phosphor(Phosphor phosphor) { phosphor_ = phosphor; }
    void set_palette_file(std::shared_ptr<const PaletteSet> palettes) { palette_file_ = std::move(palettes); }
    /// Gives each frame that is played from now on to `viewer`, or to nobody.
    void set_viewer(std::function<void(const Picture&, const core::Frame&)> viewer) { viewer_ = std::move(viewer); }

    [[nodiscard]] const Picture& picture();
    [[nodiscard]] core::Palette palette() const { return adjusted_palette(game_.console().tv(), tv_options().colours); }
    [[nodiscard]] int flicker_period() const { return television_.flicker_period(); }
    [[nodiscard]] bool picture_rolls() const { return settings_.roll && television_.rolling(); }

private:
    bool run_due_frames(HostTime deadline);
    bool keep_winding(HostTime now);
    void show_frame(const core::Frame& frame);
    void set_up_console();
    [[nodiscard]] const core::Input& read_live_input();
    [[nodiscard]] TvOptions tv_options() const;

    Game& game_;
    LiveInput& live_input_;
    SoundDevice& sound_;
    const Settings& settings_;
    /// The controls are read once a frame, though a long frame is run in several parts.
    std::optional<core::Input> frame_input_;
    Pacer pacer_;
    Speaker speaker_;
    Television television_;
    Phosphor phosphor_ = Phosphor::off;
    std::shared_ptr<const PaletteSet> palette_file_;
    std::function<void(const Picture&, const core::Frame&)> viewer_;
    TvOptions shown_with_;
    std::int64_t shown_at_ = -1;
    std::uint64_t shown_generation_ = 0;

    bool paused_ = false;
    bool wound_ = false;
    std::optional<Action> winding_;
    HostTime next_wind_;
    bool fast_forward_ = false;
    bool debugging_ = false;
    bool object_colours_ = false;
    std::uint8_t hidden_objects_ = 0;
};

} // namespace armillary::frontend
