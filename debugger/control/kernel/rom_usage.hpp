#pragma once

#include "debugger/control/target/debuggee.hpp"

#include <array>
#include <unordered_map>

namespace armillary::control {

/// What the 6507 was seen to do with a byte of the image.
struct ByteUse {
    bool ran = false;                             ///< as the first of an instruction
    bool read = false;                            ///< as data
    bool crossed_page = false;                    ///< its instruction has taken a cycle more for that
    bool fast_fetch_on = false;                   ///< when its instruction last ran
    std::uint16_t address = 0;                    ///< at which it last ran or was read
    std::optional<std::uint16_t> operand_address; ///< that its instruction last accessed,
    std::uint8_t operand_value = 0;               ///< and the byte there
    std::optional<std::uint8_t> reg;              ///< the graphics or colour register that it last reached
    std::uint8_t colour = 0;                      ///< in which that drew it
    bool seen = false; ///< `colour` is from the picture, and not just from the colour register
};

/// A byte of RAM that was made from one of the image.
struct RamCopy {
    std::optional<std::uint32_t> origin; ///< that one's offset
    std::uint8_t value = 0;              ///< If the RAM holds another, it was written in a frame that was not replayed.
};

/// Gathers, by replay, how the image's bytes have been used.
class RomUsage {
public:
    /// Replays the latest frames that it has not seen, and a sample of the older ones. The console ends up where it
    /// was.
    void update(Debuggee& debuggee);
    [[nodiscard]] ByteUse at(std::optional<std::uint32_t> rom_offset) const;

private:
    void replay_frame(Debuggee& debuggee, std::int64_t frame, core::Moment end);

    std::unordered_map<std::uint32_t, ByteUse> uses_;
    std::array<RamCopy, 128> ram_{}; ///< as the last replay left it: a playfield may be set once, and drawn ever after
    std::int64_t next_frame_ = 0;    ///< the first after those that it has seen whole
    std::optional<std::pair<core::Moment, std::uint64_t>> updated_at_; ///< with the recording's version
};

} // namespace armillary::control
