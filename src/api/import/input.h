#pragma once

#include "formats/storage.h"

#include <highground/import.hpp>

namespace hg::api {

inline formats::Storage storage_of(const ImportOptions& options) {
    return options.packed ? formats::Storage(options.packed->names, options.packed->read) : formats::Storage();
}

} // namespace hg::api
