// Rays and fog of war on the CPU backend, against as many single rays of Embree's.
#pragma once

#include <random>

#include "calls.h"
#include "limits.h"
#include "peer.h"

// A context with a level alone, on one thread.
class Level {
public:
    explicit Level(const Mesh &mesh) {
        const seeway_options options{sizeof options, SEEWAY_BACKEND_CPU, 1, 0, 0, 0};
        must(seeway_context_create(&options, &context_));
        std::vector<seeway_instance> level(1);
        level[0].mesh = create_mesh(context_, mesh);
        set_instances(context_, level);
    }
    Level(const Level &) = delete;
    ~Level() { seeway_context_destroy(context_); }

    void answer(seeway_sight_batch batch, seeway_sight_results results) const {
        seeway_ticket ticket = 0;
        batch.struct_size = sizeof batch, results.struct_size = sizeof results;
        must(perception_submit(context_, &batch, &ticket));
        must(perception_wait(context_, ticket, 60000));
        must(perception_poll(context_, ticket, &results));
    }

private:
    seeway_context context_ = 0;
};

inline RTCRay ray_between(Vec from, Vec to) {
    const Vec way = to - from;
    return {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, 1, ~0u, 0, 0};
}

// Each ray joins the eyes of two people who stand on the level's floors, a little moved.
inline void race_rays(const Scene &scene) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> shift(-0.3f, 0.3f);
    const auto somewhere = [&] { return scene.eyes[random() % scene.eyes.size()].position + Vec{shift(random), shift(random), shift(random)}; };
    std::vector<seeway_ray> rays(100000);
    std::vector<std::array<Vec, 2>> ends(rays.size());
    for (size_t i = 0; i < rays.size(); ++i) {
        ends[i] = {somewhere(), somewhere()};
        std::memcpy(rays[i].from, &ends[i][0], sizeof(Vec));
        std::memcpy(rays[i].to, &ends[i][1], sizeof(Vec));
    }
    std::vector<seeway_hit> hits(rays.size());
    std::vector<float> shares(rays.size());
    seeway_sight_batch batch{};
    seeway_sight_results results{};
    batch.rays = rows(rays), results.hits = {hits.data(), uint32_t(hits.size()), sizeof(seeway_hit), 0, 0};
    const Level level(scene.level);
    const EmbreeScene peer = build(scene.level);
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);

    const OnOneCore fair;
    Series own, theirs;
    for (int round = 0; round < 3 * kRounds; ++round) {
        own.push_back(cpu_milliseconds([&] { level.answer(batch, results); }));
        theirs.push_back(cpu_milliseconds([&] {
            for (size_t i = 0; i < rays.size(); ++i) {
                RTCRayHit ray{ray_between(ends[i][0], ends[i][1]), {}};
                ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
                rtcIntersect1(peer.get(), &context, &ray);
                shares[i] = ray.ray.tfar;
            }
        }));
    }
    int differ = 0, blocked = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        const Vec way = ends[i][1] - ends[i][0];
        differ += std::abs(hits[i].distance - shares[i] * std::sqrt(dot(way, way))) > 0.01, blocked += int(hits[i].blocked);
    }
    std::printf("%zu rays in the %s: %.1f ms, %.2fx Embree's %.1f ms; %d are blocked, and %d differ\n", rays.size(), scene.name.c_str(), median(own),
                median_ratio(own, theirs), median(theirs), blocked, differ);
    require(median_ratio(own, theirs) <= 1.5, "the cost of rays");
    require(differ <= int(rays.size()) / 1000, "the agreement of the rays");
}

// The eyes stand in the streets, all over the town. They look all round.
inline void race_fog(const Scene &town) {
    constexpr int kCells = 256;
    constexpr float kRange = 30, kStep = 200.0f / kCells, kFirst = kStep / 2 - 100, kHeight = 0.5;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> along(-100, 100), aside(-0.7f, 0.7f);
    std::vector<seeway_observer> eyes(200);
    for (seeway_observer &eye : eyes) {
        const unsigned axis = random() % 2 * 2;
        eye.position[axis] = along(random), eye.position[2 - axis] = 10 * std::round(along(random) / 10) + aside(random), eye.position[1] = 1.6f;
        eye.forward[0] = 1, eye.fov_x = 7, eye.fov_y = 4, eye.max_range = kRange, eye.rays_per_target = 128;
    }
    const std::vector<seeway_map> maps = {{0, {kFirst, kHeight, kFirst}, {kStep, 0, 0}, {0, 0, kStep}, kCells, kCells, 0, {}}};
    std::vector<uint8_t> cells(kCells * kCells), peer_cells(cells.size());
    seeway_sight_batch batch{};
    seeway_sight_results results{};
    batch.observers = rows(eyes), batch.maps = rows(maps), results.cells = {cells.data(), uint32_t(cells.size()), 1, 0, 0};
    const Level level(town.level);
    const EmbreeScene peer = build(town.level);
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);

    const OnOneCore fair;
    Series own, theirs;
    int rays = 0;
    const auto reveal = [&](Vec eye) {
        const auto cell_at = [](float at) { return std::clamp(int((at - kFirst) / kStep), 0, kCells - 1); };
        for (int row = cell_at(eye.z - kRange); row <= cell_at(eye.z + kRange); ++row)
            for (int column = cell_at(eye.x - kRange); column <= cell_at(eye.x + kRange); ++column) {
                const Vec point{kFirst + float(column) * kStep, kHeight, kFirst + float(row) * kStep};
                if (dot(point - eye, point - eye) > kRange * kRange) continue;
                RTCRay ray = ray_between(eye, point);
                rtcOccluded1(peer.get(), &context, &ray), ++rays;
                if (ray.tfar > 0) peer_cells[row * kCells + column] = 255;
            }
    };
    for (int round = 0; round < 2 * kRounds; ++round) {
        own.push_back(cpu_milliseconds([&] { level.answer(batch, results); }));
        theirs.push_back(cpu_milliseconds([&] {
            rays = 0;
            for (const seeway_observer &eye : eyes) reveal({eye.position[0], eye.position[1], eye.position[2]});
        }));
    }
    int differ = 0, seen = 0;
    for (size_t i = 0; i < cells.size(); ++i) differ += cells[i] != peer_cells[i], seen += cells[i] != 0;
    std::printf("Fog of %zu eyes on %d x %d cells of the town: %.1f ms, %.3fx Embree's %.0f ms for %d rays; %d cells are seen, and %d differ\n", eyes.size(), kCells,
                kCells, median(own), median_ratio(own, theirs), median(theirs), rays, seen, differ);
    require(median_ratio(own, theirs) <= 0.1, "the cost of fog");
    require(differ <= int(cells.size()) / 1000, "the agreement of the fog");
}

inline void race_casts(const std::vector<Scene> &scenes) {
    for (const Scene &scene : scenes) {
        if (scene.name == "dungeon") race_rays(scene);
        if (scene.name == "town") race_fog(scene);
    }
}
