// 5,000 agents who find their own ways through a town, with Seeway and with DetourCrowd.
#pragma once

#include <recastnavigation/DetourCommon.h>

#include "detour_steering.h"
#include "seeway_steering.h"

constexpr int kTravellers = 5000;
constexpr float kTravelSpeed = 3;

inline float chance() {
    static std::mt19937 random(1);
    return float(random() >> 8) / (1 << 24);
}

// 240 m square, with a turned house on most lots of 20 m, and pillars on the rest.
inline std::vector<Point> town_level() {
    std::vector<Point> level;
    const auto quad = [&](Point a, Point b, Point c, Point d) { level.insert(level.end(), {a, b, c, a, c, d}); };
    const auto point = [](Vec v, float up) { return Point{float(v.real()), up, float(v.imag())}; };
    const auto house = [&](Vec middle, double x, double z) {
        const Vec turn = std::polar(1.0, 0.6 * chance() - 0.3), corners[] = {{-x, -z}, {x, -z}, {x, z}, {-x, z}};
        for (int k = 0; k < 4; ++k) {
            const Vec from = middle + turn * corners[k], to = middle + turn * corners[(k + 1) % 4];
            quad(point(from, 0), point(to, 0), point(to, 4), point(from, 4));
        }
    };
    quad({0, 0, 0}, {0, 0, 240}, {240, 0, 240}, {240, 0, 0});
    for (int lot = 0; lot < 144; ++lot) {
        const Vec middle(lot % 12 * 20 + 10, lot / 12 * 20 + 10);
        if (chance() < 0.8) {
            const double x = 4 + 3 * chance();
            house(middle, x, 4 + 3 * chance());
            continue;
        }
        for (int pillar = 0; pillar < 8; ++pillar) house(middle + std::polar(8.0 * chance(), 0.785 * pillar), 0.4, 0.4);
    }
    return level;
}

struct Place {
    dtPolyRef polygon = 0;
    Point point{};
};

class Town {
public:
    Baked baked{town_level(), kRadius, 0.15f, 256};
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<Place> starts;

    Town() {
        query.init(&baked.navmesh, 65535);
        const float extent[] = {3, 1, 3}, corner[] = {1, 0, 1};
        query.findNearestPoly(corner, extent, &filter, &street_.polygon, street_.point.data());
        while (starts.size() < kTravellers) {
            const Place next = anywhere();
            const auto touches = [&](const Place &other) { return dtVdistSqr(other.point.data(), next.point.data()) < 0.8f; };
            if (std::none_of(starts.begin(), starts.end(), touches)) starts.push_back(next);
        }
    }

    // In the streets, and not inside a house.
    Place anywhere() const {
        for (Place place;;) {
            query.findRandomPoint(&filter, chance, &place.polygon, place.point.data());
            if (path(street_, place).back() == place.polygon) return place;
        }
    }

    std::vector<dtPolyRef> path(const Place &from, const Place &to) const {
        std::vector<dtPolyRef> polygons(255);
        int count = 0;
        query.findPath(from.polygon, to.polygon, from.point.data(), to.point.data(), &filter, polygons.data(), &count, int(polygons.size()));
        polygons.resize(size_t(count));
        return polygons;
    }

private:
    Place street_;
};

// DetourCrowd's own queue would leave most of so many waiting, so each new goal gets a whole path at once.
class DetourTravellers {
public:
    explicit DetourTravellers(Town &town) : town_(town) {
        crowd_.init(kTravellers, kRadius, &town.baked.navmesh);
        dtCrowdAgentParams params = DetourSteering::configure(crowd_);
        params.maxSpeed = kTravelSpeed;
        params.pathOptimizationRange = 30 * kRadius;
        params.updateFlags |= DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        for (const Place &start : town.starts) crowd_.addAgent(start.point.data(), &params);
    }

    void order(int index, const Place &goal) {
        dtCrowdAgent &agent = *crowd_.getEditableAgent(index);
        const std::vector<dtPolyRef> path = town_.path({agent.corridor.getFirstPoly(), {agent.npos[0], agent.npos[1], agent.npos[2]}}, goal);
        agent.corridor.setCorridor(goal.point.data(), path.data(), int(path.size()));
        agent.boundary.reset();
        dtVcopy(agent.targetPos, goal.point.data());
        agent.targetRef = goal.polygon;
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    void step() { crowd_.update(kStepSeconds, nullptr); }

    double mean_speed() {
        double sum = 0;
        for (int i = 0; i < kTravellers; ++i) sum += dtVlen(crowd_.getAgent(i)->vel);
        return sum / kTravellers;
    }

private:
    const Town &town_;
    dtCrowd crowd_;
};

class SeewayTravellers : public SeewayCrowd {
public:
    explicit SeewayTravellers(const Town &town) : SeewayCrowd(1), surface_{town.baked.detail.data(), uint32_t(town.baked.detail.size()), sizeof(Point), 0, 0} {
        for (const Place &start : town.starts) {
            seeway_agent agent{};
            agent.id = agents.size();
            dtVcopy(agent.position, start.point.data());
            agent.radius = kRadius;
            agent.height = kHeight;
            agent.max_speed = kTravelSpeed;
            agent.flags = SEEWAY_AGENT_NAVIGATES;
            agents.push_back(agent);
        }
    }

    void take_regions() {
        seeway_region region{};
        region.struct_size = sizeof region;
        region.positions = surface_;
        require(seeway_region_set(crowd, &region));
    }

    void take_walls() {
        seeway_navmesh navmesh{};
        navmesh.struct_size = sizeof navmesh;
        navmesh.positions = surface_;
        std::vector<seeway_wall> walls(surface_.count);
        seeway_out out{walls.data(), surface_.count, sizeof(seeway_wall), 0, 0};
        require(seeway_navmesh_walls(context, &navmesh, &out));
        const seeway_in in{walls.data(), out.count, sizeof(seeway_wall), 0, 0};
        require(seeway_walls_set(crowd, &in));
    }

    void order(int index, const Place &goal) { dtVcopy(agents[size_t(index)].goal, goal.point.data()); }

    void step() {
        run(kStepSeconds);
        for (size_t i = 0; i < agents.size(); ++i) dtVcopy(agents[i].position, motions[i].position), dtVcopy(agents[i].velocity, motions[i].velocity);
    }

    // They stand where the others do, and would like to go on as those are going, by a path of the game's own.
    void shadow(const SeewayTravellers &others) {
        agents = others.agents;
        for (seeway_agent &agent : agents) {
            agent.flags = 0;
            dtVscale(agent.preferred_velocity, agent.velocity, kTravelSpeed / std::max(dtVlen(agent.velocity), 1.0f));
        }
    }

    double mean_speed() const {
        double sum = 0;
        for (const seeway_agent &agent : agents) sum += dtVlen(agent.velocity);
        return sum / kTravellers;
    }

private:
    seeway_in surface_;
};
