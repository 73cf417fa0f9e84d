#include <highground/art.hpp>
#include <highground/error.hpp>

#include <gtest/gtest.h>

namespace hg::test {
namespace {

TEST(Art, IsFoundByName) {
    const Model tank = built_in_model("slabs/tank"), battleship = built_in_model("spikes/battleship");
    EXPECT_NEAR(tank.bounds().high.z - tank.bounds().low.z, 8, 2);
    EXPECT_NEAR(battleship.bounds().high.z - battleship.bounds().low.z, 92, 10);

    const Picture portrait = built_in_portrait(tank, 32, {});
    EXPECT_EQ(portrait.rgba.at(3), 0);
    EXPECT_EQ(portrait.rgba.at(4 * (16 * 32 + 16) + 3), 255);

    EXPECT_THROW(built_in_model("tank"), Error);
    EXPECT_THROW(built_in_map("moon"), Error);
    EXPECT_THROW(built_in_portrait(tank, 0, {}), Error);
}

} // namespace
} // namespace hg::test
