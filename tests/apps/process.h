#pragma once

#include "support/files.h"

#include <highground/picture.hpp>

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace hg::test {

using Words = std::vector<std::string>;

struct Outcome {
    int status = 0; ///< 128 plus the signal, if one ended it.
    std::string out;
    std::string error;
};

/// Runs in a folder of its own, and is ended with this object.
class Process {
public:
    /// `variables` are as `env` takes them: NAME=VALUE, or -uNAME to remove one, which must come first.
    explicit Process(const Words& command, const Words& variables = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool is_running();
    void signal(int number) const;
    std::string out() const; ///< So far.
    Outcome finish();

private:
    void reap(int flags);

    ScratchFolder folder_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

bool is_installed(const std::string& program);

/// The built program's path, followed by the arguments.
Words highground(const Words& arguments);

Outcome run_highground(const Words& arguments, const Words& variables = {});

/// Runs `highground render` under the validation layers. Throws if it fails.
Picture render(const std::filesystem::path& input, Words options);

/// Writes a red and green pyramid of the given width, with a corner at (offset, offset, offset).
std::filesystem::path write_pyramid(const ScratchFolder& folder, double width = 4, double offset = 0);

/// The mean over colour bytes; 255 if the sizes differ.
double mean_difference(const Picture& a, const Picture& b);

} // namespace hg::test
