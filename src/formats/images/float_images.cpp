// OpenEXR and PFM.
#include "core/error.h"
#include "formats/images/images.h"

#include <OpenEXR/IexBaseExc.h>
#include <OpenEXR/ImfChannelList.h>
#include <OpenEXR/ImfContextInit.h>
#include <OpenEXR/ImfFrameBuffer.h>
#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfInputFile.h>
#include <OpenEXR/ImfOutputFile.h>
#include <OpenEXR/ImfStdIO.h>

namespace hg::formats {
namespace {

template <typename T> Bytes write_exr(const content::Grid<T>& image, std::initializer_list<const char*> channels) {
    Imf::Header header(image.size.x, image.size.y);
    header.zipCompressionLevel() = 1; // Floats gain little from more.
    Imf::FrameBuffer frame;
    const auto* first = reinterpret_cast<const float*>(image.values.data());
    for (const char* channel : channels) {
        header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
        frame.insert(channel, Imf::Slice::Make(Imf::FLOAT, first++, header.dataWindow(), sizeof(T)));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(image.size.y);
    }
    const std::string bytes = stream.str();
    return {bytes.begin(), bytes.end()};
}

template <typename T> Bytes write_pfm(const content::Grid<T>& image, std::string_view signature) {
    // A negative scale means little-endian.
    const std::string header = fmt::format("{}\n{} {}\n-1.0\n", signature, image.size.x, image.size.y);
    Bytes bytes(header.begin(), header.end());
    for (int y = image.size.y - 1; y >= 0; --y) {
        const auto* row = reinterpret_cast<const uint8_t*>(&image.at(0, y));
        bytes.insert(bytes.end(), row, row + size_t(image.size.x) * sizeof(T));
    }
    return bytes;
}

const char* grey_channel(const Imf::ChannelList& channels) {
    for (const char* name : {"Y", "R", "Z"})
        if (channels.findChannel(name)) return name;
    return channels.begin().name();
}

} // namespace

content::Grid<float> decode_grey_exr(ByteSpan bytes, const std::string& name) {
    try {
        Imf::StdISStream stream;
        stream.str(std::string(bytes.begin(), bytes.end()));
        // Errors are thrown, but would also be printed.
        const auto stay_silent = [](exr_const_context_t, exr_result_t, const char*) {};
        Imf::InputFile file(name.c_str(),
                            Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(stay_silent));
        const Imath::Box2i window = file.header().dataWindow();
        const ivec2 size = checked_image_size(int64_t(window.max.x) - window.min.x + 1,
                                              int64_t(window.max.y) - window.min.y + 1, name);
        content::Grid<float> image(size);
        Imf::FrameBuffer frame;
        frame.insert(grey_channel(file.header().channels()), Imf::Slice::Make(Imf::FLOAT, image.values.data(), window));
        file.setFrameBuffer(frame);
        file.readPixels(window.min.y, window.max.y);
        return image;
    } catch (const Iex::BaseExc& error) {
        fail("{}: damaged OpenEXR file: {}", name, error.what());
    }
}

Bytes encode_exr(const content::Grid<float>& image) {
    return write_exr(image, {"Y"});
}

Bytes encode_exr(const content::Grid<vec3>& image) {
    return write_exr(image, {"R", "G", "B"});
}

Bytes encode_pfm(const content::Grid<float>& image) {
    return write_pfm(image, "Pf");
}

Bytes encode_pfm(const content::Grid<vec3>& image) {
    return write_pfm(image, "PF");
}

} // namespace hg::formats
