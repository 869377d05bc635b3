#include "base/formatting.hpp"
#include "debugger/commands/breakpoint_syntax.hpp"
#include "debugger/commands/command.hpp"

namespace armillary::commands {
namespace {

void list_timers(Invocation& call) {
    call.args.finish();
    const std::vector<control::CycleTimer> timers = call.session.timers();
    if (timers.empty())
        call.say("No timers");
    for (const control::CycleTimer& timer : timers) {
        const std::string figures =
            !timer.problem.empty() ? "waiting: " + timer.problem
            : timer.passes == 0
                ? fmt::format("not passed since frame {}", timer.first_frame)
                : fmt::format("least {}, mean {:.1f}, most {} in frame {} ({} {} since frame {})", timer.least.cycles,
                              timer.mean(), timer.most.cycles, timer.most.frame, grouped(timer.passes),
                              timer.passes == 1 ? "pass" : "passes", timer.first_frame);
        call.say("{:<3} {}: {}", timer.id, timer_places(timer), figures);
    }
}

void delete_timers(Invocation& call) {
    const std::vector<control::CycleTimer> timers = call.session.timers();
    std::vector<int> ids;
    while (!call.args.empty()) {
        const int column = call.args.column();
        ids.push_back(static_cast<int>(call.number("a timer's number", 1, INT32_MAX)));
        if (std::ranges::count(timers, ids.back(), &control::CycleTimer::id) == 0)
            throw CommandError(fmt::format("there is no timer {}", ids.back()), column);
    }
    for (const control::CycleTimer& timer : timers)
        if (ids.empty() || std::ranges::count(ids, timer.id) > 0)
            call.session.remove_timer(timer.id);
}

void add_timer(Invocation& call) {
    std::optional<Arguments> end = call.args.split_at("to");
    // Stella writes the two places side by side.
    if (Arguments words = call.args; !end && !words.empty()) {
        const Argument first = words.word("a place");
        if (words.empty() || Arguments(words).rest("").text != words.peek() || first.text == "rom" ||
            first.text == "arm") {
            end = call.args;
        } else {
            end = words;
            call.args = Arguments(first.text, first.column);
        }
    }
    const control::CodeLocation from = take_location(call, "a place");
    call.args = end.value_or(call.args);
    const control::CodeLocation to = take_location(call, "a place");
    const int id = call.session.add_timer(from, to);
    call.say("Timer {}: {} to {}", id, location_text(from), location_text(to));
}

void restart_timers(Invocation& call) {
    call.args.finish();
    call.session.restart_timers();
}

} // namespace

CommandGroup timer_commands() {
    return {"Cycle timers",
            {
                {"timer", "", "LOCATION [to LOCATION]", "Time the way between two places, or round to the same",
                 add_timer, Offers::places,
                 "It counts 6507 cycles from now on, from the start of one instruction to the start of the other."},
                {"timers", "", "", "Show their least, mean and most cycles", list_timers},
                {"untimer", "", "[ID...]", "Remove some, or all", delete_timers},
                {"retime", "", "", "Have them all count afresh", restart_timers},
            }};
}

} // namespace armillary::commands
