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
	"seeway/core/internal/standin"
	"seeway/wgsl"
)

func allSource() (source string) {
	for kernel := range wgsl.Kernels {
		source += kernel.Source()
	}
	return source
}

// wgslLayout lays out a struct by WGSL's rules. The size is under the empty name. Metal leaves out the
// padding at the end, so there must be none.
func wgslLayout(t *testing.T, name string) map[string]int {
	t.Helper()
	body := regexp.MustCompile(`(?s)struct ` + name + ` \{(.*?)\}`).FindStringSubmatch(allSource())
	layout, offset, widest := map[string]int{}, 0, 4
	for _, field := range regexp.MustCompile(`(?m)^ +(\w+): (?:vec(\d))?`).FindAllStringSubmatch(body[1], -1) {
		size := map[string]int{"": 4, "2": 8, "3": 12, "4": 16}[field[2]]
		align := map[string]int{"": 4, "2": 8, "3": 16, "4": 16}[field[2]]
		if offset = (offset + align - 1) / align * align; !strings.HasPrefix(field[1], "unused") {
			layout[strings.ReplaceAll(field[1], "_", "")] = offset
		}
		offset, widest = offset+size, max(widest, align)
	}
	if layout[""] = offset; offset%widest != 0 {
		t.Errorf("%s has padding at its end", name)
	}
	return layout
}

func goLayout(value any) map[string]int {
	structure := reflect.TypeOf(value)
	layout := map[string]int{"": int(structure.Size())}
	for _, field := range reflect.VisibleFields(structure) {
		if !field.Anonymous && field.Name != "_" {
			for depth := range field.Index {
				layout[strings.ToLower(field.Name)] += int(structure.FieldByIndex(field.Index[:depth+1]).Offset)
			}
		}
	}
	return layout
}

func TestGoAndWGSLAgreeOnEveryStructThatIsBoundOnEveryDriver(t *testing.T) {
	shared := map[string]any{
		"Job": job{}, "View": plan.View{}, "Patch": patch{}, "DepthPair": depthPair{}, "Look": look{}, "Figure": figure{}, "Pose": pose{},
		"Spread": plan.Spread{}, "Place": plan.Place{}, "Smoke": plan.Smoke{}, "Light": plan.Light{}, "Window": window{},
		"Cast": struct {
			Body, IgnoredLayers                uint64
			FromX, FromY, FromZ, ToX, ToY, ToZ float32
			Flags, Reserved                    uint32
		}{}, // It is plan.Ray, whose vectors WGSL would align otherwise.
	}
	for _, binding := range regexp.MustCompile(`@binding.*: (?:array<)?([A-Z]\w+)`).FindAllStringSubmatch(allSource(), -1) {
		if shared[binding[1]] == nil {
			t.Errorf("%s has no twin in Go", binding[1])
		}
	}
	for name, value := range shared {
		if ours, theirs := goLayout(value), wgslLayout(t, name); !maps.Equal(ours, theirs) {
			t.Errorf("%s is %v in Go, and %v in WGSL", name, ours, theirs)
		}
	}
	if size := reflect.TypeFor[alignedJob]().Size(); size != bindingBytes {
		t.Errorf("a job takes %d bytes", size)
	}
}

func TestBindingsAreDeclaredInRisingOrderAndWithinWebGPUsLimit(t *testing.T) {
	for kernel := range wgsl.Kernels {
		for i, binding := range regexp.MustCompile(`@binding\((\d+)\)`).FindAllStringSubmatch(kernel.Source(), -1) {
			if binding[1] != strconv.Itoa(i) || strings.Count(kernel.Source(), "var<storage") > 8 {
				t.Errorf("%v has %s in place %d", kernel, binding[0], i)
			}
		}
	}
}

func TestGoAndWGSLAgreeOnEveryConstant(t *testing.T) {
	for _, line := range []string{
		fmt.Sprintf("WORKGROUP = %du", workgroup),
		fmt.Sprintf("SLOT = %du", patchSlotSamples),
		fmt.Sprintf("PIXELS_PER_LANE = %du", depthSlotPixels/workgroup),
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
		fmt.Sprintf("SUM_FAINT_LIGHT = %du", plan.SumFaintLight),
		fmt.Sprintf("ROUNDING = %.7e", plan.Rounding),
		fmt.Sprintf("NODE_ROWS = %du", nodeRows),
		fmt.Sprintf("LEAF_ROWS = %du", leafRows),
		fmt.Sprintf("LINE_ROWS = %du", lineScratchRows),
		fmt.Sprintf("HAS_OUTFIT = %g", hasOutfit),
		fmt.Sprintf("TOO_NEAR = %#xu", uint32(tooNear)),
		fmt.Sprintf("GROUP = %du", standin.Lanes),
		fmt.Sprintf("GROUP_WEIGHT = %du", goLayout(group{})["weight"]/4),
		fmt.Sprintf("GROUP_LIGHT = %du", goLayout(group{})["light"]/4),
		fmt.Sprintf("GROUP_OUTFIT = %du", goLayout(group{})["outfit"]/4),
		fmt.Sprintf("GROUP_WORDS = %du", goLayout(group{})[""]/4),
		fmt.Sprintf("ELLIPSOIDS = %du", standin.MaxEllipsoids),
		fmt.Sprintf("FADE = %v", standin.Fade),
		fmt.Sprintf("ESTIMATE_POSITION = %du", reflect.TypeFor[plan.Estimate]().Size()/4),
		fmt.Sprintf("ESTIMATE_UNFINISHED = %du", goLayout(estimate{})["unfinished"]/4),
		fmt.Sprintf("ESTIMATE_WORDS = %du", estimateWords),
		fmt.Sprintf("INSTANCE_INVERSE_SCALE = %du", goLayout(instance{})["inversescale"]/rowBytes),
		fmt.Sprintf("INSTANCE_CUTOUT = %du", goLayout(instance{})["cutout"]/rowBytes),
		fmt.Sprintf("INSTANCE_LINEAR = %du", goLayout(instance{})["linear"]/rowBytes),
		fmt.Sprintf("ROWS_PER_LINE = %du", rowsPerLine),
		fmt.Sprintf("NODE = %#xu", uint32(nodeKind)),
		fmt.Sprintf("LEAF = %#xu", uint32(leafKind)),
		fmt.Sprintf("INSTANCE = %#xu", uint32(instanceKind)),
		fmt.Sprintf("NODE_CHILDREN = %du", goLayout(bvh.Node{})["children"]/rowBytes),
		fmt.Sprintf("INSTANCE_INVERSE = %du", goLayout(instance{})["inverse"]/rowBytes),
		fmt.Sprintf("INSTANCE_ROOT = %du", goLayout(instance{})["root"]/rowBytes),
		fmt.Sprintf("HIT_WORDS = %du", goLayout(hit{})[""]/4),
		fmt.Sprintf("HIT_WORDS = %du", hitWords),
		fmt.Sprintf("HIT_CLEAR = %du", hitClear),
		fmt.Sprintf("HIT_BLOCKED = %du", hitBlocked),
		fmt.Sprintf("SCENERY_ONLY = %du", plan.RaySceneryOnly),
		fmt.Sprintf("TIE = %.5f", plan.Tie),
		fmt.Sprintf("EMPTY_DEPTH = %.5f", plan.EmptyDepth),
	} {
		if !strings.Contains(allSource(), "const "+line+";") {
			t.Errorf("the shaders lack %q", line)
		}
	}
}

func TestGoAndWGSLAgreeOnEveryWordOfATally(t *testing.T) {
	theirs := map[string]int{}
	for _, word := range regexp.MustCompile(`const TALLY_(\w+) = (\d+)u`).FindAllStringSubmatch(wgsl.Count.Source(), -1) {
		index, _ := strconv.Atoi(word[2])
		theirs[strings.NewReplacer("_", "", "words", "").Replace(strings.ToLower(word[1]))] = 4 * index
	}
	if ours := goLayout(plan.Tally{}); !maps.Equal(ours, theirs) || ours["sums"]/4+plan.SumCount > patchSlotSamples {
		t.Errorf("it is %v in Go, and %v in WGSL", ours, theirs)
	}
}
