// Stella's commands, each in terms of ours. Those whose names are free are commands here too; the others need `stella`
// in front, which a Stella script has on every line.
#include "base/formatting.hpp"
#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/stella_dialect.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace armillary::commands {
namespace {

using StellaAction = std::function<void(Invocation&)>;

struct StellaCommand {
    std::string name;
    std::string arguments;
    std::string meaning;
    StellaAction run;
    bool clashes = false; ///< with a command of ours, or with its short form
};

/// Carries out a command of ours. The columns of its errors mean nothing in what was typed.
void run_ours(Invocation& call, const std::string& line) {
    Arguments args(line);
    Invocation inner{call.session, call.prompt, args};
    try {
        find_command(args.word("a command")).run(inner);
    } catch (const control::RequestError& error) {
        throw CommandError(error.what());
    }
    call.output += inner.output;
}

bool has_banks(Invocation& call) {
    return !call.session.rom_banks().empty();
}

std::string translated(Invocation& call, const Argument& text) {
    return call.prompt.stella().translate(text, call.project().dasm, has_banks(call));
}

/// Spaces part Stella's arguments, except within braces.
std::string take_value(Invocation& call, std::string_view what = "a value") {
    const std::string_view rest = call.args.empty() ? "" : Arguments(call.args).rest(what).text;
    const std::size_t brace = rest.starts_with('{') ? rest.find('}') : std::string_view::npos;
    const Argument text = brace == std::string_view::npos ? call.args.word(what) : call.args.take(brace + 1, what);
    return translated(call, text);
}

std::string take_last_value(Invocation& call, std::string_view what = "a value") {
    return translated(call, call.args.rest(what));
}

std::int64_t take_stella_number(Invocation& call, std::string_view what) {
    const int column = call.args.column();
    return control::integer_of({take_value(call, what), column}, call.context());
}

/// A label keeps its name, and so its bank.
std::string take_code_address(Invocation& call) {
    const symbols::DasmSymbol* label = call.project().dasm.find(call.args.peek());
    if (label && label->kind == symbols::DasmSymbol::Kind::label)
        return std::string(call.args.word("an address").text);
    return fmt::format("${:04X}", call.args.empty() ? call.console().cpu().pc : take_stella_number(call, "an address"));
}

StellaAction same_as(std::string ours) {
    return [ours = std::move(ours)](Invocation& call) {
        call.args.finish();
        run_ours(call, ours);
    };
}

StellaAction with_count(std::string ours) {
    return [ours = std::move(ours)](Invocation& call) {
        const std::int64_t count = call.args.empty() ? 1 : take_stella_number(call, "a count");
        call.args.finish();
        run_ours(call, fmt::format("{} {}", ours, count));
    };
}

StellaAction with_value(std::string ours) {
    return [ours = std::move(ours)](Invocation& call) { run_ours(call, ours + ' ' + take_last_value(call)); };
}

StellaAction flag_setter(std::string flag) {
    return [flag = std::move(flag)](Invocation& call) {
        run_ours(call, fmt::format("set {} = {}", flag, call.args.empty() ? '!' + flag : take_last_value(call)));
    };
}

/// Stella's value is that of the pin, which is 0 while the stick is pushed.
StellaAction stick_setter(std::string name) {
    return [name = std::move(name)](Invocation& call) {
        const bool pushed = call.args.empty() ? call.session.held()[*core::parse_control(name)] == 0
                                              : take_stella_number(call, "0 or 1") == 0;
        call.args.finish();
        run_ours(call, fmt::format("input {}{}", pushed ? '+' : '-', name));
    };
}

void stella_break(Invocation& call) {
    constexpr std::int64_t any_bank = 0xFF;
    const std::string place = take_code_address(call);
    const std::int64_t bank = call.args.empty() ? any_bank : take_stella_number(call, "a bank");
    call.args.finish();
    const bool in_bank = bank != any_bank && place.starts_with('$') && has_banks(call);
    run_ours(call, "break " + place + (in_bank ? fmt::format(" bank {}", bank) : ""));
}

void stella_break_if(Invocation& call) {
    run_ours(call, fmt::format("watch !!({0}) if {0}", take_last_value(call, "a condition")));
}

StellaAction trapper(std::string kind, bool conditional) {
    return [kind = std::move(kind), conditional](Invocation& call) {
        const std::string condition = conditional ? " if " + take_value(call, "a condition") : "";
        const auto take_address = [&call] {
            const bool named = symbols::find_register(call.args.peek()).has_value();
            return named ? std::string(call.args.word("an address").text)
                         : fmt::format("${:02X}", take_stella_number(call, "an address"));
        };
        std::string range = take_address();
        range += call.args.empty() ? "" : " to " + take_address();
        call.args.finish();
        run_ours(call, fmt::format("break {} {}{}", kind, range, condition));
    };
}

StellaAction clearer(bool traps) {
    return [traps](Invocation& call) {
        call.args.finish();
        for (const control::Breakpoint& breakpoint : std::vector(call.session.breakpoints()))
            if ((breakpoint.request.on<control::OnAccess>() != nullptr) == traps)
                call.session.remove_breakpoint(breakpoint.id);
    };
}

/// These take the numbers that our lists give.
StellaAction remover(std::string ours) {
    return [ours = std::move(ours)](Invocation& call) {
        run_ours(call, fmt::format("{} {}", ours, call.args.rest("a number").text));
    };
}

void stella_run_to(Invocation& call) {
    const std::string text(call.args.rest("a label, or part of an instruction").text);
    const symbols::DasmSymbol* label = call.project().dasm.find(text);
    if (label && label->kind == symbols::DasmSymbol::Kind::label)
        run_ours(call, "until " + text);
    else
        call.session.run_to_text(text);
}

StellaAction with_address(std::string ours) {
    return [ours = std::move(ours)](Invocation& call) {
        const std::string place = take_code_address(call);
        call.args.finish();
        run_ours(call, ours + ' ' + place);
    };
}

void stella_poke(Invocation& call) {
    std::string line = fmt::format("poke ${:02X}", take_stella_number(call, "an address"));
    while (!call.args.empty())
        line += fmt::format(" {}", take_stella_number(call, "a byte"));
    run_ours(call, line);
}

void stella_dump(Invocation& call) {
    constexpr std::int64_t usual_size = 128;
    const std::int64_t first = take_stella_number(call, "an address");
    const std::int64_t last = call.args.empty() ? std::min<std::int64_t>(first + usual_size - 1, UINT16_MAX)
                                                : take_stella_number(call, "the last address");
    call.args.finish();
    run_ours(call, fmt::format("memory ${:02X} to ${:02X}", first, last));
}

void stella_watch(Invocation& call) {
    const std::string value = take_last_value(call);
    const bool is_variable = value.starts_with("(int)&::") && value.find(' ') == std::string::npos;
    run_ours(call, "display " + (is_variable ? value.substr(value.find("::")) : value));
}

void stella_timer(Invocation& call) {
    std::array<std::string, 2> places{take_code_address(call), take_code_address(call)};
    for (std::string& place : places) {
        if (call.args.empty() || call.args.accept("+") || call.args.accept("*"))
            continue;
        const std::int64_t bank = take_stella_number(call, "a bank");
        place += place.starts_with('$') && has_banks(call) ? fmt::format(" bank {}", bank) : "";
    }
    call.args.finish();
    run_ours(call, fmt::format("timer {} to {}", places[0], places[1]));
}

void stella_define(Invocation& call) {
    const Argument name = call.args.word("a name");
    call.prompt.stella().define(name.text, take_last_value(call));
}

void stella_undefine(Invocation& call) {
    call.prompt.stella().undefine(call.args.rest("a name").text);
}

void stella_base(Invocation& call) {
    const int column = call.args.column();
    const std::int64_t base = call.args.accept("hex")   ? 16
                              : call.args.accept("dec") ? 10
                              : call.args.accept("bin") ? 2
                                                        : take_stella_number(call, "bin, dec or hex");
    if (base != 2 && base != 10 && base != 16)
        throw CommandError("expected bin, dec or hex", column);
    call.args.finish();
    call.prompt.stella().set_base(static_cast<int>(base));
}

std::vector<StellaCommand> make_stella_commands() {
    std::vector<StellaCommand> list{
        {"break", "[ADDRESS [BANK]]", "break", stella_break, true},
        {"breaklabel", "[ADDRESS]", "break", stella_break},
        {"breakif", "CONDITION", "a watch that stops when it becomes true", stella_break_if},
        {"listbreaks", "", "breakpoints", same_as("breakpoints")},
        {"listtraps", "", "breakpoints", same_as("breakpoints")},
        {"clearbreaks", "", "delete, for all but the traps", clearer(false)},
        {"cleartraps", "", "delete, for the traps", clearer(true)},
        {"delbreakif", "ID", "delete", remover("delete")},
        {"deltrap", "ID", "delete", remover("delete")},
        {"watch", "VALUE", "display", stella_watch, true},
        {"delwatch", "N", "undisplay", remover("undisplay")},
        {"clearwatches", "", "undisplay", same_as("undisplay")},
        {"timer", "[FROM [TO [BANK [BANK]]]]", "timer", stella_timer, true},
        {"listtimers", "", "timers", same_as("timers")},
        {"deltimer", "ID", "untimer", remover("untimer")},
        {"cleartimers", "", "untimer", same_as("untimer")},
        {"resettimers", "", "retime", same_as("retime")},
        {"run", "", "continue", same_as("continue")},
        {"runto", "TEXT", "a run to a label, or to an instruction that has this text", stella_run_to},
        {"runtopc", "ADDRESS", "until", with_address("until")},
        {"stepwhile", "CONDITION", "steps of the 6507 while it is true",
         [](Invocation& call) { call.session.run_while({take_last_value(call, "a condition")}); }},
        {"step", "[N]", "step6507", with_count("step6507"), true},
        {"trace", "[N]", "nexti", with_count("nexti"), true},
        {"scanline", "[N]", "scanline", with_count("scanline"), true},
        {"frame", "[N]", "frame", with_count("frame"), true},
        {"reset", "", "restart", same_as("restart")},
        {"print", "VALUE", "print", with_value("print"), true},
        {"disasm", "[ADDRESS]", "disassemble", with_address("disassemble")},
        {"dump", "FIRST [LAST]", "memory", stella_dump},
        {"ram", "[ADDRESS BYTE...]", "ram, or poke",
         [](Invocation& call) { call.args.empty() ? run_ours(call, "ram") : stella_poke(call); }, true},
        {"rom", "ADDRESS BYTE...", "poke", stella_poke},
        {"tia", "", "tia", same_as("tia"), true},
        {"riot", "", "riot", same_as("riot"), true},
        {"pc", "ADDRESS", "set cpu_pc", with_value("set @cpu_pc =")},
        {"function", "NAME VALUE", "a name for Stella's commands to use", stella_define},
        {"define", "NAME VALUE", "a name for Stella's commands to use", stella_define},
        {"delfunction", "NAME", "the end of such a name", stella_undefine},
        {"undef", "NAME", "the end of such a name", stella_undefine},
        {"base", "bin|dec|hex", "the base of bare numbers in Stella's commands", stella_base},
    };
    for (const auto& [name, kind] : {std::pair{"trap", "access"}, {"trapread", "read"}, {"trapwrite", "write"}}) {
        const std::string meaning = fmt::format("break {}", kind);
        list.push_back({name, "FIRST [LAST]", meaning, trapper(kind, false)});
        list.push_back({fmt::format("{}if", name), "CONDITION FIRST [LAST]", meaning, trapper(kind, true)});
    }
    for (const std::string name : {"a", "x", "y", "s"})
        list.push_back({name, "VALUE", "set @" + name, with_value("set @" + name + " ="), name == "x" || name == "s"});
    for (const std::string name : {"z", "v", "n", "c", "d"})
        list.push_back({name, "[0|1]", "set flag_" + name, flag_setter("@flag_" + name), name != "z" && name != "v"});
    for (const int stick : {0, 1})
        for (const char* part : {"up", "down", "left", "right", "fire"})
            list.push_back({fmt::format("joy{}{}", stick, part), "[0|1]", "input",
                            stick_setter(fmt::format("p{}.{}", stick, part))});
    return list;
}

const std::vector<StellaCommand>& all_stella_commands() {
    static const std::vector<StellaCommand> list = make_stella_commands();
    return list;
}

void run_as_stella(Invocation& call) {
    const Argument name = call.args.word("one of Stella's commands");
    for (const StellaCommand& command : all_stella_commands())
        if (same_name(command.name, name.text))
            return command.run(call);
    throw CommandError(fmt::format("Stella's '{}' has no counterpart here", name.text), name.column);
}

} // namespace

CommandGroup stella_commands() {
    CommandGroup group{"From Stella"};
    std::array<std::vector<std::string>, 2> names;
    for (const StellaCommand& command : all_stella_commands()) {
        names.at(command.clashes ? 1 : 0).push_back(command.name);
        if (!command.clashes)
            group.commands.push_back({command.name, "", command.arguments, "", command.run, Offers::names,
                                      fmt::format("Stella's word for {}. 'help stella' says more.", command.meaning)});
    }
    std::string details =
        "In Stella's commands a bare number is hex, #10 is decimal, and a variable's name is its address.";
    for (const std::string& text : {fmt::format("These work as they are: {}.", fmt::join(names[0], " ")),
                                    fmt::format("These need 'stella' in front: {}.", fmt::join(names[1], " "))})
        for (const std::string& line : wrapped(text, 100))
            details += '\n' + line;
    group.commands.push_back({"stella", "", "COMMAND", "Take a command as Stella would; most need no such word",
                              run_as_stella, Offers::nothing, details});
    for (CommandEntry& command : group.commands)
        command.from_stella = true;
    return group;
}

} // namespace armillary::commands
