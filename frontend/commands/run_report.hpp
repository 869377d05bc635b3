#pragma once

#include "core/console.hpp"
#include "debugger/profile/verdict/frame_meter.hpp"
#include "frontend/files/output_file.hpp"

#include <deque>

namespace armillary::frontend {

/// The JSON report of `armillary run`, written as the run goes. A frame is held back only until its ARM calls end.
class RunReport {
public:
    static constexpr int version = 1;

    /// It takes over the console's tally, to find each call's slack.
    RunReport(const std::filesystem::path& path, core::Console& console);

    /// Call it as each frame ends.
    void add_frame(core::Console& console);
    void commit(const std::vector<core::Hazard>& hazards);

private:
    struct HeldFrame {
        std::int64_t number = 0;
        std::string fields;
        std::vector<profile::CallSummary> calls;
    };

    void write_frames_before(std::int64_t number);

    OutputFile file_;
    std::int64_t first_frame_;
    std::deque<HeldFrame> held_;
    profile::FrameMeter meter_;
};

} // namespace armillary::frontend
