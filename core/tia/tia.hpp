#pragma once

#include "base/state_io.hpp"
#include "core/tia/objects.hpp"
#include "core/tia/registers.hpp"
#include "core/tia/tia_view.hpp"
#include "core/time.hpp"
#include "core/tv/frame.hpp"

#include <cstdint>
#include <memory>

namespace armillary::core {

/// The Television Interface Adaptor, all but its input pins: picture, collisions and sound.
///
/// It lags behind the CPU until it is written, read or told to catch up. The times given to it never go backwards.
class Tia {
public:
    Tia();
    Tia(const Tia& other);
    Tia& operator=(const Tia& other);
    ~Tia();

    /// Runs every colour clock before `time`.
    void run_until(ColourClock time);
    /// A write to register $00 to $3F, made during `cycle`. Halting the CPU for WSYNC is left to the caller.
    void write(CpuCycle cycle, std::uint8_t reg, std::uint8_t value);
    /// Turns VSYNC on, as far as the TIA has run, for a pulse too short to begin a frame.
    void write_brief_vsync(std::uint8_t value);
    /// The first cycle on which the CPU can read again after a WSYNC written during `write_cycle`.
    [[nodiscard]] CpuCycle wsync_release(CpuCycle write_cycle) const;
    /// Bits 7 and 6 of collision register 0 to 7, read during `cycle`. The other bits are 0.
    std::uint8_t read_collisions(CpuCycle cycle, std::uint8_t reg);
    /// The same as far as the TIA has run.
    [[nodiscard]] std::uint8_t peek_collisions(std::uint8_t reg) const;

    /// Good for any time from the last access up to the frame limit, with no need to catch up.
    [[nodiscard]] Beam beam_at(ColourClock time) const;
    /// Advances at the write that turns VSYNC on, or on reaching the frame limit.
    [[nodiscard]] std::int64_t frame_number() const;
    /// When this frame will be cut if no VSYNC comes. VSYNC and RSYNC move it.
    [[nodiscard]] ColourClock frame_limit() const;
    /// The frame before this one, whole.
    [[nodiscard]] const Frame& last_frame() const;
    /// This frame, as far as the TIA has run. It is copied out on each call.
    [[nodiscard]] const Frame& current_frame() const;
    [[nodiscard]] bool vblank() const;
    [[nodiscard]] bool vsync() const;

    /// Everything but the last frame and the options below. After `run_until` the bytes depend on nothing but the
    /// writes and the time.
    void fields(StateIo& io);
    /// Scrambles the registers and counters, as at a real power-on.
    void randomise(std::uint64_t seed);

    /// Steps clock by clock: slow, and the measure of the usual path.
    void set_plain(bool plain);
    /// Saves the time that pixels and sound take, and leaves them wrong. Nothing that a game can read is changed.
    void set_unwatched(bool unwatched);
    /// Fills `Frame::objects` from now on.
    void set_record_objects(bool record);
    /// Leaves a set of `object_bit`s out of the picture. They still collide.
    void set_hidden_objects(std::uint8_t objects);

    [[nodiscard]] TiaView view() const;
    /// A debugger's write, which acts at once.
    void poke(std::uint8_t reg, std::uint8_t value);
    /// Puts a moving object's first pixel at `x`, 0 to 159.
    void set_position(TiaObject object, int x);

private:
    class Chip;
    std::unique_ptr<Chip> chip_;
};

} // namespace armillary::core
