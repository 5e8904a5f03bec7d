// Package clock times short work.
package clock

import "time"

// Moment is a reading of a steady clock that is fine to about a microsecond.
type Moment time.Duration

// Now reads the clock.
func Now() Moment { return read() }

// Since returns the time from a moment until now.
func Since(m Moment) time.Duration { return time.Duration(read() - m) }
