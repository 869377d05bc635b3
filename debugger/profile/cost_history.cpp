#include "debugger/profile/cost_history.hpp"

#include <algorithm>

namespace armillary::profile {
namespace {

constexpr std::size_t max_once_worst = 4;

std::size_t bytes_of(const FrameDetail& frame) {
    std::size_t bytes = sizeof(FrameDetail) + frame.cpu.bytes() + (frame.origin ? frame.origin->snapshot.size() : 0);
    for (const CallDetail& call : frame.calls) {
        bytes += call.bytes();
    }
    return bytes;
}

bool selects(const Selection& selection, Phase phase, int ordinal) {
    const int first = selection.call.value_or(ordinal);
    return selection.phase.value_or(phase) == phase && first <= ordinal && ordinal <= first + selection.further_calls;
}

} // namespace

void CostHistory::add(FrameDetail frame, std::optional<std::int64_t> worst) {
    count(frame, 1);
    bytes_ += bytes_of(frame);
    recent_.push_back(std::move(frame));
    while (bytes_ > max_bytes_ && recent_.size() > 1) {
        FrameDetail& oldest = recent_.front();
        bytes_ -= bytes_of(oldest);
        last_aged_ = oldest.number;
        if (worst == oldest.number) {
            once_worst_.push_back(std::move(oldest));
        }
        recent_.pop_front();
    }
    if (once_worst_.size() > max_once_worst) {
        once_worst_.pop_front();
    }
}

void CostHistory::drop_from(std::int64_t number) {
    while (!recent_.empty() && recent_.back().number >= number) {
        count(recent_.back(), -1);
        bytes_ -= bytes_of(recent_.back());
        recent_.pop_back();
    }
    std::erase_if(once_worst_, [number](const FrameDetail& frame) { return frame.number >= number; });
    if (last_aged_ >= number) { // the sums hold frames that cannot be taken out
        sums_.clear();
        startup_cpu_ = steady_cpu_ = {};
        last_aged_.reset();
    }
}

bool CostHistory::holds(std::int64_t number) const {
    return std::ranges::binary_search(recent_, number, {}, &FrameDetail::number) ||
           std::ranges::binary_search(once_worst_, number, {}, &FrameDetail::number);
}

const FrameOrigin* CostHistory::origin_of(std::int64_t number) const {
    const std::vector<const FrameDetail*> held = held_in(Selection::frame(number));
    return held.empty() ? nullptr : held.front()->origin.get();
}

Counts CostHistory::sum(const Selection& selection) const {
    Counts counts;
    if (selection.frames == Selection::Frames::range) {
        for (const FrameDetail* frame : held_in(selection)) {
            ++counts.frames;
            for (const CallDetail& call : frame->calls)
                if (selects(selection, call.phase, call.ordinal))
                    counts.add(call);
        }
        return counts;
    }
    const bool with_startup = selection.frames == Selection::Frames::all || steady_cpu_.frames == 0;
    counts.frames = steady_cpu_.frames + (with_startup ? startup_cpu_.frames : 0);
    for (const auto& [kind, sums] : sums_) {
        if ((with_startup || !kind.startup) && selects(selection, kind.phase, kind.ordinal)) {
            counts.add(sums);
        }
    }
    return counts;
}

CpuCounts CostHistory::cpu_sum(const Selection& selection) const {
    if (selection.frames != Selection::Frames::range)
        return steady_cpu_.frames > 0 ? steady_cpu_ : startup_cpu_;
    CpuCounts counts;
    for (const FrameDetail* frame : held_in(selection))
        counts.add(frame->cpu);
    return counts;
}

bool CostHistory::cpu_ran(core::CodeOffset offset) const {
    const auto ran_in = [offset](const CpuCounts& counts) {
        return offset < counts.instructions.size() && counts.instructions[offset].cycles > 0;
    };
    return ran_in(startup_cpu_) || ran_in(steady_cpu_);
}

std::map<core::CodeOffset, std::int64_t> CostHistory::cpu_runs() const {
    std::map<core::CodeOffset, std::int64_t> runs;
    for (const CpuCounts* counts : {&startup_cpu_, &steady_cpu_})
        for (core::CodeOffset offset = 0; offset < counts->instructions.size(); ++offset)
            if (const std::int64_t count = counts->instructions[offset].instructions; count > 0)
                runs[offset] += count;
    return runs;
}

std::vector<const FrameDetail*> CostHistory::held_in(const Selection& range) const {
    std::vector<const FrameDetail*> held;
    for (const auto* frames : {&once_worst_, &recent_})
        for (const FrameDetail& frame : *frames)
            if (range.first <= frame.number && frame.number <= range.last)
                held.push_back(&frame);
    return held;
}

void CostHistory::count(const FrameDetail& frame, std::int64_t sign) {
    (frame.startup ? startup_cpu_ : steady_cpu_).add(frame.cpu, sign);
    for (const CallDetail& call : frame.calls) {
        sums_[{frame.startup, call.phase, call.ordinal}].add(call, sign);
    }
}

} // namespace armillary::profile
