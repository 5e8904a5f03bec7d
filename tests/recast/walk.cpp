// Walks agents on a navmesh that Recast bakes, with only Seeway's walls to keep them on it. Detour
// finds their paths and is the judge of where the mesh ends. It prints only failures.
//
// Usage: walk CORNERS TILE_SIDE polygons|detail RATE, where CORNERS is a file of float[3].
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <cstdio>
#include <fstream>
#include <random>
#include <string>

#include "baked.h"
#include "seeway.h"

namespace {

constexpr float kRadius = 0.4f, kSpeed = 3;
constexpr int kAgents = 80;

void require(seeway_status status) {
    if (status != SEEWAY_OK) throw std::runtime_error(seeway_last_error());
}

float chance() {
    static std::mt19937 random(1);
    return float(random() >> 8) / (1 << 24);
}

struct Spot {
    dtPolyRef polygon = 0;
    Point point{};
};

class Game {
public:
    Game(const Baked &baked, const std::vector<Point> &surface, float dt) : dt_(dt) {
        query_.init(&baked.navmesh, 4096);
        const seeway_options options{sizeof options, SEEWAY_BACKEND_CPU, 1, 0, 0, 0};
        require(seeway_context_create(&options, &context_));
        require(seeway_crowd_create(context_, nullptr, &crowd_));

        seeway_navmesh mesh{};
        mesh.struct_size = sizeof mesh;
        mesh.positions = {surface.data(), uint32_t(surface.size()), sizeof(Point), 0, 0};
        std::vector<seeway_wall> walls(10000);
        seeway_out out{walls.data(), uint32_t(walls.size()), sizeof(seeway_wall), 0, 0};
        require(seeway_navmesh_walls(context_, &mesh, &out));
        const seeway_in in{walls.data(), out.count, sizeof(seeway_wall), 0, 0};
        require(seeway_walls_set(crowd_, &in));

        for (uint64_t id = 0; id < kAgents; ++id) {
            seeway_agent agent{};
            agent.id = id;
            agent.radius = kRadius;
            agent.height = 1.8f;
            agent.max_speed = kSpeed;
            agents_.push_back(agent);
            spots_.push_back(anywhere());
        }
    }
    ~Game() { seeway_context_destroy(context_); }

    // Each runs straight on, whatever is in the way, and turns every few seconds.
    void run_blindly(int seconds) {
        for (int step = 0; step < int(float(seconds) / dt_); ++step) {
            for (seeway_agent &agent : agents_) {
                if (step > 0 && chance() > dt_ / 8) continue;
                const float angle = 6.2832f * chance();
                dtVset(agent.preferred_velocity, kSpeed * std::cos(angle), 0, kSpeed * std::sin(angle));
            }
            move();
        }
    }

    // Each follows Detour's path to a goal that it can reach, and leaves. A wall across a seam would stop it.
    void follow_paths(int seconds) {
        std::vector<Spot> goals(agents_.size());
        for (size_t i = 0; i < agents_.size(); ++i) {
            do goals[i] = anywhere();
            while (!aim(i, goals[i]));
        }
        for (int step = 0; step < int(float(seconds) / dt_) && !agents_.empty(); ++step) {
            for (size_t i = agents_.size(); i-- > 0;) {
                if (!aim(i, goals[agents_[i].id]) || agents_[i].goal_distance > kRadius) continue;
                agents_.erase(agents_.begin() + long(i));
                spots_.erase(spots_.begin() + long(i));
            }
            move();
        }
        for (const seeway_agent &agent : agents_) fail(agent, "has not arrived");
    }

private:
    static void fail(const seeway_agent &agent, const char *what) {
        std::printf("agent %d at %g, %g, %g %s\n", int(agent.id), agent.position[0], agent.position[1], agent.position[2], what);
    }

    Spot anywhere() const {
        Spot spot;
        query_.findRandomPoint(&filter_, chance, &spot.polygon, spot.point.data());
        return spot;
    }

    bool aim(size_t i, const Spot &goal) {
        constexpr int kMost = 512;
        dtPolyRef path[kMost];
        Point corners[kMost];
        int polygons = 0, count = 0;
        const float *from = spots_[i].point.data();
        query_.findPath(spots_[i].polygon, goal.polygon, from, goal.point.data(), &filter_, path, &polygons, kMost);
        if (polygons == 0 || path[polygons - 1] != goal.polygon) return false;
        query_.findStraightPath(from, goal.point.data(), path, polygons, corners[0].data(), nullptr, nullptr, &count, kMost);

        seeway_agent &agent = agents_[i];
        agent.goal_distance = 0;
        for (int corner = 1; corner < count; ++corner) agent.goal_distance += dtVdist2D(corners[corner - 1].data(), corners[corner].data());
        const float *next = corners[std::min(1, count - 1)].data();
        const float scale = std::min(kSpeed, 2 * agent.goal_distance) / std::max(dtVdist2D(from, next), 1e-6f);
        dtVset(agent.preferred_velocity, (next[0] - from[0]) * scale, 0, (next[2] - from[2]) * scale);
        return true;
    }

    void move() {
        const auto count = uint32_t(agents_.size());
        for (uint32_t i = 0; i < count; ++i) dtVcopy(agents_[i].position, spots_[i].point.data());
        std::vector<seeway_motion> motions(count);
        const seeway_step step{sizeof step, dt_, {agents_.data(), count, sizeof(seeway_agent), 0, 0}};
        seeway_step_results results{sizeof results, 0, {motions.data(), count, sizeof(seeway_motion), 0, 0}};
        require(rvo_step(crowd_, &step, &results));

        for (uint32_t i = 0; i < count; ++i) {
            dtPolyRef visited[64];
            int polygons = 0;
            Spot &spot = spots_[i];
            query_.moveAlongSurface(spot.polygon, agents_[i].position, motions[i].position, &filter_, spot.point.data(), visited, &polygons, 64);
            if (dtVdist2D(spot.point.data(), motions[i].position) > 1e-3f) fail(agents_[i], "steps off the mesh");
            spot.polygon = visited[polygons - 1];
            query_.closestPointOnPoly(spot.polygon, Point(spot.point).data(), spot.point.data(), nullptr);
            dtVcopy(agents_[i].velocity, motions[i].velocity);
        }
    }

    float dt_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    seeway_context context_ = 0;
    seeway_crowd crowd_ = 0;
    std::vector<seeway_agent> agents_;
    std::vector<Spot> spots_;
};

} // namespace

int main(int count, char **arguments) {
    if (count != 5) return 2;
    std::ifstream file(arguments[1], std::ios::binary);
    std::vector<Point> level;
    for (Point corner; file.read(reinterpret_cast<char *>(corner.data()), sizeof corner);) level.push_back(corner);

    const Baked baked(level, kRadius, 0.2f, std::stoi(arguments[2]));
    Game game(baked, std::string(arguments[3]) == "detail" ? baked.detail : baked.polygons, 1 / std::stof(arguments[4]));
    game.run_blindly(120);
    game.follow_paths(150);
}
