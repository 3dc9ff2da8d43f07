/* From reset to 64-bit mode, as in Intel's Software Developer's Manual, volume 3, "Initializing
 * IA-32e Mode". The first GiB is mapped both at 0, until memory.c drops that, and at WINDOW. */
#define ROM 0xF0000
#define TOP_TABLE 0x1000
#define GIB_TABLE 0x2000
#define MIB_TABLE 0x3000
#define PRESENT_WRITABLE 0x3
#define LARGE_PAGE 0x80
#define CR0_PE_MP_NE 0x23
#define CR0_WP_PG 0x80010000
#define CR4_PAE_OSFXSR_OSXMMEXCPT_OSXSAVE 0x40620
#define EFER 0xC0000080
#define EFER_SCE_LME_NXE 0x901
#define XCR0_UP_TO_AVX512 0xE7

    .section .reset, "ax"
    .code16
    ljmp $ROM >> 4, $0xF000
    .balign 16

    .section .boot, "ax"
real_mode:
    cli
    lgdtl %cs:0xF000 + boot_segments_pointer - real_mode
    mov $CR0_PE_MP_NE, %eax
    mov %eax, %cr0
    ljmpl $8, $protected_mode

    .code32
protected_mode:
    mov $16, %eax
    mov %eax, %ds
    mov %eax, %es
    mov %eax, %ss
    mov $ROM, %esi
    mov $0x100000, %edi
    mov $0xF000 / 4, %ecx
    rep movsl

    xor %eax, %eax
    mov $TOP_TABLE, %edi
    mov $2 * 4096 / 4, %ecx
    rep stosl
    mov $LARGE_PAGE | PRESENT_WRITABLE, %eax
1:  mov %eax, (%edi)
    movl $0, 4(%edi)
    add $8, %edi
    add $2 << 20, %eax
    cmp $MIB_TABLE + 4096, %edi
    jne 1b
    movl $GIB_TABLE | PRESENT_WRITABLE, TOP_TABLE
    movl $GIB_TABLE | PRESENT_WRITABLE, TOP_TABLE + 8 * 511
    movl $MIB_TABLE | PRESENT_WRITABLE, GIB_TABLE
    movl $MIB_TABLE | PRESENT_WRITABLE, GIB_TABLE + 8 * 510

    mov $TOP_TABLE, %eax
    mov %eax, %cr3
    mov $CR4_PAE_OSFXSR_OSXMMEXCPT_OSXSAVE, %eax
    mov %eax, %cr4
    mov $EFER, %ecx
    mov $EFER_SCE_LME_NXE, %eax
    xor %edx, %edx
    wrmsr
    mov $CR0_WP_PG | CR0_PE_MP_NE, %eax
    mov %eax, %cr0
    ljmp $24, $long_mode

    .code64
long_mode:
    xor %ecx, %ecx
    mov $XCR0_UP_TO_AVX512, %eax
    xor %edx, %edx
    xsetbv
    fninit
    mov $bss_start, %rdi
    mov $bss_bytes, %ecx
    xor %eax, %eax
    rep stosb
    mov $kernel_stack_top, %rsp
    mov $kernel_main, %rax
    call *%rax

    .balign 8
boot_segments:
    .quad 0
    .quad 0x00CF9B000000FFFF /* 8: 32-bit code */
    .quad 0x00CF93000000FFFF /* 16: data */
    .quad 0x00AF9B000000FFFF /* 24: 64-bit code */
boot_segments_pointer:
    .word 4 * 8 - 1
    .long boot_segments
