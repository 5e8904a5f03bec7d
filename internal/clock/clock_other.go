//go:build !windows

package clock

import "time"

var start = time.Now()

func read() Moment { return Moment(time.Since(start)) }
