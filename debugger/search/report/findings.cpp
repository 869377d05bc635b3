#include "debugger/search/report/findings.hpp"

#include "base/formatting.hpp"
#include "core/tv/frame.hpp"
#include "debugger/profile/profiler.hpp"
#include "debugger/symbols/project.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::search {
namespace {

struct NamedLead {
    CauseName name;
    Lead lead;
};

/// One run of a lead's input under the profiler, on a console that the search has never touched.
class Replay {
public:
    Replay(const Search& search, const symbols::Project& project, const NamedLead& named)
        : origin_(search.origin()), proper_scanlines_(search.totals().proper_scanlines), console_(origin_.console()),
          profiler_(project,
                    {.last_startup_frame = origin_.last_startup_frame, .timeline_frames = 1, .detail_bytes = 0}),
          finding_{.cause = named.name,
                   .input = origin_.input_with(named.lead.path),
                   .met_after = named.lead.met_after,
                   .grew_most = named.lead.worst.blamed},
          frame_(origin_.last_frame_of(named.lead.path)), missed_(named.lead.worst.deadline),
          blamed_on_arm_(named.lead.worst.blamed.on_arm) {
        profiler_.attach(console_, origin_.mid_frame);
    }

    /// Nothing if the frame is not as the lead says, or `goes_on` stopped it.
    std::optional<Finding> confirm(const std::function<bool()>& goes_on) {
        if (!run_through(frame_, goes_on) || profiler_.frame(frame_) == nullptr)
            return std::nullopt;
        finding_.frame = *profiler_.frame(frame_);
        if (!finding_.cause.hazard.empty())
            return describe_hazard() ? std::optional(finding_) : std::nullopt;
        const profile::Selection usual = work_at_fault();
        profile::Selection own = usual;
        own.frames = profile::Selection::Frames::last;
        const profile::Breakdown costs = profiler_.breakdown(own);
        // It takes some frames to tell a game's proper length, and what its code usually costs.
        constexpr int frames_to_judge_by = 30;
        if (!run_through(std::max(origin_.first_frame, origin_.last_startup_frame) + frames_to_judge_by, goes_on))
            return std::nullopt;
        if (!describe_timing(profiler_.verdict()))
            return std::nullopt;
        if (finding_.cause.kind != CauseKind::too_short)
            blame(costs, profiler_.breakdown(usual));
        return finding_;
    }

private:
    bool run_through(std::int64_t frame, const std::function<bool()>& goes_on) {
        while (console_.frame_number() <= frame) {
            if (!goes_on())
                return false;
            console_.set_input(finding_.input.at(console_.frame_number()));
            console_.run_frame();
            profiler_.frame_ended();
        }
        return true;
    }

    bool describe_hazard() {
        const profile::HazardRow* found = nullptr;
        for (const profile::HazardRow& row : profiler_.hazards())
            if (row.name == finding_.cause.hazard && !row.excused && row.last_frame == frame_ &&
                (!found || (row.location && row.location->line == finding_.cause.line)))
                found = &row;
        if (!found)
            return false;
        finding_.text = fmt::format("Frame {} has a {}: {}", frame_, kind_name(finding_.cause.kind), found->text);
        if (found->location)
            finding_.blame.push_back({{found->location, found->function}, found->on_arm});
        return true;
    }

    /// The one that the lead missed, or else the tightest in its phase; null if there is none.
    [[nodiscard]] const profile::Deadline* deadline_at_fault() const {
        for (const profile::Deadline& each : finding_.frame.deadlines)
            if (each.late() && each.key() == missed_)
                return &each;
        const profile::Deadline* deadline = nullptr;
        for (const profile::Deadline& each : finding_.frame.deadlines)
            if (profile::phase_key(each.phase) == finding_.cause.phase &&
                (!deadline || each.slack() < deadline->slack()))
                deadline = &each;
        return deadline;
    }

    /// Work in another part of the frame cannot make a deadline late, however much it has grown.
    [[nodiscard]] profile::Selection work_at_fault() const {
        const profile::Deadline* deadline = deadline_at_fault();
        if (!deadline || deadline->stretch)
            return {};
        return {.call = std::min(static_cast<int>(deadline->first_call) + 1, profile::Selection::max_call),
                .further_calls = static_cast<int>(deadline->call_count) - 1,
                .cpu_deadline = deadline->key()};
    }

    bool describe_timing(const profile::Verdict& verdict) {
        const profile::FrameSummary& frame = finding_.frame;
        const profile::FrameState state = verdict.state_of(frame);
        const profile::Deadline* deadline = deadline_at_fault();
        // Where most frames are too long, as after a switch to 50 Hz, the replay cannot tell the game's own length.
        const bool stays_long = verdict.steady_scanlines > verdict.expected_scanlines;
        const std::string lines = fmt::format(
            "{} lines, not {}{}", frame.scanlines, stays_long ? proper_scanlines_ : verdict.expected_scanlines,
            stays_long && frame.scanlines == verdict.steady_scanlines ? ", like most with this input" : "");
        switch (finding_.cause.kind) {
        case CauseKind::late:
            if (state == profile::FrameState::late && deadline && deadline->late())
                finding_.text = fmt::format("Frame {} is late in {} by {}{}", frame_, phase_in_words(*deadline),
                                            margin_in_words(*deadline, verdict.assumed),
                                            frame.scanlines != verdict.expected_scanlines ? ", and has " + lines : "");
            break;
        case CauseKind::too_long:
            if (state == profile::FrameState::too_long || state == profile::FrameState::late)
                finding_.text = fmt::format("Frame {} has {}{}", frame_, lines,
                                            frame.scanlines == core::Frame::max_scanlines ? ": it sees no VSYNC" : "");
            break;
        case CauseKind::too_short:
            if (frame.scanlines < verdict.expected_scanlines)
                finding_.text = fmt::format("Frame {} has only {}, so the picture jumps", frame_, lines);
            break;
        default:
            if (state == profile::FrameState::late || state == profile::FrameState::too_long ||
                (!deadline && !frame.deadlines.empty()))
                break;
            finding_.text = deadline
                                ? fmt::format("Frame {0}, the tightest in {2} that fits, has {1} to spare", frame_,
                                              margin_in_words(*deadline, verdict.assumed), phase_in_words(*deadline))
                                : fmt::format("Frame {}, the busiest that fits, waits for no timer", frame_);
            if (frame.tightest_stretch)
                finding_.text +=
                    fmt::format(", and {} at its tightest bus call", counted(frame.tightest_stretch->slack(), "clock"));
            blamed_on_arm_ = deadline ? deadline->has_arm_work() : frame.arm_clocks > 0;
        }
        return !finding_.text.empty();
    }

    static std::string phase_in_words(const profile::Deadline& deadline) {
        return deadline.phase == profile::Phase::picture && !deadline.stretch ? "the picture"
                                                                              : std::string(deadline.name());
    }

    static std::string margin_in_words(const profile::Deadline& deadline, const profile::Assumptions& assumed) {
        const profile::BudgetFigures figures(deadline, assumed);
        const bool in_doubt = deadline.has_arm_work() && std::abs(deadline.headroom()) <= profile::model_doubt;
        return fmt::format("{} ({:.1f} scanlines{})", counted(std::abs(figures.slack), figures.unit),
                           std::abs(static_cast<double>(deadline.slack_cycles)) / core::cycles_per_line,
                           in_doubt ? "; too close to be sure" : "");
    }

    /// The lines that grew most or, in a game whose frames are all alike, those that cost most.
    void blame(const profile::Breakdown& frame, const profile::Breakdown& steady) {
        const auto excess_over = [&](const profile::Breakdown& usual) {
            return blamed_on_arm_ ? profile::excess_lines(frame, usual) : profile::excess_lines(frame.cpu, usual.cpu);
        };
        std::vector<profile::ExcessLine> lines = excess_over(steady);
        constexpr int telling_share = 50;
        const std::int64_t whole = blamed_on_arm_ ? frame.total.clocks() : frame.cpu.total.work_cycles();
        const auto growth = [](const profile::ExcessLine& line) { return line.clocks - line.typical_clocks; };
        if (lines.empty() || growth(lines.front()) * telling_share * telling_share < whole) {
            profile::Breakdown nothing{.frames = 2, .cpu = {.frames = 2}};
            lines = excess_over(nothing);
            for (profile::ExcessLine& line : lines)
                line.typical_clocks = line.clocks;
        } else {
            std::erase_if(lines, [&, most = growth(lines.front())](const auto& line) {
                return growth(line) * telling_share < most;
            });
        }
        constexpr std::size_t most_lines = 3;
        for (const profile::ExcessLine& line : std::span(lines).first(std::min(lines.size(), most_lines)))
            finding_.blame.push_back({line, blamed_on_arm_});
    }

    const Origin& origin_;
    int proper_scanlines_;
    core::Console console_;
    profile::Profiler profiler_;
    Finding finding_;
    std::int64_t frame_;
    std::optional<profile::DeadlineKey> missed_;
    bool blamed_on_arm_;
};

/// Leads come gravest first, so the first of each name is its worst.
std::vector<NamedLead> one_for_each_name(const std::vector<Lead>& leads, const SearchTotals& totals,
                                         const symbols::Project& project) {
    std::vector<NamedLead> named;
    for (const Lead& lead : leads) {
        const auto name = name_cause(lead.worst, totals, project);
        const auto same = [&name](const NamedLead& each) {
            return each.name.is_like(*name) && each.name.line == name->line;
        };
        // A frame that waits for no timer is the tightest only if all are like that.
        const bool outranked = name && name->kind == CauseKind::tightest && name->phase.empty() && !named.empty() &&
                               named.back().name.kind == CauseKind::tightest;
        if (name && !outranked && std::ranges::none_of(named, same))
            named.push_back({*name, lead});
    }
    return named;
}

/// Lines move between builds. Hazards that kept theirs are paired first, so that the one left over is the new one.
std::vector<CauseName> take_known(std::vector<NamedLead>& leads, std::vector<CauseName> known) {
    std::vector<CauseName> met;
    for (const bool same_line : {true, false}) {
        std::erase_if(leads, [&](const NamedLead& each) {
            const auto match = std::ranges::find_if(known, [&](const CauseName& old) {
                return old.kind != CauseKind::tightest && old.is_like(each.name) &&
                       (!same_line || old.line == each.name.line);
            });
            if (match == known.end())
                return false;
            if (!match->hazard.empty())
                known.erase(match);
            met.push_back(each.name);
            return true;
        });
    }
    return met;
}

} // namespace

std::string Finding::input_text() const {
    const std::int64_t next = frame.number + 1;
    const std::string end = input.at(next) == input.at(frame.number) ? fmt::format("{} -reset\n", next) : "";
    return fmt::format("{}{}# {}.\n", input.text(), end, text);
}

Findings follow_up(Search& search, const std::vector<Lead>& leads, const symbols::Project& project,
                   std::vector<CauseName> known, const Poll& poll) {
    constexpr int most_of_a_kind = 5;
    Findings findings;
    std::vector<NamedLead> named = one_for_each_name(leads, search.totals(), project);
    findings.known = take_known(named, std::move(known));
    std::map<CauseKind, int> counts;
    std::vector<NamedLead> chosen;
    std::vector<Lead> trimmed;
    for (const NamedLead& each : named) {
        if (++counts[each.name.kind] > most_of_a_kind) {
            findings.left_out.push_back(each.name);
            continue;
        }
        chosen.push_back(each);
        trimmed.push_back(each.lead);
    }
    const std::vector<bool> minimal = search.trim(trimmed, poll);

    bool wanted = true;
    const auto goes_on = [&] { return wanted = wanted && poll(search.progress()); };
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        std::optional<Finding> finding = Replay(search, project, {chosen[index].name, trimmed[index]}).confirm(goes_on);
        if (finding)
            finding->minimal = minimal[index];
        else // Cutting may have left too few ordinary frames to tell the game's proper length by.
            finding = Replay(search, project, chosen[index]).confirm(goes_on);
        if (finding)
            findings.confirmed.push_back(std::move(*finding));
        else
            (wanted ? findings.unconfirmed : findings.left_out).push_back(chosen[index].name);
    }
    return findings;
}

} // namespace armillary::search
