package saved

import (
	"bytes"
	"errors"
	"testing"

	"seeway/internal/fault"
)

// The fuzzers of crowds and awareness seal what they make, and so never try the frame itself.
func FuzzOpen(f *testing.F) {
	format := Format{"thing", "THNG", 2}
	f.Add(framed(format, "a body"))
	f.Add(framed(Format{"thing", "THNG", 1}, ""))
	f.Fuzz(func(t *testing.T, frame []byte) {
		body, version, err := format.Open(frame)
		if err == nil && !bytes.Equal(frame, framed(Format{"thing", "THNG", version}, string(body))) {
			t.Fatal("it opened bytes that no release writes")
		}
		if err != nil && !errors.Is(err, fault.ErrFormat) {
			t.Fatal(err)
		}
	})
}
