// Registers OGRE's physically based material system and creates the scene's materials in it.
#pragma once

#include "scene_files.h"

#include <OgreArchiveManager.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreRoot.h>
#include <OgreTextureFilters.h>
#include <OgreTextureGpuManager.h>

inline Ogre::Vector3 vector3(const nlohmann::json& v) {
    return {v[0].get<float>(), v[1].get<float>(), v[2].get<float>()};
}

class Materials {
public:
    Materials(const SceneFiles& files, const std::filesystem::path& media) : files_(files) {
        using namespace Ogre;
        const auto open = [&](const String& folder) {
            return ArchiveManager::getSingleton().load(media / folder, "FileSystem", true);
        };
        String main_folder;
        StringVector library_folders;
        HlmsPbs::getDefaultPaths(main_folder, library_folders);
        library_folders.push_back("pieces");
        ArchiveVec libraries;
        for (const String& folder : library_folders) libraries.push_back(open(folder));
        hlms_ = OGRE_NEW HlmsPbs(open(main_folder), &libraries);
        Root::getSingleton().getHlmsManager()->registerHlms(hlms_);
        hlms_->setDebugOutputPath(false, false);
        hlms_->setShadowSettings(HlmsPbs::PCF_3x3); // Four hardware taps.
        sampler_.setFiltering(TFO_TRILINEAR);
        sampler_.setAddressingMode(TAM_WRAP);
    }

    bool is_cut_out(const std::string& name) const { return files_["materials"][name].value("cut_out", false); }

    /// `team` is -1 for what belongs to nobody.
    Ogre::HlmsPbsDatablock* surface(const std::string& name, int team = -1) {
        const std::string key = name + std::to_string(team);
        if (auto* known = hlms_->getDatablock(key)) return static_cast<Ogre::HlmsPbsDatablock*>(known);
        Ogre::HlmsPbsDatablock* block = create(key);
        set_maps(block, name, Ogre::PBSM_DIFFUSE, Ogre::PBSM_NORMAL);
        block->setUserValue(0, Ogre::Vector4(team < 0 ? Ogre::Vector3::UNIT_SCALE : vector3(files_["teams"][team])));
        if (is_cut_out(name)) make_cut_out(block);
        return block;
    }

    Ogre::HlmsPbsDatablock* terrain() {
        using namespace Ogre;
        const auto& terrain = files_["terrain"];
        const float repeats = terrain["size_m"].get<float>() / terrain["layer_repeat_m"].get<float>();
        HlmsPbsDatablock* block = create("terrain");
        HlmsMacroblock back_faces; // Patches that have none towards the sun need not cast.
        back_faces.mCullMode = CULL_ANTICLOCKWISE;
        block->setMacroblock(back_faces, true);
        block->setTexture(PBSM_DETAIL_WEIGHT, load(terrain["splat"], 0, 0), &sampler_);
        for (uint8 i = 0; i < 4; ++i) {
            set_maps(block, terrain["layers"][i], PBSM_DETAIL0 + i, PBSM_DETAIL0_NM + i);
            block->setDetailMapOffsetScale(i, Vector4(0, 0, repeats, repeats));
        }
        return block;
    }

private:
    Ogre::HlmsPbsDatablock* create(const std::string& name) {
        auto* block = static_cast<Ogre::HlmsPbsDatablock*>(hlms_->createDatablock(name, name, {}, {}, {}));
        block->setBrdf(Ogre::PbsBrdf::BlinnPhongFullLegacy); // The cheapest; its roughness is the exponent.
        block->setRoughness(12);
        block->setDiffuse(Ogre::Vector3(1 / Ogre::Math::PI));
        block->setSpecular(Ogre::Vector3(0.017f));
        return block;
    }

    /// The engine tests the casters' alpha; media/pieces turns it into coverage for the camera.
    static void make_cut_out(Ogre::HlmsPbsDatablock* block) {
        Ogre::HlmsBlendblock blending;
        blending.mAlphaToCoverageEnabled = true;
        block->setBlendblock(blending);
        block->setBlendblock(Ogre::HlmsBlendblock(), true);
        block->setTwoSidedLighting(true, true, Ogre::CULL_NONE);
        block->setAlphaTest(Ogre::CMPF_GREATER, true);
        block->setAlphaTestThreshold(0.5f);
    }

    Ogre::TextureGpu* load(const std::string& file, uint32_t flags, uint32_t filters) {
        using namespace Ogre;
        return Root::getSingleton().getRenderSystem()->getTextureGpuManager()->createOrRetrieveTexture(
            file, GpuPageOutStrategy::Discard, flags | TextureFlags::AutomaticBatching, TextureTypes::Type2D, "General",
            filters | TextureFilter::TypeGenerateDefaultMipmaps);
    }

    void set_maps(Ogre::HlmsPbsDatablock* block, const std::string& name, uint8_t albedo_slot, uint8_t normal_slot) {
        const auto& maps = files_["materials"][name];
        block->setTexture(albedo_slot, load(maps["albedo"], Ogre::TextureFlags::PrefersLoadingFromFileAsSRGB, 0),
                          &sampler_);
        block->setTexture(normal_slot, load(maps["normal"], 0, Ogre::TextureFilter::TypePrepareForNormalMapping),
                          &sampler_);
    }

    const SceneFiles& files_;
    Ogre::HlmsPbs* hlms_;
    Ogre::HlmsSamplerblock sampler_;
};
