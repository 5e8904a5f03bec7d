package model

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"seeway/tools/textfile"
)

// mtlEntry is a material as its file has it. It is looked into only if a face uses it.
type mtlEntry struct {
	folder     string // Of its file, from that of the OBJ.
	place      string
	statements map[string]mtlStatement
}

type mtlStatement struct{ place, argument string }

// mtlReader reads the material files of one OBJ.
type mtlReader struct {
	*assembly
	folder  string
	read    func(name string) ([]byte, error)
	entries map[string]*mtlEntry
	images  map[mtlImage]channel
}

type mtlImage struct {
	name   string
	wanted component
}

// objMaterials gives a material for each name, or nil where it is opaque. Levels are often handed on
// without their material files, so one that is missing gets a note, and its faces block.
func (a *assembly) objMaterials(objPath string, libraries, names []string) (materials []*material, err error) {
	folder := filepath.Dir(objPath)
	r := mtlReader{a, folder, sideFiles(folder), map[string]*mtlEntry{}, map[mtlImage]channel{}}
	materials = make([]*material, len(names))
	if len(names) == 1 {
		return materials, nil
	}
	var missing []string
	for _, name := range libraries {
		if found, err := r.library(name); err != nil {
			return nil, err
		} else if !found {
			missing = append(missing, name)
		}
	}
	known, undefined := map[string]*material{"": nil}, ""
	for i, name := range names {
		if _, met := known[name]; !met {
			if entry := r.entry(name); entry != nil {
				if known[name], err = r.material(entry); err != nil {
					return nil, err
				}
			} else if name != "(null)" && name != "None" { // Blender's words for no material.
				undefined = name
			}
		}
		materials[i] = known[name]
	}
	if undefined != "" && len(missing) > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf("%s: %.100q is missing, so its materials block like walls", objPath, missing[0]))
	} else if undefined != "" && len(libraries) > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf("%s: no material file has %.60q, so it blocks like a wall", objPath, undefined))
	}
	return materials, nil
}

// comment does not match the end of a name of 3ds Max, such as "Material #25".
var comment = regexp.MustCompile(`\s+#(\D.*)?$`)

func uncommented(text string) string { return comment.ReplaceAllString(text, "") }

func (r *mtlReader) entry(name string) *mtlEntry {
	if entry := r.entries[name]; entry != nil {
		return entry
	}
	return r.entries[uncommented(name)]
}

// find looks for a file as the machine that wrote its name would have: by its path, or else beside
// the file that names it, and in either case of letters. It gives the path from the OBJ's folder.
func (r *mtlReader) find(folder, name string) (found string, ok bool) {
	for _, name := range []string{name, uncommented(name)} {
		name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
		for _, name := range []string{name, path.Base(name)} {
			full := filepath.FromSlash(name)
			if !filepath.IsAbs(full) {
				name, full = path.Join(folder, name), filepath.Join(r.folder, folder, full)
			}
			if info, err := os.Stat(full); err == nil && !info.IsDir() {
				return name, true
			}
			siblings, _ := os.ReadDir(filepath.Dir(full)) // A folder that cannot be listed has none.
			if i := slices.IndexFunc(siblings, func(e fs.DirEntry) bool { return !e.IsDir() && strings.EqualFold(e.Name(), filepath.Base(full)) }); i >= 0 {
				return path.Join(path.Dir(name), siblings[i].Name()), true
			}
		}
	}
	return "", false
}

// library takes one name that may hold spaces, or else several.
func (r *mtlReader) library(names string) (found bool, err error) {
	if name, found := r.find("", names); found {
		return true, r.parse(name)
	}
	found = true
	for name := range strings.FieldsSeq(uncommented(names)) {
		name, exists := r.find("", name)
		if found = found && exists; exists && err == nil {
			err = r.parse(name)
		}
	}
	return found, err
}

func (r *mtlReader) parse(name string) error {
	content, err := r.read(name)
	if err != nil {
		return err
	}
	if content, err = textfile.UTF8(content); err != nil {
		return textfile.Named(name, err)
	}
	lines, entry := objFile{rest: strings.TrimSuffix(string(content), "\x1a")}, &mtlEntry{statements: map[string]mtlStatement{}}
	for lines.rest != "" {
		lines.words = lines.words[:0]
		if lines.readLine(); len(lines.words) == 0 {
			continue
		}
		statement := mtlStatement{fmt.Sprintf("%s:%d", name, lines.line), lines.argument()}
		switch keyword := strings.ToLower(lines.words[0]); {
		case !mtlKeyword.MatchString(keyword):
			return fmt.Errorf("%s: %.20q is not a statement of MTL; the file is damaged, or of another format", statement.place, lines.words[0])
		case keyword == "newmtl":
			entry = &mtlEntry{path.Dir(name), statement.place, map[string]mtlStatement{}}
			if r.entries[statement.argument] = entry; r.entries[uncommented(statement.argument)] == nil {
				r.entries[uncommented(statement.argument)] = entry
			}
		default:
			entry.statements[keyword] = statement
		}
	}
	return nil
}

// mtlKeyword matches exporters' own too, but not a d or a Tr that has lost the space after it.
var mtlKeyword = regexp.MustCompile(`^(d|[a-z][a-z_][a-z_]\w*|[a-z][a-z])([.-][a-z]\w*)*$`)

func (r *mtlReader) material(entry *mtlEntry) (*material, error) {
	dissolve, err := entry.dissolve()
	if err != nil {
		return nil, err
	}
	m := &material{place: entry.place, mode: gltf.AlphaBlend, alpha: channel{factor: 1}}
	if statement, found := entry.statements["map_d"]; found && statement.argument != "" {
		if err := r.texture(m, entry, statement.argument); err != nil {
			return nil, fmt.Errorf("%s: %w", statement.place, err)
		}
	}
	if m.alpha = m.alpha.times(dissolve); m.alpha == (channel{factor: 1}) {
		return nil, nil
	}
	return m, nil
}

// dissolve is the material's alpha. Exporters disagree on which way Tr runs, so d goes before it.
func (e *mtlEntry) dissolve() (float64, error) {
	for _, keyword := range []string{"d", "tr"} {
		statement, found := e.statements[keyword]
		if !found {
			continue
		}
		code, _, _ := strings.Cut(strings.TrimPrefix(statement.argument, "-halo"), "#")
		word, _, _ := strings.Cut(strings.Join(strings.Fields(code), " "), " ")
		switch x := number(word); {
		case math.IsNaN(x):
			return 0, fmt.Errorf("%s: %.30q is not a number", statement.place, statement.argument)
		case keyword == "d":
			return x, nil
		case x < 1: // MeshLab writes Tr 1 for what is opaque.
			return 1 - x, nil
		}
	}
	return 1, nil
}

// mapOptions has the most values that each option of a map takes.
var mapOptions = map[string]int{"-o": 3, "-s": 3, "-t": 3, "-mm": 2, "-clamp": 1, "-imfchan": 1,
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-texres": 1, "-type": 1, "-colorspace": 1}

func splitMap(argument string) (options map[string][]string, name string) {
	next := func() string { return append(strings.Fields(argument), "")[0] }
	take := func() (word string) {
		word = next()
		argument = strings.TrimSpace(strings.TrimPrefix(argument, word))
		return word
	}
	options = map[string][]string{}
	for mapOptions[next()] > 0 {
		option := take()
		values := []string{take()}
		for len(values) < mapOptions[option] && !math.IsNaN(number(next())) {
			values = append(values, take())
		}
		options[option] = values
	}
	return options, argument
}

var mapChannels = map[string]component{"r": red, "g": green, "b": blue, "l": brightness, "m": coverage}

func (r *mtlReader) texture(m *material, entry *mtlEntry, argument string) (err error) {
	options, name := splitMap(argument)
	pair := func(option string, otherwise float64) [2]float64 {
		values := [2]float64{otherwise, otherwise}
		for i, word := range options[option][:min(len(options[option]), 2)] {
			values[i] = number(word)
		}
		return values
	}
	// OBJ counts v from the bottom of an image.
	offset, scale := pair("-o", 0), pair("-s", 1)
	m.mapping = mapping{offset: [2]float64{offset[0], 1 - offset[1]}, scale: [2]float64{scale[0], -scale[1]}}
	if slices.Contains(options["-clamp"], "on") {
		m.mapping.wraps = [2]gltf.WrappingMode{gltf.WrapClampToEdge, gltf.WrapClampToEdge}
	}
	found, exists := r.find(entry.folder, name)
	if !exists {
		return fmt.Errorf("%.100q is missing", name)
	}
	if wanted, chosen := mapChannels[strings.Join(options["-imfchan"], "")]; chosen {
		m.alpha, err = r.image(mtlImage{found, wanted})
		return err
	}
	// An image with no alpha is a grey mask, unless it also gives the colours.
	_, colors := splitMap(entry.statements["map_kd"].argument)
	if m.alpha, err = r.image(mtlImage{found, coverage}); m.alpha == (channel{factor: 1}) && colors != name && err == nil {
		m.alpha, err = r.image(mtlImage{found, brightness})
	}
	return err
}

func (r *mtlReader) image(key mtlImage) (channel, error) {
	if c, known := r.images[key]; known {
		return c, nil
	}
	content, err := r.read(key.name)
	if err != nil {
		return channel{}, err
	}
	if r.images[key], err = r.texels.decode(content, key.wanted); err != nil {
		return channel{}, textfile.Named(key.name, err)
	}
	return r.images[key], nil
}
