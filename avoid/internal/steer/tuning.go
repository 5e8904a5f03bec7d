package steer

import "seeway/avoid/internal/kernel"

// Lengths are in the agent's own radii and speeds in its own top speed wherever they can be, so
// that a crowd of mice behaves as one of people does. Any change here changes the bits of a step.

// Neighbours and walls.
const (
	leastRange   = 2    // m. Farther swerves sooner, and searches more.
	lookAhead    = 1.33 // s at top speed, where that is farther.
	behindFactor = 1.6  // On the gap to those behind. More leaves more of the list for those ahead.
	wallMargin   = 0.6  // Radii beyond its travel, within which it looks for walls.
	touchGap     = 0.5  // Radii. Nearer than this counts as touching.
	wallsKept    = 24   // An agent with more walls within one step slows down.

	centerClearance = 0.02  // Radii that a centre keeps from a wall which stops only the centre.
	onBorder        = 0.002 // Radii from such a wall, within which a centre is taken to be on its left.
)

// Progress, which is the speed along the preferred velocity over its length.
const (
	progressSeconds = 0.5 // Its smoothing. Shorter reacts sooner, and to every jostle.
	stallProgress   = 0.2 // Less is a stall.
	blockedAfter    = 1.2 // s of stall. Sooner has the game look for paths that it does not need.
)

// The intent of a walker.
const (
	keepRight     = 1.5  // The tangent of its turn with no progress. More forms lanes, and detours.
	keepRightFrom = 0.03 // The lag at which it starts to turn.
	turningRoom   = 4    // Radii. The turn fades within this of a wall that is ahead on the right.
	wallAhead     = 0.2  // The cosine within which a wall is ahead. Less also fades it along a corridor.
	waverAfter    = 2    // s of stall, after which the turn comes and goes. Sooner breaks up lanes.
	waverSeconds  = 4    // The period of that.

	retreatSeconds = 0.6 // Longer clears deeper jams, and gives up more ground.
	retreatBack    = 0.5 // Of the preferred speed.
	retreatRight   = 0.5 // Of the preferred speed.
	queueCone      = 0.3 // The cosine within which it backs off with one ahead who does.

	personalSpace = 0.35 // Radii. More keeps a jam loose, and lets fewer through a door.
	walkerPush    = 0.5  // Top speeds away from one that it touches.
	overlapPush   = 1    // More top speeds for each radius of overlap.
	mostPush      = 2    // Top speeds: the most that overlap adds.
	leastPush     = 0.03 // Top speeds. It ends an overlap in finite time.
	pushPerStep   = 0.5  // Of the way out of personal space. More bounces at low rates.
	wallPush      = 4    // 1/s, on the depth in a wall.
)

// Jams between flows.
const (
	longStride = 0.4  // Radii in a step at top speed, beyond which a walker strides.
	otherFlow  = 0.5  // The cosine between two headings, below which they are of different flows.
	sameFlow   = 0.7  // The same, above which one follows the other.
	jamLag     = 0.5  // Of both walkers, at which a jam starts. Less turns flows that would get through.
	jamGain    = 3    // On the lag beyond that.
	jamDrop    = 0.03 // From one walker to the next. Less warns a longer column.
	jamTurn    = 1.75 // The tangent of the turn at a full jam. More is quicker in the open, and slower between walls.
	detourRoom = 12   // Radii. That turn fades within this of a wall on the right.
	jamSpace   = 2.5  // Radii that it keeps from the others there.
	jamPush    = 0.6  // Top speeds away from one that it touches there.
)

// The intent of an agent that is idle or has settled.
const (
	laneWidth       = 1.1 // Summed radii to each side of a walker. Wider speeds it, and stirs the crowd.
	laneSeconds     = 1   // How far ahead of a walker its lane reaches.
	sidestepSeconds = 0.3 // Added to the time that is left to step aside. Less is more abrupt.

	idlePush     = 0.35  // Top speeds away from one that it touches, under full pressure.
	basePressure = 0.2   // From a walker who is not held up. Its lag is added.
	pressureDrop = 0.07  // From one agent to the next. Less parts a deeper crowd, and stirs more of it.
	restOverlap  = 0.005 // Summed radii. It puts up with less.
	crushOverlap = 0.05  // Summed radii. More puts it under full pressure.

	arrival        = 0.5 // Radii from the goal, within which it has settled.
	innerRing      = 2.5 // Radii from the goal, within which others may settle against it.
	sameGoal       = 0.5 // Summed radii between two goals that count as one.
	settleProgress = 0.3 // It settles below this. Less packs a group tighter, after more shuffling.
	settleGap      = 0.6 // Radii to the one that it settles against.
	unsettleGap    = 1.6 // Radii at which it walks on.
)

// Piles.
const (
	scatterStart   = 0.5 // s for which an agent takes up its own course, whatever it had before.
	longestScatter = 10  // s. Longer parts a larger pile at once, and keeps it longer from its paths.
)

// Sampling.
const (
	horizon      = 2.5  // s. Longer swerves sooner, and is more timid in a crowd.
	restHorizon  = 0.8  // s, for an agent at rest.
	wallHorizon  = 0.7  // s. Longer shuns doors.
	leastHorizon = 0.3  // s, just before the goal.
	berth        = 1.02 // On the summed radii. Wider needs fewer contacts, and more room.
	wallCushion  = 0.15 // Radii: kernel.Tuning.Cushion, for walls.
	rightBias    = 0.15 // Off the cost, for each top speed to the right. It breaks symmetry.

	firstRingBias = 0.4  // Of the intent: the first ring's centre. More overlooks the way back.
	easingSeconds = 0.08 // Toward the winner. Longer is smoother, and slower through a crowd.
	leastEasing   = 0.01 // Top speeds. A smaller change is eased as this one is, so easing ends.
)

// ringRadii are in top speeds. A fifth ring measures no better.
var ringRadii = [...]float32{0.55, 0.25, 0.11, 0.045}

var tuning = kernel.Tuning{
	Behind: behindFactor, Merged: mergedOverlap,
	Space: personalSpace, Push: walkerPush, Crush: overlapPush, MaxCrush: mostPush, PerStep: pushPerStep,
	PerLag: 1 / progressSeconds, KeepRight: keepRight, KeepRightFrom: keepRightFrom,
	PerHorizon: 1 / horizon, MaxPerArrival: 1 / leastHorizon,
	Berth: berth, Cushion: 0.1, Graze: 1.2,
	// Intent must outweigh Current and Right together, or an agent would never return to its path.
	Intent: 2, Current: 0.75, Right: rightBias, Threat: 5, HalfThreat: 1.2, Lean: firstRingBias,
	EasingSeconds: easingSeconds, LeastEasing: leastEasing,
	Overlap: contactOverlap, Grazing: grazing,
}

// How an agent regards a neighbour. Below a ceiling of 0.8, pressing on costs less than stopping.
var (
	equal       = regard{mirror: 1, weight: 1, ceiling: kernel.NoCeiling} // Each does half of the avoiding.
	unyielding  = regard{weight: 1, ceiling: kernel.NoCeiling}            // The agent does all of it.
	idler       = regard{weight: 0.2, ceiling: 0.3}                       // It will make way.
	inferior    = regard{weight: 0.1, ceiling: 0.13}                      // It has a lower priority.
	bystander   = regard{weight: 0.3, ceiling: 0.3}                       // The agent itself is at rest.
	disregarded = regard{}
)

// Contacts.
const (
	contactOverlap = 0.03  // Summed radii that braking allows. With none, rings of agents lock.
	mergedOverlap  = 0.2   // Summed radii beyond which two are let through each other, so that spawns part.
	wallSlack      = 0.003 // Radii that braking allows into a wall.
	grazing        = 1e-5  // Of its travel, always allowed, or rounding would stop one who slides.
	wallDeflection = 0.1   // Of its speed: the most that turns it out of a wall that it is in.

	rebound        = 1.25 // On what a slide takes away. Above 1 it frees wedged agents; 2 would add speed.
	slideTolerance = 0.1  // Of the allowed overlap, which is not worth another sweep.
	slidingSweeps  = 8    // More keeps more speed in a dense crowd, and takes longer.
	brakingSweeps  = 24   // The same, before the sweep that is sure to be the last.
	brakingMargin  = 0.98 // Braking a little more than needed ends the sweeps sooner.

	mostContacts     = 64 // For one agent. One with more in reach slows down.
	contactRoom      = 16 // For each agent on average. It is most of a crowd's memory.
	leastContactRoom = 12 // For each agent; more than kernel.Neighbors.
)

// What keeps the arithmetic finite.
const (
	leastSpeed   = 1e-6  // m/s. Slower is standing still.
	leastLength  = 1e-12 // m. Shorter has no direction.
	coincident   = 1e-4  // Summed radii between centres that are on one point.
	shortestStep = 1e-9  // s.
	longestStep  = 1e4   // s.
)
