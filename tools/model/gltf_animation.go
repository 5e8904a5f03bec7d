package model

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

var nodePointer = regexp.MustCompile(`^/nodes/(\d{1,9})/(translation|rotation|scale|weights)$`)

var paths = map[string]gltf.TRSProperty{
	"translation": gltf.TRSTranslation, "rotation": gltf.TRSRotation, "scale": gltf.TRSScale, "weights": gltf.TRSWeights,
}

var pathTypes = [...]gltf.AccessorType{
	gltf.TRSTranslation: gltf.AccessorVec3, gltf.TRSRotation: gltf.AccessorVec4, gltf.TRSScale: gltf.AccessorVec3, gltf.TRSWeights: gltf.AccessorScalar,
}

// animate moves the nodes to where an animation has them at a time.
func (d *document) animate(wanted string, time float64) (name string, duration float64, err error) {
	index, name, err := d.findAnimation(wanted)
	if err != nil {
		return "", 0, err
	}
	a, err := decodeItem[gltf.Animation](d, "animations", index, "the animation")
	if err != nil {
		return "", 0, err
	}
	for i, channel := range a.Channels {
		place, to := fmt.Sprintf("animations[%d].channels[%d]", index, i), channel.Target
		var extension struct{ Pointer string }
		if err := convert(place, to.Extensions["KHR_animation_pointer"], &extension); err != nil {
			return "", 0, err
		}
		if match := nodePointer.FindStringSubmatch(extension.Pointer); match != nil {
			node, _ := strconv.Atoi(match[1]) // It has at most nine digits.
			to.Node, to.Path = &node, paths[match[2]]
		} else if to.Node == nil || extension.Pointer != "" {
			continue // It changes a material, a light or the like.
		}
		node, err := lookUp(d.Nodes, "nodes", *to.Node, place+".target.node")
		if err != nil {
			return "", 0, err
		}
		from, err := lookUp(a.Samplers, "samplers in it", channel.Sampler, place+".sampler")
		if err != nil {
			return "", 0, err
		}
		c, err := d.openCurve(from, pathTypes[to.Path], fmt.Sprintf("animations[%d].samplers[%d]", index, channel.Sampler))
		if err != nil {
			return "", 0, err
		}
		if err := set(node, to.Path, c.at(time)); err != nil {
			return "", 0, fmt.Errorf("%s: nodes[%d] %w", place, *to.Node, err)
		}
		duration = max(duration, c.times.at(c.times.count-1, 0))
	}
	return name, duration, nil
}

func (d *document) findAnimation(wanted string) (index int, name string, err error) {
	var all []struct{ Name string }
	if err := convert("animations", d.root["animations"], &all); err != nil {
		return 0, "", err
	}
	var begun []int
	for i, a := range all {
		if a.Name == wanted {
			return i, a.Name, nil
		}
		if strings.HasPrefix(strings.ToLower(a.Name), strings.ToLower(wanted)) {
			begun = append(begun, i)
		}
	}
	if number, err := strconv.Atoi(wanted); err == nil && number >= 0 && number < len(all) {
		begun = []int{number}
	}
	if len(all) == 0 {
		return 0, "", errors.New("the file has no animations")
	}
	if len(begun) == 1 {
		return begun[0], all[begun[0]].Name, nil
	}
	var names []string
	for i, a := range all {
		if len(begun) == 0 || slices.Contains(begun, i) {
			names = append(names, fmt.Sprintf("%d %.60q", i, a.Name))
		}
	}
	if len(begun) == 0 {
		return 0, "", fmt.Errorf("no animation is called %.60q; the file has %.2000s", wanted, strings.Join(names, ", "))
	}
	return 0, "", fmt.Errorf("several animations start with %.60q: %.2000s", wanted, strings.Join(names, ", "))
}

func set(node *gltf.Node, path gltf.TRSProperty, value []float64) error {
	switch {
	case path == gltf.TRSWeights:
		node.Weights = value
	case node.Matrix != gltf.DefaultMatrix:
		return errors.New("has a matrix; an animated node needs translation, rotation and scale")
	case path == gltf.TRSTranslation:
		node.Translation = [3]float64(value)
	case path == gltf.TRSRotation:
		node.Rotation = [4]float64(value)
	default:
		node.Scale = [3]float64(value)
	}
	return nil
}

// curve is a sampler whose accessors have been checked.
type curve struct {
	times, values *rows
	interpolation gltf.Interpolation
	slots         int // For each key: its value, and for a spline a tangent before and after it.
	rowsPerSlot   int // One for each morph target, or else one.
}

const maxMorphTargets = 1 << 16

func (d *document) openCurve(from *gltf.AnimationSampler, kind gltf.AccessorType, place string) (c curve, err error) {
	c = curve{interpolation: from.Interpolation, slots: 1, rowsPerSlot: 1}
	if c.interpolation == gltf.InterpolationCubicSpline {
		c.slots = 3
	}
	if c.times, err = d.open(from.Input, place+".input", gltf.AccessorScalar, 1); err != nil {
		return c, err
	}
	for key, before := 0, -math.MaxFloat64; key < c.times.count; key++ {
		time := c.times.at(key, 0)
		if !(time >= before && time <= math.MaxFloat32) || key > 0 && c.times.empty() {
			return c, fmt.Errorf("%s.input: key %d is at %g; times must be finite and rise", place, key, time)
		}
		before = time
	}
	slots := c.slots * c.times.count
	if c.values, err = d.open(from.Output, place+".output", kind, slots); err != nil {
		return c, err
	}
	if kind == gltf.AccessorScalar {
		c.rowsPerSlot = min(c.values.count/slots, maxMorphTargets)
	}
	if c.values.count != slots*c.rowsPerSlot {
		return c, fmt.Errorf("%s.output has %d rows, which does not fit %d keys", place, c.values.count, c.times.count)
	}
	return c, nil
}

func (c *curve) slot(index int) []float64 {
	numbers := make([]float64, c.rowsPerSlot*c.values.width)
	for i := range numbers {
		numbers[i] = c.values.at(index*c.rowsPerSlot+i/c.values.width, i%c.values.width)
	}
	return numbers
}

func (c *curve) value(key int) []float64 { return c.slot(key*c.slots + c.slots/2) }

// at leaves a rotation for compose to normalize.
func (c *curve) at(time float64) []float64 {
	next := sort.Search(c.times.count, func(key int) bool { return c.times.at(key, 0) > time })
	if next == 0 || next == c.times.count || c.interpolation == gltf.InterpolationStep {
		return c.value(max(next-1, 0))
	}
	from, to := c.value(next-1), c.value(next)
	span := c.times.at(next, 0) - c.times.at(next-1, 0)
	t := (time - c.times.at(next-1, 0)) / span
	switch {
	case c.slots == 3:
		leaving, arriving := c.slot(3*next-1), c.slot(3*next)
		for i := range from {
			from[i] += t*t*(3-2*t)*(to[i]-from[i]) + span*t*(1-t)*((1-t)*leaving[i]-t*arriving[i])
		}
	case c.values.width == 4:
		a, b := mgl64.Vec4(from).Quat(), mgl64.Vec4(to).Quat()
		if a.Dot(b) < 0 {
			b = b.Scale(-1) // The shorter way round.
		}
		turn := mgl64.QuatSlerp(a, b, t)
		copy(from, turn.V[:])
		from[3] = turn.W
	default:
		for i := range from {
			from[i] += t * (to[i] - from[i])
		}
	}
	return from
}
