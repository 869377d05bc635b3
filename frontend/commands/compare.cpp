#include "frontend/commands/commands.hpp"

#include "base/formatting.hpp"
#include "base/text.hpp"
#include "debugger/profile/compare/build_run.hpp"
#include "debugger/symbols/user_file.hpp"
#include "frontend/cli/cartridge_flags.hpp"
#include "frontend/cli/terminal.hpp"
#include "frontend/commands/gate_flags.hpp"
#include "frontend/files/image_formats.hpp"
#include "frontend/files/output_file.hpp"
#include "frontend/host/interrupt.hpp"
#include "frontend/tv/difference.hpp"

#include <fmt/format.h>

#include <charconv>
#include <fstream>
#include <sstream>

namespace armillary::frontend {
namespace {

/// By its name or else by its first characters, which a pipe cannot spare: that is taken for a profile.
bool is_stored_profile(const std::filesystem::path& path) {
    std::error_code error;
    if (same_name(path.extension().string(), ".json") || std::filesystem::is_fifo(path, error))
        return true;
    std::string start(16, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    std::erase_if(start,
                  [](char c) { return std::string_view(" \t\r\n\xEF\xBB\xBF").find(c) != std::string_view::npos; });
    return start.starts_with("{\"") && !has_cartridge_extension(path);
}

double parse_tolerance(std::string_view text) {
    double percentage = 0;
    const char* last = text.data() + text.size() - (text.ends_with('%') ? 1 : 0);
    const auto [end, error] = std::from_chars(text.data(), last, percentage);
    if (error != std::errc{} || end != last || !(percentage >= 0 && percentage <= 1000))
        throw UsageError(fmt::format("'{}' is not a percentage, such as 2%", text));
    return percentage / 100;
}

/// One of the two cartridges, ready to run.
struct ComparedBuild {
    explicit ComparedBuild(const CartridgeOptions& options)
        : cartridge(read_cartridge(options.rom)), console(start_console(options, cartridge)),
          project(load_symbols(options, cartridge, console)), files(input_files(options, cartridge, project)) {}

    CartridgeFile cartridge;
    core::Console console;
    symbols::Project project;
    std::vector<std::filesystem::path> files;
};

class CompareCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "compare"; }
    [[nodiscard]] std::string summary() const override {
        return "Say what changed between two builds: cost, slack, picture and sound";
    }

    void declare(Flags& flags) override {
        flags.file("OLD", old_.rom, "A cartridge, or a profile from 'armillary profile --json'").required = true;
        flags.file("NEW", new_.rom, "The same of a later build").required = true;
        flags.number("--top", top_, 1, std::numeric_limits<int>::max(), "Functions and lines to list (default 12)");
        flags.group("Checks (exit status 1 if one fails)");
        flags
            .option("--fail-on", "WHAT", "Fail on another picture or sound, or if slower; may be repeated",
                    [this](const std::string& list) { take_conditions(list); })
            .choices = {"picture", "sound", "slower"};
        flags.option("--tolerance", "N%", "Let the new build be this much slower (default 0%)",
                     [this](const std::string& text) { tolerance_ = parse_tolerance(text); });

        Flags running;
        declare_running(running);
        for (const Flag& flag : running.all()) {
            const auto take = [this, flag](const std::string& text) {
                running_flag_ = flag.name;
                flag.take(text);
            };
            flags.group(flag.group);
            flags.option(flag.name, flag.value, flag.help, take).choices = flag.choices;
        }
    }

    int run() override {
        if (tolerance_ && !fail_on_slower_ && (fail_on_picture_ || fail_on_sound_))
            throw UsageError("--tolerance needs --fail-on slower");
        fail_on_slower_ |= tolerance_.has_value(); // Alone it would check nothing, and so pass in silence.
        const bool old_is_profile = is_stored_profile(old_.rom);
        if (old_is_profile == is_stored_profile(new_.rom))
            return old_is_profile ? compare_profiles() : compare_cartridges();
        const std::filesystem::path& profile = (old_is_profile ? old_ : new_).rom;
        const std::filesystem::path& cartridge = (old_is_profile ? new_ : old_).rom;
        read_cartridge(cartridge); // A file that is missing gets its own message.
        throw UsageError(fmt::format("{} is a profile and {} is not; give two cartridges or two profiles",
                                     profile.string(), cartridge.string()));
    }

private:
    void declare_running(Flags& flags) {
        flags.group("Running two cartridges");
        flags.number("--frames", recording_.last_frame, 0, most_frames, "Stop as this frame ends (default 300)");
        flags.number("--from", recording_.first_frame, 0, most_frames, "Leave out the frames before this one");
        flags.number("--startup", recording_.last_startup_frame, 0, most_frames,
                     "Leave frames up to this one out of the costs (default 10)");
        flags.file("--input", old_.input, "Play this input on both");
        flags.file("--screenshot", screenshot_, "A PNG of the first frame that differs: old, new and the difference");
        flags.file("--old-elf", old_.elf, "The ELF of OLD, if it is not in a usual place");
        flags.file("--new-elf", new_.elf, "The same for NEW");
        declare_console_options(flags, old_.console);
    }

    void take_conditions(const std::string& list) {
        std::istringstream names(list + ",");
        for (std::string item; std::getline(names, item, ',');) {
            const std::string name = lower_case(squeezed(item));
            if (name != "picture" && name != "sound" && name != "slower")
                throw UsageError(fmt::format("'{}' is not one of picture, sound, slower", squeezed(item)));
            (name == "picture" ? fail_on_picture_ : name == "sound" ? fail_on_sound_ : fail_on_slower_) = true;
        }
    }

    [[noreturn]] void refuse_unlike(std::string_view old_is, std::string_view new_is,
                                    std::string_view cure = "") const {
        throw UsageError(fmt::format("{} is {} and {} is {}, so they are not two builds of one game{}",
                                     old_.rom.string(), old_is, new_.rom.string(), new_is, cure));
    }

    [[nodiscard]] int compare_profiles() const {
        const profile::Baseline before = read_profile(old_.rom);
        const profile::Baseline after = read_profile(new_.rom);
        if (fail_on_picture_ || fail_on_sound_)
            throw UsageError("--fail-on: a profile holds no picture or sound; give two cartridges");
        if (!running_flag_.empty())
            throw UsageError(running_flag_ + " is for running two cartridges, and these are profiles");
        if (before.on_arm != after.on_arm)
            refuse_unlike(before.on_arm ? "of an ARM cartridge" : "of one with no ARM",
                          after.on_arm ? "of an ARM cartridge" : "of one with no ARM");
        write_file("-", profile::comparison_text(before, after, top_, output_screen().columns));
        return check(before, after, {});
    }

    int compare_cartridges() {
        if (recording_.first_frame > recording_.last_frame)
            throw UsageError(fmt::format("--from: frame {} is after the last, {}; raise --frames",
                                         recording_.first_frame, recording_.last_frame));
        new_.console = old_.console;
        ComparedBuild before(old_);
        new_.console.left = before.console.controller(core::Port::left); // so that the input means the same
        new_.console.right = before.console.controller(core::Port::right);
        ComparedBuild after(new_);
        require_alike(before.console, after.console);
        const core::InputLog input = unattended_input(old_, before.console);
        before.files.insert(before.files.end(), after.files.begin(), after.files.end());
        require_distinct(before.files, {screenshot_});
        if (screenshot_ == "-")
            throw UsageError("--screenshot: standard output has the comparison; name a file");
        std::optional<OutputFile> screenshot;
        if (!screenshot_.empty())
            screenshot.emplace(screenshot_);
        symbols::note_edits_between(before.project, after.project);
        for (const ComparedBuild* build : {&before, &after})
            for (const std::string& note : build->project.notes)
                tell_user(fmt::format("{} build: {}", build == &before ? "old" : "new", note));

        profile::BuildRun old_run(std::move(before.console), before.project, recording_);
        profile::BuildRun new_run(std::move(after.console), after.project,
                                  {recording_.last_startup_frame, recording_.first_frame});
        const std::optional<profile::OutputComparison> output = run_both(old_run, new_run, input);
        if (!output) {
            tell_user(fmt::format("interrupted in frame {}; no file was written", old_run.console().frame_number()));
            return exit_interrupted;
        }
        if (screenshot) {
            screenshot->write(encode_png(difference_pictures(*output, old_run.console().tv())));
            screenshot->commit();
        }
        const profile::Baseline old_costs = old_run.baseline();
        const profile::Baseline new_costs = new_run.baseline();
        write_file("-", profile::comparison_text(old_costs, new_costs, top_, output_screen().columns, &*output));
        return check(old_costs, new_costs, *output);
    }

    void require_alike(const core::Console& before, const core::Console& after) const {
        if (before.scheme() != after.scheme())
            refuse_unlike("of scheme " + before.scheme(), "of scheme " + after.scheme());
        if (before.tv() != after.tv())
            refuse_unlike(core::facts(before.tv()).name, core::facts(after.tv()).name, "; if they are, give --tv");
    }

    /// Nothing if it was interrupted.
    std::optional<profile::OutputComparison> run_both(profile::BuildRun& before, profile::BuildRun& after,
                                                      const core::InputLog& input) const {
        profile::OutputComparison output;
        Progress progress(0, recording_.last_frame);
        for (std::int64_t frame = 0; frame <= recording_.last_frame; frame = before.console().frame_number()) {
            if (interrupted())
                return std::nullopt;
            progress.reached(frame);
            auto [old_frame, new_frame] = profile::run_in_step(before, after, input.at(frame));
            if (old_frame.number >= recording_.first_frame)
                output.add(std::move(old_frame), std::move(new_frame));
        }
        return output;
    }

    [[nodiscard]] int check(const profile::Baseline& before, const profile::Baseline& after,
                            const profile::OutputComparison& output) const {
        std::vector<std::string> failures;
        if (fail_on_picture_ && output.other_pictures > 0)
            failures.push_back(fmt::format("another picture in {}, first in frame {}",
                                           counted(output.other_pictures, "frame"), output.before.number));
        if (fail_on_sound_ && output.other_sounds > 0)
            failures.push_back(fmt::format("another sound in {}, first in frame {}",
                                           counted(output.other_sounds, "frame"), output.first_other_sound));
        if (const auto why = profile::why_slower(before, after, tolerance_.value_or(0)); why && fail_on_slower_)
            failures.push_back("slower: " + *why);
        for (const std::string& failure : failures)
            tell_user("check failed: " + failure);
        return failures.empty() ? exit_done : exit_check_failed;
    }

    CartridgeOptions old_; ///< with the input and the set-up of both
    CartridgeOptions new_;
    profile::ProfilerOptions recording_{.last_frame = 300};
    std::filesystem::path screenshot_;
    std::string running_flag_; ///< one that was given, of those that mean nothing for profiles
    std::int64_t top_ = 12;
    bool fail_on_picture_ = false;
    bool fail_on_sound_ = false;
    bool fail_on_slower_ = false;
    std::optional<double> tolerance_;
};

} // namespace

std::unique_ptr<Command> make_compare_command() {
    return std::make_unique<CompareCommand>();
}

} // namespace armillary::frontend
