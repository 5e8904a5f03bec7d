package main

import (
	"bytes"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type crowdResult struct {
	Scenario, GIF string
	Agents, Steps int
	Explained     struct {
		Agent   int
		Seconds float64
		PNG     string
	}
	Arrived                   bool
	Overlap, Samples, Seconds float64
}

func TestABuiltinScenarioGivesFiguresAndAGIF(t *testing.T) {
	f := newFolder(t)
	output := f.succeed("crowd", "head-on")
	if !regexp.MustCompile(`(?s)arrived +all.*overlap.*head-on\.gif`).MatchString(output) {
		t.Errorf("got %q", output)
	}
	animation, err := gif.DecodeAll(f.read("head-on.gif"))
	f.check(err)
	// Ten metres at 1.5 m/s, with a frame for each step.
	if frames := animation.Image; len(frames) < 130 || len(frames) > 200 || bytes.Equal(frames[0].Pix, frames[60].Pix) {
		t.Errorf("there are %d frames", len(frames))
	}
}

func TestAChoiceIsDrawnWithTheGridBesideTheRings(t *testing.T) {
	f := newFolder(t)
	var chosen, asked crowdResult
	f.decode(&chosen, strings.Fields("crowd head-on --no-gif --explain why.png")...)
	f.decode(&asked, strings.Fields("crowd head-on --no-gif --explain why.png --agent 1 --at 2.62")...)
	// They are 10 m apart at 1.5 m/s each, and look 2 m ahead.
	if at := chosen.Explained.Seconds; at < 2.3 || at > 3.5 || asked.Explained.Agent != 1 || asked.Explained.Seconds != 2.6 {
		t.Errorf("got %+v and %+v", chosen.Explained, asked.Explained)
	}
	drawn, err := png.Decode(f.read(asked.Explained.PNG))
	f.check(err)
	var inked [3]int // By panel.
	for pixel := range 1260 * 400 {
		if r, _, _, _ := drawn.At(pixel%1260, 84+pixel/1260).RGBA(); r < 0xf000 {
			inked[pixel%1260/420]++
		}
	}
	if inked[0] < 1000 || inked[2] < 1000 || inked[1] < 5*inked[2] {
		t.Errorf("the panels have %v coloured pixels", inked)
	}
}

func TestFlagsReachTheCrowd(t *testing.T) {
	f := newFolder(t)
	play := func(flags string) (result crowdResult) {
		f.decode(&result, strings.Fields("crowd circle-5 --no-gif "+flags)...)
		return result
	}
	plain := play("")
	if files, _ := filepath.Glob(filepath.Join(f.path, "*.gif")); !plain.Arrived || plain.Agents != 5 || len(files) > 0 {
		t.Errorf("got %+v and %v", plain, files)
	}
	if grid := play("--sampler grid"); grid.Samples < 5*plain.Samples {
		t.Errorf("the grid gave %+v", grid)
	}
	if slow := play("--rate 4"); float64(slow.Steps) != 4*slow.Seconds {
		t.Errorf("4 steps a second gave %+v", slow)
	}
	if play("--seed 7") == plain || play("--threads 1") != plain {
		t.Error("the seed must change a run, and the threads must not")
	}
}

func TestTheManualsScenarioPlays(t *testing.T) {
	f := newFolder(t)
	manual, err := os.ReadFile("../../docs/cli.md")
	f.check(err)
	f.write("salle à <b>.json", string(regexp.MustCompile("(?s)```json\n(\\{\\s*\"format_version\".*?)```").FindSubmatch(manual)[1]))
	var result crowdResult
	if f.decode(&result, "crowd", "salle à <b>.json"); !result.Arrived || result.Scenario != "salle à <b>" || result.Agents != 3 {
		t.Errorf("got %+v", result)
	}
	_, err = gif.DecodeAll(f.read(result.GIF))
	f.check(err)
}

func TestACrowdThatDoesNotArriveIsAResult(t *testing.T) {
	f := newFolder(t)
	f.write("late.json", `{"format_version": 1, "time_limit": 1, "agents": [{"position": [0, 0], "waypoints": [[9, 0]]}]}`)
	var result crowdResult
	if f.decode(&result, "crowd", "late.json", "--gif", "films/late.gif"); result.Arrived || result.Steps != 20 {
		t.Errorf("got %+v", result)
	}
}

// Two rooms with a bridge between them, and a deck over the first that nothing leads to.
const rooms = `v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 2 3 4
v 20 0 0\nv 30 0 0\nv 30 0 10\nv 20 0 10\nf 5 6 7 8
v 10 0 7\nv 20 0 7\nv 20 0 9\nv 10 0 9\nf 9 10 11 12
v 0 3 0\nv 10 3 0\nv 10 3 10\nv 0 3 10\nf 13 14 15 16
`

func TestAgentsCrossANavmeshToTheirOwnGoalsOrToOne(t *testing.T) {
	f := newFolder(t)
	f.write("rooms.obj", strings.ReplaceAll(rooms, `\n`, "\n"))
	for _, flags := range []string{"", "--goal 28,0,2 --no-gif --rate 10"} {
		var result crowdResult
		if f.decode(&result, strings.Fields("crowd rooms.obj --agents 30 "+flags)...); !result.Arrived || result.Agents != 30 || result.Overlap > 0.05 || result.Seconds < 7 {
			t.Errorf("with %q it gives %+v", flags, result)
		}
	}
	if film, err := gif.DecodeAll(f.read("rooms.gif")); err != nil || len(film.Image) < 100 {
		t.Errorf("the GIF is too short, or gives %v", err)
	}
	for flags, words := range map[string]string{
		"rooms.obj --agents 5000": "room for only", "rooms.obj --goal 50,0,0": "only 0 of 100", "rooms.obj --agents 0": "--agents is 0", "doorway --agents 5": "for a navmesh",
	} {
		if _, message, status := f.run(strings.Fields("crowd " + flags)...); status == 0 || !strings.Contains(message, words) {
			t.Errorf("%s gives %d and %q", flags, status, message)
		}
	}
}
