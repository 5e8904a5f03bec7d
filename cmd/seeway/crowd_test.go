package main

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type crowdResult struct {
	Scenario, GIF             string
	Agents, Steps             int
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
