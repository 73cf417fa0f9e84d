// Adobe's Cube LUT Specification 1.0, with the keywords that DaVinci Resolve adds.
#include "formats/cube_lut.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace hg::formats {
namespace {

constexpr int baked_size = 65;
constexpr float video_black = 64.0f / 1023, video_white = 940.0f / 1023;
constexpr std::string_view blanks = " \t\v\f\x1a";

struct Domain {
    vec3 low{0}, high{1};

    vec3 fraction(vec3 color) const { return (color - low) / (high - low); }
    bool operator==(const Domain&) const = default;
};

/// The rows are those of the curves, and then those of the 3D table.
struct CubeFile {
    int curve_size = 0, table_size = 0;
    std::optional<Domain> domain; ///< Of whichever comes first.
    Domain curve_domain, table_domain;
    bool video_input = false, video_output = false;
    std::vector<vec3> rows;
};

/// Hands out the words of one line, up to its comment.
class Line {
public:
    Line(std::string_view text, int number, const std::string& name)
        : rest_(text.substr(0, text.find('#'))), number_(number), name_(name) {}

    std::string_view peek() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        return rest_.substr(0, rest_.find_first_of(blanks));
    }

    void skip() {
        const size_t length = peek().size();
        rest_.remove_prefix(length);
    }

    float number() {
        std::string_view word = peek();
        if (word.starts_with('+')) word.remove_prefix(1);
        double value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc() || end != word.data() + word.size() || !(std::abs(value) < 1e30))
            expected(word.find(',') == word.npos ? "a number" : "numbers with decimal points and spaces between them");
        skip();
        return float(value);
    }

    vec3 color() { return {number(), number(), number()}; }

    Domain range() { return {vec3(number()), vec3(number())}; }

    int size(int most) {
        const Line before = *this;
        const float value = number();
        if (value < 2 || value > float(most) || value != std::floor(value))
            Line(before).expected(fmt::format("a size from 2 to {}", most));
        return int(value);
    }

    [[noreturn]] void expected(std::string_view what) {
        const std::string found = peek().empty() ? "the end of the line" : fmt::format("{:?}", peek().substr(0, 40));
        fail("{}: line {}: expected {}, not {}", name_, number_, what, found);
    }

private:
    std::string_view rest_;
    int number_;
    const std::string& name_;
};

void read_keyword(Line& line, CubeFile& file) {
    Line start = line;
    const std::string keyword = lower_case(line.peek());
    line.skip();
    if (keyword.starts_with("domain_") && !file.domain) file.domain = Domain{};

    if (keyword == "lut_1d_size")
        file.curve_size = line.size(max_lut_1d_size);
    else if (keyword == "lut_3d_size")
        file.table_size = line.size(max_lut_3d_size);
    else if (keyword == "domain_min")
        file.domain->low = line.color();
    else if (keyword == "domain_max")
        file.domain->high = line.color();
    else if (keyword == "lut_1d_input_range")
        file.curve_domain = line.range();
    else if (keyword == "lut_3d_input_range")
        file.table_domain = line.range();
    else if (keyword == "lut_in_video_range")
        file.video_input = true;
    else if (keyword == "lut_out_video_range")
        file.video_output = true;
    else
        start.expected("three numbers, TITLE, LUT_1D_SIZE, LUT_3D_SIZE, DOMAIN_MIN, DOMAIN_MAX or an input range");
}

CubeFile parse(std::string_view text, const std::string& name) {
    if (text.find('\0') != text.npos) fail("{}: not UTF-8 text; save the table as a plain .cube file", name);
    CubeFile file;
    for (int number = 1; !text.empty(); ++number) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        Line line(text.substr(0, end), number, name);
        text.remove_prefix(end);
        if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);

        const std::string_view word = line.peek();
        if (word.empty() || lower_case(word.substr(0, 5)) == "title") continue;
        if (std::string_view("+-.0123456789").find(word[0]) != word.npos)
            file.rows.push_back(line.color());
        else
            read_keyword(line, file);
        if (!line.peek().empty()) line.expected("the end of the line");
    }
    if (file.domain) (file.curve_size > 0 ? file.curve_domain : file.table_domain) = *file.domain;
    return file;
}

void check(const CubeFile& file, const std::string& name) {
    const auto wanted = size_t(file.curve_size) + size_t(file.table_size * file.table_size * file.table_size);
    if (wanted == 0) fail("{}: neither LUT_3D_SIZE nor LUT_1D_SIZE is given", name);
    if (file.rows.size() != wanted)
        fail("{}: its sizes call for {} rows of values, but it has {}", name, wanted, file.rows.size());
    for (const Domain& domain : {file.curve_domain, file.table_domain})
        if (glm::any(glm::lessThanEqual(domain.high, domain.low)))
            fail("{}: an input range's maximum is not above its minimum", name);
}

vec3 apply_curves(std::span<const vec3> curves, vec3 fraction) {
    const vec3 position = glm::clamp(fraction, 0.0f, 1.0f) * float(curves.size() - 1);
    vec3 result;
    for (int c = 0; c < 3; ++c) {
        const size_t low = std::min(size_t(position[c]), curves.size() - 2);
        result[c] = glm::mix(curves[low][c], curves[low + 1][c], position[c] - float(low));
    }
    return result;
}

} // namespace

content::ColorLut read_cube_lut(ByteSpan bytes, const std::string& name) {
    const CubeFile file = parse(as_text(bytes), name);
    check(file, name);
    const std::span curves(file.rows.data(), size_t(file.curve_size));
    content::ColorLut table{file.table_size, {file.rows.begin() + file.curve_size, file.rows.end()}};
    if (curves.empty() && file.table_domain == Domain{} && !file.video_input && !file.video_output) return table;

    const auto grade = [&](vec3 color) {
        if (file.video_input) color = glm::mix(vec3(video_black), vec3(video_white), color);
        if (!curves.empty()) color = apply_curves(curves, file.curve_domain.fraction(color));
        if (table.size > 0) color = table.sample(file.table_domain.fraction(color));
        return file.video_output ? (color - video_black) / (video_white - video_black) : color;
    };
    content::ColorLut baked{std::max(table.size, baked_size)};
    for (int b = 0; b < baked.size; ++b)
        for (int g = 0; g < baked.size; ++g)
            for (int r = 0; r < baked.size; ++r) baked.values.push_back(grade(vec3(r, g, b) / float(baked.size - 1)));
    return baked;
}

} // namespace hg::formats
