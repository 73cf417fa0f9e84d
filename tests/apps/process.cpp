#include "apps/process.h"

#include "core/error.h"
#include "core/math.h"
#include "core/text.h"

#include <highground/import.hpp>

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hg::test {

namespace fs = std::filesystem;

Process::Process(const Words& command, const Words& variables) {
    Words words = {"env"};
    words.insert(words.end(), variables.begin(), variables.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.path().c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "error", O_WRONLY | O_CREAT, 0600);
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("{} cannot be started", command.front());
}

Process::~Process() {
    if (is_running()) kill(id_, SIGTERM);
    reap(0);
}

void Process::reap(int flags) {
    int status = 0;
    if (!status_ && waitpid(id_, &status, flags) == id_)
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::is_running() {
    reap(WNOHANG);
    return !status_;
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

std::string Process::out() const {
    return std::string(as_text(read_file(folder_ / "out")));
}

Outcome Process::finish() {
    reap(0);
    return {status_.value_or(-1), out(), std::string(as_text(read_file(folder_ / "error")))};
}

bool is_installed(const std::string& program) {
    return Process({"sh", "-c", "command -v \"$0\"", program}).finish().status == 0;
}

Words highground(const Words& arguments) {
    Words command = {fs::read_symlink("/proc/self/exe").replace_filename("highground")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

Outcome run_highground(const Words& arguments, const Words& variables) {
    return Process(highground(arguments), variables).finish();
}

Picture render(const fs::path& input, Words options) {
    const ScratchFolder folder;
    options.insert(options.begin(), {"render", input, "--validate", "-o", folder / "picture.png"});
    const Outcome outcome = run_highground(options);
    if (outcome.status != 0) fail("status {}: {}", outcome.status, outcome.error);
    return load_picture(folder / "picture.png");
}

fs::path write_pyramid(const ScratchFolder& folder, double width, double offset) {
    std::string text = "mtllib pyramid.mtl\n";
    for (const dvec3 corner : {dvec3(0), dvec3(0, 0, 1), dvec3(1, 0, 1), dvec3(1, 0, 0), dvec3(0.5, 1, 0.5)}) {
        const dvec3 position = width * corner + offset;
        text += fmt::format("v {} {} {}\n", position.x, position.y, position.z);
    }
    text += "usemtl red\nf 1 2 5\nf 3 4 5\nusemtl green\nf 2 3 5\nf 4 1 5\n";
    write_file(folder / "pyramid.mtl", as_bytes("newmtl red\nKd 0.8 0.05 0.05\nnewmtl green\nKd 0.05 0.8 0.05\n"));
    write_file(folder / "pyramid.obj", as_bytes(text));
    return folder / "pyramid.obj";
}

double mean_difference(const Picture& a, const Picture& b) {
    if (a.size != b.size) return 255;
    double sum = 0;
    for (size_t i = 0; i < a.rgba.size(); ++i) sum += i % 4 == 3 ? 0 : std::abs(a.rgba[i] - b.rgba[i]);
    return sum / (0.75 * double(a.rgba.size()));
}

} // namespace hg::test
