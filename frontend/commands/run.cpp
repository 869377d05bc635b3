#include "core/cart/cartridge.hpp"
#include "debugger/profile/hazard_log.hpp"
#include "frontend/commands/commands.hpp"

#include "debugger/flow/memory_check.hpp"
#include "debugger/symbols/project.hpp"
#include "frontend/cartridge/memory_file.hpp"
#include "frontend/cli/cartridge_flags.hpp"
#include "frontend/cli/picture_flags.hpp"
#include "frontend/commands/run_outputs.hpp"
#include "frontend/host/interrupt.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::frontend {
namespace {

class RunCommand final : public Command {
public:
    [[nodiscard]] std::string name() const override { return "run"; }
    [[nodiscard]] std::string summary() const override { return "Run a cartridge with no window, as fast as it goes"; }

    void declare(Flags& flags) override {
        flags.number("--frames", frames_, 0, most_frames, "Stop as this frame ends").required = true;
        flags.file("--savekey", savekey_, "Read and keep the memory of a SaveKey or AtariVox here; else it is blank");
        declare_memory_check(flags, options_);
        flags.group("Results ('-' is standard output, but not for a clip)");
        flags.file("--json", paths_.json, "Each frame's length, checksum, RAM and ARM calls");
        flags.file("--screenshot", paths_.screenshot, "The last frame as a person sees it, as a PNG");
        flags.file("--clip", paths_.clip, "A film: .mp4, .webm or .mkv with sound, by ffmpeg, or a silent .gif");
        flags.number("--clip-from", paths_.clip_from, 0, most_frames, "Begin the clip with this frame");
        flags.file("--wav", paths_.wav, "The sound as a person hears it, as a WAV");
        flags.file("--pixels", paths_.pixels, "The last frame's colour values, as a binary PGM 160 wide");
        flags.file("--samples", paths_.samples, "A byte for each TIA sample, channel 0 in the low nibble");
        flags.file("--save-state", paths_.state, "The console as the last frame ends, for --state");
        declare_picture_flags(flags, picture_);
        declare_cartridge_options(flags, options_);
    }

    int run() override {
        cartridge_ = read_cartridge(options_.rom);
        std::ranges::for_each(cartridge_.properties.warnings, tell_user);
        if (paths_.clip_from > frames_)
            throw UsageError(fmt::format("--clip-from: the run ends with frame {}", frames_));
        core::Console console = start_console(options_, cartridge_);
        require_frames_left(console, frames_);
        const core::InputLog input = unattended_input(options_, console);
        check_files(console);
        std::optional<MemoryFile> savekey = open_named_savekey(savekey_, console);
        RunOutputs outputs(paths_, console, frames_, tv_options());
        for (const std::string& notice : console.cartridge().notices())
            tell_user(notice);
        const auto check = options_.check_memory ? std::make_unique<flow::MemoryCheck>(console) : nullptr;

        while (console.frame_number() <= frames_) {
            if (interrupted()) {
                tell_user(fmt::format("interrupted in frame {}; no file was written", console.frame_number()));
                return exit_interrupted;
            }
            console.set_input(input.at(console.frame_number()));
            const std::vector<core::Hazard> hazards = flow::run_checked_frame(console, check.get());
            outputs.add_frame(console);
            report_hazards(console, hazards);
        }

        outputs.commit(console, hazards_.list());
        if (savekey) {
            savekey->look_at(core::savekey_memory(console), true);
            savekey->store();
        }
        if (hazards_.overflowed())
            tell_user(fmt::format("there were more hazards than these {}", most_hazards));
        return exit_done;
    }

private:
    /// From the defaults, and never from what the window has stored.
    [[nodiscard]] TvOptions tv_options() const {
        Settings settings;
        picture_.apply_controls(settings);
        TvOptions tv{.phosphor = picture_.phosphor.value_or(cartridge_.properties.phosphor ? Phosphor::on
                                                                                           : settings.usual_phosphor()),
                     .colours = settings.colour_controls()};
        tv.colours.file = read_palette_file(picture_.palette);
        return tv;
    }

    void check_files(const core::Console& console) {
        const std::vector outputs{savekey_,      paths_.json,    paths_.screenshot, paths_.wav,
                                  paths_.pixels, paths_.samples, paths_.state,      paths_.clip};
        const auto exists = [](const std::filesystem::path& path) {
            std::error_code missing;
            return is_regular_file(path, missing);
        };
        // An output that exists may be one of the sources.
        if (!options_.elf.empty() || !options_.source_dir.empty() || std::ranges::any_of(outputs, exists))
            project_ = load_symbols(options_, cartridge_, console);
        const symbols::Project none;
        std::vector inputs = input_files(options_, cartridge_, project_ ? *project_ : none);
        inputs.push_back(picture_.palette);
        require_distinct(inputs, outputs);
    }

    void report_hazards(const core::Console& console, const std::vector<core::Hazard>& hazards) {
        for (const core::Hazard& hazard : hazards) {
            // Slips come many at a time, and must leave room for graver hazards.
            const auto slips = static_cast<std::size_t>(std::ranges::count_if(hazards_.list(), &core::Hazard::is_slip));
            if ((hazard.is_slip() && slips >= most_hazards / 2) || !hazards_.add(hazard))
                continue;
            if (!project_) // Most runs never need it.
                project_ = load_symbols(options_, cartridge_, console);
            const profile::HazardRow row = profile::describe_hazard(hazard, *project_);
            tell_user(fmt::format("frame {}: {}{}", hazard.frame,
                                  row.location ? project_->sources.describe(*row.location) + ": " : "", row.text));
        }
    }

    CartridgeOptions options_;
    std::int64_t frames_ = 0;
    std::filesystem::path savekey_;
    RunPaths paths_;
    PictureFlags picture_;

    CartridgeFile cartridge_;
    std::optional<symbols::Project> project_;
    static constexpr std::size_t most_hazards = 50;
    core::DistinctHazards hazards_{most_hazards};
};

} // namespace

std::unique_ptr<Command> make_run_command() {
    return std::make_unique<RunCommand>();
}

} // namespace armillary::frontend
