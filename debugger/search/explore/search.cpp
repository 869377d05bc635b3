#include "debugger/search/explore/search.hpp"

#include "base/formatting.hpp"
#include "core/cart/cartridge.hpp"
#include "core/cart/coprocessor.hpp"
#include "debugger/profile/verdict/judge.hpp"
#include "debugger/search/explore/trimmer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

namespace armillary::search {

int all_jobs() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_jobs);
}

std::string SearchProgress::text() const {
    if (stage != Stage::exploring)
        return stage == Stage::trimming ? fmt::format("cutting the input down ({:.0f}%)", 100 * done) : "replaying";
    std::string words = fmt::format("{} ({:.0f}%)", counted(frames, "frame"), 100 * done);
    if (slack)
        words += fmt::format(", {} {}", *slack < 0 ? "late by" : "least slack",
                             counted(std::abs(*slack), slack_in_clocks ? "clock" : "cycle"));
    if (overruns > 0 && slack.value_or(0) >= 0)
        words += ", a frame too long";
    return hazards > 0 ? words + ", a hazard" : words;
}

Search::Search(Origin origin, SearchOptions options) : origin_(std::move(origin)), options_(std::move(options)) {}

Search::~Search() = default;

/// Runs each job on a thread of its own, and passes on what any of them throws.
void Search::run_jobs(std::size_t count, const std::function<void(std::size_t)>& job,
                      const std::function<bool()>& goes_on) {
    constexpr std::chrono::milliseconds interval{50};
    const auto guarded = [&](std::size_t index) {
        try {
            job(index);
        } catch (...) {
            stopping_ = true;
            throw;
        }
    };
    stopping_ = !goes_on();
    std::vector<std::future<void>> jobs;
    try {
        for (std::size_t index = 0; index < count; ++index)
            jobs.push_back(std::async(std::launch::async, guarded, index));
        for (std::future<void>& each : jobs) {
            while (each.wait_for(interval) != std::future_status::ready)
                if (!goes_on())
                    stopping_ = true;
            each.get();
        }
    } catch (...) {
        stopping_ = true;
        throw;
    }
}

/// Plays the given input, and then a few frames with none, to learn how long the game's frames should be.
void Search::open(Probe& probe) {
    constexpr int frames_to_judge_by = 30;
    const core::Console& console = probe.console();
    const profile::Assumptions assumed{.tv = console.tv()};
    profile::Judge judge;
    for (bool whole = !origin_.mid_frame; console.frame_number() < origin_.first_frame; whole = true) {
        if (stopping_)
            return;
        probe.play(origin_.input.at(console.frame_number()));
        if (whole)
            judge.add(probe.summary());
    }
    if (const profile::Verdict verdict = judge.verdict(assumed); !verdict.fits())
        totals_.earlier_overrun = verdict.overruns.first;

    const core::Input rest = released(origin_.input.at(origin_.first_frame));
    auto expedition =
        std::make_unique<Expedition>(console.snapshot(), rest, options_.controls, options_.waypoint_bytes);
    expedition->startup_frames = static_cast<int>(std::clamp<std::int64_t>(
        origin_.last_startup_frame + 1 - origin_.first_frame, 0, std::numeric_limits<int>::max() / 2));
    const std::int64_t last = std::max(origin_.first_frame, origin_.last_startup_frame) + frames_to_judge_by;
    while (console.frame_number() <= last && !stopping_) {
        probe.play(rest);
        judge.add(probe.summary());
    }
    totals_.proper_scanlines = judge.verdict(assumed).expected_scanlines;
    expedition_ = std::move(expedition);
}

void Search::note_leads() {
    const std::scoped_lock lock(expedition_->mutex);
    progress_.overruns = progress_.hazards = 0;
    for (const Lead& lead : expedition_->leads.sorted()) {
        const Sighting& worst = lead.worst;
        progress_.overruns += worst.cause.kind <= CauseKind::too_long ? 1 : 0;
        progress_.hazards += worst.cause.kind == CauseKind::hazard ? 1 : 0;
        if (worst.slack)
            progress_.slack = std::min(progress_.slack.value_or(*worst.slack), *worst.slack);
    }
}

std::vector<Lead> Search::explore(const Poll& poll) {
    probes_.resize(options_.jobs);
    Probe& first = *(probes_.front() = std::make_unique<Probe>(origin_));
    totals_.rom_size = first.console().cartridge().rom().size();
    progress_.slack_in_clocks = first.console().arm() != nullptr;
    run_jobs(
        1, [&](std::size_t) { open(first); }, [&] { return poll(progress_); });
    if (!expedition_)
        return {};

    totals_.frames_judged = -first.frames_judged(); // The opening is no part of the exploring.
    const Clock::time_point start = Clock::now();
    const std::int64_t most_frames = options_.frames.value_or(std::numeric_limits<std::int64_t>::max());
    std::atomic<std::int64_t> claimed = 0;
    const auto update_progress = [&] {
        progress_.frames = std::min<std::int64_t>(claimed, most_frames);
        progress_.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        progress_.done = std::max(static_cast<double>(progress_.frames) / static_cast<double>(most_frames),
                                  options_.time ? std::min(progress_.seconds / options_.time->count(), 1.0) : 0);
        note_leads();
    };
    const auto job = [&](std::size_t index) {
        if (!probes_[index])
            probes_[index] = std::make_unique<Probe>(origin_);
        probes_[index]->set_proper_scanlines(totals_.proper_scanlines);
        Explorer explorer(*expedition_, *probes_[index], options_.seed * most_jobs + index,
                          [&] { return !stopping_ && claimed++ < most_frames; });
        options_.at_random ? explorer.play_at_random() : explorer.explore();
    };
    run_jobs(probes_.size(), job, [&] {
        update_progress();
        return poll(progress_) && progress_.done < 1;
    });
    update_progress();

    totals_.frames = progress_.frames;
    totals_.seconds = progress_.seconds;
    for (const std::unique_ptr<Probe>& probe : probes_) {
        totals_.frames_judged += probe->frames_judged();
        probe->ledger().add_runs_to(totals_.runs);
        if (probe->stack_top() != 0)
            totals_.stack_room = {probe->console().arm()->memory_map().ram.begin, probe->stack_top()};
    }
    std::vector<Lead> leads = expedition_->leads.sorted();
    // The waypoints have served, and cutting down needs their memory.
    expedition_ = std::make_unique<Expedition>(expedition_->start, expedition_->start_input, options_.controls, 0);
    return leads;
}

std::vector<bool> Search::trim(std::span<Lead> leads, const Poll& poll) {
    const std::size_t jobs = std::min(probes_.size(), leads.size());
    // Each job has half as many frames again as it explored, or more after a short search.
    constexpr std::int64_t short_search_allowance = 10'000;
    const std::int64_t explored = totals_.frames / std::ssize(probes_) + 1;
    const std::int64_t allowance = std::max(explored / 2, std::min(2 * explored, short_search_allowance));
    std::vector<char> finished(leads.size());
    std::atomic<std::int64_t> played = 0;
    const auto job = [&](std::size_t index) {
        std::int64_t left = allowance;
        for (std::size_t lead = index; lead < leads.size(); lead += jobs) {
            // The gravest gets most, and what one leaves goes to the next.
            const std::int64_t reserved = lead + jobs < leads.size() ? left / 3 : 0;
            finished[lead] = static_cast<char>(search::trim(leads[lead], *expedition_, *probes_[index], [&] {
                ++played;
                return !stopping_ && left-- > reserved;
            }));
        }
    };
    progress_.stage = SearchProgress::Stage::trimming;
    run_jobs(jobs, job, [&] {
        progress_.done = static_cast<double>(played) / static_cast<double>(allowance * std::max<std::size_t>(jobs, 1));
        return poll(progress_);
    });
    progress_.stage = SearchProgress::Stage::replaying;
    return {finished.begin(), finished.end()};
}

} // namespace armillary::search
