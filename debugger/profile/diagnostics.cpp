#include "debugger/profile/diagnostics.hpp"

#include "base/formatting.hpp"
#include "debugger/profile/profiler.hpp"

#include <fmt/format.h>

namespace armillary::profile {
namespace {

/// Nothing if the profiler no longer has the frame's detail.
std::optional<Breakdown> frame_costs(const Profiler& profiler, const Verdict& verdict, std::int64_t frame,
                                     Selection selection) {
    const bool is_worst = verdict.worst && verdict.worst->number == frame;
    selection.frames = is_worst ? Selection::Frames::worst : Selection::Frames::range;
    selection.first = selection.last = frame;
    Breakdown costs = profiler.breakdown(selection);
    return costs.frames > 0 ? std::optional(std::move(costs)) : std::nullopt;
}

/// Moves a diagnostic to the line whose cost grew most, if any did. `unit` is "clock" or "cycle".
void point_at_excess(Diagnostic& diagnostic, const std::vector<ExcessLine>& excess, std::string_view unit) {
    if (excess.empty() || !excess.front().location)
        return;
    diagnostic.location = excess.front().location;
    diagnostic.text += fmt::format("; this line grew most, to {} from the usual {}",
                                   counted(excess.front().clocks, unit), grouped(excess.front().typical_clocks));
}

void point_at_costliest(Diagnostic& diagnostic, const Breakdown& costs) {
    const std::vector<const LineRow*> lines = costs.hottest_lines();
    const auto line = std::ranges::find_if(lines, [](const LineRow* row) { return row->location.has_value(); });
    if (line == lines.end())
        return;
    diagnostic.location = (*line)->location;
    diagnostic.text += fmt::format("; this is the costliest line, at {}", counted((*line)->cost.clocks(), "clock"));
}

Diagnostic diagnose_deadline(const Profiler& profiler, const Verdict& verdict, const Budget& budget) {
    const Expense& blamed = budget.blame();
    const bool on_arm = blamed.processor == Culprit::arm;
    const std::string amount =
        on_arm ? counted(-budget.deadline.slack(), "clock") : counted(-budget.deadline.slack_cycles, "cycle");
    Diagnostic diagnostic{.name = "overrun",
                          .text = fmt::format("the {} overruns the {} in {} of {}, by {} in frame {}",
                                              culprit_name(blamed.processor), phase_name(budget.deadline.phase),
                                              grouped(budget.late), counted(verdict.frames, "frame"), amount,
                                              budget.frame)};
    const Selection spent = on_arm ? Selection{.call = std::min(blamed.call, Selection::max_call)}
                                   : Selection{.cpu_deadline = budget.deadline.key()};
    const auto costs = frame_costs(profiler, verdict, budget.frame, spent);
    if (costs && budget.grew) {
        const Breakdown usual = profiler.breakdown(spent);
        point_at_excess(diagnostic, on_arm ? excess_lines(*costs, usual) : excess_lines(costs->cpu, usual.cpu),
                        on_arm ? "clock" : "cycle");
    }
    if (costs && on_arm && !diagnostic.location)
        point_at_costliest(diagnostic, *costs);
    if (!diagnostic.location) {
        diagnostic.location = profiler.cpu_place(budget.deadline.wait).location;
        diagnostic.text += diagnostic.location ? "; this wait is reached too late" : "";
    }
    return diagnostic;
}

Diagnostic diagnose_length(const Profiler& profiler, const Verdict& verdict) {
    Diagnostic diagnostic{.name = "overrun",
                          .text = fmt::format("{} of {} had more than {} lines, though no deadline was missed",
                                              grouped(verdict.overruns.count - verdict.late.count),
                                              counted(verdict.frames, "frame"), verdict.expected_scanlines)};
    const FrameSummary& longest = *verdict.longest;
    if (longest.late())
        return diagnostic;
    diagnostic.text += fmt::format("; frame {} had {}", longest.number, longest.scanlines);
    if (const auto costs = frame_costs(profiler, verdict, longest.number, {})) {
        if (verdict.lengthened_by == Culprit::cpu)
            point_at_excess(diagnostic, excess_lines(costs->cpu, profiler.breakdown().cpu), "cycle");
        else
            point_at_costliest(diagnostic, *costs);
    }
    return diagnostic;
}

} // namespace

std::vector<Diagnostic> diagnose(const Profiler& profiler) {
    const Verdict verdict = profiler.verdict();
    std::vector<Diagnostic> all;
    for (const Budget& budget : verdict.budgets)
        if (budget.late > 0)
            all.push_back(diagnose_deadline(profiler, verdict, budget));
    if (verdict.overruns.count > verdict.late.count && verdict.longest)
        all.push_back(diagnose_length(profiler, verdict));
    for (const HazardRow& hazard : profiler.hazards())
        all.push_back(diagnose(hazard));
    return all;
}

Diagnostic diagnose(const HazardRow& hazard) {
    const std::string when =
        hazard.frames > 1 ? fmt::format("in {}, first in frame {}", counted(hazard.frames, "frame"), hazard.first_frame)
                          : fmt::format("in frame {}", hazard.first_frame);
    return {hazard.location, hazard.name, fmt::format("{} ({})", hazard.text, when), hazard.excused};
}

std::string diagnostic_line(const Diagnostic& diagnostic, const symbols::SourceFiles& sources,
                            const std::string& cartridge, const std::filesystem::path& folder) {
    std::string place = cartridge;
    if (diagnostic.location) {
        const std::filesystem::path& path = sources.path(diagnostic.location->file);
        const std::filesystem::path relative = path.lexically_relative(folder);
        const bool inside = !relative.empty() && *relative.begin() != "..";
        place = fmt::format(
            "{}:{}", path.empty() ? sources.name(diagnostic.location->file) : (inside ? relative : path).string(),
            diagnostic.location->line);
    }
    return fmt::format("{}: {}: {} [{}]", place, diagnostic.excused ? "note" : "warning", diagnostic.text,
                       diagnostic.name);
}

} // namespace armillary::profile
