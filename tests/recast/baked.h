// A navmesh that Recast bakes in tiles, as engines do. Y is up.
#pragma once

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

using Point = std::array<float, 3>;

class Baked {
public:
    dtNavMesh navmesh;
    // Its surface, three corners to a triangle: the polygons as fans, and their finer heights.
    std::vector<Point> polygons, detail;

    // level has three corners to a triangle. A tile's side is in cells.
    Baked(const std::vector<Point> &level, float radius, float cell, int tile_side)
        : level_(level[0].data()), indices_(level.size()), areas_(level.size() / 3), radius_(radius), cell_(cell), side_(tile_side) {
        std::iota(indices_.begin(), indices_.end(), 0);
        rcMarkWalkableTriangles(&context_, 45, level_, int(level.size()), indices_.data(), int(areas_.size()), areas_.data());
        rcCalcBounds(level_, int(level.size()), low_.data(), high_.data());

        const float width = float(side_) * cell_;
        const int columns = int(std::ceil((high_[0] - low_[0]) / width)), rows = int(std::ceil((high_[2] - low_[2]) / width));
        const dtNavMeshParams params{{low_[0], low_[1], low_[2]}, width, width, columns * rows, 1024};
        require(dtStatusSucceed(navmesh.init(&params)));
        for (int tile = 0; tile < columns * rows; ++tile) bake(tile % columns, tile / columns);
    }

private:
    static constexpr float kCellHeight = 0.1f;
    static constexpr int kHeadroom = 20, kClimb = 4; // In cells.

    static void require(bool ok) {
        if (!ok) throw std::runtime_error("Recast could not bake the navmesh");
    }

    template <class T>
    static std::unique_ptr<T, void (*)(T *)> owned(T *object, void (*release)(T *)) {
        return {object, release};
    }

    void bake(int column, int row) {
        const int erosion = int(std::lround(radius_ / cell_)), border = erosion + 3, side = side_ + 2 * border;
        const Point low{low_[0] + float(column * side_ - border) * cell_, low_[1] - 1, low_[2] + float(row * side_ - border) * cell_};
        const Point high{low[0] + float(side) * cell_, high_[1] + 3, low[2] + float(side) * cell_};
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&context_, *solid, side, side, low.data(), high.data(), cell_, kCellHeight) &&
                rcRasterizeTriangles(&context_, level_, areas_.data(), int(areas_.size()), *solid, kClimb));
        rcFilterLedgeSpans(&context_, kHeadroom, kClimb, *solid);
        rcFilterWalkableLowHeightSpans(&context_, kHeadroom, *solid);

        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        const auto heights = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(rcBuildCompactHeightfield(&context_, kHeadroom, kClimb, *solid, *open) && rcErodeWalkableArea(&context_, erosion, *open) &&
                rcBuildDistanceField(&context_, *open) && rcBuildRegions(&context_, *open, border, 64, 400) &&
                rcBuildContours(&context_, *open, 1.3f, 0, *contours) && rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
                rcBuildPolyMeshDetail(&context_, *mesh, *open, std::max(6 * cell_, 1.0f), kCellHeight, *heights));
        if (mesh->npolys == 0) return;
        keep_triangles(*mesh, *heights);
        add_tile(column, row, *mesh, *heights);
    }

    void keep_triangles(const rcPolyMesh &mesh, const rcPolyMeshDetail &heights) {
        for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
            const unsigned short *corners = &mesh.polys[2 * mesh.nvp * polygon];
            for (int last = 2; last < mesh.nvp && corners[last] != RC_MESH_NULL_IDX; ++last) {
                for (const int corner : {0, last - 1, last}) {
                    const unsigned short *at = &mesh.verts[3 * corners[corner]];
                    polygons.push_back({mesh.bmin[0] + at[0] * cell_, mesh.bmin[1] + at[1] * kCellHeight, mesh.bmin[2] + at[2] * cell_});
                }
            }
            const unsigned *part = &heights.meshes[4 * polygon]; // First vertex, count, first triangle, count.
            for (unsigned corner = 0; corner < 3 * part[3]; ++corner) {
                const float *at = &heights.verts[3 * (part[0] + heights.tris[4 * (part[2] + corner / 3) + corner % 3])];
                detail.push_back({at[0], at[1], at[2]});
            }
        }
    }

    void add_tile(int column, int row, rcPolyMesh &mesh, const rcPolyMeshDetail &heights) {
        std::fill_n(mesh.flags, mesh.npolys, 1);
        dtNavMeshCreateParams params{};
        params.verts = mesh.verts;
        params.vertCount = mesh.nverts;
        params.polys = mesh.polys;
        params.polyAreas = mesh.areas;
        params.polyFlags = mesh.flags;
        params.polyCount = mesh.npolys;
        params.nvp = mesh.nvp;
        params.detailMeshes = heights.meshes;
        params.detailVerts = heights.verts;
        params.detailVertsCount = heights.nverts;
        params.detailTris = heights.tris;
        params.detailTriCount = heights.ntris;
        params.tileX = column;
        params.tileY = row;
        std::copy_n(mesh.bmin, 3, params.bmin);
        std::copy_n(mesh.bmax, 3, params.bmax);
        params.walkableHeight = kHeadroom * kCellHeight;
        params.walkableRadius = radius_;
        params.walkableClimb = kClimb * kCellHeight;
        params.cs = cell_;
        params.ch = kCellHeight;
        unsigned char *data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    rcContext context_{false};
    const float *level_;
    std::vector<int> indices_;
    std::vector<unsigned char> areas_;
    Point low_{}, high_{};
    float radius_, cell_;
    int side_;
};
