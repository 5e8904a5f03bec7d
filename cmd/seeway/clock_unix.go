//go:build unix

package main

import (
	"syscall"
	"time"
)

// processorTime is what all the threads of the process have spent.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It cannot fail for these arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
