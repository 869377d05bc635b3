#pragma once

#include "debugger/search/explore/archive.hpp"
#include "debugger/search/explore/leads.hpp"
#include "debugger/search/explore/tactic.hpp"
#include "debugger/search/play/probe.hpp"

#include <mutex>

namespace armillary::search {

/// What the explorers of one search share.
struct Expedition {
    Expedition(const core::Snapshot& first_state, const core::Input& first_input, Controls allowed, std::size_t bytes)
        : start(first_state), start_input(first_input), controls(std::move(allowed)), archive(first_state, bytes) {}

    const core::Snapshot start;
    const core::Input start_input; ///< With no button held.
    const Controls controls;
    int startup_frames = 0; ///< How many of the first frames are not judged.

    std::mutex mutex; ///< For the rest.
    Archive archive;
    Leads leads;
};

/// Plays on one thread: it returns to a moment that was kept, and goes on from there for as long as that brings news.
class Explorer {
public:
    /// `may_play` is asked before each frame.
    Explorer(Expedition& expedition, Probe& probe, std::uint64_t seed, std::function<bool()> may_play);

    /// These return when `may_play` says no.
    void explore();
    /// For comparison: random play from the start, a minute at a time, with nothing kept but the leads.
    void play_at_random();

private:
    struct Plan {
        Tactic tactic;
        int patience = 0;              ///< The run ends after so many frames with no progress,
        bool ends_on_straying = false; ///< and perhaps as soon as it comes to another cell that is known.
    };

    bool run_from(Archive::Choice choice, Plan run);
    Plan plan(const Archive::Choice& choice);
    Plan plan_wandering(const Waypoint& from, const core::Input& now);
    const Observation& play(const core::Input& input);
    void note_leads(const Observation& frame);
    void begin_at(const core::Snapshot& snapshot, const Path& path);
    [[nodiscard]] std::int64_t depth() const { return path_.frames() + std::ssize(unlisted_); }
    const Path& path();

    Expedition& expedition_;
    Probe& probe_;
    Random random_;
    std::function<bool()> may_play_;
    std::vector<core::Control> buttons_; ///< The first controller's, and then the console's.
    std::int64_t played_ = 0;

    Path path_;
    std::vector<core::Input> unlisted_; ///< Played since `path_` ended.
};

} // namespace armillary::search
