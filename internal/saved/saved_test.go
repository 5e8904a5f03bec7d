package saved

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"seeway/internal/fault"
)

func framed(f Format, body string) []byte { return Seal(append(f.Begin(nil), body...)) }

func TestAnyCutOrChangeIsRefused(t *testing.T) {
	format := Format{"thing", "THNG", 2}
	bytes := framed(format, "a body")
	if body, version, err := format.Open(bytes); string(body) != "a body" || version != 2 || err != nil {
		t.Fatalf("got %q, version %d, %v", body, version, err)
	}
	spoiled := [][]byte{append(slices.Clone(bytes), 0), framed(Format{"other", "OTHR", 1}, "a body")}
	for i := range bytes {
		spoiled = append(spoiled, bytes[:i], bytes[i+1:])
		for change := 1; change < 256; change++ {
			changed := slices.Clone(bytes)
			changed[i] ^= byte(change)
			spoiled = append(spoiled, changed)
		}
	}
	for _, bad := range spoiled {
		if _, _, err := format.Open(bad); !errors.Is(err, fault.ErrFormat) {
			t.Fatalf("%q gives %v", bad, err)
		}
	}
}

func TestOlderVersionsOpenAndNewerOnesAreNamed(t *testing.T) {
	format := Format{"thing", "THNG", 2}
	if _, version, err := format.Open(framed(Format{"thing", "THNG", 1}, "")); version != 1 || err != nil {
		t.Errorf("version 1 gives %d, %v", version, err)
	}
	_, _, err := format.Open(framed(Format{"thing", "THNG", 3}, ""))
	if !errors.Is(err, fault.ErrFormat) || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("version 3 gives %v", err)
	}
}
