// The games that `bench/sight -games` writes. Person i is instance and body i + 1, and the intruders come first.
#pragma once

#include <map>

#include "../embree/scene.h"

constexpr int kIntruders = 8, kPeople = 64, kFrames = 64, kRays = 128;
constexpr float kEyeHeight = 1.6F, kFovX = 2.0943951F, kFovY = 1.7453293F, kRange = 50;
constexpr float kAmbient = 0.1F, kLampIntensity = 0.6F, kLampRange = 12;

struct Game {
    std::string name;
    Mesh level, person;
    std::vector<std::array<uint16_t, 4>> joints;
    std::vector<std::array<float, 4>> weights;
    std::vector<Transform> poses; // The joints of each frame's.
    std::vector<std::array<Transform, kPeople>> frames;
    std::vector<Vec> lamps;

    size_t joint_count() const { return poses.size() / kFrames; }
    size_t first_joint(int person, int frame) const { return (frame + 5 * person) % kFrames * joint_count(); }
    Eye eye(int person, int frame) const {
        const Transform &at = frames[frame % kFrames][person];
        return {at.origin + Vec{0, kEyeHeight, 0}, at.z};
    }
};

// The visible fraction, by guard and intruder.
using Fractions = std::map<std::pair<int, int>, double>;

inline std::istream &operator>>(std::istream &in, Game &game) {
    read_array(in, game.name);
    for (Mesh *mesh : {&game.level, &game.person}) {
        read_array(in, mesh->positions);
        read_array(in, mesh->indices);
    }
    read_array(in, game.joints), read_array(in, game.weights), read_array(in, game.poses), read_array(in, game.frames), read_array(in, game.lamps);
    return in;
}
