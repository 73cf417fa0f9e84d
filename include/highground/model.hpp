#pragma once

#include <highground/file_info.hpp>
#include <highground/picture.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>

namespace hg {

namespace content {
struct Model;
struct CookedModel;
} // namespace content

inline constexpr int max_surface_function = 15;

/// Pictures are eight-bit and may be empty, which counts as white or flat. Each is multiplied by its factors.
struct MaterialDesc {
    enum class Alpha : uint8_t { Opaque, CutOut, Blend };

    Picture albedo; ///< Alpha is opacity.
    Picture normal; ///< Red points along +u and green along −v, as in glTF.
    Picture mask;   ///< Reflection, specular, glow and team colour.

    Color color;
    float reflection = 0;
    float specular = 0.2f;
    float glow = 0;
    float team = 0;
    float roughness = 0.7f;

    Alpha alpha = Alpha::Opaque;
    bool double_sided = false;
    bool glows_at_night = false; ///< Windows and lamps: dark by day.
    bool foliage = false;        ///< Lets sunlight through, and sways in wind.

    /// From 1 to `max_surface_function`, it has the scene's surface shader called with that number.
    int surface_function = 0;
};

/// Triangles with counter-clockwise fronts.
struct MeshDesc {
    size_t vertex_count = 0;
    Column<Vec3> positions;
    Column<Vec3> normals; ///< If absent, those of the faces around each vertex are averaged.
    Column<Vec2> uvs;     ///< Optional; v = 0 is the top of the pictures.
    Column<Color> colors; ///< Optional.
    std::span<const uint32_t> indices;
    size_t material = 0;

    Column<std::array<uint8_t, 4>> joints; ///< Optional: those that move each vertex. If absent, the first does.
    Column<std::array<float, 4>> weights;  ///< In any scale. If absent, a vertex follows its first joint alone.
};

/// Scale, then rotation, then translation; relative to the parent joint, or to the model.
struct JointPose {
    Vec3 translation;
    Rotation rotation;
    Vec3 scale{1, 1, 1};
};

struct JointDesc {
    std::string name;
    int parent = -1; ///< Parents come first.
    JointPose rest;
};

/// The joints that turn to aim one weapon; −1 where there is none.
struct Turret {
    int yaw_joint = -1;
    int pitch_joint = -1;
};

struct ClipInfo {
    std::string name;
    float duration_s = 0;
    bool loops = true; ///< Otherwise it holds its ends.
};

struct ClipDesc {
    ClipInfo info;
    std::vector<JointPose> poses; ///< Of all joints, frame after frame, at even steps from the start to the end.
};

/// A model faces +z, with y up.
struct ModelDesc {
    std::vector<MeshDesc> meshes;
    std::vector<MaterialDesc> materials{1};
    std::vector<JointDesc> joints; ///< At most 256. The meshes show the model at rest.
    std::vector<ClipDesc> clips;
    std::vector<Turret> turrets;
};

/// A model on the CPU, with its levels of detail made. It never changes, is cheap to copy and may be used from any
/// thread.
class HG_API Model {
public:
    /// Copies the arrays.
    explicit Model(const ModelDesc& desc);
    explicit Model(std::shared_ptr<const content::Model> content);

    const FileInfo& info() const;
    Bounds bounds() const; ///< At rest.

    std::vector<JointDesc> joints() const;
    std::vector<ClipInfo> clips() const;
    std::vector<Turret> turrets() const;

    /// The index of the first with that name, in any letter case. Throws Error, which lists the names.
    int joint(std::string_view name) const;
    int clip(std::string_view name) const;

    /// For the library's own use.
    const std::shared_ptr<const content::Model>& content() const { return content_; }
    const std::shared_ptr<const content::CookedModel>& cooked() const { return cooked_; }

private:
    std::shared_ptr<const content::Model> content_;
    std::shared_ptr<const content::CookedModel> cooked_;
};

} // namespace hg
