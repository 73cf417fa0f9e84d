#include "api/import/input.h"

namespace hg::api {

Bytes read_input(const std::filesystem::path& path, const ImportOptions& options) {
    return options.packed ? options.packed->read(path.generic_string()) : read_file(path);
}

} // namespace hg::api
