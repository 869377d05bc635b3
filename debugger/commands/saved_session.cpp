#include "debugger/commands/saved_session.hpp"

#include "debugger/commands/breakpoint_syntax.hpp"
#include "debugger/commands/prompt.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace armillary::commands {
namespace {

using Json = nlohmann::ordered_json;

struct Saved {
    std::string layout;
    std::vector<control::BreakRequest> breakpoints;
    std::vector<symbols::Expression> watches;
    std::vector<control::CycleTimer> timers;
    std::vector<std::string> history;
};

control::BreakRequest read_request(const Json& saved, const symbols::ExpressionContext& context) {
    const std::string where = saved.value("where", "");
    control::BreakRequest request = parse_trigger(saved.at("kind").get<std::string>(), Arguments(where), context);
    if (auto* change = std::get_if<control::OnChange>(&request.trigger))
        change->function = saved.value("function", "");
    request.condition.text = saved.value("condition", "");
    request.enabled = saved.value("enabled", true);
    if (saved.contains("log"))
        request.log = {saved.at("log").get<std::string>()};
    return request;
}

Json write_request(const control::BreakRequest& request) {
    Json saved{{"kind", trigger_kind(request)},
               {"where", trigger_text(request)},
               {"condition", request.condition.text},
               {"function", request.on<control::OnChange>() ? request.on<control::OnChange>()->function : ""},
               {"enabled", request.enabled}};
    if (request.log)
        saved["log"] = request.log->text;
    return saved;
}

Json parse_session(std::string_view text) {
    constexpr int deepest = 16;
    Json saved = Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
        return depth <= deepest ? true : throw SavedSessionError("it is nested too deeply");
    });
    if (const auto version = saved.at("version").get<std::int64_t>(); version > saved_session_version)
        throw SavedSessionError(fmt::format("it is of format {}, from a newer Armillary", version));
    return saved;
}

std::string session_text(const Json& saved) {
    return saved.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Their items, without those that we removed, and with those that we added.
Json merged_list(const Json& base, const Json& ours, const Json& theirs) {
    if (theirs == base)
        return ours;
    const auto holds = [](const Json& list, const Json& item) {
        return std::find(list.begin(), list.end(), item) != list.end();
    };
    Json merged = Json::array();
    for (const Json& item : theirs)
        if (holds(ours, item) || !holds(base, item))
            merged.push_back(item);
    for (const Json& item : ours)
        if (!holds(base, item) && !holds(merged, item))
            merged.push_back(item);
    return merged;
}

Saved read_saved(std::string_view text, const symbols::ExpressionContext& context) {
    const Json saved = parse_session(text);
    Saved result{.layout = saved.value("layout", ""), .history = saved.value("history", std::vector<std::string>{})};
    for (const Json& breakpoint : saved.value("breakpoints", Json::array()))
        result.breakpoints.push_back(read_request(breakpoint, context));
    for (const std::string& watch : saved.value("watches", std::vector<std::string>{}))
        result.watches.emplace_back(watch);
    for (const Json& timer : saved.value("timers", Json::array())) {
        const std::string from = timer.at("from");
        const std::string to = timer.at("to");
        result.timers.push_back(
            {.from = parse_code_location(Arguments(from)), .to = parse_code_location(Arguments(to))});
    }
    return result;
}

} // namespace

std::string save_session(Prompt& prompt) {
    const control::Session& session = prompt.session();
    Json breakpoints = Json::array();
    for (const control::Breakpoint& breakpoint : session.breakpoints())
        if (!breakpoint.request.temporary)
            breakpoints.push_back(write_request(breakpoint.request));
    Json watches = Json::array();
    for (const symbols::Expression& watch : session.watches())
        watches.push_back(watch.text());
    Json timers = Json::array();
    for (const control::CycleTimer& timer : session.timers_as_set())
        timers.push_back({{"from", location_text(timer.from)}, {"to", location_text(timer.to)}});
    const Json saved{{"version", saved_session_version},
                     {"layout", session.layout()},
                     {"breakpoints", breakpoints},
                     {"watches", watches},
                     {"timers", timers},
                     {"history", prompt.history()}};
    return session_text(saved);
}

std::string merge_sessions(std::string_view base, std::string_view ours, std::string_view theirs) {
    try {
        const Json before = base.empty() ? Json::object() : parse_session(base);
        const Json other = parse_session(theirs);
        Json merged = parse_session(ours);
        if (merged.at("layout") == before.value("layout", ""))
            merged["layout"] = other.value("layout", "");
        for (const char* list : {"breakpoints", "watches", "timers", "history"})
            merged[list] =
                merged_list(before.value(list, Json::array()), merged.at(list), other.value(list, Json::array()));
        return session_text(merged);
    } catch (const Json::exception&) {
        throw SavedSessionError("it is damaged");
    }
}

void restore_session(Prompt& prompt, std::string_view text) {
    control::Session& session = prompt.session();
    Saved saved;
    try {
        saved = read_saved(text, session.c_context());
    } catch (const Json::exception&) {
        throw SavedSessionError("it is damaged");
    } catch (const symbols::ExpressionError& error) {
        throw SavedSessionError(fmt::format("one of its watches is damaged: {}", error.what()));
    } catch (const control::RequestError& error) {
        throw SavedSessionError(fmt::format("one of its breakpoints or timers is damaged: {}", error.what()));
    }
    session.set_layout(std::move(saved.layout));
    for (const control::BreakRequest& request : saved.breakpoints) {
        const auto same = [&request, json = write_request(request)](const control::Breakpoint& one) {
            return !one.request.temporary && one.request.trigger.index() == request.trigger.index() &&
                   write_request(one.request) == json;
        };
        if (session.breakpoints().size() < control::BreakpointList::max_count &&
            std::ranges::none_of(session.breakpoints(), same))
            session.add_pending_breakpoint(request);
    }
    session.set_watches(std::move(saved.watches));
    for (const control::CycleTimer& timer : saved.timers)
        if (const auto all = session.timers_as_set(); all.size() < control::CycleTimers::max_count &&
                                                      std::ranges::count(all, timer_places(timer), timer_places) == 0)
            session.add_pending_timer(timer.from, timer.to);
    for (const std::string& line : saved.history)
        prompt.remember(line);
}

} // namespace armillary::commands
