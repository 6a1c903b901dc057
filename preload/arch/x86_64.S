// See stubs.h.
#include <asm/errno.h>
#include <cet.h>

    .text

    .macro function name
    .globl \name
    .type \name, @function
\name:
    .endm

    .macro save register
    push \register
    .cfi_adjust_cfa_offset 8
    .endm

    .macro stub name, hook
    function \name
    .hidden \name
    .cfi_startproc
    _CET_ENDBR
    .irp register, %rbx, %rbp, %r12, %r13, %r14, %r15, $0
    save \register
    .endr
    mov %rsp, %rsi
    call \hook
    add $56, %rsp
    .cfi_adjust_cfa_offset -56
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
    .cfi_startproc
    _CET_ENDBR
    .irp register, %rax, %rcx, %rdi, %rsi, %rdx
    save \register
    .endr
    call hook_\name
    mov 24(%rsp), %rcx
    mov 16(%rsp), %rdi
    mov 8(%rsp), %rsi
    mov (%rsp), %rdx
    add $40, %rsp
    .cfi_adjust_cfa_offset -40
    jmp *%rax
    .cfi_endproc
    .size \name, . - \name
    .endm

    jump dlopen
    jump dlmopen
    jump vfork
    jump abort
    jump __assert_fail

// The collector sends a thread here, as if from the system call before the label, with rsi and rdx
// moved past the bytes that are done. The stack holds their first values and the caller's address,
// and then its red zone. The result is all the bytes that were moved. Where the caller's own system
// call is followed by a return, it makes that call again instead, and returns to here.
//
// A socket reports a broken connection once. If the rest has taken that error, it is the result:
// the caller's next call would get SIGPIPE or an end of file in its place. The errors are two runs
// of four numbers, from ENETUNREACH and from ETIMEDOUT.
    .cfi_startproc
    .cfi_def_cfa_offset 152
    .cfi_offset %rip, -136
    syscall
    function stub_finish_transfer
    .hidden stub_finish_transfer
    .irp last, ECONNRESET, EHOSTUNREACH
    lea \last(%rax), %rcx
    shr $2, %rcx
    jz 1f
    .endr
    xor %ecx, %ecx
    test %rax, %rax
    cmovs %rcx, %rax
    add %rsi, %rax
    sub (%rsp), %rax
1:  mov (%rsp), %rsi
    mov 8(%rsp), %rdx
    mov 16(%rsp), %rcx
    add $152, %rsp
    .cfi_def_cfa_offset 0
    .cfi_register %rip, %rcx
    notrack jmp *%rcx
    .cfi_endproc
    .size stub_finish_transfer, . - stub_finish_transfer

    .section .note.GNU-stack, "", @progbits
