#include "debugger/symbols/project.hpp"

#include "arm/cortex/linker.hpp"
#include "debugger/symbols/dasm/dasm_files.hpp"
#include "debugger/symbols/elf/arm_tables.hpp"
#include "debugger/symbols/elf/elf_search.hpp"
#include "debugger/symbols/sources/source_locator.hpp"
#include "debugger/symbols/user_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::symbols {
namespace {

FoundElf open_named_elf(const std::filesystem::path& path, std::span<const std::uint8_t> image) {
    auto file = std::make_shared<ElfFile>(path);
    const ElfMatch match = file->compare(image);
    return {.path = path, .file = std::move(file), .match = match};
}

/// Says so if no source of the author's own functions was found. The compiler's library does not count.
void note_missing_sources(Project& project) {
    std::optional<FileId> missing;
    for (const Function& function : project.arm.functions()) {
        if (function.library || !function.declared)
            continue;
        if (!project.sources.path(function.declared->file).empty())
            return;
        missing = missing.value_or(function.declared->file);
    }
    if (missing)
        project.notes.push_back(
            fmt::format("{} and the other C sources were not found; name their folder with --source-dir",
                        project.sources.name(*missing)));
}

void note_edited_sources(Project& project) {
    constexpr std::string_view ending = "changed after the build, so lines may have moved";
    std::erase_if(project.notes, [ending](const std::string& note) { return note.ends_with(ending); });
    std::vector<FileId> edited;
    for (FileId file = 0; file < project.sources.size(); ++file)
        if (project.sources.is_newer_than_build(file))
            edited.push_back(file);
    if (!edited.empty())
        project.notes.push_back(fmt::format("{}{} {}", project.sources.name(edited.front()),
                                            edited.size() > 1 ? fmt::format(" and {} more", edited.size() - 1) : "",
                                            ending));
}

/// An ELF cartridge has its own symbols, and perhaps its own lines. A twin serves only to add lines.
FoundElf find_elf(Project& project, const std::filesystem::path& rom, std::span<const std::uint8_t> image,
                  const ProjectOptions& options) {
    FoundElf own;
    try {
        if (arm::is_relocatable_arm_object(image))
            own = {rom, std::make_shared<ElfFile>(rom, std::vector(image.begin(), image.end())), ElfMatch::identical};
    } catch (const FileError& error) {
        project.notes.emplace_back(error.what());
    }
    if (own.file && own.file->dwarf() && options.elf.empty())
        return own;
    FoundElf found = options.elf.empty() ? search_for_elf(rom, image) : open_named_elf(options.elf, image);
    if (!own.file || found.match >= ElfMatch::same_code)
        return found;
    if (found.file) {
        project.files.push_back(found.path);
        project.notes.push_back(fmt::format("{} is stale: its code is not the cartridge's", found.path.string()));
    }
    return own;
}

void load_arm_half(Project& project, const std::filesystem::path& rom, std::span<const std::uint8_t> image,
                   const ProjectOptions& options) {
    const FoundElf found = find_elf(project, rom, image, options);
    if (!found.file) {
        project.notes.push_back(fmt::format("no ELF file matches this cartridge{}, so ARM code is shown by address; "
                                            "name one with --elf",
                                            found.trouble.empty() ? "" : " (" + found.trouble + ")"));
        return;
    }
    project.elf_path = found.path;
    project.files.push_back(found.path);
    if (found.match < ElfMatch::same_code) {
        project.elf_status = ElfStatus::stale;
        project.notes.push_back(fmt::format(
            "{} is stale: its code is not the cartridge's, so ARM code is shown by address", found.path.string()));
        return;
    }

    project.elf_status = ElfStatus::matched;
    SourceLocator locator(project.sources, Language::c, found.path, options.source_dir);
    std::error_code error;
    locator.search(std::filesystem::absolute(rom, error).parent_path());
    project.arm = read_arm_program(found.file, locator);
    // The compiler's library brings lines of its own, even to a program built without them.
    if (!found.file->dwarf_advice().empty())
        project.notes.push_back(fmt::format("{} {}", found.path.string(), found.file->dwarf_advice()));
    else if (std::ranges::none_of(project.arm.functions(), [](const Function& f) { return f.declared && !f.library; }))
        project.notes.push_back(fmt::format("{} has no line numbers for C code; compile with -g", found.path.string()));
    note_missing_sources(project);
}

} // namespace

Project load_project(const std::filesystem::path& rom, std::span<const std::uint8_t> image,
                     const ProjectOptions& options) {
    std::error_code error;
    if (!options.source_dir.empty() && !std::filesystem::is_directory(options.source_dir, error))
        throw FileError(options.source_dir, "no such folder");

    Project project;
    if (options.has_arm || !options.elf.empty())
        load_arm_half(project, rom, image, options);
    DasmFiles dasm = load_dasm_files(project.sources, rom, image, options.source_dir);
    project.dasm = std::move(dasm.program);
    project.files.insert(project.files.end(), dasm.paths.begin(), dasm.paths.end());
    project.notes.insert(project.notes.end(), dasm.notes.begin(), dasm.notes.end());
    note_edited_sources(project);
    return project;
}

void note_edits_between(Project& one, Project& other) {
    one.sources.mark_edits_before(other.sources);
    other.sources.mark_edits_before(one.sources);
    note_edited_sources(one);
    note_edited_sources(other);
}

} // namespace armillary::symbols
