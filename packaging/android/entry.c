/* Where a program starts, for a build with no NDK. */
int main(int count, char **arguments);
__attribute__((noreturn)) void __libc_init(void *stack, void (*unused)(void), int (*program)(int, char **), const void *lists);

/* The lists are of constructors, which the loader has run, and of destructors, of which there are none. */
__attribute__((used)) static void enter(void *stack) {
    static const void *const lists[6];
    __libc_init(stack, 0, main, (const void *)lists);
}

__asm__(".text\n.globl _start\n_start:\n mov x29, xzr\n mov x30, xzr\n mov x0, sp\n b enter");
