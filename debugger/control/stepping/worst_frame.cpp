#include "debugger/control/stepping/worst_frame.hpp"

#include "debugger/search/report/findings.hpp"
#include "debugger/symbols/project.hpp"

#include <future>
#include <mutex>

namespace armillary::control {
namespace {

search::Origin present_moment(Debuggee& debuggee) {
    core::InputLog input;
    input.record(0, debuggee.console().input());
    search::Origin origin =
        search::Origin::at(debuggee.console(), !debuggee.at_frame_start(), input, debuggee.frame() + 1);
    origin.last_startup_frame = debuggee.last_startup();
    return origin;
}

search::SearchOptions search_options(const core::Console& console, SearchLimit limit) {
    search::SearchOptions options{.controls = search::Controls::plugged_in(console.controller(core::Port::left),
                                                                           console.controller(core::Port::right)),
                                  .frames = limit.frames,
                                  .jobs = limit.frames ? 1 : search::all_jobs()};
    if (limit.seconds)
        options.time = std::chrono::seconds(*limit.seconds);
    return options;
}

class FindWorstFrame final : public RunPlan {
public:
    FindWorstFrame(Debuggee& debuggee, SearchLimit limit, SearchStatus& status)
        : debuggee_(debuggee), status_(status = {.running = true}),
          search_(present_moment(debuggee), search_options(debuggee.console(), limit)),
          result_(std::async(std::launch::async, [this] { return find(); })) {}

    ~FindWorstFrame() override {
        cancelled_ = true;
        status_.running = false;
    }

    std::optional<PlanResult> advance() override {
        if (result_.valid())
            return await_search();
        if (!travel_->advance())
            return std::nullopt;
        // The frame has now been profiled, so the panels can show its costs.
        debuggee_.seek_frame(frame_);
        return PlanResult{StopReason::searched};
    }

private:
    std::optional<PlanResult> await_search() {
        constexpr std::chrono::milliseconds slice{10};
        wrap_up_ = status_.wrap_up;
        const bool over = result_.wait_for(slice) == std::future_status::ready;
        {
            const std::scoped_lock lock(mutex_);
            status_.progress = progress_;
            status_.progress.hazards = 0; // They are not followed up here.
        }
        if (!over)
            return std::nullopt;
        const search::Findings findings = result_.get();
        if (findings.confirmed.empty())
            return PlanResult{StopReason::searched};
        const search::Finding& worst = findings.confirmed.front();
        status_.finding = worst.text;
        if (const search::CodePlace place = worst.grew_most; place != search::CodePlace{})
            status_.blamed = place.on_arm ? debuggee_.project().arm.line_at(place.address)
                                          : profile::name_cpu_place(place.address, search_.totals().rom_size,
                                                                    debuggee_.project().dasm)
                                                .location;
        if (status_.blamed)
            status_.finding += "; see " + debuggee_.project().sources.describe(*status_.blamed);
        frame_ = worst.frame.number;
        debuggee_.replace_future(worst.input, frame_ + 1);
        travel_ = go_to_time(debuggee_, frame_ + 1);
        return std::nullopt;
    }

    /// On its own thread. The session's symbols are not safe to share, and a frame's number needs none.
    search::Findings find() {
        const search::Poll poll = [this](const search::SearchProgress& progress) {
            const std::scoped_lock lock(mutex_);
            progress_ = progress;
            return !cancelled_ && (!wrap_up_ || progress.stage == search::SearchProgress::Stage::replaying);
        };
        std::vector<search::Lead> worst;
        for (const search::Lead& lead : search_.explore(poll)) {
            const search::CauseKind kind = lead.worst.cause.kind;
            if (kind == search::CauseKind::tightest || (kind <= search::CauseKind::too_long && worst.empty()))
                worst.push_back(lead);
        }
        return search::follow_up(search_, worst, symbols::Project{}, {}, poll);
    }

    Debuggee& debuggee_;
    SearchStatus& status_;
    std::int64_t frame_ = 0;
    RunPlanPointer travel_;

    search::Search search_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> wrap_up_ = false;
    std::mutex mutex_; ///< For `progress_`.
    search::SearchProgress progress_;
    std::future<search::Findings> result_; ///< Last, as its destructor waits for the thread that uses the rest.
};

} // namespace

RunPlanPointer find_worst_frame(Debuggee& debuggee, SearchLimit limit, SearchStatus& status) {
    return std::make_unique<FindWorstFrame>(debuggee, limit, status);
}

} // namespace armillary::control
