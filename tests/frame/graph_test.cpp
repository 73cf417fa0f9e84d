// The frame graph, and what lies between it and the device.
#include "layout_facts.h"
#include "render/common/prefix_sum.h"
#include "support/probes.h"

#include <highground/vulkan.hpp>

#include <gmock/gmock.h>

#include <cstring>
#include <numeric>
#include <random>

namespace hg::test {
namespace {

using graph::BufferId, graph::ImageId;
using testing::ElementsAre;

class FrameGraph : public testing::Test {
protected:
    BufferId filled(uint32_t word, gpu::Queue queue = gpu::Queue::Main) {
        const BufferId buffer = graph.create_buffer("word", 4);
        graph.pass("fill", queue).fill(buffer, word);
        return buffer;
    }

    /// Appends to `words` once the graph has run.
    void read(BufferId buffer, size_t count = 1) {
        graph.read_back(buffer, 0, 4 * count, [this, count](ByteSpan bytes) {
            words.resize(words.size() + count);
            std::memcpy(&words[words.size() - count], bytes.data(), bytes.size());
        });
    }

    graph::RunCounts run(const graph::RunOptions& options = {}) {
        const graph::RunCounts counts = graph.run(options);
        device().wait();
        return counts;
    }

    graph::TransientPool pool{device()};
    graph::Graph graph{device(), pool};
    std::vector<uint32_t> words;
};

TEST_F(FrameGraph, IndependentPassesShareABarrier) {
    for (const BufferId buffer : {filled(1), filled(2), filled(3)}) read(buffer);
    EXPECT_EQ(run().barriers, 1);
    EXPECT_THAT(words, ElementsAre(1, 2, 3));
}

TEST_F(FrameGraph, EachKindOfHazardGetsABarrier) {
    const BufferId buffer = filled(1);
    read(buffer);
    graph.pass("after a read").fill(buffer, 2);
    graph.pass("after a write").fill(buffer, 3);
    read(buffer);
    EXPECT_EQ(run().barriers, 4);
    EXPECT_THAT(words, ElementsAre(1, 3));
}

TEST_F(FrameGraph, CanPutBarriersEverywhere) {
    for (const BufferId buffer : {filled(1), filled(2), filled(3)}) read(buffer);
    EXPECT_EQ(run({.barriers_everywhere = true}).barriers, 6);
}

TEST_F(FrameGraph, ResultsCrossBetweenQueues) {
    const BufferId copy = graph.create_buffer("copy", 4), source = filled(7);
    graph.pass("copy", gpu::Queue::Async).copy(source, 0, copy, 0, 4);
    read(copy);
    run();
    EXPECT_THAT(words, ElementsAre(7));
}

TEST_F(FrameGraph, DropsWhatNobodyReadsButNotWhatIsImported) {
    const gpu::Buffer lasting(device(), 4);
    const BufferId unread = filled(1), needed = filled(2);
    graph.pass("dead end").copy(unread, 0, graph.create_buffer("unread", 4), 0, 4);
    graph.pass("kept").copy(needed, 0, graph.import_buffer("lasting", lasting), 0, 4);
    const graph::RunCounts counts = run();
    EXPECT_EQ(counts.dropped_passes, 2);
    EXPECT_EQ(counts.passes, 2);
}

TEST_F(FrameGraph, CapturesAnImageAsEachPassLeavesIt) {
    std::map<std::string, Bytes> captures;
    graph.capture_outputs([](std::string_view name) { return !name.starts_with("green"); },
                          [&](graph::Capture capture) { captures[capture.name] = std::move(capture.texels); });
    const ImageId image = graph.create_image("dot", {});
    graph.pass("red").clear(image, {1, 0, 0, 1});
    graph.pass("green").clear(image, {0, 1, 0, 1});
    graph.pass("blue").clear(image, {0, 0, 1, 1});
    run();
    EXPECT_EQ(captures, (std::map<std::string, Bytes>{{"red/dot", {255, 0, 0, 255}}, {"blue/dot", {0, 0, 255, 255}}}));
}

TEST_F(FrameGraph, CountsThePassesThatWriteAnImage) {
    const ImageId image = graph.create_image("dot", {}), other = graph.create_image("other", {});
    EXPECT_EQ(graph.write_count(image), 0);
    graph.pass("first").clear(image, vec4(0));
    graph.pass("elsewhere").clear(other, vec4(0));
    graph.pass("reader").reads(image);
    EXPECT_EQ(graph.write_count(image), 1);
    graph.pass("second").clear(image, vec4(1));
    EXPECT_EQ(graph.write_count(image), 2);
}

TEST_F(FrameGraph, TimesThePassesThatRun) {
    filled(1);
    read(filled(2));
    std::vector<graph::PassTiming> timings;
    run({.on_timings = [&](std::vector<graph::PassTiming> passes) { timings = std::move(passes); }});
    ASSERT_EQ(timings.size(), 2u);
    EXPECT_EQ(timings[0].name, "fill");
    EXPECT_EQ(timings[0].start_ms, 0);
    EXPECT_GT(timings[1].start_ms + timings[1].duration_ms, timings[0].duration_ms);
}

TEST_F(FrameGraph, TransientsAreDistinctWithinAFrameAndReusedByTheNext) {
    std::array<std::set<VkImage>, 2> frames;
    for (std::set<VkImage>& images : frames) {
        graph::Graph frame(device(), pool);
        for (int i = 0; i < 3; ++i) images.insert(frame.keep(frame.create_image("same", {.size = {8, 8}})).handle());
        frame.run();
        device().wait();
    }
    EXPECT_EQ(frames[0].size(), 3u);
    EXPECT_EQ(frames[0], frames[1]);
}

TEST_F(FrameGraph, PrefixSumsEqualAScan) {
    std::mt19937 random(1);
    std::deque<gpu::Buffer> buffers;
    std::vector<uint32_t> expected;
    for (const uint32_t count : {1, 7, 511, 512, 513, 70'001}) {
        std::vector<uint32_t> values(count);
        for (uint32_t& value : values) value = random() % 100;
        const BufferId sums =
            graph.import_buffer("sums", buffers.emplace_back(device().make_buffer(gpu::bytes_of(values))));
        const BufferId total = graph.create_buffer("total", sizeof(glsl::WorkList));
        render::add_prefix_sum(graph, "sum", sums, count, total, 0);
        read(sums, count);
        read(total, 4);

        std::exclusive_scan(values.begin(), values.end(), std::back_inserter(expected), 0u);
        const uint32_t sum = expected.back() + values.back();
        expected.insert(expected.end(), {std::min(sum, glsl::max_work_groups), 1, 1, sum});
    }
    run();
    EXPECT_TRUE(words == expected);
}

TEST(SharedStructs, AreLaidOutAlikeInCppAndSpirv) {
    EXPECT_GT(std::size(glsl::layout_facts), 300u);
    for (const auto& [name, in_cpp, in_spirv] : glsl::layout_facts) EXPECT_EQ(in_cpp, in_spirv) << name;
}

TEST(HostDevice, DrawsWhatOurOwnDraws) {
    HostDevice host{device().handles().instance, device().handles().physical_device};
    const RequiredFeatures features(host.physical_device);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = host.queue_family = device().queue_families()[0],
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = features.chain(),
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    ASSERT_EQ(vkCreateDevice(host.physical_device, &info, nullptr, &host.device), VK_SUCCESS);
    EXPECT_THROW(adopt_device(host), Error);
    vkGetDeviceQueue(host.device, host.queue_family, 0, &host.queue);

    const auto draw = [](Renderer chosen) {
        Scene scene = chosen.create_scene(flat_map());
        scene.set_daylight({.plain = PlainLight()});
        scene.add_props(std::array{PropDesc{scene.add_model(make_box({9, 9, 9})), {128, 0, 128}}});
        return chosen.render_still(scene, small_shot(Camera::orbit({128, 0, 128}, 50, 1, 0.8f)));
    };
    EXPECT_EQ(differing_share(draw(adopt_device(host)), draw(renderer())), 0);
    EXPECT_EQ(vkDeviceWaitIdle(host.device), VK_SUCCESS); // The device is still the host's.
    vkDestroyDevice(host.device, nullptr);
}

} // namespace
} // namespace hg::test
