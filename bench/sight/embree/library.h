// Seeway through its C interface, on one thread, as a game would call it.
#pragma once

#include <cstring>

#include "calls.h"

class Library {
public:
    Library(const Scene &scene, uint32_t backend, int observers, int targets)
        : scene_(scene), backend_(backend), observers_(observers), targets_(targets), sightings_(observers * targets) {
        const seeway_options options{sizeof options, backend, 1, 0, 0, 0};
        must(seeway_context_create(&options, &context_));
        const seeway_mesh target = create_mesh(context_, scene.target);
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
        level[0].mesh = create_mesh(context_, scene_.level);
        set_instances(context_, level);
    }

    // Adds still instances in a cellar under the level, where no ray goes.
    void furnish(int count) {
        std::vector<seeway_instance> still(count);
        for (int i = 0; i < count; ++i) {
            const Transform place{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {float(i % 316 - 158), -5, float(i / 316 - 158)}};
            still[i].id = kTargets + 1 + i, still[i].mesh = targets_[0].mesh;
            std::memcpy(still[i].transform, &place, sizeof place);
        }
        set_instances(context_, still);
    }

    void submit(int batch) {
        const auto &transforms = scene_.batches[batch % scene_.batches.size()];
        for (size_t i = 0; i < targets_.size(); ++i) std::memcpy(targets_[i].transform, &transforms[i], sizeof(Transform));
        set_instances(context_, targets_);
        seeway_sight_batch questions{};
        questions.struct_size = sizeof questions, questions.observers = rows(observers_);
        must(perception_submit(context_, &questions, &ticket_));
    }

    // Returns whether the batch was done.
    bool poll(Counts &counts) {
        uint32_t count = 0;
        if (!poll_sightings(context_, ticket_, backend_, sightings_, count)) return false;
        counts = {double(count), 0, 0};
        for (uint32_t i = 0; i < count; ++i)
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
    const Scene &scene_;
    uint32_t backend_;
    seeway_context context_ = 0;
    seeway_ticket ticket_ = 0;
    std::vector<seeway_observer> observers_;
    std::vector<seeway_instance> targets_;
    std::vector<seeway_sighting> sightings_;
};
