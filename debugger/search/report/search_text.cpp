// A search's report in plain words.
#include "base/formatting.hpp"
#include "debugger/search/report/search_report.hpp"
#include "debugger/symbols/project.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace armillary::search {
namespace {

/// Its later lines are indented by as much as `lead` takes.
std::string paragraph(std::string_view lead, std::string_view words, std::size_t columns) {
    std::string text;
    for (const std::string& line : wrapped(words, columns - lead.size()))
        text += fmt::format("{:{}}{}\n", text.empty() ? lead : "", lead.size(), line);
    return text;
}

std::string blame_in_words(const Finding::Blame& line, const symbols::SourceFiles& sources) {
    std::string text =
        line.location ? fmt::format("{} in {}", sources.describe(*line.location), line.function) : line.function;
    if (line.clocks > 0)
        text += ": " + counted(line.clocks, line.on_arm ? "clock" : "cycle");
    if (line.clocks != line.typical_clocks)
        text += fmt::format(", usually {}", grouped(line.typical_clocks));
    return line.location ? fmt::format("{}   {}", text, squeezed(sources.text(*line.location))) : text;
}

std::string function_in_words(const CauseName& cause) {
    return cause.callers.empty() ? cause.function : fmt::format("{} > {}", cause.callers, cause.function);
}

std::string causes_in_words(const std::vector<CauseName>& causes) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const CauseName& cause : std::span(causes).first(std::min(causes.size(), most_named)))
        names.push_back(fmt::format("{}{}{}", cause.hazard.empty() ? kind_name(cause.kind) : cause.hazard,
                                    cause.function.empty() ? "" : " in ", function_in_words(cause)));
    if (causes.size() > most_named)
        names.push_back(fmt::format("and {} more", causes.size() - most_named));
    return fmt::format("{}.", fmt::join(names, ", "));
}

std::string coverage_in_words(const SearchReport& report, bool on_arm) {
    constexpr std::size_t most_named = 24;
    const profile::CodeRuns& runs = report.search.totals().runs;
    const std::string instructions = counted(std::ssize(on_arm ? runs.arm : runs.cpu), "instruction");
    std::vector<std::string_view> never;
    std::int64_t routines = 0;
    for (const profile::Coverage::Routine& routine : report.coverage.routines) {
        routines += routine.on_arm == on_arm ? 1 : 0;
        if (routine.on_arm == on_arm && routine.entries == 0)
            never.push_back(routine.name);
    }
    if (routines == 0)
        return fmt::format("{} ran. With no {} there is no telling what did not.", instructions,
                           on_arm ? "ELF" : "listing");
    std::int64_t lines = 0;
    std::int64_t lines_run = 0;
    for (const auto& [location, hits] : report.coverage.lines) {
        if ((report.project.sources.language(location.file) == symbols::Language::c) == on_arm) {
            ++lines;
            lines_run += hits > 0 ? 1 : 0;
        }
    }
    std::string text =
        fmt::format("{} of {} ran, and {} of {}.", grouped(routines - std::ssize(never)),
                    counted(routines, on_arm ? "function" : "routine"), grouped(lines_run), counted(lines, "line"));
    if (!never.empty())
        text += fmt::format(
            " Never ran: {}{}.", fmt::join(std::span(never).first(std::min(never.size(), most_named)), ", "),
            never.size() > most_named ? fmt::format(", and {} more (see --json)", never.size() - most_named) : "");
    return text;
}

std::string effort_in_words(const SearchReport& report) {
    const SearchTotals& totals = report.search.totals();
    const SearchOptions& options = report.search.options();
    const double rate = static_cast<double>(totals.frames) / std::max(totals.seconds, 0.001);
    return fmt::format("{}{} from frame {} in {:.1f} s, {} a second with {}; search seed {}.{}",
                       counted(totals.frames, "frame"), options.at_random ? " of random play" : "",
                       report.search.origin().first_frame, totals.seconds, grouped(std::llround(rate)),
                       counted(options.jobs, "job"), options.seed, report.interrupted ? " It was interrupted." : "");
}

} // namespace

std::int64_t SearchReport::count(CauseKind kind) const {
    return std::ranges::count(findings.confirmed, kind, [](const Finding& finding) { return finding.cause.kind; });
}

std::string SearchReport::headline() const {
    const std::string played = counted(search.totals().frames, "frame");
    const auto at_least = [this](auto... kinds) {
        return (std::ranges::count(findings.left_out, kinds, &CauseName::kind) + ...) > 0 ? "at least " : "";
    };
    const std::string hazards =
        count(CauseKind::hazard) > 0 ? at_least(CauseKind::hazard) + counted(count(CauseKind::hazard), "hazard") : "";
    if (overruns() > 0)
        return fmt::format("OVERRUNS: found {}{}{} in {} of play.", at_least(CauseKind::late, CauseKind::too_long),
                           counted(overruns(), "cause"), hazards.empty() ? "" : ", and " + hazards + ",", played);
    if (search.totals().frames_judged == 0)
        return fmt::format("NO VERDICT: {} of play did not get past start-up{}.", played,
                           hazards.empty() ? "" : ", but found " + hazards);
    const bool known =
        std::ranges::any_of(findings.known, [](const CauseName& each) { return each.kind <= CauseKind::too_long; });
    return fmt::format("Found no {}overrun{} in {} of play. Other play may still cause one.", known ? "new " : "",
                       hazards.empty() ? "" : ", but " + hazards + ",", played);
}

std::string SearchReport::text(std::size_t columns) const {
    std::string all = paragraph("", headline(), columns);
    for (std::size_t index = 0; index < findings.confirmed.size(); ++index) {
        const Finding& finding = findings.confirmed[index];
        const std::string number = fmt::format("{}. ", index + 1);
        const std::string indent(number.size(), ' ');
        all += "\n" + paragraph(number,
                                finding.text + (finding.minimal ? "." : ". Its input may have more than it needs."),
                                columns);
        const bool grew = !finding.blame.empty() && finding.blame.front().clocks > finding.blame.front().typical_clocks;
        if (grew && finding.overruns() && !finding.cause.function.empty())
            all += paragraph(indent, fmt::format("What grew, in {}:", function_in_words(finding.cause)), columns);
        else if (!finding.blame.empty() && finding.cause.hazard.empty())
            all += indent + (grew ? "What grew:\n" : "Nothing grew. What costs most:\n");
        for (const Finding::Blame& line : finding.blame)
            all += cut_to(indent + "  " + blame_in_words(line, project.sources), columns) + "\n";
        if (!saved[index].command.empty())
            all += indent + saved[index].command + "\n";
    }

    all += "\n";
    const auto row = [&](std::string_view heading, const std::string& words) {
        all += paragraph(fmt::format("{:13}", heading), words, columns);
    };
    if (!findings.known.empty())
        row("In baseline", causes_in_words(findings.known));
    if (!findings.left_out.empty())
        row("Not followed", causes_in_words(findings.left_out));
    if (!findings.unconfirmed.empty())
        row("Unconfirmed", causes_in_words(findings.unconfirmed));
    if (const auto frame = search.totals().earlier_overrun)
        row("Before", fmt::format("The given input overruns in frame {}, which is no finding of this search.", *frame));
    row("Played", effort_in_words(*this));
    if (!search.totals().runs.arm.empty())
        row("ARM", coverage_in_words(*this, true));
    row("6507", coverage_in_words(*this, false));
    return all;
}

} // namespace armillary::search
