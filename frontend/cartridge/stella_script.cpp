#include "frontend/cartridge/stella_script.hpp"

#include "debugger/symbols/user_file.hpp"

namespace armillary::frontend {

std::filesystem::path stella_script_path(std::filesystem::path cartridge) {
    return cartridge.replace_extension(".script");
}

std::optional<std::filesystem::path> find_stella_script(const std::filesystem::path& cartridge,
                                                        const std::filesystem::path& own_script) {
    const std::filesystem::path path = stella_script_path(cartridge);
    std::error_code missing;
    return is_regular_file(path, missing) && !equivalent(path, own_script, missing) ? std::optional(path)
                                                                                    : std::nullopt;
}

void read_stella_script(commands::Prompt& prompt, const std::filesystem::path& cartridge,
                        const std::filesystem::path& own_script) {
    try {
        if (const auto path = find_stella_script(cartridge, own_script))
            prompt.read_stella_script(path->filename().string(), symbols::read_lines(*path, symbols::mebibyte));
    } catch (const symbols::FileError& error) {
        prompt.transcript().add(commands::Message::Kind::notice, error.what());
    }
}

} // namespace armillary::frontend
