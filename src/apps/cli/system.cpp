#include "apps/cli/system.h"

#include <array>
#include <cstdlib>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace hg::cli {

std::filesystem::path program_path() {
#if defined(_WIN32)
    std::array<wchar_t, 32768> path{};
    GetModuleFileNameW(nullptr, path.data(), DWORD(path.size()));
    return path.data();
#elif defined(__APPLE__)
    std::array<char, 4096> path{};
    auto size = uint32_t(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return path.data();
#else
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

void set_variable(const char* name, const std::filesystem::path& value) {
#if defined(_WIN32)
    _wputenv_s(std::filesystem::path(name).c_str(), value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}

} // namespace hg::cli
