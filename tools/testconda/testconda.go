// Package testconda lets a test skip where a program that Debian lacks is missing. ./build.sh test
// takes those from conda-forge, if it finds micromamba.
package testconda

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips the test unless a program is on the PATH, or fails it if SEEWAY_REQUIRE_CONDA is 1.
func Need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		stop := t.Skipf
		if os.Getenv("SEEWAY_REQUIRE_CONDA") == "1" {
			stop = t.Fatalf
		}
		stop("%s is missing; install micromamba, and run ./build.sh test", program)
	}
}
