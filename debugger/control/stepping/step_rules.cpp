#include "debugger/control/stepping/step_rules.hpp"

#include "base/text.hpp"
#include "core/cart/cartridge.hpp"
#include "core/cpu/opcodes.hpp"
#include "debugger/control/stepping/step_addresses.hpp"
#include "debugger/control/target/decode.hpp"

#include <utility>

namespace armillary::control {
namespace {

using symbols::ScopeId;

constexpr int jsr_length = 3;
constexpr int bl_length = 4;

bool is_jsr(std::uint8_t opcode) {
    return core::opcodes.at(opcode).operation == core::Operation::jsr;
}

bool is_rts(std::uint8_t opcode) {
    return core::opcodes.at(opcode).operation == core::Operation::rts;
}

bool is_assembly(const symbols::Project& project, symbols::FileId file) {
    const std::string name = lower_case(project.sources.name(file));
    return name.ends_with(".s") || name.ends_with(".asm");
}

/// Whether a frame is in the author's C, rather than start-up code or the compiler's library.
bool is_in_c(const symbols::Project& project, const symbols::StackFrame& frame) {
    return frame.location && frame.scope && !is_assembly(project, frame.location->file) &&
           !function_of(project.arm, *frame.scope).library;
}

/// Whether `inner` is `outer`, or is inlined into it.
bool is_within(const symbols::ArmProgram& program, std::optional<ScopeId> inner, std::optional<ScopeId> outer) {
    while (inner && inner != outer)
        inner = program.scopes()[*inner].parent;
    return inner.has_value();
}

class InstructionRule final : public StepRule {
public:
    InstructionRule(std::int64_t count, bool only_6507)
        : StepRule(only_6507 ? InstructionFilter{} : InstructionFilter{.whole_arm = true}), left_(count) {}

    Decision judge(const InstructionEvent& /*event*/) override { return --left_ > 0 ? Decision::pass : Decision::stop; }

private:
    std::int64_t left_;
};

class PlaceRule final : public StepRule {
public:
    explicit PlaceRule(std::vector<CodeSite> sites) : sites_(std::move(sites)) {
        for (const CodeSite& site : sites_)
            if (site.processor == Processor::arm)
                filter_.addresses.push_back(site.address);
    }

    Decision judge(const InstructionEvent& event) override {
        for (const CodeSite& site : sites_) {
            if (event.on_arm ? site.address == event.address : is_site(site, event.address, event.rom_offset)) {
                position_ = event.on_arm ? InlinePosition{site.location, site.scope} : InlinePosition{};
                return Decision::stop;
            }
        }
        return Decision::pass;
    }

private:
    std::vector<CodeSite> sites_;
};

/// Runs on until the 6507 has returned to a stack level. Kernels use the stack pointer as a spare register, so it
/// counts only after an RTS, or at the instruction that follows the JSR.
class ReturnRule final : public StepRule {
public:
    ReturnRule(std::uint32_t level, std::uint8_t opcode, std::optional<std::uint32_t> return_address)
        : level_(level), last_opcode_(opcode), return_address_(return_address) {}

    Decision judge(const InstructionEvent& event) override {
        const bool returned = is_rts(std::exchange(last_opcode_, event.opcode)) || event.address == return_address_;
        return returned && event.level >= level_ ? Decision::stop : Decision::pass;
    }

private:
    std::uint32_t level_;
    std::uint8_t last_opcode_;
    std::optional<std::uint32_t> return_address_;
};

/// Goes back to the JSR of the subroutine in progress, past those that have returned, or to a later call that was made
/// in another way.
class CallerRule final : public StepRule {
public:
    CallerRule(std::uint32_t level, std::optional<core::Moment> known_call) : level_(level), known_call_(known_call) {}

    Decision judge(const InstructionEvent& event) override {
        if (is_rts(event.opcode))
            level_ = std::max(level_, event.level + 2);
        const bool is_call = (is_jsr(event.opcode) && event.level > level_) || event.moment == known_call_;
        return is_call ? Decision::stop : Decision::pass;
    }

private:
    std::uint32_t level_;
    std::optional<core::Moment> known_call_;
};

/// Goes back one 6507 instruction or, if that is an RTS, to its JSR.
class BackOverJsrRule final : public StepRule {
public:
    explicit BackOverJsrRule(std::uint32_t level) : level_(level) {}

    Decision judge(const InstructionEvent& event) override {
        if (!std::exchange(begun_, true))
            return is_rts(event.opcode) ? Decision::pass : Decision::stop;
        return is_jsr(event.opcode) && event.level >= level_ ? Decision::stop : Decision::pass;
    }

private:
    std::uint32_t level_;
    bool begun_ = false;
};

/// Steps over a BL where there are no symbols, by waiting for the instruction on its other side.
class OverBlRule final : public StepRule {
public:
    OverBlRule(const StepOrigin& origin, std::uint32_t address)
        : StepRule({.whole_arm = true, .levels = true}), debuggee_(origin.debuggee), address_(address),
          level_(origin.direction == Direction::forwards ? debuggee_.target().arm_register(symbols::arm_sp) : 0),
          may_have_branched_(origin.direction == Direction::backwards) {}

    Decision judge(const InstructionEvent& event) override {
        if (!event.on_arm || (event.address == address_ && event.level >= level_))
            return Decision::stop;
        const bool branched_round_it = std::exchange(may_have_branched_, false) &&
                                       decode_arm(debuggee_.console(), debuggee_.project().arm, event.address).target;
        return branched_round_it ? Decision::stop : Decision::pass;
    }

private:
    Debuggee& debuggee_;
    std::uint32_t address_;
    std::uint32_t level_;
    bool may_have_branched_;
};

/// The call of a function (not an inlined one) that a step is in. If it returns, this follows into the caller.
class Activation {
public:
    Activation(const symbols::ArmProgram& program, const symbols::StackFrame& frame)
        : program_(program), level_(frame.cfa.value_or(frame.registers[symbols::arm_sp].value)),
          function_(program.real_scope_at(frame.lookup_pc)) {}

    enum class Place : std::uint8_t { callee, here, caller };

    /// A tail call keeps the level, and counts as a callee.
    Place follow(const InstructionEvent& event) {
        if (event.level < level_ || (event.level == level_ && program_.real_scope_at(event.address) != function_))
            return Place::callee;
        if (event.level == level_)
            return Place::here;
        level_ = event.level;
        function_ = program_.real_scope_at(event.address);
        return Place::caller;
    }

private:
    const symbols::ArmProgram& program_;
    std::uint32_t level_;
    std::optional<ScopeId> function_;
};

class OverCalleeRule final : public StepRule {
public:
    explicit OverCalleeRule(const StepOrigin& origin)
        : StepRule({.addresses = instruction_addresses(origin.debuggee.project().arm, origin.stack), .levels = true}),
          activation_(origin.debuggee.project().arm, origin.stack.front()) {}

    Decision judge(const InstructionEvent& event) override {
        return event.on_arm && activation_.follow(event) == Activation::Place::callee ? Decision::pass : Decision::stop;
    }

private:
    Activation activation_;
};

class OutRule final : public StepRule {
public:
    OutRule(const StepOrigin& origin, int frame)
        : StepRule({.levels = true}), program_(origin.debuggee.project().arm),
          activation_(program_, origin.stack.at(frame)), frame_(origin.stack.at(frame)),
          backwards_(origin.direction == Direction::backwards) {
        const std::span callers = std::span(origin.stack).subspan(frame + 1);
        position_.scope = callers.front().scope;
        filter_.addresses = statement_addresses(program_, callers);
        if (frame_.inlined)
            filter_.addresses.push_back(program_.scopes()[*frame_.scope].entry);
    }

    Decision judge(const InstructionEvent& event) override {
        if (!event.on_arm)
            return Decision::stop;
        const Activation::Place place = activation_.follow(event);
        if (place != Activation::Place::here || !frame_.inlined)
            return place == Activation::Place::caller ? Decision::stop : Decision::pass;
        const symbols::Scope& scope = program_.scopes()[*frame_.scope];
        if (backwards_ && event.address == scope.entry) {
            position_.statement = scope.call_site;
            return Decision::stop;
        }
        // The compiler mingles an inlined function's instructions with its caller's, so wait for a whole statement.
        const auto statement = statement_shown(program_, event.address);
        if (!statement || is_within(program_, scope_of_statement(program_, event.address), frame_.scope))
            return Decision::pass;
        position_.statement = statement;
        return Decision::stop;
    }

private:
    const symbols::ArmProgram& program_;
    Activation activation_;
    symbols::StackFrame frame_;
    bool backwards_;
};

/// A step ends at a statement whose line is not that of the statement before, or that begins a function's body. That
/// does not depend on the direction, so a step back undoes a step forwards.
class LineRule final : public StepRule {
public:
    LineRule(const StepOrigin& origin, bool over_calls)
        : StepRule({.whole_arm = true}), project_(origin.debuggee.project()), direction_(origin.direction) {
        if (origin.stack.empty())
            return;
        const symbols::StackFrame& top = origin.stack.front();
        line_ = top.location;
        scope_ = top.scope;
        if (over_calls) {
            activation_.emplace(project_.arm, top);
            filter_ = {.addresses = statement_addresses(project_.arm, origin.stack), .levels = true};
        }
    }

    Decision judge(const InstructionEvent& event) override {
        if (!event.on_arm)
            return found_ ? Decision::enough : Decision::stop;
        const std::optional<InlinePosition> here = activation_ ? outer_statement(event) : statement(event.address);
        if (!here)
            return Decision::pass;
        const bool begins_body = begins_function_body(event.address);
        if (direction_ == Direction::forwards && here->statement == line_ && !begins_body)
            return Decision::pass;
        if (found_ && here->statement != position_.statement)
            return Decision::enough;
        position_ = *here;
        found_ = true;
        return direction_ == Direction::forwards || begins_body ? Decision::stop : Decision::maybe;
    }

private:
    [[nodiscard]] bool begins_function_body(std::uint32_t address) const {
        const auto function = project_.arm.real_scope_at(address);
        return function && project_.arm.after_prologue(*function) == address;
    }

    /// Prologues are passed over. So are assembly and the compiler's library, unless the step began in that file.
    [[nodiscard]] std::optional<InlinePosition> statement(std::uint32_t address) const {
        const symbols::ArmProgram& program = project_.arm;
        const auto line = statement_shown(program, address);
        const auto function = line ? program.real_scope_at(address) : std::nullopt;
        if (!function || (address >= program.scopes()[*function].entry && address < program.after_prologue(*function)))
            return std::nullopt;
        const bool foreign = function_of(program, *function).library || is_assembly(project_, line->file);
        return !foreign || (line_ && line_->file == line->file) ? std::optional(InlinePosition{line}) : std::nullopt;
    }

    /// A statement of a function that is inlined into this one counts as part of the line that calls it.
    std::optional<InlinePosition> outer_statement(const InstructionEvent& event) {
        const symbols::ArmProgram& program = project_.arm;
        const Activation::Place place = activation_->follow(event);
        if (place == Activation::Place::callee)
            return std::nullopt;
        if (place == Activation::Place::caller)
            scope_ = program.scope_at(event.address);
        std::optional<InlinePosition> here = statement(event.address);
        if (!here)
            return std::nullopt;
        std::optional<ScopeId> scope = scope_of_statement(program, event.address);
        while (!is_within(program, scope_, scope) && program.scopes()[*scope].inlined()) {
            here->statement = program.scopes()[*scope].call_site;
            scope = here->scope = program.scopes()[*scope].parent;
        }
        scope_ = scope;
        return here;
    }

    const symbols::Project& project_;
    Direction direction_;
    std::optional<symbols::SourceLocation> line_;
    std::optional<ScopeId> scope_;
    std::optional<Activation> activation_;
    bool found_ = false;
};

/// Stops where a line of batari Basic begins, with the stack no deeper than `level`.
class BasicLineRule final : public StepRule {
public:
    BasicLineRule(const symbols::DasmProgram& program, std::uint32_t level) : program_(program), level_(level) {}

    Decision judge(const InstructionEvent& event) override {
        const bool begins = event.rom_offset && program_.begins_basic_line(*event.rom_offset);
        return begins && event.level >= level_ ? Decision::stop : Decision::pass;
    }

private:
    const symbols::DasmProgram& program_;
    std::uint32_t level_;
};

/// Null unless the step is one of a batari Basic program. From the library's code, any line will do.
StepRulePointer basic_line_rule(const StepOrigin& origin, bool over_calls) {
    const symbols::DasmProgram& program = origin.debuggee.project().dasm;
    if (!program.basic_file() || !origin.stack.empty())
        return nullptr;
    const core::Console& console = origin.debuggee.console();
    const auto offset = rom_offset_of(console, console.cpu().pc);
    const symbols::DasmLine* line = offset ? program.line_at(*offset) : nullptr;
    const bool in_basic = line && line->location.file == program.basic_file();
    return std::make_unique<BasicLineRule>(program, over_calls && in_basic ? console.cpu().sp : 0);
}

StepRulePointer over_6507_rule(const StepOrigin& origin) {
    const core::Console& console = origin.debuggee.console();
    const core::CpuRegisters& cpu = console.cpu();
    if (!console.between_instructions())
        return instruction_rule(1, true);
    if (origin.direction == Direction::forwards && is_jsr(console.peek(cpu.pc)))
        return std::make_unique<ReturnRule>(cpu.sp, console.peek(cpu.pc), cpu.pc + jsr_length);
    if (origin.direction == Direction::backwards && is_jsr(console.peek(cpu.pc - jsr_length)))
        return std::make_unique<BackOverJsrRule>(cpu.sp);
    return instruction_rule(1, true);
}

bool has_c_lines(const symbols::Project& project) {
    return std::ranges::any_of(project.arm.functions(), [&project](const symbols::Function& function) {
        return function.declared && !function.library && !is_assembly(project, function.declared->file);
    });
}

} // namespace

StepRulePointer instruction_rule(std::int64_t count, bool only_6507) {
    return std::make_unique<InstructionRule>(count, only_6507);
}

StepRulePointer over_instruction_rule(const StepOrigin& origin) {
    if (origin.stack.empty())
        return over_6507_rule(origin);
    const symbols::StackFrame& top = origin.stack.front();
    if (top.cfa && top.scope && origin.stack.size() > 1)
        return std::make_unique<OverCalleeRule>(origin);
    const bool forwards = origin.direction == Direction::forwards;
    const std::uint32_t call = forwards ? top.pc : top.pc - bl_length;
    if (decode_arm(origin.debuggee.console(), origin.debuggee.project().arm, call).call)
        return std::make_unique<OverBlRule>(origin, forwards ? call + bl_length : call);
    return instruction_rule(1, false);
}

StepRulePointer line_rule(const StepOrigin& origin) {
    if (StepRulePointer rule = basic_line_rule(origin, false))
        return rule;
    if (!has_c_lines(origin.debuggee.project()))
        return instruction_rule(1, false);
    return std::make_unique<LineRule>(origin, false);
}

StepRulePointer over_line_rule(const StepOrigin& origin) {
    if (StepRulePointer rule = basic_line_rule(origin, true))
        return rule;
    if (origin.stack.empty() || !has_c_lines(origin.debuggee.project()))
        return over_instruction_rule(origin);
    return std::make_unique<LineRule>(origin, true);
}

StepRulePointer out_rule(const StepOrigin& origin, int frame, std::optional<core::Moment> cpu_call) {
    const core::Console& console = origin.debuggee.console();
    if (origin.stack.empty()) {
        if (console.in_arm_call())
            return instruction_rule(1, true);
        if (origin.direction == Direction::backwards)
            return std::make_unique<CallerRule>(console.cpu().sp, cpu_call);
        return std::make_unique<ReturnRule>(console.cpu().sp + 1, console.peek(console.cpu().pc), std::nullopt);
    }
    const auto in_c = [&origin](const symbols::StackFrame& one) { return is_in_c(origin.debuggee.project(), one); };
    const std::span callers = std::span(origin.stack).subspan(frame + 1);
    if (callers.empty() || (in_c(origin.stack.at(frame)) && std::ranges::none_of(callers, in_c)))
        return instruction_rule(1, true);
    return std::make_unique<OutRule>(origin, frame);
}

StepRulePointer place_rule(std::vector<CodeSite> sites) {
    return std::make_unique<PlaceRule>(std::move(sites));
}

} // namespace armillary::control
