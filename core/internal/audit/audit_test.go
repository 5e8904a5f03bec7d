package audit

import (
	"errors"
	"math"
	"testing"

	"seeway/core/internal/cpu"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/vector"
)

func answerFullScene(t *testing.T) (*plan.Plan, plan.Answers) {
	t.Helper()
	var world scene.Scene
	var p plan.Plan
	var reach plan.Reach
	var a plan.Answers
	plainScene(&world)
	batch, stage := fullScene(&world), scene.NewStage(vector.Scalar)
	reach.Set(&batch)
	stage.Apply(world.Take())
	snapshot, err := stage.Snapshot(t.Context(), &reach)
	if err := errors.Join(err, p.Make(t.Context(), snapshot, batch)); err != nil {
		t.Fatal(err)
	}
	a.Reset(&p)
	if _, err := cpu.New(1, vector.Scalar).Finish(t.Context(), &p, &a, nil); err != nil {
		t.Fatal(err)
	}
	return &p, a
}

func TestTheSelfTestHasEveryKindOfWorkPartlyHiddenAndPasses(t *testing.T) {
	p, a := answerFullScene(t)
	partly, outfits := map[plan.Kind]int{}, 0
	for i, patch := range p.Patches {
		if tally := &a.Tallies[i]; tally.Light() > 0.05 && (tally.Visible < tally.Silhouette || patch.Kind == plan.AroundPlace) || a.Estimates[i].Light > 0 && a.Estimates[i].Fraction < 0.9 {
			partly[patch.Kind]++
		}
		if p.OutfitOf(append(patch.Parts, &scene.Placed{})[0]) != nil && patch.Figure != nil && patch.Figure.HasSeveralOutfits() {
			outfits++
		}
	}
	if err := Rehearse(); err != nil || min(partly[plan.OnBody], partly[plan.OnPlace], partly[plan.AroundPlace], partly[plan.OnFigure], outfits) < 2 {
		t.Fatalf("got %v, with %v partly hidden and %d looks at outfits", err, partly, outfits)
	}
}

func TestSpotChecksFindAnyOneWrongAnswerAndBlameNoRightOne(t *testing.T) {
	p, right := answerFullScene(t)
	backend := cpu.New(1, vector.Scalar)
	passes := func(from *plan.Answers) bool {
		var spots Spots
		for range 4 * spotShare {
			a := from.Clone()
			spots.Pick(p, &a)
			if _, err := backend.Finish(t.Context(), p, &a, nil); err != nil || !spots.Agree(&a) {
				return false
			}
		}
		return true
	}
	if !passes(&right) || !Possible(p, &right) {
		t.Fatal("the right answers were blamed")
	}
	for i := 0; i < len(p.Patches); i += 3 {
		wrong := right.Clone()
		wrong.Tallies[i].Silhouette += wrong.Tallies[i].Silhouette / 2
		if wrong.Estimates[i].Fraction += 0.3; passes(&wrong) {
			t.Errorf("patch %d was not found to be wrong", i)
		}
	}
	// One alone may have grazed an edge.
	for what, spoil := range map[string]func(a *plan.Answers, i int){
		"blockers":  func(a *plan.Answers, i int) { a.Hits[i].Blocked = !a.Hits[i].Blocked },
		"bodies":    func(a *plan.Answers, i int) { a.Hits[i].Body++ },
		"distances": func(a *plan.Answers, i int) { a.Hits[i].Distance *= 1.2 },
		"transmittances": func(a *plan.Answers, i int) {
			a.Hits[i].Transmittance = float32(math.Mod(float64(a.Hits[i].Transmittance)+0.5, 1))
		},
		"cells": func(a *plan.Answers, i int) { a.Cells[i] += 128 },
	} {
		wrong := right.Clone()
		spoil(&wrong, 5)
		if spoil(&wrong, 30); passes(&wrong) {
			t.Errorf("two %s were not found to be wrong", what)
		}
	}
}

func TestAnswersThatNoSceneCouldGiveAreImpossible(t *testing.T) {
	p, right := answerFullScene(t)
	for i, patch := range p.Patches {
		for _, spoil := range []func(*plan.Tally){
			func(t *plan.Tally) { t.Silhouette = patch.Samples() + 1 },
			func(t *plan.Tally) { t.See(patch.Samples(), patch.Right, patch.Top) },
			func(t *plan.Tally) { *t = plan.Tally{Silhouette: 1, Visible: 1} },
		} {
			wrong := right.Clone()
			spoil(&wrong.Tallies[i])
			if wrong.Estimates[i].Size = float32(math.NaN()); Possible(p, &wrong) {
				t.Errorf("patch %d passes as %+v", i, wrong.Tallies[i])
			}
		}
	}
	nan := float32(math.NaN())
	for _, hit := range []plan.Hit{{Distance: -1}, {Distance: nan}, {Distance: float32(math.Inf(1))}, {Transmittance: -1}, {Transmittance: 1.5}, {Transmittance: nan}} {
		wrong := right.Clone()
		if wrong.Hits[len(wrong.Hits)-1] = hit; Possible(p, &wrong) {
			t.Errorf("%+v passes", hit)
		}
	}
}
