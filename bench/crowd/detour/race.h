// Two ways to steer take turns at one crowd, so that load on the machine hits both alike.
#pragma once

#include "flows.h"

constexpr int kWarmUpRounds = 3, kTimedRounds = 7, kStepsInRound = 8;

struct Entrant {
    Steering &steering;
    std::vector<Walker> walkers;
    clockid_t clock = CLOCK_PROCESS_CPUTIME_ID; // So that the Go runtime's own threads count too.
    Series microseconds = {};                   // For each agent-step, by timed round.
    double overlap = 0;                         // The worst.
    double progress = 0;                        // The mean share of the preferred velocity that was kept.

    void play_round(bool timed) {
        const double agent_steps = double(kStepsInRound * walkers.size());
        double seconds = 0, kept = 0;
        for (int step = 0; step < kStepsInRound; ++step) {
            seconds += steering.step(walkers, kStepSeconds, clock);
            if (timed) overlap = std::max(overlap, worst_overlap(walkers));
            for (Walker &walker : walkers) {
                walker.position += walker.velocity * double(kStepSeconds);
                kept += dot(walker.velocity, walker.preferred) / std::norm(walker.preferred);
            }
        }
        if (!timed) return;
        microseconds.push_back(seconds * 1e6 / agent_steps);
        progress += kept / agent_steps / kTimedRounds;
    }
};

template <class... Entrants>
void race(Entrants &...entrants) {
    for (int round = -kWarmUpRounds; round < kTimedRounds; ++round) (entrants.play_round(round >= 0), ...);
}
