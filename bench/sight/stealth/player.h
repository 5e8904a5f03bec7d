// The game on Seeway's C interface, with one thread.
#pragma once

#include <cstring>

#include "../embree/calls.h"
#include "game.h"

class Player {
public:
    // With more eyes than guards, several share each head.
    Player(const Game &game, uint32_t backend, uint32_t flags, int eyes = kPeople - kIntruders)
        : game_(game), backend_(backend), people_(kPeople), poses_(kPeople), eyes_(eyes), sightings_(eyes * kIntruders) {
        const seeway_options options{sizeof options, backend, 1, 0, 0, 0};
        must(seeway_context_create(&options, &context_));
        std::vector<seeway_instance> level(1);
        level[0].mesh = create_mesh(context_, game.level);
        set_instances(context_, level);
        for (seeway_observer &eye : eyes_) eye.target_layers = kIntruderLayer, eye.fov_x = kFovX, eye.fov_y = kFovY, eye.max_range = kRange, eye.rays_per_target = kRays, eye.flags = flags;
        for (const Vec at : game.lamps) lights_.push_back({SEEWAY_LIGHT_POINT, {at.x, at.y, at.z}, {}, kLampIntensity, kLampRange, 0, 0, SEEWAY_FADE_LINEAR, 0, 0, 0});
        create_person();
    }
    Player(const Player &) = delete;
    ~Player() { seeway_context_destroy(context_); }

    void create_person() { person_ = create_mesh(context_, game_.person, rows(game_.joints), rows(game_.weights)); }

    void submit(int frame) {
        for (int i = 0; i < kPeople; ++i) {
            people_[i].id = people_[i].body = i + 1, people_[i].mesh = person_, people_[i].layers = i < kIntruders ? kIntruderLayer : kGuardLayer;
            std::memcpy(people_[i].transform, &game_.frames[frame % kFrames][i], sizeof(Transform));
            poses_[i] = {people_[i].id, uint32_t(game_.first_joint(i, frame)), uint32_t(game_.joint_count())};
        }
        for (size_t i = 0; i < eyes_.size(); ++i) {
            const int guard = kIntruders + int(i) % (kPeople - kIntruders);
            const Eye eye = game_.eye(guard, frame);
            eyes_[i].id = guard, eyes_[i].body = guard + 1;
            std::memcpy(eyes_[i].position, &eye.position, sizeof(Vec)), std::memcpy(eyes_[i].forward, &eye.forward, sizeof(Vec));
        }
        set_instances(context_, people_);
        const seeway_in poses = rows(poses_), joints = rows(game_.poses);
        must(seeway_instances_pose(context_, &poses, &joints));
        seeway_sight_batch batch{};
        batch.struct_size = sizeof batch, batch.ambient_light = kAmbient, batch.observers = rows(eyes_), batch.lights = rows(lights_);
        must(perception_submit(context_, &batch, &ticket_));
    }

    bool poll() { return poll_sightings(context_, ticket_, backend_, sightings_, seen_); }

    void answer(int frame) {
        submit(frame);
        must(perception_wait(context_, ticket_, 600000));
        poll();
    }

    Fractions fractions() const {
        Fractions fractions;
        for (uint32_t i = 0; i < seen_; ++i) fractions[{int(sightings_[i].observer), int(sightings_[i].body) - 1}] = sightings_[i].visible_fraction;
        return fractions;
    }

private:
    static constexpr uint64_t kIntruderLayer = 2, kGuardLayer = 4;

    const Game &game_;
    uint32_t backend_, seen_ = 0;
    seeway_context context_ = 0;
    seeway_mesh person_ = 0;
    seeway_ticket ticket_ = 0;
    std::vector<seeway_instance> people_;
    std::vector<seeway_pose> poses_;
    std::vector<seeway_observer> eyes_;
    std::vector<seeway_light> lights_;
    std::vector<seeway_sighting> sightings_;
};
