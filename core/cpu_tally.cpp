#include "core/cpu_tally.hpp"

#include "core/tv/frame.hpp"

#include <algorithm>
#include <utility>

namespace armillary::core {

void CpuTally::resize(std::size_t code_size) {
    clear();
    open_.resize(code_size);
    executed_.resize(code_size);
    lines.resize(Frame::max_scanlines);
}

void CpuTally::end_part(CpuCycle now) {
    const std::size_t first = rows.size();
    parts.push_back({parts.empty() ? CpuCycle{} : parts.back().until, now, first, executed_count_});
    rows.resize(first + executed_count_);
    Row* row = rows.data() + first;
    for (const CodeOffset offset : std::span(executed_.data(), std::exchange(executed_count_, 0)))
        *row++ = {offset, std::exchange(open_[offset], {})};
}

/// The instruction under way has yet to be given its cycles, which so fall to the new part.
void CpuTally::begin_part(CpuCycle now) {
    end_part(now);
    resume();
}

void CpuTally::clear() {
    end_part({});
    parts.clear();
    rows.clear();
    std::ranges::fill(lines, Line{});
    halts.clear();
    polls.clear();
    arm_polls.clear();
    marks.clear();
    stretches.clear();
    end_poll();
}

void CpuTally::halted(CpuCycle write, CpuCycle from, CpuCycle until, int scanline) {
    // A read-modify-write instruction writes twice and halts once.
    if (from > write + 1 && !halts.empty())
        halts.pop_back();
    halts.push_back({write, static_cast<int>(until - write - 1)});
    if (until > from) {
        open_[current()].halted += until - from;
        lines[scanline % Frame::max_scanlines].halted += until - from;
    }
}

void CpuTally::timer_set(CpuCycle now, CpuCycle wraps_at) {
    marks.push_back({now, wraps_at, current()});
    begin_part(now);
    end_poll();
}

void CpuTally::picture_began(CpuCycle now, CpuCycle wraps_at) {
    if (polls.empty() || (!marks.empty() && marks.back().at > polls.back().last))
        return;
    marks.push_back({now, wraps_at, std::nullopt});
    begin_part(now);
    end_poll();
}

void CpuTally::timer_read(CpuCycle now) {
    const CodeOffset reader = current();
    const auto earlier = std::ranges::find(poll_readers_, reader, &Entry::offset);
    const bool repeats = earlier != poll_readers_.end();
    // A new reader after a loop is the start of something else.
    const bool goes_on = !poll_readers_.empty() && (repeats || !polls.back().looped()) &&
                         now - polls.back().last - halted_between(polls.back().last, now) <= longest_turn;
    if (!goes_on) {
        begin_part(now);
        polls.push_back({now, now, reader});
        poll_readers_.assign(1, {reader, now});
    } else if (!repeats) {
        poll_readers_.push_back({reader, now});
    } else if (entered_ != entered_at_last_read_) {
        count_turn_as_waiting();
        polls.back().turn = static_cast<int>(now - std::exchange(earlier->start, now));
    }
    polls.back().last = now;
    entered_at_last_read_ = entered_;
}

std::int64_t CpuTally::halted_between(CpuCycle from, CpuCycle until) const {
    std::int64_t cycles = 0;
    for (auto halt = halts.rbegin(); halt != halts.rend() && halt->at >= from; ++halt)
        cycles += halt->at < until ? halt->length : 0;
    return cycles;
}

void CpuTally::count_turn_as_waiting() {
    for (std::size_t index = entered_at_last_read_; index < entered_; ++index) {
        const Entry& entry = recent_[index % recent_.size()];
        const CpuCycle end = recent_[(index + 1) % recent_.size()].start;
        open_[entry.offset].waiting += end - entry.start - halted_between(entry.start, end);
    }
}

} // namespace armillary::core
