// What the manual names must exist.
#include "core/files.h"
#include "core/text.h"
#include "support/files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ranges>
#include <set>
#include <sstream>

namespace hg::test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& file) {
    return std::string(as_text(read_file(file)));
}

/// Each stretch of the text from an opening to the next closing, without them.
std::vector<std::string> between(const std::string& text, std::string_view opening, char closing) {
    std::vector<std::string> found;
    for (size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
        const size_t start = at + opening.size();
        at = std::min(text.find(closing, start), text.size());
        found.push_back(text.substr(start, at - start));
    }
    return found;
}

/// Without its blocks of code.
std::string prose_of(const fs::path& page) {
    std::string prose;
    bool is_code = false;
    std::istringstream lines(text_of(page));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```"))
            is_code = !is_code;
        else if (!is_code)
            prose += '\n' + line;
    }
    return prose;
}

std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& heading : between(prose_of(page), "# ", '\n')) {
        std::string anchor = lower_case(heading);
        std::erase_if(anchor, [](unsigned char c) { return !std::isalnum(c) && c != ' ' && c != '-' && c != '_'; });
        std::ranges::replace(anchor, ' ', '-');
        anchors.insert(anchor);
    }
    return anchors;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all{source_folder() / "README.md"};
    for (const fs::path& file : fs::directory_iterator(source_folder() / "docs"))
        if (file.extension() == ".md") all.push_back(file);
    return all;
}

/// As "Suite.Case".
std::set<std::string> test_cases() {
    std::set<std::string> cases;
    for (const fs::path& file : fs::recursive_directory_iterator(source_folder() / "tests")) {
        if (file.extension() != ".cpp") continue;
        for (const char* macro : {"\nTEST(", "\nTEST_F(", "\nTEST_P("}) {
            for (std::string name : between(text_of(file), macro, ')'))
                cases.insert(name.replace(name.find(", "), 2, "."));
        }
    }
    return cases;
}

TEST(Manual, EachTechniqueHasItsCodeAndItsTests) {
    const std::set<std::string> cases = test_cases();
    int techniques = 0;
    for (const std::string& row : between(prose_of(source_folder() / "docs/techniques.md"), "| ", '\n')) {
        if (row.starts_with("Technique |") || row.starts_with("**")) continue;
        const size_t last_column = row.rfind(" | ");
        const std::vector<std::string> files = between(row.substr(0, last_column), "`", '`');
        const std::vector<std::string> tests = between(row.substr(last_column), "`", '`');
        EXPECT_FALSE(files.empty() || tests.empty()) << row;
        for (const std::string& file : files) EXPECT_TRUE(fs::exists(source_folder() / "src" / file)) << file;
        for (const std::string& name : tests) EXPECT_TRUE(cases.contains(name)) << name;
        ++techniques;
    }
    EXPECT_GE(techniques, 39);
}

TEST(Manual, LinksAndPathsLeadSomewhere) {
    for (const fs::path& page : pages()) {
        const std::string prose = prose_of(page);
        for (const std::string& link : between(prose, "](", ')')) {
            if (link.starts_with("http")) continue;
            const size_t hash = link.find('#');
            const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            EXPECT_TRUE(fs::exists(target) &&
                        (hash == std::string::npos || anchors_of(target).contains(link.substr(hash + 1))))
                << page << " links to " << link;
        }
        for (const std::string& code : between(prose, "`", '`')) {
            const bool is_path = code.starts_with("src/") || code.starts_with("tests/") || code.starts_with("scripts/");
            if (!is_path || code.find_first_of("* ") != std::string::npos) continue;
            EXPECT_TRUE(fs::exists(source_folder() / code)) << page << " names " << code;
        }
    }
}

TEST(Manual, TheReadmeListsEveryPage) {
    const std::string readme = text_of(source_folder() / "README.md");
    for (const fs::path& page : pages() | std::views::drop(1))
        EXPECT_THAT(readme, testing::HasSubstr("docs/" + page.filename().string()));
}

} // namespace
} // namespace hg::test
