// Seeway through its C interface.
#pragma once

#include <stdexcept>
#include <string>

#include "flows.h"
#include "seeway.h"

class SeewaySteering : public Steering {
public:
    explicit SeewaySteering(uint32_t threads) {
        seeway_options options{};
        options.struct_size = sizeof options;
        options.backend = SEEWAY_BACKEND_CPU;
        options.threads = threads;
        require(seeway_context_create(&options, &context_));
        require(seeway_crowd_create(context_, nullptr, &crowd_));
    }
    SeewaySteering(const SeewaySteering &) = delete;
    ~SeewaySteering() override { seeway_context_destroy(context_); }

    std::string vector_path() const {
        seeway_info info{};
        info.struct_size = sizeof info;
        require(seeway_context_info(context_, &info));
        return info.vector_path;
    }

    double step(std::vector<Walker> &walkers, float dt, clockid_t clock) override {
        const auto count = uint32_t(walkers.size());
        agents_.resize(count);
        motions_.resize(count);
        for (uint32_t i = 0; i < count; ++i) fill(agents_[i], walkers[i]);
        const seeway_step step{sizeof step, dt, {agents_.data(), count, sizeof(seeway_agent), 0, 0}};
        seeway_step_results results{sizeof results, 0, {motions_.data(), count, sizeof(seeway_motion), 0, 0}};
        const double seconds = seconds_of(clock, [&] { require(rvo_step(crowd_, &step, &results)); });
        for (uint32_t i = 0; i < count; ++i) walkers[i].velocity = Vec(motions_[i].velocity[0], motions_[i].velocity[2]);
        return seconds;
    }

private:
    static void require(seeway_status status) {
        if (status != SEEWAY_OK) throw std::runtime_error(seeway_last_error());
    }

    static void put(float to[3], Vec v) {
        to[0] = float(v.real());
        to[2] = float(v.imag());
    }

    static void fill(seeway_agent &agent, const Walker &walker) {
        agent.id = uint64_t(walker.id);
        put(agent.position, walker.position);
        put(agent.velocity, walker.velocity);
        put(agent.preferred_velocity, walker.preferred);
        agent.radius = kRadius;
        agent.height = kHeight;
        agent.max_speed = kMaxSpeed;
        agent.max_acceleration = kMaxAcceleration;
        agent.goal_distance = 100;
    }

    seeway_context context_ = 0;
    seeway_crowd crowd_ = 0;
    std::vector<seeway_agent> agents_;
    std::vector<seeway_motion> motions_;
};
