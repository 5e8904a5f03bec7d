package core

// Schedule says whose turn it is when Batch.MaxRays cannot serve every observer. The package
// awareness has one. A context calls it on a goroutine of its own, in the order of the batches.
type Schedule interface {
	// Serve calls try with the index of one observer after another, each at most once, until it
	// returns false or none is left. Those for which it returned true are served by this batch.
	Serve(observers []Observer, try func(index int) bool)
}
