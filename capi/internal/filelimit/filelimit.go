// Package filelimit keeps Go from raising the host's limit on open files. Import it for that effect.
//
// Package syscall raises the limit as it starts, on Go's own thread, while the host is already running
// again. Putting the limit back would leave a moment in which the host could read it, hand it to a
// child, or set one of its own and lose it. So that step of the start is taken out before it runs.
//
// Go starts packages in the order of their paths, each once its imports have started. This one
// therefore comes before syscall as long as it imports only runtime.
package filelimit

import (
	"runtime"
	"unsafe"
)

// initTask is the runtime's type of that name. The addresses of its functions follow it.
type initTask struct {
	state, count uint32
}

//go:linkname syscallTask syscall..inittask
var syscallTask initTask

func nothing() {}

func init() {
	const source = "syscall/rlimit.go"
	functions := unsafe.Slice((*uintptr)(unsafe.Add(unsafe.Pointer(&syscallTask), unsafe.Sizeof(syscallTask))), syscallTask.count)
	for i, address := range functions {
		file, _ := runtime.FuncForPC(address).FileLine(address)
		if file[max(len(file)-len(source), 0):] == source {
			replacement := nothing
			functions[i] = **(**uintptr)(unsafe.Pointer(&replacement)) // A func points to the address of its code.
		}
	}
}
