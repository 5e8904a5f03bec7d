// Calls to Seeway that throw when they fail.
#pragma once

#include <stdexcept>

#include "scene.h"
#include "seeway.h"

inline void must(seeway_status status) {
    if (status != SEEWAY_OK) throw std::runtime_error(status == SEEWAY_PENDING ? "no answer" : seeway_last_error());
}

template <class Row>
seeway_in rows(const std::vector<Row> &rows) {
    return {rows.data(), uint32_t(rows.size()), sizeof(Row), 0, 0};
}

inline seeway_mesh create_mesh(seeway_context context, const Mesh &from, seeway_in joints = {}, seeway_in weights = {}) {
    const seeway_mesh_source source{sizeof source, 0, rows(from.positions), rows(from.indices), {}, {}, joints, weights};
    seeway_mesh mesh = 0;
    must(seeway_mesh_create(context, &source, &mesh));
    return mesh;
}

inline void set_instances(seeway_context context, const std::vector<seeway_instance> &instances) {
    const seeway_in in = rows(instances);
    must(seeway_instances_set(context, &in));
}

// Returns whether the batch was done, and then how many sightings it has.
inline bool poll_sightings(seeway_context context, seeway_ticket ticket, uint32_t backend, std::vector<seeway_sighting> &sightings, uint32_t &count) {
    seeway_sight_results results{};
    results.struct_size = sizeof results;
    results.sightings = {sightings.data(), uint32_t(sightings.size()), sizeof(seeway_sighting), 0, 0};
    const seeway_status status = perception_poll(context, ticket, &results);
    if (status == SEEWAY_PENDING) return false;
    must(status);
    if (results.backend != backend) throw std::runtime_error("another backend answered");
    count = results.sightings.count;
    return true;
}
