package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"seeway/avoid"
	"seeway/core"
)

// holdInC has the C compiler check facts about the header.
func holdInC(t *testing.T, facts []string) {
	t.Helper()
	source := "#include <stddef.h>\n#include \"seeway.h\"\nint main(void) { return 0; }\n"
	for _, fact := range facts {
		source += fmt.Sprintf("_Static_assert(%s, %q);\n", fact, fact)
	}
	path := filepath.Join(t.TempDir(), "facts.c")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	compile(t, path)
}

func TestRowsThatPassWithoutACopyHaveTheHeadersLayout(t *testing.T) {
	var facts []string
	for _, row := range []reflect.Type{reflect.TypeFor[avoid.Agent](), reflect.TypeFor[avoid.Wall](), reflect.TypeFor[avoid.Motion]()} {
		name := "seeway_" + strings.ToLower(row.Name())
		facts = append(facts, fmt.Sprintf("sizeof(%s) == %d", name, row.Size()))
		for field := range row.Fields() {
			if field.IsExported() {
				snake := strings.ToLower(regexp.MustCompile(`([a-z])([A-Z])`).ReplaceAllString(field.Name, "${1}_$2"))
				facts = append(facts, fmt.Sprintf("offsetof(%s, %s) == %d", name, snake, field.Offset))
			}
		}
	}
	holdInC(t, facts)
}

func TestTheHeadersConstantsAreThoseOfGo(t *testing.T) {
	var facts []string
	for name, value := range map[string]int64{
		"MAX_TRIANGLES": core.MaxTriangles, "MAX_POSITIONS": core.MaxPositions, "MAX_JOINTS": core.MaxJoints,
		"MAX_INSTANCES": core.MaxInstances, "MAX_COORDINATE": core.MaxCoordinate, "MAX_OBSERVERS": core.MaxObservers,
		"MAX_GRID_SIDE": core.MaxGridSide, "MAX_GRID_PIXELS": core.MaxGridPixels,
		"MAX_DEPTH_PAIRS": core.MaxDepthPairs, "MAX_DEPTH_PIXELS": core.MaxDepthPixels,
		"MAX_SIGHTINGS": core.MaxSightings, "MAX_SAMPLES": core.MaxSamples,
		"MAX_AGENTS": avoid.MaxAgents, "MAX_WALLS": avoid.MaxWalls,

		"BACKEND_AUTO": int64(core.BackendAuto), "BACKEND_GPU": int64(core.BackendGPU), "BACKEND_CPU": int64(core.BackendCPU),
		"AXES_Y_UP_RIGHT_HANDED": int64(core.YUpRightHanded), "AXES_Y_UP_LEFT_HANDED": int64(core.YUpLeftHanded),
		"AXES_Z_UP_RIGHT_HANDED": int64(core.ZUpRightHanded), "AXES_Z_UP_LEFT_HANDED": int64(core.ZUpLeftHanded),
		"SAMPLER_ADAPTIVE": int64(avoid.SamplerAdaptive), "SAMPLER_GRID": int64(avoid.SamplerGrid),
		"WALL_STOPS_CENTER": int64(avoid.WallStopsCenter), "AGENT_DRIVEN": int64(avoid.AgentDriven),
		"MOTION_BLOCKED": int64(avoid.MotionBlocked), "MOTION_INVALID": int64(avoid.MotionInvalid),
	} {
		facts = append(facts, fmt.Sprintf("(int64_t)SEEWAY_%s == %d", name, value))
	}
	holdInC(t, facts)
}
