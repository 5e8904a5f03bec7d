package avoid_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"seeway/avoid"
)

// The tests of the packages run this for each system, with the command of a C host in
// SEEWAY_HOST, one argument to a line. The hashes that it must give are those that are pinned.
func TestAHostOnAnotherSystemGetsTheSameBits(t *testing.T) {
	command := strings.Split(os.Getenv("SEEWAY_HOST"), "\n")
	if command[0] == "" {
		t.Skip("the long form of ./build.sh test dist runs it")
	}
	agents, walls := bazaar()
	var rows bytes.Buffer
	for _, part := range []any{uint32(len(agents)), agents, uint32(len(walls)), walls} {
		if err := binary.Write(&rows, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(path, rows.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}

	for sampler, steps := range map[avoid.Sampler]int{avoid.SamplerAdaptive: 60, avoid.SamplerGrid: 4} {
		host := exec.CommandContext(t.Context(), command[0], command[1:]...)
		host.Args = append(host.Args, "crowd", path, strconv.Itoa(int(sampler)), strconv.Itoa(steps))
		output, err := host.CombinedOutput()
		want := fmt.Sprintf("%#x", bazaarHash(t, avoid.Options{Sampler: sampler}, steps, false))
		if got := strings.TrimSpace(string(output)); err != nil || got != want {
			t.Errorf("sampler %d: the host gives %s (%v), want %s", sampler, got, err, want)
		}
		t.Logf("sampler %d: %s", sampler, want)
	}
}
