add_cdfj_cartridge(search-vault SOURCES vault.c)
add_cdfj_cartridge(search-juggler SOURCES juggler.c)
add_cartridge(search-safe safe.asm)
add_cartridge(search-phases phases.asm)
