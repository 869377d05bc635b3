#include "frontend/window/game_view.hpp"

#include "base/formatting.hpp"
#include "debugger/ui/widgets/layout.hpp"

#include <cstdio>
#include <utility>

namespace armillary::frontend {

GameView::GameView(const CartridgeOptions& options, const std::filesystem::path& savekey, LiveInput& live_input,
                   SoundDevice& sound, const Settings& settings, Notices& notices)
    : notices_(notices), game_(options, savekey, notices), player_(game_, live_input, sound, settings) {
    game_.go_to_start();
}

void GameView::open_debugger() {
    game_.begin_debugging();
    game_.session().set_profiling(true);
    debugging_ = true;
    player_.set_debugging(true);
}

void GameView::open_profile() {
    open_debugger();
    control::Session& session = game_.session();
    if (session.layout().empty()) {
        ui::Layout layout;
        layout.choose(ui::Arrangement::profile);
        session.set_layout(layout.save());
    }
    player_.resume();
}

void GameView::play() {
    debugging_ = false;
    player_.set_debugging(false);
    player_.resume();
}

void GameView::draw_debugger(const std::vector<std::string>& keys) {
    if (!debugger_)
        debugger_.emplace(game_.prompt());
    debugger_->draw(keys, player_.palette());
}

bool GameView::take_news() {
    using Kind = commands::Message::Kind;
    const std::vector<commands::Message> messages = game_.prompt().transcript().take_since(messages_seen_);
    for (const commands::Message& message : messages) {
        if (message.kind == Kind::notice && !debugging_)
            notices_.warn(message.text);
        else if (message.kind == Kind::notice || (print_replies_ && message.kind == Kind::error))
            tell_user(message.text);
        else if (print_replies_ && message.kind == Kind::output)
            std::puts(printable(message.text).c_str());
    }
    if (print_replies_ && !messages.empty())
        std::fflush(stdout);
    const std::uint64_t revision = game_.session().revision();
    return std::exchange(revision_seen_, revision) != revision || !messages.empty();
}

} // namespace armillary::frontend
