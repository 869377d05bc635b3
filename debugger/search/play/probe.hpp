#pragma once

#include "debugger/profile/verdict/frame_meter.hpp"
#include "debugger/search/play/code_ledger.hpp"
#include "debugger/search/play/origin.hpp"

namespace armillary::search {

/// A console of its own that plays frames from any snapshot, and tells what each one did.
class Probe final : private core::CallListener {
public:
    /// It begins at the origin's snapshot.
    explicit Probe(const Origin& origin);
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;

    /// The snapshot must be of the start of a frame.
    void restore(const core::Snapshot& snapshot);
    /// What it returns is good until the next call.
    const Observation& play(const core::Input& input);

    /// Until it is told, no length is a fault.
    void set_proper_scanlines(int scanlines) { proper_scanlines_ = scanlines; }
    /// Stops learning what code usually costs, so that the same frame is always blamed on the same code.
    void fix_blame() { learning_ = false; }

    [[nodiscard]] const core::Console& console() const { return console_; }
    /// Of the frame last played.
    [[nodiscard]] const profile::FrameSummary& summary() const { return summary_; }
    [[nodiscard]] const CodeLedger& ledger() const { return ledger_; }
    /// The ARM's stack pointer as its calls begin; 0 before the first.
    [[nodiscard]] std::uint32_t stack_top() const { return stack_top_; }
    /// How many of the frames that it has played came after start-up.
    [[nodiscard]] std::int64_t frames_judged() const { return frames_judged_; }

private:
    void call_began(const core::ArmCall& call) override;
    void call_ended(const core::ArmCall& call) override { take_costs(call.start); }

    void take_costs(core::CpuCycle start);
    void read_memory();
    void note_stack(arm::StackDepth depth);
    void note_hazards();
    void judge();
    void note_margins();

    core::Console console_;
    std::int64_t last_startup_frame_;
    std::optional<int> proper_scanlines_;
    bool learning_ = true;
    std::uint32_t stack_top_ = 0;
    std::int64_t frames_judged_ = 0;

    profile::FrameMeter meter_;
    arm::CostRecorder recorder_;
    std::vector<CallCosts> calls_; ///< The first `call_count_` are this frame's. The rest keep their storage.
    std::size_t call_count_ = 0;
    CodeLedger ledger_;
    profile::FrameSummary summary_;
    Observation seen_;
};

} // namespace armillary::search
