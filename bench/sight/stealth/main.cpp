// Races a stealth game's sight against Embree, on the games that come on standard input.
// They take turns, and each figure is a median. It exits with 1 if a limit is missed.
#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "../embree/limits.h"
#include "plain.h"
#include "player.h"

namespace {

constexpr int kPeerRays = 3 * kRays, kTruthRays = 6000;

struct Kind {
    const char *name;
    uint32_t flags;
    int in_a_row; // A lone batch would mostly time the waking of threads.
    double least_speed, most_error;
};
constexpr Kind kAdaptive{"adaptive", SEEWAY_OBSERVER_ADAPTIVE, 4, 50, 0.03}, kExact{"exact", 0, 1, 1.6, 0.013};

// The mean error of the visible fraction, where an intruder partly shows.
double error_of(Player &player, Plain &peer) {
    double sum = 0, count = 0;
    for (int frame = 0; frame < kFrames; frame += kFrames / 4) {
        player.answer(frame);
        Fractions found = player.fractions();
        for (const auto &[pair, truth] : peer.answer(frame, kTruthRays))
            if (truth > 0.02 && truth < 0.98) sum += std::abs(found[pair] - truth), ++count;
    }
    return sum / count;
}

void race(const Game &game, const Kind &kind) {
    Plain peer(game);
    Player player(game, SEEWAY_BACKEND_CPU, kind.flags);
    const double error = error_of(player, peer);
    const OnOneCore fair;
    Series own, plain;
    size_t pairs = 0;
    for (int round = 0, frame = 0; round < 3 * kRounds; ++round) {
        plain.push_back(cpu_milliseconds([&] { pairs = peer.answer(frame, kPeerRays).size(); }));
        own.push_back(cpu_milliseconds([&] {
            for (int i = 0; i < kind.in_a_row; ++i) player.answer(frame++);
        }) / kind.in_a_row);
    }
    std::printf("%-8s %-9s %7.2f %7.1f %6.1fx %6zu %6.3f\n", game.name.c_str(), kind.name, median(own), median(plain), median_ratio(plain, own), pairs, error);
    require(median_ratio(plain, own) >= kind.least_speed, "the speed over Embree's");
    require(error <= kind.most_error, "the error of the visible fraction");
}

// Plays a game's frames: poll, move and pose everyone, submit, and come back 16 ms later.
void time_frames(const Game &game) {
    Player player(game, SEEWAY_BACKEND_CPU, SEEWAY_OBSERVER_ADAPTIVE);
    player.answer(0);
    player.submit(0);
    Series caller, whole;
    for (int frame = 1; frame <= 200; ++frame) {
        whole.push_back(cpu_milliseconds([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(16));
            caller.push_back(clock_milliseconds([&] {
                if (player.poll()) player.submit(frame);
            }));
        }));
    }
    std::sort(caller.begin(), caller.end());
    std::printf("With a batch of adaptive eyes every 16 ms, all threads spend %.2f ms in a frame; the game's own takes %.2f ms by the clock, and %.2f ms at the 95th percentile\n",
                median(whole), median(caller), caller[caller.size() * 95 / 100]);
    require(median(caller) <= 0.3, "the game thread's time");
}

void time_preparation(const Game &game) {
    Player adaptive(game, SEEWAY_BACKEND_CPU, SEEWAY_OBSERVER_ADAPTIVE, 1), exact(game, SEEWAY_BACKEND_CPU, 0, 1);
    const OnOneCore fair;
    Series with, without;
    for (int round = 0; round < 3 * kRounds; ++round) {
        with.push_back(cpu_milliseconds([&] { adaptive.create_person(), adaptive.answer(0); }));
        without.push_back(cpu_milliseconds([&] { exact.create_person(), exact.answer(0); }));
    }
    std::printf("From creating the person to one eye's first answer: %.1f ms if it is adaptive, %.2fx the %.1f ms if it is exact\n", median(with),
                median_ratio(with, without), median(without));
    require(median_ratio(with, without) <= 1.5, "the time to prepare a mesh");
}

// The CPU time of the library's threads that have a name.
double milliseconds_of(const std::string &wanted) {
    double sum = 0;
    for (const pid_t thread : threads_of_process()) {
        std::string name;
        std::ifstream("/proc/self/task/" + std::to_string(thread) + "/comm") >> name;
        if (name == wanted) sum += 1000 * seconds_now(clock_of(thread));
    }
    return sum;
}

// The thread that calls the driver is left out. Go's monitor ticks for as long as a batch takes, so it stands apart.
void time_the_share(const Game &game, const Kind &kind, int eyes, double most) {
    Player cpu(game, SEEWAY_BACKEND_CPU, kind.flags, eyes), gpu(game, SEEWAY_BACKEND_GPU, kind.flags, eyes);
    Series alone, share, monitor, took;
    for (int round = 0; round < 3 * kRounds; ++round) {
        alone.push_back(cpu_milliseconds([&] { cpu.answer(round); }));
        const double before[] = {milliseconds_of("seeway"), milliseconds_of("seeway-monitor")};
        took.push_back(clock_milliseconds([&] { gpu.answer(round); }));
        share.push_back(milliseconds_of("seeway") - before[0]), monitor.push_back(milliseconds_of("seeway-monitor") - before[1]);
    }
    std::printf("%d %s eyes on the GPU leave the CPU %.2f ms, %.3f of the CPU backend's %.1f ms; Go's monitor spends %.1f ms in the %.0f ms of waiting\n",
                eyes, kind.name, median(share), median_ratio(share, alone), median(alone), median(monitor), median(took));
    require(median_ratio(share, alone) <= most, "the CPU's share of a batch on the GPU");
}

} // namespace

int main() try {
    std::vector<Game> games;
    for (Game game; std::cin >> game;) games.push_back(game);
    if (games.empty()) throw std::runtime_error("no games on standard input");
    std::setvbuf(stdout, nullptr, _IOLBF, 0);

    std::printf("56 guards, 8 intruders and 16 lamps, in CPU ms for a batch on one thread\n");
    std::printf("%-18s %7s %7s %7s %6s %6s\n", "", "Seeway", "Embree", "speed", "pairs", "error");
    for (const Game &game : games)
        for (const Kind &kind : {kAdaptive, kExact}) race(game, kind);
    time_frames(games.back());
    time_preparation(games.back());
    time_the_share(games.back(), kExact, kPeople - kIntruders, 1.0 / 15);
    time_the_share(games.back(), kAdaptive, 2000, 1.0 / 3);
    return missed > 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
