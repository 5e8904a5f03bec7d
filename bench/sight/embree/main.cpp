// Races both of Seeway's backends against Embree, on the scenes that come on standard input.
// They take turns, and each figure is a median. It exits with 1 if a limit is missed.
// Given a path, it writes a table of cost against size there. Given --casts, it races only rays and fog.
#include <fstream>
#include <iostream>

#include "casts.h"
#include "frames.h"
#include "peer.h"

namespace {

constexpr double kMaxSumError = 0.005;

void race(const Scene &scene, const Backend &backend) {
    Peer peer(scene);
    Library library(scene, backend.value, int(scene.eyes.size()), kTargets);
    library.load_level();
    library.answer(kRounds);
    const OnOneCore fair;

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
    require(median_ratio(own, same) <= backend.same_rays_limit, "the cost against the same rays");
    require(error <= kMaxSumError, "the agreement of the summed counts");
}

void time_the_build(const Scene &scene, const Backend &backend) {
    const OnOneCore fair;
    Series own, peer;
    for (int round = 0; round < kRounds; ++round) {
        Library library(scene, backend.value, 1, 1);
        own.push_back(cpu_milliseconds([&] { library.load_level(), library.answer(0); }));
        peer.push_back(cpu_milliseconds([&] { build(scene.level); }));
    }
    std::printf("%-5s from creating the level to the first answer: %.0f ms, %.2fx Embree's build of %.0f ms\n", backend.name, median(own),
                median_ratio(own, peer), median(peer));
    require(median_ratio(own, peer) <= 5, "the time to build a mesh");
}

// Writes the CPU ms of a batch against its observers: their count, Seeway, the same rays, the full frame.
void write_sizes(const Scene &whole, const char *path) {
    const OnOneCore fair;
    std::ofstream table(path);
    for (size_t count = 16; count <= 1024; count *= 4) {
        Scene scene = whole;
        scene.eyes.resize(count);
        for (size_t i = 0; i < count; ++i) scene.eyes[i] = whole.eyes[i % whole.eyes.size()];
        Peer peer(scene);
        Library library(scene, SEEWAY_BACKEND_CPU, int(count), kTargets);
        library.load_level();
        Series own, same, full;
        for (int batch = 0; batch < kRounds; ++batch) {
            own.push_back(cpu_milliseconds([&] { library.answer(batch); }));
            same.push_back(cpu_milliseconds([&] { peer.same_rays(batch); }));
            full.push_back(cpu_milliseconds([&] { peer.full_frame(batch); }));
        }
        table << count << ' ' << median(own) << ' ' << median(same) << ' ' << median(full) << '\n';
    }
    if (!table.flush()) throw std::runtime_error(std::string("cannot write ") + path);
}

} // namespace

int main(int count, char **arguments) try {
    std::vector<Scene> scenes;
    for (Scene scene; std::cin >> scene;) scenes.push_back(scene);
    if (scenes.empty()) throw std::runtime_error("no scenes on standard input");
    std::setvbuf(stdout, nullptr, _IOLBF, 0);

    if (count > 1 && !std::strcmp(arguments[1], "--casts")) return race_casts(scenes), missed > 0;
    const seeway_info info = Library(scenes[0], SEEWAY_BACKEND_GPU, 1, 1).info();
    std::printf("Sight against Embree, in CPU ms for a batch on one thread; %s, and %s\n", info.vector_path, info.adapter);
    std::printf("%-14s %8s %19s %18s %6s %11s %8s\n", "", "Seeway", "Embree, full frame", "Embree, same rays", "pairs", "silhouette", "differ");
    for (const Scene &scene : scenes)
        for (const Backend &backend : kBackends) race(scene, backend);
    for (const Scene &scene : scenes) {
        if (scene.name != "town") continue;
        const bool hardware = !std::strstr(info.adapter, "llvmpipe") && !std::strstr(info.adapter, "SwiftShader");
        for (const Backend &backend : kBackends) {
            time_the_caller(scene, backend, hardware);
            time_polls(scene, backend);
            time_still_instances(scene, backend);
            time_the_build(scene, backend);
        }
        if (count > 1) write_sizes(scene, arguments[1]);
    }
    race_casts(scenes);
    return missed > 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
