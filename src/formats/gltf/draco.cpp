#include "formats/gltf/draco.h"

#include "core/error.h"

#include <draco/compression/decode.h>

#include <cstring>

namespace hg::formats::gltf {
namespace {

Accessor unpack_attribute(Document& document, const draco::PointAttribute& attribute, size_t count) {
    const std::span<uint8_t> bytes = document.allocate(count * sizeof(vec4));
    const int width = std::min<int>(attribute.num_components(), 4);
    for (uint32_t i = 0; i < count; ++i) {
        std::array<float, 4> value{};
        if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(i)), int8_t(width), value.data()))
            fail("{}: a Draco attribute is damaged", document.file());
        std::memcpy(&bytes[i * sizeof(value)], value.data(), sizeof(value));
    }
    return {.data = bytes.data(), .count = count, .stride = sizeof(vec4), .width = width};
}

Accessor unpack_indices(Document& document, const draco::Mesh& mesh) {
    constexpr size_t face_size = 3 * sizeof(uint32_t);
    const std::span<uint8_t> bytes = document.allocate(mesh.num_faces() * face_size);
    for (uint32_t i = 0; i < mesh.num_faces(); ++i) {
        const auto& [a, b, c] = mesh.face(draco::FaceIndex(i));
        const std::array corners = {a.value(), b.value(), c.value()};
        std::memcpy(&bytes[i * face_size], corners.data(), face_size);
    }
    return {.data = bytes.data(), .count = bytes.size() / 4, .stride = 4, .component = Component::U32};
}

} // namespace

PrimitiveData decode_draco(Document& document, const Json& primitive, const Json& compression) {
    const ByteSpan packed = document.view(compression["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
        fail("{}: its Draco data is damaged ({})", document.file(), status.error_msg());

    PrimitiveData data{.indices = unpack_indices(document, mesh)};
    for (const char* name : attribute_names) {
        const Json id = compression["attributes"][name];
        if (!id) continue;
        const int place = mesh.GetAttributeIdByUniqueId(uint32_t(id.whole()));
        if (place < 0) fail("{}: its Draco data lacks {}", document.file(), name);
        // The accessor, not the stream, says whether integers stand for fractions.
        draco::PointAttribute& attribute = *mesh.attribute(place);
        attribute.set_normalized(document["accessors"].at(primitive["attributes"][name])["normalized"].flag());
        data.attributes[name] = unpack_attribute(document, attribute, mesh.num_points());
    }
    return data;
}

} // namespace hg::formats::gltf
