#pragma once

#include "debugger/symbols/arm_program.hpp"
#include "debugger/symbols/dasm/dasm_program.hpp"
#include "debugger/symbols/sources/source_files.hpp"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace armillary::symbols {

struct ProjectOptions {
    std::filesystem::path elf;        ///< Empty: search for it.
    std::filesystem::path source_dir; ///< Where the sources are now, if they have moved.
    bool has_arm = true;              ///< False for a cartridge with no ARM: no ELF is sought or missed.
};

enum class ElfStatus {
    missing,
    stale, ///< There is an ELF, but its code is not the cartridge's. It is not used.
    matched,
};

/// All that is known of a cartridge's source. Either half may be empty, and still answers.
struct Project {
    SourceFiles sources;
    ArmProgram arm;
    DasmProgram dasm;

    ElfStatus elf_status = ElfStatus::missing;
    std::filesystem::path elf_path;           ///< The matched or stale ELF.
    std::vector<std::filesystem::path> files; ///< The ELF, `.sym` and `.lst` that were read: what a rebuild rewrites.
    std::vector<std::string> notes;           ///< One line each for the user: what is missing or stale.
};

/// Finds and reads the ELF, the dasm files and the sources of the cartridge at `rom`, whose bytes are `image`.
/// Throws FileError only if a file or folder named in the options is unusable; other trouble becomes a note.
Project load_project(const std::filesystem::path& rom, std::span<const std::uint8_t> image,
                     const ProjectOptions& options = {});

/// Finds the sources that were edited between two builds of one project. A script can do that so soon after the first
/// build that one project alone cannot tell the edit from a copy.
void note_edits_between(Project& one, Project& other);

} // namespace armillary::symbols
