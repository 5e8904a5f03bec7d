// How the races measure.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

inline std::vector<pid_t> threads_of_process() {
    std::vector<pid_t> threads;
    for (const auto &task : std::filesystem::directory_iterator("/proc/self/task")) threads.push_back(std::stoi(task.path().filename()));
    return threads;
}

// Seeway computes on threads of its own and a peer on the caller's. The cores of a shared machine
// differ by half from one second to the next, so a race on one thread keeps both on one core.
class OnOneCore {
public:
    OnOneCore() {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(sched_getcpu(), &one);
        sched_getaffinity(0, sizeof all_, &all_);
        confine(one);
    }
    OnOneCore(const OnOneCore &) = delete;
    ~OnOneCore() { confine(all_); }

private:
    static void confine(const cpu_set_t &cores) {
        for (const pid_t thread : threads_of_process()) sched_setaffinity(thread, sizeof cores, &cores);
    }

    cpu_set_t all_;
};

inline clockid_t clock_of(pid_t thread) {
    constexpr unsigned kThreadClock = 6; // As pthread_getcpuclockid makes one.
    return clockid_t(~unsigned(thread) << 3 | kThreadClock);
}

inline double seconds_now(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

// Linux adds a running thread's time to its process only at a tick, so the process's clock can miss
// milliseconds of a thread that is still awake. Reading each thread's own clock brings it up to date.
template <class Work>
double seconds_of(clockid_t clock, Work work) {
    const auto threads = clock == CLOCK_PROCESS_CPUTIME_ID ? threads_of_process() : std::vector<pid_t>();
    const auto read = [&] {
        for (const pid_t thread : threads) seconds_now(clock_of(thread));
        return seconds_now(clock);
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
