#pragma once

#include "core/cpu_tally.hpp"
#include "core/observers.hpp"
#include "core/tv/standard.hpp"

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace armillary::core {
struct Frame;
}

namespace armillary::profile {

/// The part of a frame in which an ARM call begins, or in which a timer runs.
enum class Phase : std::uint8_t { vertical_blank, picture, overscan };
inline constexpr std::array all_phases{Phase::vertical_blank, Phase::picture, Phase::overscan};

/// For people: "vertical blank".
std::string_view phase_name(Phase phase);
/// For options and report fields: "vblank".
std::string_view phase_key(Phase phase);
/// Takes a key in any letter case.
std::optional<Phase> parse_phase(std::string_view key);
/// Goes by whether VBLANK is on, or by the scanline if the kernel does not use VBLANK.
Phase phase_of(int scanline, bool blanked, const core::Frame& frame, core::TvStandard tv);

struct CallSummary : core::ArmCall {
    Phase phase = Phase::vertical_blank;
    /// The compulsory clocks that it could gain before its deadline; nothing if no deadline follows it.
    std::optional<std::int64_t> slack;
    /// The part of `clocks` that the game would drop if it were short of time.
    std::int64_t optional_clocks = 0;

    [[nodiscard]] std::int64_t compulsory_clocks() const { return clocks - optional_clocks; }
};

/// Brings up to date the last of a frame's calls, if `call` is that one and has outlasted the frame.
inline void update_last_call(std::vector<CallSummary>& calls, const core::ArmCall& call) {
    if (!calls.empty() && calls.back().start == call.start)
        static_cast<core::ArmCall&>(calls.back()) = call;
}

/// Tells a frame's deadlines apart, and finds their like in other frames.
struct DeadlineKey {
    Phase phase = Phase::vertical_blank;
    int earlier = 0; ///< How many come before it in that phase.

    auto operator<=>(const DeadlineKey&) const = default;
};

/// One wait for the RIOT timer in one frame, and all that was spent between setting the timer and that wait.
struct Deadline {
    /// Where the slack comes from.
    enum class Basis : std::uint8_t {
        measured,  ///< Experiments on this very frame.
        predicted, ///< Experiments on earlier frames that used the timer in the same way.
        at_least,  ///< The same, but with optional work counted as compulsory. Another frame is known to be tighter.
    };

    Phase phase = Phase::vertical_blank;
    std::optional<core::CodeOffset>
        set_by;                ///< The write to the timer, unless that was in an earlier part of the frame.
    core::CodeOffset wait = 0; ///< The wait's first read of the timer,
    core::CpuCycle arrival{};  ///< and when it came.
    core::CpuCycle start{};
    core::CpuCycle due{}; ///< When the wait ends if it is reached in time.
    int start_scanline = 0;
    int due_scanline = 0;

    /// Its ARM calls are these of FrameSummary::calls.
    std::size_t first_call = 0;
    std::size_t call_count = 0;
    std::int64_t arm_clocks = 0;          ///< Their compulsory clocks,
    std::int64_t optional_arm_clocks = 0; ///< and their optional ones.
    std::int64_t cpu_cycles = 0;          ///< The 6507's compulsory work,
    std::int64_t optional_cpu_cycles = 0; ///< its optional work,
    std::int64_t halted_cycles = 0;       ///< and its halts for WSYNC.

    /// The most compulsory work that could be added with the frame's length unchanged. If the deadline was missed it
    /// is negative: the least work that must go.
    std::int64_t slack_cycles = 0;
    std::optional<std::int64_t> slack_clocks; ///< The same for the ARM, if the cartridge has one.
    Basis basis = Basis::predicted;
    /// The wait ends so near the end of a line that the frame's length depends on the cycle on which it begins.
    bool jitters = false;
    /// An ELF cartridge's deadline is set by the bus and not by the timer. Its one call is then this stretch of C.
    std::optional<core::BusStretch> stretch;
    int earlier_in_phase = 0;

    [[nodiscard]] DeadlineKey key() const { return {phase, earlier_in_phase}; }
    /// For people: its phase, "overblank" or "bus call".
    [[nodiscard]] std::string_view name() const {
        return !stretch ? phase_name(phase) : stretch->overblank ? "overblank" : "bus call";
    }
    [[nodiscard]] bool late() const { return slack_cycles < 0; }
    [[nodiscard]] bool has_arm_work() const { return call_count > 0; }
    /// In the finest unit that the cartridge has, for ranking.
    [[nodiscard]] std::int64_t slack() const { return slack_clocks.value_or(slack_cycles); }
    /// The slack as a fraction of the compulsory work: the ARM's or, if it has none here, the 6507's.
    [[nodiscard]] double headroom() const;
};

/// "measured", "predicted" or "at least".
std::string_view basis_name(Deadline::Basis basis);

/// One frame of the timeline.
struct FrameSummary {
    std::int64_t number = 0;
    int scanlines = 0;
    bool startup = false;
    std::int64_t arm_clocks = 0;    ///< Run during this frame.
    std::int64_t cpu_cycles = 0;    ///< Of the 6507's work: not halted, not in a call, and not waiting for the timer.
    int vsync_cycles = 0;           ///< How long VSYNC stayed on; 0 if the frame began without one.
    std::vector<CallSummary> calls; ///< Begun in this frame.
    std::vector<Deadline> deadlines;
    /// For a late frame: the length that it had in an experiment in which its deadlines were met.
    std::optional<int> scanlines_if_on_time;
    /// In an ELF cartridge, the C between two bus calls that had least to spare, overblanks aside.
    std::optional<core::BusStretch> tightest_stretch;

    /// The deadline with the least slack; null if there is none.
    [[nodiscard]] const Deadline* tightest() const;
    [[nodiscard]] std::optional<std::int64_t> slack_clocks() const;
    [[nodiscard]] std::optional<std::int64_t> slack_cycles() const;
    [[nodiscard]] bool late() const { return slack_cycles().value_or(0) < 0; }
    /// The timer's deadline against which this time is spent, if it is against any.
    [[nodiscard]] std::optional<DeadlineKey> spent_against(core::CpuCycle from, core::CpuCycle until) const;
    [[nodiscard]] std::span<const CallSummary> calls_of(const Deadline& deadline) const {
        return std::span(calls).subspan(deadline.first_call, deadline.call_count);
    }
};

} // namespace armillary::profile
