// Seeway through its C interface, on one thread, as a game would call it.
#pragma once

#include <cstring>
#include <stdexcept>

#include "character.h"
#include "scene.h"
#include "seeway.h"

class Library {
public:
    Library(const Scene &scene, uint32_t backend, int observers, int targets)
        : scene_(scene), backend_(backend), observers_(observers), targets_(targets), sightings_(observers * targets) {
        const seeway_options options{sizeof options, backend, 1, 0, 0, 0};
        must(seeway_context_create(&options, &context_));
        const seeway_mesh target = create(scene.target);
        for (int i = 0; i < targets; ++i) targets_[i].id = targets_[i].body = i + 1, targets_[i].mesh = target;
        for (int i = 0; i < observers; ++i) {
            std::memcpy(observers_[i].position, &scene.eyes[i].position, sizeof(Vec));
            std::memcpy(observers_[i].forward, &scene.eyes[i].forward, sizeof(Vec));
        }
    }
    Library(const Library &) = delete;
    ~Library() { seeway_context_destroy(context_); }

    void load_level() {
        std::vector<seeway_instance> level(1);
        level[0].mesh = create(scene_.level);
        set(level);
    }

    // Adds still instances in a cellar under the level, where no ray goes.
    void furnish(int count) {
        std::vector<seeway_instance> still(count);
        for (int i = 0; i < count; ++i) {
            const Transform place{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {float(i % 316 - 158), -5, float(i / 316 - 158)}};
            still[i].id = kTargets + 1 + i, still[i].mesh = targets_[0].mesh;
            std::memcpy(still[i].transform, &place, sizeof place);
        }
        set(still);
    }

    // Makes the observers focused and the targets characters, each near a lamp, and posed anew for each batch.
    void play_stealth(const Character &character, int lights) {
        const seeway_mesh mesh = create(character.mesh, rows(character.joints), rows(character.weights));
        for (seeway_instance &target : targets_) target.mesh = mesh;
        for (seeway_observer &observer : observers_) observer.rays_per_target = 512, observer.max_range = 30;
        for (int i = 0; i < lights; ++i) {
            const Vec at = scene_.batches[0][i].origin + Vec{1, 3, 1};
            lights_.push_back({SEEWAY_LIGHT_POINT, {at.x, at.y, at.z}, {}, 1, 30, 0, 0});
        }
        for (size_t i = 0; i < 2 * targets_.size(); ++i) poses_.push_back(Character::pose(float(i)));
    }

    void submit(int batch) {
        const auto &transforms = scene_.batches[batch % scene_.batches.size()];
        for (size_t i = 0; i < targets_.size(); ++i) std::memcpy(targets_[i].transform, &transforms[i], sizeof(Transform));
        set(targets_);
        for (size_t i = 0; i < targets_.size() && !poses_.empty(); ++i) {
            const seeway_in pose = rows(poses_[(batch + i) % poses_.size()]);
            must(seeway_instance_pose(context_, targets_[i].id, &pose));
        }
        seeway_sight_batch questions{};
        questions.struct_size = sizeof questions, questions.observers = rows(observers_), questions.lights = rows(lights_);
        must(perception_submit(context_, &questions, &ticket_));
    }

    // Returns whether the batch was done.
    bool poll(Counts &counts) {
        seeway_sight_results results{};
        results.struct_size = sizeof results;
        results.sightings = {sightings_.data(), uint32_t(sightings_.size()), sizeof(seeway_sighting), 0, 0};
        const seeway_status status = perception_poll(context_, ticket_, &results);
        if (status == SEEWAY_PENDING) return false;
        must(status);
        if (results.backend != backend_) throw std::runtime_error("another backend answered");
        counts = {double(results.sightings.count), 0, 0};
        for (uint32_t i = 0; i < results.sightings.count; ++i)
            counts.visible += sightings_[i].visible_samples, counts.silhouette += sightings_[i].silhouette_samples;
        return true;
    }

    Counts answer(int batch) {
        submit(batch);
        must(perception_wait(context_, ticket_, 60000));
        Counts counts;
        poll(counts);
        return counts;
    }

    seeway_info info() const {
        seeway_info info{};
        info.struct_size = sizeof info;
        must(seeway_context_info(context_, &info));
        return info;
    }

private:
    static void must(seeway_status status) {
        if (status != SEEWAY_OK) throw std::runtime_error(status == SEEWAY_PENDING ? "no answer" : seeway_last_error());
    }

    template <class Row>
    static seeway_in rows(const std::vector<Row> &rows) {
        return {rows.data(), uint32_t(rows.size()), sizeof(Row), 0, 0};
    }

    seeway_mesh create(const Mesh &from, seeway_in joints = {}, seeway_in weights = {}) {
        const seeway_mesh_source source{sizeof source, 0, rows(from.positions), rows(from.indices), {}, {}, joints, weights};
        seeway_mesh mesh = 0;
        must(seeway_mesh_create(context_, &source, &mesh));
        return mesh;
    }

    void set(const std::vector<seeway_instance> &instances) {
        const seeway_in in = rows(instances);
        must(seeway_instances_set(context_, &in));
    }

    const Scene &scene_;
    uint32_t backend_;
    seeway_context context_ = 0;
    seeway_ticket ticket_ = 0;
    std::vector<seeway_observer> observers_;
    std::vector<seeway_instance> targets_;
    std::vector<seeway_sighting> sightings_;
    std::vector<seeway_light> lights_;
    std::vector<std::vector<Transform>> poses_;
};
