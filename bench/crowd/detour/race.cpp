// Races Seeway against DetourCrowd on one thread. Exits 1 if Seeway is too slow or does not steer,
// and 2 if the race could not be run.
#include <cstdio>

#include "detour_steering.h"
#include "seeway_steering.h"

namespace {

constexpr int kAgents = 10000;
constexpr int kWarmUpRounds = 3, kTimedRounds = 7, kStepsInRound = 8;
constexpr double kLeastSpeedup = 6, kMostOverlap = 0.10, kLeastProgress = 0.75;

struct Entrant {
    Steering &steering;
    std::vector<Walker> walkers;
    Series microseconds = {}; // For each agent-step, by timed round.
    double overlap = 0;       // The worst.
    double progress = 0;      // The mean share of the preferred velocity that was kept.

    void play_round(bool timed) {
        const double agent_steps = double(kStepsInRound * walkers.size());
        double seconds = 0, kept = 0;
        for (int step = 0; step < kStepsInRound; ++step) {
            seconds += steering.step(walkers);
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

    void print(const std::string &name) const {
        std::printf("%-16s %13.3f %7.1f%% %8.1f%%\n", name.c_str(), median(microseconds), 100 * overlap, 100 * progress);
    }
};

} // namespace

int main() try {
    const std::vector<Walker> start = crossing_flows(kAgents);
    DetourSteering detour(start);
    SeewaySteering seeway;
    Entrant peer{detour, start}, ours{seeway, start};

    // They take turns, so that load on the machine hits both alike.
    for (int round = -kWarmUpRounds; round < kTimedRounds; ++round) {
        peer.play_round(round >= 0);
        ours.play_round(round >= 0);
    }

    std::printf("%d agents in crossing flows, one thread\n", kAgents);
    std::printf("%-16s %13s %8s %9s\n", "", "us/agent-step", "overlap", "progress");
    peer.print("DetourCrowd");
    ours.print("Seeway (" + seeway.vector_path() + ")");
    const double speedup = median_ratio(peer.microseconds, ours.microseconds);
    std::printf("Seeway is %.1f times as fast as DetourCrowd; the goal is %g.\n", speedup, kLeastSpeedup);
    const bool steers = ours.overlap <= kMostOverlap && ours.progress >= kLeastProgress;
    if (!steers) std::printf("Seeway does not steer: the goals are %g%% overlap and %g%% progress.\n", 100 * kMostOverlap, 100 * kLeastProgress);
    return speedup >= kLeastSpeedup && steers ? 0 : 1;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
