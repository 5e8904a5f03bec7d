// The peer: a real dtCrowd on a flat navmesh. Its update finds neighbours, samples, pushes out and
// moves; it is given velocities, so it finds no paths.
#pragma once

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>
#include <stdexcept>

#include "../../timing.h"
#include "flows.h"

class DetourSteering : public Steering {
public:
    explicit DetourSteering(const std::vector<Walker> &walkers) {
        lay_floor(walkers);
        require(crowd_.init(int(walkers.size()), kRadius, &navmesh_));

        // The "high" quality of Recast's demo.
        dtObstacleAvoidanceParams quality = *crowd_.getObstacleAvoidanceParams(0);
        quality.velBias = 0.5f;
        quality.adaptiveDivs = 7;
        quality.adaptiveRings = 3;
        quality.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &quality);

        dtCrowdAgentParams params{};
        params.radius = kRadius;
        params.height = kHeight;
        params.maxAcceleration = kMaxAcceleration;
        params.maxSpeed = kMaxSpeed;
        params.collisionQueryRange = 12 * kRadius;
        params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Walker &walker : walkers) {
            const int index = crowd_.addAgent(point(walker.position).data(), &params);
            require(index >= 0 && crowd_.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING);
            require(crowd_.requestMoveVelocity(index, point(walker.preferred).data()));
        }
    }

    // dtCrowd moves its agents itself, so the velocities are their displacements, push-out included.
    double step(std::vector<Walker> &walkers) override {
        const double seconds = seconds_of(CLOCK_THREAD_CPUTIME_ID, [&] { crowd_.update(kStepSeconds, nullptr); });
        for (size_t i = 0; i < walkers.size(); ++i) {
            const float *moved = crowd_.getAgent(int(i))->npos;
            walkers[i].velocity = (Vec(moved[0], moved[2]) - walkers[i].position) / double(kStepSeconds);
        }
        return seconds;
    }

private:
    static std::array<float, 3> point(Vec v, float up = 0) { return {float(v.real()), up, float(v.imag())}; }

    static void require(bool ok) {
        if (!ok) throw std::runtime_error("Detour could not set up the crowd");
    }

    // One square with a wide margin, which is the cheapest navmesh for Detour to walk on.
    void lay_floor(const std::vector<Walker> &walkers) {
        double half = 0;
        for (const Walker &walker : walkers) half = std::max(half, std::abs(walker.position) + 40);
        constexpr unsigned short kBorder = 0xffff, kWalkable = 1;
        const unsigned short corners[] = {0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0};
        const unsigned short polygon[] = {0, 1, 2, 3, kBorder, kBorder, kBorder, kBorder};
        const unsigned char area = 0;

        dtNavMeshCreateParams params{};
        params.verts = corners;
        params.vertCount = params.nvp = 4;
        params.polys = polygon;
        params.polyAreas = &area;
        params.polyFlags = &kWalkable;
        params.polyCount = 1;
        std::copy_n(point({-half, -half}, -1).data(), 3, params.bmin);
        std::copy_n(point({half, half}, 3).data(), 3, params.bmax);
        params.walkableHeight = kHeight;
        params.walkableRadius = kRadius;
        params.walkableClimb = 0.2f;
        params.cs = float(2 * half);
        params.ch = 1;
        unsigned char *data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(navmesh_.init(data, size, DT_TILE_FREE_DATA)));
    }

    dtNavMesh navmesh_;
    dtCrowd crowd_;
};
