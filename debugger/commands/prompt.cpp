#include "debugger/commands/prompt.hpp"

#include "base/formatting.hpp"
#include "base/text.hpp"
#include "debugger/commands/breakpoint_syntax.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/describe.hpp"

#include <fmt/format.h>

namespace armillary::commands {
namespace {

std::string_view without_comment(std::string_view line) {
    const CommandEntry* command = command_named(Arguments(line).peek());
    for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        const bool in_value = command && command->from_stella && line.find_first_of("0123456789$", at) == at + 1;
        const bool in_quotes = std::ranges::count(line.substr(0, at), '"') % 2 != 0 && line.find('"', at) != line.npos;
        if (!in_value && !in_quotes && (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t'))
            return line.substr(0, at);
    }
    return line;
}

/// Removes the newest breakpoint, watch and timer, if they only repeat another.
void drop_repeats(control::Session& session, std::size_t earlier_breakpoints, std::size_t earlier_watches,
                  std::size_t earlier_timers) {
    const auto text_of = [](const control::Breakpoint& one) { return breakpoint_text(one.request); };
    if (const auto& all = session.breakpoints();
        all.size() > earlier_breakpoints && std::ranges::count(all, text_of(all.back()), text_of) > 1)
        session.remove_breakpoint(all.back().id);
    if (const auto& all = session.watches();
        all.size() > earlier_watches && std::ranges::count(all, all.back().text(), &symbols::Expression::text) > 1)
        session.remove_watch(all.size() - 1);
    if (const auto all = session.timers_as_set();
        all.size() > earlier_timers && std::ranges::count(all, timer_places(all.back()), timer_places) > 1)
        session.remove_timer(all.back().id);
}

/// The name ends at a slash too, as in "print/x".
Argument take_name(Arguments& args) {
    const std::size_t slash = args.peek().find('/', 1);
    return slash == std::string_view::npos ? args.word("a command") : args.take(slash, "a command");
}

} // namespace

Prompt::~Prompt() {
    session_.run_script(nullptr);
    session_.remove_listener(*this);
}

void Prompt::on_stop(const control::StopEvent& stop) {
    if (stop.reason == control::StopReason::jumped)
        return;
    if (std::string failure = stop_failure_text(session_); !failure.empty())
        failure_ = std::move(failure);
    add_event(stop_text(session_));
}

void Prompt::on_log(const control::BreakpointHit& hit) {
    add_event(log_text(session_.project(), hit) + '\n');
}

void Prompt::add_event(const std::string& text) {
    if (stops_)
        *stops_ += text;
    else
        transcript_.add(Message::Kind::output, text);
}

void Prompt::on_hazard(const profile::HazardRow& hazard) {
    transcript_.add(Message::Kind::notice, "Hazard: " + hazard_text(session_.project(), hazard));
}

void Prompt::on_rebuild(const control::RebuildStatus& status) {
    const auto notice = [this](const std::string& text) { transcript_.add(Message::Kind::notice, text); };
    if (status.state != control::RebuildStatus::State::replaying)
        return notice(rebuild_text(session_));
    if (status.from_save_state)
        notice("The run began from a save state, so the new build starts from power-on");
    std::ranges::for_each(session_.project().notes, notice);
    for (const control::Breakpoint& breakpoint : session_.breakpoints())
        if (!breakpoint.problem.empty())
            notice(fmt::format("Breakpoint {} is waiting: {}", breakpoint.id, breakpoint.problem));
}

Reply Prompt::carry_out(std::string_view line) {
    Arguments args(without_comment(line));
    if (args.empty())
        return {};
    try {
        if (line.size() > max_line_length)
            throw CommandError(fmt::format("the line is longer than {} characters", max_line_length));
        const Argument name = take_name(args);
        const CommandEntry& command = find_command(name);
        Invocation call{session_, *this, args};
        command.run(call);
        return {.text = std::move(call.output)};
    } catch (const AssertionFailure& failure) {
        return {Reply::Status::assertion_failed, failure.what()};
    } catch (const control::RequestError& error) {
        return {Reply::Status::error, error.what(), error.column()};
    } catch (const std::runtime_error& error) {
        return {Reply::Status::error, error.what()};
    }
}

Reply Prompt::execute(std::string_view line) {
    transcript_.add(Message::Kind::command, std::string(trimmed(line)));
    failure_.clear();
    stops_.emplace();
    Reply reply = carry_out(line);
    const std::string stops = *std::exchange(stops_, std::nullopt);
    if (reply.status == Reply::Status::done) {
        reply.text += stops;
        transcript_.add(Message::Kind::output, reply.text);
    } else {
        transcript_.add(Message::Kind::output, stops);
        transcript_.add(Message::Kind::error,
                        reply.column > 0 ? fmt::format("column {}: {}", reply.column, reply.text) : reply.text);
    }
    return reply;
}

Reply Prompt::execute_typed(std::string_view line) {
    line = trimmed(line);
    if (line.empty())
        return execute(repeatable_);
    remember(line);
    const CommandEntry* command = command_named(Arguments(line).peek());
    Reply reply = execute(line);
    repeatable_ = command && command->repeats && reply.status == Reply::Status::done ? line : "";
    return reply;
}

void Prompt::remember(std::string_view line) {
    if (line.size() > max_line_length || (!history_.empty() && history_.back() == line))
        return;
    if (history_.size() == max_history)
        history_.erase(history_.begin());
    history_.emplace_back(line);
}

Completion Prompt::complete(std::string_view line) const {
    return complete_line(session_, line);
}

void Prompt::start_script(const std::string& name, std::vector<std::string> lines) {
    failure_.clear();
    session_.run_script([this, script = Script{name, std::move(lines)}]() mutable { return advance_script(script); });
}

void Prompt::read_stella_script(const std::string& name, const std::vector<std::string>& lines) {
    constexpr std::string_view prefix = "stella ";
    constexpr int most_slices = 3600;
    int done = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = trimmed(lines[index]);
        if (line.empty() || line.starts_with('#') || line.starts_with(';') || same_name(line, "run"))
            continue;
        const std::size_t breakpoints = session_.breakpoints().size();
        const std::size_t watches = session_.watches().size();
        const std::size_t timers = session_.timers_as_set().size();
        const bool was_working = session_.activity() == control::Activity::working;
        Reply reply = carry_out(std::string(prefix) + lines[index]);
        for (int slices = 0; !was_working && session_.activity() == control::Activity::working; ++slices)
            slices < most_slices ? void(session_.advance({})) : session_.interrupt();
        drop_repeats(session_, breakpoints, watches, timers);
        reply.column -= static_cast<int>(prefix.size());
        if (reply.status == Reply::Status::done)
            ++done;
        else
            transcript_.add(Message::Kind::notice, script_error_text(name, index + 1, reply));
    }
    transcript_.add(Message::Kind::notice, fmt::format("Took {} from Stella's {}", counted(done, "command"), name));
}

/// Carries out the script's next command. Returns false if the script is over.
bool Prompt::advance_script(Script& script) {
    Reply reply{Reply::Status::error, take_failure()};
    if (reply.text.empty() && script.done == script.lines.size())
        return false;
    if (reply.text.empty())
        reply = execute(script.lines[script.done++]);
    script_status_ = reply.status;
    if (reply.status != Reply::Status::done)
        transcript_.add(Message::Kind::notice, script_error_text(script.name, script.done, reply));
    // A last `continue` runs on as if it had been typed.
    const bool runs_on = script.done == script.lines.size() && session_.activity() == control::Activity::running;
    return reply.status == Reply::Status::done && !runs_on && !quit_requested_;
}

std::string script_error_text(const std::string& script, std::size_t line, const Reply& reply) {
    return fmt::format("{}:{}{}: {}", script, line, reply.column > 0 ? fmt::format(":{}", reply.column) : "",
                       reply.text);
}

} // namespace armillary::commands
