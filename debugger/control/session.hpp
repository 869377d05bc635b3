#pragma once

#include "debugger/control/inspection/bitmap.hpp"
#include "debugger/control/inspection/frame_selection.hpp"
#include "debugger/control/inspection/replays.hpp"
#include "debugger/control/inspection/tracer.hpp"
#include "debugger/control/kernel/cpu_listing.hpp"
#include "debugger/control/kernel/cpu_stack.hpp"
#include "debugger/control/kernel/cycle_timers.hpp"
#include "debugger/control/rebuild.hpp"
#include "debugger/control/stepping/run_plan.hpp"
#include "debugger/control/stepping/worst_frame.hpp"

namespace armillary::control {

enum class Activity : std::uint8_t {
    stopped,
    running, ///< playing, or `continue`: call advance() once for each frame of real time
    working, ///< a long step, a search backwards, a replay or a script: call advance() as often as time allows
};

/// The registers and memory at one stop, against which to mark what has changed by the next.
struct StopSnapshot {
    core::CpuRegisters cpu;
    std::array<std::uint8_t, 128> ram{};
    std::array<std::uint32_t, 16> arm_registers{};
    std::vector<std::uint8_t> arm_ram;
};

enum class StepKind : std::uint8_t {
    line,             ///< one line of C or one 6507 instruction, entering calls
    over_line,        ///< the same, passing over calls
    out,              ///< of the selected function, or of the 6507's subroutine
    instruction,      ///< of whichever processor is executing
    over_instruction, ///< the same, passing over calls
    instruction_6507, ///< passing over the ARM
    clock,
    cycle,
    scanline,
    frame,
};

struct StopEvent {
    StopReason reason = StopReason::arrived;
    std::vector<BreakpointHit> hits;
    bool by_instruction = false; ///< it ends a step by instructions, so the source line alone says too little
    std::shared_ptr<const PixelOrigin> pixel; ///< what Session::follow_pixel() found
    bool after_rebuild = false;               ///< it ends the replay, at the place where the old build had stopped
};

/// Receives a session's events as they happen. A callback may inspect the session, and must not move or change it.
class SessionListener {
public:
    virtual ~SessionListener() = default;

    virtual void on_stop(const StopEvent& /*stop*/) {}
    /// A logpoint was hit, and the run goes on.
    virtual void on_log(const BreakpointHit& /*hit*/) {}
    /// The first occurrence of each distinct hazard.
    virtual void on_hazard(const profile::HazardRow& /*hazard*/) {}
    virtual void on_rebuild(const RebuildStatus& /*status*/) {}
};

/// The debugger: a running cartridge with its symbols, history and breakpoints. Play, the prompt and the panels all
/// drive one of these. It begins stopped, at power-on, and reads and writes no files. A request that cannot be
/// carried out throws RequestError.
class Session {
public:
    /// Throws core::CartridgeError.
    explicit Session(Build build, SessionOptions options = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    void add_listener(SessionListener& listener) { listeners_.push_back(&listener); }
    void remove_listener(SessionListener& listener) { std::erase(listeners_, &listener); }

    // Running. Each request replaces whatever is under way. A short step is over when the call returns; anything
    // longer goes on in advance(). Either way it ends with a StopEvent.

    [[nodiscard]] Activity activity() const { return script_ ? Activity::working : plan_activity(); }
    /// Does about a frame's worth of whatever is under way; nothing if stopped. Returns true if that ended a frame
    /// while running: show and sound last_frame(). `live` is where the player's controls are now. Frames that have run
    /// before get the input that they had then.
    bool advance(const core::Input& live);
    /// Runs under the player's control, until a breakpoint. After going back, this discards the recorded future.
    void play();
    /// Runs to the next breakpoint, or back to the previous one.
    void resume(Direction direction = Direction::forwards);
    /// `count` is at least 1. Steps backwards ignore breakpoints.
    void step(StepKind kind, Direction direction = Direction::forwards, std::int64_t count = 1);
    void run_to(const CodeLocation& location, Direction direction = Direction::forwards);
    /// Goes to a past or future frame, and a position of the beam in it, ignoring breakpoints.
    void go_to_frame(std::int64_t frame, std::optional<core::Beam> beam = {});
    /// Goes at once to the start of the frame so many away, or as near as the history allows. Returns false if it
    /// could not move.
    bool seek_frames(std::int64_t frames);
    /// Goes at once to a moment of a trace.
    void go_to(core::Moment moment);
    /// Follows a pixel's bytes back, and goes to just before the ARM's store of the first that has one. The stop has
    /// what was found.
    void follow_pixel(const PixelRequest& request);
    /// Searches from here in the background, and goes to the worst frame that it finds, by a future of its own making.
    void find_worst_frame(SearchLimit limit);
    /// Has such a search go to the worst so far.
    void wrap_up_search() { search_status_.wrap_up = true; }
    [[nodiscard]] const SearchStatus& search_status() const { return search_status_; }
    /// Stops whatever is under way, a script included.
    void interrupt();
    /// Has advance() call `next` whenever nothing else is under way, until it returns false.
    void run_script(std::function<bool()> next) { script_ = std::move(next); }
    /// Makes resume(), run_to() and steps through code give up after so many frames.
    void set_frame_limit(std::optional<std::int64_t> frames) { frame_limit_ = frames; }
    [[nodiscard]] std::optional<std::int64_t> frame_limit() const { return frame_limit_; }

    // History and input

    /// The frames that the history holds.
    [[nodiscard]] std::int64_t first_frame() const { return debuggee_->first_frame(); }
    [[nodiscard]] std::int64_t latest_frame() const { return debuggee_->latest_frame(); }
    /// The input of every frame since power-on.
    [[nodiscard]] const core::InputLog& input_log() const { return debuggee_->input_log(); }
    /// Holds the controls in these positions from the next frame on, along with the player's.
    void hold(const core::Input& input);
    [[nodiscard]] const core::Input& held() const { return held_; }

    // Starting afresh. Breakpoints, watches and the SaveKey's memory are kept, and so is running or being stopped.

    void power_cycle() { power_cycle(options_.console); }
    /// The same with another set-up. Throws core::CartridgeError, and changes nothing.
    void power_cycle(const core::ConsoleOptions& options);
    /// Takes a new build and starts replaying the input to the present place. Throws core::CartridgeError, and changes
    /// nothing. Whatever came from project() is invalid afterwards.
    void rebuild(Build build);
    /// Call this after changing the console directly (a save state, a SaveKey's contents): history begins again here.
    void console_replaced();
    /// Increases with each of the four above. The console may be a new object, so set its display options again.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    /// Reports that a new build cannot be loaded: it is slow, or has failed. The last good one runs on.
    void report_incomplete_build(std::string problem);
    [[nodiscard]] const RebuildStatus& rebuild_status() const { return rebuild_status_; }
    /// Null until a rebuild's replay has finished.
    [[nodiscard]] const BuildComparison* comparison() const { return comparison_ ? &*comparison_ : nullptr; }

    // Breakpoints

    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_.all(); }
    [[nodiscard]] const Breakpoint& breakpoint(int id) { return breakpoints_.at(id); }
    const Breakpoint& add_breakpoint(const BreakRequest& request);
    /// The same, but one that cannot be resolved is kept, with its problem, until a rebuild resolves it.
    const Breakpoint& add_pending_breakpoint(const BreakRequest& request);
    void remove_breakpoint(int id) { edit_breakpoints().remove(id); }
    void enable_breakpoint(int id, bool enabled) { edit_breakpoints().at(id).request.enabled = enabled; }
    void set_condition(int id, const Operand& condition);
    void set_ignore_count(int id, int hits) { edit_breakpoints().at(id).ignore = hits; }
    /// The trigger of a watchpoint on an expression of the selected frame.
    [[nodiscard]] OnChange change_of(const Operand& expression);

    // Where it has stopped

    /// Cleared when it moves on.
    [[nodiscard]] const StopEvent& last_stop() const { return last_stop_; }
    /// Increases at each stop, and when another stack frame is selected: time to bring location() into view.
    [[nodiscard]] std::uint64_t stop_count() const { return stop_count_; }
    /// Increases whenever the machine, the selected frame, a breakpoint or a watch may have changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whose instruction comes next.
    [[nodiscard]] Processor processor() const;
    /// The ARM's call stack, innermost first; empty while the 6507 is executing.
    [[nodiscard]] const std::vector<symbols::StackFrame>& stack() { return selection_.stack(); }
    /// The line of the 6507's next instruction. In an ARM call, that is the frame beneath stack().
    [[nodiscard]] std::optional<symbols::SourceLocation> cpu_line() { return selection_.cpu_location(); }
    [[nodiscard]] int selected_frame() const { return selection_.selected(); }
    void select_frame(int index);
    /// The line of the selected frame, or else cpu_line().
    [[nodiscard]] std::optional<symbols::SourceLocation> location() { return selection_.location(); }
    [[nodiscard]] const StopSnapshot& previous_stop() const { return previous_stop_; }

    // Values and memory

    [[nodiscard]] core::Console& console() { return debuggee_->console(); }
    [[nodiscard]] const symbols::Project& project() const { return debuggee_->project(); }
    /// Memory, and the registers of both processors and every chip by name.
    [[nodiscard]] const ConsoleTarget& target() const { return debuggee_->target(); }
    /// For evaluating expressions in the selected frame; its `frame` serves for symbols::local_variables.
    [[nodiscard]] symbols::ExpressionContext context() { return selection_.context(); }
    /// The same, except that C globals hide the console's names even outside an ARM call.
    [[nodiscard]] symbols::ExpressionContext c_context();
    [[nodiscard]] std::vector<CodeSite> find_code(const CodeLocation& location);
    [[nodiscard]] symbols::MemoryPlace find_memory(const MemoryLocation& location);
    /// The same, except that the name of one of dasm's buffers of display data means all of that buffer.
    [[nodiscard]] symbols::MemoryPlace find_buffer(const MemoryLocation& location);
    [[nodiscard]] Bitmap bitmap(const MemoryLocation& buffer, const BitmapLayout& layout);
    /// Lends `work` a writable target. Its changes are recorded, and the future that they invalidate is discarded.
    void edit(const std::function<void(symbols::Target&)>& work);
    /// Sets whatever an expression names. Returns that expression, with a register's name made explicit.
    symbols::Expression assign(const Operand& destination, const Operand& source);

    /// Expressions to show at every stop.
    [[nodiscard]] const std::vector<symbols::Expression>& watches() const { return watches_; }
    void add_watch(const Operand& expression);
    void remove_watch(std::size_t index);
    void set_watches(std::vector<symbols::Expression> watches);

    // The 6507's code

    /// Its next instruction and then its callers, in whatever bank. In an ARM call, these lie beneath stack().
    [[nodiscard]] const std::vector<CpuFrame>& cpu_stack();
    [[nodiscard]] std::vector<RomBank> rom_banks();
    /// The code and data around an address: as mapped now, or in the bank that has `rom_offset` at that address.
    [[nodiscard]] std::vector<ListedCode> list_6507(std::uint16_t address,
                                                    std::optional<std::uint32_t> rom_offset = {});
    /// These two run to a 6507 instruction: one whose disassembly has this text, or one at which this is false.
    void run_to_text(const std::string& text);
    void run_while(const Operand& condition);
    /// Returns its id. Timers outlast a rebuild or a restart, and then count from power-on.
    int add_timer(const CodeLocation& from, const CodeLocation& to);
    /// For a saved timer: it waits for a build that has its places.
    void add_pending_timer(const CodeLocation& from, const CodeLocation& to);
    void remove_timer(int id);
    void restart_timers();
    /// Up to date, by replay, if it has stopped. While it runs, each call catches up by half a second.
    [[nodiscard]] std::vector<CycleTimer> timers();
    /// With no replay, and so with the figures as they were last seen.
    [[nodiscard]] std::vector<CycleTimer> timers_as_set() const { return timers_.all(); }

    // Frames and profiles

    /// The frame before the present one, after going back too. It has no scanlines if there is none.
    [[nodiscard]] const core::Frame& last_frame() const { return debuggee_->last_frame(); }
    /// Made by replay when first asked for at each moment, which takes as long as running up to two frames.
    [[nodiscard]] const Traces& traces() { return tracer_.traces(*debuggee_); }
    /// What follow_pixel() would find within so many frames, at once and without moving; nothing if it is not drawn.
    [[nodiscard]] std::optional<PixelOrigin> pixel_origin(int x, int scanline, std::int64_t frames);
    /// What both processors did in a frame that has ended, by replay. The last answer is kept.
    [[nodiscard]] std::shared_ptr<const profile::FrameChart> frame_chart(std::int64_t frame);
    [[nodiscard]] std::vector<PastInstruction> last_instructions(std::size_t count);
    /// Profiles from the next frame on. Going back leaves the profile as it is, and no frame counts twice.
    void set_profiling(bool on) { debuggee_->set_profiling(on || breakpoints_.needs_profile()); }
    /// Null unless profiling. A new generation() has a new one.
    [[nodiscard]] profile::Profiler* profiler() { return debuggee_->profiler(); }
    /// Profiles recorded frames by replaying them.
    profile::Breakdown profile_frames(const profile::Selection& range) { return debuggee_->profile_frames(range); }

    /// Whatever the panels want remembered for this cartridge.
    [[nodiscard]] const std::string& layout() const { return layout_; }
    void set_layout(std::string layout) { layout_ = std::move(layout); }

private:
    /// What the user asked for: one plan, or the same step several times over.
    struct RunRequest {
        std::function<RunPlanPointer()> make_plan; ///< called for each of `times`, from where the last one ended
        std::int64_t times = 1;
        Activity activity = Activity::working;
        bool open_ended = false; ///< it may never arrive, so the frame limit applies
        bool by_instruction = false;
    };

    /// What has been worked out about the 6507's code in this generation.
    struct CpuViews {
        std::vector<CpuFrame> stack;
        std::optional<std::pair<core::Moment, std::uint64_t>> stack_at; ///< with the recording's version
        std::optional<std::vector<RomBank>> banks;
        RomUsage usage;
    };

    // session_kernel.cpp
    void run_until_test(const std::function<bool()>& test);

    // session_running.cpp
    [[nodiscard]] Activity plan_activity() const { return plan_ ? request_.activity : Activity::stopped; }
    RunPlanPointer plan_forwards(RunGoal goal, bool from_first_instruction = false);
    RunPlanPointer plan_step(StepRulePointer rule, Direction direction);
    RunPlanPointer plan_step(StepKind kind, Direction direction, std::int64_t count);
    void start(RunRequest request);
    void start_playing();
    void leave_stop();
    void run_slice();
    void finish_plan(PlanResult result);
    void pause();
    void jump(const std::function<void()>& seek);
    [[nodiscard]] InlinePosition position_for(const PlanResult& result) const;
    void reset_selection(const InlinePosition& position = {});
    void report_stop(StopEvent stop);

    // session.cpp
    std::unique_ptr<Debuggee> make_debuggee(std::shared_ptr<const Build> build, const SessionOptions& options);
    [[nodiscard]] core::Input controls(std::int64_t frame) const;
    void adopt(std::unique_ptr<Debuggee> debuggee);
    void begin_generation();
    void finish_replay();
    void report_rebuild(RebuildStatus status);
    void take_stop_snapshot();
    BreakpointList& edit_breakpoints();

    SessionOptions options_;
    core::Input live_;
    core::Input held_;
    std::unique_ptr<Debuggee> debuggee_;
    FrameSelection selection_;
    Tracer tracer_;
    CpuViews cpu_views_;
    CycleTimers timers_;
    std::shared_ptr<const profile::FrameChart> chart_;
    std::uint64_t chart_version_ = 0; ///< of the recording, when `chart_` was made
    std::uint64_t stop_version_ = 0;  ///< the same, at the last stop
    BreakpointList breakpoints_;
    std::vector<symbols::Expression> watches_;
    std::vector<SessionListener*> listeners_;
    std::string layout_;

    RunRequest request_;
    SearchStatus search_status_; ///< a plan may refer to it
    RunPlanPointer plan_;
    std::function<bool()> script_;
    std::optional<std::int64_t> frame_limit_;
    std::int64_t request_frame_ = 0; ///< in which the request began
    /// The latest stops. Going back to one shows the same statement again, where several share its instruction.
    std::deque<std::pair<core::Moment, InlinePosition>> recent_stops_;
    bool breakpoints_stale_ = false; ///< the plan must pick up changes to the breakpoints or the machine
    bool at_power_on_ = true;        ///< nothing has run, so a breakpoint on the first instruction still counts

    std::optional<RebuildReplay> replay_;
    std::optional<BuildComparison> comparison_;
    RebuildStatus rebuild_status_;

    StopEvent last_stop_;
    StopSnapshot previous_stop_;
    std::size_t hazards_reported_ = 0;
    std::uint64_t generation_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t stop_count_ = 0;
};

} // namespace armillary::control
