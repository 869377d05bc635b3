#pragma once

#include "debugger/commands/prompt.hpp"

#include <filesystem>
#include <optional>

namespace armillary::frontend {

/// Where Stella would look for this cartridge's `.script`.
std::filesystem::path stella_script_path(std::filesystem::path cartridge);
/// That file, if there is one, and unless it is `own_script`.
std::optional<std::filesystem::path> find_stella_script(const std::filesystem::path& cartridge,
                                                        const std::filesystem::path& own_script);
/// Carries out the file that is found so. Trouble becomes a notice in the transcript.
void read_stella_script(commands::Prompt& prompt, const std::filesystem::path& cartridge,
                        const std::filesystem::path& own_script);

} // namespace armillary::frontend
