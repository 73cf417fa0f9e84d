#include "content/cook/paint.h"

#include "core/color.h"

#include <algorithm>

namespace hg::content {
namespace {

constexpr size_t palette_size = 96;
constexpr size_t own_swatch_count = 12;

/// A painted triangle stays as it is unless it has this many pixels, and they are off by this much.
constexpr size_t telling_pixel_count = 10;
constexpr float telling_difference = 0.08f;
constexpr float telling_difference_if_plain = 0.025f; ///< It has no detail to lose.

/// A texel that a triangle can take as its colour.
struct Swatch {
    uint32_t material = 0;
    vec2 uv{0};
    Look look;
    vec3 tint{1};
};

/// What the views show on one triangle. Looks are summed over the area.
struct Canvas {
    float area = 0;
    Look own;
    std::vector<uint32_t> pixels; ///< Those that the full model covers too; the rest is about these.
    float shared_area = 0;
    Look wanted;
    vec3 normal{0};
    float sunniness = 0;
};

/// About the share of a high sun that a surface gets, over all the ways that its model may be turned.
float sunniness_of(vec3 normal) {
    return (normal.y + 1) * (normal.y + 1) / 4;
}

/// Leaves point every way, so together they get less sun than their mean normal would.
vec3 tilted_to(vec3 normal, float sunniness) {
    const float height = std::min(2 * std::sqrt(sunniness) - 1, normal.y);
    const vec3 heading = unit_or({normal.x, 0, normal.z}, {1, 0, 0});
    return heading * std::sqrt(std::max(1 - height * height, 0.0f)) + vec3(0, height, 0);
}

vec2 texel_size(const Material& material) {
    const SharedImage& image = material.albedo ? material.albedo : material.mask;
    return image ? 1.0f / vec2(image->size) : vec2(0.01f);
}

Swatch make_swatch(const Portrait& full, uint32_t material_index, vec2 uv) {
    const Material& material = full.views.materials()[material_index];
    const vec2 texel = texel_size(material);
    const vec2 centre = (glm::floor(uv / texel) + 0.5f) * texel;
    return {material_index, centre, look_at(material, centre, vec3(1))};
}

std::vector<Swatch> swatches_at(const Portrait& full, std::span<const uint32_t> pixels, size_t most) {
    std::vector<Swatch> swatches;
    for (size_t i = 0, count = std::min(most, pixels.size()); i < count; ++i) {
        const uint32_t pixel = pixels[i * pixels.size() / count];
        swatches.push_back(make_swatch(full, full.soup[full.hits[pixel].triangle].material, full.points[pixel].uv));
    }
    return swatches;
}

Swatch tinted(Swatch swatch, const Look& wanted, const Material& material) {
    Look& look = swatch.look;
    const vec3 team = material.team_multiplies ? look.team : vec3(0);
    const vec3 tint =
        (wanted.albedo * look.albedo + wanted.team * team) / (look.albedo * look.albedo + team * team + 1e-9f);
    swatch.tint = glm::clamp(tint, 0.0f, 1.0f);
    look = {look.albedo * swatch.tint, look.team + team * (swatch.tint - 1.0f), look.glow * swatch.tint};
    return swatch;
}

void apply(const Swatch& swatch, const Material& material, Triangle& triangle) {
    // The uvs span a sliver of the texel, so that a normal map still has tangents.
    constexpr std::array<vec2, 3> offsets{vec2(0, 0), vec2(0.05f, 0), vec2(0, 0.05f)};
    for (size_t k = 0; k < 3; ++k) {
        triangle.corners[k].uv = swatch.uv + (material.normal ? offsets[k] * texel_size(material) : vec2(0));
        triangle.corners[k].color = {srgb8_from_linear(swatch.tint.r), srgb8_from_linear(swatch.tint.g),
                                     srgb8_from_linear(swatch.tint.b), 255};
    }
    triangle.material = swatch.material;
    triangle.paint = Paint::Whole;
}

std::vector<Canvas> survey(const Soup& soup, const Hits& hits, const Portrait& full) {
    std::vector<Canvas> canvases(soup.size());
    for (uint32_t pixel = 0; pixel < hits.size(); ++pixel) {
        if (!hits[pixel]) continue;
        Canvas& canvas = canvases[hits[pixel].triangle];
        const float area = full.views.pixel_area(pixel);
        canvas.area += area;
        canvas.own += full.views.surface(soup, hits[pixel]).look * area;
        if (!full.hits[pixel]) continue;
        canvas.pixels.push_back(pixel);
        canvas.shared_area += area;
        canvas.wanted += full.points[pixel].look * area;
        canvas.normal += full.points[pixel].normal * area;
        canvas.sunniness += sunniness_of(full.points[pixel].normal) * area;
    }
    return canvases;
}

class Painter {
public:
    explicit Painter(const Portrait& full)
        : full_(full), materials_(full.views.materials()), palette_(swatches_at(full, full.covered, palette_size)) {}

    /// Texels from under the triangle come first, since they also have the right gloss and sidedness.
    Swatch choose(const Look& wanted, const Canvas& canvas) const {
        Swatch best = palette_[0];
        float least = infinity;
        const auto consider = [&](std::span<const Swatch> swatches, float penalty) {
            for (const Swatch& swatch : swatches) {
                const Swatch candidate = tinted(swatch, wanted, materials_[swatch.material]);
                const float cost = difference(candidate.look, wanted) + penalty;
                if (cost < least) std::tie(least, best) = std::pair(cost, candidate);
            }
        };
        constexpr float foreign_penalty = 0.02f;
        consider(swatches_at(full_, canvas.pixels, own_swatch_count), 0);
        if (least > foreign_penalty) consider(palette_, foreign_penalty);
        return best;
    }

    /// Where texels have all of the team colour or none, a few triangles can keep its share only if one is cut.
    void split_for_team(Soup& soup, size_t index, const Look& wanted, const Canvas& canvas) const {
        const Swatch team =
            *std::ranges::max_element(palette_, {}, [](const Swatch& s) { return luminance(s.look.team); });
        const float share = luminance(wanted.team) / luminance(team.look.team);
        if (!(share > 0.02f && share < 0.98f)) return;

        const Look rest = (wanted - team.look * share) * (1 / (1 - share));
        const Swatch plain = choose({rest.albedo, vec3(0), rest.glow}, canvas);
        Triangle piece = soup[index];
        piece.corners[2].position = glm::mix(piece.corners[1].position, piece.corners[2].position, share);
        soup[index].corners[1] = piece.corners[2];
        apply(team, materials_[team.material], piece);
        apply(plain, materials_[plain.material], soup[index]);
        soup.push_back(piece);
    }

private:
    const Portrait& full_;
    std::span<const Material> materials_;
    std::vector<Swatch> palette_;
};

bool needs_paint(const Triangle& triangle, const Canvas& canvas, const Material& material) {
    if (triangle.paint != Paint::Whole) return canvas.pixels.size() >= 2;
    if (canvas.pixels.size() < telling_pixel_count) return false;

    const auto& [a, b, c] = triangle.corners;
    const bool is_plain =
        (!is_textured(material) || (a.uv == b.uv && a.uv == c.uv)) && a.color == b.color && a.color == c.color;
    const float miss = difference(canvas.own * (1 / canvas.area), canvas.wanted * (1 / canvas.shared_area));
    return miss > (is_plain ? telling_difference_if_plain : telling_difference) && !is_see_through(triangle, material);
}

} // namespace

void paint(Soup& soup, const Hits& hits, const Portrait& full) {
    const std::span<const Material> materials = full.views.materials();
    const std::vector<Canvas> canvases = survey(soup, hits, full);
    const Painter painter(full);

    // `lack` is what the level would still miss of the mean look if each job got exactly what lies under it.
    std::vector<size_t> jobs;
    Look lack;
    float total_area = 0, open_area = 0;
    for (size_t i = 0; i < soup.size(); ++i) {
        const Canvas& canvas = canvases[i];
        const bool is_job = needs_paint(soup[i], canvas, materials[soup[i].material]);
        lack +=
            full.mean_look * canvas.area - (is_job ? canvas.wanted * (canvas.area / canvas.shared_area) : canvas.own);
        total_area += canvas.area;
        if (is_job) {
            jobs.push_back(i);
            open_area += canvas.area;
        } else if (soup[i].paint == Paint::None) {
            const Swatch swatch = painter.choose(full.mean_look, canvas);
            apply(swatch, materials[swatch.material], soup[i]);
        }
    }

    // Each job hands its miss on to the rest, so team colour gathers on the last ones, which have most of it.
    std::ranges::sort(jobs, {},
                      [&](size_t i) { return std::tuple(luminance(canvases[i].wanted.team), -canvases[i].area, i); });
    const float least_open_area = total_area * std::min(0.3f, float(soup.size()) / 400);
    for (const size_t i : jobs) {
        const Canvas& canvas = canvases[i];
        const Look under = canvas.wanted * (1 / canvas.shared_area);
        const Look wanted = under + lack * (1 / std::max({open_area, least_open_area, canvas.area}));
        const Swatch swatch = painter.choose(wanted, canvas);
        if (soup[i].paint == Paint::None) {
            // The normals of leaves point every way; the face's own then decides.
            const vec3 face = soup[i].corners[0].normal;
            vec3 normal = unit_or(canvas.normal / canvas.shared_area + 0.3f * face, face);
            if (materials[swatch.material].foliage) normal = tilted_to(normal, canvas.sunniness / canvas.shared_area);
            for (Vertex& corner : soup[i].corners) corner.normal = normal;
        }
        apply(swatch, materials[swatch.material], soup[i]);
        lack += (under - swatch.look) * canvas.area;
        open_area -= canvas.area;

        const float team_miss = std::abs(luminance(wanted.team - swatch.look.team)) * canvas.area;
        if (i == jobs.back() && team_miss > 0.05f * luminance(full.mean_look.team) * total_area) {
            painter.split_for_team(soup, i, wanted, canvas);
        }
    }
}

} // namespace hg::content
