package memory

import (
	"testing"
	"testing/fstest"
)

func TestWhatIsFreeIsTheLeastOfTheMachinesAndOfEachControlGroups(t *testing.T) {
	files := fstest.MapFS{}
	for _, step := range []struct {
		name, text string
		want       int64
	}{
		{"proc/version", "", unknown},
		{"proc/meminfo", "MemTotal: 9000 kB\nMemFree:   10 kB\nMemAvailable:   3000 kB\nSwapFree:  1000 kB\n", 4000 << 10},
		{"proc/self/cgroup", "1:cpu:/other\n0::/games/one\n", 4000 << 10},
		{"sys/fs/cgroup/games/one/memory.max", "max\n", 4000 << 10},
		{"sys/fs/cgroup/games/memory.max", "900000\n", 900000},
		{"sys/fs/cgroup/games/memory.current", "800000\n", 100000},
		{"sys/fs/cgroup/games/memory.stat", "anon 5\ninactive_file 300\nactive_file 20\n", 100320},
		{"sys/fs/cgroup/memory.max", "7000\n", 7000},
	} {
		if files[step.name] = (&fstest.MapFile{Data: []byte(step.text)}); freeBytesIn(files) != step.want {
			t.Errorf("with %s, %d bytes are free, want %d", step.name, freeBytesIn(files), step.want)
		}
	}
}
