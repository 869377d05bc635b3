#include "base/formatting.hpp"
#include "core/cart/cartridge.hpp"
#include "core/tia/registers.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/listing.hpp"

#include <algorithm>
#include <map>

namespace armillary::ui {

namespace {

/// One bank of 6507 code and data, with labels, and where on its scanline each instruction last ran.
class CpuCodePanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        draw_bank_selector();
        if (const auto typed = entry("Go to a label or address", typed_))
            find(*typed);
        const auto goal = std::exchange(bench.goals.cpu_code, {});
        if (goal) {
            place_ = *goal;
            selected_ = goal->address;
            // What is mapped now stays in view as the cartridge switches; any other bank stays as it is.
            if (place_.rom_offset == control::rom_offset_of(session.console(), place_.address))
                place_.rom_offset.reset();
        }
        if (revision_.changed(bench.revision()) || goal)
            list();
        if (goal) {
            const auto after =
                std::ranges::upper_bound(rows_, goal->address, {}, [this](Row row) { return code_[row.code].address; });
            listing_.scroll_to(std::max<std::ptrdiff_t>(after - rows_.begin() - 1, 0));
        }
        listing_.draw(rows_.size(), 0, [&](std::size_t index, Rect rect) {
            const control::ListedCode& code = code_[rows_[index].code];
            if (rows_[index].is_label)
                paint_text(rect.x + em(0.6F), rect.y + hairline(), colour::label, code.label);
            else
                draw_code(code, rect);
        });
    }

private:
    using Kind = control::ListedCode::Kind;

    struct Row {
        std::size_t code = 0; ///< An index into `code_`.
        bool is_label = false;
    };
    static constexpr float timing_columns = 7;
    static constexpr unsigned bank_mask = core::bank_size - 1;

    [[nodiscard]] const symbols::DasmProgram& dasm() const { return session.project().dasm; }

    void draw_bank_selector() {
        if (generation_.changed(session.generation())) {
            banks_ = session.rom_banks();
            place_ = {session.console().cpu().pc};
        }
        if (banks_.empty())
            return;
        const auto offset =
            place_.rom_offset ? place_.rom_offset : control::rom_offset_of(session.console(), place_.address);
        const control::RomBank* shown = control::bank_holding(banks_, offset);
        const int number = shown ? shown->number : -1;
        drop_down(
            "bank", shown ? fmt::format("Bank {} ▾", number) : "Bank ▾", [&] { draw_bank_menu(number); },
            place_.rom_offset ? colour::changed : colour::text);
        ImGui::SameLine();
    }

    void draw_bank_menu(int shown) {
        if (ImGui::IsWindowAppearing())
            banks_ = session.rom_banks();
        if (menu_item("At the program counter"))
            bench.goals.cpu_code = {session.console().cpu().pc};
        for (const control::RomBank& bank : banks_) {
            const bool mapped = control::rom_offset_of(session.console(), bank.address) == bank.rom_offset;
            if (menu_item(fmt::format("Bank {} at ${:04X}", bank.number, bank.address), bank.number == shown,
                          mapped ? "mapped" : ""))
                bench.goals.cpu_code = {bank.address, bank.rom_offset};
        }
    }

    void find(const std::string& text) {
        if (const symbols::DasmSymbol* symbol = dasm().find(text)) {
            bench.goals.cpu_code = {static_cast<std::uint16_t>(symbol->value), symbol->rom_offset};
            return;
        }
        try {
            go_within_bank(static_cast<std::uint16_t>(symbols::Expression(text).integer(session.context())));
        } catch (const symbols::ExpressionError& error) {
            bench.complain(error.what());
        }
    }

    void go_within_bank(std::uint16_t address) {
        const std::int64_t distance = std::int64_t{address & bank_mask} - (place_.address & bank_mask);
        const bool stays =
            place_.rom_offset && (address & core::cartridge_base) != 0 && *place_.rom_offset + distance >= 0;
        bench.goals.cpu_code = {address,
                                stays ? std::optional<std::uint32_t>(*place_.rom_offset + distance) : std::nullopt};
    }

    void list() {
        code_ = session.list_6507(place_.address, place_.rom_offset);
        rows_.clear();
        for (std::size_t index = 0; index < code_.size(); ++index) {
            if (!code_[index].label.empty())
                rows_.push_back({index, true});
            rows_.push_back({index});
        }

        ran_.clear();
        const control::Traces& traces = bench.traces();
        const bool between = session.console().between_instructions() || session.console().in_arm_call() ||
                             traces.current.instructions.empty();
        const control::TracedInstruction* under_way = between ? nullptr : &traces.current.instructions.back();
        for (const control::FrameTrace* trace : {&traces.previous, &traces.current})
            for (const control::TracedInstruction& instruction : trace->instructions)
                if (&instruction != under_way)
                    ran_[{instruction.pc & core::address_mask, instruction.rom_offset}] = instruction;
    }

    [[nodiscard]] const control::TracedInstruction* last_run(const control::ListedCode& code) const {
        const auto found = ran_.find({code.address & core::address_mask, code.rom_offset});
        return found == ran_.end() || code.kind != Kind::code ? nullptr : &found->second;
    }

    /// Prefers a source line to an address, since a line keeps its meaning after a rebuild.
    [[nodiscard]] control::CodeLocation place_of(const control::ListedCode& code, const symbols::DasmLine* line) const {
        if (line && line->instruction) {
            const std::vector<symbols::DasmLine> copies = dasm().breakpoint_lines(line->location);
            if (copies.size() == 1 && copies.front().rom_offset == code.rom_offset)
                return control::line_location(session.project().sources, line->location);
        }
        return control::cpu_location(code.address, code.rom_offset);
    }

    void draw_code(const control::ListedCode& code, Rect rect) {
        const auto is_here = [&](const control::CodeSite& site) {
            return is_site(site, code.address, code.rom_offset);
        };
        const symbols::DasmLine* line = code.rom_offset ? dasm().line_at(*code.rom_offset) : nullptr;
        const CodeRowResult result =
            code_row(bench, rect,
                     {.place = code.kind == Kind::code ? std::optional(place_of(code, line)) : std::nullopt,
                      .breakpoint = breakpoint_at(session, is_here),
                      .current = bench.stopped() && code.is_next,
                      .selected = code.address == selected_,
                      .linked = line && bench.pointed.line == line->location});
        const Rect operands = paint_code(code, rect, result);
        if (result.hovered && line)
            bench.pointing.line = line->location;
        if (result.clicked) {
            selected_ = code.address;
            if (line)
                bench.goals.source = bench.cursor = line->location;
        }
        if (result.hovered && code.text.target && contains(operands, ImGui::GetMousePos())) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (result.clicked)
                go_within_bank(static_cast<std::uint16_t>(*code.text.target));
        } else if (result.hovered && ImGui::GetMousePos().x > operands.x + operands.width) {
            explain(code, line);
        }
    }

    /// Returns where the operands are.
    [[nodiscard]] Rect paint_code(const control::ListedCode& code, Rect rect, const CodeRowResult& at) const {
        const bool data = code.kind != Kind::code;
        const bool show_bytes = rect.width > columns(70);
        const float text_x = at.x + columns(show_bytes ? 15 : 5.5F);
        const float operands_x = text_x + text_width(code.text.mnemonic) + columns(1);
        const float timing_x = rect.x + rect.width - (data ? 0 : columns(timing_columns));
        const float end_x = timing_x - (code.crosses_page ? columns(3) : 0);
        const std::string operands = shorten(code.text.operands, end_x - operands_x);
        const float note_x = std::max(operands_x + text_width(operands) + columns(1), text_x + columns(data ? 11 : 0));
        paint_text(at.x, at.y, colour::dim, fmt::format("{:04X}", code.address));
        for (int index = 0; show_bytes && !data && index < code.text.size; ++index)
            paint_text(at.x + columns(5.5F + 3 * static_cast<float>(index)), at.y, colour::faint,
                       fmt::format("{:02X}", code.bytes.at(index)));
        const Colour data_ink = code.kind == Kind::unknown ? colour::faint : colour::number;
        paint_text(text_x, at.y, data ? data_ink : colour::keyword, code.text.mnemonic);
        const Colour ink = data                         ? data_ink
                           : !code.text.comment.empty() ? colour::string
                           : code.text.target           ? colour::label
                                                        : colour::text;
        paint_text(operands_x, at.y, ink, operands);
        const std::string note = code.text.comment.empty() ? code.operand_text() : code.text.comment;
        if (note_x + text_width(note) < end_x)
            paint_text_right(end_x - columns(0.5F), at.y, code.is_next ? colour::current : colour::comment, note);
        if (code.crosses_page)
            paint_text(end_x + columns(0.5F), at.y, colour::changed, "+1");
        if (code.kind == Kind::graphics || code.kind == Kind::colour)
            paint_pixels(code, {note_x, rect.y, em(0.7F), rect.height}, at.y);
        if (const control::TracedInstruction* ran = last_run(code))
            paint_text(
                timing_x, at.y, colour::dim,
                fmt::format("{:2} @{}", ran->cycles,
                            (ran->beam.clock / core::clocks_per_cycle + ran->cycles - 1) % core::cycles_per_line + 1));
        return {operands_x, rect.y, text_width(operands), rect.height};
    }

    /// Black graphics get a grey ground, and all others a black one.
    void paint_pixels(const control::ListedCode& code, Rect first, float text_y) const {
        const Colour ground = (code.colour & 0xFE) == 0 ? colour::faint : rgb(0);
        const std::uint8_t pixels = code.kind == Kind::colour ? 0xFF : code.pixels();
        for (int bit = 0; bit < 8; ++bit)
            paint_box({first.x + first.width * static_cast<float>(bit), first.y, first.width, first.height},
                      (pixels << bit & 0x80) != 0 ? bench.tv_colour(code.colour) : ground);
        paint_text(first.x + 8 * first.width + columns(1), text_y, colour::comment,
                   core::tia::write_register_name(code.reg));
    }

    void explain(const control::ListedCode& code, const symbols::DasmLine* line) const {
        tooltip([&] {
            label(colour::text, code.text.text());
            if (line)
                label(colour::dim, bench.short_name(line->location) + "  " +
                                       squeezed(session.project().sources.text(line->location)));
            if (const std::string operand = code.operand_text(); !operand.empty())
                label(colour::dim, (code.operand->past ? "Its operand was last " : "Its operand is ") + operand);
            if (code.crosses_page)
                label(colour::changed, code.text.target ? "When taken, it crosses a page, which costs a cycle"
                                                        : "Its index carries into the next page, which costs a cycle");
            if (code.kind == Kind::graphics)
                label(colour::dim, fmt::format("Drawn by {} in colour ${:02X}",
                                               core::tia::write_register_name(code.reg), code.colour));
            if (code.kind == Kind::unknown)
                label(colour::dim, "Not seen in use, and no known code leads here");
            if (const control::TracedInstruction* ran = last_run(code))
                label(colour::dim, fmt::format("It last took {} cycles, from cycle {} of scanline {}", ran->cycles,
                                               ran->beam.clock / core::clocks_per_cycle, ran->beam.scanline));
        });
    }

    CpuAddress place_; ///< With an offset only in a bank that was not mapped.
    std::uint16_t selected_ = 0;
    std::vector<control::RomBank> banks_;
    std::vector<control::ListedCode> code_;
    std::vector<Row> rows_;
    std::map<std::pair<unsigned, std::optional<std::uint32_t>>, control::TracedInstruction>
        ran_; ///< By address and offset.
    Seen<std::uint64_t> generation_;
    Seen<std::uint64_t> revision_;
    Listing listing_;
    std::string typed_;
};

} // namespace

std::unique_ptr<Panel> make_cpu_code_panel(Workbench& bench) {
    return std::make_unique<CpuCodePanel>(bench);
}

} // namespace armillary::ui
