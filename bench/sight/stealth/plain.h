// The peer: Embree on one thread. It skins and refits everyone, and then for each pair sends packets of rays at
// the intruder, back to the eye, and to each lamp.
#pragma once

#include "../embree/peer.h"
#include "game.h"

inline float length(Vec v) { return std::sqrt(dot(v, v)); }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

class Plain {
public:
    explicit Plain(const Game &game) : game_(game), level_(build(game.level)) {
        rtcInitIntersectContext(&context_);
        for (int i = 0; i < kPeople; ++i) {
            const RTCScene body = bodies_.emplace_back(build(game.person)).get();
            rtcSetSceneFlags(body, RTC_SCENE_FLAG_DYNAMIC);
            rtcSetSceneBuildQuality(body, RTC_BUILD_QUALITY_LOW); // Any other ignores the refit.
            rtcSetGeometryBuildQuality(rtcGetGeometry(body, 0), RTC_BUILD_QUALITY_REFIT);
        }
    }

    // The rays cover the rectangle around an intruder, and about a third of them meet it.
    Fractions answer(int frame, int rays) {
        for (int i = 0; i < kPeople; ++i) skin(i, frame);
        Fractions fractions;
        for (int guard = kIntruders; guard < kPeople; ++guard)
            for (int intruder = 0; intruder < kIntruders; ++intruder)
                if (const Eye eye = game_.eye(guard, frame); may_be_in_view(eye, boxes_[intruder])) fractions[{guard, intruder}] = look(eye, guard, intruder, rays);
        return fractions;
    }

private:
    struct Box {
        Vec middle, half;
    };
    struct Sample {
        Vec point;
        float size, light;
    };

    void skin(int i, int frame) {
        const Transform &at = game_.frames[frame % kFrames][i];
        std::vector<std::array<float, 12>> joints(game_.joint_count());
        for (size_t j = 0; j < joints.size(); ++j) {
            const Transform &own = game_.poses[game_.first_joint(i, frame) + j];
            const Transform whole{at.to_world(own.x) - at.origin, at.to_world(own.y) - at.origin, at.to_world(own.z) - at.origin, at.to_world(own.origin)};
            std::memcpy(joints[j].data(), &whole, sizeof whole);
        }
        const RTCGeometry triangles = rtcGetGeometry(bodies_[i].get(), 0);
        auto *out = static_cast<float *>(rtcGetGeometryBufferData(triangles, RTC_BUFFER_TYPE_VERTEX, 0));
        for (size_t v = 0; v < game_.joints.size(); ++v) {
            std::array<float, 12> m{};
            for (int k = 0; k < 4; ++k)
                for (int e = 0; e < 12; ++e) m[e] += game_.weights[v][k] * joints[game_.joints[v][k]][e];
            const Vec p = game_.person.positions[v];
            for (int e = 0; e < 3; ++e) out[3 * v + e] = m[e] * p.x + m[3 + e] * p.y + m[6 + e] * p.z + m[9 + e];
        }
        rtcUpdateGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0), rtcCommitGeometry(triangles), rtcCommitScene(bodies_[i].get());
        RTCBounds b;
        rtcGetSceneBounds(bodies_[i].get(), &b);
        const Vec low{b.lower_x, b.lower_y, b.lower_z}, high{b.upper_x, b.upper_y, b.upper_z};
        boxes_[i] = {(low + high) * 0.5F, (high - low) * 0.5F};
    }

    static bool may_be_in_view(const Eye &eye, const Box &box) {
        const Vec way = box.middle - eye.position, level{way.x, 0, way.z};
        if (length(way) - length(box.half) > kRange) return false;
        return length(level) < length(box.half) ||
               std::acos(std::min(1.F, dot(level, eye.forward) / length(level))) - std::asin(length(box.half) / length(level)) < kFovX / 2;
    }

    // Calls open with each sample that has a clear line to a point, past the level and the bodies near that line.
    template <class Open>
    void trace(std::vector<Sample> &samples, Vec from, int target, int spared, Open open) {
        std::vector<RTCScene> blockers{level_.get()};
        const Vec way = boxes_[target].middle - from;
        for (int i = 0; i < kPeople; ++i) {
            const float along = std::clamp(dot(boxes_[i].middle - from, way) / dot(way, way), 0.F, 1.F);
            if (i != target && i != spared && length(from + way * along - boxes_[i].middle) < length(boxes_[i].half) + length(boxes_[target].half))
                blockers.push_back(bodies_[i].get());
        }
        for (size_t first = 0; first < samples.size(); first += 8) {
            Packet packet{};
            const int count = int(std::min<size_t>(8, samples.size() - first));
            for (int i = 0; i < count; ++i) packet.valid[i] = -1, packet.aim(i, from, samples[first + i].point - from, 0.9999F);
            for (const RTCScene scene : blockers) rtcOccluded8(packet.valid, scene, &context_, &packet.lanes.ray);
            for (int i = 0; i < count; ++i)
                if (packet.lanes.ray.tfar[i] > 0) open(samples[first + i]);
        }
    }

    // Appends the samples that are in view, and returns the solid angle of all.
    double find_silhouette(const Eye &eye, int target, int rays, std::vector<Sample> &in_view) {
        const Box &box = boxes_[target];
        const Vec way = box.middle - eye.position, z = way * (1 / length(way)), aside = cross({0, 1, 0}, z), x = aside * (1 / length(aside)), y = cross(z, x);
        float left = 9, right = -9, bottom = 9, top = -9;
        for (int i = 0; i < 8; ++i) {
            const Vec p = way + Vec{i & 1 ? box.half.x : -box.half.x, i & 2 ? box.half.y : -box.half.y, i & 4 ? box.half.z : -box.half.z};
            const float depth = std::max(dot(p, z), 0.3F), u = dot(p, x) / depth, v = dot(p, y) / depth;
            left = std::min(left, u), right = std::max(right, u), bottom = std::min(bottom, v), top = std::max(top, v);
        }
        // A lattice, walked upward so that the rays of a packet lie close together.
        const float width = right - left, height = top - bottom;
        const int columns = 2 * std::max(1, int(std::sqrt(float(rays) * width / height) / 2)), rows = 4 * (rays / columns / 4 + 1);
        double whole = 0;
        for (int first = 0; first < columns * rows; first += 8) {
            Packet packet;
            Vec ways[8];
            for (int i = 0; i < 8; ++i) {
                const float column = float(first / (2 * rows) * 2 + i % 2), row = float(first % (2 * rows) / 2 + i / 2);
                const float u = column + row * 0.618034F - std::floor(row * 0.618034F), v = row + column * 0.754878F - std::floor(column * 0.754878F);
                ways[i] = z + x * (left + width * u / float(columns)) + y * (bottom + height * v / float(rows));
                packet.valid[i] = -1, packet.aim(i, eye.position, ways[i], INFINITY);
            }
            rtcIntersect8(packet.valid, bodies_[target].get(), &context_, &packet.lanes);
            for (int i = 0; i < 8; ++i) {
                if (!packet.hit(i)) continue;
                const float far = length(ways[i]), size = 1 / (far * far * far), flat = std::hypot(ways[i].x, ways[i].z), t = packet.lanes.ray.tfar[i];
                whole += size;
                if (far * t <= kRange && flat >= far * std::cos(kFovY / 2) && dot(ways[i], eye.forward) >= flat * std::cos(kFovX / 2))
                    in_view.push_back({eye.position + ways[i] * t, size, kAmbient});
            }
        }
        return whole;
    }

    double look(const Eye &eye, int guard, int target, int rays) {
        std::vector<Sample> in_view, visible;
        const double whole = find_silhouette(eye, target, rays, in_view);
        double shown = 0;
        trace(in_view, eye.position, target, guard, [&](const Sample &s) { visible.push_back(s), shown += s.size; });
        for (const Vec lamp : game_.lamps) {
            if (visible.empty() || length(lamp - boxes_[target].middle) > kLampRange + length(boxes_[target].half)) continue;
            trace(visible, lamp, target, target, [&](Sample &s) { s.light += kLampIntensity * std::max(0.F, 1 - length(s.point - lamp) / kLampRange); });
        }
        return shown > 0 ? shown / whole : 0;
    }

    const Game &game_;
    EmbreeScene level_;
    std::vector<EmbreeScene> bodies_;
    Box boxes_[kPeople];
    RTCIntersectContext context_;
};
