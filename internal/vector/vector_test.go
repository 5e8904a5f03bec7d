package vector

import (
	"runtime"
	"strings"
	"testing"
)

func TestEveryPathOfThisProcessorCanBeChosenAndNoOther(t *testing.T) {
	choose := func(name Path) (Path, error) {
		t.Setenv("SEEWAY_VECTOR", string(name))
		return Choose()
	}
	for _, path := range Available() {
		if got, err := choose(path); got != path || err != nil {
			t.Errorf("%s gave %q, %v", path, got, err)
		}
	}
	foreign := Path("neon")
	if runtime.GOARCH == "arm64" {
		foreign = "avx2"
		if got, err := choose(""); got != "neon" || err != nil {
			t.Errorf("the default is %q, %v; want neon", got, err)
		}
	}
	if got, err := choose(foreign); err == nil || !strings.Contains(err.Error(), string(foreign)) {
		t.Errorf("%s gave %q, %v; want an error that names it", foreign, got, err)
	}
}
