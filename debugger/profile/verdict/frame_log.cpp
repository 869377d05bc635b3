#include "debugger/profile/verdict/frame_log.hpp"

#include <algorithm>

namespace armillary::profile {

void FrameLog::add(FrameSummary frame) {
    constexpr std::size_t calls_held_for_a_frame = 4;
    judge_.add(frame);
    calls_ += frame.calls.size();
    frames_.push_back(std::move(frame));
    while (frames_.size() > 1 && std::max(frames_.size(), calls_ / calls_held_for_a_frame) > max_frames_) {
        forgotten_.add(frames_.front());
        calls_ -= frames_.front().calls.size();
        frames_.pop_front();
    }
}

void FrameLog::update_call(const core::ArmCall& call) {
    const auto frame = std::ranges::lower_bound(frames_, call.frame, {}, &FrameSummary::number);
    if (frame != frames_.end())
        update_last_call(frame->calls, call);
}

void FrameLog::drop_from(std::int64_t number) {
    while (!frames_.empty() && frames_.back().number >= number) {
        calls_ -= frames_.back().calls.size();
        frames_.pop_back();
    }
    if (frames_.empty())
        forgotten_ = {};
    judge_ = forgotten_;
    for (const FrameSummary& frame : frames_)
        judge_.add(frame);
}

const FrameSummary* FrameLog::find(std::int64_t number) const {
    const auto found = std::ranges::lower_bound(frames_, number, {}, &FrameSummary::number);
    return found != frames_.end() && found->number == number ? &*found : nullptr;
}

} // namespace armillary::profile
