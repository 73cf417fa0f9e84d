// The folder beside a scene file: how saves name what they put there, and what they may take away.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace hg::formats {

std::string hashed_name(std::string_view stem, uint64_t hash, std::string_view extension);

/// The name without its hash and extension, if a save gave it.
std::optional<std::string_view> stem_before_hash(std::string_view name);

/// In lower case; empty for what cannot be a scene.
std::string scene_text(const std::filesystem::path& path);

/// Removes only drafts and what this save or the last one wrote, which `own_text` names. It spares what any scene
/// beside this one names: users copy the TOML file as a backup.
void remove_unused(const std::filesystem::path& scene, const std::filesystem::path& folder,
                   const std::string& own_text);

} // namespace hg::formats
