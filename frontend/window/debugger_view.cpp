#include "frontend/window/debugger_view.hpp"

#include "debugger/ui/debugger.hpp"
#include "debugger/ui/widgets/screen_text.hpp"

#include <SDL_opengl.h>

#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

namespace armillary::frontend {
namespace {

class GlTexture : public ui::Texture {
public:
    GlTexture() { glGenTextures(1, &name_); }
    ~GlTexture() override { glDeleteTextures(1, &name_); }
    GlTexture(const GlTexture&) = delete;
    GlTexture& operator=(const GlTexture&) = delete;

    void upload(std::span<const std::uint32_t> pixels, int width, int height) override {
        glBindTexture(GL_TEXTURE_2D, name_);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    }

    [[nodiscard]] ImTextureID id() const override { return std::bit_cast<ImTextureID>(std::uintptr_t{name_}); }

private:
    GLuint name_ = 0;
};

} // namespace

void report_screen() {
    static const char* const named = std::getenv("ARMILLARY_SCREEN_TEXT");
    if (named == nullptr)
        return;
    const std::string path = named;
    const ImGuiIO& io = ImGui::GetIO();
    std::ofstream file(path + ".new");
    file << fmt::format("{:.0f} {:.0f} {:d}\n", io.MousePos.x, io.MousePos.y, ImGui::IsAnyMouseDown());
    for (const auto& [text, rect] : ui::read_screen())
        file << fmt::format("{:.1f} {:.1f} {:.1f} {:.1f} {}\n", rect.x, rect.y, rect.width, rect.height, text);
    file.close();
    std::error_code ignored;
    std::filesystem::rename(path + ".new", path, ignored);
}

struct DebuggerView::Parts {
    class WindowHost : public ui::Host {
    public:
        std::unique_ptr<ui::Texture> make_texture() override { return std::make_unique<GlTexture>(); }

        std::vector<std::string> take_keys() override { return std::exchange(keys, {}); }

        [[nodiscard]] const core::Palette& palette() const override { return colours; }

        std::vector<std::string> keys;
        core::Palette colours{};
    };

    explicit Parts(commands::Prompt& prompt) : debugger(prompt, host) {}

    WindowHost host;
    ui::Debugger debugger;
};

DebuggerView::DebuggerView(commands::Prompt& prompt) : parts_(std::make_unique<Parts>(prompt)) {}
DebuggerView::~DebuggerView() = default;

void DebuggerView::draw(const std::vector<std::string>& keys, const core::Palette& colours) {
    parts_->host.keys = keys;
    parts_->host.colours = colours;
    parts_->debugger.draw();
    report_screen();
}

} // namespace armillary::frontend
