//go:build unix

package memory

import "syscall"

// canMap touches no page, so it takes no time and no real memory.
func canMap(bytes int64) bool {
	mapped, err := syscall.Mmap(-1, 0, int(bytes), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(mapped) == nil
}
