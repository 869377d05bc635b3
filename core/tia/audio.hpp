#pragma once

#include "core/tv/frame_builder.hpp"

#include <array>
#include <cstdint>

namespace armillary::core::tia {

/// One sound channel: a divider that clocks two shift registers, of which the five-bit one makes noise and the
/// four-bit one the pulses that are heard. AUDC chooses what is fed back into each.
class AudioChannel {
public:
    void set_control(std::uint8_t value) { control_ = value & 15; }
    void set_frequency(std::uint8_t value) { frequency_ = value & 31; }
    void set_volume(std::uint8_t value) { volume_ = value & 15; }

    [[nodiscard]] int level() const { return (registers_ & 1) != 0 ? 0 : volume_; }

    /// The first phase of a tick: the divider counts.
    void prepare();
    /// The second: the registers shift.
    void commit();
    /// Both, from a table.
    void tick();

    void fields(StateIo& io);

private:
    std::uint8_t control_ = 0;
    std::uint8_t frequency_ = 0;
    std::uint8_t volume_ = 0;
    std::uint8_t divider_ = 0;
    /// The divider has come round in this tick.
    bool due_ = false;
    /// AUDC as it was in the tick after the last shift, when the next noise bit and the pulses' gate were latched.
    std::uint8_t noise_control_ = 0;
    /// Noise in bits 8 to 4 and pulse in bits 3 to 0, as AUDC 0 leaves them.
    std::uint16_t registers_ = 0x1F0;
};

/// Both channels. They tick twice a line, and each tick gives a sample.
class Audio {
public:
    /// One of AUDC0 to AUDV1, at the clock that has been reached.
    void write(std::uint8_t reg, std::uint8_t value);
    [[nodiscard]] int level(int channel) const { return channels_[channel].level(); }

    [[nodiscard]] bool has_begun_line() const { return clock_ > 0; }

    /// Runs the line's next clock.
    void step(FrameBuilder& frame);
    /// Runs up to this clock of the line.
    void run_to(int clock, FrameBuilder& frame);
    /// Runs to the end of a line of this length. One cut short by RSYNC has its two samples all the same.
    void finish_line(int length, FrameBuilder& frame);

    /// The samples that a line has given before this clock.
    static int samples_before(int clock);

    /// It must have run up to `clock`.
    void fields(StateIo& io, int clock);

private:
    [[nodiscard]] int level() const { return channels_[0].level() + channels_[1].level(); }
    [[nodiscard]] std::uint8_t sample() const { return channels_[0].level() | channels_[1].level() << 4; }
    void hold(int clocks);
    void give_sample(int index, FrameBuilder& frame);
    void run_whole_line(FrameBuilder& frame);

    std::array<AudioChannel, 2> channels_;
    int clock_ = 0;
    /// The level summed over the clocks since the last sample, and their number.
    int sum_ = 0;
    int summed_clocks_ = 0;
};

} // namespace armillary::core::tia
