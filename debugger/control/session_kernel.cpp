// The part of Session that serves the 6507's programmer: its callers, its code and its timers.
#include "base/text.hpp"
#include "debugger/control/session.hpp"
#include "debugger/control/target/decode.hpp"

namespace armillary::control {
namespace {

/// Stops before the first instruction of the 6507 at which a test of the console holds.
class TestRule final : public StepRule {
public:
    explicit TestRule(std::function<bool()> test) : test_(std::move(test)) {}

    Decision judge(const InstructionEvent& /*event*/) override { return test_() ? Decision::stop : Decision::pass; }

private:
    std::function<bool()> test_;
};

} // namespace

const std::vector<CpuFrame>& Session::cpu_stack() {
    const std::pair now(debuggee_->now(), debuggee_->version());
    if (cpu_views_.stack_at != now) {
        cpu_views_.stack = find_cpu_stack(*debuggee_);
        cpu_views_.stack_at = now;
    }
    return cpu_views_.stack;
}

std::vector<RomBank> Session::rom_banks() {
    if (!cpu_views_.banks)
        cpu_views_.banks = find_rom_banks(console());
    std::vector<RomBank> banks = *cpu_views_.banks;
    for (RomBank& bank : banks)
        settle_address(bank, project().dasm, cpu_views_.usage);
    return banks;
}

std::vector<ListedCode> Session::list_6507(std::uint16_t address, std::optional<std::uint32_t> rom_offset) {
    if (!plan_)
        cpu_views_.usage.update(*debuggee_);
    if (!cpu_views_.banks)
        cpu_views_.banks = find_rom_banks(console());
    return list_cpu_code(*debuggee_, cpu_views_.usage, *cpu_views_.banks, address, rom_offset);
}

int Session::add_timer(const CodeLocation& from, const CodeLocation& to) {
    ++revision_;
    return timers_.add(*debuggee_, from, to);
}

void Session::add_pending_timer(const CodeLocation& from, const CodeLocation& to) {
    ++revision_;
    timers_.add_pending(*debuggee_, from, to);
}

void Session::remove_timer(int id) {
    ++revision_;
    timers_.remove(id);
}

void Session::restart_timers() {
    ++revision_;
    timers_.restart(*debuggee_);
}

std::vector<CycleTimer> Session::timers() {
    constexpr std::int64_t frames_while_running = 30;
    if (plan_activity() != Activity::working)
        timers_.measure(*debuggee_, plan_ ? frames_while_running : INT64_MAX);
    return timers_.all();
}

void Session::run_until_test(const std::function<bool()>& test) {
    start({.make_plan = [=, this] { return plan_step(std::make_unique<TestRule>(test), Direction::forwards); },
           .open_ended = true,
           .by_instruction = true});
}

void Session::run_to_text(const std::string& text) {
    run_until_test([this, wanted = lower_case(text)] {
        return lower_case(decode_6507(console(), project().dasm, console().cpu().pc).text()).find(wanted) !=
               std::string::npos;
    });
}

void Session::run_while(const Operand& condition) {
    integer_of(condition, context());
    run_until_test([this, expression = parse_operand(condition)] {
        try {
            return !expression.is_true({project(), target()});
        } catch (const symbols::ExpressionError&) {
            return true;
        }
    });
}

} // namespace armillary::control
