// A renderer backend for Dear ImGui 1.92 and later. It names none of ImGui's types, so only the host links ImGui.
#pragma once

#include <highground/canvas.hpp>

#include <cstring>
#include <map>

namespace hg {

/// Draws ImGui's frames into a canvas. Set ImGuiBackendFlags_RendererHasTextures and _RendererHasVtxOffset, and keep
/// one of these for each ImGui context.
class ImGuiRenderer {
public:
    /// An ImTextureID for ImGui::Image, valid until the next `draw` has returned.
    uint64_t texture_id(const Sprite& sprite) {
        sprites_[++last_id_] = sprite;
        lent_.push_back(last_id_);
        return last_id_;
    }

    /// Takes `*ImGui::GetDrawData()`. ImGui's coordinates are the canvas's units.
    template <typename DrawData> void draw(const DrawData& data, Canvas& canvas) {
        if (data.Textures)
            for (auto* texture : *data.Textures) serve(*texture);
        for (const auto* list : data.CmdLists) draw_list(*list, canvas);
        for (const uint64_t id : lent_) sprites_.erase(id);
        lent_.clear();
    }

private:
    template <typename DrawList> void draw_list(const DrawList& list, Canvas& canvas) {
        static_assert(sizeof(*list.VtxBuffer.Data) == sizeof(UiVertex) && sizeof(*list.IdxBuffer.Data) == 2,
                      "ImDrawVert and ImDrawIdx must be ImGui's defaults");
        if (list.VtxBuffer.Size == 0) return;
        vertices_.resize(size_t(list.VtxBuffer.Size));
        std::memcpy(static_cast<void*>(vertices_.data()), list.VtxBuffer.Data, vertices_.size() * sizeof(UiVertex));
        for (const auto& command : list.CmdBuffer) {
            // A callback draws with a graphics API of its own, which a canvas does not have.
            if (command.UserCallback || command.ElemCount == 0) continue;
            const auto& clip = command.ClipRect;
            const auto sprite = sprites_.find(uint64_t(command.GetTexID()));
            canvas.push_clip({clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
            canvas.triangles(std::span(vertices_).subspan(command.VtxOffset),
                             {list.IdxBuffer.Data + command.IdxOffset, command.ElemCount},
                             sprite == sprites_.end() ? Sprite() : sprite->second);
            canvas.pop_clip();
        }
    }

    template <typename Texture> void serve(Texture& texture) {
        using Status = decltype(texture.Status);
        if (texture.Status == Status::ImTextureStatus_WantCreate) {
            sprites_[++last_id_] = Sprite(texels(texture, {0, 0, texture.Width, texture.Height}));
            texture.SetTexID(last_id_);
            texture.SetStatus(Status::ImTextureStatus_OK);
        } else if (texture.Status == Status::ImTextureStatus_WantUpdates) {
            const auto& part = texture.UpdateRect;
            if (part.w > 0 && part.h > 0)
                sprites_.at(texture.TexID).update(texels(texture, {part.x, part.y, part.w, part.h}), part.x, part.y);
            texture.SetStatus(Status::ImTextureStatus_OK);
        } else if (texture.Status == Status::ImTextureStatus_WantDestroy) {
            sprites_.erase(texture.TexID);
            texture.SetTexID(0);
            texture.SetStatus(Status::ImTextureStatus_Destroyed);
        }
    }

    /// A texture of one channel is white with that alpha.
    template <typename Texture> static Picture texels(Texture& texture, TexelRect part) {
        Picture picture{.size = {part.width, part.height}};
        picture.rgba.assign(size_t(part.width) * size_t(part.height) * 4, 255);
        const auto bytes = size_t(texture.BytesPerPixel);
        uint8_t* target = picture.rgba.data();
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x, target += 4)
                std::memcpy(target + 4 - bytes, texture.GetPixelsAt(x, y), bytes);
        }
        return picture;
    }

    std::map<uint64_t, Sprite> sprites_;
    std::vector<uint64_t> lent_;
    std::vector<UiVertex> vertices_;
    uint64_t last_id_ = 0;
};

} // namespace hg
