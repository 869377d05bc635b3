#include "frontend/commands/commands.hpp"

#include "base/formatting.hpp"
#include "debugger/profile/report/json.hpp"
#include "debugger/symbols/user_file.hpp"
#include "frontend/cli/cartridge_flags.hpp"
#include "frontend/cli/terminal.hpp"
#include "frontend/commands/gate_flags.hpp"
#include "frontend/commands/search_outputs.hpp"
#include "frontend/host/interrupt.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::frontend {
namespace {

std::vector<search::CauseName> read_known_causes(const std::filesystem::path& path) {
    if (path.empty())
        return {};
    const std::string text = symbols::read_text(path, largest_report);
    try {
        return search::read_known_causes(text);
    } catch (const profile::ProfileError& error) {
        throw symbols::FileError(path, error.what());
    }
}

/// Shows progress, and turns Ctrl+C into an early end. What has been found by then is still replayed and reported.
class SearchWatch {
public:
    bool operator()(const search::SearchProgress& progress) {
        constexpr std::chrono::seconds trimming_after_interrupt{2};
        if (line_.due())
            line_.show("Searching: " + progress.text());
        if (!interrupted())
            return true;
        const auto now = std::chrono::steady_clock::now();
        interrupted_at_ = interrupted_at_.value_or(now);
        return progress.stage == search::SearchProgress::Stage::replaying ||
               (progress.stage == search::SearchProgress::Stage::trimming &&
                now < *interrupted_at_ + trimming_after_interrupt);
    }

private:
    StatusLine line_;
    std::optional<std::chrono::steady_clock::time_point> interrupted_at_;
};

class SearchCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "search"; }
    [[nodiscard]] std::string summary() const override {
        return "Play a cartridge in search of the worst frame that a player could cause";
    }

    void declare(Flags& flags) override {
        constexpr std::int64_t a_year = 365 * 24 * 3600;
        flags.number("--seconds", seconds_, 1, a_year, "Explore for this long (default 60, unless --frames is given)");
        flags.number("--frames", frames_, 1, most_frames, "Explore until this many frames have been played");
        flags.number("--jobs", jobs_, 1, search::most_jobs, "Play on this many threads (default: one for each core)");
        flags.number("--search-seed", seed_, 0, std::numeric_limits<std::int64_t>::max(),
                     "Seeds its choices (default 0); with --frames and --jobs 1, a search repeats exactly");
        flags.option("--controls", "LIST", "Work only these, as in 'joystick,reset', or all but some: 'no-select'",
                     [this](const std::string& list) { controls_ = controls_ ? *controls_ + "," + list : list; });
        flags.toggle("--random", at_random_, "Only play at random, to see what searching adds");
        flags.number("--startup", last_startup_frame_, 0, most_frames,
                     "Frames up to this one are start-up, and are not judged (default 10)");
        flags.group("Checks (exit status 1 if one fails)");
        declare_fail_on(flags, demands_);
        flags.file("--baseline", baseline_, "Pass over the causes in this JSON report of an earlier search or profile");
        outputs_.declare(flags);
        declare_cartridge_options(flags, options_);
    }

    int run() override {
        if (std::ranges::count(demands_.no_hazard_named, "uninitialised-read") > 0)
            throw UsageError("--fail-on: a search does not check memory; give a finding to 'profile --check-memory'");
        const CartridgeFile cartridge = read_cartridge(options_.rom);
        core::Console console = start_console(options_, cartridge);
        const symbols::Project project = load_symbols(options_, cartridge, console);
        search::Search search(origin(console), search_options(console));
        std::vector<search::CauseName> known = read_known_causes(baseline_);
        std::vector<std::filesystem::path> inputs = input_files(options_, cartridge, project);
        inputs.push_back(baseline_);
        outputs_.open(inputs);
        for (const std::string& note : project.notes)
            tell_user(note);

        catch_interrupts();
        const search::Findings findings = [&] {
            SearchWatch watch;
            return search::follow_up(search, search.explore(std::ref(watch)), project, std::move(known),
                                     std::ref(watch));
        }();
        const profile::Coverage coverage(search.totals().runs, project, search.totals().rom_size);
        search::SearchReport report{cartridge.name.filename().string(), search, project, findings, coverage};
        report.interrupted = interrupted();
        outputs_.deliver(report, options_);
        return check(report);
    }

private:
    [[nodiscard]] search::Origin origin(core::Console& console) const {
        core::InputLog input = unattended_input(options_, console);
        // A finding then replays by itself.
        if (!options_.state.empty())
            input.start = core::RunStart::of(console);
        const std::int64_t first_whole = first_whole_frame(console);
        const std::int64_t after_input =
            std::min(options_.input_log().last_frame_named().value_or(-1), most_frames) + 1;
        search::Origin origin = search::Origin::at(console, first_whole != console.frame_number(), std::move(input),
                                                   std::max(first_whole, after_input));
        origin.last_startup_frame = last_startup_frame_;
        return origin;
    }

    [[nodiscard]] search::SearchOptions search_options(const core::Console& console) const {
        constexpr std::int64_t default_seconds = 60;
        search::SearchOptions options{.controls = search::Controls::plugged_in(console.controller(core::Port::left),
                                                                               console.controller(core::Port::right)),
                                      .seed = static_cast<std::uint64_t>(seed_),
                                      .jobs = static_cast<int>(jobs_),
                                      .at_random = at_random_};
        if (seconds_ > 0 || frames_ == 0)
            options.time = std::chrono::seconds(seconds_ > 0 ? seconds_ : default_seconds);
        if (frames_ > 0)
            options.frames = frames_;
        try {
            if (controls_)
                options.controls = options.controls.narrowed(*controls_);
        } catch (const search::ControlsError& error) {
            throw UsageError(fmt::format("--controls: {}", error.what()));
        }
        return options;
    }

    [[nodiscard]] int check(const search::SearchReport& report) const {
        profile::Demands demands = demands_;
        // A baseline alone would check nothing, and so pass in silence.
        if (!baseline_.empty() && !demands.no_overrun && !demands.no_hazard && demands.no_hazard_named.empty())
            demands.no_overrun = demands.no_hazard = true;
        const auto forbids = [&demands](const search::CauseName& cause) {
            return !cause.hazard.empty() &&
                   demands.forbids({.name = cause.hazard, .slip = cause.kind == search::CauseKind::slip});
        };
        const auto& confirmed = report.findings.confirmed;
        const auto& left_out = report.findings.left_out;
        std::vector<std::string> failures;
        if (demands.no_overrun && report.overruns() > 0)
            failures.push_back(fmt::format("an overrun in frame {}", confirmed.front().frame.number));
        if (const auto first = std::ranges::find_if(confirmed, forbids, &search::Finding::cause);
            first != confirmed.end())
            failures.push_back(fmt::format("a hazard in frame {}: {}", first->frame.number, first->cause.hazard));
        else if (const auto other = std::ranges::find_if(left_out, forbids); other != left_out.end())
            failures.push_back(fmt::format("a hazard that was not followed up: {}", other->hazard));
        for (const std::string& failure : failures)
            tell_user("check failed: " + failure);
        return !failures.empty() ? exit_check_failed : report.interrupted ? exit_interrupted : exit_done;
    }

    CartridgeOptions options_;
    std::int64_t seconds_ = 0;
    std::int64_t frames_ = 0;
    std::int64_t jobs_ = search::all_jobs();
    std::int64_t seed_ = 0;
    std::int64_t last_startup_frame_ = profile::ProfilerOptions{}.last_startup_frame;
    std::optional<std::string> controls_;
    bool at_random_ = false;
    profile::Demands demands_;
    std::filesystem::path baseline_;
    SearchOutputs outputs_;
};

} // namespace

std::unique_ptr<Command> make_search_command() {
    return std::make_unique<SearchCommand>();
}

} // namespace armillary::frontend
