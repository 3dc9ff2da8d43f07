/* The loader lies below the images. The build defines LOADER_ORIGIN. */
ENTRY(reset_handler)

SECTIONS {
    . = LOADER_ORIGIN;
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) }
    .data : { *(.data .data.* .bss .bss.* COMMON) }
    link_stack_end = ALIGN(16) + 4096;
    /DISCARD/ : { *(.eh_frame .note.*) }
}

ASSERT(SIZEOF(.data) == 0, "the loader must have no static data: nothing initialises it")
