#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace armillary::symbols {

/// An index into SourceFiles, from 0. It does not outlast a reload; a file's name does.
using FileId = int;

struct SourceLocation {
    FileId file = 0;
    int line = 0; ///< From 1.

    auto operator<=>(const SourceLocation&) const = default;
};

enum class Language { c, dasm }; ///< `c` is anything built for the ARM, its assembly files too.

/// The source files of both processors. Their contents are taken as they are added, so the text stays that of this
/// build while the user edits.
class SourceFiles {
public:
    int size() const { return static_cast<int>(files_.size()); }

    /// The name to show: relative to the project where possible ("main/main.c"), and unique.
    const std::string& name(FileId file) const { return files_.at(file).name; }
    /// Where the file is on this machine; empty if it was not found.
    const std::filesystem::path& path(FileId file) const { return files_.at(file).path; }
    Language language(FileId file) const { return files_.at(file).language; }
    /// Whether the file was edited after the build, so that its lines may have moved.
    bool is_newer_than_build(FileId file) const { return files_.at(file).newer_than_build; }

    /// The lines, as valid UTF-8 with tabs kept; element n is line n + 1. Empty if the file was not found.
    const std::vector<std::string>& lines(FileId file) const;
    /// One line; empty if there is none.
    std::string_view text(SourceLocation location) const;
    /// "main/main.c:16".
    std::string describe(SourceLocation location) const;

    /// The files that a user may mean by `name`: a whole name or path, or its last parts ("main.c"). Letter case
    /// counts only if it tells files apart.
    std::vector<FileId> find(std::string_view name) const;

    /// Adds a file, or finds the one with this name. `path` is empty for a file that was not found.
    FileId add(const std::string& name, const std::filesystem::path& path, Language language,
               std::filesystem::file_time_type built = std::filesystem::file_time_type::max());
    /// Supplies the text of a file that was not found, as a dasm listing can.
    void set_lines(FileId file, std::vector<std::string> lines);
    /// Counts as edited each file that was written after this build and before `other`, which reads it too.
    void mark_edits_before(const SourceFiles& other);

private:
    struct File {
        std::string name;
        std::filesystem::path path;
        Language language = Language::c;
        bool newer_than_build = false;
        bool written_since_build = false;          ///< By however little, which may be only the order of a copy.
        mutable std::vector<std::uint8_t> unsplit; ///< The contents, until somebody asks for lines.
        mutable std::vector<std::string> lines;
    };

    std::vector<File> files_;
    std::size_t bytes_held_ = 0;
};

/// Finds where a line of `before` has moved to in `after`, by its text and that of its neighbours. The neighbours are
/// enough for a line that was itself edited.
int follow_line(const std::vector<std::string>& before, int line, const std::vector<std::string>& after);

} // namespace armillary::symbols
