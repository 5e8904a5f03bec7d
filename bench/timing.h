// How the races measure.
#pragma once

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

// Linux adds a running thread's time to its process only at a tick, so the process's clock can miss
// milliseconds of a thread that is still awake. Reading each thread's own clock brings it up to date.
inline std::vector<clockid_t> clocks_of_threads() {
    constexpr unsigned kThreadTime = 6; // As pthread_getcpuclockid makes one.
    std::vector<clockid_t> clocks;
    for (const auto &task : std::filesystem::directory_iterator("/proc/self/task"))
        clocks.push_back(clockid_t(~unsigned(std::stoi(task.path().filename())) << 3 | kThreadTime));
    return clocks;
}

template <class Work>
double seconds_of(clockid_t clock, Work work) {
    const auto threads = clock == CLOCK_PROCESS_CPUTIME_ID ? clocks_of_threads() : std::vector<clockid_t>();
    const auto read = [&] {
        timespec now;
        for (const clockid_t thread : threads) clock_gettime(thread, &now);
        clock_gettime(clock, &now);
        return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
    };
    const double start = read();
    work();
    return read() - start;
}

// One figure for each round.
using Series = std::vector<double>;

inline double median(Series series) {
    std::sort(series.begin(), series.end());
    return series[series.size() / 2];
}

// Rounds are compared one by one, so that load on the machine hits both sides alike.
inline double median_ratio(Series above, const Series &below) {
    for (size_t i = 0; i < above.size(); ++i) above[i] /= below[i];
    return median(above);
}
