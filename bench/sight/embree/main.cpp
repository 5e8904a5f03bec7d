// Races both of Seeway's backends against Embree, on the scenes that come on standard input.
// They take turns, and each figure is a median. It exits with 1 if a limit is missed.
#include <chrono>
#include <cstdio>
#include <iostream>
#include <thread>

#include "../../timing.h"
#include "library.h"
#include "peer.h"

namespace {

constexpr int kRounds = 7;
constexpr double kMaxSumError = 0.005;

struct Backend {
    const char *name;
    uint32_t value;
    double full_frame_limit;
};
constexpr Backend kBackends[] = {{"cpu", SEEWAY_BACKEND_CPU, 1}, {"wgsl", SEEWAY_BACKEND_GPU, 3}};

int missed = 0;

void require(bool holds, const std::string &limit) {
    if (holds) return;
    ++missed;
    std::printf("missed: %s\n", limit.c_str());
}

template <class Work>
double cpu_milliseconds(Work work) {
    return 1000 * seconds_of(CLOCK_PROCESS_CPUTIME_ID, work);
}

void race(const Scene &scene, const Backend &backend) {
    Peer peer(scene);
    Library library(scene, backend.value, int(scene.eyes.size()), kTargets);
    library.load_level();
    library.answer(kRounds);

    Series own, full, same;
    Counts counts, full_counts, same_counts;
    double error = 0;
    for (int batch = 0; batch < kRounds; ++batch) {
        own.push_back(cpu_milliseconds([&] { counts = library.answer(batch); }));
        full.push_back(cpu_milliseconds([&] { full_counts = peer.full_frame(batch); }));
        same.push_back(cpu_milliseconds([&] { same_counts = peer.same_rays(batch); }));
        for (double ratio : {counts.visible / full_counts.visible, counts.visible / same_counts.visible, counts.silhouette / same_counts.silhouette})
            error = std::max(error, std::abs(ratio - 1));
    }
    std::printf("%-8s %-5s %8.1f %11.1f %6.3fx %10.1f %6.2fx %6.0f %11.0f %7.3f%%\n", scene.name.c_str(), backend.name, median(own),
                median(full), median_ratio(own, full), median(same), median_ratio(own, same), counts.pairs, counts.silhouette, 100 * error);
    require(median_ratio(own, full) <= backend.full_frame_limit, "the cost against the full frame");
    require(error <= kMaxSumError, "the agreement of the summed counts");
}

// A game's frames: poll, move the targets, submit, and come back 16 ms later.
void time_the_caller(const Scene &scene, const Backend &backend) {
    Library library(scene, backend.value, 50, 8);
    library.load_level();
    library.answer(0);
    library.submit(0);
    Series caller, whole;
    for (int batch = 1; batch < int(scene.batches.size()); ++batch) {
        caller.push_back(0);
        whole.push_back(cpu_milliseconds([&] {
            for (bool done = false; !done;) {
                std::this_thread::sleep_for(std::chrono::milliseconds(16));
                caller.back() += 1000 * seconds_of(CLOCK_MONOTONIC, [&] {
                    Counts counts;
                    if ((done = library.poll(counts))) library.submit(batch);
                });
            }
        }));
    }
    std::printf("%-5s 50 observers, 8 targets: the calling thread spends %.3f ms of a batch's %.2f ms\n", backend.name, median(caller), median(whole));
}

void time_the_build(const Scene &scene, const Backend &backend) {
    Series own, peer;
    for (int round = 0; round < kRounds; ++round) {
        Library library(scene, backend.value, 1, 1);
        own.push_back(cpu_milliseconds([&] { library.load_level(), library.answer(0); }));
        peer.push_back(cpu_milliseconds([&] { build(scene.level); }));
    }
    std::printf("%-5s from creating the level to the first answer: %.0f ms, %.2fx Embree's build of %.0f ms\n", backend.name, median(own),
                median_ratio(own, peer), median(peer));
}

} // namespace

int main() try {
    std::vector<Scene> scenes;
    for (Scene scene; std::cin >> scene;) scenes.push_back(scene);
    if (scenes.empty()) throw std::runtime_error("no scenes on standard input");
    std::setvbuf(stdout, nullptr, _IOLBF, 0);

    const seeway_info info = Library(scenes[0], SEEWAY_BACKEND_GPU, 1, 1).info();
    std::printf("Sight against Embree, in CPU ms for a batch on one thread; %s, and %s\n", info.vector_path, info.adapter);
    std::printf("%-14s %8s %19s %18s %6s %11s %8s\n", "", "Seeway", "Embree, full frame", "Embree, same rays", "pairs", "silhouette", "differ");
    for (const Scene &scene : scenes)
        for (const Backend &backend : kBackends) race(scene, backend);
    for (const Scene &scene : scenes) {
        if (scene.name != "town") continue;
        for (const Backend &backend : kBackends) time_the_caller(scene, backend), time_the_build(scene, backend);
    }
    return missed > 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
