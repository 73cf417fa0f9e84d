#pragma once

#include "apps/cli/breakdown/script.h"

namespace hg::cli {

struct PagePicture {
    Size size;
    std::string data_uri;

    bool operator==(const PagePicture&) const = default;
};

struct DrawnFigure {
    const Figure* figure;
    std::vector<PagePicture> pictures;
};

/// All that the page shows of one frame.
struct Study {
    std::string name; ///< The user's text, as are the next two.
    std::string camera;
    std::string device;
    double time_s = 0;

    PagePicture frame;
    FrameStats still;              ///< With every pass that the picture needs.
    FrameStats first;              ///< Of a live view of a new scene.
    FrameStats steady;             ///< Of that view once its caches are full.
    std::vector<PassTime> forward; ///< The passes that only forward shading has, unless the frame uses it.
    std::vector<DrawnFigure> figures;
};

/// HTML that needs no other file.
std::string write_page(const Study& study);

} // namespace hg::cli
