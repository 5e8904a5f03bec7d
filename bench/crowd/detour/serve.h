// Steers one scenario for bench/crowd with Detour, in Seeway's rows with Z up. Standard input has a count
// and that many walls, and then for each step its dt, a count and the agents. Each step gets its motions.
#pragma once

#include <cstdio>
#include <optional>

#include "detour_steering.h"
#include "seeway.h"

template <class Row>
std::vector<Row> read_rows() {
    uint32_t count = 0;
    const bool counted = std::fread(&count, sizeof count, 1, stdin) == 1;
    std::vector<Row> rows(count);
    if (!counted || std::fread(rows.data(), sizeof(Row), count, stdin) != count) throw std::runtime_error("the input is cut short");
    return rows;
}

inline void serve() {
    const auto flat = [](const float *v) { return Vec(v[0], v[1]); };
    std::vector<Wall> walls;
    for (const seeway_wall &wall : read_rows<seeway_wall>()) walls.push_back({flat(wall.from), flat(wall.to)});

    std::optional<DetourSteering> detour;
    for (float dt = 0; std::fread(&dt, sizeof dt, 1, stdin) == 1;) {
        std::vector<Walker> walkers;
        for (const seeway_agent &agent : read_rows<seeway_agent>())
            walkers.push_back({int(agent.id), flat(agent.position), flat(agent.velocity), flat(agent.preferred_velocity)});
        if (!detour) detour.emplace(walkers, walls);
        detour->step(walkers, dt, CLOCK_MONOTONIC);

        std::vector<seeway_motion> motions(walkers.size());
        for (size_t i = 0; i < walkers.size(); ++i) {
            motions[i].velocity[0] = float(walkers[i].velocity.real());
            motions[i].velocity[1] = float(walkers[i].velocity.imag());
            motions[i].samples = i == 0 ? uint32_t(detour->samples()) : 0; // Detour tells only their sum.
        }
        std::fwrite(motions.data(), sizeof(seeway_motion), motions.size(), stdout);
        std::fflush(stdout);
    }
}
