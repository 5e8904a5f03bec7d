package device

// #include "shim.h"
import "C"

import (
	"errors"
	"time"
)

const longestDrain = 2 * time.Second

var errExiting = errors.New("the process is exiting")

// guardExit follows each request, and comes before one that takes long. Exit handlers run from the newest.
func guardExit() {
	if settling > 0 {
		settling--
		C.shim_guard_exit()
	}
}

// drain lets the work that has been submitted end, since it may run on threads of the driver.
func drain() error {
	for start := time.Now(); len(readings) > 0 && Lost() == nil && time.Since(start) < longestDrain; {
		if err := await(); err != nil {
			return err
		}
	}
	return errExiting
}
