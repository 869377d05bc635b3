#pragma once

#include "debugger/commands/prompt.hpp"
#include "frontend/cartridge/debugger_files.hpp"
#include "frontend/cartridge/memory_file.hpp"
#include "frontend/cartridge/rebuild_watcher.hpp"
#include "frontend/files/output_file.hpp"
#include "frontend/window/window_options.hpp"

namespace armillary::frontend {

/// A cartridge under the debugger, with no window and no player. It uses no file that the options do not name.
class HeadlessGame {
public:
    /// Switches on, stopped and profiling. Throws symbols::FileError.
    explicit HeadlessGame(WindowOptions options);

    [[nodiscard]] control::Session& session() { return session_; }
    [[nodiscard]] commands::Prompt& prompt() { return prompt_; }
    [[nodiscard]] const CartridgeFile& cartridge() const { return cartridge_; }
    [[nodiscard]] RebuildWatcher& watcher() { return watcher_; }

    // These write what `--savekey` and `--record` name. They throw symbols::FileError.
    void store_savekey();
    void store_recording();

private:
    void switch_on();

    WindowOptions options_;
    CartridgeFile cartridge_;
    core::Console start_;
    core::InputLog input_;
    control::Session session_;
    commands::Prompt prompt_{session_};
    DebuggerFiles files_{prompt_, options_.cartridge, cartridge_};
    RebuildWatcher watcher_;
    std::optional<OutputFile> record_;
    std::optional<MemoryFile> savekey_;
};

} // namespace armillary::frontend
