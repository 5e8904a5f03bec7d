package scenario

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
)

const sample = `{
  "format_version": 1,
  "on_arrival": "stand",
  "walls": [{"from": [0, 1], "to": [0, 5]}],
  "agents": [
    {"position": [-3, 0], "waypoints": [[0, 0], [0, -4]], "radius": 0.5, "max_speed": 2},
    {"position": [2, 2], "priority": 1, "arrival_radius": 2, "max_acceleration": 4}
  ]
}`

func TestAFileIsReadHoweverItWasSaved(t *testing.T) {
	want := &Scenario{Name: "hall", OnArrival: Stand, TimeLimit: 30 + 3*3.5, Walls: []Wall{{at(0, 1), at(0, 5)}}, Agents: []Agent{
		{Position: at(-3, 0), Waypoints: []mgl64.Vec2{{0, 0}, {0, -4}}, Radius: 0.5, MaxSpeed: 2, MaxAcceleration: 8, ArrivalRadius: 0.5},
		{Position: at(2, 2), Radius: 0.3, MaxSpeed: 1.5, MaxAcceleration: 4, Priority: 1, ArrivalRadius: 2},
	}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), utf16} {
		if got, err := parse("maps/hall.json", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestAFaultyFileGetsItsPlaceAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"radius"`, `"raduis"`, `a.json:6: agents[0] has the unknown field "raduis"; the fields are arrival_radius,`},
		{`0.5`, `-1`, `a.json:6: agents[0].radius is -1; it must be a number from 0.001 to 1000`},
		{`0.5`, `"0.5"`, `a.json:6: agents[0].radius is the text "0.5"`},
		{`0.5`, `null`, `a.json:6: agents[0].radius is null`},
		{`0.5`, `1e999`, `a.json:6: agents[0].radius is 1e999`},
		{`0.5`, `0.5, "radius": 1`, `a.json:6: agents[0] has the field "radius" twice`},
		{`[2, 2]`, `[2, 0, 2]`, `a.json:7: agents[1].position has 3 numbers`},
		{`[[0, 0], [0, -4]]`, `[0, -4]`, `a.json:6: agents[0].waypoints[0] is 0; it must be a list`},
		{`"max_speed": 2`, `"max_speed": 0`, `a.json:6: agents[0] has waypoints and a max_speed of 0`},
		{`, "to": [0, 5]`, ``, `a.json:4: walls[0] needs the field "to"`},
		{`"stand"`, `"sit"`, `a.json:3: on_arrival is the text "sit"; it must be "leave", "stand" or "settle"`},
		{`"format_version": 1,`, ``, `a.json:9: the scenario needs the field "format_version"`},
		{`"format_version": 1`, `"doors": [], "format_version": 2`, `a.json: format_version is 2, and this Seeway reads up to 1`},
		{`4}`, `4},`, `a.json:8: not valid JSON`},
		{"]\n}", "", `a.json:8: not valid JSON: unexpected end`},
		{sample, `[]`, `a.json:1: the scenario is a list`},
		{sample, `{"format_version": 1, "agents": []}`, `a.json: agents is empty`},
		{sample, ``, `a.json: the file is empty`},
	} {
		_, err := parse("a.json", []byte(strings.Replace(sample, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, content []byte) {
		s, err := parse("a.json", content)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.json:") || strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("the message is %q", err)
			}
		} else if !(s.TimeLimit > 0 && s.TimeLimit <= maxTimeLimit) || len(s.Agents) == 0 {
			t.Fatalf("accepted %+v", s)
		}
	})
}
