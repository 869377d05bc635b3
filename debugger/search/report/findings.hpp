#pragma once

#include "debugger/profile/breakdown.hpp"
#include "debugger/search/report/cause_name.hpp"

namespace armillary::search {

/// A frame that a search reached, as a replay on a fresh console showed it.
struct Finding {
    /// A line that is to blame, or a function where there is no source.
    struct Blame : profile::ExcessLine {
        bool on_arm = false; ///< Its cost is then in clocks, and otherwise in cycles.
    };

    CauseName cause;
    profile::FrameSummary frame;
    std::string text; ///< One sentence, such as "Frame 412 is late in overscan by 1,200 clocks".
    std::vector<Blame> blame;
    core::InputLog input;       ///< It leads to the frame, and lets go of every button in the next.
    std::int64_t met_after = 0; ///< See Lead.
    CodePlace grew_most;        ///< The instruction that the search blamed, if it blamed any.
    bool minimal = false;       ///< Cutting the input down came to an end, and not to its limit.

    [[nodiscard]] bool overruns() const { return cause.kind <= CauseKind::too_long; }
    /// The input as a file. Its last line is always for the frame after the finding's.
    [[nodiscard]] std::string input_text() const;
};

struct Findings {
    std::vector<Finding> confirmed;  ///< The gravest first.
    std::vector<CauseName> known;    ///< Met, and passed over as the baseline has them.
    std::vector<CauseName> left_out; ///< Beyond the number of each kind that is followed up.
    std::vector<CauseName> unconfirmed;
};

/// Takes the worst lead for each cause that is not `known`, cuts it down, and replays it. `poll` can end the cutting
/// early; if it says no during the replays, the rest are left out.
Findings follow_up(Search& search, const std::vector<Lead>& leads, const symbols::Project& project,
                   std::vector<CauseName> known, const Poll& poll);

} // namespace armillary::search
