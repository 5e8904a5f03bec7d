package main

import (
	"syscall"
	"time"
)

// processorTime is what all the threads of the process have spent.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user) // It cannot fail for its own process.
	ticks := func(t syscall.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 + time.Duration(t.LowDateTime)
	}
	return 100 * (ticks(kernel) + ticks(user))
}
