#include "debugger/control/breakpoints/name_checks.hpp"

#include "debugger/symbols/language/syntax.hpp"
#include "debugger/symbols/variables.hpp"

namespace armillary::control {
namespace {

void collect_names(const symbols::ExpressionNode& node, int column, std::vector<Operand>& names) {
    using Kind = symbols::ExpressionNode::Kind;
    const std::string prefix = node.kind == Kind::machine_name ? "@" : node.kind == Kind::global_name ? "::" : "";
    if (node.kind == Kind::name || !prefix.empty())
        names.push_back({prefix + std::string(node.text), column + node.column - 1});
    if (node.text != "sizeof")
        for (const symbols::ExpressionNode& operand : node.operands)
            collect_names(operand, column, names);
}

std::vector<Operand> names_in(const Operand& expression) {
    std::vector<Operand> names;
    collect_names(at_column(expression.column, [&] { return symbols::parse_expression(expression.text); }),
                  expression.column, names);
    return names;
}

/// Pretends that the ARM is at another instruction, so that names are looked up in that function.
class TargetAtPc final : public ForwardingTarget {
public:
    TargetAtPc(symbols::Target& target, std::uint32_t pc) : ForwardingTarget(target), pc_(pc) {}

    [[nodiscard]] std::uint32_t arm_register(int number) const override {
        return number == symbols::arm_pc ? pc_ : ForwardingTarget::arm_register(number);
    }

private:
    std::uint32_t pc_;
};

/// Games often have a `frame` of their own.
bool hides_machine_name(const symbols::ExpressionContext& context, std::string_view name) {
    return context.frame && context.target.named_value(std::string(name)) &&
           (symbols::find_global(context.project.arm, context.frame, context.target, name) ||
            !context.project.arm.find_scopes(name).empty());
}

/// Returns the names that hide one of the console's.
std::vector<std::string> check_names(const Operand& condition, const std::vector<CodeSite>& sites, Debuggee& debuggee) {
    if (sites.empty() && debuggee.console().arm())
        return {}; // it may be hit in any function
    std::vector<symbols::StackFrame> stack;
    if (const CodeSite site = sites.empty() ? CodeSite{} : sites.front(); site.processor == Processor::arm)
        stack =
            stack_at(debuggee.project().arm, TargetAtPc(debuggee.target(), site.address), {site.location, site.scope});
    const symbols::ExpressionContext context{debuggee.project(), debuggee.target(),
                                             stack.empty() ? nullptr : stack.data()};
    require_known_names(condition, context);
    std::vector<std::string> shadowing;
    for (const Operand& name : names_in(condition))
        if (hides_machine_name(context, name.text))
            shadowing.push_back(name.text);
    return shadowing;
}

} // namespace

void require_known_names(const Operand& expression, const symbols::ExpressionContext& context) {
    for (const Operand& name : names_in(expression)) {
        try {
            value_of(name, context);
        } catch (const RequestError& error) {
            if (std::string_view(error.what()).starts_with("unknown name") || name.text.starts_with('@'))
                throw;
        }
    }
}

OnChange change_of(const Operand& expression, const symbols::ExpressionContext& context) {
    OnChange change{prefer_register(context.project, expression)};
    if (!context.frame || !context.frame->scope)
        return change;
    const std::vector<Operand> names = names_in(change.expression);
    for (const symbols::Variable& local : symbols::local_variables(context.project.arm, *context.frame, context.target))
        if (std::ranges::find(names, local.name, &Operand::text) != names.end())
            change.function = context.frame->function;
    return change;
}

void set_condition(Breakpoint& breakpoint, const Operand& condition, Debuggee& debuggee) {
    const auto parsed = condition.text.empty() ? std::nullopt : std::optional(parse_operand(condition));
    std::vector<Operand> expressions = breakpoint.message ? breakpoint.message->expressions() : std::vector<Operand>{};
    if (parsed)
        expressions.push_back(condition);
    std::vector<std::string> shadowing;
    for (const Operand& expression : expressions)
        for (std::string& name : check_names(expression, breakpoint.sites, debuggee))
            if (std::ranges::find(shadowing, name) == shadowing.end())
                shadowing.push_back(std::move(name));
    breakpoint.shadowing_names = std::move(shadowing);
    breakpoint.condition = parsed;
    breakpoint.request.condition = condition;
}

} // namespace armillary::control
