#include "core/tia/tia.hpp"
#include "debugger/commands/describe.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/code_text.hpp"
#include "debugger/ui/views/overlays.hpp"
#include "debugger/ui/widgets/picture.hpp"

#include <algorithm>
#include <cmath>

namespace armillary::ui {

namespace {

/// The television's picture with the beam on it, and what is behind each pixel.
class ScreenPanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        roomy_ = free_space().width > columns(44) && free_space().height > em(14);
        if (roomy_)
            draw_tools();
        const Rect view = free_space();
        const bool clicked = click_area("picture", view) && !dragged_;
        const bool hovered = ImGui::IsItemHovered();
        session.console().tia().set_record_objects(by_object_);
        update_picture();
        const Raster raster = place_raster(view);
        paint(view, raster);

        const core::Beam at = hovered ? raster.beam_at(ImGui::GetMousePos()) : core::Beam{};
        const bool on_raster =
            hovered && at.clock >= 0 && at.clock < core::clocks_per_line && at.scanline >= 0 && at.scanline < lines_;
        if (on_raster && bench.stopped() && !dragged_)
            point_at(at, clicked);
        else if (on_raster && clicked)
            bench.request(&control::Session::interrupt);
        if (on_raster && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            menu_beam_ = at;
            ImGui::OpenPopup("menu");
        }
        if (ImGui::BeginPopup("menu")) {
            draw_menu();
            ImGui::EndPopup();
        }
    }

    std::string caption() override {
        const int lines = session.last_frame().scanlines;
        return lines > 0 ? fmt::format("{} lines", lines) : "";
    }

private:
    static constexpr float clock_aspect = 12.0F / 7; ///< A pixel's width over its height, on an NTSC television.
    static constexpr float max_zoom = 16;

    void draw_tools() {
        drop_down("zoom", zoom_ == 1 ? "Fit ▾" : fmt::format("{:.2g}× ▾", zoom_), [&] {
            for (float zoom = 1; zoom <= max_zoom; zoom *= 2)
                if (ImGui::Selectable(zoom == 1 ? "Fit" : fmt::format("{}×", zoom).c_str(), zoom == zoom_))
                    zoom_ = zoom;
        });
        hint("The wheel zooms too, and dragging moves the picture");
        toggle("Objects", by_object_, "Give each object a fixed colour");
        toggle("WSYNC", overlays_.wsync, "Show where the 6507 waits for the end of the line", colour::wsync);
        toggle("HMOVE", overlays_.hmove, "Show each write to HMOVE", colour::hmove);
        toggle("Writes", overlays_.writes, "Show each write to the TIA", colour::write);
        if (session.console().arm())
            toggle("ARM", overlays_.arm, "Show where the ARM runs", colour::arm_time);
    }

    [[nodiscard]] core::Beam beam() const {
        return bench.stopped() ? session.console().tia().beam_at(session.console().now().clock) : core::Beam{};
    }

    void update_picture() {
        const core::Palette& palette = bench.host.palette();
        if (!shown_.changed(
                {bench.revision(), session.last_frame().number, by_object_, roomy_, bench.stopped(), palette}))
            return;
        const core::Frame& previous = bench.stopped() ? bench.traces().previous.frame : session.last_frame();
        const core::Frame& current = bench.stopped() ? bench.traces().current.frame : previous;
        const std::vector<Colour> picture =
            compose_picture(current, beam(), previous, palette, by_object_, bench.stopped() && roomy_);
        lines_ = static_cast<int>(picture.size()) / core::Frame::width;
        texture_->upload(picture, core::Frame::width, lines_);
        visible_ = previous.first_visible < 0 ? std::pair(0, core::facts(session.console().tv()).scanlines)
                                              : std::pair(previous.first_visible, previous.last_visible + 1);
    }

    /// The part of the raster to fit into the panel, in clocks and scanlines. A small panel leaves out the blanking.
    [[nodiscard]] Rect wanted_part() const {
        const int standard = core::facts(session.console().tv()).scanlines;
        if (roomy_)
            return {0, 0, core::clocks_per_line, static_cast<float>(std::max(standard, lines_))};
        constexpr int margins = 12;
        const float height = static_cast<float>(std::max(visible_.second - visible_.first, standard * 3 / 4) + margins);
        return {core::hblank_clocks, (static_cast<float>(visible_.first + visible_.second) - height) / 2,
                core::Frame::width, height};
    }

    /// Zooms with the wheel and pans by dragging. The point under the mouse stays put during a zoom.
    Raster place_raster(Rect view) {
        const Rect part = wanted_part();
        const float fit = std::min(view.width / (part.width * clock_aspect), view.height / part.height);
        const ImGuiIO& io = ImGui::GetIO();
        const ImVec2 middle{view.x + view.width / 2, view.y + view.height / 2};
        if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
            const float zoom = std::clamp(zoom_ * std::pow(2.0F, io.MouseWheel / 2), 1.0F, max_zoom);
            centre_.x += (io.MousePos.x - middle.x) / (fit * clock_aspect) * (1 / zoom_ - 1 / zoom);
            centre_.y += (io.MousePos.y - middle.y) / fit * (1 / zoom_ - 1 / zoom);
            zoom_ = zoom < 1.01F ? 1 : zoom;
        }
        const ImVec2 scale{fit * zoom_ * clock_aspect, fit * zoom_};
        dragged_ = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        if (dragged_)
            centre_ = {centre_.x - io.MouseDelta.x / scale.x, centre_.y - io.MouseDelta.y / scale.y};
        const auto keep_inside = [](float centre, float start, float extent, float seen) {
            return seen >= extent ? start + extent / 2
                                  : std::clamp(centre, start + seen / 2, start + extent - seen / 2);
        };
        centre_ = {keep_inside(centre_.x, part.x, part.width, view.width / scale.x),
                   keep_inside(centre_.y, part.y, part.height, view.height / scale.y)};
        return {{std::round(middle.x - centre_.x * scale.x), std::round(middle.y - centre_.y * scale.y)}, scale};
    }

    void paint(Rect view, const Raster& raster) {
        const Rect part = wanted_part();
        const ClipScope panel_clip(view);
        const Rect whole = raster.rect(part.x, part.y, part.width, part.height);
        const ClipScope part_clip(whole);
        const Rect picture = raster.rect(core::hblank_clocks, 0, core::Frame::width, lines_);
        paint_box(whole, colour::well);
        paint_box(picture, rgb(0));
        ImGui::GetWindowDrawList()->AddImage(texture_->id(), {picture.x, picture.y},
                                             {picture.x + picture.width, picture.y + picture.height});
        if (roomy_ &&
            (overlays_.wsync || overlays_.hmove || overlays_.writes || (overlays_.arm && session.console().arm())))
            paint_overlays(overlays_, bench.traces(), beam(), raster);
        if (const int standard = core::facts(session.console().tv()).scanlines; roomy_ && lines_ > standard) {
            const Rect end = raster.rect(0, standard, core::clocks_per_line, 0);
            paint_box({end.x, end.y, end.width, hairline()}, colour::bad);
            paint_text(end.x + em(0.2F), end.y - em(1.1F), colour::bad, fmt::format("line {}", standard));
        }
        if (bench.stopped()) {
            const Rect spot = raster.rect(beam().clock, beam().scanline, 0, 1);
            paint_box({whole.x, spot.y, whole.width, std::max(1.0F, spot.height)}, with_alpha(colour::current, 0x58));
            paint_box({spot.x, spot.y - em(0.3F), em(0.15F), spot.height + em(0.6F)}, colour::current);
        }
    }

    [[nodiscard]] const control::FrameTrace& trace_at(core::Beam at) const {
        return clocks_into_frame(at) < clocks_into_frame(beam()) ? bench.traces().current : bench.traces().previous;
    }

    /// Pointing looks back only a few frames, since each takes a replay. A click looks further.
    const std::optional<control::PixelOrigin>& origin_at(core::Beam at) {
        constexpr std::int64_t frames_at_a_glance = 2;
        if (pointed_.changed({bench.revision(), at})) {
            origin_ = session.pixel_origin(at.clock - core::hblank_clocks, at.scanline, frames_at_a_glance);
            trail_ = origin_ ? commands::trail_rows(session, *origin_) : std::vector<commands::TrailRow>{};
        }
        return origin_;
    }

    /// Where an object drew the pixel, a click follows it back; elsewhere it goes to what was running.
    void point_at(core::Beam at, bool clicked) {
        bench.pointing.scanline = at.scanline;
        const auto& origin = origin_at(at);
        const control::TracedInstruction* running = instruction_at(trace_at(at), at);
        const control::TracedCall* call = call_at(trace_at(at), at);
        const bool drawn = origin && origin->object != core::TiaObject::blank;
        if (clicked && drawn)
            bench.request(&control::Session::follow_pixel,
                          control::PixelRequest{.x = origin->x, .scanline = at.scanline, .or_to_write = true});
        else if (clicked && (running || call))
            bench.go_to(running ? running->moment : call->moment);
        tooltip([&] {
            label(colour::dim, fmt::format("Frame {}, scanline {}, cycle {}", trace_at(at).frame.number, at.scanline,
                                           at.clock / core::clocks_per_cycle));
            if (origin)
                explain_pixel(*origin, at);
            if (running || call)
                label(colour::dim,
                      call ? "The ARM was running" : "The 6507 was at " + disassemble(session, *running).text());
            if (drawn || running || call)
                label(colour::faint, !drawn                   ? "Click to go there"
                                     : origin->stores.empty() ? "Click to follow it back"
                                                              : "Click to go to the ARM's store");
        });
    }

    static std::string row_text(const commands::TrailRow& row) {
        return shorten(fmt::format("{:{}}{}", "", 2 * row.depth, row.text), ImGui::GetIO().DisplaySize.x * 0.6F);
    }

    void explain_pixel(const control::PixelOrigin& origin, core::Beam at) const {
        constexpr std::size_t most_rows = 20;
        swatch(pixel_colour(trace_at(at).frame, at.scanline * core::Frame::width + origin.x, bench.host.palette(),
                            by_object_));
        ImGui::SameLine();
        label(colour::text, fmt::format("Pixel {}: {}", origin.x,
                                        core::tia_object_names.at(static_cast<std::size_t>(origin.object))));
        ImGui::PushTextWrapPos(-1); // A wrapped row would lose its indent.
        for (const commands::TrailRow& row : std::span(trail_).first(std::min(trail_.size(), most_rows)))
            label(row.on_arm ? colour::arm_time : row.depth == 0 ? colour::text : colour::dim, row_text(row));
        ImGui::PopTextWrapPos();
    }

    void draw_menu() {
        const core::Beam at = menu_beam_;
        label(colour::dim, fmt::format("Scanline {}, clock {}", at.scanline, at.clock));
        if (bench.stopped()) {
            if (ImGui::Selectable("Put the beam here"))
                bench.request(&control::Session::go_to_frame, trace_at(at).frame.number, at);
            origin_at(at);
            for (const commands::TrailRow& row : trail_) {
                const IdScope scope(static_cast<std::size_t>(&row - trail_.data()));
                if (row.by && menu_item("Go to " + row_text(row)))
                    bench.go_to(row.by->moment);
            }
        }
        if (ImGui::Selectable("Break when the beam gets here"))
            bench.add_breakpoint(at);
    }

    std::unique_ptr<Texture> texture_ = bench.host.make_texture();
    Seen<std::tuple<std::uint64_t, std::int64_t, bool, bool, bool, core::Palette>> shown_;
    int lines_ = 1;
    std::pair<int, int> visible_;
    Overlays overlays_;
    bool by_object_ = false;
    bool roomy_ = true;
    float zoom_ = 1;
    ImVec2 centre_{148, 131}; ///< The clock and scanline in the middle of the panel.
    bool dragged_ = false;
    core::Beam menu_beam_;
    Seen<std::pair<std::uint64_t, core::Beam>> pointed_;
    std::optional<control::PixelOrigin> origin_;
    std::vector<commands::TrailRow> trail_; ///< Of `origin_`.
};

} // namespace

std::unique_ptr<Panel> make_screen_panel(Workbench& bench) {
    return std::make_unique<ScreenPanel>(bench);
}

} // namespace armillary::ui
