// The part of Session that moves through time: it turns requests into run plans, and their results into stop events.
#include "core/tv/frame.hpp"
#include "debugger/control/session.hpp"

#include <algorithm>
#include <utility>

namespace armillary::control {
namespace {

/// Enough slices for any step that ends within a frame or so.
constexpr int slices_at_once = 4;
constexpr std::size_t stops_remembered = 256;

} // namespace

RunPlanPointer Session::plan_forwards(RunGoal goal, bool from_first_instruction) {
    goal.log = [this](const BreakpointHit& hit) {
        reset_selection(hit.position);
        for (SessionListener* listener : listeners_)
            listener->on_log(hit);
    };
    const auto from = from_first_instruction ? history::ResumePoint{} : history::ResumePoint(console());
    return run_forwards(*debuggee_, breakpoints_, std::move(goal), from);
}

RunPlanPointer Session::plan_step(StepRulePointer rule, Direction direction) {
    return direction == Direction::forwards ? plan_forwards({.rule = std::move(rule)})
                                            : step_backwards(*debuggee_, std::move(rule));
}

/// Lines and calls are planned one at a time, and the other kinds `count` at once. Going back from inside a cycle,
/// scanline or frame, the first step is to its own start.
RunPlanPointer Session::plan_step(StepKind kind, Direction direction, std::int64_t count) {
    const bool forwards = direction == Direction::forwards;
    const auto by_clocks = [&](int unit) {
        const int inside = beam_of(console()).clock % unit;
        const core::ColourClock unit_start = debuggee_->now().clock - inside;
        return forwards ? plan_forwards({.clock = unit_start + count * unit})
                        : clocks_backwards(*debuggee_, unit_start - (count - (inside > 0)) * unit);
    };
    const StepOrigin origin{*debuggee_, stack(), direction};
    switch (kind) {
    case StepKind::line: return plan_step(line_rule(origin), direction);
    case StepKind::over_line: return plan_step(over_line_rule(origin), direction);
    case StepKind::out: {
        const bool known = !forwards && origin.stack.empty() && cpu_stack().size() > 1 && !cpu_stack()[1].guessed;
        const auto call = known ? std::optional(cpu_stack()[1].moment) : std::nullopt;
        return plan_step(out_rule(origin, selected_frame(), call), direction);
    }
    case StepKind::over_instruction: return plan_step(over_instruction_rule(origin), direction);
    case StepKind::instruction: return plan_step(instruction_rule(count, false), direction);
    case StepKind::instruction_6507: return plan_step(instruction_rule(count, true), direction);
    case StepKind::clock: return by_clocks(1);
    case StepKind::cycle: return by_clocks(core::clocks_per_cycle);
    case StepKind::scanline: return by_clocks(core::clocks_per_line);
    case StepKind::frame: break;
    }
    return forwards ? plan_forwards({.frame = debuggee_->frame() + count})
                    : go_to_time(*debuggee_, debuggee_->frame() - count + (debuggee_->at_frame_start() ? 0 : 1));
}

void Session::step(StepKind kind, Direction direction, std::int64_t count) {
    // Entering an inlined function that begins at this very instruction is a step that runs nothing.
    if (kind == StepKind::line && direction == Direction::forwards && !plan_)
        while (count > 0 && selection_.enter_inlined())
            --count;
    if (count <= 0)
        return report_stop({});
    const bool by_instruction =
        kind == StepKind::instruction || kind == StepKind::over_instruction || kind == StepKind::instruction_6507;
    const bool one_at_a_time = kind == StepKind::line || kind == StepKind::over_line || kind == StepKind::out ||
                               kind == StepKind::over_instruction;
    start({.make_plan = [=, this] { return plan_step(kind, direction, count); },
           .times = one_at_a_time ? count : 1,
           .open_ended = by_instruction || one_at_a_time,
           .by_instruction = by_instruction});
}

void Session::run_to(const CodeLocation& location, Direction direction) {
    const std::vector<CodeSite> sites = find_code(location);
    start({.make_plan = [=, this] { return plan_step(place_rule(sites), direction); }, .open_ended = true});
}

void Session::go_to_frame(std::int64_t frame, std::optional<core::Beam> beam) {
    start({[=, this] { return go_to_time(*debuggee_, frame, beam); }});
}

void Session::find_worst_frame(SearchLimit limit) {
    start({[=, this] { return control::find_worst_frame(*debuggee_, limit, search_status_); }});
}

void Session::resume(Direction direction) {
    if (direction == Direction::backwards)
        return start({[this] { return run_backwards(*debuggee_, breakpoints_); }});
    start({.make_plan = [this] { return plan_forwards({}, at_power_on_); },
           .activity = Activity::running,
           .open_ended = true});
}

void Session::play() {
    script_ = nullptr;
    start_playing();
}

void Session::start_playing() {
    if (replay_) {
        replay_->then_play = true;
        return;
    }
    resume();
    debuggee_->forget_future();
    request_.open_ended = false;
}

void Session::start(RunRequest request) {
    leave_stop();
    plan_ = request.make_plan();
    request_ = std::move(request);
    request_frame_ = debuggee_->frame();
    breakpoints_stale_ = at_power_on_ = false;
    last_stop_ = {};
    for (int slices = 0; slices < slices_at_once && plan_activity() == Activity::working; ++slices)
        run_slice();
}

/// Abandons the plan in progress. If there is none, remembers this stop, for the next to be compared with.
void Session::leave_stop() {
    if (plan_) {
        std::exchange(plan_, nullptr)->abandon();
        reset_selection();
    } else {
        take_stop_snapshot();
        recent_stops_.emplace_front(debuggee_->now(), selection_.position());
        recent_stops_.resize(std::min(recent_stops_.size(), stops_remembered));
    }
    if (std::exchange(replay_, std::nullopt))
        report_rebuild({RebuildStatus::State::replay_interrupted, debuggee_->frame()});
}

bool Session::advance(const core::Input& live) {
    live_ = live;
    const bool running = activity() == Activity::running;
    const std::int64_t frame = debuggee_->frame();
    if (plan_)
        run_slice();
    const bool frame_ended = running && debuggee_->frame() > frame;
    // The script is set aside while it acts, so that it sees the activity of its own requests.
    if (script_ && !plan_)
        if (auto script = std::exchange(script_, nullptr); script())
            script_ = std::move(script);
    return frame_ended;
}

void Session::run_slice() {
    if (std::exchange(breakpoints_stale_, false))
        plan_->refresh_breakpoints();
    std::optional<PlanResult> result = plan_->advance();
    reset_selection(result ? position_for(*result) : InlinePosition{});
    for (; hazards_reported_ < debuggee_->hazards().size(); ++hazards_reported_)
        for (SessionListener* listener : listeners_)
            listener->on_hazard(debuggee_->hazards()[hazards_reported_]);
    if (!result && request_.open_ended && frame_limit_ && debuggee_->frame() - request_frame_ >= *frame_limit_)
        result = PlanResult{StopReason::frame_limit};
    if (result && result->reason == StopReason::arrived && --request_.times > 0)
        plan_ = request_.make_plan();
    else if (result)
        finish_plan(std::move(*result));
}

InlinePosition Session::position_for(const PlanResult& result) const {
    const core::Moment now = debuggee_->now();
    if (result.reason != StopReason::arrived || result.position.scope || result.pixel || recent_stops_.empty() ||
        now >= recent_stops_.front().first)
        return result.position;
    const auto stop = std::ranges::find(recent_stops_, now, &std::pair<core::Moment, InlinePosition>::first);
    return stop != recent_stops_.end() && stop->second.statement ? stop->second : result.position;
}

void Session::finish_plan(PlanResult result) {
    plan_.reset();
    debuggee_->redraw_last_frame();
    if (replay_)
        return finish_replay();
    for (const BreakpointHit& hit : result.hits)
        if (hit.request.temporary)
            breakpoints_.remove(hit.id);
    if (result.stack_frame > 0 && result.stack_frame < std::ssize(stack()))
        selection_.select(result.stack_frame);
    report_stop({result.reason, std::move(result.hits), request_.by_instruction, std::move(result.pixel)});
}

void Session::interrupt() {
    script_ = nullptr;
    pause();
}

void Session::pause() {
    if (!plan_)
        return;
    leave_stop();
    request_.by_instruction = false;
    at_power_on_ = debuggee_->now() == core::Moment{};
    finish_plan({at_power_on_ ? StopReason::arrived : StopReason::interrupted});
}

void Session::jump(const std::function<void()>& seek) {
    script_ = nullptr;
    leave_stop();
    seek();
    debuggee_->redraw_last_frame();
    reset_selection();
    at_power_on_ = false;
    report_stop({StopReason::jumped});
}

bool Session::seek_frames(std::int64_t frames) {
    bool moved = false;
    jump([&] {
        const core::Moment before = debuggee_->now();
        const std::int64_t frame = std::clamp(debuggee_->frame() + frames, first_frame(), latest_frame());
        if (frames <= 0 || frame > debuggee_->frame())
            debuggee_->seek_frame(frame);
        moved = debuggee_->now() != before;
    });
    return moved;
}

void Session::go_to(core::Moment moment) {
    jump([&] { moment.arm_clocks == 0 ? debuggee_->seek_clock(moment.clock) : debuggee_->seek(moment); });
}

void Session::reset_selection(const InlinePosition& position) {
    selection_ = FrameSelection(*debuggee_, position);
    ++revision_;
}

void Session::report_stop(StopEvent stop) {
    last_stop_ = std::move(stop);
    stop_version_ = debuggee_->version();
    ++stop_count_;
    ++revision_;
    for (SessionListener* listener : listeners_)
        listener->on_stop(last_stop_);
}

} // namespace armillary::control
