#include "debugger/ui/widgets/widgets.hpp"

#include "debugger/ui/widgets/imgui_compat.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace armillary::ui {

namespace {

constexpr float tooltip_columns = 64;

/// A button that is known by `id`, and so can be pressed while its text changes.
bool named_button(std::string_view id, std::string_view text, float width) {
    const IdScope scope(id);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const bool pressed = ImGui::Button("##button", {width > 0 ? width : text_width(text) + 2 * padding.x, 0});
    const Rect item = last_item();
    paint_text(std::floor(item.x + (item.width - text_width(text)) / 2), item.y + padding.y,
               ImGui::GetColorU32(ImGuiCol_Text), text);
    return pressed;
}

void draw_headings(std::span<const Column> headings) {
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::PushStyleColor(ImGuiCol_Text, colour::dim);
    for (const Column& column : headings) {
        if (!ImGui::TableNextColumn())
            continue;
        const IdScope scope(static_cast<std::size_t>(ImGui::TableGetColumnIndex()));
        const Rect space = free_space();
        const bool sorted = (ImGui::TableGetColumnFlags() & ImGuiTableColumnFlags_IsSorted) != 0;
        ImGui::TableHeader("");
        const std::string name = shorten(column.name, space.width - (sorted ? em(0.8F) : 0));
        const Colour ink = sorted ? colour::text : colour::dim;
        if (column.numeric)
            paint_text_right(space.x + space.width - (sorted ? em(0.8F) : 0), space.y, ink, name);
        else
            paint_text(space.x, space.y, ink, name);
    }
    ImGui::PopStyleColor();
}

} // namespace

float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

std::string shorten(std::string_view text, float width) {
    if (text.empty() || text_width(text) <= width + 1)
        return std::string(text);
    const std::size_t colon = text.find_last_not_of("0123456789");
    if (colon != std::string_view::npos && colon + 1 < text.size() && text[colon] == ':' && width > columns(10))
        return shorten(text.substr(0, colon), width - text_width(text.substr(colon))) + std::string(text.substr(colon));
    const char* end = text.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(0.0F, width - columns(1) + 1), 0, text.data(),
                                    text.data() + text.size(), &end);
    return end == text.data() ? std::string() : std::string(text.data(), end) + "…";
}

std::string break_at_spaces(std::string_view text, std::size_t width) {
    std::string broken(text);
    for (std::size_t start = 0; start + width < broken.size();) {
        std::size_t end = broken.find('\n', start);
        if (end > start + width)
            end = broken.rfind(' ', start + width);
        if (end == std::string::npos || end < start)
            end = broken.find_first_of(" \n", start);
        if (end == std::string::npos)
            break;
        broken[end] = '\n';
        start = end + 1;
    }
    return broken;
}

void paint_text(float x, float y, Colour colour, std::string_view text) {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText({x, y}, colour, text.data(), text.data() + text.size());
}

void paint_text_right(float right, float y, Colour colour, std::string_view text) {
    paint_text(right - text_width(text), y, colour, text);
}

void paint_text_centred(Rect rect, Colour colour, std::string_view text) {
    paint_text(std::round(rect.x + (rect.width - text_width(text)) / 2), std::round(rect.y + (rect.height - em()) / 2),
               colour, text);
}

void paint_box(Rect rect, Colour colour, float rounding) {
    if (rect.width > 0 && rect.height > 0)
        ImGui::GetWindowDrawList()->AddRectFilled({rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, colour,
                                                  rounding);
}

void paint_outline(Rect rect, Colour colour) {
    ImGui::GetWindowDrawList()->AddRect({rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, colour, 0, 0,
                                        hairline());
}

bool contains(Rect rect, ImVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

Rect free_space() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    return {corner.x, corner.y, std::max(1.0F, size.x), std::max(1.0F, size.y)};
}

Rect last_item() {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    return {corner.x, corner.y, size.x, size.y};
}

void label(Colour colour, std::string_view text) {
    std::string broken;
    if (const float room = ImGui::GetCurrentWindow()->DC.TextWrapPos - ImGui::GetCursorPosX(); room > 1)
        text = broken = break_at_spaces(text, static_cast<std::size_t>((room - 1) / columns(1)));
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    if (text.empty())
        ImGui::TextUnformatted("");
    else
        ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void label_right(Colour colour, std::string_view text) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, free_space().width - text_width(text)));
    label(colour, text);
}

void label_fitted(Colour colour, std::string_view text) {
    const std::string shown = shorten(text, free_space().width);
    label(colour, shown);
    if (shown != text)
        hint(text);
}

void annotate(std::string_view word) {
    const Rect item = last_item();
    const float x = item.x + item.width + columns(1);
    if (x + text_width(word) <= free_space().x + free_space().width)
        paint_text(x, item.y, colour::faint, word);
}

void paragraph(Colour colour, std::string_view text) {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + free_space().width);
    label(colour, text);
    ImGui::PopTextWrapPos();
}

void placeholder(std::string_view text) {
    const Rect space = free_space();
    const float width = std::min(space.width, columns(tooltip_columns));
    const std::string lines = break_at_spaces(text, static_cast<std::size_t>((width - 1) / columns(1)));
    const ImVec2 size = ImGui::CalcTextSize(lines.c_str(), nullptr, false, width);
    const ImVec2 corner{space.x + (space.width - size.x) / 2, space.y + std::max(0.0F, space.height - size.y) / 2};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, colour::dim, lines.c_str(), nullptr, width);
}

void hint(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        tooltip([&] { label(colour::text, text); });
}

void tooltip(const std::function<void()>& contents) {
    // On the border between two rows, both are hovered.
    if (const ImGuiWindow* shown = ImGui::FindWindowByName("##Tooltip_00"); shown != nullptr && shown->Active)
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(columns(tooltip_columns));
    contents();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void swatch(Colour colour) {
    ImGui::Dummy({em(0.8F), em()});
    const Rect item = last_item();
    const Rect square{item.x, item.y + em(0.1F), item.width, item.width};
    paint_box(square, colour);
    paint_outline(square, rgb(0xFFFFFF, 0x30));
}

void continue_line(float width, float spacing) {
    const Rect space = free_space();
    const float gap = spacing < 0 ? ImGui::GetStyle().ItemSpacing.x : spacing;
    if (ImGui::GetItemRectMax().x + gap + width <= space.x + space.width)
        ImGui::SameLine(0, gap);
}

bool click_area(const char* id, Rect rect) {
    ImGui::SetCursorScreenPos({rect.x, rect.y});
    return ImGui::InvisibleButton(id, {std::max(1.0F, rect.width), std::max(1.0F, rect.height)});
}

bool link(std::string_view text, Colour colour) {
    label(colour, text);
    if (!ImGui::IsItemHovered())
        return false;
    const Rect item = last_item();
    paint_box({item.x, item.y + item.height - hairline(), item.width, hairline()}, colour);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return ImGui::IsItemClicked();
}

bool button(std::string_view text, float width) {
    return named_button(text, text, width);
}

bool menu_item(std::string_view text, bool selected, std::string_view aside) {
    const IdScope scope(text);
    const Rect space = free_space();
    const float width = text_width(text) + (aside.empty() ? 0 : columns(2) + text_width(aside));
    const bool chosen = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_SpanAvailWidth, {width, 0});
    paint_text(space.x, space.y, ImGui::GetColorU32(ImGuiCol_Text), text);
    paint_text_right(space.x + std::max(width, space.width), space.y, colour::dim, aside);
    return chosen;
}

bool chip(std::string_view text, bool lit, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Button, lit ? with_alpha(colour, 0x2C) : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? with_alpha(colour, 0x48) : colour::raised);
    ImGui::PushStyleColor(ImGuiCol_Text, lit ? colour : colour::dim);
    const bool pressed = button(text);
    ImGui::PopStyleColor(3);
    return pressed;
}

void toggle(std::string_view text, bool& on, std::string_view explanation, Colour colour) {
    continue_line(text_width(text) + 2 * ImGui::GetStyle().FramePadding.x, em(0.2F));
    if (chip(text, on, colour))
        on = !on;
    hint(explanation);
}

void drop_down(const char* id, std::string_view text, const std::function<void()>& contents, Colour colour) {
    const IdScope scope(id);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    if (named_button("opener", text, 0))
        ImGui::OpenPopup("menu");
    ImGui::PopStyleColor();
    const Rect opener = last_item();
    const bool on_right = opener.x > ImGui::GetIO().DisplaySize.x * 0.7F;
    const float below = opener.y + opener.height + hairline();
    ImGui::SetNextWindowPos({on_right ? opener.x + opener.width : opener.x, below}, 0, {on_right ? 1.0F : 0.0F, 0});
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {FLT_MAX, std::max(em(3), ImGui::GetIO().DisplaySize.y - below - em())});
    if (ImGui::BeginPopup("menu")) {
        contents();
        ImGui::EndPopup();
    }
}

bool is_menu_open() {
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void close_menu() {
    if (is_menu_open())
        ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true);
}

bool choice(const char* id, std::span<const std::string_view> options, int& chosen) {
    const int before = chosen;
    drop_down(id, std::string(options[chosen]) + " ▾", [&] {
        for (int option = 0; option < static_cast<int>(options.size()); ++option)
            if (menu_item(options[option], option == before))
                chosen = option;
    });
    return chosen != before;
}

std::optional<std::string> entry(const char* prompt, std::string& text, float width) {
    const IdScope scope(prompt);
    ImGui::SetNextItemWidth(width);
    if (!ImGui::InputTextWithHint("##entry", prompt, &text, ImGuiInputTextFlags_EnterReturnsTrue) || text.empty())
        return std::nullopt;
    return std::exchange(text, {});
}

std::optional<std::string> editable(std::string_view id, std::string_view shown, Colour colour, std::string& buffer) {
    const IdScope scope(id);
    label(colour, shown);
    const Rect item = last_item();
    if (ImGui::IsItemHovered()) {
        paint_box(item, colour::selection);
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    }
    if (ImGui::IsItemClicked()) {
        buffer = shown;
        ImGui::OpenPopup("edit");
    }
    if (!ImGui::IsPopupOpen("edit"))
        return std::nullopt;

    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = std::max(item.width, columns(10)) + 2 * padding.x;
    ImGui::SetNextWindowPos({std::min(item.x - padding.x, ImGui::GetIO().DisplaySize.x - width), item.y - padding.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {1, 1});
    std::optional<std::string> typed;
    if (ImGui::BeginPopup("edit")) {
        if (ImGui::IsWindowAppearing())
            focus_next_item();
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputText("##value", &buffer,
                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
            typed = buffer;
        if (typed || ImGui::IsItemDeactivated())
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
    return typed == shown || typed == "" ? std::nullopt : typed;
}

void visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw, float height) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height);
    while (clipper.Step())
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
            draw(static_cast<std::size_t>(row));
}

TableWidget::TableWidget(const char* id, std::span<const Column> headings, ImGuiTableFlags flags)
    : open_(ImGui::BeginTable(id, static_cast<int>(headings.size()), flags | ImGuiTableFlags_NoSavedSettings)) {
    if (!open_)
        return;
    for (const Column& column : headings) {
        ImGuiTableColumnFlags kind =
            column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch;
        if (column.numeric)
            kind |= ImGuiTableColumnFlags_PreferSortDescending;
        if (column.hidden)
            kind |= ImGuiTableColumnFlags_Disabled;
        ImGui::TableSetupColumn(column.name, kind, column.width > 0 ? std::ceil(columns(column.width)) : 1);
    }
    if (std::ranges::any_of(headings, [](const Column& column) { return *column.name != '\0'; })) {
        ImGui::TableSetupScrollFreeze(0, 1);
        draw_headings(headings);
    }
}

TableWidget::TableWidget(const char* id, std::initializer_list<Column> headings, ImGuiTableFlags flags)
    : TableWidget(id, std::span(headings.begin(), headings.size()), flags) {}

TableWidget::~TableWidget() {
    if (open_)
        ImGui::EndTable();
}

bool clickable_row(std::size_t id, bool selected) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const IdScope scope(id);
    const ImVec2 start = ImGui::GetCursorPos();
    const bool clicked =
        ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns | selectable_allows_overlap);
    ImGui::SetCursorPos(start);
    return clicked;
}

void cell(Colour colour, std::string_view text) {
    ImGui::TableNextColumn();
    label_fitted(colour, text);
}

void cell_right(Colour colour, std::string_view text) {
    ImGui::TableNextColumn();
    label_right(colour, text);
}

} // namespace armillary::ui
