// Seeway through its C interface.
#pragma once

#include <stdexcept>
#include <string>

#include "flows.h"
#include "seeway.h"

class SeewayCrowd {
public:
    explicit SeewayCrowd(uint32_t threads) {
        seeway_options options{};
        options.struct_size = sizeof options;
        options.backend = SEEWAY_BACKEND_CPU;
        options.threads = threads;
        require(seeway_context_create(&options, &context));
        require(seeway_crowd_create(context, nullptr, &crowd));
    }
    SeewayCrowd(const SeewayCrowd &) = delete;
    ~SeewayCrowd() { seeway_context_destroy(context); }

    std::string vector_path() const {
        seeway_info info{};
        info.struct_size = sizeof info;
        require(seeway_context_info(context, &info));
        return info.vector_path;
    }

protected:
    static void require(seeway_status status) {
        if (status != SEEWAY_OK) throw std::runtime_error(seeway_last_error());
    }

    void run(float dt) {
        const auto count = uint32_t(agents.size());
        motions.resize(count);
        const seeway_step step{sizeof step, dt, {agents.data(), count, sizeof(seeway_agent), 0, 0}};
        seeway_step_results results{sizeof results, 0, {motions.data(), count, sizeof(seeway_motion), 0, 0}};
        require(rvo_step(crowd, &step, &results));
    }

    seeway_context context = 0;
    seeway_crowd crowd = 0;
    std::vector<seeway_agent> agents;
    std::vector<seeway_motion> motions;
};

class SeewaySteering : public Steering, public SeewayCrowd {
public:
    using SeewayCrowd::SeewayCrowd;

    double step(std::vector<Walker> &walkers, float dt, clockid_t clock) override {
        agents.resize(walkers.size());
        for (size_t i = 0; i < walkers.size(); ++i) fill(agents[i], walkers[i]);
        const double seconds = seconds_of(clock, [&] { run(dt); });
        for (size_t i = 0; i < walkers.size(); ++i) walkers[i].velocity = Vec(motions[i].velocity[0], motions[i].velocity[2]);
        return seconds;
    }

private:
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
};
