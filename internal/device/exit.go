package device

// #include "shim.h"
import "C"

import (
	"errors"
	"time"
)

const (
	// A driver goes on adding exit handlers until a new shader has run, which is some requests later.
	requestsToSettle = 4
	longestDrain     = 2 * time.Second
)

var (
	errExiting = errors.New("the process is exiting")
	unguarded  int // How many more requests may leave the driver with new exit handlers.
)

func guardExit() {
	if unguarded > 0 {
		unguarded--
		C.shim_guard_exit()
	}
}

// drain lets the work that has been submitted end, since it may run on threads of the driver.
func drain() error {
	for start := time.Now(); len(readings) > 0 && Lost() == nil && time.Since(start) < longestDrain; {
		nap()
		if err := poll(); err != nil {
			return err
		}
	}
	return errExiting
}
