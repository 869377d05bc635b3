#include "debugger/symbols/sources/source_files.hpp"

#include "base/formatting.hpp"
#include "base/text.hpp"
#include "debugger/symbols/user_file.hpp"

#include <fmt/format.h>

namespace armillary::symbols {
namespace {

constexpr std::size_t max_source_bytes = 8 * mebibyte;
constexpr std::size_t max_total_source_bytes = 24 * mebibyte;

/// Checkouts and archives write a project's files in no particular order, within moments of each other.
constexpr std::chrono::seconds copying_time{2};

bool ends_with_parts(std::string_view path, std::string_view tail) {
    return path.ends_with(tail) && (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

} // namespace

const std::vector<std::string>& SourceFiles::lines(FileId file) const {
    const File& entry = files_.at(file);
    if (!entry.unsplit.empty()) {
        entry.lines = split_lines({reinterpret_cast<const char*>(entry.unsplit.data()), entry.unsplit.size()});
        entry.unsplit = std::vector<std::uint8_t>();
    }
    return entry.lines;
}

std::string_view SourceFiles::text(SourceLocation location) const {
    const auto& all = lines(location.file);
    return location.line >= 1 && location.line <= std::ssize(all) ? std::string_view(all[location.line - 1]) : "";
}

std::string SourceFiles::describe(SourceLocation location) const {
    return fmt::format("{}:{}", name(location.file), location.line);
}

std::vector<FileId> SourceFiles::find(std::string_view name) const {
    std::string wanted(name);
    std::ranges::replace(wanted, '\\', '/');
    wanted = std::filesystem::path(wanted).lexically_normal().generic_string();

    std::vector<FileId> exact;
    std::vector<FileId> other_case;
    for (FileId file = 0; file < size() && !wanted.empty(); ++file) {
        const std::string& shown = files_[file].name;
        const std::string path = files_[file].path.generic_string();
        if (shown == wanted)
            return {file};
        if (ends_with_parts(shown, wanted) || ends_with_parts(path, wanted))
            exact.push_back(file);
        else if (ends_with_parts(lower_case(shown), lower_case(wanted)) ||
                 ends_with_parts(lower_case(path), lower_case(wanted)))
            other_case.push_back(file);
    }
    return exact.empty() ? other_case : exact;
}

FileId SourceFiles::add(const std::string& name, const std::filesystem::path& path, Language language,
                        std::filesystem::file_time_type built) {
    if (const auto known = std::ranges::find(files_, name, &File::name); known != files_.end())
        return static_cast<FileId>(known - files_.begin());

    File file{.name = name, .language = language};
    if (!path.empty()) {
        try {
            file.unsplit = read_bytes(path, std::min(max_source_bytes, max_total_source_bytes - bytes_held_));
            file.unsplit.shrink_to_fit();
            bytes_held_ += file.unsplit.size();
            file.path = path;
            std::error_code error;
            const auto edited = std::filesystem::last_write_time(path, error);
            file.newer_than_build = !error && edited - copying_time > built;
            file.written_since_build = !error && edited >= built;
        } catch (const FileError&) {
            file.path.clear(); // A source that cannot be read counts as one that was not found.
        }
    }
    files_.push_back(std::move(file));
    return size() - 1;
}

void SourceFiles::set_lines(FileId file, std::vector<std::string> lines) {
    files_.at(file).unsplit.clear();
    files_.at(file).lines = std::move(lines);
}

void SourceFiles::mark_edits_before(const SourceFiles& other) {
    for (File& file : files_) {
        const auto is_its_source = [&file](const File& theirs) {
            std::error_code error;
            return !theirs.written_since_build && std::filesystem::equivalent(file.path, theirs.path, error);
        };
        if (file.written_since_build && std::ranges::any_of(other.files_, is_its_source))
            file.newer_than_build = true;
    }
}

int follow_line(const std::vector<std::string>& before, int line, const std::vector<std::string>& after) {
    constexpr int reach = 4;
    if (before == after)
        return line;
    const auto text_of = [](const std::vector<std::string>& lines, int number) {
        return number >= 1 && number <= std::ssize(lines) ? squeezed(lines[number - 1]) : "";
    };
    std::pair best{0, 0};
    int found = line;
    for (int candidate = 1; candidate <= std::ssize(after); ++candidate) {
        int likeness = 0;
        for (int offset = -reach; offset <= reach; ++offset) {
            const std::string text = text_of(before, line + offset);
            if (!text.empty() && text == text_of(after, candidate + offset))
                likeness += offset == 0 ? reach * (reach + 1) + 1 : reach + 1 - std::abs(offset);
        }
        if (const std::pair score{likeness, -std::abs(candidate - line)}; score > best) {
            best = score;
            found = candidate;
        }
    }
    return found;
}

} // namespace armillary::symbols
