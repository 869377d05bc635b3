#include "debugger/control/kernel/rom_usage.hpp"

#include "core/cart/coprocessor.hpp"
#include "core/tia/tia.hpp"
#include "core/tv/frame.hpp"
#include "debugger/flow/cpu_step.hpp"

#include <utility>

namespace armillary::control {
namespace {

/// Follows each byte that is loaded from ROM through the registers and RAM, to the TIA.
class UsageRecorder final : public history::RunObserver {
public:
    UsageRecorder(const core::Console& console, std::unordered_map<std::uint32_t, ByteUse>& uses,
                  std::span<RamCopy> ram)
        : console_(console), uses_(uses), ram_(ram) {
        interest_.cpu = true;
    }

    bool before_6507(std::uint16_t pc) override {
        if (const flow::CpuStep* step = steps_.take())
            follow(*step);
        steps_.begin(console_);
        dummy_reads_ = 0;
        if (const auto offset = rom_offset_of(console_, pc)) {
            ByteUse& use = uses_[*offset];
            use.ran = true;
            use.address = pc;
            use.fast_fetch_on = console_.coprocessor() != nullptr && console_.coprocessor()->fast_fetch_on();
        }
        return false;
    }

    void bus_access(const core::BusAccess& access) override {
        dummy_reads_ += access.is_dummy && !access.is_write ? 1 : 0;
        steps_.add(access);
    }

    /// Takes each graphics byte's colour from the first pixel of its object after it was put in force.
    void find_colours(const core::Frame& frame) {
        constexpr int reach = 2 * core::clocks_per_line;
        for (const Drawing& drawing : drawings_) {
            const std::int64_t from = std::max<std::int64_t>(drawing.clock - frame.start, 0);
            for (std::int64_t clock = from; clock < from + reach; ++clock) {
                const std::int64_t x = clock % core::clocks_per_line - core::hblank_clocks;
                const std::int64_t pixel = clock / core::clocks_per_line * core::Frame::width + x;
                if (x >= 0 && pixel < std::ssize(frame.objects) &&
                    core::winning_object(frame.objects[pixel]) == drawing.object) {
                    uses_[drawing.offset].colour = frame.pixels[pixel];
                    uses_[drawing.offset].seen = true;
                    break;
                }
            }
        }
    }

private:
    /// The offset in the image of the byte that a value was made from.
    using Origin = std::optional<std::uint32_t>;

    struct Drawing {
        std::uint32_t offset = 0;
        core::TiaObject object{};
        core::ColourClock clock{};
    };

    void follow(const flow::CpuStep& step) {
        using enum core::Addressing;
        const core::Opcode opcode = step.opcode();
        const core::Kind kind = core::kind_of(opcode.operation);
        const flow::CpuAccess& last = step.accesses().back();
        const flow::CpuAccess* read = opcode.addressing == imm ? nullptr : step.operand();
        if (step.rom_offset && kind != core::Kind::flow && (read || last.is_write)) {
            ByteUse& use = uses_[*step.rom_offset];
            use.operand_address = last.address;
            use.operand_value = (read ? *read : last).value;
            const bool indexed = opcode.addressing == abx || opcode.addressing == aby || opcode.addressing == izy;
            use.crossed_page = use.crossed_page || (indexed && kind == core::Kind::plain && dummy_reads_ > 0);
        }
        const Origin memory = read && opcode.operation != core::Operation::nop ? load(*read) : std::nullopt;
        const auto first_of = [&](flow::Places places) {
            return places.a && a_ ? a_ : places.x && x_ ? x_ : places.y && y_ ? y_ : places.memory ? memory : Origin();
        };
        for (const flow::CpuAccess& access : step.accesses())
            if (access.is_write)
                store(access, first_of(flow::sources_of_write(opcode)));
        const flow::Places set = flow::registers_set_by(opcode);
        const Origin result = first_of(flow::sources_of_registers(opcode));
        a_ = set.a ? result : a_;
        x_ = set.x ? result : x_;
        y_ = set.y ? result : y_;
    }

    Origin load(const flow::CpuAccess& access) {
        if (flow::device_at(access.address) == flow::Device::ram)
            return ram_[access.address & 0x7F].value == access.value ? ram_[access.address & 0x7F].origin : Origin();
        const Origin offset = rom_offset_of(console_, access.address);
        // A hotspot or a register of the cartridge does not give the byte that lies beneath it.
        if (!offset || console_.cartridge().rom()[*offset] != access.value)
            return std::nullopt;
        ByteUse& use = uses_[*offset];
        use.read = true;
        use.address = access.address;
        return offset;
    }

    void store(const flow::CpuAccess& access, Origin origin) {
        using namespace core::tia;
        if (flow::device_at(access.address) == flow::Device::ram)
            ram_[access.address & 0x7F] = {origin, access.value};
        if (flow::device_at(access.address) != flow::Device::tia)
            return;
        const auto reg = static_cast<std::uint8_t>(access.address & 0x3F);
        const core::ColourClock now = to_colour_clock(access.cycle + 1);
        const bool player = reg == grp0 || reg == grp1;
        const bool playfield = reg >= pf0 && reg <= pf2;
        // A delayed player shows its byte only once the other player's has been written.
        if (const auto delayed = player ? std::exchange(delayed_[grp1 - reg], std::nullopt) : std::nullopt)
            drawings_[*delayed].clock = now;
        if (!origin || !(player || playfield || (reg >= colup0 && reg <= colubk)))
            return;
        ByteUse& use = uses_[*origin];
        if (!player && !playfield) {
            // A pointer that runs past its colours into a shape does not make colours of it.
            use.reg = use.seen ? use.reg : reg;
            return;
        }
        const core::TiaView view = console_.tia().view();
        use.reg = reg;
        use.colour = use.seen ? use.colour : view.registers[player ? colup0 + (reg - grp0) : colupf];
        if (access.value == 0)
            return;
        if (player && (view.registers[vdelp0 + (reg - grp0)] & 1) != 0)
            delayed_[reg - grp0] = drawings_.size();
        drawings_.push_back(
            {*origin, player ? static_cast<core::TiaObject>(reg - grp0) : core::TiaObject::playfield, now});
    }

    const core::Console& console_;
    std::unordered_map<std::uint32_t, ByteUse>& uses_;
    std::span<RamCopy> ram_;
    flow::CpuStepBuilder steps_;
    int dummy_reads_ = 0;
    Origin a_, x_, y_;
    std::vector<Drawing> drawings_;
    std::array<std::optional<std::size_t>, 2> delayed_{}; ///< by player, an index into `drawings_`
};

} // namespace

void RomUsage::update(Debuggee& debuggee) {
    constexpr std::int64_t latest = 3;
    constexpr std::int64_t samples = 24;
    const core::Moment here = debuggee.now();
    if (std::exchange(updated_at_, std::pair(here, debuggee.version())) == std::pair(here, debuggee.version()))
        return;
    const std::int64_t present = debuggee.frame();
    const std::int64_t first = std::max(std::min(next_frame_, present), debuggee.first_frame());
    // An odd stride, so that both halves of a flickering picture are met.
    const std::int64_t stride = (present - first) / samples | 1;
    core::Tia& tia = debuggee.console().tia();
    const bool recorded_objects = !tia.current_frame().objects.empty();
    tia.set_record_objects(true);
    for (std::int64_t frame = first; frame <= present; ++frame)
        if (frame >= present - latest || (frame - first) % stride == 0)
            replay_frame(debuggee, frame, here);
    next_frame_ = present;
    debuggee.redraw_last_frame();
    tia.set_record_objects(recorded_objects);
}

void RomUsage::replay_frame(Debuggee& debuggee, std::int64_t frame, core::Moment end) {
    debuggee.seek_frame(frame);
    const core::Console& console = debuggee.console();
    UsageRecorder recorder(console, uses_, ram_);
    const std::array<history::RunObserver*, 1> observers{&recorder};
    const bool whole = debuggee.now() < end && debuggee.run({.moment = end}, observers).stop == core::Stop::frame;
    if (console.between_instructions())
        recorder.before_6507(console.cpu().pc);
    recorder.find_colours(whole ? console.last_frame() : console.tia().current_frame());
}

ByteUse RomUsage::at(std::optional<std::uint32_t> rom_offset) const {
    const auto found = rom_offset ? uses_.find(*rom_offset) : uses_.end();
    return found == uses_.end() ? ByteUse{} : found->second;
}

} // namespace armillary::control
