# shellcheck shell=bash
# Tests and measures the arm64 kernels under qemu.

# The translator beside x86 itself, then the tests that hold each path to the same bits.
test_neon() {
    need_go
    need qemu-user
    echo "Testing the NEON kernels under qemu"
    (cd tools/asmgen && go test -count=1 ./neon)
    SEEWAY_LONG='' GOARCH=arm64 CGO_ENABLED=0 go test -count=1 -exec qemu-aarch64 -run 'EveryPath|MulAdd|HoweverTheyLie' \
        ./internal/vector ./avoid ./avoid/internal/kernel ./core/internal/{bvh,cpu,scene}
}

bench_neon() {
    need_go
    need qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    local major
    major=$(qemu-aarch64 --version | sed -n '1s/.* version \([0-9]*\).*/\1/p')
    mkdir -p build/bench
    gcc -O2 -Wall -Wextra -Werror -shared -fPIC "-DQEMU_MAJOR=$major" bench/instructions/plugin/count.c -o build/bench/count.so &&
        GOARCH=arm64 CC=aarch64-linux-gnu-gcc go build -o build/bench/ ./bench/instructions &&
        qemu-aarch64 -L /usr/aarch64-linux-gnu -plugin build/bench/count.so build/bench/instructions
}
