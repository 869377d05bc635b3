#include "frontend/screens/option_rows.hpp"

#include "debugger/ui/widgets/widgets.hpp"

namespace armillary::frontend {

void option_row(const char* label) {
    ImGui::AlignTextToFramePadding();
    ui::label(ui::colour::text, label);
    ImGui::SameLine(ui::columns(22));
    ImGui::SetNextItemWidth(ui::columns(32));
}

void option_note(std::string_view note) {
    ImGui::SameLine();
    ui::label_fitted(ui::colour::dim, note);
}

bool option_box(const char* label, bool on, std::string_view note) {
    const ui::IdScope scope(label);
    option_row(label);
    const bool clicked = ImGui::Checkbox("##on", &on);
    option_note(note);
    return clicked;
}

void option_switch(SettingsFile& settings, bool Settings::*member, const char* label, std::string_view note) {
    if (option_box(label, (*settings).*member, note))
        settings.set(member, !((*settings).*member));
}

void option_slider(SettingsFile& settings, int Settings::*member, const char* label, const char* format) {
    const ui::IdScope scope(label);
    option_row(label);
    int value = (*settings).*member;
    if (ImGui::SliderInt("##value", &value, limits_of(member).least, limits_of(member).most, format,
                         ImGuiSliderFlags_NoInput))
        settings.set(member, value);
}

std::optional<std::string> option_list(const char* label, const std::string& shown,
                                       const std::vector<std::string>& choices) {
    const ui::IdScope scope(label);
    option_row(label);
    std::optional<std::string> chosen;
    if (ImGui::BeginCombo("##list", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string& choice : choices) {
            if (ImGui::Selectable(choice.c_str(), choice == shown))
                chosen = choice;
        }
        ImGui::EndCombo();
    }
    return chosen;
}

} // namespace armillary::frontend
