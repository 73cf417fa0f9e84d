#pragma once

#include "core/files.h"

namespace hg::test {

/// If HIGHGROUND_SEEDS names a folder, keeps the bytes there for the fuzzer, by the name's extension. A file that is
/// named "whole" is also kept under that name. Every ScratchFolder keeps its files so.
Bytes keep_seed(const std::filesystem::path& name, const Bytes& bytes);

} // namespace hg::test
