package device

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"
)

func TestTheBindingKeepsItsHandlesWhereWeReadThem(t *testing.T) {
	for theirs, ours := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[wgpu.Instance](): reflect.TypeFor[handle](),
		reflect.TypeFor[wgpu.Adapter]():  reflect.TypeFor[handle](),
		reflect.TypeFor[wgpu.Device]():   reflect.TypeFor[handle](),
		reflect.TypeFor[wgpu.Buffer]():   reflect.TypeFor[bufferHandle](),
	} {
		their, found := theirs.FieldByName("ref")
		our, _ := ours.FieldByName("ref")
		if !found || their.Offset != our.Offset || theirs.Size() != ours.Size() || !strings.HasSuffix(their.Type.Name(), "WGPU"+theirs.Name()) {
			t.Errorf("%v has changed: %+v", theirs, their)
		}
	}
}

func TestTheShimReadsTheLimitsThatTheBindingDoes(t *testing.T) {
	d, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	var want wgpu.Limits
	if err := Do(func() error { want = d.GetLimits().Limits; return nil }); err != nil {
		t.Fatal(err)
	}
	if d.MaxTextureSide != want.MaxTextureDimension2D || d.MaxBindingBytes != min(want.MaxStorageBufferBindingSize, want.MaxBufferSize) {
		t.Fatalf("got %+v, want %+v", d, want)
	}
}
