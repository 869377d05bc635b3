// The plain path: one colour clock at a time. It defines what the span path must do.

#include "core/tia/chip.hpp"

namespace armillary::core {

void Tia::Chip::step_to(ColourClock time) {
    catch_up_sound();
    while (now() < time) {
        step_output(step_objects());
        audio_.step(frame_);
        if (++clock_ == line_length_)
            next_line();
    }
}

/// Gives the set of objects that are lit during this clock.
std::uint8_t Tia::Chip::step_objects() {
    const bool clocked = clock_ >= picture_start();
    unsigned pulsed = tia::Motion::is_slot(clock_) ? motion_.slot() : 0;
    if (clocked && motion_.starting())
        pulsed = 0;
    // An object whose clock has stopped shows its next pixel. No console has been measured while HMOVE's pulses are
    // running before pixel 0. There, as in missingno, each shows its last pixel until all have had their pulses.
    const bool shows_last = motion_.active() && clock_ < hblank_clocks;
    std::uint8_t present = 0;
    for (int index = 0; index < moving_object_count; ++index) {
        tia::MovingObject& object = objects_[index];
        const bool pulse = (pulsed >> index & 1) != 0;
        const bool next = object.lit_next();
        if (clocked != pulse)
            object.tick();
        if (clocked && pulse ? object.tick_merged() : shows_last ? object.lit() : next)
            present |= 1 << index;
    }
    for (int index = 0; index < 2; ++index) {
        const tia::MovingObject& player = objects_[index];
        tia::MovingObject& missile = objects_[first_missile + index];
        const bool ticked = clocked || (pulsed >> index & 1) != 0;
        if (locked(index) && ticked && player.counter() == player.missile_grip() && !missile.resetting())
            missile.place(player.gripped_missile_count());
    }
    // The playfield has its own clock, which HMOVE does not stop.
    if (clock_ >= hblank_clocks && playfield_.lit(clock_ - hblank_clocks))
        present |= object_bit(TiaObject::playfield);
    return present;
}

void Tia::Chip::step_output(std::uint8_t present) {
    // Only VBLANK stops collisions; objects meet unseen in the horizontal blank (`blank-gating`) and under
    // HMOVE's comb. Stella's issues 294 and 548 have the measurements.
    if (!blanked())
        collisions_.latch(present);
    const int x = clock_ - hblank_clocks;
    if (x < 0)
        return;
    if (blanked() || clock_ < picture_start()) {
        frame_.blank(x, 1);
        return;
    }
    frame_.mark_visible();
    frame_.row(FrameBuilder::true_pixels)[x] = mixer_.pixel(present, x);
    if (frame_.keeps(FrameBuilder::filtered_pixels))
        frame_.row(FrameBuilder::filtered_pixels)[x] = mixer_.pixel(present & ~hidden_, x);
    if (frame_.keeps(FrameBuilder::objects))
        frame_.row(FrameBuilder::objects)[x] = (present & ~hidden_) | mixer_.priority();
}

void Tia::Chip::next_line() {
    if (line_length_ < clocks_per_line) [[unlikely]] {
        const int drawn = progress().pixels;
        frame_.blank(drawn, Frame::width - drawn);
    }
    if (!unwatched_ || audio_.has_begun_line())
        audio_.finish_line(line_length_, frame_);
    line_start_ = line_end();
    line_length_ = clocks_per_line;
    clock_ = 0;
    combed_ = false;
    if (reflected_ != flag(tia::ctrlpf, 0)) [[unlikely]] {
        reflected_ = !reflected_;
        refresh_playfield();
    }
    frame_.next_line(line_start_);
}

} // namespace armillary::core
