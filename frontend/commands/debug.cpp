#include "frontend/commands/commands.hpp"

#include "base/formatting.hpp"
#include "debugger/commands/prompt.hpp"
#include "debugger/symbols/user_file.hpp"
#include "frontend/cartridge/stella_script.hpp"
#include "frontend/cli/script.hpp"
#include "frontend/commands/headless_game.hpp"
#include "frontend/host/interrupt.hpp"
#include "frontend/host/terminal_device.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

namespace armillary::frontend {
namespace {

/// A minute of play. Without it, a breakpoint that is never met would hang a Makefile.
constexpr std::int64_t script_frame_limit = 3600;
constexpr const char* standard_input = "<stdin>";

/// Gives standard input line by line, as it comes, so that another program can hold a conversation with us.
class InputLines {
public:
    /// Nothing at the end of the input, or after a signal.
    std::optional<std::string> next() {
        std::string text;
        for (int byte = 0; (byte = std::getchar()) != EOF;) {
            if (byte == 0)
                throw symbols::FileError(standard_input, "it is not text (UTF-16 is not read: save it as UTF-8)");
            if (std::exchange(after_return_, byte == '\r') && byte == '\n')
                continue;
            if (byte == '\n' || byte == '\r')
                return tidied(text);
            if (text.size() > largest_script)
                throw symbols::FileError(standard_input, "it has a line that is too long");
            text += static_cast<char>(byte);
        }
        if (std::ferror(stdin) != 0 && !interrupted())
            throw symbols::FileError(standard_input, std::strerror(errno));
        std::clearerr(stdin);
        return text.empty() || interrupted() ? std::nullopt : std::optional(tidied(text));
    }

private:
    static std::string tidied(const std::string& text) {
        std::vector<std::string> lines = symbols::split_lines(text);
        return lines.empty() ? "" : std::move(lines.front());
    }

    bool after_return_ = false;
};

/// A session with no window: results go to standard output, and messages to standard error.
class Terminal {
public:
    explicit Terminal(commands::Prompt& prompt) : prompt_(prompt), session_(prompt.session()) {}

    /// Ends at the first command that fails.
    int run_script(const std::string& name, const std::function<std::optional<std::string>()>& next_line) {
        for (std::size_t number = 1; !prompt_.quit_requested(); ++number) {
            const std::optional<std::string> line = interrupted() ? std::nullopt : next_line();
            const commands::Reply reply = line ? finish(prompt_.execute(*line)) : commands::Reply{};
            if (interrupted()) {
                tell_user(fmt::format("{}:{}: interrupted", name, number));
                return exit_interrupted;
            }
            if (reply.status != commands::Reply::Status::done) {
                tell_user(commands::script_error_text(name, number, reply));
                return exit_status_of(reply.status);
            }
            if (!line)
                break;
        }
        return exit_done;
    }

    /// At a keyboard, a mistake or Ctrl+C only brings the prompt back.
    int converse(RebuildWatcher& watcher) {
        static constexpr std::string_view prompt = "(armillary) ";
        InputLines input;
        while (!prompt_.quit_requested()) {
            fmt::print(stderr, "{}", prompt);
            const std::optional<std::string> line = wait_for_keyboard() ? input.next() : std::nullopt;
            if (line) {
                catch_up(watcher);
                const commands::Reply reply = finish(prompt_.execute_typed(*line));
                if (reply.column > 0)
                    fmt::print(stderr, "{:>{}}\n", '^', prompt.size() + line->find_first_not_of(" \t") + reply.column);
                if (reply.status != commands::Reply::Status::done)
                    fmt::print(stderr, "{}\n", printable(reply.text));
            } else {
                fmt::print(stderr, "\n");
                if (!interrupted())
                    break;
            }
            forget_interrupt();
            if (interrupted())
                return exit_interrupted;
        }
        return exit_done;
    }

private:
    /// Takes up a build that was made while we waited for the user.
    void catch_up(RebuildWatcher& watcher) {
        for (watcher.look_now(); watcher.waiting() && !interrupted(); watcher.poll())
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        finish({});
    }

    /// Waits for a command's move to end.
    commands::Reply finish(commands::Reply reply) {
        for (print_news(); session_.activity() != control::Activity::stopped; print_news())
            interrupted() ? session_.interrupt() : void(session_.advance({}));
        if (std::string failure = prompt_.take_failure(); !failure.empty())
            return {commands::Reply::Status::error, std::move(failure)};
        return reply;
    }

    void print_news() {
        for (const commands::Message& message : prompt_.transcript().take_since(seen_)) {
            if (message.kind == commands::Message::Kind::notice)
                tell_user(message.text);
            else if (message.kind == commands::Message::Kind::output)
                fmt::print("{}\n", printable(message.text));
        }
        if (std::fflush(stdout) != 0)
            throw symbols::FileError("standard output", std::strerror(errno));
    }

    commands::Prompt& prompt_;
    control::Session& session_;
    std::uint64_t seen_ = 0;
};

class DebugCommand final : public WindowCommand {
public:
    DebugCommand() { options_.debugger = true; }

    [[nodiscard]] std::string name() const override { return "debug"; }
    [[nodiscard]] std::string summary() const override {
        return "Open the debugger, or run its commands with no window";
    }

    void declare(Flags& flags) override {
        flags.file("--script", options_.script, "Run these debugger commands; 'help' lists them");
        flags.toggle("--headless", headless_, "Open no window: run the script, or standard input, and leave");
        flags.toggle("--stella-script", with_stella_script_,
                     "Read Stella's game.script before a headless script too, as the window and the prompt do");
        declare_memory_check(flags, options_.cartridge);
        flags.option("--goto", "FRAME", "Go to the start of this frame first", [this](const std::string& frame) {
            options_.commands.push_back(fmt::format("goto {}", parse_number(frame, 0, most_frames)));
        });
        declare_window_options(flags, options_);
    }

    int run() override { return headless_ ? run_headless() : open_window(); }

private:
    int run_headless() {
        std::optional<std::vector<std::string>> script;
        if (!options_.script.empty() && options_.script != "-")
            script = symbols::read_lines(options_.script, largest_script);
        HeadlessGame game(options_);
        for (const std::string& note : game.session().project().notes)
            tell_user(note);
        catch_interrupts();
        const int status = drive(game, script ? &*script : nullptr);
        game.store_savekey();
        if (status != exit_interrupted)
            game.store_recording();
        return status;
    }

    int drive(HeadlessGame& game, const std::vector<std::string>* script) {
        const auto each_of = [](const std::vector<std::string>& lines) {
            return [&lines, next = std::size_t{0}]() mutable {
                return next < lines.size() ? std::optional(lines[next++]) : std::nullopt;
            };
        };
        // Breakpoints that were left over from Stella must not stop a Makefile's check.
        const bool at_keyboard = !script && is_terminal(stdin);
        if (at_keyboard || with_stella_script_)
            read_stella_script(game.prompt(), game.cartridge().path, options_.script);
        else if (const auto unread = find_stella_script(game.cartridge().path, options_.script))
            tell_user(fmt::format("Stella's {} is not read before a script, unless you give --stella-script",
                                  unread->filename().string()));
        Terminal terminal(game.prompt());
        if (const int status = terminal.run_script("--break", each_of(options_.commands)); status != exit_done)
            return status;
        if (at_keyboard)
            return terminal.converse(game.watcher());
        game.session().set_frame_limit(script_frame_limit);
        if (script)
            return terminal.run_script(options_.script.string(), each_of(*script));
        InputLines input;
        return terminal.run_script(standard_input, [&input] { return input.next(); });
    }

    bool with_stella_script_ = false;
};

} // namespace

std::unique_ptr<WindowCommand> make_debug_command() {
    return std::make_unique<DebugCommand>();
}

} // namespace armillary::frontend
