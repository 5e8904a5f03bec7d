// Seeway through its C interface, on one thread, as a game would call it.
#pragma once

#include <cstring>
#include <stdexcept>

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

    void submit(int batch) {
        for (size_t i = 0; i < targets_.size(); ++i) std::memcpy(targets_[i].transform, &scene_.batches[batch][i], sizeof(Transform));
        set(targets_);
        seeway_sight_batch questions{};
        questions.struct_size = sizeof questions, questions.observers = rows(observers_);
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

    seeway_mesh create(const Mesh &from) {
        const seeway_mesh_source source{sizeof source, 0, rows(from.positions), rows(from.indices), {}, {}, {}, {}};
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
};
