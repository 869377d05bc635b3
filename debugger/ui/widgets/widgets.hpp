#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "debugger/ui/widgets/layout.hpp"
#include "debugger/ui/widgets/theme.hpp"

namespace armillary::ui {

// Painting, at places on the screen

float text_width(std::string_view text);
/// As much of the text as fits, with an ellipsis if that is not all. A line number at its end is kept.
std::string shorten(std::string_view text, float width);
/// Cuts text into lines of at most `width` characters. ImGui would cut inside "12,345" and "main.c" too.
std::string break_at_spaces(std::string_view text, std::size_t width);
void paint_text(float x, float y, Colour colour, std::string_view text);
void paint_text_right(float right, float y, Colour colour, std::string_view text);
void paint_text_centred(Rect rect, Colour colour, std::string_view text);
void paint_box(Rect rect, Colour colour, float rounding = 0);
void paint_outline(Rect rect, Colour colour);
bool contains(Rect rect, ImVec2 point);
/// What is left of the window, from the cursor on.
Rect free_space();
Rect last_item();

// Items

void label(Colour colour, std::string_view text);
void label_right(Colour colour, std::string_view text);
/// Shortened to the room that there is, with the whole in a tooltip.
void label_fitted(Colour colour, std::string_view text);
/// A faint word after the last item, if there is room for it.
void annotate(std::string_view word);
void paragraph(Colour colour, std::string_view text);
/// Says, in the middle of a panel, why it has nothing to show.
void placeholder(std::string_view text);
/// Explains the last item while the mouse is on it.
void hint(std::string_view text);
/// Only the first in a frame is shown.
void tooltip(const std::function<void()>& contents);
void swatch(Colour colour);
/// Stays on the line of the last item if there is this much room left on it.
void continue_line(float width, float spacing = -1);

/// An invisible button at a place on the screen.
bool click_area(const char* id, Rect rect);
bool link(std::string_view text, Colour colour = colour::accent);
/// A button and an item of a menu that show any text. ImGui's own take "##" in a label as the start of a hidden name.
/// A width of 0 fits the text.
bool button(std::string_view text, float width = 0);
bool menu_item(std::string_view text, bool selected = false, std::string_view aside = {});
bool chip(std::string_view text, bool lit, Colour colour = colour::accent);
/// A chip that turns something on and off, on the line of the last item if it fits.
void toggle(std::string_view text, bool& on, std::string_view explanation, Colour colour = colour::accent);
/// A button that opens a menu beneath it.
void drop_down(const char* id, std::string_view text, const std::function<void()>& contents,
               Colour colour = colour::text);
bool is_menu_open();
/// Closes the innermost open menu or text box.
void close_menu();
/// A drop-down list as wide as its present choice. Returns whether that changed.
bool choice(const char* id, std::span<const std::string_view> options, int& chosen);
/// An empty box that takes a line of text, and gives it when Enter is pressed.
std::optional<std::string> entry(const char* prompt, std::string& text, float width = -1);
/// A value that turns into a text box when clicked. Gives what was typed when Enter is pressed.
std::optional<std::string> editable(std::string_view id, std::string_view shown, Colour colour, std::string& buffer);

/// Calls `draw` with the index of each of `count` equal rows that can be seen.
void visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw, float height = -1);

struct Column {
    const char* name;
    float width = 0; ///< In characters; 0 shares out what the others leave.
    bool numeric = false;
    bool hidden = false;
    bool wraps = false;
};

/// An ImGui table, open for as long as this lives.
class TableWidget {
public:
    static constexpr ImGuiTableFlags list = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg;

    /// It has a row of headings if any column has a name.
    TableWidget(const char* id, std::span<const Column> columns, ImGuiTableFlags flags = 0);
    TableWidget(const char* id, std::initializer_list<Column> columns, ImGuiTableFlags flags = 0);
    ~TableWidget();
    TableWidget(const TableWidget&) = delete;
    TableWidget& operator=(const TableWidget&) = delete;

    explicit operator bool() const { return open_; }

private:
    bool open_;
};

/// Begins a table row that can be clicked anywhere, and leaves the cursor in its first cell.
bool clickable_row(std::size_t id, bool selected = false);
/// Each of these moves to the next cell first.
void cell(Colour colour, std::string_view text);
void cell_right(Colour colour, std::string_view text);

/// Pushes an ImGui id for its lifetime, so that items with the same label stay distinct.
class IdScope {
public:
    explicit IdScope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    explicit IdScope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
    ~IdScope() { ImGui::PopID(); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
};

/// Clips painting to a rectangle for its lifetime.
class ClipScope {
public:
    explicit ClipScope(Rect rect) {
        ImGui::GetWindowDrawList()->PushClipRect({rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, true);
    }
    ~ClipScope() { ImGui::GetWindowDrawList()->PopClipRect(); }
    ClipScope(const ClipScope&) = delete;
    ClipScope& operator=(const ClipScope&) = delete;
};

} // namespace armillary::ui
