package awareness

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/saved"
)

func fixture() []byte { return must(os.ReadFile("testdata/version-1.bin")) }

func TestVersion1StillLoads(t *testing.T) {
	// With a notice time of 2 s, the guard saw the player come from 4.5 m to 4 m, in two updates of
	// half a second. In the second, observer 9 heard body 2.
	w := newWatch(Options{})
	if err := w.Load(fixture()); err != nil {
		t.Fatal(err)
	}
	want := []Memory{
		{guard.ID, player, 1, ahead(4), mgl32.Vec3{0, 0, 1}, 0.5, StateGlimpsed, true},
		{9, 2, 1, mgl32.Vec3{1, 2, 3}, mgl32.Vec3{}, 0.125, StateUnaware, false},
	}
	if got := w.AppendMemories(nil); !slices.Equal(got, want) || w.Time() != 1 {
		t.Errorf("got %+v at %g", got, w.Time())
	}
	w.do(Update{Dt: 0.5})
	w.want(t, "", 0.75)
}

func TestDamagedBytesAreRefusedAndChangeNothing(t *testing.T) {
	w, good := newWatch(Options{}), fixture()
	w.sense(1, ahead(1))
	before := w.Save(nil)
	newer := format
	newer.Version++
	wrong := [][]byte{saved.Seal(newer.Begin(nil)), saved.Seal(format.Begin(nil))}
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 0x10
		wrong = append(wrong, good[:i], flipped)
	}
	for _, b := range wrong {
		if err := w.Load(b); !errors.Is(err, ErrFormat) || !bytes.Equal(before, w.Save(nil)) {
			t.Fatalf("%x: got %v", b, err)
		}
	}
	if err := must(New(Options{UnitsPerMeter: 100})).Load(good); !errors.Is(err, ErrArgument) {
		t.Errorf("in other units: got %v", err)
	}
}

// FuzzLoad seals each body, since the checksum would stop nearly every change.
func FuzzLoad(f *testing.F) {
	first := newWatch(Options{})
	must(0, first.Load(fixture()))
	body, _, err := format.Open(first.Save(nil))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		w, sealed := newWatch(Options{}), saved.Seal(append(format.Begin(nil), body...))
		if w.Load(sealed) != nil {
			return
		}
		if !bytes.Equal(sealed, w.Save(nil)) {
			t.Fatal("it saves other bytes than it loaded")
		}
		random := rand.New(rand.NewPCG(1, 1))
		for range 3 {
			must(w.Update(randomUpdate(random), math.MaxInt))
			if err := w.Load(w.Save(nil)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
