// look=game against the games' formulas, in double precision, on a sloping shore that a floating slab shades.
#include "formats/images/images.h"
#include "formats/supcom/scmap.h"
#include "maps/packages.h"
#include "support/rendering.h"

#include <highground/import.hpp>

#include <fmt/format.h>

namespace hg::test {
namespace {

using glm::dvec4;

constexpr double rise = 31.0 / 128;
const dvec3 normal = glm::normalize(dvec3(-rise, 1, 0)), sun = glm::normalize(dvec3(-0.45, 0.8, -0.4));

struct Spot {
    dvec3 position_m;
    dvec3 ray;
    double sunlit = 1;
};

double sat(double value) {
    return glm::clamp(value, 0.0, 1.0);
}

Bytes plain_png(dvec4 color) {
    return formats::encode_png(content::Image({4, 4}, u8vec4(glm::round(color * 255.0))));
}

dvec3 lay_sea(dvec3 bed, const Spot& spot, dvec3 sky, double strength, double depth, dvec3 fresnel) {
    return glm::mix(bed, sky,
                    sat(strength * sat(10 * depth) * (fresnel.x + fresnel.y * std::pow(1 + spot.ray.y, fresnel.z))));
}

/// The reference gives nothing where it is near an edge.
void expect_look(const Files& files, double side_m, double west_height_m,
                 const std::function<std::optional<dvec3>(const Spot&)>& reference) {
    const ScratchFolder folder;
    Scene scene = renderer().create_scene(load_map(write_package(folder / "shore", files)));
    const dvec3 centre(side_m / 2, west_height_m + rise * side_m / 2, side_m / 2);
    const dvec3 slab = centre + dvec3(0.15, 0, 0.1) * side_m + sun * 0.9 * side_m;
    const auto width_m = float(side_m / 6);
    const PropDesc prop{scene.add_model(make_box({width_m, width_m / 100, width_m})), {slab.x, slab.y, slab.z}};
    scene.add_props({&prop, 1});

    Shot shot = small_shot(Camera::orbit({centre.x, centre.y, centre.z}, side_m, 0, 1.1f));
    shot.camera.shadow_distance_m = float(4 * side_m);
    shot.settings.look = MapLook::Game;
    const Picture picture = renderer().render_still(scene, shot);

    double worst = 0, squares = 0;
    int shaded = 0, compared = 0;
    for (int pixel = 0; pixel < 256 * 256; ++pixel) {
        const auto [from, along] = shot.camera.ray({float(pixel % 256) + 0.5f, float(pixel >> 8) + 0.5f}, shot.size);
        const dvec3 eye(from.x, from.y, from.z), ray(along.x, along.y, along.z);
        const dvec3 hit = eye - ray * (glm::dot(eye - centre, normal) / glm::dot(ray, normal));
        if (hit.z < side_m / 128) continue; // The game draws no ground beyond the map.
        const dvec3 aside = glm::abs(hit + sun * ((slab.y - hit.y) / sun.y) - slab) / double(width_m / 2);
        const double out = std::max(aside.x, aside.z);
        const std::optional<dvec3> expected = reference({hit, ray, out < 1 ? 0.0 : 1.0});
        if (!expected || std::abs(out - 1) < 0.3) continue;
        for (int i = 0; i < 3; ++i) {
            const double error = 255 * sat((*expected)[i]) - picture.rgba[4 * size_t(pixel) + size_t(i)];
            worst = std::max(worst, std::abs(error));
            squares += error * error;
        }
        shaded += out < 1;
        ++compared;
    }
    // Albedo, normal and shine pass through eight-bit pages before the light multiplies them.
    EXPECT_GE(10 * std::log10(255 * 255 / (squares / (3 * compared))), 42);
    EXPECT_LE(worst, 6);
    EXPECT_GT(shaded, 500);
    EXPECT_GT(compared, 40'000);
    shot.settings.look = MapLook::Natural;
    EXPECT_LT(psnr(picture, renderer().render_still(scene, shot)), 25);
}

const dvec4 lower(0.2, 0.6, 0.2, 0.8), stratum(0.8, 0.4, 0.2, 0.2), fifth(0.2, 0.2, 0.8, 0.6), upper(1, 1, 0.6, 0.2),
    decal(0.8, 0.2, 0.6, 0.6), ramp(0, 0.2, 0.4, 1);

Files supcom_shore(const char* shader) {
    formats::Scmap file{.shader = shader, .has_water = 1, .water_ramp = "/maps/a/ramp.png"};
    file.resize({64, 64});
    content::Image mask({256, 256}), depths({256, 1});
    for (int i = 0; i < 65 * 65; ++i) file.heights.values[size_t(i)] = uint16_t(i % 65 * 31);
    for (int i = 0; i < 256 * 256; ++i) mask.values[size_t(i)] = u8vec4(i / 256, 0, 0, 0);
    for (int x = 0; x < 256; ++x) depths.at(x, 0) = u8vec4(dvec3(ramp) * 255.0, x);
    file.masks_dds = {dds_of(mask), plain_dds({153, 0, 0, 0})};
    file.lighting = {1.3f, sun, {0.1f, 0.05f, 0}, {0.9f, 0.8f, 0.7f}, {0.3f, 0.35f, 0.5f}, {0.5f, 0.3f, 0.2f, 0.7f}};
    file.water = {
        .surface = 6, .abyss = 2, .color_share = {0.1f, 0.3f}, .from_sun = {0, -0.8f, 0.6f}, .sun = {0.9f, 0.8f, 0.5f}};
    file.decals = {{.textures = {"/maps/a/decal.png"}, .size = vec3(8), .corner = {36, 0, 16}}};

    Files files{{"decal.png", plain_png(decal)}, {"ramp.png", formats::encode_png(depths)}};
    for (const auto& [slot, color] : {std::pair(0, lower), {1, stratum}, {5, fifth}, {9, upper}}) {
        file.strata[size_t(slot)].albedo = fmt::format("/maps/a/{}.png", slot);
        files[fmt::format("{}.png", slot)] = plain_png(color);
    }
    files["a.scmap"] = encode_scmap(file);
    return files;
}

std::optional<dvec3> supcom_color(const Spot& spot, bool is_xp) {
    const dvec3 cells = spot.position_m / 20.0;
    const double from_decal = std::max(std::abs(cells.x - 40), std::abs(cells.z - 20)) - 4;
    if (std::abs(from_decal) < 0.6 || std::abs(cells.y - 6) < 0.15) return {};

    dvec4 albedo = glm::mix(lower, stratum, sat(2 * (cells.z * 4 - 0.5) / 255 - 1));
    if (is_xp) albedo = glm::mix(albedo, fifth, 2 * 0.6 - 1);
    const dvec3 color =
        glm::mix(glm::mix(dvec3(albedo), dvec3(upper), upper.a), dvec3(decal), from_decal < 0 ? decal.a : 0);

    const double glint = std::pow(sat(glm::dot(glm::reflect(spot.ray, normal), sun)), 80);
    const dvec3 k = dvec3(0.9, 0.8, 0.7) * glm::dot(normal, sun) * spot.sunlit + dvec3(0.1, 0.05, 0) +
                    (is_xp ? 0 : glint * 0.5 * (1 - albedo.a));
    const dvec3 light = 1.3 * k + dvec3(0.3, 0.35, 0.5) * (1.0 - k);
    dvec3 lit = light * (color + (is_xp ? glint * albedo.a * 0.7 : 0) * dvec3(0.5, 0.3, 0.2));
    if (cells.y > 6) return lit;

    const double depth = sat((6 - cells.y) / 4);
    lit = glm::clamp(glm::mix(lit, dvec3(ramp), sat((256 * depth - 0.5) / 255)), 0.0, 1.0);
    lit = glm::mix(lit, dvec3(0, 0.7, 1.5), glm::clamp(depth, 0.1, 0.3));
    const double water_glint = std::pow(sat(glm::dot(spot.ray * dvec3(1, -1, 1), dvec3(0, 0.8, -0.6))), 50);
    return lay_sea(lit, spot, {0.6, 0.7, 0.8}, 1.5, depth, {0.15, 0.85, 1.5}) +
           (0.15 + 0.85 * std::pow(1 + spot.ray.y, 1.5)) * dvec3(0.9, 0.8, 0.5) * water_glint;
}

TEST(GameLook, FollowsBothOfSupremeCommandersShaders) {
    for (const bool is_xp : {false, true}) {
        SCOPED_TRACE(is_xp);
        expect_look(supcom_shore(is_xp ? "TTerrainXP" : "TTerrain"), 1280, 0,
                    [=](const Spot& spot) { return supcom_color(spot, is_xp); });
    }
}

Files spring_shore() {
    constexpr int heights = 80, tiles = heights + 129 * 129 * 2, features = tiles + 8 + 32 * 32 * 4,
                  minimap = features + 8;
    Bytes smf;
    append(smf, "spring map file", 1, 0, 128, 128, 8, 8, 32, -96.0f, 416.0f, heights, 0, tiles, minimap, 0, features,
           0);
    for (int i = 0; i < 129 * 129; ++i) append(smf, uint16_t(i % 129 * 248));
    smf.resize(minimap);
    while (smf.size() < minimap + 699'048) append(smf, uint64_t(0x8408)); // 132, 130, 66.
    return {{"maps/a.smf", smf},
            {"maps/detail.png", plain_png({0.6, 0.4, 0.6, 1})},
            {"mapinfo.lua", bytes_of(R"(return { resources = { detailTex = 'detail.png' },
                lighting = { sunDir = {-0.45, 0.8, -0.4}, groundAmbientColor = {0.3, 0.4, 0.5}, specularExponent = 30,
                    groundDiffuseColor = {0.9, 0.8, 0.6}, groundSpecularColor = {0.2, 0.1, 0.1}, groundShadowDensity = 0.7 },
                water = { baseColor = {0.5, 0.8, 0.9}, absorb = {0.02, 0.01, 0.004}, minColor = {0.1, 0.2, 0.3} } })")}};
}

TEST(GameLook, FollowsSpringsShader) {
    expect_look(spring_shore(), 128, -12, [](const Spot& spot) -> std::optional<dvec3> {
        const double depth_elmos = -8 * spot.position_m.y, cosine = glm::dot(normal, sun);
        if (std::abs(depth_elmos) < 2) return {};
        const double shadow = glm::mix(1.0, spot.sunlit, 0.7);
        const dvec3 under =
            glm::max(dvec3(0.1, 0.2, 0.3), dvec3(0.5, 0.8, 0.9) - dvec3(0.02, 0.01, 0.004) * depth_elmos);
        const dvec3 light = glm::mix(dvec3(0.3, 0.4, 0.5) + dvec3(0.9, 0.8, 0.6) * cosine * shadow,
                                     under * std::min(2 * cosine + 0.4, 1.0), sat(depth_elmos / 10));
        const dvec3 color =
            (dvec3(132, 130, 66) / 255.0 + dvec3(0.2, -0.2, 0.2)) * light * 210.0 / 255.0 +
            dvec3(0.2, 0.1, 0.1) * std::pow(glm::dot(normal, glm::normalize(sun - spot.ray)), 30) * shadow;
        return lay_sea(color, spot, {0.75, 0.8, 0.85}, 0.55, depth_elmos / 100, {0.2, 0.8, 4});
    });
}

} // namespace
} // namespace hg::test
