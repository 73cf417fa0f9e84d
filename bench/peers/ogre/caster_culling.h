// OGRE draws every caster inside a cascade's box. This keeps only those whose shadow can enter
// the cascade's slice of the view before it reaches the water.
#pragma once

#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorWorkspaceListener.h>
#include <Compositor/Pass/PassScene/OgreCompositorPassScene.h>
#include <OgreCamera.h>

class CasterCulling : public Ogre::CompositorWorkspaceListener {
public:
    CasterCulling(const Ogre::Camera* view, const Ogre::Vector3& toward_sun, float floor_y)
        : view_(view), toward_sun_(toward_sun), floor_y_(floor_y) {}

    void passPreExecute(Ogre::CompositorPass* pass) override {
        using namespace Ogre;
        const auto* shadows = dynamic_cast<const CompositorShadowNode*>(pass->getParentNode());
        if (!shadows || pass->getType() != PASS_SCENE) return;
        const size_t cascade = pass->getDefinition()->mShadowMapIdx;
        const auto& splits = *shadows->getPssmSplits(0);

        // The cascade's camera culls with these planes, but does not project with them.
        Plane* planes =
            const_cast<Plane*>(static_cast<CompositorPassScene*>(pass)->getCullCamera()->getFrustumPlanes());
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

private:
    const Ogre::Camera* view_;
    Ogre::Vector3 toward_sun_;
    float floor_y_;
};
