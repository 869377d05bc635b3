// The span path: all the clocks between two writes at once, with a bit for each in a mask for each object.

#include "core/tia/chip.hpp"

namespace armillary::core {

void Tia::Chip::sweep_to(ColourClock time) {
    while (now() < time) {
        if (lock_needs_clocks()) [[unlikely]] {
            step_to(now() + 1);
            continue;
        }
        const int end = static_cast<int>(std::min<std::int64_t>(time - line_start_, line_length_));
        if (clock_ < picture_start())
            sweep_blank(std::min(end, picture_start()));
        if (clock_ < end && blanked())
            sweep_unseen(end);
        while (clock_ < end)
            sweep_picture(std::min(end, clock_ + tia::Playfield::reach));
        if (clock_ == line_length_)
            next_line();
    }
}

/// A player that is about to change its stretch will grip a locked missile at another count.
inline bool Tia::Chip::lock_needs_clocks() const {
    return (locked(0) && objects_[0].restretching()) || (locked(1) && objects_[1].restretching());
}

/// In the blank, objects tick only at HMOVE's slots. So here bit n of a mask stands for the clocks after n slots.
inline void Tia::Chip::sweep_blank(int end) {
    const bool was_moving = motion_.active();
    tia::Motion::Pulses pulses{};
    if (was_moving)
        pulses = motion_.run(tia::Motion::slots_before(end) - tia::Motion::slots_before(clock_));

    tia::Layers layers{};
    tia::Mask any = 0;
#pragma GCC unroll 5
    for (int index = 0; index < moving_object_count; ++index) {
        layers[index] = objects_[index].sweep_from_now(pulses[index]) & tia::first_pixels(pulses[index] + 2);
        any |= layers[index];
    }
    if (any != 0 && !blanked())
        collide_in_blank(layers, pulses, was_moving, end);
    if (locked(0) || locked(1)) [[unlikely]]
        drag_locked_missiles(pulses);

    if (end > hblank_clocks) {
        const int from = std::max(clock_, hblank_clocks);
        frame_.blank(from - hblank_clocks, end - from);
    }
    clock_ = end;
}

/// Objects show their last pixel up to `split`, and their next one from there on, as `step_objects` explains.
void Tia::Chip::collide_in_blank(const tia::Layers& layers, const tia::Motion::Pulses& pulses, bool was_moving,
                                 int end) {
    const int slots_done = tia::Motion::slots_before(clock_);
    const int at_rest = motion_.active() ? end : tia::Motion::clock_of_slot(slots_done + std::ranges::max(pulses));
    const int split = was_moving ? std::clamp(std::min(at_rest, hblank_clocks), clock_, end) : clock_;

    const auto bit_at = [&](int clock) { return tia::Motion::slots_before(clock) - slots_done; };
    const auto bits_of = [&](int from, int to) {
        return from < to ? tia::first_pixels(bit_at(to - 1) + 1) >> bit_at(from) << bit_at(from) : 0;
    };
    const auto shown = [&](int lead) {
        tia::Layers seen{};
        for (int index = 0; index < moving_object_count; ++index) {
            seen[index] = layers[index] >> lead & tia::first_pixels(pulses[index] + 1);
            if ((seen[index] >> pulses[index]) != 0) // after its last pulse it goes on showing the same
                seen[index] |= ~tia::Mask{0} << pulses[index];
        }
        return seen;
    };
    if (split > clock_)
        collisions_.latch(shown(0), bits_of(clock_ + 1, split + 1));

    tia::Layers next = shown(1);
    for (int cell = hblank_clocks; cell < end; cell += tia::Playfield::cell_width)
        if (playfield_.lit(cell - hblank_clocks))
            next.back() |= bits_of(std::max(cell, split), std::min(cell + tia::Playfield::cell_width, end));
    collisions_.latch(next, bits_of(split, end));
}

/// Under VBLANK nothing is drawn and nothing collides, and merged pulses leave no trace.
inline void Tia::Chip::sweep_unseen(int end) {
    const int count = end - clock_;
    if (motion_.active())
        motion_.run(tia::Motion::slots_before(end) - tia::Motion::slots_before(clock_));
    for (tia::MovingObject& object : objects_)
        object.skip(count);
    if (locked(0) || locked(1)) [[unlikely]]
        drag_locked_missiles({count, count, count, count, count});
    frame_.blank(clock_ - hblank_clocks, count);
    clock_ = end;
}

inline void Tia::Chip::sweep_picture(int end) {
    const int x = clock_ - hblank_clocks;
    const int count = end - clock_;
    tia::Layers layers;
    if (motion_.active()) [[unlikely]] {
        layers = sweep_moving_objects(end);
    } else {
#pragma GCC unroll 5
        for (int index = 0; index < moving_object_count; ++index)
            layers[index] = objects_[index].sweep(count);
    }
    layers.back() = playfield_.from(x);
    if (locked(0) || locked(1)) [[unlikely]]
        drag_locked_missiles({count, count, count, count, count});

    collisions_.latch(layers, tia::first_pixels(count));
    frame_.mark_visible();
    if (!unwatched_)
        mixer_.paint(frame_.row(FrameBuilder::true_pixels) + x, layers, x, count);
    if (frame_.keeps_extras()) [[unlikely]]
        draw_extras(layers, x, count);
    clock_ = end;
}

/// The picture while HMOVE's pulses are running.
tia::Layers Tia::Chip::sweep_moving_objects(int end) {
    constexpr tia::Mask every_fourth = 0x1111111111111111;
    const int count = end - clock_;
    const tia::Motion::Pulses pulses = motion_.run(tia::Motion::slots_before(end) - tia::Motion::slots_before(clock_));
    tia::Layers layers{};
    for (int index = 0; index < moving_object_count; ++index) {
        tia::MovingObject& object = objects_[index];
        if (pulses[index] == 0 || motion_.starting() || !object.enabled()) {
            layers[index] = object.sweep(count);
        } else {
            const tia::Mask merged = (every_fourth & tia::first_pixels(4 * pulses[index])) << ((2 - clock_) & 3);
            layers[index] = object.sweep_merged(count, merged);
        }
    }
    return layers;
}

/// After the objects have had these ticks, all beginning together: a locked missile has counted only those that
/// came after its player gripped it.
void Tia::Chip::drag_locked_missiles(const tia::Motion::Pulses& ticks) {
    for (int index = 0; index < 2; ++index) {
        const tia::MovingObject& player = objects_[index];
        tia::MovingObject& missile = objects_[first_missile + index];
        const int since = (player.counter() - player.missile_grip() + tia::visible_clocks) % tia::visible_clocks;
        if (!locked(index) || since >= ticks[index] || player.resetting() || missile.resetting())
            continue;
        missile.place(player.gripped_missile_count());
        missile.skip(std::max(0, ticks[first_missile + index] - (ticks[index] - since)));
    }
}

void Tia::Chip::draw_extras(tia::Layers layers, int x, int count) {
    for (std::size_t index = 0; index < layers.size(); ++index)
        if ((hidden_ >> index & 1) != 0)
            layers[index] = 0;
    if (frame_.keeps(FrameBuilder::filtered_pixels))
        mixer_.paint(frame_.row(FrameBuilder::filtered_pixels) + x, layers, x, count);
    if (frame_.keeps(FrameBuilder::objects))
        mixer_.label(frame_.row(FrameBuilder::objects) + x, layers, count);
}

} // namespace armillary::core
