#include "debugger/ui/widgets/layout.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/format.h>

namespace armillary::ui {

namespace {

constexpr int layout_version = 1;
constexpr int max_layout_depth = 8;
constexpr std::size_t max_tabs = 64;

Area tile(std::vector<std::string> panels) {
    return {.panels = std::move(panels)};
}

Area beside(int share, Area left, Area right) {
    return {.kind = Area::Kind::side_by_side, .share = share, .parts = {std::move(left), std::move(right)}};
}

Area above(int share, Area top, Area bottom) {
    return {.kind = Area::Kind::stacked, .share = share, .parts = {std::move(top), std::move(bottom)}};
}

Area kernel_arrangement() {
    const Area picture = above(730, tile({"Screen"}), tile({"Commands", "Breakpoints", "Watches", "Timers"}));
    const Area chips =
        above(450, tile({"6507", "Call stack"}), tile({"TIA", "Collisions", "Sound", "RIOT", "Banks", "Streams"}));
    return above(815, beside(365, picture, beside(490, tile({"6507 code", "Source"}), chips)), tile({"Scanline"}));
}

Area arm_arrangement() {
    const Area code =
        beside(655, tile({"Source", "RAM map", "Bitmap"}), above(690, tile({"ARM code"}), tile({"Registers"})));
    const Area values = above(640, tile({"Locals", "Globals", "Watches"}), tile({"Call stack"}));
    const Area below = beside(455, tile({"Commands", "Breakpoints"}), beside(690, tile({"Memory"}), tile({"Screen"})));
    return above(740, beside(775, code, values), below);
}

Area profile_arrangement() {
    const Area summary = beside(200, tile({"Screen"}), beside(560, tile({"Verdict"}), tile({"Timeline", "Frame"})));
    const Area source = above(735, tile({"Source", "ARM code"}), tile({"Commands", "Locals", "Breakpoints"}));
    const Area lists = above(690, tile({"Lines", "Advice", "Functions", "Call tree", "Data", "Hazards", "Changes"}),
                             tile({"Flame graph", "6507 time"}));
    return above(345, summary, beside(530, source, lists));
}

Area first_arrangement(Arrangement arrangement) {
    switch (arrangement) {
    case Arrangement::kernel: return kernel_arrangement();
    case Arrangement::arm: return arm_arrangement();
    default: return profile_arrangement();
    }
}

/// The smallest width or height of an area, along the axis that splits of this kind divide.
float least_extent(const Area& area, Area::Kind along, Spacing spacing) {
    if (area.kind == Area::Kind::tile)
        return spacing.least;
    const float first = least_extent(area.parts[0], along, spacing);
    const float second = least_extent(area.parts[1], along, spacing);
    return area.kind == along ? first + spacing.gap + second : std::max(first, second);
}

float room_for_parts(const Area& split, Rect rect, Spacing spacing) {
    return std::max(0.0F, (split.kind == Area::Kind::stacked ? rect.height : rect.width) - spacing.gap);
}

float first_extent(const Area& split, float wanted, float room, Spacing spacing) {
    const float first = least_extent(split.parts[0], split.kind, spacing);
    const float second = least_extent(split.parts[1], split.kind, spacing);
    return std::round(first + second > room ? room * first / (first + second)
                                            : std::clamp(wanted, first, room - second));
}

void place_area(Area& area, Rect rect, Spacing spacing, Placement& placement) {
    if (area.kind == Area::Kind::tile) {
        placement.tiles.push_back({&area, rect});
        return;
    }
    const float room = room_for_parts(area, rect, spacing);
    const float first = first_extent(area, room * area.share / Area::whole, room, spacing);
    const auto slice = [&](float start, float extent) {
        return area.kind == Area::Kind::stacked ? Rect{rect.x, rect.y + start, rect.width, extent}
                                                : Rect{rect.x + start, rect.y, extent, rect.height};
    };
    placement.dividers.push_back({&area, slice(first, spacing.gap), rect});
    place_area(area.parts[0], slice(0, first), spacing, placement);
    place_area(area.parts[1], slice(first + spacing.gap, room - first), spacing, placement);
}

Area* tile_holding(Area& area, std::string_view panel) {
    if (std::ranges::find(area.panels, panel) != area.panels.end())
        return &area;
    for (Area& part : area.parts)
        if (Area* found = tile_holding(part, panel))
            return found;
    return nullptr;
}

std::size_t tab_of(const Area& area, std::string_view panel) {
    return std::ranges::find(area.panels, panel) - area.panels.begin();
}

// An area is saved before its parts: `beside SHARE`, `above SHARE`, or `tile COUNT CURRENT NAME...` with '-' for each
// space in a name.

std::string with_replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

void save_area(const Area& area, std::string& text) {
    if (area.kind == Area::Kind::tile)
        text += fmt::format(" tile {} {}", area.panels.size(), area.current);
    else
        text += fmt::format(" {} {}", area.kind == Area::Kind::stacked ? "above" : "beside", area.share);
    for (const std::string& panel : area.panels)
        text += ' ' + with_replaced(panel, ' ', '-');
    for (const Area& part : area.parts)
        save_area(part, text);
}

void require_sound_layout(bool sound) {
    if (!sound)
        throw LayoutError("the saved layout is damaged");
}

Area load_area(std::istream& words, int depth) {
    Area area;
    std::string kind;
    require_sound_layout(words >> kind && depth <= max_layout_depth);
    if (kind == "tile") {
        std::size_t count = 0;
        require_sound_layout(words >> count >> area.current && area.current < count && count <= max_tabs);
        for (std::string name; area.panels.size() < count; area.panels.push_back(with_replaced(name, '-', ' ')))
            require_sound_layout(static_cast<bool>(words >> name));
        return area;
    }
    require_sound_layout(kind == "above" || kind == "beside");
    require_sound_layout(words >> area.share && area.share >= 0 && area.share <= Area::whole);
    area.kind = kind == "above" ? Area::Kind::stacked : Area::Kind::side_by_side;
    area.parts.push_back(load_area(words, depth + 1));
    area.parts.push_back(load_area(words, depth + 1));
    return area;
}

} // namespace

Placement place(Area& root, Rect window, Spacing spacing) {
    Placement placement;
    place_area(root, window, spacing, placement);
    return placement;
}

void drag(const Placement::Divider& divider, float x, float y, Spacing spacing) {
    Area& split = *divider.split;
    const float room = room_for_parts(split, divider.within, spacing);
    const float wanted = (split.kind == Area::Kind::stacked ? y - divider.within.y : x - divider.within.x);
    if (room > 0) {
        const float first = first_extent(split, wanted - spacing.gap / 2, room, spacing);
        split.share = std::min(Area::whole, static_cast<int>(std::lround(first / room * Area::whole)));
    }
}

Layout::Layout() : roots_{kernel_arrangement(), arm_arrangement(), profile_arrangement()} {}

Layout Layout::load(std::string_view text) {
    std::istringstream words{std::string(text)};
    std::string word;
    int version = 0;
    require_sound_layout(words >> word >> version && word == "layout" && version > 0);
    if (version > layout_version)
        throw LayoutError(fmt::format("the saved layout is of version {}, and this Armillary reads up to version {}",
                                      version, layout_version));
    words >> word;
    const auto* const shown = std::ranges::find(arrangement_names, word);
    require_sound_layout(shown != arrangement_names.end());

    Layout layout;
    layout.arrangement_ = static_cast<Arrangement>(shown - arrangement_names.begin());
    for (Area& root : layout.roots_)
        root = load_area(words, 0);
    return layout;
}

std::string Layout::save() const {
    std::string text =
        fmt::format("layout {} {}", layout_version, arrangement_names[static_cast<std::size_t>(arrangement_)]);
    for (const Area& area : roots_)
        save_area(area, text);
    return text;
}

void Layout::reset() {
    root() = first_arrangement(arrangement_);
}

bool Layout::holds(std::string_view panel) {
    return tile_holding(root(), panel) != nullptr;
}

void Layout::reveal(std::string_view panel) {
    for (std::size_t other = 0; other < roots_.size() && !holds(panel); ++other)
        if (tile_holding(roots_[other], panel))
            arrangement_ = static_cast<Arrangement>(other);
    if (Area* area = tile_holding(root(), panel))
        area->current = tab_of(*area, panel);
    else if (Area* spare = tile_holding(root(), "Source"))
        move(panel, *spare);
}

void Layout::move(std::string_view panel, Area& tile) {
    if (tab_of(tile, panel) == tile.panels.size()) {
        if (Area* from = tile_holding(root(), panel); from && from->panels.size() > 1) {
            const std::size_t tab = tab_of(*from, panel);
            from->panels.erase(from->panels.begin() + static_cast<std::ptrdiff_t>(tab));
            if (from->current > 0 && from->current >= tab)
                --from->current;
        }
        tile.panels.emplace_back(panel);
    }
    tile.current = tab_of(tile, panel);
}

} // namespace armillary::ui
