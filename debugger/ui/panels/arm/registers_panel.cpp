#include "arm/microcontroller.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/fields.hpp"

#include <algorithm>

namespace armillary::ui {

namespace {

/// The ARM's registers, with those that have changed since the last stop marked.
class RegistersPanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const arm::Microcontroller* chip = session.console().arm();
        if (!chip)
            return placeholder("This cartridge has no ARM.");
        const arm::Registers registers = chip->registers();
        const int across = std::clamp(static_cast<int>((free_space().width + columns(2)) / columns(14.1F)), 1, 4);
        const int down = (symbols::arm_register_count + across - 1) / across;
        for (int row = 0; row < down; ++row) {
            for (int number = row; number < symbols::arm_register_count; number += down) {
                if (number != row)
                    ImGui::SameLine(0, columns(2));
                draw_register(number, registers.r.at(number));
            }
        }
        using R = arm::Registers;
        for (const auto& [name, bit] :
             {std::pair("N", R::negative), {"Z", R::zero}, {"C", R::carry}, {"V", R::overflow}}) {
            flag_field(bench, name, "@cpsr", registers.cpsr, bit);
            ImGui::SameLine();
        }
        label(colour::dim, registers.thumb() ? " Thumb code" : " 32-bit code");
    }

    std::string caption() override { return session.console().arm() && !bench.in_arm() ? "not in a call" : ""; }

private:
    void draw_register(int number, std::uint32_t value) {
        static constexpr std::array special{"sp", "lr", "pc"};
        label(colour::dim, number < symbols::arm_sp ? fmt::format("r{:<2}", number)
                                                    : fmt::format("{:3}", special.at(number - symbols::arm_sp)));
        ImGui::SameLine(0, columns(1));
        const bool changed = number != symbols::arm_pc && value != session.previous_stop().arm_registers.at(number);
        hex_field(bench, fmt::format("@r{}", number), value, 8, changed);
        if (ImGui::IsItemHovered())
            hint(fmt::format("{} {}", static_cast<std::int32_t>(value), session.project().arm.name_at(value)));
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
            bench.show_memory({symbols::AddressSpace::arm, value, 1});
    }
};

} // namespace

std::unique_ptr<Panel> make_registers_panel(Workbench& bench) {
    return std::make_unique<RegistersPanel>(bench);
}

} // namespace armillary::ui
