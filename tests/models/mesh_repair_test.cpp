#include "content/mesh_repair.h"
#include "models/support.h"

namespace hg::content {
namespace {

TEST(MeshRepair, KeepsTheFourStrongestWeights) {
    std::vector<Influence> influences = {{1, 1}, {2, NAN}, {3, 4}, {4, 0.5f}, {5, 3}, {6, 2}, {7, -9}};
    Vertex vertex;
    set_weights(vertex, influences);
    EXPECT_EQ(vertex.joints, u8vec4(3, 5, 6, 1));
    EXPECT_EQ(vertex.weights, u8vec4(103, 76, 51, 25));
}

TEST(MeshRepair, RebuildsNormalsAndDropsBrokenTriangles) {
    Mesh mesh{{{{0, 0, 0}, vec3(0)}, {{1, 0, 0}, vec3(NAN)}, {{0, 1, 0}, {5, 0, 0}}, {vec3(infinity)}},
              {0, 1, 3, 0, 1, 2}};
    repair_mesh(mesh);
    EXPECT_THAT(mesh.indices, testing::ElementsAre(0, 1, 2));
    EXPECT_EQ(mesh.vertices[0].normal, vec3(0, 0, 1));
    EXPECT_EQ(mesh.vertices[1].normal, vec3(0, 0, 1));
    EXPECT_EQ(mesh.vertices[2].normal, vec3(1, 0, 0));
}

TEST(MeshRepair, FacetsShareVerticesOnlyWithinAPlane) {
    Mesh mesh{{{{0, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, {0, 1, 2, 0, 2, 3, 0, 3, 4}};
    make_faceted(mesh);
    EXPECT_EQ(mesh.vertices.size(), 7u);
    EXPECT_EQ(mesh.vertices[mesh.indices[6]].normal, vec3(1, 0, 0));
}

} // namespace
} // namespace hg::content
