// The peer: a real dtCrowd on a flat navmesh. Its update finds neighbours, samples, pushes out and
// moves; it is given velocities, so it finds no paths.
#pragma once

#include <recastnavigation/DetourCrowd.h>

#include "../../../tests/recast/baked.h"
#include "flows.h"

class DetourSteering : public Steering {
public:
    // Its grid of neighbours has four 16-bit entries for each agent.
    static constexpr int kMostAgents = 16383;

    // The walkers' ids are 1, 2, 3 and so on. Later steps may leave some out.
    explicit DetourSteering(const std::vector<Walker> &walkers, const std::vector<Wall> &walls = {}) : floor_(bake(walkers, walls)) {
        require(crowd_.init(int(walkers.size()), kRadius, &floor_.navmesh));
        const dtCrowdAgentParams params = configure(crowd_);
        for (const Walker &walker : walkers) {
            const int index = crowd_.addAgent(point(walker.position).data(), &params);
            require(index == walker.id - 1 && crowd_.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING);
        }
    }

    // Returns an agent's settings.
    static dtCrowdAgentParams configure(dtCrowd &crowd) {
        // The "high" quality of Recast's demo.
        dtObstacleAvoidanceParams quality = *crowd.getObstacleAvoidanceParams(0);
        quality.velBias = 0.5f;
        quality.adaptiveDivs = 7;
        quality.adaptiveRings = 3;
        quality.adaptiveDepth = 3;
        crowd.setObstacleAvoidanceParams(0, &quality);

        dtCrowdAgentParams params{};
        params.radius = kRadius;
        params.height = kHeight;
        params.maxAcceleration = kMaxAcceleration;
        params.maxSpeed = kMaxSpeed;
        params.collisionQueryRange = 12 * kRadius;
        params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        return params;
    }

    // dtCrowd moves its agents itself, so the velocities are their displacements, push-out included.
    double step(std::vector<Walker> &walkers, float dt, clockid_t clock) override {
        std::vector<bool> present(crowd_.getAgentCount());
        for (const Walker &walker : walkers) {
            present[walker.id - 1] = true;
            require(crowd_.requestMoveVelocity(walker.id - 1, point(walker.preferred).data()));
        }
        for (size_t i = 0; i < present.size(); ++i)
            if (!present[i]) crowd_.removeAgent(int(i));
        const double seconds = seconds_of(clock, [&] { crowd_.update(dt, nullptr); });
        for (Walker &walker : walkers) {
            const float *moved = crowd_.getAgent(walker.id - 1)->npos;
            walker.velocity = (Vec(moved[0], moved[2]) - walker.position) / double(dt);
        }
        return seconds;
    }

    // Of all agents, in the last step.
    int samples() const { return crowd_.getVelocitySampleCount(); }

private:
    static Point point(Vec v, float up = 0) { return {float(v.real()), up, float(v.imag())}; }

    static void require(bool ok) {
        if (!ok) throw std::runtime_error("Detour could not set up the crowd");
    }

    // With no walls it is one square, which is the cheapest navmesh for Detour to walk on.
    static Baked bake(const std::vector<Walker> &walkers, const std::vector<Wall> &walls) {
        const float cell = walls.empty() ? 4 : 0.05f;
        double half = 0;
        for (const Walker &walker : walkers) half = std::max({half, std::abs(walker.position.real()), std::abs(walker.position.imag())});
        half = std::ceil(half) + (walls.empty() ? 40 : 10);

        std::vector<Point> level;
        const auto quad = [&](Point a, Point b, Point c, Point d) { level.insert(level.end(), {a, b, c, a, c, d}); };
        quad(point({-half, -half}), point({-half, half}), point({half, half}), point({half, -half}));
        for (const Wall &wall : walls) quad(point(wall.from), point(wall.to), point(wall.to, 2), point(wall.from, 2));
        return {level, kRadius, cell, int(2 * half / cell) + 1};
    }

    Baked floor_;
    dtCrowd crowd_;
};
