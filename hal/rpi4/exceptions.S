/* Two further exception tables. */

/* int probe_address(uintptr_t address): 1 if a word can be read there, 0 if the read aborts. */
    .section .text.probe_address, "ax"
    .global probe_address
    .type probe_address, %function
probe_address:
    mrs x2, vbar_el1
    adr x1, probe_table
    msr vbar_el1, x1
    isb
    ldr w0, [x0]
    mov w0, #1
.Lprobed:
    msr vbar_el1, x2
    isb
    ret
    .size probe_address, . - probe_address

    /* The program runs on SP_EL0 with all else masked, so only the first entry can be taken. */
    .balign 2048
probe_table:
    mov w0, #0
    adr x1, .Lprobed
    msr elr_el1, x1
    eret

/* EL2's table where there is no loader to return to. */
    .section .text.idle_table, "ax"
    .global idle_table
    .balign 2048
idle_table:
    .rept 16
    .balign 128
0:  wfi
    b 0b
    .endr

    .section .note.GNU-stack, "", %progbits
