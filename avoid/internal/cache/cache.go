// Package cache asks for memory before a loop needs it. A processor's own look-ahead stops at each
// page, and a large crowd's arrays do not fit the core's cache.
package cache

import "unsafe"

// Prefetch starts to fetch up to count items from index first on, which may be past the end.
func Prefetch[T any](items []T, first, count int) {
	if count = min(count, len(items)-first); count > 0 {
		prefetch(unsafe.Pointer(&items[first]), uintptr(count)*unsafe.Sizeof(items[0]))
	}
}

// PrefetchOne starts to fetch one item, which may be nil.
func PrefetchOne[T any](item *T) {
	if item != nil {
		prefetch(unsafe.Pointer(item), unsafe.Sizeof(*item))
	}
}
