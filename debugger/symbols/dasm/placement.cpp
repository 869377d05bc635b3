#include "debugger/symbols/dasm/placement.hpp"

#include "base/text.hpp"
#include "core/tia/registers.hpp"
#include "debugger/symbols/dasm/basic_lines.hpp"
#include "debugger/symbols/sources/source_locator.hpp"

#include <set>

namespace armillary::symbols {
namespace {

using RowKind = ListingRow::Kind;
using SymbolKind = DasmSymbol::Kind;

constexpr std::int64_t console_ram_begin = 0x80;
constexpr std::int64_t console_ram_end = 0x100;
constexpr std::int64_t cartridge_select = 0x1000;
constexpr std::int64_t last_address = 0xFFFF;

bool is_console_ram(std::int64_t address) {
    return address >= console_ram_begin && address < console_ram_end;
}

bool is_cartridge_address(std::int64_t address) {
    return address >= 0 && address <= last_address && (address & cartridge_select) != 0;
}

bool fills_image(const ListingRow& row) {
    return !row.uninitialised && row.size > 0;
}

bool is_local_label(std::string_view label) {
    return label.starts_with('.') || label.ends_with('$');
}

/// A label on an ORG line is left out: the row shows the address after the move, and the label has the one before.
bool defines_place(const ListingRow& row) {
    return !row.label.empty() && row.kind != RowKind::equate && row.kind != RowKind::origin;
}

bool listing_matches(const DasmListing& listing, std::int64_t base, std::span<const std::uint8_t> image) {
    return std::ranges::all_of(listing.rows, [&](const ListingRow& row) {
        const std::int64_t offset = row.address - base;
        return !fills_image(row) || row.bytes.empty() ||
               (offset >= 0 && offset + std::ssize(row.bytes) <= std::ssize(image) &&
                std::ranges::equal(row.bytes, image.subspan(offset, row.bytes.size())));
    });
}

/// "score" of "score+1,x", "(score),y" or "#<score".
std::string leading_name(std::string_view operand) {
    operand.remove_prefix(std::min(operand.find_first_not_of("#<>([ "), operand.size()));
    const std::string name(operand.begin(), std::ranges::find_if_not(operand, is_name_character));
    return name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) ? "" : name;
}

/// The rows between one change of origin and the next, whose 6507 addresses are all their ORG addresses plus one shift.
using Stretch = std::span<const ListingRow>;

std::vector<Stretch> stretches_of(const DasmListing& listing) {
    std::vector<Stretch> stretches;
    auto first = listing.rows.begin();
    for (auto row = first; row != listing.rows.end(); ++row) {
        if (row->kind == RowKind::origin && row->operation != "align") {
            stretches.emplace_back(first, row);
            first = row;
        }
    }
    stretches.emplace_back(first, listing.rows.end());
    std::erase_if(stretches, [](Stretch stretch) { return stretch.empty(); });
    return stretches;
}

/// By how much the symbol file's labels differ from their ORG addresses in a stretch. Several answers mean that the
/// symbol file is from another build.
std::set<std::int64_t> label_shifts(Stretch stretch, const SymbolValues& values) {
    std::set<std::int64_t> shifts;
    for (const ListingRow& row : stretch)
        if (const auto value = values.find(row.label); value != values.end() && defines_place(row))
            shifts.insert(static_cast<std::int64_t>(static_cast<std::uint32_t>(value->second)) - row.address);
    return shifts;
}

/// With no listing to tell, a symbol's value suggests what it is. Constants are in capitals by custom, and those that
/// a CDFJ game shares with its C begin with an underscore.
SymbolKind guess_kind(const std::string& name, std::int64_t value) {
    if (is_cartridge_address(value) && !name.starts_with('_'))
        return SymbolKind::label;
    const bool capitals = std::ranges::none_of(name, [](unsigned char letter) { return std::islower(letter); });
    return is_console_ram(value) && !capitals && !name.starts_with('_') ? SymbolKind::variable : SymbolKind::constant;
}

class Placer {
public:
    Placer(const DasmListing& listing, std::int64_t base, const SymbolValues& values, SourceLocator& locator)
        : listing_(listing), base_(base), values_(values), locator_(locator) {}

    DasmProgram place() {
        add_files();
        add_basic_file();
        for (const ListingRow& row : listing_.rows)
            if (row.kind == RowKind::instruction && !row.operand.starts_with('#'))
                used_as_address_.insert(leading_name(row.operand));
        for (const Stretch stretch : stretches_of(listing_))
            add_stretch(stretch);
        for (const auto& [name, value] : values_)
            add_unlisted(name, value);
        mark_dims();
        mark_aliases_of_variables();
        return {std::move(symbols_), std::move(lines_), basic_file_};
    }

private:
    void add_files() {
        for (const ListedFile& listed : listing_.files) {
            if (const auto slash = listed.name.find_last_of("/\\");
                files_.empty() && slash != std::string::npos && (listed.name[0] == '/' || listed.name[1] == ':'))
                folder_ = listed.name.substr(0, slash);
            const auto file = locator_.locate(listed.name, folder_);
            files_.push_back(file);
            if (!file)
                continue;
            if (const auto& path = locator_.sources().path(*file); !path.empty())
                locator_.search(path.parent_path());
            else
                use_listed_text(*file, listed);
        }
    }

    void add_basic_file() {
        const std::string name = basic_file_name(listing_);
        const auto file = name.empty() ? std::nullopt : locator_.locate(name, folder_);
        if (!file)
            return;
        basic_ = find_basic_lines(listing_, locator_.sources().lines(*file));
        if (locator_.sources().path(*file).empty())
            use_listed_text(*file, {name, basic_.text});
        basic_file_ = basic_.text.empty() ? std::nullopt : file;
    }

    /// A `dim` names a variable even if no instruction uses it, or if it is in the cartridge's RAM.
    void mark_dims() {
        for (DasmSymbol& symbol : symbols_) {
            const bool letter = basic_file_ && symbol.name.size() == 1 && symbol.name[0] >= 'a';
            if (symbol.kind == SymbolKind::constant && (letter || basic_.dims.contains(symbol.name)) &&
                (is_console_ram(symbol.value) || is_cartridge_address(symbol.value)))
                symbol.kind = SymbolKind::variable;
        }
    }

    SourceLocation location_of(const ListingRow& row, FileId file) const {
        const int line = basic_file_ ? basic_.of_row[&row - listing_.rows.data()] : 0;
        return line != 0 ? SourceLocation{*basic_file_, line} : SourceLocation{file, row.line};
    }

    void use_listed_text(FileId file, const ListedFile& listed) {
        const int count = listed.text.empty() ? 0 : listed.text.rbegin()->first;
        if ((text_budget_ -= count) < 0)
            return;
        std::vector<std::string> lines(count);
        for (const auto& [number, text] : listed.text)
            lines[number - 1] = text;
        locator_.sources().set_lines(file, std::move(lines));
    }

    void add_stretch(Stretch stretch) {
        const ListingRow& first = stretch.front();
        if (first.operation == "seg")
            segment_ = &segments_[first.operand];
        else if (first.operation == "org")
            segment_->origin = first.address;
        else if (first.operation == "rend")
            segment_->shift = 0;
        else if (const auto address = literal(first.operand); address && first.operation == "rorg")
            segment_->shift = *address - first.address;
        if (const auto shifts = label_shifts(stretch, values_); !shifts.empty())
            segment_->shift = *shifts.begin();

        for (std::size_t index = 0; index < stretch.size(); ++index) {
            const ListingRow& row = stretch[index];
            if (row.kind == RowKind::equate)
                add_equate(row);
            else if (defines_place(row))
                add_place(stretch.subspan(index));
            if (const auto file = files_[row.file]; file && fills_image(row) && row.address >= base_) {
                const bool instruction = row.kind == RowKind::instruction;
                lines_.push_back({offset_of(row), row.size, location_of(row, *file), instruction,
                                  instruction ? leading_name(row.operand) : ""});
            }
        }
    }

    std::uint32_t offset_of(const ListingRow& row) const { return static_cast<std::uint32_t>(row.address - base_); }

    /// The value of an operand that is only a hexadecimal number or a symbol.
    std::optional<std::int64_t> literal(std::string_view operand) const {
        if (const auto known = named_.find(operand); known != named_.end())
            return static_cast<std::uint32_t>(known->second);
        const auto number = operand.starts_with('$') ? parse_digits(operand.substr(1), 16) : std::nullopt;
        return number ? std::optional<std::int64_t>(static_cast<std::uint32_t>(*number)) : std::nullopt;
    }

    void add_equate(const ListingRow& row) {
        if (row.label.empty() || is_local_label(row.label) || row.bytes.empty() || row.operand.starts_with('"'))
            return;
        std::uint32_t listed = 0;
        for (const std::uint8_t byte : row.bytes)
            listed = listed << 8 | byte;
        const auto known = values_.find(row.label);
        const std::int64_t value = known == values_.end() ? static_cast<std::int32_t>(listed) : known->second;
        const bool variable = is_console_ram(value) && used_as_address_.contains(row.label);
        add({.name = row.label, .kind = variable ? SymbolKind::variable : SymbolKind::constant, .value = value});
        if (const std::string other = leading_name(row.operand);
            is_console_ram(value) && row.operand.starts_with(other))
            if (const auto rest = trimmed(std::string_view(row.operand).substr(other.size()));
                !other.empty() && (rest.empty() || rest.starts_with('+')))
                aliases_.push_back({row.label, other, rest.empty()});
    }

    /// `lives = g`, which batari Basic makes of a `dim`, gives one variable two names, whichever the code uses.
    /// `hi = score + 1` is a variable if `score` is.
    void mark_aliases_of_variables() {
        std::multimap<std::string_view, std::string_view> follows;
        for (const Alias& alias : aliases_) {
            follows.emplace(alias.other, alias.name);
            if (alias.same_address)
                follows.emplace(alias.name, alias.other);
        }
        std::map<std::string_view, DasmSymbol*> constants;
        std::vector<std::string_view> variables;
        for (DasmSymbol& symbol : symbols_) {
            if (symbol.kind == SymbolKind::variable)
                variables.push_back(symbol.name);
            else if (symbol.kind == SymbolKind::constant && is_console_ram(symbol.value))
                constants.emplace(symbol.name, &symbol);
        }
        for (std::size_t index = 0; index < variables.size(); ++index) {
            for (auto [alias, end] = follows.equal_range(variables[index]); alias != end; ++alias) {
                if (const auto constant = constants.extract(alias->second)) {
                    constant.mapped()->kind = SymbolKind::variable;
                    variables.push_back(constant.key());
                }
            }
        }
    }

    /// Adds the label of the first of these rows.
    void add_place(Stretch rows) {
        const ListingRow& row = rows.front();
        const bool local = is_local_label(row.label);
        DasmSymbol symbol{.name = local ? routine_ + (row.label.starts_with('.') ? "" : ".") + row.label : row.label,
                          .value = row.address + segment_->shift,
                          .local = local};
        if (!local)
            routine_ = row.label;
        if (!row.uninitialised && row.address >= base_) {
            symbol.kind = SymbolKind::label;
            symbol.rom_offset = offset_of(row);
        } else if (row.uninitialised && is_console_ram(symbol.value) &&
                   is_console_ram(segment_->origin + segment_->shift)) {
            // A segment that begins lower is the cartridge's RAM, and only passes through these numbers.
            symbol.kind = SymbolKind::variable;
            const ListingRow& reserving = row.size == 0 && rows.size() > 1 ? rows[1] : row;
            symbol.size = static_cast<int>(std::clamp<std::int64_t>(reserving.size, 1, console_ram_end - symbol.value));
        }
        if (symbol.kind != SymbolKind::variable && !local && is_in_display_data(row, symbol))
            symbol.display_bytes = bytes_up_to_next_label(rows);
        // batari Basic's own labels stand aside for the program's, under which its costs are then summed.
        symbol.local = local || (basic_file_ && (row.label.starts_with("ret_point") ||
                                                 row.label.starts_with("ongosub") || names_basic_data(rows)));
        add(symbol);
        if (basic_.labels.contains(row.label)) {
            symbol.name = row.label.substr(values_.contains(row.label.substr(1)) ? 0 : 1);
            symbol.local = false;
            add(std::move(symbol));
        }
    }

    /// Whether the first of these rows labels a table in the middle of a Basic program's code.
    bool names_basic_data(std::span<const ListingRow> rows) const {
        const auto filled = std::ranges::find_if(rows, [](const ListingRow& row) { return row.size > 0; });
        return basic_.of_row[rows.data() - listing_.rows.data()] != 0 && filled != rows.end() &&
               filled->kind == ListingRow::Kind::data;
    }

    /// CDF games lay their display data out in a SEG.U from 0, and DPC+ games assemble theirs with RORG 0. Headers
    /// declare the registers of the console and of the cartridge in SEG.Us too.
    bool is_in_display_data(const ListingRow& row, const DasmSymbol& symbol) const {
        constexpr std::int64_t riot_registers = 0x280;
        constexpr std::int64_t cdf_registers = 0x1FF0;
        if (!row.uninitialised)
            return segment_->shift != 0 && symbol.value >= 0 && symbol.value < cartridge_select;
        const std::int64_t origin = segment_->origin + segment_->shift;
        const auto is_among = [&row](const auto& names) { return std::ranges::count(names, row.label) > 0; };
        return !is_console_ram(origin) && origin != riot_registers && origin != cdf_registers &&
               !is_among(core::tia::write_register_names) && !is_among(core::tia::read_register_names);
    }

    /// Of the data that follows the label of the first row.
    static int bytes_up_to_next_label(Stretch rows) {
        std::int64_t bytes = 0;
        for (const ListingRow& row : rows) {
            if (row.kind == RowKind::instruction || row.kind == RowKind::origin ||
                (&row != rows.data() && defines_place(row)))
                break;
            bytes += row.size;
        }
        return static_cast<int>(std::min(bytes, last_address));
    }

    void add_unlisted(const std::string& name, std::int64_t value) {
        // dasm files a local label under the number of its SUBROUTINE: "12.loop".
        const bool local = std::isdigit(static_cast<unsigned char>(name[0])) != 0;
        const SymbolKind kind = guess_kind(name, value);
        if (!local)
            add({.name = name, .kind = kind, .value = value});
        else if (kind == SymbolKind::label && listing_.rows.empty())
            add({.name = name, .kind = kind, .value = value, .local = true});
    }

    void add(DasmSymbol symbol) {
        // Each use of a macro defines its local labels again.
        if (named_.emplace(symbol.name, symbol.value).second || (symbol.local && symbol.rom_offset))
            symbols_.push_back(std::move(symbol));
    }

    /// An equate of one name to another, or to an offset from it.
    struct Alias {
        std::string name;
        std::string other;
        bool same_address = false;
    };

    struct DasmSegment {
        std::int64_t origin = 0;
        std::int64_t shift = 0;
    };

    const DasmListing& listing_;
    std::int64_t base_;
    const SymbolValues& values_;
    SourceLocator& locator_;

    std::vector<std::optional<FileId>> files_;
    std::string folder_; ///< Of the main file, which is where its includes most likely are.
    std::optional<FileId> basic_file_;
    BasicLines basic_;
    std::int64_t text_budget_ = 2'000'000; ///< Lines of listing text, however sparsely they are numbered.
    std::set<std::string> used_as_address_;
    std::vector<Alias> aliases_;
    std::map<std::string, DasmSegment> segments_;
    DasmSegment* segment_ = &segments_["initial code segment"];
    std::string routine_;
    SymbolValues named_;
    std::vector<DasmSymbol> symbols_;
    std::vector<DasmLine> lines_;
};

} // namespace

std::optional<std::int64_t> find_listing_base(const DasmListing& listing, std::span<const std::uint8_t> image) {
    // The image usually begins at the first ORG, but parts may be unlisted, or added to it after assembly. So try
    // each place at which the image has the listing's first instructions.
    constexpr std::size_t probe_bytes = 16;
    constexpr int max_places = 256;

    std::vector<std::uint8_t> probe;
    std::int64_t probe_address = 0;
    std::int64_t lowest = INT64_MAX;
    for (const ListingRow& row : listing.rows) {
        if (!fills_image(row))
            continue;
        lowest = std::min<std::int64_t>(lowest, row.address);
        if (probe.size() >= probe_bytes || row.kind != RowKind::instruction)
            continue;
        if (row.address != probe_address + std::ssize(probe)) {
            probe.clear();
            probe_address = row.address;
        }
        probe.insert(probe.end(), row.bytes.begin(), row.bytes.end());
    }
    if (probe.empty())
        return std::nullopt;
    if (listing_matches(listing, lowest, image))
        return lowest;

    auto place = image.begin();
    for (int tries = 0; tries < max_places; ++tries, ++place) {
        place = std::search(place, image.end(), probe.begin(), probe.end());
        if (place == image.end())
            break;
        if (const std::int64_t base = probe_address - (place - image.begin()); listing_matches(listing, base, image))
            return base;
    }
    return std::nullopt;
}

bool symbols_agree(const DasmListing& listing, const SymbolValues& values) {
    return std::ranges::all_of(stretches_of(listing),
                               [&](Stretch stretch) { return label_shifts(stretch, values).size() <= 1; });
}

DasmProgram place_dasm_program(const DasmListing& listing, std::int64_t base, const SymbolValues& values,
                               SourceLocator& locator) {
    return Placer(listing, base, values, locator).place();
}

} // namespace armillary::symbols
