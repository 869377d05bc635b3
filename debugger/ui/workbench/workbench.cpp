#include "debugger/ui/workbench/workbench.hpp"

#include "core/cart/cartridge.hpp"

namespace armillary::ui {

namespace {
constexpr double seconds_between_refreshes = 0.25;
}

void Workbench::begin_frame() {
    pointed = std::exchange(pointing, {});
    const bool new_build = generation_.changed(session.generation());
    const bool due = stopped() || new_build || ImGui::GetTime() - refreshed_at_ >= seconds_between_refreshes;
    if (due) {
        refreshed_at_ = ImGui::GetTime();
        if (session_revision_.changed(session.revision()) || new_build)
            ++revision_;
    }
    costs.update(due);
    current_line = stopped() ? session.location() : std::nullopt;
    if (new_build)
        follow_build();
    if (stopped() && stops_.changed(session.stop_count()))
        follow_stop();
    follow_hottest_line();
}

void Workbench::end_frame() {
    if (cursor && cursor_file_ != session.project().sources.name(cursor->file)) {
        cursor_file_ = session.project().sources.name(cursor->file);
        cursor_text_ = session.project().sources.lines(cursor->file);
    }
    for (const auto& action : std::exchange(actions_, {})) {
        try {
            action();
        } catch (const std::runtime_error& error) {
            complain(error.what());
        }
    }
}

/// File ids and code addresses change in a rebuild, so find the cursor's file again by its name, and its line by its
/// text.
void Workbench::follow_build() {
    goals = {};
    pointed = {};
    cursor_place.reset();
    const std::vector<symbols::FileId> files = session.project().sources.find(cursor_file_);
    if (cursor && files.size() == 1)
        goals.source = cursor = {files.front(), symbols::follow_line(cursor_text_, cursor->line,
                                                                     session.project().sources.lines(files.front()))};
    else
        cursor.reset();
    cursor_file_.clear();
}

void Workbench::follow_stop() {
    if (session.last_stop().reason == control::StopReason::searched && !session.search_status().finding.empty())
        costs.select_range(session.console().frame_number(), session.console().frame_number());
    // In the Profile arrangement, a stop in 6507 code leaves the C source in view, unless it is at a breakpoint.
    const std::vector<control::BreakpointHit>& hits = session.last_stop().hits;
    const bool reading_profile = layout.arrangement() == Arrangement::profile && !in_arm() &&
                                 (hits.empty() || hits.front().request.on<control::OnChange>()) && cursor &&
                                 session.project().sources.language(cursor->file) == symbols::Language::c;
    if (current_line && !reading_profile && !(cursor && session.last_stop().after_rebuild))
        goals.source = cursor = current_line;
    if (session.last_stop().reason == control::StopReason::searched && session.search_status().blamed)
        goals.source = cursor = session.search_status().blamed;
    const std::uint16_t pc = session.console().cpu().pc;
    goals.cpu_code = {pc, session.console().cartridge().rom_offset(pc & core::address_mask)};
    if (in_arm() && !session.stack().empty())
        goals.arm_code = session.stack().at(session.selected_frame()).pc;

    // A pixel that has led to the ARM shows its line and the locals there.
    if (session.last_stop().pixel && !session.last_stop().pixel->stores.empty()) {
        layout.reveal("Locals");
        layout.reveal(current_line ? "Source" : "ARM code");
        return;
    }
    const bool compiled = in_arm() || (current_line && current_line->file == session.project().dasm.basic_file());
    if (layout.arrangement() != Arrangement::kernel || compiled == source_raised_)
        return;
    source_raised_ = compiled;
    layout.reveal(!compiled ? "6507 code" : current_line ? "Source" : "ARM code");
}

/// The profile opens on the hottest line, unless some C is being looked at already.
void Workbench::follow_hottest_line() {
    const bool on_c = cursor && session.project().sources.language(cursor->file) == symbols::Language::c;
    if (arrangement_.changed(layout.arrangement()))
        wants_hottest_ = layout.arrangement() == Arrangement::profile;
    wants_hottest_ = wants_hottest_ && !on_c;
    if (!wants_hottest_ || costs.verdict().frames == 0)
        return;
    if (!session.console().arm()) {
        layout.reveal("6507 time");
        if (costs.cpu().has_source())
            if (const profile::Location hottest =
                    std::ranges::max(costs.cpu().lines, {}, &profile::CpuRow::work_cycles).location)
                select_line(*hottest);
    }
    for (const profile::LineRow* row : costs.breakdown().hottest_lines())
        if (row->location && !session.project().sources.text(*row->location).empty())
            return select_line(*row->location);
    wants_hottest_ = false;
}

void Workbench::add_breakpoint(control::BreakTrigger trigger, std::string condition) {
    request(&control::Session::add_breakpoint, control::BreakRequest{std::move(trigger), {std::move(condition)}});
}

void Workbench::add_watch(std::string expression) {
    request(&control::Session::add_watch, control::Operand{std::move(expression)});
}

void Workbench::assign(std::string_view target, std::string_view value) {
    request(&control::Session::assign, control::Operand{std::string(target)}, control::Operand{std::string(value)});
}

void Workbench::go_to(core::Moment moment) {
    request(&control::Session::go_to, moment);
}

void Workbench::go_to_frame(std::int64_t frame) {
    request(&control::Session::interrupt);
    request(&control::Session::go_to_frame, frame, std::nullopt);
    costs.select_range(frame, frame);
}

void Workbench::select_line(symbols::SourceLocation line) {
    const symbols::Project& project = session.project();
    goals.source = cursor = line;
    cursor_place = control::line_location(project.sources, line);
    if (project.sources.language(line.file) == symbols::Language::dasm)
        return;
    const std::vector<symbols::AddressRange> pieces = project.arm.ranges_of(line);
    if (!pieces.empty())
        goals.arm_code = pieces.front().begin;
}

void Workbench::show_line(symbols::SourceLocation line) {
    select_line(line);
    reveal("Source");
}

void Workbench::show_code(const profile::Location& line, std::uint32_t arm_address) {
    if (line && !session.project().sources.lines(line->file).empty())
        return show_line(*line);
    goals.arm_code = arm_address;
    reveal("ARM code");
}

void Workbench::show_cpu_code(CpuAddress place) {
    goals.cpu_code = place;
    reveal("6507 code");
}

void Workbench::show_memory(symbols::MemoryPlace place) {
    goals.memory = place;
    reveal("Memory");
}

void Workbench::show_bitmap(std::string buffer) {
    goals.bitmap = std::move(buffer);
    reveal("Bitmap");
}

void Workbench::reveal(std::string panel) {
    later([this, name = std::move(panel)] { layout.reveal(name); });
}

const control::Traces& Workbench::traces() {
    if (session.activity() != control::Activity::working && traces_revision_.changed(revision_))
        traces_ = session.traces();
    return traces_;
}

std::string Workbench::short_name(const profile::Location& line) const {
    if (!line)
        return {};
    const std::string name = session.project().sources.describe(*line);
    return name.substr(name.find_last_of('/') + 1);
}

Colour Workbench::tv_colour(std::uint8_t value) const {
    return rgb(host.palette()[value]);
}

} // namespace armillary::ui
