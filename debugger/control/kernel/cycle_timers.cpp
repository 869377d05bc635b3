#include "debugger/control/kernel/cycle_timers.hpp"

#include <fmt/format.h>

#include <utility>

namespace armillary::control {

class CycleTimers::Stopwatch final : public history::RunObserver {
public:
    Stopwatch(const core::Console& console, std::vector<Entry>& entries) : console_(console), entries_(entries) {
        for (const Entry& entry : entries) {
            for (const std::vector<CodeSite>* sites : {&entry.from, &entry.to}) {
                for (const CodeSite& site : *sites) {
                    if (site.processor == Processor::arm)
                        interest_.addresses.push_back(site.address);
                    else
                        interest_.cpu = true;
                }
            }
        }
    }

    bool before_6507(std::uint16_t pc) override {
        const auto offset = rom_offset_of(console_, pc);
        return pass([&](const CodeSite& site) { return is_site(site, pc, offset); });
    }

    bool before_arm(std::uint32_t address) override {
        return pass([=](const CodeSite& site) { return site.processor == Processor::arm && site.address == address; });
    }

private:
    template <class Test>
    bool pass(const Test& is_here) {
        for (Entry& entry : entries_) {
            const bool ends = std::ranges::any_of(entry.to, is_here);
            const bool begins = std::ranges::any_of(entry.from, is_here);
            if (!(ends || begins) || console_.now() < entry.seen_until)
                continue;
            const core::Moment now = console_.now();
            if (auto done =
                    ends && entry.open && entry.open->start < now ? std::exchange(entry.open, {}) : std::nullopt) {
                CycleTimer& timer = entry.timer;
                done->cycles = (now.clock - done->start.clock) / core::clocks_per_cycle;
                timer.least = timer.passes == 0 || done->cycles < timer.least.cycles ? *done : timer.least;
                timer.most = timer.passes == 0 || done->cycles > timer.most.cycles ? *done : timer.most;
                timer.total += done->cycles;
                ++timer.passes;
            }
            if (begins)
                entry.open = {.frame = console_.frame_number(), .start = now};
        }
        return false;
    }

    const core::Console& console_;
    std::vector<Entry>& entries_;
};

void CycleTimers::Entry::begin_at(core::Moment moment, std::int64_t frame) {
    timer = {.id = timer.id, .from = timer.from, .to = timer.to, .problem = timer.problem, .first_frame = frame};
    since = seen_until = moment;
    open.reset();
}

void CycleTimers::Entry::restart(Debuggee& debuggee) {
    try {
        from = find_code(debuggee, timer.from);
        to = find_code(debuggee, timer.to);
        timer.problem.clear();
    } catch (const RequestError& error) {
        from = to = {};
        timer.problem = error.what();
    }
    begin_at(debuggee.now(), debuggee.frame());
}

int CycleTimers::add(Debuggee& debuggee, const CodeLocation& from, const CodeLocation& to) {
    find_code(debuggee, from);
    find_code(debuggee, to);
    return add_pending(debuggee, from, to);
}

int CycleTimers::add_pending(Debuggee& debuggee, const CodeLocation& from, const CodeLocation& to) {
    if (entries_.size() == max_count)
        throw RequestError(RequestError::Kind::unavailable, fmt::format("there are {} timers already", max_count));
    entries_.push_back({.timer = {++last_id_, from, to}});
    entries_.back().restart(debuggee);
    return last_id_;
}

void CycleTimers::remove(int id) {
    if (std::erase_if(entries_, [id](const Entry& entry) { return entry.timer.id == id; }) == 0)
        throw RequestError(RequestError::Kind::not_found, fmt::format("there is no timer {}", id));
}

void CycleTimers::restart(Debuggee& debuggee) {
    for (Entry& entry : entries_)
        entry.restart(debuggee);
}

void CycleTimers::measure(Debuggee& debuggee, std::int64_t frames) {
    const core::Moment here = debuggee.now();
    const std::int64_t present = debuggee.frame();
    // What was measured may no longer have happened.
    if (std::exchange(version_, debuggee.version()) != debuggee.version())
        for (Entry& entry : entries_)
            entry.begin_at(std::min(entry.since, here), std::min(entry.timer.first_frame, present));
    if (std::ranges::all_of(entries_, [here](const Entry& entry) { return entry.seen_until >= here; }))
        return;

    const auto& oldest =
        debuggee.checkpoints().at_or_before(std::max(present - most_frames_behind, debuggee.first_frame()));
    core::Moment start = here;
    for (Entry& entry : entries_) {
        if (entry.seen_until < oldest.moment)
            entry.begin_at(oldest.moment, oldest.frame);
        start = std::min(start, entry.seen_until);
    }
    debuggee.seek(start);
    Stopwatch stopwatch(debuggee.console(), entries_);
    const std::array<history::RunObserver*, 1> observers{&stopwatch};
    for (core::Stop stop = core::Stop::frame; stop == core::Stop::frame && debuggee.now() < here && frames-- > 0;)
        stop = debuggee.run({.moment = here}, observers).stop;
    // A pass that ends just here is over, though its last instruction has not begun.
    if (debuggee.console().between_instructions())
        stopwatch.before_6507(debuggee.console().cpu().pc);
    else if (history::arm_is_executing(debuggee.console()))
        stopwatch.before_arm(debuggee.target().arm_register(symbols::arm_pc));
    for (Entry& entry : entries_)
        entry.seen_until = std::max(entry.seen_until, debuggee.now());
    debuggee.seek(here);
    debuggee.redraw_last_frame();
}

std::vector<CycleTimer> CycleTimers::all() const {
    std::vector<CycleTimer> timers;
    timers.reserve(entries_.size());
    for (const Entry& entry : entries_)
        timers.push_back(entry.timer);
    return timers;
}

} // namespace armillary::control
