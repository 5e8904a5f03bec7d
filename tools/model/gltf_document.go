package model

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"seeway/tools/textfile"
)

// document holds the parts of a glTF that place triangles. Materials, images and animations are
// decoded only where they bear on the answer, so no fault in the others keeps a level from loading.
//
// The schema is package gltf's. Its decoder and readers are not used: they name no place, panic on
// some wrong offsets, and refuse side files in a parent folder.
type document struct {
	root      map[string]any
	scenes    []gltf.Scene
	nodes     []gltf.Node
	meshes    []mesh
	skins     []gltf.Skin
	accessors []accessor
	views     []gltf.BufferView
	buffers   []gltf.Buffer

	binaryChunk  []byte
	readSideFile func(name string) ([]byte, error)
	opened       map[int]*rows

	opaque     bool
	materials  map[int]*material
	images     map[int]*image.Alpha
	texelsLeft int
}

type mesh struct {
	Primitives []primitive `json:"primitives"`
	Weights    []float64   `json:"weights"`
}

// primitive and accessor keep their enumerations as numbers, where package gltf would turn an
// unknown one into the default.
type primitive struct {
	gltf.Primitive
	Mode *int `json:"mode"`
}

type accessor struct {
	gltf.Accessor
	ComponentType int `json:"componentType"`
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
	return fmt.Errorf("%s: the mesh is compressed with %s; export it again without compression", place, extension)
}

// readDocument takes either JSON or a GLB, as viewers do whatever the file's name.
func readDocument(path string, content []byte) (*document, error) {
	d := &document{opened: map[int]*rows{}, materials: map[int]*material{}, images: map[int]*image.Alpha{}, texelsLeft: maxTexels}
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
	var asset struct {
		Version any `json:"version"`
	}
	if err := convert("asset", d.root["asset"], &asset); err != nil {
		return err
	}
	if asset.Version == nil {
		return errors.New("asset.version is missing, so this is not a glTF file")
	}
	if version := fmt.Sprint(asset.Version); version != "2" && !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("asset.version is %.20q; export the level as glTF 2.0", version)
	}
	for _, err := range []error{
		d.checkExtensions(),
		convertList(d.root, "scenes", &d.scenes),
		convertList(d.root, "nodes", &d.nodes),
		convertList(d.root, "meshes", &d.meshes),
		convertList(d.root, "skins", &d.skins),
		convertList(d.root, "accessors", &d.accessors),
		convertList(d.root, "bufferViews", &d.views),
		convertList(d.root, "buffers", &d.buffers),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *document) checkExtensions() error {
	var required []string
	if err := convertList(d.root, "extensionsRequired", &required); err != nil {
		return err
	}
	for i, name := range required {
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

func convertList[T any](root map[string]any, name string, items *[]T) error {
	values, ok := root[name].([]any)
	if !ok && root[name] != nil {
		return fmt.Errorf("%s is not a list", name)
	}
	*items = make([]T, len(values))
	for i, value := range values {
		if err := convert(fmt.Sprintf("%s[%d]", name, i), value, &(*items)[i]); err != nil {
			return err
		}
	}
	return nil
}

// item decodes one item of a list of the file, whose index stands at a place.
func (d *document) item(list string, index int, place string, target any) error {
	values, _ := d.root[list].([]any)
	value, err := lookUp(values, list, index, place)
	if err != nil {
		return err
	}
	return convert(fmt.Sprintf("%s[%d]", list, index), *value, target)
}

// reword keeps the names of Go's types out of a message.
func reword(place string, err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return fmt.Errorf("%s: %.100q", place, err.Error())
	}
	if field := strings.NewReplacer("Primitive.", "", "Accessor.", "").Replace(mismatch.Field); field != "" {
		place += "." + strings.Join(strings.Fields(field), " ")
	}
	return fmt.Errorf("%s holds the wrong kind of value (%.40s)", place, mismatch.Value)
}

// lookUp follows the index that stands at a place.
func lookUp[T any](items []T, list string, index int, place string) (*T, error) {
	if index < 0 || index >= len(items) {
		return nil, fmt.Errorf("%s is %d, and the file has %d %s", place, index, len(items), list)
	}
	return &items[index], nil
}
