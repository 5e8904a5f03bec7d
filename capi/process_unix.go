//go:build unix && shared

package main

// The host keeps its limit on open files. This needs the linker's -checklinkname=0, which the library's
// build gives along with the tag above.
import _ "seeway/capi/internal/filelimit"
