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

/// For each instruction of both processors: how often it has run, its most runs in a frame, and its usual cost. It has
/// an account for each deadline that it is spent against and, on the ARM, for each call of its function.
class CodeLedger {
public:
    /// Adds up a frame, for the next two.
    void open(const FrameCode& frame);
    /// Finds the stretch of code that costs most above its usual, and enters it in the sighting. If that has a
    /// deadline, only what was spent against it counts. `clocks_to_a_cycle` is 0 to leave the ARM out.
    void blame(std::span<const arm::Context> contexts, double clocks_to_a_cycle, Sighting& sighting) const;
    /// Counts the frame, and lists the records that it set. A `typical` frame goes into the usual costs too.
    void close(bool typical, std::vector<RunRecord>& records);

    void add_runs_to(profile::CodeRuns& runs) const;

private:
    /// In bytes of code: long enough for a loop, and too short for two functions of any weight.
    static constexpr std::uint32_t page_size = 64;

    struct Account {
        std::int64_t runs = 0;
        std::int64_t most_runs = 0;
        std::int64_t typical_cost = 0;   ///< Summed over the typical frames in which it ran,
        std::int64_t typical_frames = 0; ///< of which there were so many.
        std::size_t entry = 0;           ///< Its place in `entries_`, from 1; 0 if it has not run in this frame.
    };

    struct PageKey {
        CodePlace first;
        std::uint32_t call_site = 0;
        std::optional<profile::DeadlineKey> deadline;

        auto operator<=>(const PageKey&) const = default;
    };

    /// The ARM has an account to each halfword.
    using Pages = std::map<PageKey, std::vector<Account>>;

    /// What was spent on one account in this frame.
    struct Entry {
        Account* account = nullptr;
        const PageKey* page = nullptr;
        std::uint32_t address = 0;
        arm::ContextId context = arm::no_context;
        std::int64_t runs = 0;
        std::int64_t cost = 0;

        [[nodiscard]] CodePlace place() const { return {page->first.on_arm, address}; }
    };

    Pages::value_type& page_of(PageKey key);
    void post(Account& account, const Entry& spent);

    Pages pages_;
    std::vector<Entry> entries_;
};

} // namespace armillary::search
