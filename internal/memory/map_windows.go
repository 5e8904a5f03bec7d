package memory

import "golang.org/x/sys/windows"

// canMap touches no page, so it takes no time and no real memory.
func canMap(bytes int64) bool {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(address, 0, windows.MEM_RELEASE) == nil
}
