// The peer: Embree on one thread, in packets of 2 x 4 pixels.
#pragma once

#include <embree3/rtcore.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "scene.h"

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

inline RTCDevice embree() {
    static const RTCDevice device = rtcNewDevice("threads=1");
    return device;
}

inline void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

inline EmbreeScene build(const Mesh &mesh) {
    EmbreeScene scene(rtcNewScene(embree()), rtcReleaseScene);
    const RTCGeometry triangles = rtcNewGeometry(embree(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::memcpy(rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, mesh.positions.size()),
                mesh.positions.data(), 12 * mesh.positions.size());
    std::memcpy(rtcSetNewGeometryBuffer(triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.indices.size() / 3),
                mesh.indices.data(), 4 * mesh.indices.size());
    attach(scene.get(), triangles);
    rtcCommitScene(scene.get());
    return scene;
}

struct Rect {
    int left, top, right, bottom;
};

struct Packet {
    alignas(32) int valid[8];
    RTCRayHit8 lanes;

    void aim(int lane, Vec origin, Vec direction, float far) {
        RTCRay8 &r = lanes.ray;
        r.org_x[lane] = origin.x, r.org_y[lane] = origin.y, r.org_z[lane] = origin.z;
        r.dir_x[lane] = direction.x, r.dir_y[lane] = direction.y, r.dir_z[lane] = direction.z;
        r.tnear[lane] = 0, r.tfar[lane] = far, r.time[lane] = 0, r.mask[lane] = ~0u, r.flags[lane] = 0;
        lanes.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    bool hit(int lane) const { return valid[lane] && lanes.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID; }
};

class Peer {
public:
    explicit Peer(const Scene &scene) : scene_(scene), level_(build(scene.level)), target_(build(scene.target)) {
        rtcInitIntersectContext(&context_);
        context_.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        rtcGetSceneBounds(target_.get(), &bounds_);
    }

    // Traces every pixel, which finds the visible ones alone.
    Counts full_frame(int batch) {
        const EmbreeScene targets = place_targets(batch);
        Counts counts;
        for (const Eye &eye : scene_.eyes) {
            each_packet(eye, {0, 0, kSide, kSide}, [&](Packet &packet, const Vec *directions) {
                for (int i = 0; i < 8; ++i) packet.aim(i, eye.position, directions[i], INFINITY);
                rtcIntersect8(packet.valid, level_.get(), &context_, &packet.lanes);
                std::fill_n(packet.lanes.hit.geomID, 8, RTC_INVALID_GEOMETRY_ID);
                rtcIntersect8(packet.valid, targets.get(), &context_, &packet.lanes);
                for (int i = 0; i < 8; ++i) counts.visible += packet.hit(i);
            });
        }
        return counts;
    }

    // Traces each target alone over the rectangle of its box, and tests those hits for occlusion.
    Counts same_rays(int batch) {
        const EmbreeScene targets = place_targets(batch);
        Counts counts;
        for (const Eye &eye : scene_.eyes) {
            for (int target = 0; target < kTargets; ++target) {
                const double before = counts.silhouette;
                trace_pair(eye, scene_.batches[batch][target], 1u << target, targets.get(), counts);
                counts.pairs += counts.silhouette > before;
            }
        }
        return counts;
    }

private:
    void trace_pair(const Eye &eye, const Transform &place, unsigned own_mask, RTCScene targets, Counts &counts) {
        const Vec origin = place.unrotate(eye.position - place.origin);
        each_packet(eye, project(eye, place), [&](Packet &packet, const Vec *directions) {
            for (int i = 0; i < 8; ++i) packet.aim(i, origin, place.unrotate(directions[i]), INFINITY);
            rtcIntersect8(packet.valid, target_.get(), &context_, &packet.lanes);
            int left = 0;
            for (int i = 0; i < 8; ++i) {
                left += packet.hit(i);
                packet.valid[i] = -packet.hit(i);
                packet.aim(i, eye.position, directions[i], packet.lanes.ray.tfar[i] * (1 - 1e-5f));
                packet.lanes.ray.mask[i] = ~own_mask;
            }
            counts.silhouette += left;
            for (RTCScene blockers : {level_.get(), targets}) {
                if (left == 0) break;
                rtcOccluded8(packet.valid, blockers, &context_, &packet.lanes.ray);
                for (int i = 0; i < 8; ++i)
                    if (packet.valid[i] && packet.lanes.ray.tfar[i] < 0) packet.valid[i] = 0, --left;
            }
            counts.visible += left;
        });
    }

    EmbreeScene place_targets(int batch) const {
        EmbreeScene scene(rtcNewScene(embree()), rtcReleaseScene);
        for (int target = 0; target < kTargets; ++target) {
            const RTCGeometry instance = rtcNewGeometry(embree(), RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, target_.get());
            rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &scene_.batches[batch][target]);
            rtcSetGeometryMask(instance, 1u << target);
            attach(scene.get(), instance);
        }
        rtcCommitScene(scene.get());
        return scene;
    }

    Rect project(const Eye &eye, const Transform &place) const {
        constexpr float kNear = 1e-4f;
        Vec corners[8];
        for (int i = 0; i < 8; ++i) {
            const RTCBounds &b = bounds_;
            const Vec own{i & 1 ? b.upper_x : b.lower_x, i & 2 ? b.upper_y : b.lower_y, i & 4 ? b.upper_z : b.lower_z};
            const Vec p = place.to_world(own) - eye.position;
            corners[i] = {dot(p, eye.right()), -p.y, dot(p, eye.forward)};
        }
        float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
        const auto cover = [&](Vec p) {
            left = std::min(left, p.x / p.z), right = std::max(right, p.x / p.z);
            top = std::min(top, p.y / p.z), bottom = std::max(bottom, p.y / p.z);
        };
        for (int i = 0; i < 8; ++i) {
            const Vec a = corners[i];
            if (a.z < kNear) continue;
            cover(a);
            for (int edge : {1, 2, 4})
                if (const Vec b = corners[i ^ edge]; b.z < kNear) cover(a + (b - a) * ((a.z - kNear) / (a.z - b.z)));
        }
        const auto pixel = [](float x) { return int(std::clamp((x + 1) * kSide / 2 + 0.5f, 0.0f, float(kSide))); };
        return {pixel(left), pixel(top), pixel(right), pixel(bottom)};
    }

    template <class Trace>
    static void each_packet(const Eye &eye, Rect rect, Trace trace) {
        Packet packet;
        Vec directions[8];
        for (int row = rect.top; row < rect.bottom; row += 4) {
            for (int column = rect.left; column < rect.right; column += 2) {
                for (int i = 0; i < 8; ++i) {
                    packet.valid[i] = -(column + i % 2 < rect.right && row + i / 2 < rect.bottom);
                    directions[i] = eye.through(column + i % 2, row + i / 2);
                }
                trace(packet, directions);
            }
        }
    }

    const Scene &scene_;
    EmbreeScene level_, target_;
    RTCBounds bounds_;
    RTCIntersectContext context_;
};
