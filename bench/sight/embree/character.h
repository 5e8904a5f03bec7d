// A skinned figure of 14,000 triangles: a column with a waist, which sways from joint to joint.
#pragma once

#include <algorithm>
#include <cmath>

#include "scene.h"

struct Character {
    static constexpr int kSlices = 70, kStacks = 100, kJoints = 50;
    static constexpr float kHeight = 1.8F, kTurn = 6.2831853F;

    Mesh mesh;
    std::vector<std::array<uint16_t, 4>> joints;
    std::vector<std::array<float, 4>> weights;

    Character() {
        for (uint32_t stack = 0; stack <= kStacks; ++stack) {
            const float up = float(stack) / kStacks;
            const float radius = 0.6F * std::sqrt(up * (1 - up)) * (1 + 0.2F * std::cos(2 * kTurn * up));
            const float joint = up * (kJoints - 4), share = joint - std::floor(joint);
            for (uint32_t slice = 0; slice < kSlices; ++slice) {
                const float around = kTurn * float(slice) / kSlices;
                const auto first = uint16_t(joint);
                mesh.positions.push_back({radius * std::cos(around), kHeight * up, 0.6F * radius * std::sin(around)});
                joints.push_back({first, uint16_t(first + 1), uint16_t(first + 2), uint16_t(first + 3)});
                weights.push_back({1 - share, 2 - share, 1 + share, share});
                const uint32_t here = stack * kSlices + slice, next = stack * kSlices + (slice + 1) % kSlices;
                if (stack < kStacks) mesh.indices.insert(mesh.indices.end(), {here, next, next + kSlices, here, next + kSlices, here + kSlices});
            }
        }
    }

    static std::vector<Transform> pose(float phase) {
        std::vector<Transform> pose;
        for (int joint = 0; joint < kJoints; ++joint) {
            const float angle = 0.5F * std::sin(phase + 0.1F * float(joint)), cos = std::cos(angle), sin = std::sin(angle);
            pose.push_back({{cos, 0, sin}, {0, 1, 0}, {-sin, 0, cos}, {0.3F * sin, 0, 0}});
        }
        return pose;
    }
};
