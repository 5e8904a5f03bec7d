package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"seeway/tools/textfile"
)

// document is a glTF in the schema of package gltf. Materials and animations are decoded only where
// they are asked for, so that no fault in them keeps a level from loading.
//
// The package's Decoder is not used: it names no place, refuses side files in a parent folder and
// data URIs of glTF's own media type, and needs even the buffers that no triangle uses.
type document struct {
	gltf.Document
	*assembly
	root map[string]any

	binaryChunk  []byte
	readSideFile func(name string) ([]byte, error)
	opened       map[int]*rows
	surfaces     map[string]*surface // By the text of their primitives, which files repeat for each copy.

	opaque    bool
	materials map[int]*material
	images    map[imageKey]channel
}

// choices are the values that glTF allows at some places. Package gltf turns any other into the default.
var choices = map[string][]struct{ path, allowed string }{
	"meshes":     {{"primitives.*.mode", "0 1 2 3 4 5 6"}},
	"accessors":  {{"componentType", "5120 5121 5122 5123 5125 5126"}},
	"materials":  {{"alphaMode", "OPAQUE MASK BLEND"}},
	"samplers":   {{"wrapS", "10497 33071 33648"}, {"wrapT", "10497 33071 33648"}},
	"animations": {{"samplers.*.interpolation", "STEP LINEAR CUBICSPLINE"}, {"channels.*.target.path", "translation rotation scale weights pointer"}},
}

const (
	draco      = "KHR_draco_mesh_compression"
	instancing = "EXT_mesh_gpu_instancing"
	visibility = "KHR_node_visibility"
)

var meshopt = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

// Required extensions with one of these in their names are either read here, or move no triangle.
var harmlessExtensions = []string{instancing, visibility, "KHR_mesh_quantization", "_material", "_texture", "_lights",
	"_techniques", "_animation", "_audio", "_physics", "_xmp", "KHR_implicit_shapes", "GODOT_single_root"}

func errCompressed(place, extension string) error {
	return fmt.Errorf("%s: the mesh is compressed with %s; export it again without compression, or convert it with "+
		"`npx @gltf-transform/cli copy IN.glb OUT.glb`", place, extension)
}

// readDocument takes either JSON or a GLB, as viewers do whatever the file's name.
func readDocument(path string, content []byte) (*document, error) {
	d := &document{assembly: newAssembly(), opened: map[int]*rows{}, surfaces: map[string]*surface{},
		materials: map[int]*material{}, images: map[imageKey]channel{}}
	name := path
	if bytes.HasPrefix(content, []byte("glTF")) {
		var err error
		if content, d.binaryChunk, err = splitGLB(content); err != nil {
			return nil, textfile.Named(path, err)
		}
		name += ": JSON chunk"
	} else if strings.HasSuffix(strings.ToLower(path), ".glb") && !json.Valid(content) {
		return nil, fmt.Errorf(`%s: byte 0: a GLB starts with "glTF", and this file with %.24q`, path, content)
	}
	text, err := textfile.UTF8(content)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	if err := textfile.CheckJSON(name, text); err != nil {
		return nil, err
	}
	if err := d.decode(text); err != nil {
		return nil, textfile.Named(path, err)
	}
	return d, nil
}

func splitGLB(content []byte) (text, binaryChunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if len(content) < fileHeader {
		return nil, nil, fmt.Errorf("the file is cut short at byte %d, inside its header", len(content))
	}
	if version := binary.LittleEndian.Uint32(content[4:]); version != 2 {
		return nil, nil, fmt.Errorf("byte 4: the GLB is of version %d; export it as glTF 2.0", version)
	}
	size := int64(binary.LittleEndian.Uint32(content[8:]))
	if size > int64(len(content)) {
		return nil, nil, fmt.Errorf("the file is cut short at byte %d of the %d that its header gives", len(content), size)
	}
	chunks := map[string][]byte{}
	for at := int64(fileHeader); at+chunkHeader <= size; {
		end := at + chunkHeader + int64(binary.LittleEndian.Uint32(content[at:]))
		if end > size {
			return nil, nil, fmt.Errorf("byte %d: the chunk ends at byte %d, and the file at %d", at, end, size)
		}
		if kind := string(content[at+4 : at+chunkHeader]); chunks[kind] == nil {
			chunks[kind] = content[at+chunkHeader : end]
		}
		at = end
	}
	if chunks["JSON"] == nil {
		return nil, nil, fmt.Errorf("byte %d: the GLB has no JSON chunk", fileHeader)
	}
	// Some exporters pad the text with zeros in place of spaces.
	return bytes.TrimRight(chunks["JSON"], "\x00"), chunks["BIN\x00"], nil
}

func (d *document) decode(text []byte) error {
	if err := json.Unmarshal(text, &d.root); err != nil {
		return reword("the file", err)
	}
	asset, _ := d.root["asset"].(map[string]any)
	if asset["version"] == nil {
		return errors.New("asset.version is missing, so this is not a glTF file")
	}
	if version := fmt.Sprint(asset["version"]); version != "2" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("asset.version is %.20q; export the level as glTF 2.0", version)
	}
	return cmp.Or(
		d.checkExtensions(),
		convert("scene", d.root["scene"], &d.Scene),
		decodeList(d, "scenes", &d.Scenes),
		decodeList(d, "nodes", &d.Nodes),
		decodeList(d, "meshes", &d.Meshes),
		decodeList(d, "skins", &d.Skins),
		decodeList(d, "accessors", &d.Accessors),
		decodeList(d, "bufferViews", &d.BufferViews),
		decodeList(d, "buffers", &d.Buffers))
}

func (d *document) checkExtensions() error {
	if err := convert("extensionsRequired", d.root["extensionsRequired"], &d.ExtensionsRequired); err != nil {
		return err
	}
	for i, name := range d.ExtensionsRequired {
		place := fmt.Sprintf("extensionsRequired[%d]", i)
		if name == draco || slices.Contains(meshopt, name) {
			return errCompressed(place, name)
		}
		if !slices.ContainsFunc(harmlessExtensions, func(part string) bool { return strings.Contains(name, part) }) {
			return fmt.Errorf("%s: %.60q is unknown and may change the geometry; export the level without it", place, name)
		}
	}
	return nil
}

// convert decodes one value of the parsed JSON. Going through a second encoding turns 3.0, which
// glTF allows for an integer, into the 3 that Go asks for.
func convert(place string, value, target any) error {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, target)
	}
	if err != nil {
		return reword(place, err)
	}
	return nil
}

func decodeList[T any](d *document, list string, items *[]*T) (err error) {
	values, ok := d.root[list].([]any)
	if !ok && d.root[list] != nil {
		return fmt.Errorf("%s is not a list", list)
	}
	*items = make([]*T, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		(*items)[i], err = decodeItem[T](d, list, i, list)
	}
	return err
}

// decodeItem decodes one item of a list of the file, whose index stands at a place.
func decodeItem[T any](d *document, list string, index int, place string) (*T, error) {
	values, _ := d.root[list].([]any)
	value, err := lookUp(values, list, index, place)
	if err != nil {
		return nil, err
	}
	item, place := new(T), fmt.Sprintf("%s[%d]", list, index)
	for _, c := range choices[list] {
		err = cmp.Or(err, checkChoice(place, value, c.path, c.allowed))
	}
	return item, cmp.Or(err, convert(place, value, item))
}

// checkChoice follows a path, in which * is each item of a list.
func checkChoice(place string, value any, path, allowed string) (err error) {
	step, rest, _ := strings.Cut(path, ".")
	switch object, isObject := value.(map[string]any); {
	case step == "*":
		items, _ := value.([]any)
		for i, item := range items {
			if item == nil {
				return fmt.Errorf("%s[%d] is null", place, i)
			}
			err = cmp.Or(err, checkChoice(fmt.Sprintf("%s[%d]", place, i), item, rest, allowed))
		}
	case step != "" && isObject:
		return checkChoice(place+"."+step, object[step], rest, allowed)
	case step == "" && value != nil && !slices.Contains(strings.Fields(allowed), fmt.Sprint(value)):
		text, _ := json.Marshal(value) // It came from JSON.
		return fmt.Errorf("%s is %.40s; glTF has %s", place, text, strings.ReplaceAll(allowed, " ", ", "))
	}
	return err
}

// reword keeps the names of Go's types out of a message.
func reword(place string, err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return fmt.Errorf("%s: %.100q", place, err.Error())
	}
	if mismatch.Field != "" {
		place += "." + strings.Join(strings.Fields(mismatch.Field), " ")
	}
	return fmt.Errorf("%s holds the wrong kind of value (%.40s)", place, mismatch.Value)
}

// lookUp follows the index that stands at a place.
func lookUp[T any](items []T, list string, index int, place string) (item T, err error) {
	if index < 0 || index >= len(items) {
		return item, fmt.Errorf("%s is %d, and the file has %d %s", place, index, len(items), list)
	}
	return items[index], nil
}
