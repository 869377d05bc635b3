#include "frontend/commands/gate_flags.hpp"

#include "base/text.hpp"
#include "debugger/control/breakpoints/breakpoint_list.hpp"
#include "debugger/profile/report/json.hpp"
#include "debugger/symbols/user_file.hpp"
#include "frontend/cli/cartridge_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace armillary::frontend {
namespace {

std::vector<std::string> condition_names() {
    std::vector<std::string> names{"overrun", "hazard", "all"};
    names.insert(names.end(), control::hazard_names().begin(), control::hazard_names().end());
    return names;
}

void take_conditions(const std::string& list, profile::Demands& demands) {
    std::istringstream names(list + ",");
    for (std::string item; std::getline(names, item, ',');) {
        const std::string name = lower_case(squeezed(item));
        if (std::ranges::count(condition_names(), name) == 0)
            throw UsageError(fmt::format("'{}' is not one of {}", squeezed(item), fmt::join(condition_names(), ", ")));
        demands.no_overrun |= name == "overrun" || name == "all";
        demands.no_hazard |= name == "hazard" || name == "all";
        demands.no_slip |= name == "all";
        if (std::ranges::count(control::hazard_names(), name) > 0)
            demands.no_hazard_named.push_back(name);
    }
}

void take_min_slack(std::string_view text, profile::Demands& demands) {
    constexpr std::int64_t most = std::numeric_limits<int>::max();
    if (text.ends_with('%'))
        demands.min_slack_percent = parse_number(text.substr(0, text.size() - 1), 0, most);
    else
        demands.min_slack = parse_number(text, 0, most);
}

} // namespace

profile::Baseline read_profile(const std::filesystem::path& path) {
    const std::string text = symbols::read_text(path, largest_report);
    try {
        return profile::read_baseline(text);
    } catch (const profile::ProfileError& error) {
        throw symbols::FileError(path, error.what());
    }
}

void declare_fail_on(Flags& flags, profile::Demands& demands) {
    flags
        .option("--fail-on", "WHAT",
                "Fail on an overrun, a hazard, one kind by its name, or all, the 6507's slips too; may be repeated",
                [&demands](const std::string& list) { take_conditions(list, demands); })
        .choices = condition_names();
}

void GateFlags::declare(Flags& flags) {
    flags.group("Checks (exit status 1 if one fails)");
    declare_fail_on(flags, demands_);
    flags.option("--min-slack", "N", "Fail under N clocks to spare (cycles, with no ARM), or N% of the work",
                 [this](const std::string& text) { take_min_slack(text, demands_); });
    flags.option("--tolerate", "N", "Let N frames overrun, or have too little slack",
                 [this](const std::string& text) { tolerated_ = parse_number(text, 0, most_frames); });
    flags.file("--baseline", baseline_, "Let pass the hazards and as many overruns as this JSON profile has");
}

profile::Demands GateFlags::demands() const {
    profile::Demands demands = demands_;
    demands.tolerated_frames = tolerated_.value_or(0);
    if (!baseline_.empty())
        demands.baseline = read_profile(baseline_);
    // Either of these alone would check nothing, and so pass in silence.
    if (!demands.no_overrun && !demands.no_hazard && demands.no_hazard_named.empty() && !demands.wants_slack()) {
        demands.no_overrun = tolerated_ || demands.baseline;
        demands.no_hazard = demands.baseline.has_value();
    }
    return demands;
}

} // namespace armillary::frontend
