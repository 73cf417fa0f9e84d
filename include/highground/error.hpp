#pragma once

#include <stdexcept>

namespace hg {

/// Bad input, a bad call or a failed device. The message is one line, and names the file if there is one.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace hg
