// What the manual's fragments of code take for granted. They are compiled, but never linked.
#pragma once

#include <highground/camera_controller.hpp>
#include <highground/document.hpp>
#include <highground/highground.hpp>
#include <highground/imgui.hpp>
#include <highground/overlays.hpp>
#include <highground/picking.hpp>
#include <highground/skin.hpp>
#include <highground/stage.hpp>
#include <highground/vulkan.hpp>

#include <imgui.h>

namespace manual {

extern hg::Renderer renderer;
extern hg::RendererDesc desc;
extern hg::Scene scene;
extern hg::View view;
extern hg::Shot shot;
extern hg::Camera camera;
extern hg::Canvas canvas;
extern hg::Map map;
extern hg::Model model;
extern hg::ModelId tank_model, factory_model;
extern hg::UnitId tank;
extern hg::Position impact;
extern hg::Vec2 click, cursor;
extern hg::Size size;
extern std::vector<hg::MapPoint> points;
extern double now, now_s, time_s, x, z;
extern float yaw, display_scale;

struct Robot {
    hg::Position position;
    float heading;
    hg::Aim aim;
};
extern std::vector<Robot> robots;

struct Fire {
    hg::LampId lamp;
    hg::Color color;
};
extern std::vector<Fire> fires;

struct Game {
    bool running();
    bool advance();
    double tick_time_s();
    double display_time_s();
    hg::UnitStates unit_states();
    hg::Camera camera();
    hg::Position bridge_position();
    std::vector<std::string> packed_names();
    std::vector<uint8_t> read(const std::string& name);
    void log(hg::LogLevel level, std::string_view message);
    void rebuild(hg::Renderer& renderer, hg::Scene& scene, hg::View& view);
    void draw_lasers(const hg::HostPass& pass);
};
extern Game game;

void look_at(hg::MapPoint point);

// A host's own Vulkan objects.
extern VkInstance instance;
extern VkPhysicalDevice physical_device;
extern VkDevice device;
extern VkDeviceCreateInfo device_info;
extern VkQueue queue;
extern uint32_t queue_family;
extern VkImage swapchain_image;
extern VkSemaphore acquired, rendered;

} // namespace manual
