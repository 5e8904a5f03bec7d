package gpu

// How a plan is laid out for the shaders.

import (
	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
	"seeway/internal/memory"
	"seeway/wgsl"
)

// payload is what a flight takes to the GPU.
type payload struct {
	pool, rigs  writes
	roots       [2]reference
	data        []uint32 // Its first word is unused, so that 0 can mean none.
	bytes       []byte   // All the sections.
	sections    [sectionCount]section
	depths      []plan.DepthPair
	depthPixels int

	copies, poses, lamps, lines, samples, lights, pairs, casts stage

	// The results are the stamp, the tallies, the estimates, the hits, the cells and the distances, which are read back; then
	// the light on the figures; and then what a dispatch of samples hands to the lights.
	readWords, clearedWords, resultWords uint32
	scratchRows                          int
	cast                                 castResults

	sampled, looked []uint32 // The patch of each run.
	distances       []uint32 // For each patch, where the results have them, or 0.

	poseRows   []pose
	patchRows  []patch
	lookRows   []look
	figureRows []figure
	pairRows   []depthPair
	windowRows []window
}

// The sections, each of which is an array for the shaders.
const (
	dataSection = iota
	viewSection
	smokeSection
	lightSection
	patchSection
	spreadSection
	placeSection
	lookSection
	figureSection
	poseSection
	pairSection
	raySection
	windowSection
	sectionCount
)

type section struct{ first, size uint64 }

// A binding starts at a multiple of this many bytes, which also holds one of any struct.
const bindingBytes = 256

// The results start with the stamp, and are aligned for the tallies' sums.
const stampWords = 4

// reset keeps the memory.
func (c *payload) reset() {
	c.data, c.bytes, c.depths, c.depthPixels, c.scratchRows = append(c.data[:0], 0), c.bytes[:0], nil, 0, 0
	c.sampled, c.looked, c.distances, c.windowRows = c.sampled[:0], c.looked[:0], c.distances[:0], c.windowRows[:0]
	c.poseRows, c.patchRows, c.lookRows, c.figureRows, c.pairRows = c.poseRows[:0], c.patchRows[:0], c.lookRows[:0], c.figureRows[:0], c.pairRows[:0]
	c.pool, c.rigs = writes{rows: c.pool.rows[:0]}, writes{rows: c.rigs.rows[:0]}
	c.copies.reset(wgsl.Copy, 1)
	c.poses.reset(wgsl.Pose, workgroup)
	c.lamps.reset(wgsl.Shade, standin.Lanes)
	c.lines.reset(wgsl.Shade, standin.Lanes)
	c.samples.reset(wgsl.Sample, patchSlotSamples)
	c.lights.reset(wgsl.Sample, patchSlotSamples)
	c.pairs.reset(wgsl.Count, workgroup)
	c.casts.reset(wgsl.Cast, 1)
}

// add appends things to the data.
func add[T any](f *Flight, things []T) list {
	first := len(f.data)
	f.data = append(f.data, cast[uint32](things)...)
	return list{uint32(first), uint32(len(f.data))}
}

// loader fills a flight from a plan.
type loader struct {
	*Flight
	plan   *plan.Plan
	mirror *mirror

	lightLists map[*uint32]list
	figures    []uint32 // For each of the plan's, its row and 1, or 0.
}

// listWork notes the patches that the GPU answers. The CPU traces what is explained, so that the samples
// that it keeps are those that it counts.
func (l *loader) listWork() {
	for i := range l.plan.Patches {
		switch patch := &l.plan.Patches[i]; {
		case l.plan.Explains(patch):
		case patch.Kind == plan.OnFigure:
			l.looked = append(l.looked, uint32(i))
		default:
			l.sampled = append(l.sampled, uint32(i))
		}
	}
	l.distances = append(l.distances, make([]uint32, len(l.plan.Patches))...)
	l.samples.answers = stampWords
	l.lights.answers, l.pairs.answers = l.samples.answers, l.samples.answers+uint32(len(l.sampled))*tallyWords
	l.lines.answers = l.pairs.answers + uint32(len(l.plan.DepthPairs))*tallyWords
	l.readWords = l.lines.answers + uint32(len(l.looked))*estimateWords
}

// load follows listWork and the mirror. No buffer may pass mostBytes.
func (l *loader) load(mostBytes int) error {
	const mostDistances = 1 << 25 // Past that, the CPU traces some samples again to find each point.
	if err := l.addCasts(mostBytes); err != nil {
		return err
	}
	for _, i := range l.sampled {
		if l.addPatch(i, uint32(min(mostBytes/8, mostDistances))); 4*len(l.data) > mostBytes {
			return errTooLarge
		}
	}
	l.clearedWords, l.figures = l.readWords, append(l.figures[:0], make([]uint32, len(l.plan.Figures))...)
	for _, i := range l.looked {
		patch := &l.plan.Patches[i]
		l.lookRows = append(l.lookRows, look{patch.View, l.figureOf(patch), l.smokeOn(patch)})
		if l.lines.add(uint32(len(patch.Figure.Lines)), standin.Lanes); 4*max(len(l.data), int(l.clearedWords)) > mostBytes {
			return errTooLarge
		}
	}
	l.addPairs()
	l.resultWords = l.clearedWords
	if l.lights.slots > 0 {
		l.resultWords += 2 * patchSlotSamples * min(l.samples.slots, l.samples.mostSlots())
	}
	l.scratchRows = max(l.scratchRows, int(min(max(l.lines.slots, l.lamps.slots), l.lines.mostSlots()))*standin.Lanes*lineScratchRows)
	if l.plan.Plain {
		l.samples.kernel = wgsl.PlainSample
	}
	// The CPU needs far less, so it takes a batch for which there is not this much.
	if err := (*memory.Account)(nil).Check("", 12*memory.Room(cap(l.results)).Lacks(int(l.readWords))+3*memory.Room(cap(l.bytes)).Lacks(4*len(l.data)+rayBytes*len(l.plan.Casts))); err != nil {
		return err
	}
	l.pack()
	if max(len(l.bytes), 4*int(l.resultWords), rowBytes*l.scratchRows, 4*l.depthPixels) > mostBytes {
		return errTooLarge
	}
	return nil
}

func (l *loader) smokeOn(patch *plan.Patch) list {
	first := len(l.data)
	if len(l.plan.Smoke) > 0 {
		l.data = l.plan.SmokeOn(patch, l.data)
	}
	return list{uint32(first), uint32(len(l.data))}
}

func (l *loader) addPatch(i, mostWords uint32) {
	from := &l.plan.Patches[i]
	to := patch{
		Rect: from.Rect, body: from.Body, near: from.Near, far: from.Far, smoke: l.smokeOn(from), view: from.View, kind: from.Kind,
		part: from.Place, spread: from.Spread, heaviest: from.Heaviest, brightest: from.Brightest, firstSlot: l.samples.slots,
	}
	if from.Kind == plan.AroundPlace {
		to.far = l.plan.Places[from.Place].Height
	} else if len(from.Parts) == 1 {
		to.part = uint32(l.mirror.find(l.plan, from.Parts[0]))
	}
	if len(from.Lights) > 0 {
		if to.lights = l.lightLists[&from.Lights[0]]; to.lights.len() == 0 {
			to.lights = add(l.Flight, from.Lights)
			l.lightLists[&from.Lights[0]] = to.lights
		}
	}
	if l.plan.IsSmall(from) && l.readWords+from.Samples() <= mostWords {
		to.distances, l.distances[i], l.readWords = l.readWords, l.readWords, l.readWords+from.Samples()
	}
	slots := (from.Samples() + patchSlotSamples - 1) / patchSlotSamples
	l.patchRows = append(l.patchRows, to)
	l.samples.add(slots, patchSlotSamples*(1+to.lights.len()))
	l.lights.add(slots*to.lights.len(), 0)
}

// figureOf returns the row of a patch's figure, which it adds the first time.
func (l *loader) figureOf(patch *plan.Patch) uint32 {
	from := patch.Figure
	if l.figures[from.Number] != 0 {
		return l.figures[from.Number] - 1
	}
	to := figure{
		origin: from.Origin, size: from.Size, center: from.Center, leastFacet: from.LeastFacet, half: from.Half, brightest: patch.Brightest,
		body: patch.Body, lights: add(l.Flight, patch.Lights), groups: uint32(len(from.Lines)), light: l.clearedWords,
	}
	for k, light := range patch.Lights {
		if !from.CanBeLitFrom(&l.plan.Lights[light]) {
			l.data[int(to.lights[0])+k] |= tooNear
		}
	}
	if len(patch.Lights) > 0 {
		to.smoke, l.clearedWords = l.smokeOn(patch), l.clearedWords+1+2*standin.Lanes*to.groups
	}
	to.outfits, to.firstGroup = l.addLines(from, patch.Heaviest)
	l.lamps.add(to.groups*to.lights.len(), standin.Lanes)
	l.figureRows = append(l.figureRows, to)
	l.figures[from.Number] = uint32(len(l.figureRows))
	return l.figures[from.Number] - 1
}

func (l *loader) addLines(f *plan.Figure, heaviest float32) (outfits list, firstGroup uint32) {
	var ellipsoids []uint32
	ofPiece := make([]uint32, len(f.Pieces))
	for i := 0; i < len(f.Pieces) && f.HasSeveralOutfits(); i++ {
		if i == 0 || f.Pieces[i].Outfit != f.Pieces[i-1].Outfit {
			ellipsoids = append(ellipsoids, l.addEllipsoids(f.Pieces[i].Outfit))
		}
		ofPiece[i] = ellipsoids[len(ellipsoids)-1]
	}
	outfits = add(l.Flight, ellipsoids)
	for i, piece := range f.Pieces {
		for g := piece.First; g < piece.End; g++ {
			add(l.Flight, []group{{f.Lines[g], piece.Part.Weight / heaviest, piece.Part.Light, ofPiece[i]}})
		}
	}
	return outfits, outfits[1]
}

func (l *loader) addPairs() {
	l.depths = l.plan.DepthPairs
	for _, pair := range l.depths {
		pixels := uint32(len(pair.Target))
		l.pairRows = append(l.pairRows, depthPair{uint32(l.depthPixels), uint32(l.depthPixels) + pixels, pixels})
		l.pairs.add((pixels+depthSlotPixels-1)/depthSlotPixels, depthSlotPixels/plan.PixelsInRay)
		l.depthPixels += 2 * len(pair.Target)
	}
}

// pack puts the sections together, so that one call uploads them.
func (l *loader) pack() {
	for _, s := range [...]*stage{&l.lamps, &l.lines, &l.samples, &l.lights, &l.pairs, &l.casts} {
		s.starts = add(l.Flight, s.firstSlots)[0]
	}
	p := l.plan
	for i, bytes := range [sectionCount][]byte{
		dataSection: cast[byte](l.data), viewSection: cast[byte](p.Views), smokeSection: cast[byte](p.Smoke), lightSection: cast[byte](p.Lights),
		patchSection: cast[byte](l.patchRows), spreadSection: cast[byte](p.Spreads), placeSection: cast[byte](p.Places),
		lookSection: cast[byte](l.lookRows), figureSection: cast[byte](l.figureRows), poseSection: cast[byte](l.poseRows), pairSection: cast[byte](l.pairRows),
		raySection: cast[byte](p.Casts), windowSection: cast[byte](l.windowRows),
	} {
		padding := bindingBytes - len(bytes)%bindingBytes
		l.sections[i] = section{uint64(len(l.bytes)), uint64(len(bytes) + padding)}
		l.bytes = append(append(l.bytes, bytes...), make([]byte, padding)...)
	}
}
