#pragma once

#include "debugger/ui/widgets/widgets.hpp"
#include "debugger/ui/workbench/workbench.hpp"

namespace armillary::ui {

/// Rows of code that scroll, of which only those in view are drawn.
class Listing {
public:
    /// Brings a row into view, unless it is well in view already.
    void scroll_to(std::size_t row) { goal_ = row; }
    /// Fills the rest of the window. `width` is that of the longest row.
    void draw(std::size_t count, float width, const std::function<void(std::size_t, Rect)>& draw_row);
    /// Makes the next draw() mark a row's place beside the scroll bar.
    void mark(std::size_t row, Colour colour) { marks_.emplace_back(row, colour); }

private:
    std::optional<std::size_t> goal_;
    std::size_t last_goal_ = 0;
    float view_height_ = 0;
    std::vector<std::pair<std::size_t, Colour>> marks_;
};

struct CodeRow {
    std::optional<control::CodeLocation> place; ///< Nothing if the program cannot stop there.
    const control::Breakpoint* breakpoint = nullptr;
    bool current = false;
    bool selected = false;
    bool linked = false; ///< Belongs to the line that is selected or pointed at in another panel.
};

/// What code_row() leaves to its caller: where to draw the text, and what the mouse did.
struct CodeRowResult {
    float x = 0; ///< Where its text begins,
    float y = 0; ///< after the margin.
    bool hovered = false;
    bool clicked = false;
};

/// Draws a row's background and its margin, where a click sets a breakpoint, and gives it its menu.
CodeRowResult code_row(Workbench& bench, Rect rect, const CodeRow& row);

/// The first breakpoint with a site that passes the test.
const control::Breakpoint* breakpoint_at(const control::Session& session,
                                         const std::function<bool(const control::CodeSite&)>& test);

} // namespace armillary::ui
