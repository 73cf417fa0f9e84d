#include "core/text.h"
#include "support/files.h"

#include <highground/error.hpp>
#include <highground/import.hpp>

#include <gmock/gmock.h>

namespace hg::test {
namespace {

using testing::HasSubstr, testing::ThrowsMessage;

class EffectFile : public testing::Test {
protected:
    EffectDesc load(std::string_view text) const {
        write_file(folder / "effect.toml", as_bytes(text));
        return load_effect(folder / "effect.toml");
    }

    ScratchFolder folder;
};

TEST_F(EffectFile, GivesEveryKindOfValue) {
    const EffectDesc effect = load(R"(loops = true
[light]
color = [3, 1, 0.5]
[weather]
copies = 3
[[emitter]]
flipbook = "smoke"
count = 12
life_s = [2, 3.5]
width_m = 4
direction = [1, 0, 0]
color = [[0, "#ff800000"], [1, [0.5, 0.25, 1]]]
[[emitter]]
shape = "streak"
path = "travel"
glow = 6
color = [0.1, 0.2, 0.3, 0.4]
)");
    EXPECT_TRUE(effect.loops);
    EXPECT_EQ(effect.light.value().color.r, 3);
    EXPECT_EQ(effect.weather.value().copies, 3);
    ASSERT_EQ(effect.emitters.size(), 2);
    const EmitterDesc &smoke = effect.emitters[0], &spark = effect.emitters[1];
    EXPECT_EQ(smoke.flipbook, built_in_flipbook("smoke"));
    EXPECT_EQ(smoke.count, 12);
    EXPECT_THAT(smoke.life_s, testing::FieldsAre(2, 3.5f));
    EXPECT_THAT(smoke.width_m, testing::FieldsAre(4, 4));
    EXPECT_THAT(smoke.direction, testing::FieldsAre(1, 0, 0));
    EXPECT_THAT(smoke.color.at(0).value, testing::FieldsAre(1, testing::FloatNear(0.2159f, 1e-3f), 0, 0));
    EXPECT_EQ(smoke.color.at(1).at, 1);
    EXPECT_EQ(spark.shape, ParticleShape::Streak);
    EXPECT_EQ(spark.path, ParticlePath::Travel);
    EXPECT_EQ(spark.glow.at(0).value, 6);
    EXPECT_EQ(spark.color.at(0).value.a, 0.4f);
}

TEST_F(EffectFile, IsReadAsWindowsSavesIt) {
    std::filesystem::create_directory(folder / "Art");
    save_picture({.size = {4, 2}, .rgba = std::vector<uint8_t>(32, 200)}, folder / "Art/дым 1.png");
    const EffectDesc effect = load("\xEF\xBB\xBF[emitter]\r\nshape = 'Mark '\r\ncount = 3.0\r\n"
                                   "flipbook = { color = 'art\\дым 1.PNG', columns = 2 }");
    const EmitterDesc& emitter = effect.emitters.at(0);
    EXPECT_EQ(emitter.shape, ParticleShape::Mark);
    EXPECT_EQ(emitter.count, 3);
    EXPECT_EQ(emitter.flipbook->color.size, (Size{4, 2}));
    EXPECT_EQ(emitter.flipbook->frames, (Size{2, 1}));
}

TEST_F(EffectFile, MistakesNameTheirPlaceAndCause) {
    std::string long_key;
    for (int i = 0; i < 100'000; ++i) long_key += "a.";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[[emitter]]\n\ncolour = '#ffffff'",
         R"(effect.toml:3: unknown key "colour"; the nearest valid one is "color")"},
        {"[[emitter]]\nlife = 1", R"(the nearest valid one is "life_s")"},
        {"[[emitters]]", R"(:1: unknown key "emitters"; the nearest valid one is "emitter")"},
        {"[[emitter]]\ncount = 1.5", ":2: count must be a whole number"},
        {"[[emitter]]\naspect = true", ":2: aspect must be a finite number"},
        {"[[emitter]]\naspect = nan", ":2: aspect must be a finite number"},
        {"[[emitter]]\ncolor = '#12345g'", ":2: color must be"},
        {"[[emitter]]\nshape = 'cube'", ":2: shape must be one of billboard"},
        {"[[emitter]]\nflipbook = 'fog'", ":2: there is no built-in flipbook 'fog'"},
        {"[[emitter]]\nflipbook.color = 'lost.png'", ":2: there is no file"},
        {"[[emitter]]\nglow = [[1, 0], [0, 1]]", "effect.toml: emitter 1: the keys of glow must be in order"},
        {"[[emitter]]\nspread = 30", "spread, in radians, must be from 0"},
        {"[[emitter]]\ncount = 4000\n[[emitter]]\ncount = 100", "at most 4096 particles"},
        {"[[emitter]]\nlit = yes", ":2: not valid TOML"},
        {"[[emitter]]\n[=]", ":2: not valid TOML"},
        {"[[emitter]]\nцвет = 1", ":2: not valid TOML"},
        {"", "at least one emitter"},
        {long_key + "a = 1", "at most 256 parts"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT([&] { load(text); }, ThrowsMessage<Error>(HasSubstr(message)));
}

} // namespace
} // namespace hg::test
