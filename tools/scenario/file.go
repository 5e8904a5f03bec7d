package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/textfile"
)

// formatVersion is the newest version of scenario files.
const formatVersion = 1

// The limits of a scenario file.
const (
	maxFileBytes  = 64 << 20
	maxAgents     = 100_000
	maxWalls      = 10_000
	maxWaypoints  = 1000
	maxTimeLimit  = 3600
	maxCoordinate = 100_000 // Out here float32 is down to steps of 8 mm.
)

// Load reads a scenario file. An error is one line that names the file, the place and the cause.
func Load(path string) (*Scenario, error) {
	content, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return parse(path, content)
}

func parse(path string, content []byte) (*Scenario, error) {
	text, err := textfile.UTF8(content)
	if err != nil {
		return nil, textfile.Named(path, err)
	}
	if err := textfile.CheckJSON(path, text); err != nil {
		return nil, err
	}
	// The version comes first wherever it stands, since a newer file may have fields that are unknown here.
	var head struct {
		Version float64 `json:"format_version"`
	}
	if json.Unmarshal(text, &head) == nil && head.Version > formatVersion {
		return nil, fmt.Errorf("%s: format_version is %g, and this Seeway reads up to %d; use a newer one",
			path, head.Version, formatVersion)
	}
	r := &reader{path: path, text: text, tokens: json.NewDecoder(bytes.NewReader(text))}
	r.tokens.UseNumber()
	return r.scenario()
}

// reader walks valid JSON token by token. Unmarshal would name no line for an unknown field, and
// would let a repeated field, a null or a third coordinate pass in silence.
type reader struct {
	path   string
	text   []byte
	tokens *json.Decoder
}

// A value reads the next JSON value, which messages call by the given place.
type value func(place string) error

func (r *reader) scenario() (*Scenario, error) {
	s := &Scenario{Name: strings.TrimSuffix(filepath.Base(r.path), filepath.Ext(r.path)), OnArrival: Leave}
	err := r.object("", []string{"format_version", "agents"}, map[string]value{
		"format_version": r.number(new(float64), 1, formatVersion),
		"on_arrival":     r.arrival(&s.OnArrival),
		"time_limit":     r.number(&s.TimeLimit, 0.1, maxTimeLimit),
		"walls":          list(r, &s.Walls, maxWalls, r.wall),
		"agents":         list(r, &s.Agents, maxAgents, r.agent),
	})
	switch {
	case err != nil:
		return nil, err
	case len(s.Agents) == 0:
		return nil, fmt.Errorf("%s: agents is empty; a scenario needs at least one", r.path)
	case s.TimeLimit == 0:
		s.TimeLimit = min(s.ampleTime(), maxTimeLimit)
	}
	return s, nil
}

func (r *reader) wall(wall *Wall) value {
	return func(place string) error {
		return r.object(place, []string{"from", "to"}, map[string]value{"from": r.point(&wall.From), "to": r.point(&wall.To)})
	}
}

func (r *reader) agent(agent *Agent) value {
	return func(place string) error {
		*agent = newAgent()
		err := r.object(place, []string{"position"}, map[string]value{
			"position":         r.point(&agent.Position),
			"waypoints":        list(r, &agent.Waypoints, maxWaypoints, r.point),
			"radius":           r.number(&agent.Radius, 0.001, 1000),
			"max_speed":        r.number(&agent.MaxSpeed, 0, 1000),
			"max_acceleration": r.number(&agent.MaxAcceleration, 0.001, 1e6),
			"priority":         r.number(&agent.Priority, -1e6, 1e6),
			"arrival_radius":   r.number(&agent.ArrivalRadius, 0.001, maxCoordinate),
		})
		if err == nil && agent.MaxSpeed == 0 && len(agent.Waypoints) > 0 {
			return r.errorf("%s has waypoints and a max_speed of 0, so it can never arrive", place)
		}
		if agent.ArrivalRadius == 0 {
			agent.ArrivalRadius = agent.Radius
		}
		return err
	}
}

func (r *reader) arrival(arrival *Arrival) value {
	return func(place string) error {
		token := r.next()
		word, _ := token.(string)
		if *arrival = Arrival(word); !slices.Contains([]Arrival{Leave, Stand, Settle}, *arrival) {
			return r.wrong(place, token, fmt.Sprintf("%q, %q or %q", Leave, Stand, Settle))
		}
		return nil
	}
}

func (r *reader) point(point *mgl64.Vec2) value {
	return func(place string) error {
		var coordinates []float64
		coordinate := func(x *float64) value { return r.number(x, -maxCoordinate, maxCoordinate) }
		if err := list(r, &coordinates, maxWaypoints, coordinate)(place); err != nil {
			return err
		}
		if len(coordinates) != len(point) {
			return r.errorf("%s has %d numbers; a point is [x, y] on the ground", place, len(coordinates))
		}
		*point = mgl64.Vec2(coordinates)
		return nil
	}
}

func (r *reader) number(x *float64, least, most float64) value {
	return func(place string) (err error) {
		token := r.next()
		digits, _ := token.(json.Number)
		if *x, err = digits.Float64(); err == nil && *x >= least && *x <= most {
			return nil
		}
		plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
		if least == most {
			return r.wrong(place, token, "the number "+plain(least))
		}
		return r.wrong(place, token, "a number from "+plain(least)+" to "+plain(most))
	}
}

func list[T any](r *reader, items *[]T, limit int, item func(*T) value) value {
	return func(place string) error {
		if token := r.next(); token != json.Delim('[') {
			return r.wrong(place, token, "a list in [ ]")
		}
		for i := 0; r.tokens.More(); i++ {
			if i == limit {
				return r.errorf("%s has more than the limit of %d items", place, limit)
			}
			*items = append(*items, *new(T))
			if err := item(&(*items)[i])(place + "[" + strconv.Itoa(i) + "]"); err != nil {
				return err
			}
		}
		r.next()
		return nil
	}
}

func (r *reader) object(place string, required []string, fields map[string]value) error {
	prefix := place + "."
	if place == "" {
		place, prefix = "the scenario", ""
	}
	if token := r.next(); token != json.Delim('{') {
		return r.wrong(place, token, "an object in { }")
	}
	var seen []string
	for r.tokens.More() {
		name, _ := r.next().(string)
		field, known := fields[name]
		if !known {
			return r.errorf("%s has the unknown field %.40q; the fields are %s",
				place, name, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if slices.Contains(seen, name) {
			return r.errorf("%s has the field %q twice", place, name)
		}
		seen = append(seen, name)
		if err := field(prefix + name); err != nil {
			return err
		}
	}
	r.next()
	for _, name := range required {
		if !slices.Contains(seen, name) {
			return r.errorf("%s needs the field %q", place, name)
		}
	}
	return nil
}

// next cannot fail, since the text is valid JSON and numbers stay unconverted.
func (r *reader) next() json.Token {
	token, _ := r.tokens.Token()
	return token
}

func (r *reader) wrong(place string, token json.Token, wanted string) error {
	found := fmt.Sprintf("%.40s", fmt.Sprint(token))
	switch token {
	case nil:
		found = "null"
	case json.Delim('['):
		found = "a list"
	case json.Delim('{'):
		found = "an object"
	}
	if text, ok := token.(string); ok {
		found = fmt.Sprintf("the text %.40q", text)
	}
	return r.errorf("%s is %s; it must be %s", place, found, wanted)
}

func (r *reader) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", r.path, textfile.Line(r.text, r.tokens.InputOffset()), fmt.Sprintf(format, args...))
}
