#include "frontend/commands/headless_game.hpp"

#include <fmt/format.h>

#include <random>

namespace armillary::frontend {
namespace {

WindowOptions with_developers_seed(WindowOptions options) {
    CartridgeOptions& chosen = options.cartridge;
    if (options.developer && !chosen.console.seed && !chosen.starts_from_state()) {
        chosen.console.seed = std::random_device{}();
        tell_user(fmt::format("developer mode: to repeat this run, give --seed {}", *chosen.console.seed));
    }
    return options;
}

} // namespace

HeadlessGame::HeadlessGame(WindowOptions options)
    : options_(with_developers_seed(std::move(options))), cartridge_(read_cartridge(options_.cartridge.rom)),
      start_(start_console(options_.cartridge, cartridge_)), input_(unattended_input(options_.cartridge, start_)),
      session_(load_build(options_.cartridge, cartridge_),
               {.console = start_.options(), .input = input_, .check_memory = options_.cartridge.check_memory}),
      watcher_(session_, cartridge_.path,
               [this] { return load_build(options_.cartridge, read_cartridge(options_.cartridge.rom)); }) {
    files_.protect({options_.script, options_.savekey, options_.record, options_.picture.palette});
    require_safe_outputs(options_, input_files(options_.cartridge, cartridge_, session_.project()));
    if (!options_.record.empty())
        record_.emplace(options_.record);
    switch_on();
}

void HeadlessGame::switch_on() {
    session_.set_profiling(true);
    if (!options_.held.empty()) {
        core::Input held;
        for (const core::Control control : options_.held)
            held[control] = 1;
        session_.hold(held);
        session_.power_cycle();
    }
    if (start_.now() != core::Moment{}) {
        session_.console().restore(start_.snapshot());
        session_.console().set_input(input_.at(start_.frame_number()));
        session_.console_replaced();
    } else if (!input_.start.empty()) {
        input_.start.apply(session_.console());
        session_.console_replaced();
    }

    savekey_ = open_named_savekey(options_.savekey, session_.console());
    if (savekey_)
        session_.console_replaced();
}

void HeadlessGame::store_savekey() {
    if (savekey_) {
        savekey_->look_at(core::savekey_memory(session_.console()), true);
        savekey_->store();
    }
}

void HeadlessGame::store_recording() {
    if (record_) {
        record_->write(session_.input_log().text());
        record_->commit();
    }
}

} // namespace armillary::frontend
