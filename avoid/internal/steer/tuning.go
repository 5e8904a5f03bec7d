package steer

import "seeway/avoid/internal/kernel"

// Lengths are in the agent's own radii and speeds in its own top speed wherever they can be, so
// that a crowd of mice behaves as one of people does. Any change here changes the bits of a step.

// What is near.
const (
	leastRange   = 2.0  // m. Farther swerves sooner, and searches more.
	lookAhead    = 1.33 // s at top speed, where that is farther.
	behindFactor = 1.6  // On the gap to those behind. More leaves more of the list for those ahead.
	bodySeconds  = 0.25 // s. Who takes longer to go its radius looks ahead, and waits, that much longer.
	leadFactor   = 2.0  // On the time to brake or to step aside. More starts sooner, and stirs more of a crowd.
	closeGap     = 0.5  // Radii: it touches another, or is at its goal. More settles a group sooner, and looser.
	nearGap      = 2.5  // Radii: a corner, a goal or a settled fellow is near. More keeps a jostled group at rest, and looser.
)

// Progress, which is the speed along the preferred velocity over its length. Lag is what it lacks of 1.
const (
	progressSeconds = 0.5  // s of smoothing. Shorter reacts sooner, and to every jostle.
	easyLag         = 0.15 // From here on it bears right of oncoming walkers. Less tips a free pair to the wrong side.
	heldUpLag       = 0.5  // From here on it claims its way, and may settle. Less is pushier, and costs more.
	stallLag        = 0.8  // From here on it has stalled. Less reports a slow queue as blocked.
	blockedAfter    = 1.2  // s of stall. Sooner has the game look for paths that it does not need.
	longStall       = 8.0  // s of stall after which it settles however loosely, or backs out of a passage. Sooner gives up on a slow queue.
)

// Right of way.
const (
	sameFlow       = 0.5  // The cosine above which two head one way; below its negative they are opposed. Less queues more.
	closingSeconds = 0.1  // s in which it may close the gap to a peer who has the way. More keeps a queue loose, and churning.
	yieldSeconds   = 0.7  // s for which it keeps clear of a wall, or of a higher priority. More shuns doors.
	patience       = 0.85 // The share of its speed that it gives up at a full lag, behind others. Less edges round a queue.
	keepRight      = 1.5  // The tangent of its turn from oncoming walkers, for each unit of lag. More forms lanes, and detours.
	packing        = 0.45 // The share of the disc round a goal that those there must fill. More is tighter, after more shoving.
	longestScatter = 10.0 // s. Longer parts a larger pile at once, and keeps it longer from its paths.
)

// Sampling.
const (
	horizon       = 4.0  // s. Longer swerves sooner, and is more timid in a crowd.
	flowSpread    = 0.05 // The difference in heading or velocity at which a fellow counts in full. More bumps into a slowing leader.
	cushion       = 0.08 // Summed radii on every gap. Less is more abrupt at a touch.
	graze         = 0.5  // How steeply urgency rises from the edge of a cone. More gives a wider berth.
	steadiness    = 0.45 // The cost of a change of velocity, where that of leaving the intent is 1. More is smoother, and slower.
	rightBias     = 0.02 // Off the cost, for each top speed to the right. It breaks symmetry, and skews a queue.
	threat        = 2.6  // The cost of a certain impact. Below 1, pressing on always beats stopping.
	halfThreat    = 1.4  // 1/s: the urgency that costs half of that. More cuts it finer.
	lightWeight   = 0.35 // On the urgency between a walker and one at rest. Less leaves it all to the one at rest.
	boldUrgency   = 0.35 // 1/s: the most that one causes who has to give way. More stops for them.
	easingSeconds = 0.05 // s toward the winner. Longer is smoother, and slower through a crowd.
	restEasing    = 0.28 // s: the same for one who is pushed from rest. Longer stirs a standing crowd less, and parts it later.
)

// Contacts.
const (
	contactOverlap  = 0.03  // Summed radii that braking allows, and that steering keeps clear. With none, rings of agents lock.
	mergedOverlap   = 0.2   // Summed radii beyond which two are let through each other. More parts spawns more slowly.
	wallSlack       = 0.003 // Radii that braking allows into a wall. Less snags on corners.
	centerClearance = 0.02  // Radii that a centre keeps from a wall which stops only the centre. More narrows a navmesh.
	rebound         = 1.25  // On what a slide takes away. Above 1 it frees wedged agents; 2 would add speed.
	slidingSweeps   = 8     // More keeps more speed in a dense crowd, and takes longer.
)

var tuning = kernel.Tuning{
	Behind: behindFactor, Crushed: contactOverlap + restOverlap,
	PerFlowSpread: 1 / (flowSpread * flowSpread), Oncoming: sameFlow, KeepRight: keepRight, EasyLag: easyLag, Room: nearGap,
	PerLag: 1 / progressSeconds, MaxPerArrival: 1 / bodySeconds, PerWallHorizon: 1 / yieldSeconds, OnBorder: onBorder,
	Berth: 1 + contactOverlap, Cushion: cushion, Graze: graze,
	Current: steadiness, Right: rightBias, Threat: threat, HalfThreat: halfThreat, Lean: firstRingLean,
	EasingSeconds: easingSeconds, LeastEasing: leastChange,
	Overlap: contactOverlap, Grazing: grazing,
}
