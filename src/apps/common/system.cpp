#include "apps/common/system.h"

#include <array>
#include <cstdlib>

#if defined(_WIN32)
#include <share.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace hg::apps {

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

File lock_file(const std::filesystem::path& path) {
#if defined(_WIN32)
    return File(_wfsopen(path.c_str(), L"aN", _SH_DENYRW));
#else
    File file(std::fopen(path.c_str(), "ae"));
    return file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0 ? std::move(file) : nullptr;
#endif
}

} // namespace hg::apps
