#include "core/tia/tia.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/code_text.hpp"
#include "debugger/ui/views/overlays.hpp"
#include "debugger/ui/widgets/picture.hpp"

#include <algorithm>
#include <cmath>

namespace armillary::ui {

namespace {

/// One scanline's 76 cycles, with its pixels, and each instruction and write in its place.
class ScanlinePanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const control::Traces& traces = bench.traces();
        beam_ = bench.stopped() ? session.console().tia().beam_at(session.console().now().clock) : core::Beam{};
        if (bench.stopped() && stops_.changed(session.stop_count()))
            chosen_ = beam_.scanline;
        view_ = free_space();
        clicked_ = click_area("strip", view_);
        hovered_ = ImGui::IsItemHovered();
        const int lines = std::max({1, traces.current.frame.scanlines, traces.previous.frame.scanlines});
        if (hovered_)
            chosen_ -= static_cast<int>(std::lround(ImGui::GetIO().MouseWheel));
        chosen_ = std::clamp(chosen_, 0, lines - 1);
        line_ = bench.pointed.scanline.value_or(chosen_);

        const int past = std::clamp(clocks_into_frame(beam_) - line_ * core::clocks_per_line, 0, core::clocks_per_line);
        working_ = waiting_ = 0;
        draw_ruler();
        draw_part(traces.current, 0, past, false);
        draw_part(traces.previous, past, core::clocks_per_line, bench.stopped());
        if (bench.stopped() && line_ == beam_.scanline)
            paint_box({x_of(past), view_.y, em(0.15F), view_.height}, colour::current);
    }

    std::string caption() override {
        return fmt::format("scanline {}: {} cycles of work, {} waiting for WSYNC", line_,
                           working_ / core::clocks_per_cycle, waiting_ / core::clocks_per_cycle);
    }

private:
    [[nodiscard]] float x_of(int clock) const {
        return std::round(view_.x + view_.width * static_cast<float>(clock) / core::clocks_per_line);
    }
    [[nodiscard]] Rect span(int from, int to, float top, float height) const {
        return {x_of(from), view_.y + top, x_of(to) - x_of(from), height};
    }
    [[nodiscard]] int clock_of(core::Beam beam) const {
        return clocks_into_frame(beam) - line_ * core::clocks_per_line;
    }
    [[nodiscard]] bool pointed(Rect rect) const { return hovered_ && contains(rect, ImGui::GetMousePos()); }

    // The rows, from the top: the ruler, the pixels, the instructions and the writes.
    static float pixels_top() { return em(1.05F); }
    [[nodiscard]] float spare() const { return std::floor(std::clamp(view_.height - em(6.3F), 0.0F, em(3)) / 2); }
    [[nodiscard]] float code_top() const { return em(1.85F) + spare(); }
    [[nodiscard]] float writes_top() const { return em(4.15F) + 2 * spare(); }

    void draw_ruler() const {
        for (int cycle = 0; cycle < core::cycles_per_line; ++cycle) {
            const float x = x_of(cycle * core::clocks_per_cycle);
            const float height = cycle % 5 == 0 ? em() : em(0.25F);
            paint_box({x, view_.y + em() - height, 1, height}, colour::hovered);
            if (cycle % 5 == 0 && cycle + 1 < core::cycles_per_line)
                paint_text(x + em(0.2F), view_.y - hairline(), colour::dim, std::to_string(cycle));
        }
    }

    /// Draws one frame's instructions between two clocks of the line. `old` marks the previous frame's, beyond the
    /// beam.
    void draw_part(const control::FrameTrace& trace, int from, int to, bool old) {
        if (from >= to)
            return;
        alpha_ = old ? 0xB0 : 0xFF;
        const core::Palette& palette = bench.host.palette();
        for (int clock = std::max(from, core::hblank_clocks); clock < to; ++clock) {
            const std::size_t index = line_ * core::Frame::width + clock - core::hblank_clocks;
            paint_box(span(clock, clock + 1, pixels_top(), em(0.65F) + spare()),
                      faded(pixel_colour(trace.frame, index, palette, false)));
        }
        for (const control::TracedCall& call : trace.calls)
            block(std::max(from, clock_of(call.start)), std::min(to, clock_of(call.end)), colour::arm_time, "ARM call",
                  "", call.moment);
        for (const control::TracedInstruction& instruction : trace.instructions)
            draw_instruction(instruction, from, to, !trace.complete && &instruction == &trace.instructions.back());
        for (std::size_t index = 0; index < trace.writes.size(); ++index)
            if (const int clock = clock_of(trace.writes[index].beam); clock > from && clock <= to)
                draw_write(trace, index);
    }

    void draw_instruction(const control::TracedInstruction& instruction, int from, int to, bool latest) {
        const int start = clock_of(instruction.beam);
        int end = start + instruction.cycles * core::clocks_per_cycle;
        if (latest && end < to && to - end < core::clocks_per_cycle) // the beam is part-way through a cycle
            end = to;
        const int released = end + instruction.halted * core::clocks_per_cycle;
        if (released <= from || start >= to)
            return;
        working_ += std::max(0, std::min(to, end) - std::max(from, start));
        waiting_ += std::max(0, std::min(to, released) - std::max(from, end));
        const symbols::Disassembly code = disassemble(session, instruction);
        const bool sliver = std::min(to, end) - std::max(from, start) < 2 * core::clocks_per_cycle - 2;
        if (block(std::max(from, start), std::min(to, end), code.comment.empty() ? colour::dim : colour::string,
                  sliver ? "" : code.mnemonic, sliver ? "" : code.operands, instruction.moment))
            hint(fmt::format("{}\n{}: {} cycles, from cycle {}", code.text(),
                             cpu_place_name(session.project().dasm, instruction.pc, instruction.rom_offset),
                             instruction.cycles, instruction.beam.clock / core::clocks_per_cycle));
        block(std::max(from, end), std::min(to, released), colour::wsync, "waiting", "", instruction.moment);
    }

    /// Returns whether the mouse is on it.
    bool block(int from, int to, Colour tint, std::string_view first, std::string_view second, core::Moment moment) {
        if (from >= to)
            return false;
        Rect rect = span(from, to, code_top(), em(2.15F) + spare());
        const bool under_mouse = pointed(rect);
        rect.width -= hairline();
        paint_box(rect, faded(blend(colour::panel, tint, under_mouse ? 0.5F : 0.25F)), em(0.15F));
        if (second.starts_with("#DS") || second.starts_with("#DF"))
            second = second.substr(1, second.find("DATA") - 1);
        rect.y += spare() / 2;
        paint_text_centred({rect.x, rect.y, rect.width, em(1.15F)}, faded(colour::text), shorten(first, rect.width));
        paint_text_centred({rect.x, rect.y + em(), rect.width, em(1.15F)}, faded(blend(tint, colour::text, 0.4F)),
                           shorten(second, rect.width));
        if (under_mouse && clicked_)
            bench.go_to(moment);
        return under_mouse;
    }

    /// A write's label ends at the clock on which it lands, and may reach back as far as the previous write.
    void draw_write(const control::FrameTrace& trace, std::size_t index) {
        const control::TracedWrite& write = trace.writes[index];
        const int clock = clock_of(write.beam);
        const int before = index > 0 ? std::max(0, clock_of(trace.writes[index - 1].beam)) : 0;
        const float x = x_of(clock) - hairline();
        const float room = x - x_of(before) - em(0.15F);
        const Colour ink = faded(write.reg == core::tia::hmove ? colour::hmove : colour::write);
        const std::string_view name =
            write.reg < core::tia::write_register_count ? core::tia::write_register_name(write.reg) : "unused";
        paint_box({x, view_.y + pixels_top(), hairline(), writes_top() + em(2) - pixels_top()}, with_alpha(ink, 0x90));
        paint_text_right(x - em(0.15F), view_.y + writes_top(), ink, shorten(name, room));
        paint_text_right(x - em(0.15F), view_.y + writes_top() + em(), faded(colour::text),
                         shorten(fmt::format("${:02X}", write.value), room));
        if (!pointed(span(std::max(before, clock - 9), clock, writes_top(), em(2))))
            return;
        hint(fmt::format("{} = ${:02X}, as cycle {} ends{}", name, write.value, clock / core::clocks_per_cycle,
                         clock < core::hblank_clocks ? "" : fmt::format(", at pixel {}", clock - core::hblank_clocks)));
        if (clicked_ && write.instruction < trace.instructions.size())
            bench.go_to(trace.instructions[write.instruction].moment);
    }

    [[nodiscard]] Colour faded(Colour ink) const { return with_alpha(ink, alpha_); }

    Seen<std::uint64_t> stops_;
    core::Beam beam_;
    int chosen_ = 0;
    int line_ = 0;
    int working_ = 0; ///< Colour clocks of this line.
    int waiting_ = 0;
    Rect view_;
    bool hovered_ = false;
    bool clicked_ = false;
    std::uint32_t alpha_ = 0xFF;
};

} // namespace

std::unique_ptr<Panel> make_scanline_panel(Workbench& bench) {
    return std::make_unique<ScanlinePanel>(bench);
}

} // namespace armillary::ui
