#include "formats/gltf/document.h"

#include "core/cursor.h"
#include "core/error.h"
#include "core/jobs.h"
#include "core/text.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <charconv>

namespace hg::formats::gltf {
namespace {

template <typename T> T load(const uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

template <typename T> float load_integer(const uint8_t* bytes, bool normalized) {
    const auto value = float(load<T>(bytes));
    return normalized ? std::max(value / float(std::numeric_limits<T>::max()), -1.0f) : value;
}

size_t size_of(Component component) {
    return component <= Component::U8 ? 1 : component <= Component::U16 ? 2 : 4;
}

size_t element_size(const Accessor& accessor) {
    return size_of(accessor.component) * size_t(accessor.width);
}

Component read_component(const Json& owner) {
    const size_t code = owner["componentType"].whole();
    if (code < 5120 || code > 5126 || code == 5124) fail("{}: unknown componentType {}", owner.file(), code);
    return Component(code);
}

int read_width(const Json& accessor) {
    static constexpr std::pair<std::string_view, int> types[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (const auto& [name, width] : types)
        if (accessor["type"].text() == name) return width;
    fail("{}: an accessor has the unexpected type {:?}", accessor.file(), accessor["type"].text());
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        text += escaped ? char(code) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

Bytes decode_data_uri(std::string_view uri, const std::string& file) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.find(marker);
    if (start == std::string_view::npos) fail("{}: a data URI is not in base64", file);

    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> digits;
    digits.fill(-1);
    for (int i = 0; i < 64; ++i) digits[uint8_t(alphabet[i])] = i;

    Bytes bytes;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char letter : percent_decoded(uri.substr(start + marker.size()))) {
        if (letter == '=' || letter == '\n' || letter == '\r') continue;
        if (digits[uint8_t(letter)] < 0) fail("{}: a data URI holds {:?}, which is not base64", file, letter);
        bits = bits << 6 | uint32_t(digits[uint8_t(letter)]);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.push_back(uint8_t(bits >> bit_count));
    }
    return bytes;
}

/// False where meshoptimizer would assert, or finds the data damaged.
bool decode_meshopt(const Json& compression, ByteSpan packed, uint8_t* out, size_t count, size_t stride) {
    const std::string_view mode = compression["mode"].text();
    const bool holds_indices = stride == 2 || stride == 4;
    if (mode == "TRIANGLES")
        return holds_indices && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, packed.data(), packed.size()) == 0;
    if (mode == "INDICES")
        return holds_indices && meshopt_decodeIndexSequence(out, count, stride, packed.data(), packed.size()) == 0;
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0) return false;
    if (meshopt_decodeVertexBuffer(out, count, stride, packed.data(), packed.size()) != 0) return false;

    const std::string_view filter = compression["filter"].text("NONE");
    if (filter == "OCTAHEDRAL" && stride <= 8)
        meshopt_decodeFilterOct(out, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (filter == "COLOR" && stride <= 8)
        meshopt_decodeFilterColor(out, count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(out, count, stride);
    else
        return filter == "NONE";
    return true;
}

} // namespace

vec4 Accessor::get(size_t element, int first) const {
    vec4 value(0, 0, 0, 1);
    for (int i = 0; i < std::min(width - first, 4); ++i) {
        const uint8_t* bytes = data + element * stride + size_t(first + i) * size_of(component);
        switch (component) {
        case Component::I8: value[i] = load_integer<int8_t>(bytes, normalized); break;
        case Component::U8: value[i] = load_integer<uint8_t>(bytes, normalized); break;
        case Component::I16: value[i] = load_integer<int16_t>(bytes, normalized); break;
        case Component::U16: value[i] = load_integer<uint16_t>(bytes, normalized); break;
        case Component::U32: value[i] = load_integer<uint32_t>(bytes, normalized); break;
        case Component::F32: value[i] = load<float>(bytes); break;
        }
    }
    return value;
}

uint32_t Accessor::index(size_t element) const {
    const uint8_t* bytes = data + element * stride;
    switch (component) {
    case Component::U8: return *bytes;
    case Component::U16: return load<uint16_t>(bytes);
    case Component::U32: return load<uint32_t>(bytes);
    default: return UINT32_MAX;
    }
}

Document::Document(ModelSource& source) : source_(source) {
    root_ = Json::parse(split_container(), source.name());
}

std::string_view Document::split_container() {
    const ByteSpan bytes = source_.bytes();
    if (!as_text(bytes).starts_with("glTF")) return as_text(bytes);

    Cursor cursor(bytes, source_.name());
    const auto header = cursor.read<uvec3>("the GLB header");
    if (header.y != 2) fail("{}: it is GLB version {}; only version 2 is read", source_.name(), header.y);
    std::string_view json;
    while (cursor.offset() < header.z) {
        const auto size = cursor.read<uint32_t>("a chunk's length");
        const std::string_view type = as_text(cursor.take(4, "a chunk's type"));
        const ByteSpan chunk = cursor.take(size, "a chunk's content");
        if (type == "JSON") json = as_text(chunk);
        if (type.starts_with("BIN")) binary_chunk_ = chunk;
    }
    return json;
}

std::span<uint8_t> Document::allocate(size_t size) {
    unpacked_bytes_ += size;
    if (unpacked_bytes_ > max_unpacked_bytes) fail("{}: it unpacks to more than {} bytes", file(), max_unpacked_bytes);
    return storage_.emplace_back(size);
}

ByteSpan Document::buffer(const Json& index) {
    const auto [found, is_new] = buffers_.try_emplace(index.whole(), binary_chunk_);
    const std::string_view uri = root_["buffers"].at(index)["uri"].text();
    if (!is_new || uri.empty()) return found->second;
    Bytes bytes = uri.starts_with("data:") ? decode_data_uri(uri, file()) : source_.require(percent_decoded(uri));
    return found->second = storage_.emplace_back(std::move(bytes));
}

ByteSpan Document::buffer_range(const Json& range) {
    const ByteSpan bytes = buffer(range["buffer"]);
    const size_t offset = range["byteOffset"].whole(0);
    const size_t length = range["byteLength"].whole();
    if (offset + length > bytes.size())
        fail("{}: buffer {} has {} bytes, but a view of it ends at {}", file(), range["buffer"].whole(), bytes.size(),
             offset + length);
    return bytes.subspan(offset, length);
}

ByteSpan Document::decompress(const Json& compression) {
    const size_t count = compression["count"].whole();
    const size_t stride = compression["byteStride"].whole();
    if (count == 0 || stride > 256) fail("{}: a meshopt view has {} elements of {} bytes", file(), count, stride);
    const std::span<uint8_t> bytes = allocate(count * stride);
    if (!decode_meshopt(compression, buffer_range(compression), bytes.data(), count, stride))
        fail("{}: its meshopt data is damaged", file());
    return bytes;
}

ByteSpan Document::view(const Json& index) {
    const auto [found, is_new] = views_.try_emplace(index.whole());
    if (!is_new) return found->second;
    const Json view = root_["bufferViews"].at(index);
    for (const char* name : {"KHR_meshopt_compression", "EXT_meshopt_compression"})
        if (const Json compression = view.extension(name)) return found->second = decompress(compression);
    return found->second = buffer_range(view);
}

void Document::point_into_view(Accessor& accessor, const Json& place) {
    const Json index = place["bufferView"];
    const ByteSpan bytes = view(index);
    const size_t offset = place["byteOffset"].whole(0);
    const size_t size = element_size(accessor);
    accessor.stride = std::max(root_["bufferViews"].at(index)["byteStride"].whole(0), size);
    if (offset + size > bytes.size() || accessor.count > (bytes.size() - offset - size) / accessor.stride + 1)
        fail("{}: an accessor of {} elements runs past the end of view {}", file(), accessor.count, index.whole());
    accessor.data = bytes.data() + offset;
}

void Document::apply_sparse(Accessor& accessor, const Json& sparse) {
    const size_t size = element_size(accessor);
    uint8_t* dense = allocate(accessor.count * size).data();
    for (size_t i = 0; i < accessor.count; ++i)
        std::memcpy(dense + i * size, accessor.data + i * accessor.stride, size);
    accessor.data = dense;
    accessor.stride = size;

    Accessor indices{.count = sparse["count"].whole(), .component = read_component(sparse["indices"])};
    Accessor values{.count = indices.count, .width = accessor.width, .component = accessor.component};
    point_into_view(indices, sparse["indices"]);
    point_into_view(values, sparse["values"]);
    for (size_t i = 0; i < indices.count; ++i) {
        const size_t element = indices.index(i);
        if (element >= accessor.count)
            fail("{}: a sparse accessor sets element {} of {}", file(), element, accessor.count);
        std::memcpy(dense + element * size, values.data + i * values.stride, size);
    }
}

const Accessor& Document::accessor(const Json& index) {
    static constexpr std::array<uint8_t, sizeof(mat4)> zeros{};
    const auto [found, is_new] = accessors_.try_emplace(index.whole());
    Accessor& accessor = found->second;
    if (!is_new) return accessor;

    const Json json = root_["accessors"].at(index);
    accessor = {.data = zeros.data(),
                .count = json["count"].whole(),
                .width = read_width(json),
                .component = read_component(json),
                .normalized = json["normalized"].flag()};
    if (json["bufferView"] && accessor.count > 0) point_into_view(accessor, json);
    if (json["sparse"]) apply_sparse(accessor, json["sparse"]);
    return accessor;
}

content::SharedImage Document::image(const Json& index) {
    const auto [found, is_new] = images_.try_emplace(index.whole());
    if (!is_new) return found->second;
    const Json image = root_["images"].at(index);
    const std::string_view uri = image["uri"].text();
    const std::string label = fmt::format("image {}", index.whole());
    if (uri.empty()) return found->second = source_.embedded_image(view(image["bufferView"]), label);
    if (uri.starts_with("data:")) return found->second = source_.embedded_image(decode_data_uri(uri, file()), label);
    return found->second = source_.image(percent_decoded(uri));
}

void Document::decode_images() {
    struct Job {
        ByteSpan bytes;
        std::optional<std::string> asset;
        content::SharedImage image;
    };
    std::map<size_t, Job> by_index;
    for (const Json& texture : root_["textures"].items()) {
        if (!texture["source"]) continue;
        const Json image = root_["images"].at(texture["source"]);
        const std::string_view uri = image["uri"].text();
        Job& job = by_index[texture["source"].whole()];
        if (uri.empty()) job.bytes = view(image["bufferView"]);
        if (!uri.empty() && !uri.starts_with("data:")) job.asset = source_.find(percent_decoded(uri));
    }
    std::vector<std::pair<size_t, Job>> jobs(by_index.begin(), by_index.end());
    parallel_for(jobs.size(), [&](size_t i) {
        Job& job = jobs[i].second;
        try {
            if (job.asset) job.image = source_.assets().image(*job.asset);
            if (!job.bytes.empty())
                job.image = std::make_shared<content::Image>(source_.assets().decode(job.bytes, file()));
        } catch (const Error&) {
            job.image = nullptr;
        }
    });
    for (const auto& [index, job] : jobs) {
        if (job.image) images_.emplace(index, job.image);
    }
}

content::SharedImage Document::converted(const std::string& recipe, const std::function<content::SharedImage()>& make) {
    content::SharedImage& image = converted_[recipe];
    if (!image) image = make();
    return image;
}

} // namespace hg::formats::gltf
