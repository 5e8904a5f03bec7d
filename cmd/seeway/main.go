// Seeway tries sight and crowds from the command line. docs/cli.md is its manual.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"seeway/internal/fault"
	"seeway/tools/scenario"
)

// The exit statuses of a failure.
const (
	statusFailed = 1
	statusUsage  = 2
)

// build.sh sets it from the header.
var version = "unreleased"

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Demo     demoCommand     `cmd:"" help:"Draw guards who look for a player, one who notices it sneak past, and a crowd. Needs no files and no GPU."`
	See      seeCommand      `cmd:"" help:"Measure how much of a target an eye sees in a level."`
	Exposure exposureCommand `cmd:"" help:"Draw a heat map of where guards would see a person, on every floor of a level."`
	Crowd    crowdCommand    `cmd:"" help:"Play a crowd scenario, and give its figures and a GIF."`
	Check    checkCommand    `cmd:"" help:"Compare this machine's GPU with its CPU, time both, and print a report."`
	Info     infoCommand     `cmd:"" help:"Name the adapter and the vector path."`
}

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	status, message := statusFailed, strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(err.Error())
	if _, misused := errors.AsType[*kong.ParseError](err); misused {
		status, message = statusUsage, message+" (--help shows the usage)"
	}
	fmt.Fprintln(os.Stderr, "seeway:", message)
	os.Exit(status)
}

func run(args []string) (err error) {
	defer fault.Recover(&err)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := newParser().Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}

func newParser() *kong.Kong {
	return kong.Must(&commands{}, kong.Name("seeway"),
		kong.Description("What game characters see, and how they walk past each other."),
		kong.Vars{"scenarios": strings.Join(scenario.Names(), ", "), "version": version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}
