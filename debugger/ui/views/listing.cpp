#include "debugger/ui/views/listing.hpp"

#include "debugger/commands/breakpoint_syntax.hpp"

#include <algorithm>
#include <cmath>

namespace armillary::ui {

namespace {

void paint_breakpoint(ImVec2 centre, const control::Breakpoint& breakpoint) {
    const Colour ink = breakpoint.request.log                      ? colour::accent
                       : breakpoint.request.condition.text.empty() ? colour::bad
                                                                   : colour::changed;
    if (breakpoint.active())
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.36F), ink);
    else
        ImGui::GetWindowDrawList()->AddCircle(centre, em(0.3F), ink, 0, hairline());
}

void paint_current_arrow(ImVec2 centre) {
    const float size = em(0.3F);
    ImGui::GetWindowDrawList()->AddTriangleFilled({centre.x - size / 2, centre.y - size}, {centre.x + size, centre.y},
                                                  {centre.x - size / 2, centre.y + size}, colour::current);
}

void toggle_breakpoint(Workbench& bench, const CodeRow& row) {
    if (row.breakpoint)
        bench.request(&control::Session::remove_breakpoint, row.breakpoint->id);
    else
        bench.add_breakpoint(*row.place);
}

void draw_code_menu(Workbench& bench, const CodeRow& row) {
    if (row.place) {
        label(colour::dim, commands::location_text(*row.place));
        if (ImGui::Selectable("Run to here"))
            bench.request(&control::Session::run_to, *row.place, control::Direction::forwards);
        if (ImGui::Selectable("Run back to here"))
            bench.request(&control::Session::run_to, *row.place, control::Direction::backwards);
    }
    if (ImGui::Selectable(row.breakpoint ? "Delete the breakpoint" : "Break here"))
        toggle_breakpoint(bench, row);
    if (ImGui::IsWindowAppearing())
        bench.edit_buffer = row.breakpoint ? row.breakpoint->request.condition.text : "";
    if (const auto condition = entry("Break here if…", bench.edit_buffer, columns(28))) {
        if (row.breakpoint)
            bench.request(&control::Session::set_condition, row.breakpoint->id, control::Operand{*condition});
        else
            bench.add_breakpoint(*row.place, *condition);
        ImGui::CloseCurrentPopup();
    }
    if (const auto message = row.place ? entry("Log here: x is {x}", bench.log_buffer, columns(28)) : std::nullopt) {
        bench.request(&control::Session::add_breakpoint,
                      control::BreakRequest{.trigger = *row.place, .log = control::Operand{*message}});
        ImGui::CloseCurrentPopup();
    }
}

} // namespace

void Listing::draw(std::size_t count, float width, const std::function<void(std::size_t, Rect)>& draw_row) {
    const float height = em(1.14F);
    const float padding = std::floor(ImGui::GetStyle().WindowPadding.x / 2);
    const Rect space = free_space();
    const Rect view{space.x - padding, space.y, space.width + 2 * padding, space.height};
    ImGui::SetCursorScreenPos({view.x, view.y});
    ImGui::BeginChild("listing", {view.width, view.height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    // The row last gone to stays in view when the tile shrinks, as it may in another arrangement.
    const float old_height = std::exchange(view_height_, view.height);
    const float place = static_cast<float>(last_goal_) * height - ImGui::GetScrollY();
    if (!goal_ && view.height < old_height && place >= 0 && place < old_height)
        goal_ = last_goal_;
    if (const auto goal = std::exchange(goal_, {})) {
        last_goal_ = *goal;
        const float y = static_cast<float>(*goal) * height;
        const float edge = std::min(2 * height, view.height / 4);
        if (y < ImGui::GetScrollY() + edge || y + height > ImGui::GetScrollY() + view.height - edge)
            ImGui::SetScrollY(y - height * std::floor(view.height / height * 0.4F));
    }
    const float row_width = std::max(width, free_space().width);
    const float top = ImGui::GetCursorScreenPos().y;
    const float left = ImGui::GetCursorScreenPos().x;
    visible_rows(
        count,
        [&](std::size_t row) {
            const IdScope scope(row);
            const Rect rect{left, top + static_cast<float>(row) * height, row_width, height};
            draw_row(row, rect);
            ImGui::SetCursorScreenPos({left, rect.y + height});
        },
        height);

    ImGui::PushClipRect({view.x, view.y}, {view.x + view.width, view.y + view.height}, false);
    const float extent = std::min(view.height, static_cast<float>(count) * height);
    for (const auto& [row, ink] : std::exchange(marks_, {}))
        if (extent == view.height)
            paint_box({view.x + view.width - em(0.22F), view.y + extent * row / count, em(0.22F), em(0.15F)}, ink);
    ImGui::PopClipRect();
    ImGui::EndChild();
}

CodeRowResult code_row(Workbench& bench, Rect rect, const CodeRow& row) {
    const float margin = em(1.7F);
    const bool clicked = click_area("row", rect);
    const bool hovered = ImGui::IsItemHovered();
    const bool in_margin = hovered && ImGui::GetMousePos().x < rect.x + margin;
    if (row.current || row.selected || row.linked)
        paint_box(rect, row.current ? colour::current_row : row.selected ? colour::selection : colour::linked);
    else if (hovered)
        paint_box(rect, rgb(0xFFFFFF, 0x08));

    const ImVec2 centre{rect.x + em(0.6F), rect.y + rect.height / 2};
    if (row.breakpoint)
        paint_breakpoint(centre, *row.breakpoint);
    else if (hovered && row.place)
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.36F),
                                                    with_alpha(colour::bad, in_margin ? 0x90 : 0x38));
    if (row.current)
        paint_current_arrow({centre.x + em(0.6F), centre.y});

    if (row.place || row.breakpoint) {
        if (clicked && in_margin)
            toggle_breakpoint(bench, row);
        else if (clicked)
            bench.cursor_place = row.place;
        if (ImGui::BeginPopupContextItem("menu")) {
            draw_code_menu(bench, row);
            ImGui::EndPopup();
        }
    }
    return {rect.x + margin, rect.y + std::floor((rect.height - em()) / 2), hovered && !in_margin,
            clicked && !in_margin};
}

const control::Breakpoint* breakpoint_at(const control::Session& session,
                                         const std::function<bool(const control::CodeSite&)>& test) {
    for (const control::Breakpoint& breakpoint : session.breakpoints())
        if (std::ranges::any_of(breakpoint.sites, test))
            return &breakpoint;
    return nullptr;
}

} // namespace armillary::ui
