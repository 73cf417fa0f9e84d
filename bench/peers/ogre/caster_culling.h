// OGRE draws every caster inside a cascade's box. This keeps only those whose shadow can enter
// the cascade's slice of the view before it reaches the water, and gives them levels of detail of their own.
#pragma once

#include "meshes.h"

#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorWorkspaceListener.h>
#include <Compositor/Pass/PassScene/OgreCompositorPassScene.h>
#include <OgreCamera.h>
#include <OgreSceneManager.h>

class CasterCulling : public Ogre::CompositorWorkspaceListener {
public:
    CasterCulling(const Ogre::Camera* view, const Ogre::Vector3& toward_sun, float floor_y, ProjectedErrorLod* lod,
                  int shadow_size)
        : view_(view), toward_sun_(toward_sun), floor_y_(floor_y), lod_(lod), shadow_size_(shadow_size) {}

    void passPreExecute(Ogre::CompositorPass* pass) override {
        using namespace Ogre;
        const auto* shadows = dynamic_cast<const CompositorShadowNode*>(pass->getParentNode());
        if (!shadows || pass->getType() != PASS_SCENE) return;
        const size_t cascade = pass->getDefinition()->mShadowMapIdx;
        const auto& splits = *shadows->getPssmSplits(0);
        const Camera* light = static_cast<CompositorPassScene*>(pass)->getCullCamera();
        choose_levels(std::max(light->getOrthoWindowWidth(), light->getOrthoWindowHeight()) / shadow_size_);

        // The cascade's camera culls with these planes, but does not project with them.
        Plane* planes = const_cast<Plane*>(light->getFrustumPlanes());
        std::copy_n(view_->getFrustumPlanes(), 6, planes);
        const Vector3 eye = view_->getDerivedPosition(), forward = view_->getDerivedDirection();
        planes[FRUSTUM_PLANE_NEAR] = Plane(forward, eye + forward * splits[cascade]);
        planes[FRUSTUM_PLANE_FAR] = Plane(-forward, eye + forward * splits[cascade + 1]);
        for (Plane* plane = planes; plane < planes + 6; ++plane) {
            const float reach = std::max(0.f, -plane->normal.dotProduct(toward_sun_)) / toward_sun_.y;
            plane->normal.y += reach;
            plane->d -= reach * floor_y_;
        }
    }

    void passSceneAfterShadowMaps(Ogre::CompositorPassScene* pass) override {
        if (pass->getCamera() == view_) choose_levels(0);
    }

private:
    void choose_levels(float least_error_m) {
        lod_->least_error_m = least_error_m;
        view_->getSceneManager()->updateAllLods(view_, 1, 0, 255);
    }

    const Ogre::Camera* view_;
    Ogre::Vector3 toward_sun_;
    float floor_y_;
    ProjectedErrorLod* lod_;
    int shadow_size_;
};
