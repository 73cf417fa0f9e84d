// Reads what cmake/surface_shader.cmake writes: lines of text, an empty line, and modules of SPIR-V.
#include "api/state.h"
#include "core/text.h"

#include <cstring>
#include <sstream>

namespace hg {

/// Generated: a hash of the GLSL that a game's build must share with ours.
std::string_view shader_fingerprint();

namespace {

constexpr std::string_view signature = "highground-surface-shader";
constexpr uint32_t spirv_magic = 0x07230203;

/// Owns what its shaders point to.
struct OwnShaders {
    std::deque<std::string> names;
    std::deque<std::vector<uint32_t>> modules;
    std::vector<gpu::Shader> shaders;
};

std::shared_ptr<const std::vector<gpu::Shader>> parse(ByteSpan bytes) {
    const size_t header_end = as_text(bytes).find("\n\n");
    if (!as_text(bytes).starts_with(signature) || header_end == std::string_view::npos)
        fail("a surface shader must be compiled by highground_surface_shader");
    std::istringstream header(std::string(as_text(bytes).substr(0, header_end).substr(signature.size())));
    std::string fingerprint, name;
    header >> fingerprint;
    if (fingerprint != shader_fingerprint())
        fail("the surface shader was compiled for another version of highground; compile it again");

    const auto own = std::make_shared<OwnShaders>();
    bytes = bytes.subspan(header_end + 2);
    for (size_t size = 0; header >> name >> size; bytes = bytes.subspan(size)) {
        if (size == 0 || size % sizeof(uint32_t) != 0 || size > bytes.size()) fail("the surface shader is cut short");
        std::vector<uint32_t>& code = own->modules.emplace_back(size / sizeof(uint32_t));
        std::memcpy(code.data(), bytes.data(), size);
        if (code.front() != spirv_magic) fail("the surface shader is damaged");
        own->shaders.push_back({own->names.emplace_back(name).c_str(), code});
    }
    if (own->shaders.empty() || !bytes.empty()) fail("the surface shader is damaged");
    return {own, &own->shaders};
}

} // namespace

void Scene::set_surface_shader(std::span<const uint8_t> compiled) {
    if (compiled.empty()) {
        state_->world.own_shaders = {};
        return;
    }
    auto& known = state_->renderer->surface_shaders;
    state_->world.own_shaders = *known.emplace(Bytes(compiled.begin(), compiled.end()), parse(compiled)).first->second;
}

} // namespace hg
