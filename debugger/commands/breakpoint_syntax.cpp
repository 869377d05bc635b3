#include "debugger/commands/breakpoint_syntax.hpp"

#include "base/text.hpp"
#include "core/tv/frame.hpp"

#include <fmt/format.h>

namespace armillary::commands {
namespace {

using symbols::AddressSpace;

std::optional<AddressSpace> take_space(Arguments& args) {
    if (args.accept_before_more("arm"))
        return AddressSpace::arm;
    return args.accept_before_more("6507") ? std::optional(AddressSpace::cpu6507) : std::nullopt;
}

std::string space_prefix(std::optional<AddressSpace> space) {
    return !space ? "" : space == AddressSpace::arm ? "arm " : "6507 ";
}

control::Operand last_word(Arguments args, std::string_view what) {
    const Argument word = args.word(what);
    args.finish();
    return word;
}

bool is_symbol_name(std::string_view text) {
    return !std::isdigit(static_cast<unsigned char>(text.front())) &&
           std::ranges::all_of(text, [](char letter) { return is_name_character(letter) || letter == '.'; });
}

std::string_view take_kind(Arguments& args) {
    if (args.accept_before_more("scanline"))
        return "beam";
    if (args.accept_before_more("change"))
        return "change";
    for (const std::string_view kind : {"beam", "read", "write", "access"})
        if (args.accept_before_more(kind))
            return kind;
    for (const std::string_view kind : {"length", "overrun", "hazard"})
        if (args.accept(kind))
            return kind;
    return "code";
}

/// Cuts a message in double quotes off the end of the line.
std::optional<control::Operand> split_message(Arguments& args) {
    const Argument whole = args.empty() ? Argument{} : Arguments(args).rest("");
    std::size_t open = whole.text.find('"');
    while (open != std::string_view::npos && open > 0 && whole.text[open - 1] == '\'') // the character '"'
        open = whole.text.find('"', open + 1);
    if (open == std::string_view::npos)
        return std::nullopt;
    const int column = whole.column + static_cast<int>(open);
    if (open + 1 == whole.text.size() || !whole.text.ends_with('"'))
        throw CommandError("a message comes last, between double quotes", column);
    args = Arguments(whole.text.substr(0, open), whole.column);
    return control::Operand{std::string(whole.text.substr(open + 1, whole.text.size() - open - 2)), column + 1};
}

bool names_a_source_line(const symbols::SourceFiles& sources, std::string_view text) {
    const std::size_t colon = text.rfind(':');
    return colon != std::string_view::npos && colon > 0 && parse_digits(text.substr(colon + 1), 10) &&
           !sources.find(text.substr(0, colon)).empty();
}

/// "break" alone means here, and "break 16" a line of this file. They are spelt out, so that they keep their meaning.
std::string spelt_out(control::Session& session, std::string_view place) {
    const auto here = session.location();
    if (here && place.empty())
        return session.project().sources.describe(*here);
    if (here && parse_digits(place, 10))
        return fmt::format("{}:{}", session.project().sources.name(here->file), place);
    if (!place.empty())
        return std::string(place);
    const symbols::StackFrame* frame = session.context().frame;
    return location_text(frame ? control::arm_location(frame->pc) : control::cpu_location(session.console().cpu().pc));
}

} // namespace

control::CodeLocation parse_code_location(Arguments args, const std::string& here) {
    if (args.accept_before_more("rom"))
        return control::RomLocation{last_word(args, "an offset in the image")};
    args.accept_before_more("function");
    const Argument whole = Arguments(args).rest("a line, a function, a label or an address");
    if (const auto colon = whole.text.rfind(':'); colon != std::string_view::npos) {
        const Argument file{trimmed(whole.text.substr(0, colon)), whole.column};
        const Argument place{trimmed(whole.text.substr(colon + 1)), whole.column + static_cast<int>(colon) + 1};
        const auto line = number_within(place.text, 1, INT32_MAX);
        return line ? control::CodeLocation{control::LineLocation{file, static_cast<int>(*line)}}
                    : control::NameLocation{place, file};
    }
    if (const auto line = number_within(whole.text, 0, INT32_MAX)) {
        if (here.empty())
            throw CommandError("give the file too, as in main.c:16, or write an address as $F000", whole.column);
        return control::LineLocation{{here, whole.column}, static_cast<int>(*line)};
    }
    if (is_symbol_name(whole.text))
        return control::NameLocation{whole};

    const std::optional<Arguments> bank = args.split_at("bank");
    const std::optional<AddressSpace> space = take_space(args);
    Argument address = args.rest("an address");
    if (address.text.starts_with('*'))
        address = {address.text.substr(1), address.column + 1};
    return control::AddressLocation{address, space, bank ? std::optional(last_word(*bank, "a bank")) : std::nullopt};
}

control::MemoryLocation parse_memory_location(Arguments args) {
    std::optional<Arguments> last = args.split_at("to");
    control::MemoryLocation location{.space = take_space(args)};
    location.first = args.rest("a variable or an address");
    if (last)
        location.last = last->rest("the last address");
    return location;
}

control::BreakRequest parse_trigger(std::string_view kind, Arguments args, const symbols::ExpressionContext& context) {
    const control::Operand whole = args.empty() ? Argument{"", args.column()} : Arguments(args).rest("");
    if (kind == "code")
        return {.trigger = parse_code_location(args), .spelling = whole.text};
    if (kind == "read" || kind == "write" || kind == "access")
        return {.trigger = control::OnAccess{parse_memory_location(args), kind != "write", kind != "read"},
                .spelling = whole.text};
    if (kind == "change")
        return {control::OnChange{whole}};
    if (kind == "hazard")
        return {control::OnHazard{whole}};
    const auto number = [&](std::string_view what, int least, int most) {
        return static_cast<int>(args.number(what, least, most, context));
    };
    control::BreakRequest request{control::OnOverrun{}};
    if (kind == "beam")
        request.trigger = core::Beam{number("a scanline", 0, core::Frame::max_scanlines - 1),
                                     args.empty() ? 0 : number("a colour clock", 0, core::clocks_per_line - 1)};
    else if (kind == "length")
        request.trigger =
            control::OnWrongLength{args.empty() ? 0 : number("a number of scanlines", 1, core::Frame::max_scanlines)};
    else if (kind != "overrun")
        throw CommandError("it is of an unknown kind");
    args.finish();
    return request;
}

control::BreakRequest parse_breakpoint(control::Session& session, Arguments args, std::string_view kind) {
    const std::optional<control::Operand> message = split_message(args);
    // A file's name is often put in quotes for the sake of its spaces.
    const bool quoted_place = message && args.empty() && names_a_source_line(session.project().sources, message->text);
    if (quoted_place)
        args = Arguments(message->text, message->column);
    std::optional<Arguments> condition = args.split_at("if");
    const bool may_be_empty = kind.empty();
    kind = kind.empty() ? take_kind(args) : kind;
    const Argument where = args.empty() && may_be_empty ? Argument{"", args.column()} : args.rest("an expression");
    const std::string text = kind == "code" ? spelt_out(session, where.text) : std::string(where.text);
    control::BreakRequest request = kind == "change"
                                        ? control::BreakRequest{session.change_of(where)}
                                        : parse_trigger(kind, Arguments(text, where.column), session.c_context());
    if (condition)
        request.condition = condition->rest("a condition");
    request.log = quoted_place ? std::nullopt : message;
    return request;
}

std::string location_text(const control::CodeLocation& location) {
    if (const auto* line = std::get_if<control::LineLocation>(&location))
        return fmt::format("{}:{}", line->file.text, line->line);
    if (const auto* named = std::get_if<control::NameLocation>(&location))
        return (named->file ? named->file->text + ':' : "") + named->name.text;
    if (const auto* rom = std::get_if<control::RomLocation>(&location))
        return "rom " + rom->offset.text;
    const auto& [address, space, bank] = std::get<control::AddressLocation>(location);
    return (space || address.text.starts_with('$') ? space_prefix(space) : "*") + address.text +
           (bank ? " bank " + bank->text : "");
}

std::string timer_places(const control::CycleTimer& timer) {
    return fmt::format("{} to {}", location_text(timer.from), location_text(timer.to));
}

std::string_view trigger_kind(const control::BreakRequest& request) {
    constexpr std::array<std::string_view, std::variant_size_v<control::BreakTrigger>> kinds{
        "code", "beam", "change", "access", "length", "overrun", "hazard"};
    const auto* access = request.on<control::OnAccess>();
    if (access && access->reads != access->writes)
        return access->reads ? "read" : "write";
    return kinds.at(request.trigger.index());
}

std::string trigger_text(const control::BreakRequest& request) {
    if (!request.spelling.empty())
        return request.spelling;
    if (const auto* location = request.on<control::CodeLocation>())
        return location_text(*location);
    if (const auto* beam = request.on<core::Beam>())
        return fmt::format("{} {}", beam->scanline, beam->clock);
    if (const auto* change = request.on<control::OnChange>())
        return change->expression.text;
    if (const auto* access = request.on<control::OnAccess>()) {
        const auto& [first, last, space] = access->memory;
        return space_prefix(space) + first.text + (last ? " to " + last->text : "");
    }
    if (const auto* length = request.on<control::OnWrongLength>(); length && length->scanlines != 0)
        return std::to_string(length->scanlines);
    return request.on<control::OnHazard>() ? request.on<control::OnHazard>()->name.text : "";
}

std::string breakpoint_text(const control::BreakRequest& request) {
    const bool watches = request.on<control::OnChange>() && !request.log;
    std::string text = request.log ? "log" : watches ? "watch" : request.temporary ? "tbreak" : "break";
    if (!watches && !request.on<control::CodeLocation>())
        text += fmt::format(" {}", trigger_kind(request));
    if (const std::string where = trigger_text(request); !where.empty())
        text += ' ' + where;
    if (!request.condition.text.empty())
        text += " if " + request.condition.text;
    return request.log && !request.log->text.empty() ? fmt::format(R"({} "{}")", text, request.log->text) : text;
}

} // namespace armillary::commands
