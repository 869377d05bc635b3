#include "core/machine/undriven_bits.hpp"

#include "core/tia/registers.hpp"

#include <bit>

namespace armillary::core {
namespace {

constexpr int floating_reach = 16; ///< instructions along one path

/// Which bits of each register, and which flags, come from floating lines.
struct FloatingBits {
    std::uint8_t a = 0;
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    bool n = false;
    bool z = false;
    bool c = false;
    std::array<std::uint8_t, 128> ram{};

    /// Sets the flags for a result.
    std::uint8_t result(unsigned bits) {
        n = (bits & 0x80) != 0;
        z = (bits & 0xFF) != 0;
        return bits;
    }
};

/// An operand's floating bits, and its value if it is immediate.
struct FloatingOperand {
    std::uint8_t bits = 0;
    std::optional<std::uint8_t> value;
};

/// A sum is in doubt from its lowest doubtful bit upwards.
unsigned carried_up(unsigned bits) {
    return (bits | -bits) & 0xFF;
}

class FloatingBitFollower {
public:
    /// `meant` says that the read was of a real register, at an address that programs use for it.
    FloatingBitFollower(const Cartridge& cartridge, bool meant) : cartridge_(cartridge), meant_(meant) {}

    bool is_used(std::uint16_t pc, FloatingBits state, int steps) {
        for (; steps > 0 && budget_ > 0 && (pc & cartridge_base) != 0; --steps, --budget_) {
            const auto [operation, addressing] = opcodes[byte(pc)];
            const std::uint16_t operand = byte(pc + 1) | (length(addressing) == 3 ? byte(pc + 2) << 8 : 0);
            pc += length(addressing);
            if (addressing == Addressing::rel) {
                if (decides_branch(operation, state) ||
                    is_used(pc + static_cast<std::int8_t>(operand), state, steps - 1))
                    return true;
                // The pair of branches that ends a test leaves nothing to fall through to.
                if (byte(pc) == (byte(pc - 2) ^ branch_sense))
                    pc += 2 + static_cast<std::int8_t>(byte(pc + 1));
            } else if (kind_of(operation) == Kind::flow) {
                if ((operation != Operation::jmp && operation != Operation::jsr) || addressing != Addressing::abs)
                    return false;
                pc = operand;
            } else if (operation != Operation::nop && step({operation, addressing}, operand, state)) {
                return true;
            }
        }
        return false;
    }

    /// Games save a whole register, to test its top bits later. So a byte of RAM that was given floating bits counts
    /// only if some code in the bank uses them, and none looks like such a test.
    [[nodiscard]] bool saved_byte_is_used() const {
        bool used = false;
        for (unsigned pc = cartridge_base; saved_ && pc < address_mask; ++pc) {
            const auto [operation, addressing] = opcodes[byte(pc)];
            if (addressing != Addressing::zp || byte(pc + 1) != saved_->first || kind_of(operation) == Kind::store)
                continue;
            FloatingBits state;
            state.ram[saved_->first & 0x7F] = saved_->second;
            const bool uses = FloatingBitFollower(cartridge_, true).is_used(pc, state, floating_reach);
            const Operation next = opcodes[byte(pc + 2)].operation;
            const auto tests_top = [](Operation one) {
                using enum Operation;
                return one == bit || one == bmi || one == bpl || one == asl || one == rol || one == and_ || one == eor;
            };
            if (!uses && (tests_top(operation) || tests_top(next)))
                return false;
            used = used || uses;
        }
        return used;
    }

    // clang-format off
    static void apply(Operation operation, FloatingOperand in, FloatingBits& state) {
        using enum Operation;
        const auto compare = [&](unsigned bits) {
            state.result(carried_up(bits | in.bits));
            // A comparison with a constant whose low bits are clear is a test of the high ones.
            const unsigned low_bits = (1U << std::bit_width(bits)) - 1;
            state.c = in.value ? (*in.value & low_bits) != 0 : state.z;
            state.n = state.c;
        };
        switch (operation) {
        case lda: case pla: state.a = state.result(in.bits); break;
        case ldx: case tsx: state.x = state.result(in.bits); break;
        case ldy: state.y = state.result(in.bits); break;
        case lax: case lxa: case las: state.a = state.x = state.result(in.bits); break;
        case tax: state.x = state.result(state.a); break;
        case tay: state.y = state.result(state.a); break;
        case txa: state.a = state.result(state.x); break;
        case tya: state.a = state.result(state.y); break;
        case inx: case dex: state.x = state.result(carried_up(state.x)); break;
        case iny: case dey: state.y = state.result(carried_up(state.y)); break;
        // A mask in memory is taken to keep only the bits that are driven.
        case and_: case anc: case asr: case arr: state.a = state.result(state.a & in.value.value_or(in.bits)); break;
        case ora: state.a = state.result((state.a | in.bits) & ~in.value.value_or(0)); break;
        case eor: state.a = state.result(state.a | in.bits); break;
        case adc: case sbc:
            state.a = state.result(carried_up(state.a | in.bits | (state.c ? 1 : 0)));
            state.c = state.z;
            break;
        case cmp: compare(state.a); break;
        case cpx: compare(state.x); break;
        case cpy: compare(state.y); break;
        case clc: case sec: state.c = false; break;
        case bit: state.n = (in.bits & 0x80) != 0; state.z = false; break;
        case plp: case sbx: state.n = state.z = state.c = false; break;
        default: break;
        }
    }

private:
    static constexpr std::uint8_t branch_sense = 0x20;

    static bool decides_branch(Operation operation, const FloatingBits& state) {
        using enum Operation;
        switch (operation) {
        case bcc: case bcs: return state.c;
        case bne: case beq: return state.z;
        case bpl: case bmi: return state.n;
        default: return false;
        }
    }

    static std::uint8_t modified(Operation operation, unsigned bits, FloatingBits& state) {
        using enum Operation;
        const unsigned carry = state.c ? 1 : 0;
        switch (operation) {
        case asl: case rol: state.c = (bits & 0x80) != 0; return state.result(bits << 1 | (operation == rol ? carry : 0));
        case lsr: case ror: state.c = (bits & 1) != 0; return state.result(bits >> 1 | (operation == ror ? carry << 7 : 0));
        case inc: case dec: return state.result(carried_up(bits));
        default: state.c = false; return state.result(0);
        }
    }
    // clang-format on

    [[nodiscard]] std::uint8_t byte(unsigned address) const { return cartridge_.peek(address & address_mask); }

    /// Returns whether the instruction uses floating bits.
    bool step(Opcode opcode, std::uint16_t operand, FloatingBits& state) {
        using enum Addressing;
        const auto [operation, mode] = opcode;
        const bool by_x = mode == zpx || mode == abx || mode == izx;
        const bool by_y = mode == zpy || mode == aby || mode == izy;
        const bool direct = mode == zp || mode == abs;
        const bool to_tia = (direct || mode == zpx || mode == zpy) && (operand & 0x1080) == 0;
        const bool by_pointer = mode == izy && (state.ram[operand & 0x7F] | state.ram[(operand + 1) & 0x7F]) != 0;
        if ((by_x && state.x != 0) || (by_y && state.y != 0) || by_pointer)
            return true;
        std::uint8_t elsewhere = 0;
        std::uint8_t& memory = direct && (operand & 0x1280) == 0x80 ? state.ram[operand & 0x7F] : elsewhere;
        if (kind_of(operation) == Kind::store) {
            memory = operation == Operation::stx ? state.x : operation == Operation::sty ? state.y : state.a;
            if (to_tia)
                return (memory & tia::write_register_bits[operand & 0x3F]) != 0;
            if (memory != 0 && &memory != &elsewhere && !saved_)
                saved_ = {static_cast<std::uint8_t>(operand), memory};
            const bool to_riot = (operand & 0x1280) == 0x280;
            return memory != 0 && (to_riot || !meant_);
        }
        const bool compares = operation == Operation::cmp || operation == Operation::cpx ||
                              operation == Operation::cpy || operation == Operation::eor;
        if (meant_ && mode != imm && compares) {
            // To see whether a button has changed, games compare a whole register with its last value.
            state.a = operation == Operation::eor ? 0 : state.a;
            state.n = state.z = state.c = false;
        } else if (kind_of(operation) == Kind::modify) {
            std::uint8_t& changed = mode == acc ? state.a : memory;
            changed = modified(operation, changed, state);
        } else {
            apply(operation, {memory, mode == imm ? std::optional<std::uint8_t>(operand) : std::nullopt}, state);
        }
        return false;
    }

    const Cartridge& cartridge_;
    bool meant_;
    std::optional<std::pair<std::uint8_t, std::uint8_t>> saved_; ///< the first byte of RAM to get any, and which
    int budget_ = 400;                                           ///< instructions, over all paths
};

} // namespace

std::uint8_t undriven_bits(std::uint16_t address) {
    const int reg = address & 0x0F;
    return reg < tia::collision_register_count ? 0x3F : reg < tia::read_register_count ? 0x7F : 0xFF;
}

bool uses_undriven_bits(const Cartridge& cartridge, std::uint16_t pc, Operation operation, std::uint8_t address,
                        std::uint8_t a) {
    const std::uint8_t floating = undriven_bits(address);
    FloatingBits state;
    if (operation == Operation::and_ || operation == Operation::ora)
        state.a = state.result(floating & (operation == Operation::and_ ? a : ~a));
    else
        FloatingBitFollower::apply(operation, {floating, std::nullopt}, state);
    // A value whose low bits are all set is below the register only if the high ones say so.
    if (operation == Operation::cmp && floating != 0xFF && (a & floating) == floating)
        state.n = state.c = false;
    // The read registers are used at $00 and $30, and $40 higher on boards that switch banks below $40.
    const bool usual_mirror = (address & 0x30) == 0 || (address & 0x30) == 0x30;
    const int size = length(opcodes[cartridge.peek(pc & address_mask)].addressing);
    const bool meant = usual_mirror && floating != 0xFF;
    // Nobody tests the sign of a constant. After that test, a saved copy is known to be zero or not by its top bit.
    const Operation next = opcodes[cartridge.peek((pc + size) & address_mask)].operation;
    const bool sign_tested = meant && (next == Operation::bmi || next == Operation::bpl);
    FloatingBitFollower follower(cartridge, meant);
    return follower.is_used(pc + size, state, floating_reach) || (!sign_tested && follower.saved_byte_is_used());
}

} // namespace armillary::core
