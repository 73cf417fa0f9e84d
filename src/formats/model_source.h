#pragma once

#include "formats/assets.h"

#include <set>

namespace hg::formats {

/// One model file while it is read: its bytes, the files that it refers to, and which of those are missing.
class ModelSource {
public:
    /// `asset_name` is its plain name among the assets, and `name` is for messages.
    ModelSource(Assets& assets, std::string asset_name, std::string name, Bytes bytes)
        : assets_(assets), asset_name_(std::move(asset_name)), name_(std::move(name)), bytes_(std::move(bytes)) {}

    Assets& assets() const { return assets_; }
    const std::string& asset_name() const { return asset_name_; }
    const std::string& name() const { return name_; }
    ByteSpan bytes() const { return bytes_; }

    /// The plain name of a file that the model refers to. Models often keep the paths of their author's machine, so
    /// after the path as written this tries the bare name, beside the model and in a textures folder.
    std::optional<std::string> find(std::string_view reference) const;

    /// Fails if the file is missing.
    Bytes require(std::string_view reference) const;

    /// Both give null, and note the picture as missing, if it is absent or damaged.
    content::SharedImage image(std::string_view reference);
    content::SharedImage embedded_image(ByteSpan bytes, const std::string& label);

    void note_missing(std::string_view reference);
    std::vector<std::string> missing() const { return {missing_.begin(), missing_.end()}; }

private:
    Assets& assets_;
    std::string asset_name_;
    std::string name_;
    Bytes bytes_;
    std::set<std::string> missing_;
};

} // namespace hg::formats
