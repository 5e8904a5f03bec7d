package clock

import (
	"sync"
	"syscall"
	"time"
	"unsafe"
)

// Go's own clock ticks only every 1 to 16 ms here.
var (
	kernel  = syscall.NewLazyDLL("kernel32.dll")
	counter = kernel.NewProc("QueryPerformanceCounter")
	tick    = sync.OnceValue(func() float64 { return float64(time.Second) / query(kernel.NewProc("QueryPerformanceFrequency")) })
)

func query(function *syscall.LazyProc) float64 {
	var number int64
	_, _, _ = syscall.SyscallN(function.Addr(), uintptr(unsafe.Pointer(&number))) // Neither has failed since Windows XP.
	return float64(number)
}

func read() Moment { return Moment(query(counter) * tick()) }
