#include "frontend/commands/run_report.hpp"

#include "core/tv/frame.hpp"
#include "frontend/cartridge/cartridge_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace armillary::frontend {
namespace {

constexpr std::int64_t after_every_frame = std::numeric_limits<std::int64_t>::max();

template <class Number>
std::string json_number(const std::optional<Number>& number) {
    return number ? std::to_string(*number) : "null";
}

} // namespace

RunReport::RunReport(const std::filesystem::path& path, core::Console& console)
    : file_(path), first_frame_(std::max<std::int64_t>(first_whole_frame(console), 1)) {
    file_.write(fmt::format(R"({{"format": "armillary-run", "version": {}, "scheme": "{}", "tv": "{}", )"
                            R"("left": "{}", "right": "{}", "seed": {},)"
                            "\n \"frames\": [",
                            version, console.scheme(), facts(console.tv()).name,
                            name_of(console.controller(core::Port::left)),
                            name_of(console.controller(core::Port::right)), json_number(console.options().seed)));
    if (console.arm())
        meter_.begin_frame(console);
}

void RunReport::add_frame(core::Console& console) {
    const core::Frame& frame = console.last_frame();
    const std::vector<core::ArmCall> ended = console.take_calls();
    const std::optional<core::ArmCall> open = console.open_call();
    if (!held_.empty() && !ended.empty())
        profile::update_last_call(held_.front().calls, ended.front());
    if (!held_.empty() && open)
        profile::update_last_call(held_.front().calls, *open);

    HeldFrame held{frame.number,
                   fmt::format(R"("number": {}, "scanlines": {}, "crc32": "{:08x}", "ram": "{:02x}")", frame.number,
                               frame.scanlines, crc32_z(0, frame.pixels.data(), frame.pixels.size()),
                               fmt::join(console.last_frame_ram(), ""))};
    if (console.arm()) {
        held.calls = meter_.end_frame(console, ended, false).calls;
        meter_.begin_frame(console);
    }
    if (frame.number >= first_frame_)
        held_.push_back(std::move(held));
    write_frames_before(open ? open->frame : after_every_frame);
}

void RunReport::write_frames_before(std::int64_t number) {
    for (; !held_.empty() && held_.front().number < number; held_.pop_front()) {
        const HeldFrame& frame = held_.front();
        std::string calls;
        for (const profile::CallSummary& call : frame.calls)
            calls += fmt::format(R"({}{{"instructions": {}, "clocks": {}, "slack_clocks": {}, "finished": {}}})",
                                 calls.empty() ? "" : ", ", call.instructions, call.clocks, json_number(call.slack),
                                 call.finished);
        file_.write(fmt::format("{}\n  {{{}, \"arm_calls\": [{}]}}", frame.number == first_frame_ ? "" : ",",
                                frame.fields, calls));
    }
}

void RunReport::commit(const std::vector<core::Hazard>& hazards) {
    write_frames_before(after_every_frame);
    std::vector<std::string> entries;
    entries.reserve(hazards.size());
    for (const core::Hazard& hazard : hazards) {
        entries.push_back(fmt::format("\n  "
                                      R"({{"kind": "{}", "frame": {}, "processor": "{}", "pc": {}, "address": {}}})",
                                      hazard.name(), hazard.frame, hazard.on_arm() ? "arm" : "6507", hazard.pc,
                                      hazard.address));
    }
    file_.write(fmt::format("],\n \"hazards\": [{}]}}\n", fmt::join(entries, ",")));
    file_.commit();
}

} // namespace armillary::frontend
