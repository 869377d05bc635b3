#include "debugger/control/breakpoints/breakpoint_list.hpp"

#include "base/text.hpp"
#include "debugger/control/breakpoints/name_checks.hpp"
#include "debugger/control/breakpoints/value_watch.hpp"
#include "debugger/symbols/disassembly.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace armillary::control {
namespace {

using enum RequestError::Kind;

void resolve_hazard(Operand& name, Debuggee& debuggee) {
    name.text = lower_case(name.text);
    if (name.text == "uninitialised-read" && !debuggee.memory_check())
        throw RequestError(unavailable, "that is looked for only under --check-memory", name.column);
    if (!name.text.empty() && name.text != "all" &&
        std::ranges::find(hazard_names(), name.text) == hazard_names().end())
        throw RequestError(not_found, fmt::format("'{}' is not one of {}", name.text, fmt::join(hazard_names(), ", ")),
                           name.column);
}

void resolve_access(Breakpoint& breakpoint, const OnAccess& access, bool has_arm,
                    const symbols::ExpressionContext& context) {
    const Operand& name = access.memory.first;
    breakpoint.place = find_memory(context, has_arm, access.memory);
    breakpoint.reads = access.reads;
    breakpoint.writes = access.writes;
    if (breakpoint.place.space == symbols::AddressSpace::arm || access.memory.last || access.memory.space ||
        !symbols::find_register(name.text))
        return;

    // The TIA has one register for reads and another for writes at the same address.
    const auto is_named = [&](bool write) {
        return same_name(symbols::register_name(breakpoint.place.address, write), name.text);
    };
    breakpoint.reads &= is_named(false);
    breakpoint.writes &= is_named(true);
    if (!breakpoint.reads && !breakpoint.writes)
        throw RequestError(invalid, fmt::format("{} can only be {}", name.text, is_named(true) ? "written" : "read"),
                           name.column);
}

void resolve_watch(Breakpoint& breakpoint, const OnChange& change, Debuggee& debuggee) {
    const Operand& expression = change.expression;
    breakpoint.watched = parse_operand(expression);
    if (!change.function.empty()) {
        if (debuggee.project().arm.find_scopes(change.function).empty())
            throw RequestError(not_found, fmt::format("there is no function '{}'", change.function), expression.column);
        return;
    }
    value_of(expression, debuggee.global_context());
    require_known_names(expression, debuggee.global_context());
    if (!ValueWatch(debuggee, breakpoint).can_change())
        throw RequestError(invalid,
                           fmt::format("'{}' never changes; for the byte at an address, write *$80", expression.text),
                           expression.column);
}

Breakpoint resolve(const BreakRequest& request, Debuggee& debuggee, const symbols::ExpressionContext& context) {
    Breakpoint breakpoint{.request = request};
    if (const auto* location = request.on<CodeLocation>())
        breakpoint.sites = find_code(debuggee, *location);
    else if (const auto* change = request.on<OnChange>())
        resolve_watch(breakpoint, *change, debuggee);
    else if (const auto* access = request.on<OnAccess>())
        resolve_access(breakpoint, *access, debuggee.console().arm() != nullptr, context);
    else if (auto* hazard = std::get_if<OnHazard>(&breakpoint.request.trigger))
        resolve_hazard(hazard->name, debuggee);
    if (!request.condition.text.empty())
        breakpoint.condition = parse_operand(request.condition);
    if (request.log)
        breakpoint.message.emplace(*request.log);
    if (breakpoint.needs_profile())
        debuggee.set_profiling(true);
    return breakpoint;
}

Breakpoint resolved_or_pending(const BreakRequest& request, Debuggee& debuggee) {
    try {
        return resolve(request, debuggee, debuggee.global_context());
    } catch (const std::runtime_error& error) {
        return {.request = request, .problem = error.what()};
    }
}

/// Gives a request on a source line the number which that line has in the new build.
void follow_request(BreakRequest& request, const symbols::SourceFiles& before, const symbols::SourceFiles& after) {
    auto* location = std::get_if<LineLocation>(std::get_if<CodeLocation>(&request.trigger));
    if (!location)
        return;
    const auto old_files = before.find(location->file.text);
    const auto new_files = after.find(location->file.text);
    if (old_files.size() != 1 || new_files.size() != 1 || location->line > std::ssize(before.lines(old_files[0])))
        return;
    const auto& old_lines = before.lines(old_files[0]);
    const auto& new_lines = after.lines(new_files[0]);
    if (old_lines != new_lines) {
        location->line = symbols::follow_line(old_lines, location->line, new_lines);
        request.spelling.clear();
    }
}

} // namespace

const std::vector<std::string>& hazard_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all{std::string(profile::stack_hazard_name)};
        for (const auto& name : core::hazard_names())
            all.emplace_back(name);
        std::ranges::sort(all);
        return all;
    }();
    return names;
}

const Breakpoint& BreakpointList::add(const BreakRequest& request, Debuggee& debuggee,
                                      const symbols::ExpressionContext& context) {
    Breakpoint breakpoint = resolve(request, debuggee, context);
    set_condition(breakpoint, request.condition, debuggee);
    return insert(std::move(breakpoint));
}

const Breakpoint& BreakpointList::add_pending(const BreakRequest& request, Debuggee& debuggee) {
    return insert(resolved_or_pending(request, debuggee));
}

const Breakpoint& BreakpointList::insert(Breakpoint breakpoint) {
    if (all_.size() >= max_count)
        throw RequestError(unavailable, fmt::format("there are {} breakpoints already; delete some", max_count));
    breakpoint.id = next_id_++;
    return all_.emplace_back(std::move(breakpoint));
}

void BreakpointList::carry_over(Debuggee& debuggee, const symbols::Project& before) {
    for (Breakpoint& breakpoint : all_) {
        follow_request(breakpoint.request, before.sources, debuggee.project().sources);
        const int id = breakpoint.id;
        breakpoint = resolved_or_pending(breakpoint.request, debuggee);
        breakpoint.id = id;
    }
}

void BreakpointList::remove(int id) {
    std::erase_if(all_, [id](const Breakpoint& breakpoint) { return breakpoint.id == id; });
}

Breakpoint& BreakpointList::at(int id) {
    const auto found = std::ranges::find(all_, id, &Breakpoint::id);
    if (found == all_.end())
        throw RequestError(not_found, fmt::format("there is no breakpoint {}", id));
    return *found;
}

bool BreakpointList::any_active() const {
    return std::ranges::any_of(all_, &Breakpoint::active);
}

bool BreakpointList::needs_profile() const {
    return std::ranges::any_of(all_, &Breakpoint::needs_profile);
}

} // namespace armillary::control
