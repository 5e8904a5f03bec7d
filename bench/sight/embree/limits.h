// The backends that are raced, and the limits that they miss.
#pragma once

#include <cstdio>
#include <string>

#include "../../timing.h"
#include "seeway.h"

constexpr int kRounds = 7;

struct Backend {
    const char *name;
    uint32_t value;
    double full_frame_limit, same_rays_limit;
};
constexpr Backend kBackends[] = {{"cpu", SEEWAY_BACKEND_CPU, 1, 1.5}, {"wgsl", SEEWAY_BACKEND_GPU, 3, 14}};

inline int missed = 0;

inline void require(bool holds, const std::string &limit) {
    if (holds) return;
    ++missed;
    std::printf("missed: %s\n", limit.c_str());
}

template <class Work>
double cpu_milliseconds(Work work) {
    return 1000 * seconds_of(CLOCK_PROCESS_CPUTIME_ID, work);
}

template <class Work>
double clock_milliseconds(Work work) {
    return 1000 * seconds_of(CLOCK_MONOTONIC, work);
}
