#pragma once

#include "core/tia/audio.hpp"
#include "core/tia/collisions.hpp"
#include "core/tia/mixer.hpp"
#include "core/tia/motion.hpp"
#include "core/tia/moving_object.hpp"
#include "core/tia/playfield.hpp"
#include "core/tia/tia.hpp"
#include "core/tia/write_queue.hpp"
#include "core/tv/frame_builder.hpp"

namespace armillary::core {

/// The inside of the TIA.
///
/// A line is 228 clocks: 68 of blank, or 76 after an HMOVE, and then the picture. The moving objects are clocked
/// only in the picture, 160 times a line, so each comes round to the same place. HMOVE adds pulses of its own: in
/// the blank they move an object, and in the picture they merge with its clock and only disturb its shape. In each
/// clock the writes that are due act first, then the objects tick, and then what they show is coloured and collided.
///
/// Names in backquotes, here and in the parts, are tests in Andrew O'Neil's missingno-vcs-tests.
///
/// Writes are in chip_writes.cpp. Between them time passes by one of two paths with the same results:
/// chip_clocks.cpp runs a clock at a time and is the definition; chip_spans.cpp runs the whole stretch at once.
class Tia::Chip {
public:
    void write(ColourClock cycle_end, std::uint8_t reg, std::uint8_t value);
    /// Changes the register alone, and begins no frame.
    void set_vsync(std::uint8_t value) { written_[tia::vsync] = registers_[tia::vsync] = value; }
    void poke(std::uint8_t reg, std::uint8_t value);
    /// Runs the picture and the collisions; the sound may be left behind within the line.
    void catch_up(ColourClock time);
    void catch_up_sound() { audio_.run_to(clock_, frame_); }

    [[nodiscard]] Beam beam_at(ColourClock time) const;
    /// The first start of a line at or after `time`.
    [[nodiscard]] ColourClock line_start_from(ColourClock time) const;
    [[nodiscard]] ColourClock frame_limit() const;
    [[nodiscard]] const tia::Collisions& collisions() const { return collisions_; }
    [[nodiscard]] const FrameBuilder& frames() const { return frame_; }
    [[nodiscard]] const Frame& current_frame() const { return frame_.current(progress()); }
    [[nodiscard]] std::uint8_t last_written(std::uint8_t reg) const { return written_[reg]; }

    void set_plain(bool plain) { plain_ = plain; }
    void set_unwatched(bool unwatched) { unwatched_ = unwatched; }
    void set_record_objects(bool record) { frame_.keep(FrameBuilder::objects, record); }
    void set_hidden_objects(std::uint8_t objects);

    void fields(StateIo& io);
    void randomise(std::uint64_t seed);
    [[nodiscard]] TiaView view() const;
    void set_position(int object, int x);

private:
    static constexpr int comb_width = 8;
    /// Indices of `objects_`.
    static constexpr int first_missile = 2;
    static constexpr int ball = 4;

    [[nodiscard]] ColourClock now() const { return line_start_ + clock_; }
    [[nodiscard]] ColourClock line_end() const { return line_start_ + line_length_; }
    [[nodiscard]] int picture_start() const { return hblank_clocks + (combed_ ? comb_width : 0); }
    [[nodiscard]] bool flag(int reg, int bit) const { return (registers_[reg] >> bit & 1) != 0; }
    [[nodiscard]] bool blanked() const { return flag(tia::vblank, 1); }
    [[nodiscard]] bool locked(int missile) const { return flag(tia::resmp0 + missile, 1); }
    [[nodiscard]] FrameBuilder::Progress progress() const;

    // chip_writes.cpp
    void write_sync(ColourClock time, std::uint8_t reg, std::uint8_t value);
    void act_on_writes(ColourClock time);
    [[nodiscard]] bool can_act_early(const tia::DelayedWrite& write) const;
    void act(std::uint8_t effect, std::uint8_t value);
    void act_on_nusiz(int side, std::uint8_t value);
    void act_on_ctrlpf(std::uint8_t value);
    void refresh_player(int player);
    void refresh_missile(int missile);
    void refresh_ball();
    void refresh_playfield() {
        playfield_.set(registers_[tia::pf0], registers_[tia::pf1], registers_[tia::pf2], reflected_);
    }
    void refresh_from_registers();

    // chip_clocks.cpp
    void step_to(ColourClock time);
    std::uint8_t step_objects();
    void step_output(std::uint8_t present);
    void next_line();

    // chip_spans.cpp
    void sweep_to(ColourClock time);
    [[nodiscard]] bool lock_needs_clocks() const;
    void sweep_blank(int end);
    void collide_in_blank(const tia::Layers& layers, const tia::Motion::Pulses& pulses, bool was_moving, int end);
    void sweep_unseen(int end);
    void sweep_picture(int end);
    tia::Layers sweep_moving_objects(int end);
    void drag_locked_missiles(const tia::Motion::Pulses& ticks);
    void draw_extras(tia::Layers layers, int x, int count);

    // chip_inspect.cpp
    [[nodiscard]] int ticks_into_line() const;
    [[nodiscard]] TiaView::Object view_object(int object) const;

    ColourClock line_start_{};
    int line_length_ = clocks_per_line;
    /// The next to run.
    int clock_ = 0;
    /// HMOVE has lengthened this line's blank.
    bool combed_ = false;
    /// CTRLPF's reflect bit as it was when the beam reached the centre, or as it is if it has not.
    bool reflected_ = false;
    /// GRP0, GRP1 and ENABL as vertical delay shows them.
    std::array<std::uint8_t, 2> old_graphics_{};
    std::uint8_t old_enabl_ = 0;
    /// The registers as the CPU has left them, and as far as the writes have acted.
    std::array<std::uint8_t, tia::write_register_count> written_{};
    std::array<std::uint8_t, tia::write_register_count> registers_{};

    bool plain_ = false;
    bool unwatched_ = false;
    std::uint8_t hidden_ = 0;

    std::array<tia::MovingObject, moving_object_count> objects_{
        tia::MovingObject(tia::ObjectKind::player), tia::MovingObject(tia::ObjectKind::player),
        tia::MovingObject(tia::ObjectKind::missile), tia::MovingObject(tia::ObjectKind::missile),
        tia::MovingObject(tia::ObjectKind::ball)};
    tia::Playfield playfield_;
    tia::Motion motion_;
    tia::Mixer mixer_;
    tia::Collisions collisions_;
    tia::Audio audio_;
    tia::WriteQueue queue_;
    FrameBuilder frame_;
};

} // namespace armillary::core
