// Fills the scene graph and updates it for each frame. OGRE culls, sorts and instances the items.
#pragma once

#include "ground.h"
#include "materials.h"
#include "meshes.h"

#include <OgreItem.h>
#include <OgreSceneManager.h>

class World {
public:
    World(const SceneFiles& files, Materials& materials, Ogre::SceneManager* scene)
        : files_(files), materials_(materials), scene_(scene) {
        for (const auto& entry : files["models"]) {
            Model model{entry["material"], entry["error_m"], files.lods(entry), {}};
            model.mesh = create_mesh(model.lods, model.errors_m, materials.is_cut_out(model.material));
            models_.push_back(std::move(model));
        }
        add_ground();
        add_still_objects();
        for (Row& row : files.table(files["units"])) {
            const Model& model = models_[row[5]];
            Ogre::Item* item =
                add(model.mesh, materials.surface(model.material, row[6]), object_queue, Ogre::SCENE_DYNAMIC);
            units_.push_back({std::move(row), item->getParentSceneNode()});
        }
    }

    void update(float time, const Ogre::Vector3& eye, float metres_per_pixel) {
        for (const auto& [row, node] : units_) {
            const float angle = row[3] + row[4] * time, c = std::cos(angle / 2), s = std::sin(angle / 2);
            const float x = row[0] - row[2] * (c * c - s * s), z = row[1] + row[2] * 2 * s * c;
            node->setPosition(x, files_.height_at(x, z), z);
            node->setOrientation(c, 0, s, 0);
        }
        for (Cell& cell : cells_) {
            const bool is_far = cell.merged->getWorldAabb().distance(eye) * metres_per_pixel >= cell.error_m;
            if (is_far == cell.merged->getVisible()) continue;
            cell.merged->setVisible(is_far);
            for (Ogre::Item* item : cell.items) item->setVisible(!is_far);
        }
    }

private:
    // Each kind hides those after it.
    static constexpr uint8_t object_queue = 10, cut_out_queue = 11, terrain_queue = 12, water_queue = 13;
    static constexpr float cell_size_m = 64;

    struct Model {
        std::string material;
        std::vector<float> errors_m;
        std::vector<Geometry> lods;
        Ogre::MeshPtr mesh;
    };
    struct Unit {
        Row row;
        Ogre::SceneNode* node;
    };
    /// From afar one merged mesh replaces the items, each of which costs processor time in every pass.
    struct Cell {
        std::vector<Ogre::Item*> items;
        Ogre::Item* merged;
        float error_m;
    };

    Ogre::Item* add(const Ogre::MeshPtr& mesh, Ogre::HlmsDatablock* material, uint8_t queue,
                    Ogre::SceneMemoryMgrTypes type = Ogre::SCENE_STATIC) {
        Ogre::Item* item = scene_->createItem(mesh, type);
        item->setDatablock(material);
        item->setRenderQueueGroup(queue);
        scene_->getRootSceneNode(type)->createChildSceneNode(type)->attachObject(item);
        return item;
    }

    void add_ground() {
        Ogre::HlmsDatablock* material = materials_.terrain();
        for (const Row& patch : files_.table(files_["terrain"]["patches"])) {
            if (patch[3] <= files_["water"]["level_m"]) continue;
            add(create_mesh(terrain_patch(files_, patch), {patch.begin() + 5, patch.end()}), material, terrain_queue)
                ->setCastShadows(patch[4] > 0);
        }
        add(create_mesh({water_plane(files_)}), materials_.surface(files_["water"]["material"]), water_queue)
            ->setCastShadows(false);
    }

    void add_still_objects() {
        std::map<std::tuple<int, int, std::string>, std::vector<Row>> groups;
        for (const char* table : {"props", "buildings"}) {
            for (Row& row : files_.table(files_[table])) {
                const int column = std::floor(row[0] / cell_size_m), line = std::floor(row[2] / cell_size_m);
                groups[{column, line, models_[row[5]].material}].push_back(row);
            }
        }
        for (const auto& [key, rows] : groups) add_cell(rows);
    }

    /// The rows share a material.
    void add_cell(const std::vector<Row>& rows) {
        using namespace Ogre;
        HlmsDatablock* material = materials_.surface(models_[rows[0][5]].material);
        const bool is_cut_out = materials_.is_cut_out(models_[rows[0][5]].material);
        const uint8_t queue = is_cut_out ? cut_out_queue : object_queue;
        Cell cell{};
        Geometry merged;
        for (const Row& row : rows) {
            const Model& model = models_[row[5]];
            const Vector3 origin(row.data());
            const Quaternion yaw(Radian(row[3]), Vector3::UNIT_Y);
            cell.items.push_back(add(model.mesh, material, queue));
            SceneNode* node = cell.items.back()->getParentSceneNode();
            node->setPosition(origin);
            node->setOrientation(yaw);
            node->setScale(Vector3(row[4]));

            const auto place = [&](const std::array<float, 3>& v, float scale, const Vector3& offset) {
                const Vector3 p = yaw * Vector3(v.data()) * scale + offset;
                return std::array{p.x, p.y, p.z};
            };
            for (const uint32_t index : model.lods.back().indices)
                merged.indices.push_back(merged.vertices.size() + index);
            for (const Vertex& v : model.lods.back().vertices) {
                merged.vertices.push_back({place(v.position, row[4], origin), place(v.normal, 1, Vector3::ZERO),
                                           place(v.tangent, 1, Vector3::ZERO), v.uv});
            }
            cell.error_m = std::max(cell.error_m, model.errors_m.back() * row[4]);
        }
        cell.merged = add(create_mesh({merged}, {0}, is_cut_out), material, queue);
        cell.merged->setVisible(false);
        cell.merged->getWorldAabbUpdated();
        cells_.push_back(std::move(cell));
    }

    const SceneFiles& files_;
    Materials& materials_;
    Ogre::SceneManager* scene_;
    std::vector<Model> models_;
    std::vector<Unit> units_;
    std::vector<Cell> cells_;
};
