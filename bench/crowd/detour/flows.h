// The crowd that speed is measured on, and the interface of whatever steers it.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <random>
#include <vector>

#include "../../timing.h"

// A point or a velocity on the ground, in metres and seconds: the host's x and z.
using Vec = std::complex<double>;

constexpr float kRadius = 0.3f, kHeight = 1.8f, kMaxSpeed = 1.5f, kMaxAcceleration = 8;
constexpr float kStepSeconds = 0.05f;

struct Walker {
    int id;
    Vec position, velocity, preferred;
};

struct Wall {
    Vec from, to;
};

class Steering {
public:
    virtual ~Steering() = default;
    // Sets every walker's velocity, and returns the seconds that choosing them took on a clock.
    virtual double step(std::vector<Walker> &walkers, float dt, clockid_t clock) = 0;
};

inline double dot(Vec a, Vec b) { return a.real() * b.real() + a.imag() * b.imag(); }

// A square of walkers, 0.5 to the square metre and in no spatial order, in two flows at right angles.
inline std::vector<Walker> crossing_flows(int count) {
    const int side = int(std::ceil(std::sqrt(count)));
    std::mt19937 random(1);
    const auto coordinate = [&](int cell) { return (cell - side / 2.0) * std::sqrt(2.0) + 0.7 * (random() / 0x1p32 - 0.5); };
    std::vector<Walker> walkers;
    for (int i = 0; i < count; ++i) {
        const Vec position{coordinate(i % side), coordinate(i / side)};
        walkers.push_back({0, position, {}, random() % 2 ? Vec(kMaxSpeed, 0) : Vec(0, kMaxSpeed)});
        std::swap(walkers.back(), walkers[random() % walkers.size()]);
    }
    for (int i = 0; i < count; ++i) walkers[i].id = i + 1;
    return walkers;
}

// The deepest overlap at any moment of the coming step, as a share of the summed radii.
inline double worst_overlap(std::vector<Walker> walkers) {
    std::sort(walkers.begin(), walkers.end(), [](const Walker &a, const Walker &b) { return a.position.real() < b.position.real(); });
    double reach = 0, worst = 0;
    for (const Walker &walker : walkers) reach = std::max(reach, 2 * (kRadius + std::abs(walker.velocity) * kStepSeconds));
    for (auto a = walkers.begin(); a != walkers.end(); ++a) {
        for (auto b = a + 1; b != walkers.end() && b->position.real() - a->position.real() < reach; ++b) {
            const Vec offset = b->position - a->position, velocity = b->velocity - a->velocity;
            if (std::abs(offset.imag()) >= reach) continue;
            const double when = std::clamp(-dot(offset, velocity) / std::max(std::norm(velocity), 1e-20), 0.0, double(kStepSeconds));
            worst = std::max(worst, 1 - std::abs(offset + velocity * when) / (2 * kRadius));
        }
    }
    return worst;
}
