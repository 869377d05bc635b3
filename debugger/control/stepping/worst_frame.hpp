#pragma once

#include "debugger/control/stepping/run_plan.hpp"
#include "debugger/search/explore/progress.hpp"

namespace armillary::control {

/// How long a search for the worst frame explores: until the first of these that is set.
struct SearchLimit {
    std::optional<std::int64_t> seconds = 20;
    std::optional<std::int64_t> frames; ///< With this it has one job, and repeats exactly.
};

struct SearchStatus {
    bool running = false;
    bool wrap_up = false; ///< The user has asked for the worst so far.
    search::SearchProgress progress;
    std::string finding; ///< What the last search found, in a sentence; empty if it found nothing.
    std::optional<symbols::SourceLocation> blamed; ///< The line that grew most, if that was an overrun.
};

/// Searches from the present moment on other threads, and keeps `status` up to date. Then it puts the input that it
/// found in place of the recorded future, and goes to the start of that frame.
RunPlanPointer find_worst_frame(Debuggee& debuggee, SearchLimit limit, SearchStatus& status);

} // namespace armillary::control
