#pragma once

#include "debugger/control/breakpoints/breakpoint.hpp"

/// What the names in a breakpoint's expressions refer to. These throw RequestError.
namespace armillary::control {

/// Evaluating an expression is not enough to check it, since `&&` and `?:` pass over some of its names.
void require_known_names(const Operand& expression, const symbols::ExpressionContext& context);

/// A trigger on an expression's value. If that uses locals of the context's frame, it is tied to their function.
OnChange change_of(const Operand& expression, const symbols::ExpressionContext& context);

/// Gives a breakpoint a condition, or none if it is empty. A name in that, or in a logpoint's message, which is
/// unknown at the breakpoint is refused now, not when the breakpoint is hit.
void set_condition(Breakpoint& breakpoint, const Operand& condition, Debuggee& debuggee);

} // namespace armillary::control
