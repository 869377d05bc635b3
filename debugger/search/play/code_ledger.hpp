#pragma once

#include "arm/counts/cost_recorder.hpp"
#include "debugger/profile/coverage.hpp"
#include "debugger/search/play/observation.hpp"

#include <map>

namespace armillary::search {

/// The costs of an ARM call, or of as much of one as lies in a frame.
struct CallCosts {
    core::CpuCycle start{};
    arm::Costs costs;
};

/// What one frame executed.
struct FrameCode {
    const profile::FrameSummary& summary;
    const core::CpuTally& cpu;
    std::span<const CallCosts> calls;
    std::span<const arm::Context> contexts;
};

/// For each instruction of both processors: how often it has run, its most runs at a stretch, and its usual cost.
class CodeLedger {
public:
    /// Counts a frame, and lists the records that it set. A `typical` frame goes into the usual costs too.
    void add(const FrameCode& frame, bool typical, std::vector<RunRecord>& records);
    /// Finds the stretch of code that costs most above its usual, and enters it in the sighting. With a `deadline`, it
    /// looks only at what was spent against that phase's. `clocks_to_a_cycle` is 0 to leave the ARM out.
    void blame(const FrameCode& frame, std::optional<profile::Phase> deadline, double clocks_to_a_cycle,
               Sighting& sighting);
    void add_runs_to(profile::CodeRuns& runs) const;

private:
    struct Usual {
        std::int64_t cost = 0;  ///< Summed over the times that it ran in typical frames,
        std::int64_t times = 0; ///< of which there were so many.
    };

    struct Account {
        std::int64_t runs = 0;
        std::int64_t most_runs = 0;
        /// Against each phase's deadline, and last against none. A routine may serve several.
        std::array<Usual, profile::all_phases.size() + 1> usual{};
    };

    /// What one instruction did in one part of a frame.
    struct Spending {
        CodePlace place;
        std::int64_t runs = 0;
        std::int64_t cost = 0;
        arm::ContextId context = arm::no_context;
        std::optional<profile::Phase> deadline;
    };

    static constexpr std::uint32_t page_size = 0x800;

    template <class Visit>
    void each_spending(const FrameCode& frame, Visit visit);
    Account& account_of(CodePlace place);

    std::map<CodePlace, std::vector<Account>> pages_; ///< By first address. The ARM has an account to each halfword.
    CodePlace recent_page_{false, 1};
    Account* recent_accounts_ = nullptr;
};

} // namespace armillary::search
