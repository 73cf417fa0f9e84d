#include "formats/model_source.h"

#include "core/error.h"
#include "core/text.h"

namespace hg::formats {
namespace {

/// "/mods/NAME/rest" and "/maps/NAME/rest" mean "rest" in that package, whatever its folder is now called.
std::string within_package(std::string_view reference) {
    std::string plain = plain_name(reference).value_or("");
    if (!plain.starts_with("mods/") && !plain.starts_with("maps/")) return plain;
    return plain.substr(plain.find('/', 5) + 1);
}

} // namespace

std::optional<std::string> ModelSource::find(std::string_view reference) const {
    reference = trimmed(reference);
    const std::string_view folder = folder_of(asset_name_);
    const std::string bare(bare_name(reference));
    for (const std::string& name : {join_names(reference.starts_with('/') ? "" : folder, reference),
                                    std::string(reference), within_package(reference), join_names(folder, bare),
                                    join_names(folder, "textures/" + bare), join_names(folder, "../textures/" + bare)})
        if (assets_.contains(name)) return plain_name(name);
    return std::nullopt;
}

Bytes ModelSource::require(std::string_view reference) const {
    const std::optional<std::string> found = find(reference);
    if (!found) fail("{}: it needs the file {:?}, which is missing", name_, reference);
    return *assets_.read(*found);
}

content::SharedImage ModelSource::image(std::string_view reference) {
    const std::optional<std::string> found = find(reference);
    content::SharedImage picture = found ? assets_.image(*found) : nullptr;
    if (!picture) note_missing(found ? *found : reference);
    return picture;
}

content::SharedImage ModelSource::embedded_image(ByteSpan bytes, const std::string& label) {
    try {
        return std::make_shared<content::Image>(assets_.decode(bytes, label));
    } catch (const Error&) {
        note_missing(fmt::format("{} in {}", label, asset_name_));
        return nullptr;
    }
}

void ModelSource::note_missing(std::string_view reference) {
    if (reference.empty()) return;
    missing_.emplace(reference);
    assets_.note_missing(reference);
}

} // namespace hg::formats
