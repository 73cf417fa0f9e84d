// OBJ and FBX files that the tests write themselves.
#include "models/support.h"

namespace hg::test {
namespace {

using content::SharedModel;
using testing::ElementsAre, testing::HasSubstr;

constexpr std::string_view obj_file = "\xEF\xBB\xBF"
                                      "mtllib My Wall.mtl \r\nv 0 0 0\r\nv 2 0 0\r\nv 2 3 0\r\nv 0 3 0\r\nvt 0 0.25\r\n"
                                      "usemtl brick\r\nf 1/1 2/1 3/1 4/1\r\n";

/// A triangle with z up, in units of 50 cm, whose one bone slides 4 units along x in a second.
constexpr std::string_view fbx_file = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "", 2
    P: "UpAxisSign", "int", "Integer", "", 1
    P: "FrontAxis", "int", "Integer", "", 1
    P: "FrontAxisSign", "int", "Integer", "", -1
    P: "CoordAxis", "int", "Integer", "", 0
    P: "CoordAxisSign", "int", "Integer", "", 1
    P: "UnitScaleFactor", "double", "Number", "", 50
    P: "TimeMode", "enum", "", "", 6
  }
}
Objects: {
  Geometry: 1, "Geometry::flag", "Mesh" {
    Vertices: *9 { a: 0,0,0, 2,0,0, 0,0,6 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::flag", "Mesh" { Version: 232 }
  Model: 3, "Model::pole", "LimbNode" { Version: 232 }
  Deformer: 4, "Deformer::skin", "Skin" { Version: 101 }
  Deformer: 5, "SubDeformer::pole", "Cluster" {
    Indexes: *3 { a: 0,1,2 }
    Weights: *3 { a: 1,1,1 }
    Transform: *16 { a: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1 }
  }
  AnimationStack: 6, "AnimStack::slide", "" { Version: 1 }
  AnimationLayer: 7, "AnimLayer::base", "" { Version: 1 }
  AnimationCurveNode: 8, "AnimCurveNode::T", "" { Version: 1 }
  AnimationCurve: 9, "AnimCurve::x", "" {
    KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 0,4 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
  C: "OO",4,1
  C: "OO",5,4
  C: "OO",3,5
  C: "OO",7,6
  C: "OO",8,7
  C: "OP",8,3,"Lcl Translation"
  C: "OP",9,8,"d|X"
}
)";

TEST(ObjModel, FindsItsMaterialAndPictureInAnyCase) {
    const ScratchFolder folder;
    const auto path = put_file(folder / "Mauer ä.OBJ", obj_file);
    EXPECT_THAT(formats::read_model(path)->info.missing_assets, ElementsAre("My Wall.mtl"));
    for (const char* text : {"", "<html>404</html>"}) {
        put_file(folder / "my wall.MTL", text);
        EXPECT_THAT(formats::read_model(path)->info.missing_assets, ElementsAre("My Wall.mtl")) << text;
    }

    put_file(folder / "my wall.MTL", "newmtl brick\r\nKd 0 0 0\r\nd 0.5\r\nmap_Kd D:\\art\\red brick.png\r\n");
    put_file(folder / "Textures/Red Brick.png", png_column({{200, 0, 0, 255}}));
    const SharedModel model = formats::read_model(path);
    EXPECT_THAT(model->info.missing_assets, ElementsAre());
    EXPECT_EQ(model->info.triangles, 2);
    EXPECT_EQ(bounds_of(posed_corners(*model)).high, vec3(2, 3, 0));
    EXPECT_EQ(posed_corners(*model)[0].uv, vec2(0, 0.75f));
    EXPECT_EQ(posed_corners(*model)[0].normal, vec3(0, 0, 1));
    ASSERT_TRUE(model->materials[0].albedo);
    EXPECT_EQ(model->materials[0].albedo_factor, vec4(1, 1, 1, 0.5f));
}

TEST(FbxModel, IsUprightInMetresWithItsSkinAndClip) {
    const ScratchFolder folder;
    const SharedModel model = formats::read_model(put_file(folder / "flag.fbx", fbx_file));
    EXPECT_EQ(broken_promise(*model), "");
    EXPECT_EQ(model->info.joints, 1);
    EXPECT_TRUE(is_near(bounds_of(posed_corners(*model)).high, {1, 3, 0}));
    ASSERT_EQ(model->clips.size(), 1u);
    EXPECT_FLOAT_EQ(model->clips[0].duration_s, 1);
    EXPECT_TRUE(is_near(bounds_of(posed_corners(*model, 0, 0.5)).high, {2, 3, 0}));
}

TEST(ObjModel, TakesIndentedLinesAndNumbersThatStartWithAPoint) {
    const ScratchFolder folder;
    const auto model = formats::read_model(put_file(folder / "a.obj", "v -.5 0 0\n v\t.5 1.5 .25\nv 0 0 0\nf 1 2 3\n"));
    EXPECT_TRUE(is_near(bounds_of(posed_corners(*model)).size(), {1, 1.5f, 0.25f}));
}

TEST(ModelFile, NamesWhatIsWrong) {
    const ScratchFolder folder;
    EXPECT_THAT(error_of(put_file(folder / "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n")),
                HasSubstr("out of range"));
    EXPECT_THAT(error_of(put_file(folder / "a.fbx", fbx_file.substr(0, 700))), HasSubstr("not a valid fbx"));
    EXPECT_THAT(error_of(put_file(folder / "a.txt", "hello")), HasSubstr("not a model"));
    for (const char* name : {"b.gltf", "b.glb", "b.scm", "b.bp", "b.s3o", "b.obj", "b.fbx", "gone/b.glb"}) {
        if (name[0] == 'b') put_file(folder / name, "");
        EXPECT_THAT(error_of(folder / name), HasSubstr(name));
    }
}

} // namespace
} // namespace hg::test
