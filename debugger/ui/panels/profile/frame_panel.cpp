#include "base/formatting.hpp"
#include "debugger/ui/panels/panels.hpp"

#include <algorithm>
#include <cmath>

namespace armillary::ui {

namespace {

/// One frame along the scanlines: its deadlines, the 6507's work by label, and the ARM's calls and functions.
class FramePanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        update_chart();
        if (!chart_)
            return placeholder("No frame has ended yet.");
        const Rect space = free_space();
        const auto rows = static_cast<float>(chart_->arm.size() + 1 + deadline_rows());
        row_height_ = std::clamp(std::floor((space.height - ruler_height() - em(0.8F)) / rows), em(1.05F), em(1.5F));
        const float height = ruler_height() + em(0.8F) + rows * row_height_;
        view_ = {space.x, space.y, space.width, space.height};
        clicked_ = click_area("chart", view_) && !dragged_;
        hovered_ = ImGui::IsItemHovered();
        zoom_and_pan(height);

        const ClipScope clip(view_);
        draw_rows();
        draw_ruler();
        if (hovered_ && !pointed_at_bar_)
            point_at_time();
    }

    std::string caption() override {
        return chart_ ? fmt::format("frame {}{}{}", chart_->frame, chart_->cut_short ? ", in part" : "",
                                    zoom_ > 1 ? "; right-click to zoom out" : "")
                      : "";
    }

private:
    using Bar = profile::FrameChart::Bar;

    static float ruler_height() { return em(1.3F); }
    /// Deadlines take turns among these, so that their words do not meet.
    [[nodiscard]] std::size_t deadline_rows() const { return std::clamp<std::size_t>(chart_->deadlines.size(), 1, 3); }

    /// The present frame if it has ended before, as after going back, and else the last.
    void update_chart() {
        if (session.activity() == control::Activity::working || !shown_.changed(bench.revision()))
            return;
        const std::int64_t frame = std::min(session.console().frame_number(), session.latest_frame() - 1);
        chart_ = frame >= session.first_frame() ? session.frame_chart(frame) : nullptr;
    }

    [[nodiscard]] double visible() const { return chart_->length / zoom_; }
    [[nodiscard]] float x_of(double time) const {
        const double part = std::clamp((time - left_) / visible(), -1.0, 2.0);
        return view_.x + view_.width * static_cast<float>(part);
    }
    [[nodiscard]] double time_at(float x) const { return left_ + visible() * (x - view_.x) / view_.width; }

    /// The time under the mouse stays put during a zoom.
    void zoom_and_pan(float height) {
        constexpr double least_visible = 4; // colour clocks
        const ImGuiIO& io = ImGui::GetIO();
        if (hovered_ && io.MouseWheel != 0) {
            const double pointed = time_at(io.MousePos.x);
            zoom_ =
                std::clamp(zoom_ * std::pow(1.5, io.MouseWheel), 1.0, std::max(1.0, chart_->length / least_visible));
            left_ += pointed - time_at(io.MousePos.x);
        }
        if (const std::optional<Bar> bar = std::exchange(zoom_to_, std::nullopt)) {
            zoom_ = std::max(1.0, chart_->length / std::max((bar->end - bar->begin) * 1.1, least_visible));
            left_ = (bar->begin + bar->end - visible()) / 2;
            ignore_click_ = true;
        }
        if (clicked_ && std::exchange(ignore_click_, false))
            clicked_ = false;
        if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Right))
            zoom_ = 1;
        dragged_ = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        if (dragged_) {
            left_ -= visible() * io.MouseDelta.x / view_.width;
            scroll_ -= io.MouseDelta.y;
        }
        left_ = std::clamp(left_, 0.0, chart_->length - visible());
        scroll_ = std::clamp(scroll_, 0.0F, std::max(0.0F, height - view_.height));
    }

    void draw_rows() {
        pointed_at_bar_ = false;
        const ClipScope clip({view_.x, view_.y + ruler_height(), view_.width, view_.height - ruler_height()});
        float y = view_.y + ruler_height() - scroll_;
        for (std::size_t index = 0; index < chart_->deadlines.size(); ++index)
            draw_deadline(chart_->deadlines[index], y + row_height_ * static_cast<float>(index % deadline_rows()));
        y += row_height_ * static_cast<float>(deadline_rows()) + em(0.15F);
        draw_row(chart_->cpu, {0, y, 0, row_height_}, colour::hmove, "cycle");
        y += row_height_;
        draw_row(chart_->halts, {0, y, 0, em(0.45F)}, colour::wsync, "cycle");
        y += em(0.65F);
        for (const profile::FrameChart::Row& row : chart_->arm) {
            draw_row(row, {0, y, 0, row_height_}, colour::arm_time, "clock");
            y += row_height_;
        }
        for (const profile::Deadline& deadline : chart_->deadlines)
            paint_box({x_of(chart_->time_of(deadline.due)), view_.y, em(0.12F), view_.height}, ink_of(deadline));
    }

    static Colour ink_of(const profile::Deadline& deadline) { return deadline.late() ? colour::bad : colour::good; }

    /// Its bar is the timer's run. Its words go beside that if they do not fit in it.
    void draw_deadline(const profile::Deadline& deadline, float y) {
        const float left = std::max(view_.x, x_of(chart_->time_of(deadline.start)));
        const float due = x_of(chart_->time_of(deadline.due));
        const float right = view_.x + view_.width;
        if (due < view_.x || left > right)
            return;
        const Rect rect{left, y, due - left, row_height_ - hairline()};
        paint_box(rect, blend(colour::panel, ink_of(deadline), 0.3F));
        const std::string words = profile::deadline_label(deadline);
        const float beside = std::max({std::min(due, right) - left, right - due, left - view_.x}) - em(0.6F);
        const float room = beside * static_cast<float>(deadline_rows()) / static_cast<float>(chart_->deadlines.size());
        const std::string brief = shorten(text_width(words) < room ? words : words.substr(words.find(':') + 2), room);
        const float width = text_width(brief) + em(0.6F);
        const float x = width <= std::min(due, right) - left ? left : due + width <= right ? due : left - width;
        paint_text(x + em(0.3F), y + text_inset(), ink_of(deadline), brief);
        if (!is_pointed(rect))
            return;
        pointed_at_bar_ = true;
        tooltip([&] {
            label(ink_of(deadline), words);
            label(colour::text, fmt::format("Its time runs from scanline {} to scanline {}", deadline.start_scanline,
                                            deadline.due_scanline));
            label(colour::faint, "Click to go to where the work ended");
        });
        if (clicked_)
            bench.go_to({core::to_colour_clock(deadline.arrival + 1), 0});
    }

    [[nodiscard]] float text_inset() const { return std::floor((row_height_ - hairline() - em()) / 2); }
    [[nodiscard]] bool is_pointed(Rect rect) const {
        return hovered_ && !dragged_ && ImGui::GetMousePos().y >= view_.y + ruler_height() &&
               contains(rect, ImGui::GetMousePos());
    }

    /// Of the bars that begin in one column of pixels, only the first is drawn, so the work goes with the panel's
    /// width.
    void draw_row(const profile::FrameChart::Row& row, Rect band, Colour ink, std::string_view unit) {
        auto bar = std::ranges::lower_bound(row, left_, {}, &Bar::end);
        while (bar != row.end() && bar->begin <= left_ + visible()) {
            const float left = std::floor(std::max(view_.x, x_of(bar->begin)));
            const float right = std::max(left + 1, std::floor(std::min(view_.x + view_.width, x_of(bar->end))));
            const Rect rect{left, band.y, right - left, band.height};
            const bool pointed = is_pointed(rect) && !std::exchange(pointed_at_bar_, true);
            paint_bar(chart_->subjects[bar->subject], rect, ink, pointed);
            if (pointed)
                point_at(*bar, unit);
            bar = std::ranges::upper_bound(std::next(bar), row.end(), time_at(right), {}, &Bar::end);
        }
    }

    /// Each name has a shade of its own, so that neighbours can be told apart.
    void paint_bar(const profile::FrameChart::Subject& subject, Rect rect, Colour ink, bool lit) const {
        constexpr std::array tints{colour::accent, colour::changed, colour::label, colour::keyword, colour::number};
        const Colour tint = blend(ink, tints.at(std::hash<std::string>()(subject.name) % tints.size()), 0.35F);
        paint_box({rect.x, rect.y, rect.width - (rect.width > 3 ? hairline() : 0), rect.height - hairline()},
                  blend(colour::panel, tint,
                        lit               ? 0.8F
                        : subject.inlined ? 0.35F
                                          : 0.55F));
        if (rect.width > columns(4) && rect.height >= em())
            paint_text(rect.x + em(0.25F), rect.y + text_inset(), rgb(0xF4F6F8),
                       shorten(subject.name, rect.width - em(0.5F)));
    }

    void point_at(const Bar& bar, std::string_view unit) {
        const profile::FrameChart::Subject& subject = chart_->subjects[bar.subject];
        const auto clock = static_cast<int>(bar.begin);
        bench.pointing.line = subject.location;
        bench.pointing.scanline = clock / core::clocks_per_line;
        tooltip([&] {
            label(colour::label, subject.name + (subject.inlined ? " (inlined)" : "") +
                                     (subject.location ? "  " + bench.short_name(subject.location) : ""));
            label(colour::text, fmt::format("{}, from scanline {}, clock {}", counted(bar.cost, unit),
                                            clock / core::clocks_per_line, clock % core::clocks_per_line));
            label(colour::faint, "Click to go, double-click to zoom");
        });
        if (clicked_)
            bench.go_to(bar.moment);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            zoom_to_ = bar;
    }

    void point_at_time() {
        const auto clock = static_cast<int>(time_at(ImGui::GetMousePos().x));
        if (dragged_ || clock < 0 || clock >= chart_->length)
            return;
        bench.pointing.scanline = clock / core::clocks_per_line;
        tooltip([&] {
            label(colour::text, fmt::format("Frame {}, scanline {}, clock {}", chart_->frame,
                                            clock / core::clocks_per_line, clock % core::clocks_per_line));
            label(colour::faint, "Click to go there. The wheel zooms");
        });
        if (clicked_)
            bench.request(&control::Session::go_to_frame, chart_->frame,
                          core::Beam{clock / core::clocks_per_line, clock % core::clocks_per_line});
    }

    /// It counts scanlines or, closer in, colour clocks. The lines of the picture are lighter.
    void draw_ruler() const {
        constexpr int line = core::clocks_per_line;
        constexpr std::array steps{1,        4,         12,        38,        76,         line,      2 * line,
                                   5 * line, 10 * line, 20 * line, 50 * line, 100 * line, 500 * line};
        paint_box({view_.x, view_.y, view_.width, ruler_height() - em(0.15F)}, colour::well);
        if (chart_->first_visible >= 0) {
            const float from = x_of(chart_->first_visible * line);
            paint_box({from, view_.y, x_of((chart_->last_visible + 1) * line) - from, ruler_height() - em(0.15F)},
                      colour::raised);
        }
        const auto roomy = [&](int step) { return step * view_.width / visible() >= columns(step < line ? 9 : 6); };
        const auto found = std::ranges::find_if(steps, roomy);
        const int step = found != steps.end() ? *found : steps.back();
        for (int clock = static_cast<int>(left_) / step * step; clock <= left_ + visible(); clock += step) {
            const std::string words =
                step < line ? fmt::format("{}:{:03}", clock / line, clock % line) : std::to_string(clock / line);
            const float x = std::floor(x_of(clock));
            paint_box({x, view_.y, 1, ruler_height()}, colour::faint);
            if (x + text_width(words) + em(0.25F) <= view_.x + view_.width && x >= view_.x - 1)
                paint_text(x + em(0.25F), view_.y, colour::dim, words);
        }
        if (bench.stopped() && session.console().frame_number() == chart_->frame) {
            const auto now = static_cast<double>(session.console().now().clock - chart_->start);
            paint_box({x_of(now), view_.y, em(0.15F), view_.height}, colour::current);
        }
    }

    std::shared_ptr<const profile::FrameChart> chart_;
    Seen<std::uint64_t> shown_;
    double zoom_ = 1;
    double left_ = 0; ///< The time at the left edge.
    float scroll_ = 0;
    bool dragged_ = false;
    std::optional<Bar> zoom_to_;
    bool ignore_click_ = false; ///< The second of a double-click, which ends over another bar.

    // While drawing
    Rect view_;
    float row_height_ = 0;
    bool hovered_ = false;
    bool clicked_ = false;
    bool pointed_at_bar_ = false;
};

} // namespace

std::unique_ptr<Panel> make_frame_panel(Workbench& bench) {
    return std::make_unique<FramePanel>(bench);
}

} // namespace armillary::ui
