#pragma once

#include "debugger/profile/verdict/slack_model.hpp"

namespace armillary::profile {

/// Watches a console, and sums up each frame: its calls, its deadlines and their slack. It changes no result.
class FrameMeter {
public:
    /// Without `find_deadlines` it only counts, and runs no experiments.
    explicit FrameMeter(bool find_deadlines = true) : find_deadlines_(find_deadlines) {}

    /// Takes over the console's tally, and counts from here. Call it as each frame begins.
    void begin_frame(core::Console& console);
    /// Call it after changing the console's memory or registers in the course of a frame.
    void console_edited(const core::Console& console);
    /// Call it at Stop::frame, with the calls that have ended since the frame began.
    FrameSummary end_frame(const core::Console& console, std::span<const core::ArmCall> calls, bool startup);
    /// Forgets what experiments have shown, for when the run takes another course.
    void forget() { model_ = {}; }

    /// Of the frame that has just ended.
    [[nodiscard]] const core::CpuTally& tally() const { return tally_; }
    /// Where that frame can be run from; empty unless deadlines are being found.
    [[nodiscard]] const core::Snapshot& origin() const { return trials_.origin(); }

private:
    void add_deadline(const core::Console& console, const TimerSpan& span, FrameSummary& frame);

    bool find_deadlines_;
    core::CpuTally tally_;
    core::CpuTally::TimerMark start_;
    DelayTrials trials_;
    SlackModel model_;
};

} // namespace armillary::profile
