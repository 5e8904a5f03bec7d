// What sight costs a game, frame by frame.
#pragma once

#include <chrono>
#include <thread>

#include "library.h"
#include "limits.h"

struct Frames {
    // For each batch: the caller's ms by the clock, the ms of all threads, and the frames that it took.
    Series caller, whole, waited;
};

// Plays a game's frames: poll, move the targets, submit, and come back 16 ms later.
inline Frames play(Library &library, int batches) {
    library.load_level();
    library.answer(0);
    library.submit(0);
    Frames frames;
    for (int batch = 1; batch <= batches; ++batch) {
        frames.caller.push_back(0), frames.waited.push_back(0);
        frames.whole.push_back(cpu_milliseconds([&] {
            for (bool done = false; !done; ++frames.waited.back()) {
                std::this_thread::sleep_for(std::chrono::milliseconds(16));
                const double spent = clock_milliseconds([&] {
                    Counts counts;
                    if ((done = library.poll(counts))) library.submit(batch);
                });
                frames.caller.back() += spent;
            }
        }));
    }
    return frames;
}

inline void time_the_caller(const Scene &scene, const Backend &backend, bool hardware) {
    Library library(scene, backend.value, 50, 8);
    const Frames frames = play(library, 150);
    const double caller = median(frames.caller), whole = median(frames.whole);
    std::printf("%-5s 50 observers, 8 targets: the calling thread spends %.3f ms of a batch's %.2f ms, which arrives after %.0f frames\n",
                backend.name, caller, whole, median(frames.waited));
    require(caller <= std::max(0.3, 0.3 * whole), "the calling thread's share");
    if (!hardware || backend.value != SEEWAY_BACKEND_GPU) return;

    Series latency;
    for (int batch = 0; batch < 100; ++batch) latency.push_back(clock_milliseconds([&] { library.answer(batch); }));
    std::printf("%-5s from submit to results: %.3f ms\n", backend.name, median(latency));
    require(median(latency) < 1 && median(frames.waited) <= 2, "the time on a hardware GPU");
}

inline void time_polls(const Scene &scene, const Backend &backend) {
    constexpr size_t kPolls = 1000;
    Library library(scene, backend.value, int(scene.eyes.size()), kTargets);
    library.load_level();
    library.answer(0);
    Series polls;
    for (int batch = 0; polls.size() < kPolls; ++batch) {
        library.submit(batch);
        for (bool done = false; !done;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            Counts counts;
            polls.push_back(clock_milliseconds([&] { done = library.poll(counts); }));
        }
    }
    std::sort(polls.begin(), polls.end());
    const double slow = polls[polls.size() * 99 / 100];
    std::printf("%-5s while its one thread is busy, 99 in 100 polls return within %.3f ms\n", backend.name, slow);
    // A software adapter has threads of its own on every core, whatever options.threads says.
    require(slow <= 0.5 || backend.value != SEEWAY_BACKEND_CPU, "the time of a poll");
}

inline void time_still_instances(const Scene &scene, const Backend &backend) {
    Library bare(scene, backend.value, 50, 8), furnished(scene, backend.value, 50, 8);
    furnished.furnish(100000);
    const auto frames = [](Library &library) {
        return cpu_milliseconds([&] {
            for (int batch = 0; batch < 64; ++batch) library.answer(batch);
        }) / 64;
    };
    for (Library *library : {&bare, &furnished}) library->load_level(), frames(*library);
    Series few, many;
    for (int round = 0; round < kRounds; ++round) few.push_back(frames(bare)), many.push_back(frames(furnished));
    std::printf("%-5s with 100,000 still instances more, a frame takes %.2f ms, %.2fx the %.2f ms without\n", backend.name, median(many),
                median_ratio(many, few), median(few));
    require(median_ratio(many, few) <= 1.25, "the cost of still instances");
}
