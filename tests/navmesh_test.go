package tests

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/tools/model"
	"seeway/tools/testlevels"
)

func TestAgentsSentAnywhereStayOnARecastNavmeshAndArrive(t *testing.T) {
	// The side of a tile in cells, the triangles that give the walls, and the steps in a second.
	ways := []string{"48 detail 20", "31 detail 5", "48 polygons 5", "1000 polygons 20"}
	levels := map[string][]string{"nav_test.obj": ways}
	if os.Getenv("SEEWAY_LONG") == "1" {
		levels["dungeon.obj"] = ways
		levels["undulating.obj"] = ways[:2] // Its polygons miss its hills by metres.
	}
	program := compile(t, "recast/walk.cpp", "-lDetour", "-lRecast")
	for name, ways := range levels {
		level, err := model.Load(testlevels.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		corners := make([]mgl32.Vec3, len(level.Indices))
		for i, index := range level.Indices {
			corners[i] = level.Positions[index]
		}
		path := filepath.Join(t.TempDir(), "corners")
		bytes, err := binary.Append(nil, binary.NativeEndian, corners)
		if err == nil {
			err = os.WriteFile(path, bytes, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, way := range ways {
			if output := run(t, program, append([]string{path}, strings.Fields(way)...)...); output != "" {
				t.Errorf("%s, %s: %d failures\n%.600s", name, way, strings.Count(output, "\n"), output)
			}
		}
	}
}
