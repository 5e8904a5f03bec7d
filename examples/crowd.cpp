// Two rows of agents swap ends of a corridor. Seeway reads and writes the game's own objects in place.
//
//   c++ -Iinclude examples/crowd.cpp -Lbuild/lib -lseeway -Wl,-rpath,"$PWD/build/lib" -o crowd
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "seeway.h"

namespace {

struct Character {
    float goal_x, goal_z;
    seeway_agent agent;
    seeway_motion motion;
};

void check(seeway_status status) {
    if (status != SEEWAY_OK) throw std::runtime_error(seeway_last_error());
}

std::vector<Character> spawn() {
    std::vector<Character> characters;
    for (float x : {-6.0f, 6.0f}) {
        for (float z : {-1.0f, 0.0f, 1.0f}) {
            Character c{-x, z, {}, {}};
            c.agent.id = characters.size();
            c.agent.position[0] = x;
            c.agent.position[2] = z;
            c.agent.radius = 0.3f;
            c.agent.max_speed = 1.5f;
            characters.push_back(c);
        }
    }
    return characters;
}

// A game would ask its path finder. Returns whether the character has arrived.
bool aim(Character &c) {
    const float x = c.goal_x - c.agent.position[0], z = c.goal_z - c.agent.position[2];
    c.agent.goal_distance = std::hypot(x, z);
    const float scale = std::min(2.0f, c.agent.max_speed / c.agent.goal_distance); // Slows down near the goal.
    c.agent.preferred_velocity[0] = x * scale;
    c.agent.preferred_velocity[2] = z * scale;
    return c.agent.goal_distance < c.agent.radius;
}

} // namespace

int main() try {
    const seeway_options options{sizeof options, SEEWAY_BACKEND_CPU, 0, SEEWAY_AXES_Y_UP_RIGHT_HANDED, 1, 0};
    seeway_context context;
    seeway_crowd crowd;
    check(seeway_context_create(&options, &context));
    check(seeway_crowd_create(context, nullptr, &crowd));

    seeway_wall walls[2] = {};
    for (uint32_t i = 0; i < 2; ++i) {
        walls[i].id = i;
        walls[i].from[0] = -9, walls[i].to[0] = 9;
        walls[i].from[2] = walls[i].to[2] = i == 0 ? -2 : 2;
    }
    const seeway_in wall_rows{walls, 2, sizeof(seeway_wall), 0, 0};
    check(seeway_walls_set(crowd, &wall_rows));

    std::vector<Character> characters = spawn();
    const auto count = uint32_t(characters.size());
    const seeway_step step{sizeof step, 0.05f, {&characters[0].agent, count, sizeof(seeway_agent), sizeof(Character), 0}};
    seeway_step_results results{sizeof results, 0, {&characters[0].motion, count, sizeof(seeway_motion), sizeof(Character), 0}};

    uint32_t arrived = 0;
    for (int tick = 0; tick < 400 && arrived < count; ++tick) {
        arrived = 0;
        for (Character &c : characters) arrived += aim(c);
        check(rvo_step(crowd, &step, &results));
        for (Character &c : characters) {
            std::copy_n(c.motion.position, 3, c.agent.position);
            std::copy_n(c.motion.velocity, 3, c.agent.velocity);
        }
    }
    std::printf("%u of %u agents arrived\n", arrived, count);
    check(seeway_context_destroy(context));
} catch (const std::exception &error) {
    std::fprintf(stderr, "seeway: %s\n", error.what());
    return 1;
}
