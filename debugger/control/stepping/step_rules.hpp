#pragma once

#include "debugger/control/breakpoints/locations.hpp"
#include "debugger/control/inspection/inline_position.hpp"
#include "debugger/control/stepping/instruction_observer.hpp"

namespace armillary::control {

enum class Direction : std::uint8_t { forwards, backwards };

/// Decides where a step ends. It judges one instruction at a time, moving away from the step's origin: as they run for
/// a step forwards, and from a log, latest first, for a step backwards.
class StepRule {
public:
    enum class Decision : std::uint8_t {
        pass,
        stop,
        maybe,  ///< backwards only: stop here, unless an earlier instruction proves better
        enough, ///< backwards only: stop at the last `maybe`
    };

    explicit StepRule(InstructionFilter filter = {}) : filter_(std::move(filter)) {}
    virtual ~StepRule() = default;

    virtual Decision judge(const InstructionEvent& event) = 0;
    [[nodiscard]] const InstructionFilter& filter() const { return filter_; }
    /// The statement to show at the instruction that it has chosen.
    [[nodiscard]] const InlinePosition& position() const { return position_; }

protected:
    InstructionFilter filter_;
    InlinePosition position_;
};

/// Where a step begins.
struct StepOrigin {
    Debuggee& debuggee;
    const std::vector<symbols::StackFrame>& stack; ///< empty if the 6507 is executing
    Direction direction;
};

using StepRulePointer = std::unique_ptr<StepRule>;

/// So many instructions of whichever processor is executing, or of the 6507 alone.
StepRulePointer instruction_rule(std::int64_t count, bool only_6507);
/// One instruction, or the whole of a call.
StepRulePointer over_instruction_rule(const StepOrigin& origin);
/// The start of another line of C or batari Basic, or an instruction of the 6507. It enters calls.
StepRulePointer line_rule(const StepOrigin& origin);
/// The same, passing over calls.
StepRulePointer over_line_rule(const StepOrigin& origin);
/// Out of a frame of the stack, or of the 6507's subroutine. `cpu_call` is when that was called, if it is known.
StepRulePointer out_rule(const StepOrigin& origin, int frame, std::optional<core::Moment> cpu_call);
StepRulePointer place_rule(std::vector<CodeSite> sites);

} // namespace armillary::control
