#include "core/cursor.h"

#include <highground/error.hpp>

#include <gmock/gmock.h>

namespace hg {
namespace {

using testing::StrEq, testing::ThrowsMessage;

TEST(Cursor, ReadsUnalignedLittleEndianValues) {
    const Bytes bytes{'h', 'i', 0, 0x78, 0x56, 0x34, 0x12};
    Cursor cursor(bytes, "file");
    EXPECT_EQ(cursor.read_string("a name"), "hi");
    EXPECT_EQ(cursor.read<uint32_t>("a number"), 0x12345678u);
    EXPECT_EQ(cursor.remaining(), 0u);
}

TEST(Cursor, NamesTheFileTheOffsetAndTheExpectation) {
    const Bytes bytes{200, 0, 0, 0, 1};
    Cursor cursor(bytes, "a.scmap");
    EXPECT_THAT([&] { cursor.read_count(4, "props"); },
                ThrowsMessage<Error>(StrEq("a.scmap: at byte 4, expected 200 props, but the file ends at byte 5")));
}

TEST(Cursor, RefusesHugeArraysBeforeAllocating) {
    const Bytes bytes(16);
    EXPECT_THROW(Cursor(bytes, "file").read_array<uint64_t>(size_t(1) << 61, "values"), Error);
}

} // namespace
} // namespace hg
