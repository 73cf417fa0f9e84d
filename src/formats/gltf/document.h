// The container of a glTF file: its JSON, and the bytes behind buffers, views and accessors.
#pragma once

#include "formats/gltf/json.h"
#include "formats/model_source.h"

#include <deque>
#include <map>

namespace hg::formats::gltf {

/// For all that one file unpacks to: decompressed views, sparse accessors and Draco attributes.
inline constexpr size_t max_unpacked_bytes = size_t(1) << 30;

enum class Component : uint16_t { I8 = 5120, U8, I16, U16, U32 = 5125, F32 };

/// Elements in bytes that the document owns. All `count` of them lie within those bytes.
struct Accessor {
    const uint8_t* data = nullptr;
    size_t count = 0;
    size_t stride = 0;
    int width = 1; ///< Components in an element.
    Component component = Component::F32;
    bool normalized = false;

    /// Up to four components, from the `first`; the rest are as in (0, 0, 0, 1).
    vec4 get(size_t element, int first = 0) const;

    /// The first component as an index. One of a signed or real type reads as out of any range.
    uint32_t index(size_t element) const;
};

class Document {
public:
    explicit Document(ModelSource& source);

    Json operator[](const char* key) const { return root_[key]; }
    const std::string& file() const { return root_.file(); }

    ByteSpan view(const Json& index);
    const Accessor& accessor(const Json& index);

    /// Null, and noted as missing, if the picture is absent or damaged.
    content::SharedImage image(const Json& index);

    /// Decodes the pictures on all cores, ahead of `image`, which is left to report any that are amiss.
    void decode_images();

    /// Makes a picture once for each recipe. The recipe may name the document's own pictures by address.
    content::SharedImage converted(const std::string& recipe, const std::function<content::SharedImage()>& make);

    /// Zeroed bytes that live as long as the document.
    std::span<uint8_t> allocate(size_t size);

private:
    std::string_view split_container();
    ByteSpan buffer(const Json& index);
    ByteSpan buffer_range(const Json& range);
    ByteSpan decompress(const Json& compression);
    void point_into_view(Accessor& accessor, const Json& place);
    void apply_sparse(Accessor& accessor, const Json& sparse);

    ModelSource& source_;
    Json root_;
    ByteSpan binary_chunk_;
    std::deque<Bytes> storage_;
    size_t unpacked_bytes_ = 0;
    std::map<size_t, ByteSpan> buffers_;
    std::map<size_t, ByteSpan> views_;
    std::map<size_t, Accessor> accessors_;
    std::map<size_t, content::SharedImage> images_;
    std::map<std::string, content::SharedImage> converted_;
};

} // namespace hg::formats::gltf
