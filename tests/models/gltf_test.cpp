// glTF files that the tests write themselves.
#include "models/support.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>
#include <nlohmann/json.hpp>

namespace hg::test {
namespace {

using content::SharedModel, content::Vertex;
using nlohmann::json;
using testing::ElementsAre, testing::HasSubstr;

/// Starts as one node that shows the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), with accessor 0.
class Gltf : public testing::Test {
protected:
    Gltf() { add_floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    template <typename T> size_t add(int component, const char* type, int count, const std::vector<T>& values) {
        const size_t view = file["bufferViews"].size();
        file["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", values.size() * sizeof(T)}});
        for (const T value : values) append(buffer, value);
        file["accessors"].push_back(
            {{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
        return view;
    }

    size_t add_floats(const char* type, int count, const std::vector<float>& values) {
        return add(5126, type, count, values);
    }

    /// Replaces the value at a JSON pointer.
    void set(const std::string& pointer, std::string_view value) {
        file[json::json_pointer(pointer)] = json::parse(value);
    }
    json& attribute(const char* name) { return file["meshes"][0]["primitives"][0]["attributes"][name]; }

    void set_material(std::string_view material) {
        set("/meshes/0/primitives/0/material", "0");
        set("/materials/0", material);
        set("/textures", R"([{"source": 0}])");
    }

    /// Moves node 0 between times 0 and 1.
    void animate(const char* path, const char* curve, size_t values) {
        const size_t times = add_floats("SCALAR", 2, {0, 1});
        set(fmt::format("/animations/{}", file["animations"].size()),
            fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}],
                "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                        path, times, values, curve));
    }

    std::filesystem::path write() {
        put_file(folder / "model/my data.bin", buffer);
        return put_file(folder / "model/Model.GLTF", file.dump());
    }

    SharedModel read() {
        SharedModel model = formats::read_model(write());
        EXPECT_EQ(broken_promise(*model), "");
        return model;
    }

    std::string error_with(const std::string& pointer, std::string_view value) {
        const json before = file;
        set(pointer, value);
        std::string error = error_of(write());
        file = before;
        return error;
    }

    ScratchFolder folder;
    Bytes buffer;
    json file = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "My%20Data.bin"}]})");
};

TEST_F(Gltf, StillNodesAreBakedAndMerged) {
    set("/nodes", R"([{"children": [1, 2], "translation": [0, 0, 5]}, {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 3, 1, 0, 1]}])");
    const SharedModel model = read();
    EXPECT_TRUE(model->joints.empty());
    EXPECT_EQ(model->levels[0].meshes.size(), 1u);
    EXPECT_EQ(model->info.triangles, 2);
    EXPECT_TRUE(is_near(bounds_of(posed_corners(*model)).low, {-2, 0, 5}));
    EXPECT_TRUE(is_near(bounds_of(posed_corners(*model)).high, {3, 2, 5}));
    EXPECT_EQ(facing_share(*model), 1);
    for (const Vertex& corner : posed_corners(*model)) EXPECT_TRUE(is_near(corner.normal, {0, 0, 1}));
}

TEST_F(Gltf, StripsAndFansKeepOneWinding) {
    attribute("POSITION") = add_floats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    for (const auto& [mode, indices] : {std::pair("5", Bytes{0, 1, 2, 3}), std::pair("6", Bytes{0, 1, 3, 2})}) {
        set("/meshes/0/primitives/0/mode", mode);
        file["meshes"][0]["primitives"][0]["indices"] = add(5121, "SCALAR", 4, indices);
        const std::vector<Vertex> corners = posed_corners(*read());
        ASSERT_EQ(corners.size(), 6u);
        for (const Vertex& corner : corners) EXPECT_TRUE(is_near(corner.normal, {0, 0, 1}));
    }
}

TEST_F(Gltf, ReadsQuantisedInterleavedAndSparseData) {
    attribute("POSITION") = add<int16_t>(5122, "VEC3", 3, {0, 0, 0, 9, -32768, 0, 0, 9, 0, 0, 0, 9});
    set("/bufferViews/1/byteStride", "8");
    set("/accessors/1/normalized", "true");
    add<int16_t>(5122, "VEC3", 1, {0, 32767, 0});
    add<uint8_t>(5121, "SCALAR", 1, {2});
    set("/accessors/1/sparse",
        R"({"count": 1, "values": {"bufferView": 2}, "indices": {"bufferView": 3, "componentType": 5121}})");
    attribute("COLOR_0") = add_floats("VEC3", 3, std::vector(9, 0.5f));
    const std::vector<Vertex> corners = posed_corners(*read());
    EXPECT_EQ(corners[1].position, vec3(-1, 0, 0));
    EXPECT_EQ(corners[2].position, vec3(0, 1, 0));
    EXPECT_EQ(corners[0].color, u8vec4(188, 188, 188, 255));
}

TEST_F(Gltf, MorphTargetsRestAtTheWeightsOfTheNodeOrElseOfTheMesh) {
    file["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = add_floats("VEC3", 3, {0, 0, 4, 0, 0, 4, 0, 0, 4});
    set("/meshes/0/weights", "[0.25]");
    set("/nodes", R"([{"mesh": 0, "weights": [1], "children": [1]}, {"mesh": 0}])");
    const Box bounds = bounds_of(posed_corners(*read()));
    EXPECT_EQ(bounds.low.z, 1);
    EXPECT_EQ(bounds.high.z, 4);
    EXPECT_THAT(error_with("/accessors/1/count", "2"), HasSubstr("a morph target has 2"));
}

TEST_F(Gltf, ReadsDataUrisAfterAByteOrderMark) {
    set("/buffers/0/uri",
        R"("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAA%41")");
    const SharedModel model = formats::read_model(put_file(folder / "a.gltf", "\xEF\xBB\xBF" + file.dump(1)));
    EXPECT_EQ(bounds_of(posed_corners(*model)).high, vec3(2, 3, 0));
}

TEST_F(Gltf, BakesTheTextureTransformIntoTheChosenSet) {
    attribute("TEXCOORD_1") = add_floats("VEC2", 3, {0, 0, 1, 0, 0, 1});
    set_material(R"({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1,
        "extensions": {"KHR_texture_transform": {"offset": [5, 7], "scale": [2, 3], "rotation": 1.5707963}}}}})");
    set("/textures/0/sampler", "0");
    set("/samplers", R"([{"wrapS": 33071, "wrapT": 33071}])");
    set("/images", R"([{"uri": "C:\\art\\bark.png"}])");
    put_file(folder / "Textures/BARK.PNG", png_column({{1, 2, 3, 4}}));
    const SharedModel model = read();
    EXPECT_TRUE(is_near(vec3(posed_corners(*model)[1].uv, 0), {5, 5, 0}));
    EXPECT_TRUE(is_near(vec3(posed_corners(*model)[2].uv, 0), {8, 7, 0}));
    EXPECT_EQ(model->materials[0].albedo->values[0], u8vec4(1, 2, 3, 4));
    EXPECT_EQ(model->materials[0].wrap, content::Wrap::Clamp);
    EXPECT_EQ(model->materials[0].alpha_mode, content::AlphaMode::CutOut);
}

TEST_F(Gltf, APictureOutsideItsFoldersIsMissingAndLeavesGrey) {
    set_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    set("/images", R"([{"uri": "../other/bark.png"}])");
    put_file(folder / "other/bark.png", png_column({{1, 2, 3, 4}}));
    const SharedModel model = read();
    EXPECT_THAT(model->info.missing_assets, ElementsAre("../other/bark.png"));
    EXPECT_TRUE(is_near(model->materials[0].albedo_factor, vec3(0.4f), 0.1f));
}

TEST_F(Gltf, ConvertsMetalAndEmission) {
    set("/images", R"([{"uri": "a.png"}])");
    put_file(folder / "model/a.png", png_column({{0, 0, 255, 255}, {0, 0, 0, 255}}));
    set_material(R"({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})");
    content::Material material = read()->materials[0];
    EXPECT_EQ(material.mask->values[0].r, 255);
    EXPECT_EQ(material.mask->values[1].r, 0);

    set_material(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})");
    material = read()->materials[0];
    EXPECT_THAT(material.albedo->values, ElementsAre(u8vec4(0, 0, 255, 255), u8vec4(255)));
    EXPECT_EQ(material.mask->values[0].b, 255);
    EXPECT_EQ(material.mask->values[1].b, 0);

    set_material(R"({"emissiveFactor": [1, 0, 0]})");
    material = read()->materials[0];
    EXPECT_FALSE(material.mask);
    EXPECT_EQ(material.albedo_factor, vec4(1, 0, 0, 1));
    EXPECT_EQ(material.mask_factor.b, 1);

    set_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.8, 0.3], "glossinessFactor": 0.75}}})");
    material = read()->materials[0];
    EXPECT_TRUE(is_near(material.albedo_factor, {1, 0.8f, 0.3f}));
    EXPECT_FLOAT_EQ(material.roughness, 0.25f);
}

TEST_F(Gltf, MaterialsShareWhatTheyConvertAlike) {
    set("/images", R"([{"uri": "a.png"}])");
    put_file(folder / "model/a.png", png_column({{0, 0, 255, 255}, {0, 0, 0, 255}}));
    set_material(R"({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})");
    for (const int i : {1, 2}) {
        file["materials"].push_back(json(file["materials"][0]));
        file["meshes"][0]["primitives"].push_back({{"attributes", {{"POSITION", 0}}}, {"material", i}});
    }
    set("/materials/2/pbrMetallicRoughness/metallicFactor", "0.5");
    const std::vector<content::Material> materials = read()->materials;
    EXPECT_EQ(materials[0].mask, materials[1].mask);
    EXPECT_NE(materials[0].mask, materials[2].mask);
}

TEST_F(Gltf, SamplesEachKindOfCurve) {
    const size_t ends = add_floats("VEC3", 2, {0, 0, 0, 10, 0, 0});
    animate("translation", "STEP", ends);
    animate("translation", "LINEAR", ends);
    animate("translation", "CUBICSPLINE",
            add_floats("VEC3", 6, {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 0, 1, 10, 0, 0, 9, 9, 9}));
    animate("rotation", "LINEAR", add_floats("VEC4", 2, {0, 0, 0, 1, 0, 0, -0.70710678f, -0.70710678f}));
    const SharedModel model = read();
    const auto corner = [&](int clip, double time_s, int i) { return posed_corners(*model, clip, time_s)[i].position; };
    EXPECT_EQ(model->clips[0].poses.size, ivec2(1, 31));
    EXPECT_TRUE(is_near(corner(0, 0.9, 0), vec3(0)));
    EXPECT_EQ(model->clips[0].poses.at(0, 30).translation.x, 10);
    EXPECT_TRUE(is_near(corner(1, 0.2, 0), {2, 0, 0}));
    EXPECT_TRUE(is_near(corner(2, 0.2, 0), {1.04f, 0.128f, -0.032f}));
    EXPECT_TRUE(is_near(corner(3, 1.0 / 3, 1), {std::sqrt(0.75f), 0.5f, 0}));
}

TEST_F(Gltf, APartThatGrowsFromNothingKeepsItsShape) {
    set("/nodes/0/scale", "[0, 0, 0]");
    animate("scale", "LINEAR", add_floats("VEC3", 2, {0, 0, 0, 4, 4, 4}));
    EXPECT_TRUE(is_near(posed_corners(*read(), 0, 0.5)[1].position, {2, 0, 0}));
}

TEST_F(Gltf, SkinsMayDisagreeAboutAJoint) {
    attribute("JOINTS_0") = add<uint8_t>(5121, "VEC4", 3, {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    attribute("WEIGHTS_0") = add_floats("VEC4", 3, {0.2f, 0.8f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    Bytes matrices;
    append(matrices, mat4(1), glm::translate(mat4(1), vec3(0, 0, -10)));
    file["skins"][1]["inverseBindMatrices"] = add(5126, "MAT4", 2, matrices);
    set("/skins/0/joints", "[2, 3]");
    set("/skins/1/joints", "[2, 3]");
    set("/scenes/0/nodes", "[0, 1]");
    set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {"mesh": 0, "skin": 1},
        {"children": [3], "translation": [0, 2, 0]}, {"translation": [0, 0, 10]}])");
    const std::vector<Vertex> corners = posed_corners(*read());
    EXPECT_TRUE(is_near(corners[0].position, {0, 2, 8}, 0.05f));
    EXPECT_TRUE(is_near(corners[1].position, {1, 2, 10}));
    EXPECT_TRUE(is_near(corners[4].position, {1, 2, 0}));
    EXPECT_THAT(error_with("/skins/0/joints", "[2]"), HasSubstr("names joint 1 of a skin with 1"));
}

TEST_F(Gltf, FindsTurretsByName) {
    set("/nodes/0/name", R"("wine barrel")");
    EXPECT_TRUE(read()->joints.empty());

    const char* nested = R"([{"mesh": 0, "children": [1]}, {"name": "Gun_Turret", "translation": [0, 1, 0],
        "children": [2]}, {"name": "Turret_Barrel", "mesh": 0, "translation": [0, 0, 3]}])";
    const char* loose = R"([{"mesh": 0, "children": [1, 2]}, {"name": "Turret_Barrel", "mesh": 0,
        "translation": [0, 1, 3]}, {"name": "Gun_Turret", "translation": [0, 1, 0]}])";
    for (const char* nodes : {nested, loose}) {
        set("/nodes", nodes);
        const SharedModel model = read();
        ASSERT_EQ(model->turrets.size(), 1u);
        const auto [yaw, pitch] = model->turrets[0];
        EXPECT_EQ(model->joints.at(yaw).name, "Gun_Turret");
        EXPECT_EQ(model->joints.at(pitch).parent, yaw);
        EXPECT_EQ(model->joints[posed_corners(*model)[0].joints.x].name, "static");
        EXPECT_EQ(posed_corners(*model)[3].joints.x, pitch);
        EXPECT_TRUE(is_near(posed_corners(*model)[3].position, {0, 1, 3}));
    }
}

TEST_F(Gltf, FindsLevelsByLinkAndByName) {
    const auto depths = [&] {
        std::vector<std::vector<float>> levels;
        const SharedModel model = read();
        for (const content::Level& level : model->levels) {
            levels.emplace_back();
            for (size_t i = 0; i < level.meshes[0].vertices.size(); i += 3)
                levels.back().push_back(level.meshes[0].vertices[i].position.z);
        }
        return levels;
    };
    set("/nodes", R"([{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}}}, {"mesh": 0, "translation": [0, 0, 1]}])");
    EXPECT_THAT(depths(), ElementsAre(ElementsAre(0), ElementsAre(1)));

    set("/nodes", R"([{"children": [1, 2, 3]}, {"name": "Oak", "mesh": 0},
        {"name": "oak_LOD2", "mesh": 0, "translation": [0, 0, 2]}, {"name": "Pot", "mesh": 0, "translation": [0, 0, 9]}])");
    EXPECT_THAT(depths(), ElementsAre(ElementsAre(0, 9), ElementsAre(2, 9)));

    set("/nodes", R"([{"name": "tree", "mesh": 0, "translation": [0, 0, 4]}])");
    file["meshes"][1] = json(file["meshes"][0]);
    set("/meshes/0/name", R"("lod0")");
    set("/meshes/1/name", R"("lod1")");
    set("/meshes/1/extras", R"({"error_m": 0.25})");
    EXPECT_THAT(depths(), ElementsAre(ElementsAre(4), ElementsAre(4)));
    EXPECT_EQ(read()->levels[1].error, 0.25f);
    EXPECT_EQ(read()->info.triangles, 1);
}

TEST_F(Gltf, ACoarseTurretFollowsTheFineOne) {
    set("/nodes", R"([{"children": [1, 2]}, {"name": "Turret_LOD1", "mesh": 0}, {"name": "Turret_LOD0", "mesh": 0}])");
    const SharedModel model = read();
    ASSERT_EQ(model->turrets.size(), 1u);
    EXPECT_EQ(model->levels.at(1).meshes[0].vertices[0].joints.x, model->turrets[0].yaw_joint);
}

TEST_F(Gltf, NamesWhatIsWrong) {
    add<uint16_t>(5123, "SCALAR", 3, {0, 1, 3});
    EXPECT_THAT(error_with("/meshes/0/primitives/0/indices", "1"), HasSubstr("uses vertex 3"));
    EXPECT_THAT(error_with("/accessors/0/count", "4"), HasSubstr("past the end"));
    EXPECT_THAT(error_with("/accessors/0/count", "-1"), HasSubstr("count"));
    EXPECT_THAT(error_with("/accessors/0", R"({"count": 4000000000, "type": "VEC3", "componentType": 5126})"),
                HasSubstr("more than"));
    EXPECT_THAT(error_with("/nodes/0/mesh", "7"), HasSubstr("\"meshes\" has no element 7"));
    EXPECT_THAT(error_with("/nodes/0/children", "[0]"), HasSubstr("its own ancestor"));
    EXPECT_THAT(error_with("/nodes/0/scale", "\"big\""), HasSubstr("scale"));
    EXPECT_THAT(error_with("/extensionsRequired", R"(["KHR_texture_basisu"])"), HasSubstr("KHR_texture_basisu"));
    EXPECT_THAT(error_with("/asset/version", R"("1.0")"), HasSubstr("only 2.0"));
    EXPECT_THAT(error_with("/asset/minVersion", R"("2.1")"), HasSubstr("only 2.0"));
    EXPECT_THAT(error_with("/buffers/0/uri", R"("gone.bin")"), HasSubstr("gone.bin"));
    EXPECT_THAT(error_with("/meshes/0/primitives/0/mode", "1"), HasSubstr("no triangles"));
    EXPECT_THAT(error_with("/meshes/0/primitives/0/extensions", R"({"KHR_draco_mesh_compression": {"bufferView": 0}})"),
                HasSubstr("Draco"));
    EXPECT_THAT(error_with("/bufferViews/0/extensions", R"({"KHR_meshopt_compression":
        {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}})"),
                HasSubstr("meshopt"));

    animate("scale", "LINEAR", add_floats("VEC3", 2, {1, 1, 1, 2, 2, 2}));
    const std::string times = "/animations/0/samplers/0/input";
    EXPECT_THAT(error_with(times, std::to_string(add_floats("SCALAR", 2, {1, 0}))), HasSubstr("rising order"));
    EXPECT_THAT(error_with(times, std::to_string(add_floats("SCALAR", 2, {0, 1e9f}))), HasSubstr("too long"));
}

TEST_F(Gltf, DepthCostsNoStack) {
    constexpr int depth = 20'000;
    for (int i = 0; i < depth; ++i) file["nodes"][i] = {{"children", {i + 1}}, {"translation", {1, 0, 0}}};
    set(fmt::format("/nodes/{}", depth), R"({"mesh": 0})");
    EXPECT_EQ(posed_corners(*read())[0].position.x, depth);
    EXPECT_THAT(error_with(fmt::format("/nodes/{}/name", depth), R"("turret")"), HasSubstr("more than 256 joints"));
    EXPECT_THAT(error_of(put_file(folder / "deep.gltf", std::string(200'000, '[') + std::string(200'000, ']'))),
                HasSubstr("expected an object"));
}

TEST_F(Gltf, DamageToABinaryFileIsCaught) {
    animate("translation", "LINEAR", add_floats("VEC3", 2, {0, 0, 0, 1, 0, 0}));
    set("/buffers/0", "{}");
    const std::string text = file.dump();
    Bytes glb = {'g', 'l', 'T', 'F'};
    append(glb, 2, int(28 + text.size() + buffer.size()), int(text.size()), std::array{'J', 'S', 'O', 'N'});
    for (const char letter : text) append(glb, letter);
    append(glb, int(buffer.size()), "BIN");
    glb.insert(glb.end(), buffer.begin(), buffer.end());
    expect_damage_is_caught(put_file(folder / "a.glb", glb), folder / "a.glb");
}

} // namespace
} // namespace hg::test
