#pragma once

#include "core/tv/palette.hpp"

#include <memory>
#include <string>
#include <vector>

namespace armillary::commands {
class Prompt;
}

namespace armillary::frontend {

/// The debugger's panels in the program's window: it lends them OpenGL textures and SDL's keys.
/// It must not outlive the session, the OpenGL context or the ImGui context.
class DebuggerView {
public:
    explicit DebuggerView(commands::Prompt& prompt);
    ~DebuggerView();
    DebuggerView(const DebuggerView&) = delete;
    DebuggerView& operator=(const DebuggerView&) = delete;

    /// Fills the window, sizing everything by the current font. Call it between ImGui's NewFrame and Render.
    /// It starts and stops the session; running the session's frames is left to the caller.
    /// `keys` are those pressed since the last frame.
    void draw(const std::vector<std::string>& keys, const core::Palette& colours);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// For tests that drive the window. If ARMILLARY_SCREEN_TEXT names a file, writes there where the mouse is, and then
/// each piece of text on the screen with its place.
void report_screen();

} // namespace armillary::frontend
