#pragma once

#include "debugger/symbols/user_file.hpp"
#include "debugger/ui/debugger.hpp"
#include "debugger/ui/widgets/screen_text.hpp"
#include "debugger/ui/widgets/theme.hpp"

#include <gtest/gtest.h>

namespace armillary::ui {

/// The debugger on one of our cartridges, in an ImGui with no window: a user's mouse, keys and eyes.
class Desk : public Host {
public:
    explicit Desk(const std::string& cartridge, ImVec2 size = {1280, 720});
    ~Desk() override;

    static control::Build build_of(const std::string& cartridge);

    /// Draws until whatever was begun has been done, and shown.
    void settle();
    void draw();
    /// Carries out a command, which must succeed, to its end.
    void run(const std::string& command);
    std::int64_t value(const std::string& expression);
    /// Makes a panel the only one in the window.
    void show_only(const std::string& panel);

    void press(const std::string& chord);
    void press(ImGuiKey key);
    void type(const std::string& text);
    void point(ImVec2 at);
    void click(ImVec2 at, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void click(const std::string& words, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void drag(ImVec2 from, ImVec2 to);
    /// Clicks a value, and types another over it.
    void edit(ImVec2 at, const std::string& text);

    /// The middle of the highest place where the words show. Throws if they do not.
    [[nodiscard]] ImVec2 place_of(const std::string& words) const;
    /// The colour of the last shape that was drawn over a point.
    [[nodiscard]] static Colour colour_at(ImVec2 point);
    /// All the text at a height, from left to right.
    [[nodiscard]] std::string line_at(float y) const;
    [[nodiscard]] std::string line_of(const std::string& words) const { return line_at(place_of(words).y); }
    [[nodiscard]] testing::AssertionResult shows(const std::string& words) const;

    std::unique_ptr<Texture> make_texture() override;
    std::vector<std::string> take_keys() override { return std::exchange(keys_, {}); }
    [[nodiscard]] const core::Palette& palette() const override { return core::palette(core::TvStandard::ntsc); }

    control::Session session;
    commands::Prompt prompt{session};

private:
    std::optional<Debugger> debugger_;
    std::vector<std::string> keys_;
    std::vector<ScreenText> screen_;
};

} // namespace armillary::ui
