#pragma once

#include "arm/types.hpp"
#include "core/controllers/input.hpp"
#include "debugger/profile/verdict/frame_summary.hpp"

#include <compare>
#include <span>
#include <string>

namespace armillary::search {

/// What a search looks for, gravest first.
enum class CauseKind : std::uint8_t {
    late,       ///< A deadline is missed.
    too_long,   ///< No deadline is missed, but the frame has too many lines.
    hazard,     ///< The console or the ARM reported one.
    deep_stack, ///< The ARM's stack at its deepest. It is a hazard if the ELF has variables there.
    tightest,   ///< Of the frames that fit, the one with the least slack or, with no timer, the most work.
    too_short,
    slip, ///< A hazard that many finished games have. See core::Hazard::is_slip().
};

/// An instruction of either processor.
struct CodePlace {
    bool on_arm = false;
    std::uint32_t address = 0; ///< For the 6507, a core::CodeOffset.

    auto operator<=>(const CodePlace&) const = default;
};

/// What frames with the same fault have in common.
struct Cause {
    CauseKind kind = CauseKind::tightest;
    profile::Phase phase{};      ///< Of the deadline that is missed, or is tight.
    CodePlace stretch;           ///< Where the stretch of code whose cost grew most begins, or a hazard's instruction.
    std::uint32_t call_site = 0; ///< The ARM instruction that called that stretch's function, if any did.
    std::string hazard;

    auto operator<=>(const Cause&) const = default;
};

/// One frame's case of a cause.
struct Sighting {
    Cause cause;
    std::int64_t severity = 0;                    ///< Greater is worse. Only those of one kind compare.
    std::int64_t tolerance = 0;                   ///< A case that is less severe by no more than this is as good.
    std::optional<std::int64_t> slack;            ///< As Deadline::slack(), for a frame that is late or the tightest.
    std::optional<profile::DeadlineKey> deadline; ///< The wait for the timer that a late frame missed.
    CodePlace blamed;                             ///< The instruction whose cost grew most,
    std::uint32_t function = 0;                   ///< and on the ARM, the entries of its function
    std::uint32_t caller = 0;                     ///< and of the one that called that.

    [[nodiscard]] bool as_bad_as(const Sighting& other) const { return severity >= other.severity - other.tolerance; }
};

/// An instruction that ran more often in a frame than in any that its console had played before.
struct RunRecord {
    CodePlace place;
    std::int64_t runs = 0;
};

/// What a search learns from one frame.
struct Observation {
    /// The console's RAM, the cartridge's and the ARM's, end to end. Its size is a multiple of 8.
    std::vector<std::uint8_t> memory;
    std::vector<std::uint32_t> changed; ///< The places in `memory` that this frame changed.
    arm::Range stack;                   ///< Those that the ARM's stack has reached.
    core::Input input;
    int steady_frames = 0; ///< How many in a row have had this input, this one included.
    std::vector<RunRecord> records;
    /// Both processors' compulsory work, in 6507 cycles. Nothing for a frame that is late, or is not judged.
    std::optional<std::int64_t> work;
    /// In 6507 cycles, for each phase whose deadlines were met by a known margin.
    std::array<std::optional<std::int64_t>, profile::all_phases.size()> slack;
    std::vector<Sighting> sightings;
};

} // namespace armillary::search
