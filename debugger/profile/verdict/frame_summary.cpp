#include "debugger/profile/verdict/frame_summary.hpp"

#include "base/text.hpp"
#include "core/tv/frame.hpp"

#include <algorithm>

namespace armillary::profile {

std::string_view phase_name(Phase phase) {
    return phase == Phase::vertical_blank ? "vertical blank" : phase_key(phase);
}

std::string_view phase_key(Phase phase) {
    constexpr std::array<std::string_view, all_phases.size()> keys{"vblank", "picture", "overscan"};
    return keys.at(static_cast<std::size_t>(phase));
}

std::optional<Phase> parse_phase(std::string_view key) {
    for (const Phase phase : all_phases) {
        if (same_name(key, phase_key(phase))) {
            return phase;
        }
    }
    return std::nullopt;
}

Phase phase_of(int scanline, bool blanked, const core::Frame& frame, core::TvStandard tv) {
    // The textbook NTSC frame: 3 lines of VSYNC, 37 of vertical blank, 192 of picture and 30 of overscan.
    constexpr int vsync_lines = 3;
    constexpr int picture_top = 40;
    constexpr int picture_bottom = 232;
    constexpr int textbook_lines = 262;

    const int textbook_line = scanline * textbook_lines / core::facts(tv).scanlines;
    if (!blanked) {
        // A kernel may show black in place of blanking, at either end of the frame.
        if (textbook_line < picture_top && frame.first_visible <= vsync_lines) {
            return Phase::vertical_blank;
        }
        const bool never_blanks = frame.last_visible >= frame.scanlines - 1;
        return textbook_line >= picture_bottom && never_blanks ? Phase::overscan : Phase::picture;
    }
    if (frame.last_visible <= vsync_lines) { // no picture to go by
        return textbook_line < textbook_lines / 2 ? Phase::vertical_blank : Phase::overscan;
    }
    if (scanline >= frame.last_visible) {
        return Phase::overscan;
    }
    return scanline <= frame.first_visible || textbook_line < picture_top ? Phase::vertical_blank : Phase::picture;
}

double Deadline::headroom() const {
    const std::int64_t work = has_arm_work() ? arm_clocks : cpu_cycles;
    return static_cast<double>(has_arm_work() ? slack() : slack_cycles) /
           static_cast<double>(std::max<std::int64_t>(work, 1));
}

std::string_view basis_name(Deadline::Basis basis) {
    constexpr std::array<std::string_view, 3> names{"measured", "predicted", "at least"};
    return names.at(static_cast<std::size_t>(basis));
}

const Deadline* FrameSummary::tightest() const {
    return deadlines.empty() ? nullptr : &*std::ranges::min_element(deadlines, {}, &Deadline::slack);
}

std::optional<DeadlineKey> FrameSummary::spent_against(core::CpuCycle from, core::CpuCycle until) const {
    for (const Deadline& deadline : deadlines)
        if (!deadline.stretch && from < deadline.arrival && deadline.start < until)
            return deadline.key();
    return std::nullopt;
}

std::optional<std::int64_t> FrameSummary::slack_clocks() const {
    return deadlines.empty() ? std::nullopt : tightest()->slack_clocks;
}

std::optional<std::int64_t> FrameSummary::slack_cycles() const {
    return deadlines.empty() ? std::nullopt : std::optional(tightest()->slack_cycles);
}

} // namespace armillary::profile
