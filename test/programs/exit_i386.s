# A whole 32-bit program, which needs no 32-bit C library to build: it ends with status 7.
    .globl _start
_start:
    mov $1, %eax
    mov $7, %ebx
    int $0x80
