package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// freeBytes is the memory that can be filled before the process is ended for it. Only Linux and Android do that.
func freeBytes() int64 {
	if runtime.GOOS != "linux" && runtime.GOOS != "android" {
		return unknown
	}
	return freeBytesIn(os.DirFS("/"))
}

const unknown = math.MaxInt64 / 4

// freeBytesIn takes the least of the machine's and of each control group's that the process is in.
func freeBytesIn(root fs.FS) int64 {
	read := func(name ...string) string {
		bytes, _ := fs.ReadFile(root, path.Join(name...)) // One that is missing sets no bound.
		return string(bytes)
	}
	free, machine := int64(unknown), read("proc/meminfo")
	if available, known := numberAfter(machine, "MemAvailable:"); known {
		swap, _ := numberAfter(machine, "SwapFree:")
		free = 1024 * (available + swap)
	}
	_, group, _ := strings.Cut("\n"+read("proc/self/cgroup"), "\n0::")
	group, _, _ = strings.Cut(group, "\n")
	for group = path.Clean("/" + group); ; group = path.Dir(group) {
		folder := path.Join("sys/fs/cgroup", group)
		if limit, limited := numberAfter(read(folder, "memory.max"), ""); limited {
			used, _ := numberAfter(read(folder, "memory.current"), "")
			stat := read(folder, "memory.stat")
			active, _ := numberAfter(stat, "active_file ") // The cache of files gives way.
			inactive, _ := numberAfter(stat, "inactive_file ")
			free = min(free, limit-used+active+inactive)
		}
		if group == "/" {
			return free
		}
	}
}

// numberAfter reads the first line that starts with a name.
func numberAfter(text, name string) (number int64, found bool) {
	for line := range strings.Lines(text) {
		if rest, named := strings.CutPrefix(line, name); named {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			number, err := strconv.ParseInt(word, 10, 64)
			return number, err == nil
		}
	}
	return 0, false
}
