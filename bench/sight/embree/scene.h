// The scenes that `bench/sight -scenes` writes.
#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <string>
#include <vector>

constexpr int kTargets = 16;
constexpr int kSide = 128; // Pixels, over a quarter turn.

struct Vec {
    float x, y, z;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

struct Mesh {
    std::vector<Vec> positions;
    std::vector<uint32_t> indices;
};

// A rotation and a move.
struct Transform {
    Vec x, y, z, origin;

    Vec to_world(Vec p) const { return x * p.x + y * p.y + z * p.z + origin; }
    Vec unrotate(Vec v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
};

// It is level, so y is its up.
struct Eye {
    Vec position, forward;

    Vec right() const { return {-forward.z, 0, forward.x}; }
    Vec through(int column, int row) const {
        return forward + right() * (float(2 * column + 1 - kSide) / kSide) + Vec{0, float(kSide - 2 * row - 1) / kSide, 0};
    }
};

struct Scene {
    std::string name;
    Mesh level, target;
    std::vector<std::array<Transform, kTargets>> batches;
    std::vector<Eye> eyes;
};

// Summed over a batch.
struct Counts {
    double pairs = 0, visible = 0, silhouette = 0;
};

template <class Array>
void read_array(std::istream &in, Array &array) {
    uint32_t bytes = 0;
    in.read(reinterpret_cast<char *>(&bytes), sizeof bytes);
    array.resize(bytes / sizeof array[0]);
    in.read(reinterpret_cast<char *>(array.data()), bytes);
}

inline std::istream &operator>>(std::istream &in, Scene &scene) {
    read_array(in, scene.name);
    for (Mesh *mesh : {&scene.level, &scene.target}) {
        read_array(in, mesh->positions);
        read_array(in, mesh->indices);
    }
    read_array(in, scene.batches);
    read_array(in, scene.eyes);
    return in;
}
