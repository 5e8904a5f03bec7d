package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressSteps = 1000

// progress is a bar on standard error where that is a terminal, and nothing elsewhere.
// A bar that cannot be drawn is no reason to stop, so its errors are dropped.
type progress struct {
	bar   *progressbar.ProgressBar
	stage string
}

// show starts a new bar for each stage of the work.
func (p *progress) show(stage string, share float64) {
	if stage != p.stage {
		p.clear()
		if p.stage = stage; term.IsTerminal(int(os.Stderr.Fd())) {
			p.bar = progressbar.NewOptions(progressSteps,
				progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(stage),
				progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false),
				progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
			_ = p.bar.Set(max(int(share*progressSteps), 1))
			_ = p.bar.RenderBlank()
		}
	}
	if p.bar != nil {
		_ = p.bar.Set(min(int(share*progressSteps), progressSteps-1))
	}
}

// clear takes the bar off the screen, before anything else is printed.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	*p = progress{}
}
