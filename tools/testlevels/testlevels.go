// Package testlevels finds the real levels that tests run on. They are other people's files, and
// live outside the repository.
package testlevels

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in the folder that SEEWAY_TEST_DATA names, by default
// ../shared/data. A relative folder starts at the root of the repository. Where the folder is
// missing the test is skipped, or fails if SEEWAY_REQUIRE_DATA is 1.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("SEEWAY_TEST_DATA")
	if folder == "" {
		folder = filepath.Join("..", "shared", "data")
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(repositoryRoot(t), folder)
	}
	if _, err := os.Stat(folder); err != nil {
		stop := t.Skipf
		if os.Getenv("SEEWAY_REQUIRE_DATA") == "1" {
			stop = t.Fatalf
		}
		stop("the test levels are missing (%v); set SEEWAY_TEST_DATA to their folder", err)
	}
	return filepath.Join(folder, name)
}

// Tests start in their package's folder, and go.mod marks the root above it.
var startFolder, _ = os.Getwd()

func repositoryRoot(t testing.TB) string {
	for folder := startFolder; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Fatalf("no go.mod above %s; set SEEWAY_TEST_DATA to an absolute path", startFolder)
	return ""
}
