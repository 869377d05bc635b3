#pragma once

#include "core/tv/palette.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <imgui.h>

namespace armillary::ui {

/// A picture that ImGui can draw, with sharp pixels at any size.
class Texture {
public:
    virtual ~Texture() = default;
    /// `pixels` are ImGui colours, row by row.
    virtual void upload(std::span<const std::uint32_t> pixels, int width, int height) = 0;
    [[nodiscard]] virtual ImTextureID id() const = 0;
};

/// What the panels need of the window that holds them.
class Host {
public:
    virtual ~Host() = default;
    virtual std::unique_ptr<Texture> make_texture() = 0;
    /// The keys that went down, or repeated, since last asked, as "F10", "Escape" or "Ctrl+Shift+S".
    virtual std::vector<std::string> take_keys() = 0;
    /// The colours in which the game is played.
    [[nodiscard]] virtual const core::Palette& palette() const = 0;
};

} // namespace armillary::ui
