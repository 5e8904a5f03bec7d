package main

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"seeway/avoid"
	"seeway/core"
	"seeway/internal/workers"
)

const statusOK, statusInternal = 0, -7

// enter makes a call as the C wrappers do, with function in place of the one that it names.
func enter(t *testing.T, function func(*call) error, c call) (status int, message string) {
	t.Helper()
	right := functions[c.function]
	defer func() { functions[c.function] = right }()
	functions[c.function] = function

	var text [4096]byte
	*(**byte)(unsafe.Pointer(&c.message)) = &text[0]
	goServe(&c)
	goStartWork()
	return int(c.status), strings.TrimRight(string(text[:]), "\x00")
}

func handleOf(t *testing.T, value any, owner *context) (handle uint64) {
	t.Helper()
	if err := issue(&call{out: unsafe.Pointer(&handle)}, value, owner); err != nil {
		t.Fatal(err)
	}
	return handle
}

func naming(handle, subject uint64) (c call) {
	*(*uint64)(&c.handle), *(*uint64)(&c.subject) = handle, subject
	return c
}

func TestAPanicInACallIsAnInternalErrorAndFreesItsHandle(t *testing.T) {
	broken, bytes := &crowd{}, [3]uint64{}
	c := naming(handleOf(t, broken, nil), 0)
	c.out = unsafe.Pointer(&bytes)
	if status, message := enter(t, withCrowd(crowdSave), c); status != statusInternal || !strings.Contains(message, "nil pointer") {
		t.Fatalf("status %d: %s", status, message)
	}
	broken.Crowd, _ = avoid.NewCrowd(avoid.Options{})
	c.in = unsafe.Pointer(&[3]uint64{})
	if status, message := enter(t, withCrowd(wallsSet), c); status != statusOK {
		t.Fatalf("the next call gave %d: %s", status, message)
	}
}

func TestAPanicOnAWorkerIsAnInternalError(t *testing.T) {
	if threads, _ := workers.Threads(0); threads < 2 {
		t.Skipf("there are no workers on %d core", runtime.NumCPU())
	}
	for range 2 { // The worker is still there the second time.
		status, message := enter(t, func(*call) error {
			var both sync.WaitGroup
			both.Add(2)
			return new(workers.Loop).Run(2, 2, func(thread, _ int) {
				both.Done()
				if both.Wait(); thread != 0 {
					panic("on a worker")
				}
			})
		}, call{})
		if status != statusInternal || !strings.Contains(message, "on a worker") {
			t.Fatalf("status %d: %s", status, message)
		}
	}
}

type brokenSchedule struct{}

func (brokenSchedule) Serve([]core.Observer, func(int) bool) { panic("in a batch") }

func TestAPanicInABatchIsThePollsInternalErrorAndTheNextBatchIsAnswered(t *testing.T) {
	world, err := core.NewContext(core.Options{Backend: core.BackendCPU})
	if err != nil {
		t.Fatal(err)
	}
	defer world.Close()
	ctx := &context{Context: world, owned: map[uint64]struct{}{}}
	handle := handleOf(t, ctx, nil)
	poll := func(schedule core.Schedule) (int, string) {
		ticket, err := world.Submit(core.Batch{Observers: []core.Observer{{Forward: [3]float32{1}}}, Schedule: schedule, MaxRays: 1})
		if err != nil {
			t.Fatal(err)
		}
		goStartWork() // As a partner does after a submit.
		if err := ticket.Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
		const sizeOfResults = 112
		c := naming(handle, handleOf(t, ticket, ctx))
		c.out = unsafe.Pointer(&[sizeOfResults / 8]uint64{sizeOfResults})
		return enter(t, withTicket(perceptionPoll), c)
	}
	if status, message := poll(brokenSchedule{}); status != statusInternal || !strings.Contains(message, "in a batch") {
		t.Fatalf("status %d: %s", status, message)
	}
	if status, message := poll(nil); status != statusOK {
		t.Fatalf("the next batch gave %d: %s", status, message)
	}
}
