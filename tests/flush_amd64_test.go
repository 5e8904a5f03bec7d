package tests

import "testing"

func TestFlushToZeroChangesNoBitOfAResultAndStaysOn(t *testing.T) {
	program := compile(t, "hosts/x86/flush.c")
	onEachBackend(t, func(t *testing.T, backend string) {
		want := run(t, program, backend, "never")
		for _, when := range []string{"before", "after"} {
			if got := run(t, program, backend, when); got != want {
				t.Errorf("flushing from %s the library started:\n%swithout:\n%s", when, got, want)
			}
		}
	})
}
