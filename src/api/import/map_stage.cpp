// A map by itself, with scenery around the camera and woods beyond its edges.
#include "api/import/outskirts.h"
#include "api/import/scenery.h"
#include "api/import/stages.h"

namespace hg::stages {
namespace {

class MapStage : public Stage {
public:
    using Stage::Stage;

private:
    void populate(Scene& /*scene*/) override {
        scenery_.emplace();
        outskirts_ = {};
    }

    void decorate(Scene& scene, Shot& shot) override {
        if (!scenery_) return;
        scenery_->update(scene, shot.camera);
        outskirts_.update(scene, shot.settings);
    }

    std::optional<Scenery> scenery_;
    Outskirts outskirts_;
};

} // namespace

std::unique_ptr<Stage> open_map(const std::filesystem::path& path, const ImportOptions& options) {
    return std::make_unique<MapStage>(load_map(path, options));
}

} // namespace hg::stages
