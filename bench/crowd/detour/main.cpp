// Races Seeway against DetourCrowd and against itself, through the C interface. Exits 1 if a limit is
// missed, and 2 if the races could not be run. --peer runs only those of steering against DetourCrowd, and
// --town only those with paths.
//
// For bench/crowd, --sizes prints lines of a count of agents and the microseconds that an agent-step
// costs Seeway and Detour (0 where it cannot hold them), and --serve steers with Detour.
#include <unistd.h>

#include <fstream>
#include <thread>

#include "race.h"
#include "seeway_steering.h"
#include "serve.h"
#include "town.h"

namespace {

constexpr int kAgents = 10000;

bool missed = false;

enum Limit { kAtLeast, kAtMost };

void report(const char *what, double figure, Limit kind, double limit) {
    const bool holds = kind == kAtLeast ? figure >= limit : figure <= limit;
    std::printf("%-62s %8.2f  at %-5s %g%s\n", what, figure, kind == kAtLeast ? "least" : "most", limit, holds ? "" : "  MISSED");
    missed = missed || !holds;
}

struct Costs {
    double seeway, detour, speedup;
};

// A small crowd's rounds are short and noisy, so it races many times.
Costs costs_at(int count) {
    Series ours, peers;
    const std::vector<Walker> start = crossing_flows(count);
    for (int raced = 0; raced < 1000; raced += count) {
        SeewaySteering seeway(1);
        Entrant own{seeway, start};
        if (count > DetourSteering::kMostAgents) return race(own), Costs{median(own.microseconds), 0, 0};
        DetourSteering detour(start);
        Entrant peer{detour, start};
        race(peer, own);
        ours.insert(ours.end(), own.microseconds.begin(), own.microseconds.end());
        peers.insert(peers.end(), peer.microseconds.begin(), peer.microseconds.end());
    }
    return {median(ours), median(peers), median_ratio(peers, ours)};
}

void against_detour() {
    const std::vector<Walker> start = crossing_flows(kAgents);
    DetourSteering detour(start);
    SeewaySteering seeway(1);
    Entrant peer{detour, start}, own{seeway, start};
    {
        const OnOneCore fair;
        race(peer, own);
    }

    const std::string path = seeway.vector_path();
    std::printf("%d agents in crossing flows, one thread\n%-16s %13s %8s %9s\n", kAgents, "", "us/agent-step", "overlap", "progress");
    for (const auto &[name, entrant] : {std::pair{std::string("DetourCrowd"), &peer}, {"Seeway (" + path + ")", &own}})
        std::printf("%-16s %13.3f %7.1f%% %8.1f%%\n", name.c_str(), median(entrant->microseconds), 100 * entrant->overlap, 100 * entrant->progress);
    report("Speed over DetourCrowd's, 10,000 agents", median_ratio(peer.microseconds, own.microseconds), kAtLeast, path == "avx512" ? 16 : 14);
    report("Deepest overlap, %", 100 * own.overlap, kAtMost, 10);
    report("Preferred velocity kept, %", 100 * own.progress, kAtLeast, 75);
    report("Speed over DetourCrowd's, 25 agents", costs_at(25).speedup, kAtLeast, 1);
    std::printf("\n");
}

// Each has a goal of its own, and five get a new one in each step.
void through_the_town() {
    Town town;
    DetourTravellers detour(town);
    SeewayTravellers seeway(town), walled(town), open(town);
    seeway.take_regions();
    walled.take_walls();
    for (int i = 0; i < kTravellers; ++i) {
        const Place goal = town.anywhere();
        detour.order(i, goal), seeway.order(i, goal);
    }
    const OnOneCore fair;
    Series ours, peers, among_walls, in_the_open;
    const auto time = [](Series &series, const auto &work) { series.back() += seconds_of(CLOCK_PROCESS_CPUTIME_ID, work) * 1e6 / (kStepsInRound * kTravellers); };
    for (int round = -kWarmUpRounds; round < kTimedRounds; ++round) {
        for (Series *series : {&ours, &peers, &among_walls, &in_the_open}) series->resize(size_t(std::max(round, 0))), series->push_back(0);
        std::vector<std::pair<int, Place>> orders(5 * kStepsInRound);
        for (auto &order : orders) order = {int(chance() * kTravellers), town.anywhere()};
        const auto step = [&](auto &crowd, int number) {
            for (int k = 5 * number; k < 5 * number + 5; ++k) crowd.order(orders[size_t(k)].first, orders[size_t(k)].second);
            crowd.step();
        };
        for (int i = 0; i < kStepsInRound; ++i) time(peers, [&] { step(detour, i); });
        for (int i = 0; i < kStepsInRound; ++i) {
            time(ours, [&] { step(seeway, i); });
            walled.shadow(seeway), open.shadow(seeway);
            time(among_walls, [&] { walled.step(); });
            time(in_the_open, [&] { open.step(); });
        }
    }
    std::printf("%d agents who find their ways through a town of %zu triangles, one thread\n", kTravellers, town.baked.detail.size() / 3);
    std::printf("%-16s %13s %9s\n%-16s %13.3f %9.2f\n", "", "us/agent-step", "mean m/s", "DetourCrowd", median(peers), detour.mean_speed());
    std::printf("%-16s %13.3f %9.2f\n", "Seeway", median(ours), seeway.mean_speed());
    report("Speed over DetourCrowd's, paths included", median_ratio(peers, ours), kAtLeast, 5);
    report("Mean speed of the agents over DetourCrowd's", seeway.mean_speed() / detour.mean_speed(), kAtLeast, 0.9);
    report("Steering alone, among the town's walls over without them", median_ratio(among_walls, in_the_open), kAtMost, 1.5);
    std::printf("\n");
}

double resident_bytes() {
    double pages = 0, resident = 0;
    if (!(std::ifstream("/proc/self/statm") >> pages >> resident)) throw std::runtime_error("cannot read /proc/self/statm");
    return resident * double(sysconf(_SC_PAGESIZE));
}

// It has to come first, before the library has freed memory that it could use again.
double bytes_for_each_agent() {
    std::vector<Walker> walkers = crossing_flows(10 * kAgents);
    SeewaySteering seeway(1);
    const double before = resident_bytes();
    for (int step = 0; step < kStepsInRound; ++step) seeway.step(walkers, kStepSeconds, CLOCK_MONOTONIC);
    return (resident_bytes() - before) / double(walkers.size()) - double(sizeof(seeway_agent) + sizeof(seeway_motion));
}

void against_itself() {
    SeewaySteering small_crowd(1), large_crowd(1);
    Entrant small{small_crowd, crossing_flows(kAgents)}, large{large_crowd, crossing_flows(10 * kAgents)};
    race(small, large);
    report("An agent's cost among 100,000 over that among 10,000", median_ratio(large.microseconds, small.microseconds), kAtMost, 1.5);
    if (std::thread::hardware_concurrency() < 2) {
        std::printf("Two threads are not measured on one core.\n");
        return;
    }
    Series speedups; // Times by the clock are noisy, so it races several times.
    for (int raced = 0; raced < 15; ++raced) {
        SeewaySteering one_thread(1), two_threads(2);
        Entrant one{one_thread, crossing_flows(kAgents), CLOCK_MONOTONIC}, two{two_threads, one.walkers, CLOCK_MONOTONIC};
        race(one, two);
        speedups.push_back(median_ratio(one.microseconds, two.microseconds));
    }
    report("Speed of two threads over one, by the clock", median(speedups), kAtLeast, 1.6);
}

} // namespace

int main(int count, char **arguments) try {
    const std::string mode = count > 1 ? arguments[1] : "";
    if (mode == "--serve") {
        serve();
    } else if (mode == "--sizes") {
        const OnOneCore fair;
        for (const int agents : {25, 100, 300, 1000, 3000, 10000, 30000, 100000}) {
            const Costs costs = costs_at(agents);
            std::printf("%d %.3f %.3f\n", agents, costs.seeway, costs.detour);
        }
    } else if (mode == "--peer") {
        against_detour();
    } else if (mode == "--town") {
        through_the_town();
    } else if (mode.empty()) {
        const double bytes = bytes_for_each_agent();
        against_detour();
        through_the_town();
        against_itself();
        report("Resident bytes for each of 100,000 agents", bytes, kAtMost, 1024);
    } else {
        throw std::runtime_error("usage: detour [--peer | --town | --sizes | --serve]");
    }
    return missed ? 1 : 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
