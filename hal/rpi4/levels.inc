/* Steps down the exception levels, for images and the loader. The macros change x0 and x2. */

    .equ SPIN_TABLE, 0xD8
    .equ CRYSTAL_HZ, 54000000
    .equ CPUECTLR_SMPEN, 1 << 6
    .equ SCR_EL3_VALUE, 0x5B1       /* RW, HCE, SMD, NS and the reserved ones */
    .equ SCTLR_EL2_OFF, 0x30C50830  /* the reserved ones: no MMU, no caches, little endian */
    .equ SCTLR_EL1_OFF, 0x30D00800
    .equ CPTR_EL2_NO_TRAPS, 0x33FF
    .equ CNTHCTL_EL1_ACCESS, 3
    .equ MDCR_EL2_NO_TRAPS, 6       /* HPMN: all of the A72's event counters belong to EL1 */
    .equ HCR_RW, 1 << 31
    .equ HCR_IMO, 1 << 4
    .equ SPSR_MASKED_EL2H, 0x3C9
    .equ SPSR_MASKED_EL1H, 0x3C5

    /* With no stub, all four cores arrive here. With one, three poll a table for an address to go
     * to. Below EL2 this has been done already. */
    .macro park_other_cores
    mrs x0, mpidr_el1
    tst x0, #0xFF
    b.eq .Lfirst_core\@
.Lpark\@:
    wfi
    b .Lpark\@
.Lfirst_core\@:
    mrs x0, currentel
    cmp x0, #2 << 2
    b.ne .Lparked\@
    adr x0, .Lpark\@
    mov x2, #SPIN_TABLE
    str x0, [x2, #8]
    stp x0, x0, [x2, #16]
    dsb sy
    sev
.Lparked\@:
    .endm

    /* At EL3, does what the firmware's own stub would have done. */
    .macro leave_el3
    mrs x0, currentel
    cmp x0, #3 << 2
    b.ne .Lbelow_el3\@
    ldr x0, =CRYSTAL_HZ
    msr cntfrq_el0, x0
    mrs x0, s3_1_c15_c2_1           /* CPUECTLR_EL1 */
    orr x0, x0, #CPUECTLR_SMPEN
    msr s3_1_c15_c2_1, x0
    msr cptr_el3, xzr
    msr mdcr_el3, xzr
    mov x0, #SCR_EL3_VALUE
    msr scr_el3, x0
    ldr x0, =SCTLR_EL2_OFF
    msr sctlr_el2, x0
    mov x0, #SPSR_MASKED_EL2H
    msr spsr_el3, x0
    adr x0, .Lbelow_el3\@
    msr elr_el3, x0
    eret
.Lbelow_el3\@:
    .endm

    /* From EL2, goes to the address in `target`, with NEON, timer and cycle counter usable. */
    .macro enter_el1 target, hcr
    ldr x0, =\hcr
    msr hcr_el2, x0
    mov x0, #CPTR_EL2_NO_TRAPS
    msr cptr_el2, x0
    mov x0, #CNTHCTL_EL1_ACCESS
    msr cnthctl_el2, x0
    mov x0, #MDCR_EL2_NO_TRAPS
    msr mdcr_el2, x0
    msr hstr_el2, xzr
    msr vttbr_el2, xzr
    mrs x0, midr_el1
    msr vpidr_el2, x0
    mrs x0, mpidr_el1
    msr vmpidr_el2, x0
    ldr x0, =SCTLR_EL1_OFF
    msr sctlr_el1, x0
    mov x0, #SPSR_MASKED_EL1H
    msr spsr_el2, x0
    msr elr_el2, \target
    eret
    .endm
