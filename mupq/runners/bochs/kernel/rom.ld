/* The PC's 64 KiB boot ROM. It starts with the kernel, which boot.S copies to 1 MiB. The kernel
 * sees physical memory at WINDOW, above all of the program's addresses. */
WINDOW = 0xFFFFFFFF80000000;
ROM = 0xF0000;

SECTIONS {
    .kernel WINDOW + 0x100000 : AT(ROM) { *(.text*) *(.rodata*) *(.data*) }
    .bss (NOLOAD) : { *(.bss*) *(COMMON) }
    bss_bytes = SIZEOF(.bss);
    bss_start = ADDR(.bss);
    .boot ROM + 0xF000 : AT(ROM + 0xF000) { *(.boot) }
    .reset ROM + 0xFFF0 : AT(ROM + 0xFFF0) { *(.reset) }
    /DISCARD/ : { *(.note*) *(.eh_frame) *(.comment) }
}
