// How the races measure.
#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

template <class Work>
double seconds_of(clockid_t clock, Work work) {
    timespec start, end;
    clock_gettime(clock, &start);
    work();
    clock_gettime(clock, &end);
    return double(end.tv_sec - start.tv_sec) + double(end.tv_nsec - start.tv_nsec) * 1e-9;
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
