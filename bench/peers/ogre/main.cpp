// The OGRE-Next peer. Usage: ogre-peer SCENE_FOLDER OUTPUT_FOLDER
#include "caster_culling.h"
#include "world.h"

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorNodeDef.h>
#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorWorkspace.h>
#include <Compositor/OgreCompositorWorkspaceListener.h>
#include <Compositor/Pass/OgreCompositorPassDef.h>
#include <OgreImage2.h>
#include <OgreLodStrategyManager.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreTechnique.h>

#include <chrono>
#include <ctime>
#include <iostream>
#include <thread>

extern "C" void glFinish();

using namespace Ogre;
namespace fs = std::filesystem;

static int setting(const char* name, int fallback) {
    return std::getenv(name) ? std::stoi(std::getenv(name)) : fallback;
}

static ColourValue colour(const nlohmann::json& rgb) {
    return ColourValue(rgb[0], rgb[1], rgb[2]);
}

/// OGRE's own count starts again with every pass.
struct TriangleCounter : CompositorWorkspaceListener {
    size_t total = 0;

    void workspacePreUpdate(CompositorWorkspace*) override { total = 0; }
    void passPosExecute(CompositorPass*) override {
        RenderSystem* gl = Root::getSingleton().getRenderSystem();
        total += gl->getMetrics().mFaceCount;
        gl->_resetMetrics();
    }
};

static RenderSystem* start_opengl(Root& root, const fs::path& home) {
    root.loadPlugin(home / "lib/RenderSystem_GL3Plus.so", false, nullptr);
    RenderSystem* gl = root.getAvailableRenderers().at(0);
    gl->setConfigOption("Interface", "Headless EGL / PBuffer");
    root.setRenderSystem(gl);
    root.initialise(false);
    root.createRenderWindow("unused", 16, 16, false);
    gl->setMetricsRecordingEnabled(true);
    return gl;
}

static Light* add_lights(const SceneFiles& files, SceneManager* scene) {
    Light* sun = scene->createLight();
    scene->getRootSceneNode()->createChildSceneNode()->attachObject(sun);
    sun->setType(Light::LT_DIRECTIONAL);
    sun->setDirection(-vector3(files["sun"]["toward"]).normalisedCopy());
    sun->setDiffuseColour(colour(files["sun"]["irradiance"]));
    sun->setSpecularColour(colour(files["sun"]["irradiance"]));
    scene->setAmbientLight(colour(files["ambient"]["sky"]) * Math::PI, colour(files["ambient"]["ground"]) * Math::PI,
                           Vector3::UNIT_Y);
    return sun;
}

/// Completes media/frame.compositor from the scene's settings and returns the texture that it draws to.
static TextureGpu* add_frame(const SceneFiles& files, Root& root, SceneManager* scene, Camera* camera,
                             std::initializer_list<CompositorWorkspaceListener*> listeners) {
    CompositorManager2* compositor = root.getCompositorManager2();
    CompositorTargetDef* hdr = compositor->getNodeDefinitionNonConst("Frame")->getTargetPass(0);
    hdr->getCompositorPassesNonConst()[0]->setAllClearColours(colour(files["background"]));
    const MaterialPtr tone_map = MaterialManager::getSingleton().getByName("ToneMap");
    tone_map->load();
    tone_map->getTechnique(0)->getPass(0)->getFragmentProgramParameters()->setNamedConstant(
        "exposure", files["image"]["exposure"].get<float>());

    TextureGpu* target = root.getRenderSystem()->getTextureGpuManager()->createTexture(
        "picture", GpuPageOutStrategy::Discard, TextureFlags::RenderToTexture, TextureTypes::Type2D);
    target->setResolution(files["image"]["width"], files["image"]["height"]);
    target->setPixelFormat(PFG_RGBA8_UNORM_SRGB);
    target->_setDepthBufferDefaults(0, false, PFG_UNKNOWN);
    target->scheduleTransitionTo(GpuResidency::Resident);
    CompositorWorkspace* workspace = compositor->addWorkspace(scene, target, camera, "Workspace", true);
    for (CompositorWorkspaceListener* listener : listeners) workspace->addListener(listener);
    return target;
}

static void measure(const fs::path& scene_folder, const fs::path& output_folder) {
    const fs::path home = fs::canonical("/proc/self/exe").parent_path();
    const SceneFiles files(scene_folder);
    (new LogManager)->createLog("", true, true, true);
    Root& root = *new Root("", "", ""); // Left to the operating system: taking 62,000 items apart is slow.
    RenderSystem* gl = start_opengl(root, home);

    auto* lod = OGRE_NEW ProjectedErrorLod;
    LodStrategyManager::getSingleton().addStrategy(lod);
    LodStrategyManager::getSingleton().setDefaultStrategy(lod);

    Materials materials(files, home / "media");
    for (const fs::path& folder : {home / "media", scene_folder})
        ResourceGroupManager::getSingleton().addResourceLocation(folder, "FileSystem");
    ResourceGroupManager::getSingleton().initialiseAllResourceGroups(true);

    SceneManager* scene =
        root.createSceneManager(ST_GENERIC, std::clamp(std::thread::hardware_concurrency() / 2, 1u, 8u));
    Camera* camera = scene->createCamera("main");
    Light* sun = add_lights(files, scene);
    World world(files, materials, scene);
    TriangleCounter triangles;
    CasterCulling caster_culling(camera, vector3(files["sun"]["toward"]), files["water"]["level_m"], lod,
                                 files["sun"]["shadow_size"]);
    TextureGpu* target = add_frame(files, root, scene, camera, {&triangles, &caster_culling});
    gl->getTextureGpuManager()->waitForStreamingCompletion();

    const auto& image = files["image"];
    for (const auto& shot : files["cameras"]) {
        camera->setFOVy(Degree(shot["fov_y_deg"].get<float>()));
        camera->setAspectRatio(float(target->getWidth()) / target->getHeight());
        camera->setNearClipDistance(shot["near_m"]);
        camera->setFarClipDistance(shot["far_m"]);
        sun->setShadowFarDistance(shot["shadow_far_m"]);
        scene->setShadowDirectionalLightExtrusionDistance(shot["shadow_far_m"]);
        lod->metres_per_pixel =
            image["lod_error_px"].get<float>() * 2 * Math::Tan(camera->getFOVy() / 2) / target->getHeight();

        const auto draw_frame = [&](float time) {
            const Vector3 pan = vector3(shot["pan_mps"]) * time;
            camera->setPosition(vector3(shot["eye"]) + pan);
            camera->lookAt(vector3(shot["target"]) + pan);
            world.update(time, camera->getPosition(), lod->metres_per_pixel);
            root.renderOneFrame();
        };
        const auto ms_per_frame = [&](int first, int count) {
            const auto start = std::chrono::steady_clock::now();
            for (int frame = first; frame < first + count; ++frame)
                draw_frame(frame * image["frame_step_s"].get<float>());
            glFinish();
            const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
            return std::round(100 * elapsed.count() / count) / 100;
        };

        for (int frame = -setting("BENCH_WARM_UP", 3); frame < 0; ++frame) ms_per_frame(frame, 1);
        std::vector<double> times;
        for (int frame = 0; frame < setting("BENCH_FRAMES", 9); ++frame) times.push_back(ms_per_frame(frame, 1));
        std::sort(times.begin(), times.end());
        const std::clock_t used = std::clock();
        const double overlapped = ms_per_frame(0, times.size());
        const double all_cores = std::round(1e5 * (std::clock() - used) / CLOCKS_PER_SEC / times.size()) / 100;

        draw_frame(0);
        Image2 picture;
        picture.convertFromTexture(target, 0, 0);
        picture.save(output_folder / ("ogre-" + shot["name"].get<std::string>() + ".png"), 0, 1);
        if (times.empty()) continue;
        std::cout << nlohmann::ordered_json{{"renderer", "OGRE-Next"},
                                            {"version", std::to_string(OGRE_VERSION_MAJOR) + "." +
                                                            std::to_string(OGRE_VERSION_MINOR) + "." +
                                                            std::to_string(OGRE_VERSION_PATCH)},
                                            {"device", gl->getCapabilities()->getDeviceName()},
                                            {"camera", shot["name"]},
                                            {"ms_median", times.at(times.size() / 2)},
                                            {"ms_min", times.front()},
                                            {"frames", times.size()},
                                            {"triangles", triangles.total},
                                            {"ms_overlapped", overlapped},
                                            {"ms_all_cores", all_cores}}
                  << std::endl;
    }
}

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("Usage: ogre-peer SCENE_FOLDER OUTPUT_FOLDER");
    measure(argv[1], argv[2]);
    std::_Exit(0);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    std::_Exit(1);
}
