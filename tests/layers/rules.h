// Which file may include which: the layers of docs/architecture.md as code.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hg::test {

/// The text of source files, by their paths from the project's root.
using Sources = std::map<std::string, std::string>;

/// Reads the C, C++ and GLSL files of src, include and examples.
Sources read_sources(const std::filesystem::path& root);

/// One line for each broken rule, as "FILE includes HEADER: REASON" or "FILE belongs to no layer".
std::vector<std::string> find_violations(const Sources& sources);

} // namespace hg::test
