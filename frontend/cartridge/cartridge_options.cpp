#include "frontend/cartridge/cartridge_options.hpp"

#include "core/cart/cartridge.hpp"
#include "core/cart/coprocessor.hpp"
#include "core/save_state.hpp"
#include "core/tia/tia.hpp"
#include "debugger/control/session.hpp"
#include "debugger/symbols/user_file.hpp"
#include "frontend/cartridge/stella_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace armillary::frontend {
namespace {

constexpr std::size_t largest_input_log = 64 * symbols::mebibyte;
constexpr std::size_t largest_state_file = 16 * symbols::mebibyte;

/// The first flag that asks for something other than what a state was saved with; empty if there is none.
std::string_view conflicting_flag(const core::ConsoleOptions& given, const core::ConsoleOptions& saved) {
    const auto differs = [](const auto& wanted, const auto& actual) { return wanted && wanted != actual; };
    const std::pair<std::string_view, bool> flags[] = {
        {"--scheme", differs(given.scheme, saved.scheme)},
        {"--tv", differs(given.tv, saved.tv)},
        {"--left", differs(given.left, saved.left)},
        {"--right", differs(given.right, saved.right)},
        {"--seed", differs(given.seed, saved.seed)},
        {"--arm-instant", differs(given.arm.instant, saved.arm.instant)},
        {"--arm-board", differs(given.arm.board, saved.arm.board)},
        {"--arm-clock", differs(given.arm.clock_hz, saved.arm.clock_hz)},
        {"--timer-divider", differs(given.arm.timer_divider, saved.arm.timer_divider)},
        {"--mam-mode", differs(given.arm.mam_mode, saved.arm.mam_mode)},
        {"--mam-timing", differs(given.arm.mam_timing, saved.arm.mam_timing)},
    };
    for (const auto& [flag, conflicts] : flags) {
        if (conflicts)
            return flag;
    }
    return {};
}

/// For each flag that is meant for another kind of ARM than this cartridge's.
std::vector<std::string> unused_flag_notes(const core::ArmOptions& given, const core::Console& console) {
    const core::Coprocessor* const arm = console.coprocessor();
    if (arm == nullptr)
        return {};
    const bool cortex = arm->settings().board != core::ArmBoard::harmony;
    const std::pair<std::string_view, bool> flags[] = {
        {"--arm-instant", given.instant && arm->drives_bus()},
        {"--arm-board", given.board && given.board != arm->settings().board},
        {"--timer-divider", given.timer_divider && cortex},
        {"--mam-mode", given.mam_mode && cortex},
        {"--mam-timing", given.mam_timing && cortex},
    };
    std::vector<std::string> notes;
    for (const auto& [flag, unused] : flags)
        if (unused)
            notes.push_back(fmt::format("{} has no effect on this {} cartridge", flag, console.scheme()));
    return notes;
}

core::InputLog read_input_log(const std::filesystem::path& path) {
    if (path.empty())
        return {};
    try {
        return core::InputLog::parse(fmt::format("{}", fmt::join(symbols::read_lines(path, largest_input_log), "\n")));
    } catch (const core::InputLogError& error) {
        throw symbols::FileError(path, error.what());
    }
}

} // namespace

const core::InputLog& CartridgeOptions::input_log() const {
    if (!cached_log)
        cached_log = std::make_shared<const core::InputLog>(read_input_log(input));
    return *cached_log;
}

core::Console start_console(const CartridgeOptions& options, const CartridgeFile& cartridge) {
    core::Console console = make_console(cartridge, options.console);
    try {
        options.state.empty() ? options.input_log().start.apply(console) : load_state_file(console, options.state);
    } catch (const StateError& error) {
        throw symbols::FileError(options.input, error.what());
    }
    if (options.check_memory && console.coprocessor() && !console.coprocessor()->reports_streams())
        throw symbols::FileError(cartridge.path,
                                 fmt::format("--check-memory follows CDF and DPC+ on a Harmony, and this "
                                             "is {}",
                                             console.scheme()));
    if (!options.starts_from_state())
        return console;
    if (options.check_memory)
        throw symbols::FileError(options.state.empty() ? options.input : options.state,
                                 "a save state does not say which RAM has been written, so --check-memory must start "
                                 "from power-on");
    if (const std::string_view flag = conflicting_flag(options.console, console.options()); !flag.empty())
        throw symbols::FileError(options.state.empty() ? options.input : options.state,
                                 fmt::format("it was saved without this {0}, and a state keeps its own set-up; "
                                             "leave {0} out",
                                             flag));
    return console;
}

void load_state_file(core::Console& console, const std::filesystem::path& path) {
    try {
        core::load_save_state(console, symbols::read_bytes(path, largest_state_file));
    } catch (const StateError& error) {
        throw symbols::FileError(path, error.what());
    }
}

std::int64_t first_whole_frame(const core::Console& console) {
    const bool at_start = console.tia().beam_at(console.now().clock).scanline == 0 && !console.in_arm_call();
    return console.frame_number() + (at_start ? 0 : 1);
}

core::InputLog unattended_input(const CartridgeOptions& options, const core::Console& console) {
    core::InputLog log = options.input_log();
    if (options.input.empty()) {
        core::Input input;
        for (core::Control control = core::Control::black_white; is_switch(control); control = control + 1)
            input[control] = console.input()[control];
        log.record(console.frame_number(), input);
    }
    return log;
}

std::vector<std::filesystem::path> input_files(const CartridgeOptions& options, const CartridgeFile& cartridge,
                                               const symbols::Project& project) {
    std::vector<std::filesystem::path> files = project.files;
    files.insert(files.end(), {cartridge.path, cartridge.properties.path, stella_script_path(cartridge.path),
                               options.input, options.state, options.elf});
    for (symbols::FileId file = 0; file < project.sources.size(); ++file)
        files.push_back(project.sources.path(file));
    return files;
}

symbols::Project load_symbols(const CartridgeOptions& options, const CartridgeFile& cartridge,
                              const core::Console& console) {
    symbols::Project project = symbols::load_project(
        cartridge.path, cartridge.image,
        {.elf = options.elf, .source_dir = options.source_dir, .has_arm = console.arm() != nullptr});
    const std::vector<std::string>& warnings = cartridge.properties.warnings;
    project.notes.insert(project.notes.end(), warnings.begin(), warnings.end());
    std::ranges::move(unused_flag_notes(options.console.arm, console), std::back_inserter(project.notes));
    const std::vector<std::string> notices = console.cartridge().notices();
    project.notes.insert(project.notes.begin(), notices.begin(), notices.end());
    return project;
}

control::Build load_build(const CartridgeOptions& options, const CartridgeFile& cartridge) {
    core::ConsoleOptions untried = options.console;
    untried.tv = core::TvStandard::ntsc; // The console only checks the image, and needs no trial run for that.
    return {cartridge.image, load_symbols(options, cartridge, make_console(cartridge, untried))};
}

} // namespace armillary::frontend
