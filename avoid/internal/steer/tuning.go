package steer

import "seeway/avoid/internal/kernel"

const (
	leastSpeed   = 1e-6
	leastLength  = 1e-12
	shortestStep = 1e-9
	longestStep  = 1e4
	coincident   = 1e-4
	noCeiling    = 1e6

	wallsKept        = 24
	mostContacts     = 64
	contactRoom      = 16
	leastContactRoom = 12
	slidingSweeps    = 8
	brakingSweeps    = 24
)

var (
	leastRange      float32 = 2
	lookAhead       float32 = 1.33
	behindFactor    float32 = 1.6
	closeGap        float32 = 1
	touchGap        float32 = 0.5
	mergedOverlap   float32 = 0.2
	progressSeconds float32 = 0.5
	stallProgress   float32 = 0.2
	blockedAfter    float32 = 1.2
	retreatAfter    float32 = 2
	retreatSeconds  float32 = 0.6
	retreatBack     float32 = 0.5
	retreatRight    float32 = 0.5
	keepRight       float32 = 0.7
	keepRightFrom   float32 = 0.1
	personalSpace   float32 = 0.25
	walkerPush      float32 = 0.3
	idlePush        float32 = 0.3
	overlapPush     float32 = 2
	leastPush       float32 = 0.03
	wallPush        float32 = 4
	restOverlap     float32 = 0.005
	laneWidth       float32 = 1.1
	laneSeconds     float32 = 1
	sidestepSeconds float32 = 0.3
	arrival         float32 = 0.5
	firstThere      float32 = 2.5
	sameGoal        float32 = 0.5
	settleProgress  float32 = 0.5
	settleGap       float32 = 1
	unsettleGap     float32 = 2.5
	horizon         float32 = 2.5
	restHorizon     float32 = 0.5
	leastHorizon    float32 = 0.3
	wallHorizon     float32 = 0.7
	wallCushion     float32 = 0.15
	centerClearance float32 = 0.02
	rightBias       float32 = 0.15
	firstRingBias   float32 = 0.4
	berth           float32 = 1.03
	easingSeconds   float32 = 0.15
	leastEasing     float32 = 0.01
	contactOverlap  float32 = 0.03
	wallSlack       float32 = 0.003
	grazing         float32 = 1e-5
	wallDeflection  float32 = 0.1
	slideTolerance  float32 = 0.1
	brakingMargin   float32 = 0.98
)

var ringRadii = [...]float32{0.6, 0.3, 0.15, 0.07, 0.03}

var weights = kernel.Weights{Intent: 2, Current: 0.75, Threat: 5, HalfThreat: 1.2, Cushion: 0.1, Graze: 2}

var (
	equal       = regard{mirror: 1, weight: 1, ceiling: noCeiling}
	unyielding  = regard{weight: 1, ceiling: noCeiling}
	idler       = regard{weight: 0.3, ceiling: 0.5}
	inferior    = regard{weight: 0.1, ceiling: 0.13}
	bystander   = regard{weight: 0.3, ceiling: 0.3}
	disregarded = regard{}
)
