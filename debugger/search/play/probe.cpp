#include "debugger/search/play/probe.hpp"

#include "core/cart/call_clock.hpp"
#include "core/cart/cartridge.hpp"
#include "core/cart/coprocessor.hpp"
#include "core/riot/riot.hpp"
#include "core/tia/tia.hpp"

#include <algorithm>
#include <cstring>

namespace armillary::search {
namespace {

/// Puts a frame that waits for no timer below any that does, as the verdict ranks them.
constexpr std::int64_t no_deadline = -(std::int64_t{1} << 40);
constexpr std::size_t word_size = 8;

bool runs_without_calls(const core::Console& console) {
    return console.coprocessor() != nullptr && console.coprocessor()->drives_bus();
}

/// The parts of Observation::memory. The driver's part of the ARM's RAM holds nothing of the game's, nor do the bytes
/// that an ELF cartridge has served.
std::array<std::span<const std::uint8_t>, 3> memories_of(const core::Console& console) {
    std::span<const std::uint8_t> arm_ram;
    if (console.arm())
        arm_ram = console.arm()->ram().subspan(console.coprocessor()->driver_size());
    return {console.riot().ram,
            runs_without_calls(console) ? std::span<const std::uint8_t>() : console.cartridge().ram(), arm_ram};
}

std::size_t in_whole_words(std::size_t bytes) {
    return (bytes + word_size - 1) / word_size * word_size;
}

} // namespace

Probe::Probe(const Origin& origin) : console_(origin.console()), last_startup_frame_(origin.last_startup_frame) {
    console_.set_call_listener(this);
    console_.tia().set_unwatched(true);
    if (console_.arm())
        console_.arm()->set_recorder(&recorder_);
    if (runs_without_calls(console_))
        stack_top_ = console_.arm()->memory_map().ram.end;
    std::size_t size = 0;
    for (const auto memory : memories_of(console_))
        size += in_whole_words(memory.size());
    seen_.memory.resize(size);
    read_memory();
}

void Probe::restore(const core::Snapshot& snapshot) {
    console_.restore(snapshot);
    read_memory();
    seen_.steady_frames = 0;
}

void Probe::call_began(const core::ArmCall& /*call*/) {
    if (stack_top_ == 0)
        stack_top_ = console_.arm()->registers().r[arm::Registers::sp];
}

void Probe::take_costs(core::CpuCycle start) {
    calls_.resize(std::max(calls_.size(), call_count_ + 1));
    CallCosts& call = calls_[call_count_++];
    call.start = start;
    recorder_.drain(call.costs);
}

const Observation& Probe::play(const core::Input& input) {
    seen_.steady_frames = input == seen_.input ? seen_.steady_frames + 1 : 1;
    seen_.input = input;
    seen_.records.clear();
    seen_.sightings.clear();
    seen_.work.reset();
    seen_.slack = {};
    call_count_ = 0;

    const int scanlines_before = summary_.scanlines;
    const bool startup = console_.frame_number() <= last_startup_frame_;
    meter_.begin_frame(console_);
    console_.set_input(input);
    console_.run_frame();
    summary_ = meter_.end_frame(console_, console_.take_calls(), startup);
    if (console_.arm() && (console_.arm()->in_call() || runs_without_calls(console_)))
        take_costs(console_.open_call().value_or(core::ArmCall{}).start);

    const std::span calls = std::span(calls_).first(call_count_);
    ledger_.open({summary_, meter_.tally(), calls, recorder_.contexts()});
    if (!summary_.startup)
        judge();
    note_hazards();
    std::optional<arm::StackDepth> deepest;
    for (const CallCosts& call : calls)
        if (call.costs.deepest && (!deepest || call.costs.deepest->sp < deepest->sp))
            deepest = call.costs.deepest;
    if (deepest)
        note_stack(*deepest);
    const bool steady = summary_.scanlines == proper_scanlines_.value_or(scanlines_before);
    ledger_.close(learning_ && !startup && steady && !summary_.late(), seen_.records);
    read_memory();
    return seen_;
}

void Probe::read_memory() {
    seen_.changed.clear();
    std::size_t start = 0;
    for (const auto memory : memories_of(console_)) {
        std::uint8_t* const copy = seen_.memory.data() + start;
        for (std::size_t word = 0; word < memory.size(); word += word_size) {
            const std::size_t end = std::min(word + word_size, memory.size());
            if (end == word + word_size && std::memcmp(copy + word, memory.data() + word, word_size) == 0)
                continue;
            for (std::size_t at = word; at < end; ++at) {
                if (copy[at] != memory[at])
                    seen_.changed.push_back(static_cast<std::uint32_t>(start + at));
                copy[at] = memory[at];
            }
        }
        start += in_whole_words(memory.size());
    }
}

void Probe::note_stack(arm::StackDepth depth) {
    seen_.sightings.push_back(
        {.cause = {CauseKind::deep_stack}, .severity = -std::int64_t{depth.sp}, .blamed = {true, depth.pc}});
    const arm::Range ram = console_.arm()->memory_map().ram;
    const auto size = static_cast<std::uint32_t>(seen_.memory.size());
    const std::uint32_t game_ram = ram.begin + console_.coprocessor()->driver_size();
    // Between calls the stack holds nothing. An ELF cartridge never returns, and keeps its locals there.
    if (runs_without_calls(console_) || depth.sp < game_ram || depth.sp > stack_top_ || stack_top_ > ram.end)
        return;
    // The ARM's RAM comes last in the memory.
    const std::uint32_t lowest = size - (ram.end - depth.sp);
    seen_.stack = {seen_.stack.size() > 0 ? std::min(seen_.stack.begin, lowest) : lowest,
                   size - (ram.end - stack_top_)};
}

void Probe::note_hazards() {
    for (const core::Hazard& hazard : console_.take_hazards()) {
        if (hazard.is_excused(last_startup_frame_))
            continue;
        const auto outside_image =
            static_cast<std::uint32_t>(console_.cartridge().rom().size() + (hazard.pc & core::address_mask));
        const CodePlace place{hazard.on_arm(), hazard.on_arm() ? hazard.pc : hazard.rom_offset.value_or(outside_image)};
        const bool caught_anywhere = hazard.is(core::ConsoleHazard::endless_call);
        seen_.sightings.push_back({.cause = {hazard.is_slip() ? CauseKind::slip : CauseKind::hazard,
                                             {},
                                             caught_anywhere ? CodePlace{} : place,
                                             0,
                                             hazard.name()},
                                   .blamed = place});
    }
}

void Probe::judge() {
    // A miss is as good if it is within 2% of the worst, or within these few cycles.
    constexpr std::int64_t few_cycles = 8;
    constexpr std::int64_t many_cycles = 1000;
    ++frames_judged_;
    const core::CallClock& clock = console_.call_clock();
    const double clocks_to_a_cycle =
        console_.arm() ? static_cast<double>(clock.clocks_in(many_cycles)) / many_cycles : 0;
    for (const profile::Deadline& deadline : summary_.deadlines) {
        if (!deadline.late())
            continue;
        Sighting& miss = seen_.sightings.emplace_back(Sighting{{CauseKind::late, deadline.phase}, -deadline.slack()});
        miss.slack = deadline.slack();
        miss.tolerance = std::max(miss.severity / 50, deadline.slack_clocks ? clock.clocks_in(few_cycles) : 0);
        if (!deadline.stretch)
            miss.deadline = deadline.key();
        ledger_.blame(recorder_.contexts(), deadline.has_arm_work() ? clocks_to_a_cycle : 0, miss);
    }
    if (summary_.late())
        return;

    const int extra_lines = summary_.scanlines - proper_scanlines_.value_or(summary_.scanlines);
    if (extra_lines > 0) {
        const bool untimed_call = std::ranges::any_of(summary_.calls, [](const auto& call) { return !call.slack; });
        ledger_.blame(recorder_.contexts(), untimed_call || console_.in_arm_call() ? clocks_to_a_cycle : 0,
                      seen_.sightings.emplace_back(Sighting{{CauseKind::too_long}, extra_lines}));
    } else if (extra_lines < 0) {
        seen_.sightings.push_back({{CauseKind::too_short}, -extra_lines});
    }
    note_margins();
}

/// For a frame that met its deadlines.
void Probe::note_margins() {
    std::int64_t arm_clocks = 0;
    for (const profile::CallSummary& call : summary_.calls)
        arm_clocks += call.compulsory_clocks();
    std::int64_t work = summary_.cpu_cycles + (console_.arm() ? console_.call_clock().cycles_in(arm_clocks) : 0);
    bool work_is_known = true;
    const bool fits = summary_.scanlines <= proper_scanlines_.value_or(summary_.scanlines);
    for (const profile::Deadline& deadline : summary_.deadlines) {
        work -= deadline.optional_cpu_cycles;
        if (deadline.basis == profile::Deadline::Basis::at_least) {
            work_is_known = false;
            continue;
        }
        std::optional<std::int64_t>& least = seen_.slack.at(static_cast<std::size_t>(deadline.phase));
        least = std::min(least.value_or(deadline.slack_cycles), deadline.slack_cycles);
        // Each phase has a finding of its own, or a deadline that is always tight would hide what play does to another.
        constexpr std::int64_t half_a_percent = 200;
        if (const std::int64_t slack = deadline.slack(); fits)
            seen_.sightings.push_back({{CauseKind::tightest, deadline.phase}, -slack, slack / half_a_percent, slack});
    }
    if (summary_.tightest_stretch) // In clocks, since a bus call has only a few cycles.
        seen_.slack.at(static_cast<std::size_t>(profile::Phase::picture)) = summary_.tightest_stretch->slack();
    if (work_is_known)
        seen_.work = work;
    if (fits && summary_.deadlines.empty())
        seen_.sightings.push_back({{CauseKind::tightest}, no_deadline + work});
}

} // namespace armillary::search
