#include "debugger/profile/cpu_counts.hpp"

#include "core/tv/frame.hpp"

#include <algorithm>

namespace armillary::profile {

CpuCost& CpuCost::operator+=(const CpuCost& other) {
    instructions += other.instructions;
    cycles += other.cycles;
    wsync_cycles += other.wsync_cycles;
    wait_cycles += other.wait_cycles;
    return *this;
}

CpuDetail::CpuDetail(const core::CpuTally& tally, const core::Frame& frame, const FrameSummary& summary)
    : rows(tally.rows), lines(frame.scanlines) {
    constexpr int whole_line = core::cycles_per_line;
    parts.reserve(tally.parts.size());
    for (const core::CpuTally::Part& part : tally.parts)
        parts.push_back({part.row_count, summary.spent_against(part.from, part.until)});
    for (const core::CpuTally::Row& row : rows)
        end = std::max(end, row.offset + 1);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const int halted = std::min<int>(tally.lines[line].halted, whole_line);
        lines[line].halted = halted;
        lines[line].in_call = std::min<int>(tally.lines[line].in_call, whole_line - halted);
    }
    const core::CpuCycle top = core::to_cpu_cycle(frame.start);
    for (const core::CpuTally::Poll& poll : tally.polls) {
        const std::int64_t last = std::min(poll.last - top, std::ssize(lines) * whole_line);
        for (std::int64_t cycle = poll.first - top; poll.looped() && cycle < last;) {
            Line& line = lines[cycle / whole_line];
            const std::int64_t cycles = std::min(last - cycle, whole_line - cycle % whole_line);
            line.waiting = std::min<std::int64_t>(line.waiting + cycles, whole_line - line.halted - line.in_call);
            cycle += cycles;
        }
    }
}

std::size_t CpuDetail::bytes() const {
    return rows.capacity() * sizeof(rows.front()) + parts.capacity() * sizeof(Part) + lines.capacity() * sizeof(Line);
}

template <std::int64_t sign>
void CpuCounts::apply(const CpuDetail& frame) {
    frames += sign;
    instructions.resize(std::max<std::size_t>(instructions.size(), frame.end));
    constexpr int most_deadlines_in_a_phase = 8; // Each takes memory in proportion to the ROM.
    std::span rest(frame.rows);
    for (const CpuDetail::Part& part : frame.parts) {
        std::int64_t* work = nullptr;
        if (part.deadline && part.deadline->earlier < most_deadlines_in_a_phase) {
            std::vector<std::int64_t>& sums = deadline_work[*part.deadline];
            sums.resize(instructions.size());
            work = sums.data();
        }
        for (const auto& [offset, counts] : rest.first(part.row_count)) {
            instructions[offset] +=
                {sign * counts.executions, sign * counts.cycles, sign * counts.halted, sign * counts.waiting};
            if (work != nullptr)
                work[offset] += sign * counts.work();
        }
        rest = rest.subspan(part.row_count);
    }
    scanlines.resize(std::max(scanlines.size(), frame.lines.size()));
    auto row = scanlines.begin();
    for (const CpuDetail::Line& line : frame.lines) {
        row->frames += sign;
        row->wsync_cycles += sign * line.halted;
        row->arm_cycles += sign * line.in_call;
        row->wait_cycles += sign * line.waiting;
        ++row;
    }
    while (!scanlines.empty() && scanlines.back().frames == 0)
        scanlines.pop_back();
}

void CpuCounts::add(const CpuDetail& frame, std::int64_t sign) {
    sign > 0 ? apply<1>(frame) : apply<-1>(frame);
}

CpuCounts CpuCounts::against(DeadlineKey deadline) const {
    CpuCounts counts{.frames = frames};
    if (const auto sums = deadline_work.find(deadline); sums != deadline_work.end())
        for (const std::int64_t work : sums->second)
            counts.instructions.push_back({.cycles = work});
    return counts;
}

} // namespace armillary::profile
