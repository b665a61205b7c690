// Makes every generated call, and prints what went wrong or else how many there were.
#include <stdio.h>

extern void (*calls[])(void);

// Calls function with a known number in each callee-saved register; nonzero if any has changed.
long disturbs_registers(void (*function)(void));
__asm__(".text\n"
        "disturbs_registers:\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15\n push %\\r\n .endr\n"
        ".set n, 1\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15\n movabs $0x1111111111111111 * n, %\\r\n .set n, n + 1\n .endr\n"
        " push %rax\n call *%rdi\n pop %rax\n xor %eax, %eax\n"
        ".irp r, r15, r14, r13, r12, rbp, rbx\n .set n, n - 1\n movabs $0x1111111111111111 * n, %rcx\n"
        " xor %\\r, %rcx\n or %rcx, %rax\n pop %\\r\n .endr\n"
        " ret\n");

void fail(const char *what) {
    printf("wrong %s\n", what);
}

void check_stack(void) {
    if ((unsigned long)__builtin_frame_address(0) % 16 != 0)
        fail("stack alignment");
}

int main(void) {
    int count = 0;
    for (; calls[count]; count++)
        if (disturbs_registers(calls[count]))
            printf("call %d changed a callee-saved register\n", count);
    printf("%d calls\n", count);
}
