// A map that can be edited, saved as a scene file and exported. Link highground::importers.
#pragma once

#include <highground/scene_parts.hpp>
#include <highground/stage.hpp>

namespace hg {

struct NewMapDesc {
    std::string name = "New map";
    Size cells{256, 256}; ///< From 1 to 4096 a side.
    double cell_m = 4;
    float detail_scale = 1; ///< How many times larger than life units and trees are.
    float height_m = 20;
    std::optional<float> water_level_m;
    std::vector<std::string> layers{"grass", "dirt", "sand", "rock"}; ///< The first covers the map.
};

/// Mirrors and turns are about the middle of the map.
enum class Symmetry : uint8_t { None, EastWest, NorthSouth, BothAxes, Diagonal, HalfTurn, QuarterTurn };

using ItemId = uint32_t;

/// A game's map folder, made in memory so that the user can read the notes first.
struct MapExport {
    std::vector<std::string> losses; ///< What the format cannot hold.
    std::vector<std::string> notes;  ///< What was made anew, and which files will be replaced.

    /// Writes the folder, on any thread. No file is replaced until all have been written.
    std::function<void()> write;
};

/// It needs no device, and belongs to one thread at a time. A call that throws Error has changed nothing.
class HG_API Document {
public:
    /// Told what is being done, and the share of the work that lies behind.
    using Progress = std::function<void(std::string_view, float)>;

    explicit Document(const NewMapDesc& desc);

    /// Opens a scene file, a game's map or a heightmap, or the ground, woods and markers of a built-in stage.
    explicit Document(const std::filesystem::path& input, const ImportOptions& options = {},
                      const Progress& progress = {});

    Document(Document&&) noexcept;
    Document& operator=(Document&&) noexcept;
    ~Document();

    /// By their extension, in any letter case.
    static bool is_scene_file(const std::filesystem::path& path);
    static bool is_editable_file(const std::filesystem::path& path);

    // Files

    /// Writes NAME.toml, and its images into NAME.files. However it fails, the scene saved before stays whole.
    void save(const std::filesystem::path& path);

    /// A job that saves the document as it is now, on any thread, without making it count as saved.
    std::function<void()> save_job(const std::filesystem::path& path) const;

    bool is_modified() const;     ///< Since it was opened or saved; undoing those edits makes it false again.
    bool is_map_modified() const; ///< The same, but light, weather and cameras do not count.

    std::vector<std::filesystem::path> files() const; ///< That it was read from, or last saved to.
    FileInfo info() const;                            ///< With its missing assets.

    /// Sixteen-bit .png, or .raw or .r16 in little-endian rows from the north. Returns the heights of 0 and 65535.
    std::array<float, 2> export_heights(const std::filesystem::path& path) const;

    /// The same for each layer that has weights, with its number and name added to the file's. Returns the files.
    std::vector<std::filesystem::path> export_weights(const std::filesystem::path& path) const;

    /// What that would write for each layer; empty for one without weights.
    std::vector<std::filesystem::path> weight_files(const std::filesystem::path& path) const;

    /// The folder that a Supreme Commander map expects to lie in. With another, its paths are rewritten.
    std::string supcom_folder_name() const;

    /// `draw_top` is asked for the `top` camera's picture if the map's preview is out of date.
    MapExport export_supcom(const std::filesystem::path& folder, const std::function<Picture(Size)>& draw_top) const;

    // Showing

    /// The latest stage passes later edits on to its scene in `advance`, and keeps its cameras up to date.
    std::unique_ptr<Stage> make_stage() const;

    /// Whether an edit needs a new stage and scene to show: of the water, a layer's look, or a game's own decal.
    bool outdates_stage() const;

    uint64_t revision() const; ///< Grows with every change.

    // History

    /// The edits that follow are undone together, under this name.
    void start_step(std::string name);
    void undo();
    void redo();
    std::optional<std::string> undo_name() const; ///< Absent if there is nothing to undo.
    std::optional<std::string> redo_name() const;

    // Edits

    const SceneProperties& properties() const;
    void set_properties(const SceneProperties& properties);

    /// Brushes and items then act at every image of their place.
    void set_symmetry(Symmetry symmetry);
    Symmetry symmetry() const;
    std::vector<MapPoint> images_of(MapPoint point) const; ///< The point itself comes first.

    GridPatch<float> heights_m() const;
    double cell_m() const;
    float detail_scale() const;
    float ground_height(MapPoint point) const;

    /// Strengths are from 0 to 1.
    void raise(const Brush& brush, float height_m);
    void flatten(const Brush& brush, float level_m, float strength);
    void smooth(const Brush& brush, float strength);

    /// Brings the layer to the top. A negative strength rubs it out.
    void paint(const Brush& brush, size_t layer, float strength);

    size_t layer_count() const;
    const GroundLayer& layer(size_t index) const;
    std::string layer_name(size_t index) const;
    GridPatch<uint8_t> weights(size_t layer) const; ///< They span the map. Empty if the layer covers everything.
    void set_layer(size_t index, const GroundLayer& layer);
    size_t add_layer(const GroundLayer& layer); ///< Returns its index. In a .scmap it takes a free stratum.
    bool has_own_look(size_t index) const;      ///< In a game's map, so that its texture may be left empty.
    bool can_remove_layer(size_t index) const;  ///< Not the lowest, nor one of a game's map.
    void remove_layer(size_t index);

    /// The generated ones, and those that the game's map uses.
    std::vector<std::string> asset_names(Item::Kind kind) const;
    std::vector<std::string> texture_names() const;
    float natural_repeat_m(std::string_view texture_name) const;

    /// A marker whose name is empty or taken gets the next free one of that sort.
    ItemId add_item(const Item& item);
    ItemId change_item(ItemId id, const Item& item); ///< The item may get a new id.
    void remove_item(ItemId id);
    std::optional<Item> item(ItemId id) const;

    /// Those whose point, or any part of whose road, lies in the circle; the nearest first.
    std::vector<ItemId> find_items(MapPoint centre, float radius_m) const;

    /// All but the props and decals that the map came with.
    std::vector<ItemId> placed_items() const;

    /// For the library's own use.
    struct HG_INTERNAL State;

private:
    std::shared_ptr<State> state_;
};

/// For an editor that shows, and watches, what it cannot edit. `companions` receives the buffers, materials and
/// textures that a model has read from near its file; none for any other input.
HG_API std::unique_ptr<Stage> open_stage(const std::filesystem::path& input, const ImportOptions& options,
                                         std::vector<std::filesystem::path>& companions);

} // namespace hg
