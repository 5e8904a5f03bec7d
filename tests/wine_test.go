package tests

import (
	"path/filepath"
	"testing"
)

func TestUnderWine(t *testing.T) {
	if !long() {
		t.Skip("only in the long form")
	}
	run(t, "../build.sh", "library", "windows-x86_64")
	dll, err := filepath.Abs("../build/windows-x86_64/lib/seeway.dll")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	command := func(name string, inputs ...string) []string {
		program := filepath.Join(folder, name)
		run(t, "x86_64-w64-mingw32-gcc", append([]string{"-Wall", "-Wextra", "-Werror", "-static", "-I../include", "-o", program}, inputs...)...)
		return []string{"WINEPATH=" + filepath.Dir(dll), "../scripts/wine.sh", program}
	}

	t.Run("the library is a good guest", func(t *testing.T) {
		command("guest.dll", "-shared", "hosts/windows/guest.c", dll)
		loader := command("loader.exe", "hosts/windows/loader.c")
		for _, backend := range []string{"1", "2"} {
			quietly(t, 1, "env", append(loader, backend)...)
		}
	})
	driver, host := mockDriver(t), command("lost_gpu.exe", "hosts/lost_gpu.c", dll)
	for _, f := range failuresInMidBatch[:4] {
		t.Run(f.String(), func(t *testing.T) { f.expect(t, driver, host) })
	}
}
