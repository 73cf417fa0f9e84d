// TOML, read so that no mistake in a file goes unnoticed. Every Error names the file and the line.
#pragma once

#include "core/error.h"

#include "formats/storage.h"

#include <highground/types.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hg::formats {

inline constexpr size_t max_toml_bytes = size_t(64) << 20;

class TomlTable;

/// One value of a file. It keeps the file alive.
class TomlValue {
public:
    /// The file's root table.
    static TomlValue read(const std::filesystem::path& path, const Storage& storage = {});

    bool is_text() const;
    bool is_list() const;
    bool is_table() const;

    /// These throw if the value is of another kind. Numbers are finite, and a whole one may be written as 3.0.
    bool flag() const;
    double number() const;
    int whole_number() const;
    std::string text() const;
    std::vector<TomlValue> list() const;
    std::vector<double> numbers(size_t count) const;
    Vec3 vector() const;

    /// "#RRGGBB" or "#RRGGBBAA" in sRGB, or three or four linear numbers.
    Color color() const;

    /// Which of the words it is, in any letter case.
    size_t choice(std::span<const std::string_view> words) const;

    /// An existing file, relative to this one, with either kind of slash and in any letter case.
    std::filesystem::path file() const;
    std::filesystem::path path() const; ///< The same, but it need not exist.

    /// The items of a list, or else this value alone.
    std::vector<TomlValue> one_or_more() const;

    /// Calls `read`, then throws if the table has a key that it did not ask for, naming the nearest that it did.
    void read_table(const std::function<void(TomlTable&)>& read) const;

    [[noreturn]] void refuse(std::string_view cause) const;

private:
    friend class TomlTable;
    struct Node;

    explicit TomlValue(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

    std::shared_ptr<const Node> node_;
};

/// A table that notes which keys are asked for. Ask for every valid key, whatever the others hold.
class TomlTable {
public:
    std::optional<TomlValue> find(std::string_view key);

private:
    friend class TomlValue;

    explicit TomlTable(TomlValue table) : table_(std::move(table)) {}

    TomlValue table_;
    std::vector<std::string> known_;
};

} // namespace hg::formats
