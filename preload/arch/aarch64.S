// See stubs.h.
#include <asm/errno.h>

    .text

    .macro function name
    .globl \name
    .type \name, %function
\name:
    .endm

    .macro enter size
    .cfi_startproc
    hint 34 // bti c
    stp x29, x30, [sp, -\size]!
    .cfi_def_cfa_offset \size
    .cfi_offset x29, -\size
    .cfi_offset x30, 8 - \size
    mov x29, sp
    .endm

    .macro leave size
    ldp x29, x30, [sp], \size
    .cfi_restore x29
    .cfi_restore x30
    .cfi_def_cfa_offset 0
    .endm

    .macro stub name, hook
    function \name
    .hidden \name
    enter 160
    stp x19, x20, [sp, 16]
    stp x21, x22, [sp, 32]
    stp x23, x24, [sp, 48]
    stp x25, x26, [sp, 64]
    stp x27, x28, [sp, 80]
    stp d8, d9, [sp, 96]
    stp d10, d11, [sp, 112]
    stp d12, d13, [sp, 128]
    stp d14, d15, [sp, 144]
    mov x1, sp
    bl \hook
    leave 160
    ret
    .cfi_endproc
    .size \name, . - \name
    .endm

    function exit
    stub stub_exit, hook_exit
    function _exit
    function _Exit
    stub stub_exit_now, hook_exit_now
    stub stub_exit_handler, hook_exit_handler
    stub stub_quick_exit_handler, hook_quick_exit_handler
    stub stub_snapshot, hook_snapshot

    .macro jump name
    function \name
    enter 48
    stp x0, x1, [sp, 16]
    stp x2, x3, [sp, 32]
    bl hook_\name
    mov x16, x0
    ldp x0, x1, [sp, 16]
    ldp x2, x3, [sp, 32]
    leave 48
    br x16
    .cfi_endproc
    .size \name, . - \name
    .endm

    jump dlopen
    jump dlmopen
    jump vfork
    jump abort
    jump __assert_fail

// The collector sends a thread here, as if from the system call before the label, with x1 and x2
// moved past the bytes that are done. The stack holds their first values, where to go on, and the
// link register. The result is all the bytes that were moved, or as on x86-64 the error of a broken
// connection. The jump back needs a register, and takes one that calls through the PLT destroy too.
    .cfi_startproc
    .cfi_return_column x17
    .cfi_def_cfa_offset 32
    .cfi_offset x17, -16
    .cfi_offset x30, -8
    svc 0
    function stub_finish_transfer
    .hidden stub_finish_transfer
    .irp last, ECONNRESET, EHOSTUNREACH
    add x17, x0, \last
    lsr x17, x17, 2
    cbz x17, 1f
    .endr
    bic x0, x0, x0, asr 63
    add x0, x0, x1
    ldr x1, [sp]
    sub x0, x0, x1
1:  ldp x1, x2, [sp]
    ldp x17, x30, [sp, 16]
    add sp, sp, 32
    .cfi_def_cfa_offset 0
    .cfi_restore x17
    .cfi_restore x30
    ret x17
    .cfi_endproc
    .size stub_finish_transfer, . - stub_finish_transfer

    .section .note.GNU-stack, "", %progbits
