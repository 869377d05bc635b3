#pragma once

#include "debugger/control/breakpoints/locations.hpp"

namespace armillary::control {

/// The 6507 cycles that pass from the start of one instruction to the next start of another, halts and ARM calls
/// included. Passing `from` again starts the count afresh, and a timer from a place to itself gives its period.
struct CycleTimer {
    struct Pass {
        std::int64_t cycles = 0;
        std::int64_t frame = 0; ///< in which it began
        core::Moment start;
    };

    int id = 0;
    CodeLocation from;
    CodeLocation to;
    std::string problem; ///< why it cannot be resolved in this build; empty if it can

    std::int64_t passes = 0;
    std::int64_t total = 0;
    Pass least;
    Pass most;
    std::int64_t first_frame = 0; ///< that its figures cover

    [[nodiscard]] double mean() const {
        return passes > 0 ? static_cast<double>(total) / static_cast<double>(passes) : 0;
    }
};

/// Timers cost a run nothing: they are brought up to date by replay when somebody looks.
class CycleTimers {
public:
    static constexpr std::size_t max_count = 64;
    /// After a longer run than this, the figures begin afresh and cover its end.
    static constexpr std::int64_t most_frames_behind = 3600;

    /// It counts from the present moment. Throws RequestError.
    int add(Debuggee& debuggee, const CodeLocation& from, const CodeLocation& to);
    /// The same, but a place that this build lacks only leaves it waiting.
    int add_pending(Debuggee& debuggee, const CodeLocation& from, const CodeLocation& to);
    /// Throws RequestError.
    void remove(int id);
    /// Has them all count afresh from the present moment, at their places in this build.
    void restart(Debuggee& debuggee);
    /// Replays so many frames at most. The console ends up where it was.
    void measure(Debuggee& debuggee, std::int64_t frames);
    [[nodiscard]] std::vector<CycleTimer> all() const;

private:
    struct Entry {
        CycleTimer timer;
        std::vector<CodeSite> from;
        std::vector<CodeSite> to;
        core::Moment since;      ///< when it was set
        core::Moment seen_until; ///< instructions before this have been counted
        std::optional<CycleTimer::Pass> open;

        void begin_at(core::Moment moment, std::int64_t frame);
        void restart(Debuggee& debuggee);
    };
    class Stopwatch;

    std::vector<Entry> entries_;
    int last_id_ = 0;
    std::uint64_t version_ = 0; ///< of the recording that was measured
};

} // namespace armillary::control
