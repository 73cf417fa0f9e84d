// Uploads geometry as OGRE meshes, and chooses their levels of detail by projected error.
#pragma once

#include "scene_files.h"

#include <OgreCamera.h>
#include <OgreDistanceLodStrategy.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRoot.h>
#include <OgreSubMesh2.h>
#include <Vao/OgreVaoManager.h>

#include <OgreLodStrategyPrivate.inl>

#include <map>

/// Its value is the error, in the mesh's own units, that projects to the tolerated number of pixels.
class ProjectedErrorLod : public Ogre::DistanceLodStrategyBase {
public:
    ProjectedErrorLod() : DistanceLodStrategyBase("projected_error") {}

    float metres_per_pixel = 0; ///< At a distance of one metre.
    float least_error_m = 0;    ///< Casters need no detail finer than a shadow texel.

    Ogre::Real getSquaredDepth(const Ogre::MovableObject*, const Ogre::Camera*) const override { return 0; }

    void lodUpdateImpl(size_t count, Ogre::ObjectData objects, const Ogre::Camera* camera, Ogre::Real) const override {
        using namespace Ogre;
        ArrayVector3 eye;
        eye.setAll(camera->_getCachedDerivedPosition());
        for (size_t i = 0; i < count;
             i += ARRAY_PACKED_REALS, objects.advanceLodPack(), objects.mLocalRadius += ARRAY_PACKED_REALS) {
            const ArrayVector3 offset = objects.mWorldAabb->mCenter - eye;
            ArrayVector3 gap = offset;
            gap.makeCeil(-offset);
            gap -= objects.mWorldAabb->mHalfSize;
            gap.makeCeil(ArrayVector3::ZERO);
            OGRE_ALIGNED_DECL(Real, values[ARRAY_PACKED_REALS], OGRE_SIMD_ALIGNMENT);
            CastArrayToReal(values, gap.length());
            for (size_t j = 0; j < ARRAY_PACKED_REALS; ++j)
                values[j] = std::max(values[j] * metres_per_pixel, least_error_m) * objects.mLocalRadius[j] /
                            objects.mWorldRadius[j];
            lodSet(objects, values);
        }
    }
};

template <typename V>
Ogre::VertexArrayObject* upload(const Ogre::VertexElement2Vec& layout, std::vector<V> vertices,
                                const std::vector<uint32_t>& indices) {
    using namespace Ogre;
    if (vertices.size() > 65535) throw std::runtime_error("A mesh has too many vertices for 16-bit indices");
    std::vector<uint16_t> narrow(indices.begin(), indices.end());
    VaoManager* manager = Root::getSingleton().getRenderSystem()->getVaoManager();
    return manager->createVertexArrayObject(
        {manager->createVertexBuffer(layout, vertices.size(), BT_IMMUTABLE, vertices.data(), false)},
        manager->createIndexBuffer(IndexBufferPacked::IT_16BIT, narrow.size(), BT_IMMUTABLE, narrow.data(), false),
        OT_TRIANGLE_LIST);
}

/// Casters need positions only, and cut-outs their uvs too, so vertices can be shared across creases and seams.
template <size_t floats> Ogre::VertexArrayObject* upload_caster(const Geometry& geometry) {
    std::map<std::array<float, floats>, uint32_t> known;
    std::vector<std::array<float, floats>> vertices;
    std::vector<uint32_t> indices;
    for (const uint32_t index : geometry.indices) {
        const auto& [position, normal, tangent, uv] = geometry.vertices[index];
        std::array<float, floats> vertex;
        std::copy_n(uv.begin(), floats - 3, std::copy_n(position.begin(), 3, vertex.begin()));
        const auto [entry, is_new] = known.emplace(vertex, vertices.size());
        if (is_new) vertices.push_back(vertex);
        indices.push_back(entry->second);
    }
    Ogre::VertexElement2Vec layout{{Ogre::VET_FLOAT3, Ogre::VES_POSITION}};
    if (floats > 3) layout.emplace_back(Ogre::VET_FLOAT2, Ogre::VES_TEXTURE_COORDINATES);
    return upload(layout, vertices, indices);
}

inline Ogre::MeshPtr create_mesh(const std::vector<Geometry>& lods, const std::vector<float>& errors_m = {0},
                                 bool is_cut_out = false) {
    using namespace Ogre;
    static int serial = 0;
    const VertexElement2Vec layout = {{VET_FLOAT3, VES_POSITION},
                                      {VET_FLOAT3, VES_NORMAL},
                                      {VET_FLOAT3, VES_TANGENT},
                                      {VET_FLOAT2, VES_TEXTURE_COORDINATES}};
    MeshPtr mesh = MeshManager::getSingleton().createManual("mesh" + std::to_string(serial++), "General");
    SubMesh* part = mesh->createSubMesh();
    for (const Geometry& geometry : lods) {
        part->mVao[VpNormal].push_back(upload(layout, geometry.vertices, geometry.indices));
        part->mVao[VpShadow].push_back(is_cut_out ? upload_caster<5>(geometry) : upload_caster<3>(geometry));
    }

    // Only the mesh file reader has a setter for these.
    auto& thresholds = const_cast<Mesh::LodValueArray&>(*mesh->_getLodValueArray());
    thresholds.clear();
    for (const float error : errors_m) thresholds.push_back(error);

    Aabb bounds(Vector3(lods[0].vertices[0].position.data()), Vector3::ZERO);
    for (const Vertex& vertex : lods[0].vertices) bounds.merge(Vector3(vertex.position.data()));
    mesh->_setBounds(bounds, false);
    mesh->_setBoundingSphereRadius(bounds.getRadius());
    return mesh;
}
