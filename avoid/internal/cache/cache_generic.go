//go:build !amd64 && !arm64

package cache

import "unsafe"

func prefetch(unsafe.Pointer, uintptr) {}
