package gpu

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/wgsl"
)

// wgslLayout lays out a struct by WGSL's rules. The size is under the empty name.
func wgslLayout(t *testing.T, name string) map[string]int {
	t.Helper()
	body := regexp.MustCompile(`(?s)struct ` + name + ` \{(.*?)\}`).FindStringSubmatch(wgsl.Trace(false) + wgsl.Count())
	layout, offset, widest := map[string]int{}, 0, 4
	for _, field := range regexp.MustCompile(`(?m)^ +(\w+): (?:vec(\d))?`).FindAllStringSubmatch(body[1], -1) {
		size := map[string]int{"": 4, "2": 8, "3": 12, "4": 16}[field[2]]
		align := map[string]int{"": 4, "2": 8, "3": 16, "4": 16}[field[2]]
		offset = (offset + align - 1) / align * align
		layout[strings.ReplaceAll(field[1], "_", "")] = offset
		offset, widest = offset+size, max(widest, align)
	}
	layout[""] = (offset + widest - 1) / widest * widest
	return layout
}

func goLayout(value any) map[string]int {
	structure := reflect.TypeOf(value)
	layout := map[string]int{"": int(structure.Size())}
	for _, field := range reflect.VisibleFields(structure) {
		if !field.Anonymous && field.Name != "_" {
			layout[strings.ToLower(field.Name)] = int(field.Offset)
		}
	}
	return layout
}

func TestGoAndWGSLAgreeOnEveryStruct(t *testing.T) {
	for name, value := range map[string]any{
		"Job": job{}, "View": plan.View{}, "Patch": patch{}, "DepthPair": depthPair{},
		"Spread": plan.Spread{}, "Place": plan.Place{}, "Smoke": plan.Smoke{}, "Light": plan.Light{},
	} {
		if ours, theirs := goLayout(value), wgslLayout(t, name); !maps.Equal(ours, theirs) {
			t.Errorf("%s is %v in Go, and %v in WGSL", name, ours, theirs)
		}
	}
}

func TestGoAndWGSLAgreeOnEveryConstant(t *testing.T) {
	for _, line := range []string{
		fmt.Sprintf("WORKGROUP = %du", workgroup),
		fmt.Sprintf("SLOT = %du", patchSlotSamples),
		fmt.Sprintf("PIXELS_PER_LANE = %du", depthSlotSamples/workgroup),
		fmt.Sprintf("ON_BODY = %du", plan.OnBody),
		fmt.Sprintf("ON_PLACE = %du", plan.OnPlace),
		fmt.Sprintf("AROUND_PLACE = %du", plan.AroundPlace),
		fmt.Sprintf("SPREAD_COLUMNS = %du", plan.SpreadColumns),
		fmt.Sprintf("SUM_UNIT = %d.0", plan.SumUnit),
		fmt.Sprintf("SUM_WEIGHT = %du", plan.SumWeight),
		fmt.Sprintf("SUM_VISIBLE_WEIGHT = %du", plan.SumVisibleWeight),
		fmt.Sprintf("SUM_TRANSMITTANCE = %du", plan.SumTransmittance),
		fmt.Sprintf("SUM_WEIGHTED_TRANSMITTANCE = %du", plan.SumWeightedTransmittance),
		fmt.Sprintf("SUM_WEIGHTED_LIGHT = %du", plan.SumWeightedLight),
		fmt.Sprintf("DIMMING_UNIT = %d.0", scene.DimmingUnit),
		fmt.Sprintf("OPAQUE = %#xu", scene.Opaque),
		fmt.Sprintf("THICKEST_SMOKE = %d.0", plan.ThickestSmoke),
		fmt.Sprintf("SHADOW_GAP = %.5f", plan.ShadowGap),
		fmt.Sprintf("NEAREST = %g", plan.Nearest),
		fmt.Sprintf("FARTHEST = %g", plan.Farthest),
		fmt.Sprintf("LEAF_UVS = %du", leafRows),
		fmt.Sprintf("INSTANCE_CUTOUT = %du", goLayout(instance{})["cutout"]/rowBytes),
		fmt.Sprintf("ROWS_PER_LINE = %du", rowsPerLine),
		fmt.Sprintf("NODE = %#xu", uint32(nodeKind)),
		fmt.Sprintf("LEAF = %#xu", uint32(leafKind)),
		fmt.Sprintf("INSTANCE = %#xu", uint32(instanceKind)),
		fmt.Sprintf("NODE_CHILDREN = %du", goLayout(bvh.Node{})["children"]/rowBytes),
		fmt.Sprintf("INSTANCE_TRANSFORM = %du", goLayout(instance{})["transform"]/rowBytes),
		fmt.Sprintf("INSTANCE_ROOT = %du", goLayout(instance{})["root"]/rowBytes),
		fmt.Sprintf("TIE = %.5f", plan.Tie),
		fmt.Sprintf("EMPTY_DEPTH = %.5f", plan.EmptyDepth),
	} {
		if !strings.Contains(wgsl.Trace(false)+wgsl.Count(), "const "+line+";") {
			t.Errorf("the shaders lack %q", line)
		}
	}
}

func TestGoAndWGSLAgreeOnEveryWordOfATally(t *testing.T) {
	theirs := map[string]int{}
	for _, word := range regexp.MustCompile(`const TALLY_(\w+) = (\d+)u`).FindAllStringSubmatch(wgsl.Count(), -1) {
		index, _ := strconv.Atoi(word[2])
		theirs[strings.NewReplacer("_", "", "words", "").Replace(strings.ToLower(word[1]))] = 4 * index
	}
	if ours := goLayout(plan.Tally{}); !maps.Equal(ours, theirs) || ours["sums"]/4+plan.SumCount > patchSlotSamples {
		t.Errorf("it is %v in Go, and %v in WGSL", ours, theirs)
	}
}
