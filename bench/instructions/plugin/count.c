/* A plugin of qemu-aarch64 that counts the instructions of all of a program's threads, for ../main.go.
 * Debian has no header for plugins, so this declares the little that it uses. */
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

struct qemu_plugin_tb;
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block, void (*callback)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, void (*callback)(uint64_t, unsigned, int64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                                                        uint64_t, uint64_t, uint64_t, uint64_t));

/* qemu 9 dropped version 1 of the interface, though nothing of the above changed. */
int qemu_plugin_version = QEMU_MAJOR < 9 ? 1 : 2;

/* The program asks with a call of getppid, whose arguments Linux ignores: this word, and a pipe for the answer. */
enum { GETPPID = 173, ASKING = 0x5ee3a7 };

static _Atomic uint64_t count;

static void executed(unsigned thread, void *instructions) {
    (void)thread;
    atomic_fetch_add_explicit(&count, (uintptr_t)instructions, memory_order_relaxed);
}

static void translated(uint64_t id, struct qemu_plugin_tb *block) {
    (void)id;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): qemu only hands it back. */
    qemu_plugin_register_vcpu_tb_exec_cb(block, executed, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void called(uint64_t id, unsigned thread, int64_t number, uint64_t word, uint64_t answers, uint64_t a3, uint64_t a4, uint64_t a5,
                   uint64_t a6, uint64_t a7, uint64_t a8) {
    (void)id, (void)thread, (void)a3, (void)a4, (void)a5, (void)a6, (void)a7, (void)a8;
    const uint64_t now = count;
    if (number == GETPPID && word == ASKING && write((int)answers, &now, sizeof now) != sizeof now) abort();
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_vcpu_syscall_cb(id, called);
    return 0;
}
