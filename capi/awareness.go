package main

import (
	"seeway/core"
	"seeway/internal/fault"
)

type aware struct{}

var errNoAwareness = fault.Unsupported("the call", "awareness")

func withAwareness(function func(*call, *aware) error) func(*call) error {
	return func(c *call) error { return function(c, nil) }
}

// findSchedule returns what a batch's awareness stands for.
func findSchedule(uint64, *context) (core.Schedule, error) { return nil, errNoAwareness }

func awarenessCreate(*call, *context) error { return errNoAwareness }
func awarenessDestroy(*call, *aware) error  { return errNoAwareness }
func awarenessUpdate(*call, *aware) error   { return errNoAwareness }
func awarenessMemories(*call, *aware) error { return errNoAwareness }
func awarenessRemove(*call, *aware) error   { return errNoAwareness }
func awarenessSave(*call, *aware) error     { return errNoAwareness }
func awarenessLoad(*call, *aware) error     { return errNoAwareness }
