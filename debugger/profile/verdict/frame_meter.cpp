#include "debugger/profile/verdict/frame_meter.hpp"

#include "core/cart/call_clock.hpp"
#include "core/cart/coprocessor.hpp"
#include "core/riot/riot.hpp"
#include "core/tv/frame.hpp"
#include "debugger/profile/verdict/bus_deadlines.hpp"

#include <algorithm>

namespace armillary::profile {
namespace {

bool has_bus_deadlines(const core::Console& console) {
    return console.coprocessor() != nullptr && console.coprocessor()->drives_bus();
}

int scanline_at(const core::Frame& frame, core::CpuCycle time) {
    return static_cast<int>((core::to_colour_clock(time) - frame.start) / core::clocks_per_line);
}

/// Where the middle of the timer's run is or, if it runs on from the picture's start, its last poll.
Phase phase_of_span(const TimerSpan& span, const core::Frame& frame, core::TvStandard tv) {
    const int end = scanline_at(frame, std::min(span.polls.back().last, span.start.wraps_at));
    const int start = scanline_at(frame, span.start.at);
    const int scanline = span.start.set_by || start == 0 ? (start + end) / 2 : end;
    return phase_of(scanline, scanline < frame.first_visible || scanline > frame.last_visible, frame, tv);
}

/// How long a call took or, if calls are instant, would have taken.
std::int64_t real_cycles(const core::ArmCall& call, const core::CallClock& clock) {
    return call.end != call.start
               ? call.end - call.start
               : clock.nops_for(call.clocks) * core::CallClock::nop_cycles + core::CallClock::jump_cycles;
}

/// Divides the time before the wait among the calls, the 6507's work and its halts.
void add_spending(Deadline& deadline, std::span<CallSummary> calls, const TimerSpan& span, const SpanSlack& answer,
                  const core::CallClock& clock) {
    std::int64_t cpu_cycles = deadline.arrival - span.start.at;
    for (std::size_t index = 0; index < calls.size(); ++index) {
        CallSummary& call = calls[index];
        call.optional_clocks = index < answer.dropped_clocks.size() ? answer.dropped_clocks[index] : 0;
        deadline.arm_clocks += call.compulsory_clocks();
        deadline.optional_arm_clocks += call.optional_clocks;
        cpu_cycles -= call.end - call.start;
    }
    for (const core::CpuTally::Halt& halt : span.halts_in({span.start.at, deadline.arrival}))
        deadline.halted_cycles += halt.length;
    // What is left over from the ARM's share by less than a line is the rounding of the experiment.
    const std::int64_t dropped = answer.optional_cycles - clock.cycles_in(deadline.optional_arm_clocks);
    deadline.optional_cpu_cycles = dropped > core::cycles_per_line ? std::min(dropped, cpu_cycles) : 0;
    const std::int64_t compulsory = cpu_cycles - deadline.optional_cpu_cycles;
    deadline.halted_cycles = std::min(deadline.halted_cycles, compulsory);
    deadline.cpu_cycles = compulsory - deadline.halted_cycles;
}

/// Carries the slack back from where it was found to where work would be added: each call, or anywhere in the 6507's
/// code. The tightest of those places counts.
void add_slack(Deadline& deadline, std::span<CallSummary> calls, const TimerSpan& span, const SpanSlack& answer,
               const core::Console& console) {
    const core::CallClock& clock = console.call_clock();
    std::int64_t slack = answer.slack;
    for (const CallSummary& call : calls)
        if (call.end == call.start)
            slack -= real_cycles(call, clock);

    std::optional<std::int64_t> least_cycles;
    for (CallSummary& call : calls) {
        std::int64_t cycles = slack;
        call.slack = clock.clocks_in(slack);
        if (call.end <= answer.at) {
            cycles = span.slack_through_halts({call.end, answer.at}, slack);
            const bool with_audio = call.function == core::call_with_audio;
            call.slack = clock.capacity(call.start, real_cycles(call, clock) + cycles, with_audio) - call.clocks;
        }
        // A call ends on every second cycle, so the last one may be of no use to it.
        call.slack = cycles < 0 ? std::min<std::int64_t>(*call.slack, -1) : std::max<std::int64_t>(*call.slack, 0);
        least_cycles = std::min(least_cycles.value_or(cycles), cycles);
        deadline.slack_clocks = std::min(deadline.slack_clocks.value_or(*call.slack), *call.slack);
    }
    deadline.slack_cycles = least_cycles.value_or(slack);
    if (!calls.empty())
        return;
    for (const core::CpuTally::Halt& halt : span.halts_in({span.start.at, answer.at}))
        deadline.slack_cycles = std::min(deadline.slack_cycles, span.slack_through_halts({halt.at, answer.at}, slack));
    if (console.arm())
        deadline.slack_clocks = clock.clocks_in(deadline.slack_cycles);
}

} // namespace

void FrameMeter::begin_frame(core::Console& console) {
    console.set_tally(&tally_);
    start_ = {core::to_cpu_cycle(console.now().clock), console.riot().wraps_at()};
    console_edited(console);
}

void FrameMeter::console_edited(const core::Console& console) {
    if (find_deadlines_ && !has_bus_deadlines(console))
        trials_.set_origin(console);
}

FrameSummary FrameMeter::end_frame(const core::Console& console, std::span<const core::ArmCall> calls, bool startup) {
    const core::Frame& picture = console.last_frame();
    FrameSummary frame{picture.number, picture.scanlines, startup};
    frame.vsync_cycles = picture.vsync_cycles;
    tally_.end_part(core::to_cpu_cycle(console.now().clock));
    for (const core::CpuTally::Row& row : tally_.rows)
        frame.cpu_cycles += row.counts.work();
    const auto add_call = [&](const core::ArmCall& call) {
        if (call.frame == frame.number)
            frame.calls.push_back({call, phase_of(call.start_scanline, call.vblank, picture, console.tv())});
    };
    std::ranges::for_each(calls, add_call);
    if (const auto open = console.open_call())
        add_call(*open);

    if (has_bus_deadlines(console)) {
        add_bus_deadlines(console, tally_.stretches, frame);
    } else if (find_deadlines_ && picture.vsync) { // A frame that was cut off has no length that a delay could change.
        trials_.set_source_console(console);
        frame.scanlines_if_on_time = frame.scanlines;
        for (const TimerSpan& span : timer_spans(tally_, calls, start_, core::to_cpu_cycle(console.now().clock)))
            add_deadline(console, span, frame);
    }
    if (!frame.late())
        frame.scanlines_if_on_time.reset();
    return frame;
}

void FrameMeter::add_deadline(const core::Console& console, const TimerSpan& span, FrameSummary& frame) {
    const core::Frame& picture = console.last_frame();
    const Phase phase = phase_of_span(span, picture, console.tv());
    const auto answer = model_.ask(trials_, {span, phase, frame.scanlines, frame.startup, console.call_clock()});
    if (!answer)
        return;
    const auto first_call = std::ranges::lower_bound(frame.calls, span.start.at, {}, &CallSummary::start);
    const std::span calls(first_call,
                          std::ranges::lower_bound(frame.calls, answer->wait->first, {}, &CallSummary::start));
    Deadline deadline{.phase = phase,
                      .set_by = span.start.set_by,
                      .wait = answer->wait->offset,
                      .arrival = answer->wait->first,
                      .start = span.start.at,
                      .due = answer->due,
                      .start_scanline = scanline_at(picture, span.start.at),
                      .due_scanline = scanline_at(picture, answer->due),
                      .first_call = static_cast<std::size_t>(first_call - frame.calls.begin()),
                      .call_count = calls.size(),
                      .basis = answer->basis,
                      .jitters = answer->jitter > 0,
                      .earlier_in_phase =
                          static_cast<int>(std::ranges::count(frame.deadlines, phase, &Deadline::phase))};
    add_spending(deadline, calls, span, *answer, console.call_clock());
    add_slack(deadline, calls, span, *answer, console);
    frame.deadlines.push_back(deadline);

    if (answer->slack < 0 && answer->scanlines_if_on_time && frame.scanlines_if_on_time)
        *frame.scanlines_if_on_time -= frame.scanlines - *answer->scanlines_if_on_time;
    else if (answer->slack < 0)
        frame.scanlines_if_on_time.reset();
}

} // namespace armillary::profile
