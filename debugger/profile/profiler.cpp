#include "debugger/profile/profiler.hpp"

#include "core/cart/cartridge.hpp"
#include "core/cart/coprocessor.hpp"
#include "core/console.hpp"
#include "core/tv/frame.hpp"
#include "debugger/profile/call_graph.hpp"
#include "debugger/profile/cost_history.hpp"
#include "debugger/profile/stack_gauge.hpp"
#include "debugger/profile/verdict/frame_log.hpp"
#include "debugger/profile/verdict/frame_meter.hpp"
#include "debugger/symbols/project.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::profile {

std::optional<std::int64_t> MemoryReport::stack_spare() const {
    return deepest && variables_end ? std::optional{std::int64_t{deepest->sp} - *variables_end} : std::nullopt;
}

/// Listens to the console, and hands each finished frame to the parts that keep it.
class Profiler::Impl final : public core::CallListener {
public:
    Impl(const symbols::Project& project, const ProfilerOptions& options)
        : project_(project), options_(options), meter_(options.find_deadlines), frames_(options.timeline_frames),
          sites_(project.arm), history_(options.detail_bytes), graph_(project.arm), stack_(project) {
        recorder_.set_functions(real_function_ranges(project.arm));
        recorder_.set_scopes([&arm = project.arm](std::uint32_t site) { return arm.scope_at(site).value_or(-1); });
        assumed_.last_startup_frame = options.last_startup_frame;
    }

    void attach(core::Console& console, bool mid_frame) {
        detach();
        console_ = &console;
        read_settings();
        listen(!mid_frame && wants(console.frame_number()));
        ++revision_;
    }

    void detach() {
        listen(false);
        console_ = nullptr;
    }

    void frame_ended(std::span<const core::ArmCall> calls, std::span<const core::Hazard> hazards) {
        if (!calls.empty())
            frames_.update_call(calls.front());
        if (const auto open = console_->open_call())
            frames_.update_call(*open);
        if (listening_) {
            record(console_->last_frame(), calls);
            record_hazards(hazards, console_->last_frame().number);
        }
        listen(wants(console_->frame_number()));
        ++revision_;
    }

    void drop_from(std::int64_t frame) {
        if (last_recorded_ < frame) {
            return;
        }
        frames_.drop_from(frame);
        history_.drop_from(frame);
        hazards_.drop_from(frame);
        stack_.drop_from(frame);
        stretches_.clear();
        meter_.forget();
        last_recorded_ = frames_.frames().empty() ? -1 : frames_.frames().back().number;
        ++revision_;
    }

    Breakdown breakdown(Selection selection) {
        if (selection.frames == Selection::Frames::last || selection.frames == Selection::Frames::worst) {
            const bool wants_last = selection.frames == Selection::Frames::last;
            selection.first = selection.last = wants_last ? last_recorded_ : frames_.judge().worst_frame().value_or(-1);
            selection.frames = Selection::Frames::range;
        }
        graph_.extend(recorder_.contexts(), sites_.sites());
        Breakdown costs = attribute(history_.sum(selection), graph_, sites_.tables());
        CpuCounts cpu = history_.cpu_sum(selection);
        if (selection.cpu_deadline)
            cpu = cpu.against(*selection.cpu_deadline);
        costs.cpu = name_cpu_counts(cpu, rom_size_, project_.dasm);
        return costs;
    }

    std::set<int> lines_never_run(symbols::FileId file) {
        if (last_recorded_ < 0)
            return {};
        std::set<int> lines = project_.arm.lines_with_instructions(file);
        std::set<int> ran;
        graph_.extend(recorder_.contexts(), sites_.sites());
        const auto note = [&](const auto& rows) {
            for (const auto& row : rows)
                if (row.location && row.location->file == file)
                    ran.insert(row.location->line);
        };
        note(graph_.instructions());
        note(graph_.lines());
        for (const symbols::DasmLine& line : project_.dasm.lines())
            if (line.instruction && line.location.file == file)
                (history_.cpu_ran(line.rom_offset) ? ran : lines).insert(line.location.line);
        std::erase_if(lines, [&ran](int line) { return ran.contains(line); });
        return lines;
    }

private:
    friend class Profiler;

    /// The call in progress, or one that has ended in the frame in progress. Its phase is known once its frame ends.
    struct Begun {
        core::ArmCall call;
        int ordinal = 1;
        std::optional<Phase> phase;
    };

    void call_began(const core::ArmCall& call) override {
        running_ = Begun{call, std::min(++calls_begun_, Selection::max_call)};
        if (!stack_.has_top()) {
            stack_.set_bounds(ram_.begin, console_->arm()->registers().r[arm::Registers::sp]);
        }
    }

    void call_ended(const core::ArmCall& /*call*/) override {
        take_costs();
        running_.reset();
        if (const int mode = console_->coprocessor()->present_settings().mam_mode; mode != assumed_.mam_mode) {
            assumed_.mam_mode_of_game = mode;
        }
    }

    void take_costs() {
        recorder_.drain(costs_);
        // A call that was running before we listened has been going for a whole frame.
        parts_.emplace_back(running_.value_or(Begun{{}, 1, Phase::vertical_blank}), sites_.number(costs_));
        if (costs_.deepest && (!deepest_ || costs_.deepest->sp < deepest_->sp)) {
            deepest_ = costs_.deepest;
            deepest_calls_ = costs_.deepest_calls;
        }
    }

    void record(const core::Frame& frame, std::span<const core::ArmCall> calls) {
        FrameDetail detail = take_detail(frame);
        FrameSummary summary = meter_.end_frame(*console_, calls, detail.startup);
        detail.cpu = {meter_.tally(), frame, summary};
        for (const CallDetail& call : detail.calls) {
            summary.arm_clocks += call.clocks;
        }
        if (!summary.startup)
            stretches_.add(meter_.tally().stretches, frame.number);
        frames_.add(std::move(summary));
        const std::optional<std::int64_t> worst = frames_.judge().worst_frame();
        if (worst == frame.number && assumed_.has_arm && options_.find_deadlines)
            detail.origin = frame_origin();
        history_.add(std::move(detail), worst);
        last_recorded_ = frame.number;
    }

    std::unique_ptr<const FrameOrigin> frame_origin() {
        if (!image_ || !std::ranges::equal(*image_, console_->image()))
            image_ = std::make_shared<std::vector<std::uint8_t>>(console_->image().begin(), console_->image().end());
        return std::make_unique<FrameOrigin>(
            FrameOrigin{image_, console_->options(), meter_.origin(), console_->input()});
    }

    FrameDetail take_detail(const core::Frame& frame) {
        if (console_->arm() && (running_ || console_->arm()->in_call())) {
            take_costs();
        }
        FrameDetail detail{frame.number, is_startup(frame.number)};
        for (auto& [begun, call] : parts_) {
            call.continued = begun.phase.has_value();
            call.phase =
                begun.phase.value_or(phase_of(begun.call.start_scanline, begun.call.vblank, frame, assumed_.tv));
            call.ordinal = begun.ordinal;
            detail.calls.push_back(std::move(call));
        }
        if (running_) {
            running_->phase = detail.calls.back().phase;
        }
        parts_.clear();
        calls_begun_ = 0;
        return detail;
    }

    void record_hazards(std::span<const core::Hazard> hazards, std::int64_t frame) {
        for (const core::Hazard& hazard : hazards) {
            HazardRow row = describe_hazard(hazard, project_);
            row.excused = hazard.is_excused(options_.last_startup_frame);
            hazards_.add(std::move(row));
        }
        if (auto row = deepest_ ? stack_.add(*deepest_, deepest_calls_, frame) : std::nullopt) {
            hazards_.add(std::move(*row));
        }
        deepest_.reset();
    }

    [[nodiscard]] bool is_startup(std::int64_t frame) const { return frame <= options_.last_startup_frame; }

    [[nodiscard]] bool wants(std::int64_t frame) const {
        return frame > last_recorded_ && frame >= options_.first_frame && frame <= options_.last_frame;
    }

    void listen(bool on) {
        if (on)
            meter_.begin_frame(*console_);
        if (on == listening_) {
            return;
        }
        listening_ = on;
        if (!on)
            console_->set_tally(nullptr);
        console_->set_call_listener(on ? this : nullptr);
        if (arm::Microcontroller* arm = console_->arm()) {
            recorder_.drain(costs_); // what is left of a frame that did not end
            arm->set_recorder(on ? &recorder_ : nullptr);
        }
        parts_.clear();
        running_.reset();
        deepest_.reset();
        calls_begun_ = 0;
    }

    void read_settings() {
        assumed_.tv = console_->tv();
        image_size_ = console_->image().size();
        rom_size_ = console_->cartridge().rom().size();
        if (const core::Coprocessor* coprocessor = console_->coprocessor()) {
            assumed_.has_arm = true;
            assumed_.instant = console_->options().arm.instant;
            assumed_.clock_hz = coprocessor->settings().clock_hz;
            assumed_.mam_mode = coprocessor->settings().mam_mode;
            assumed_.mam_timing = coprocessor->settings().mam_timing;
            assumed_.board = coprocessor->settings().board;
            assumed_.drives_bus = coprocessor->drives_bus();
            ram_ = coprocessor->chip().memory_map().ram;
            if (assumed_.drives_bus && !stack_.has_top())
                stack_.set_bounds(ram_.begin, ram_.end);
            driver_size_ = coprocessor->driver_size();
            display_data_ = coprocessor->display_data();
        }
    }

    const symbols::Project& project_;
    ProfilerOptions options_;
    Assumptions assumed_;
    std::size_t image_size_ = 0;
    std::size_t rom_size_ = 0;
    arm::Range ram_;
    std::uint32_t driver_size_ = 0;
    arm::Range display_data_;
    std::shared_ptr<const std::vector<std::uint8_t>> image_; ///< Shared by the frames' origins.
    core::Console* console_ = nullptr;
    bool listening_ = false;
    std::int64_t last_recorded_ = -1;
    std::uint64_t revision_ = 0;

    // The frame in progress
    FrameMeter meter_;
    arm::CostRecorder recorder_;
    arm::Costs costs_;
    std::optional<Begun> running_;
    int calls_begun_ = 0;
    std::vector<std::pair<Begun, CallDetail>> parts_;
    std::optional<arm::StackDepth> deepest_;
    std::vector<arm::OpenCall> deepest_calls_;

    // The frames that have ended
    FrameLog frames_;
    Sites sites_;
    CostHistory history_;
    CallGraph graph_;
    StackGauge stack_;
    HazardLog hazards_;
    StretchLog stretches_;
};

Profiler::Profiler(const symbols::Project& project, const ProfilerOptions& options)
    : impl_(std::make_unique<Impl>(project, options)) {}

Profiler::~Profiler() {
    detach();
}

void Profiler::attach(core::Console& console, bool mid_frame) {
    impl_->attach(console, mid_frame);
}

void Profiler::detach() {
    impl_->detach();
}

void Profiler::frame_ended(std::span<const core::ArmCall> calls, std::span<const core::Hazard> hazards) {
    if (impl_->console_) {
        impl_->frame_ended(calls, hazards);
    }
}

void Profiler::frame_ended() {
    if (core::Console* console = impl_->console_) {
        frame_ended(console->take_calls(), console->take_hazards());
    }
}

void Profiler::console_edited() {
    if (impl_->listening_)
        impl_->meter_.console_edited(*impl_->console_);
}

void Profiler::drop_from(std::int64_t frame) {
    impl_->drop_from(frame);
}

std::uint64_t Profiler::revision() const {
    return impl_->revision_;
}

const std::deque<FrameSummary>& Profiler::frames() const {
    return impl_->frames_.frames();
}

const FrameSummary* Profiler::frame(std::int64_t number) const {
    return impl_->frames_.find(number);
}

bool Profiler::holds_detail(std::int64_t number) const {
    return impl_->history_.holds(number);
}

const FrameOrigin* Profiler::worst_frame_origin() const {
    return impl_->history_.origin_of(impl_->frames_.judge().worst_frame().value_or(-1));
}

Verdict Profiler::verdict() const {
    Verdict verdict = impl_->frames_.judge().verdict(impl_->assumed_);
    if (const auto& stretch = verdict.tightest_stretch)
        verdict.tightest_stretch_place =
            bus_call_place(stretch->from).second + " to " + bus_call_place(stretch->to).second;
    verdict.cut_short = std::ranges::any_of(hazards(), &HazardRow::ends_call);
    verdict.tree_detail = impl_->recorder_.detail();
    return verdict;
}

Breakdown Profiler::breakdown(const Selection& selection) const {
    return impl_->breakdown(selection);
}

std::set<int> Profiler::lines_never_run(symbols::FileId file) const {
    return impl_->lines_never_run(file);
}

bool Profiler::cpu_ran(core::CodeOffset offset) const {
    return impl_->history_.cpu_ran(offset);
}

Coverage Profiler::coverage() const {
    CodeRuns runs{.cpu = impl_->history_.cpu_runs()};
    for (const InstructionRow& row : breakdown({Selection::Frames::all}).instructions)
        if (row.executed > 0)
            runs.arm[row.address] += row.executed;
    return {runs, impl_->project_, impl_->rom_size_};
}

CpuPlace Profiler::cpu_place(core::CodeOffset offset) const {
    return name_cpu_place(offset, impl_->rom_size_, impl_->project_.dasm);
}

const std::vector<HazardRow>& Profiler::hazards() const {
    return impl_->hazards_.rows();
}

std::vector<StretchRow> Profiler::stretches() const {
    return impl_->stretches_.rows();
}

std::pair<Location, std::string> Profiler::bus_call_place(std::uint32_t return_address) const {
    const std::uint32_t call = return_address - 2;
    if (const Location line = project().arm.line_at(call))
        return {line, project().sources.describe(*line)};
    const std::string name = project().arm.name_at(call);
    return {std::nullopt, name.empty() ? fmt::format("{:#010x}", call) : name};
}

MemoryReport Profiler::memory() const {
    MemoryReport memory{static_cast<std::uint32_t>(impl_->image_size_), impl_->ram_.size()};
    if (const symbols::ArmProgram& program = impl_->project_.arm; !program.empty()) {
        const symbols::MemoryUse use = program.memory_use({impl_->ram_.begin, impl_->ram_.end});
        if (!impl_->assumed_.drives_bus) // which keeps its code in RAM too
            memory.flash_used = use.flash_bytes;
        memory.ram_used = use.ram_bytes;
    }
    memory.ram_begin = impl_->ram_.begin;
    memory.driver_size = impl_->driver_size_;
    memory.display_data = impl_->display_data_;
    impl_->stack_.report(memory);
    return memory;
}

const symbols::Project& Profiler::project() const {
    return impl_->project_;
}

} // namespace armillary::profile
