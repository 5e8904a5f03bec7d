//go:build !unix && !windows

package memory

// canMap has no way to ask.
func canMap(int64) bool { return true }
