#pragma once

#include "debugger/profile/coverage.hpp"
#include "debugger/search/explore/leads.hpp"
#include "debugger/search/explore/progress.hpp"
#include "debugger/search/play/controls.hpp"
#include "debugger/search/play/origin.hpp"

#include <chrono>

namespace armillary::search {

struct Expedition;
class Probe;

struct SearchOptions {
    Controls controls;
    /// Exploring ends at whichever comes first. With `frames` alone and one job, a search repeats exactly.
    std::optional<std::chrono::duration<double>> time;
    std::optional<std::int64_t> frames;
    std::uint64_t seed = 0;
    int jobs = 1;
    bool at_random = false;                              ///< Only random play, to compare with.
    std::size_t waypoint_bytes = std::size_t{256} << 20; ///< For the moments that it keeps.
};

/// One for each of the machine's cores, up to as many as the promise on memory allows.
int all_jobs();
inline constexpr int most_jobs = 32;

/// Called on the caller's own thread, some twenty times a second. Returning false ends the work at hand.
using Poll = std::function<bool(const SearchProgress&)>;

/// What a search played and ran.
struct SearchTotals {
    std::int64_t frames = 0;
    std::int64_t frames_judged = 0; ///< Those that came after start-up.
    int proper_scanlines = 0;
    double seconds = 0;
    profile::CodeRuns runs;
    std::size_t rom_size = 0;
    arm::Range stack_room; ///< From the start of the ARM's RAM to the top of its stack.
    /// The first frame that overruns before the search takes over.
    std::optional<std::int64_t> earlier_overrun;
};

/// Plays a cartridge in search of its worst frames.
class Search {
public:
    Search(Origin origin, SearchOptions options);
    ~Search();
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    /// Call it once. Returns a lead for each cause, the gravest first.
    std::vector<Lead> explore(const Poll& poll);
    /// Cuts some of those down, within a limit on frames. Returns, for each, whether nothing is left to cut.
    std::vector<bool> trim(std::span<Lead> leads, const Poll& poll);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const SearchOptions& options() const { return options_; }
    [[nodiscard]] const SearchTotals& totals() const { return totals_; }
    [[nodiscard]] const SearchProgress& progress() const { return progress_; }

private:
    using Clock = std::chrono::steady_clock;

    void open(Probe& probe);
    void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job, const std::function<bool()>& goes_on);
    void note_leads();

    Origin origin_;
    SearchOptions options_;
    std::vector<std::unique_ptr<Probe>> probes_; ///< One for each job.
    std::unique_ptr<Expedition> expedition_;
    std::atomic<bool> stopping_ = false;
    SearchProgress progress_;
    SearchTotals totals_;
};

} // namespace armillary::search
