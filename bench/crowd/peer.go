package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
	"seeway/tools/picture"
	"seeway/tools/scenario"
)

// piped is a crowd in another process, which detour/serve.h describes.
type piped struct {
	to   io.Writer
	from io.Reader
}

// send writes once, so that the other process wakes once.
func (p piped) send(values ...any) (err error) {
	var message []byte
	for _, value := range values {
		if message, err = binary.Append(message, binary.NativeEndian, value); err != nil {
			return err
		}
	}
	_, err = p.to.Write(message)
	return err
}

func (p piped) SetWalls(walls []avoid.Wall) error { return p.send(uint32(len(walls)), walls) }

func (p piped) Step(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
	if err := p.send(dt, uint32(len(agents)), agents); err != nil {
		return err
	}
	return binary.Read(p.from, binary.NativeEndian, motions)
}

func playDetour(peer string, s *scenario.Scenario, rate float64) (scenario.Figures, error) {
	process := exec.Command(peer, "--serve")
	process.Stderr = os.Stderr
	to, toErr := process.StdinPipe()
	from, fromErr := process.StdoutPipe()
	if err := errors.Join(toErr, fromErr, process.Start()); err != nil {
		return scenario.Figures{}, fmt.Errorf("%w; ./build.sh bench builds it", err)
	}
	figures, err := s.Play(scenario.Options{Rate: rate, Crowd: piped{to, from}})
	return figures, errors.Join(err, to.Close(), process.Wait())
}

func plotCosts(peer, path string) error {
	process := exec.Command(peer, "--sizes")
	process.Stderr = os.Stderr
	lines, err := process.Output()
	if err != nil {
		return err
	}
	ours, peers := picture.Curve{Name: "Seeway"}, picture.Curve{Name: "DetourCrowd, which holds up to 16,383"}
	fmt.Println("| Agents | Seeway, µs | DetourCrowd, µs |\n| --- | --- | --- |")
	for line := range strings.Lines(string(lines)) {
		var agents, own, other float64
		if _, err := fmt.Sscan(line, &agents, &own, &other); err != nil {
			return err
		}
		ours.Points = append(ours.Points, mgl64.Vec2{agents, own})
		cell := ""
		if other > 0 {
			peers.Points, cell = append(peers.Points, mgl64.Vec2{agents, other}), fmt.Sprintf("%.2f", other)
		}
		fmt.Printf("| %.0f | %.2f | %s |\n", agents, own, cell)
	}
	return writePNG(path, picture.Costs("Microseconds for each agent and step, on one thread", "agents", ours, peers))
}
