#include "authoring/import/gltf/gltf_file.hpp"

#include "authoring/import/gltf/compression.hpp"
#include "formats/text.hpp"

#include <cstring>
#include <limits>

namespace piton {
namespace {

constexpr double kLargestCount = 2147483648.0;
/// Enough for the 50 million triangles of the largest level. A small file must not be able to ask for more memory.
constexpr std::size_t kMostNumbers = 900'000'000;
/// Of an accessor that has no buffer view, and so no bytes to vouch for its size.
constexpr std::size_t kMostZeros = 10'000'000;

enum ComponentType : std::uint16_t { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kUnsignedInt = 5125, kFloat };

template <class Value>
Value loadFrom(const char* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// The chunk of a GLB that has this type, or empty.
std::string_view chunkOf(std::string_view glb, std::string_view type, const std::string& name) {
    constexpr std::size_t kFileHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    for (std::size_t at = kFileHeader; at + kChunkHeader <= glb.size();) {
        const std::size_t size = loadFrom<std::uint32_t>(glb.data() + at);
        if (size > glb.size() - at - kChunkHeader) throw FileError(name + ": is cut short. Copy or export it again.");
        if (glb.substr(at + 4).starts_with(type)) return glb.substr(at + kChunkHeader, size);
        at += kChunkHeader + size;
    }
    return {};
}

std::string jsonOf(std::string_view bytes, const std::string& name) {
    if (!bytes.starts_with("glTF")) {
        if (!bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size())).starts_with('{'))
            throw FileError(name + ": cannot be read as a level, since it is neither GLB nor JSON. Export it again.");
        return std::string(bytes);
    }
    const std::string_view chunk = chunkOf(bytes, "JSON", name);
    if (chunk.empty()) throw FileError(name + ": is cut short, or is a GLB of version 1. Export it again, as glTF 2.");
    // Some exporters pad with zeros, where the standard has spaces.
    return std::string(chunk.substr(0, chunk.find('\0')));
}

std::size_t widthOf(const Json& accessor) {
    constexpr std::string_view kTypes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    constexpr std::size_t kWidths[] = {1, 2, 3, 4, 16};
    return kWidths[accessor["type"].choice(kTypes)];
}

/// How the elements of an accessor, or of a part of a sparse one, lie in their bytes.
struct Layout {
    std::size_t componentType = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    bool isNormalised = false;
    std::size_t stride = 0; ///< 0 where they are packed.
};

template <class Number, class Stored>
std::vector<Number> unpack(const Json& owner, std::string_view bytes, const Layout& layout) {
    const std::size_t size = layout.width * sizeof(Stored);
    const std::size_t stride = std::max(layout.stride, size);
    const std::size_t offset = countIn(owner, "byteOffset");
    if (layout.count > 0 && offset + (layout.count - 1) * stride + size > bytes.size())
        owner.fail("reaches past the end of its buffer view. The file is damaged; export it again.");
    std::vector<Number> numbers;
    numbers.reserve(layout.count * layout.width);
    for (std::size_t element = 0; element < layout.count; ++element)
        for (std::size_t i = 0; i < layout.width; ++i) {
            const auto value = loadFrom<Stored>(bytes.data() + offset + element * stride + i * sizeof(Stored));
            const bool isScaled = layout.isNormalised && std::is_floating_point_v<Number> && std::is_integral_v<Stored>;
            numbers.push_back(isScaled ? Number(std::max(-1.0, double(value) / std::numeric_limits<Stored>::max()))
                                       : Number(+value));
        }
    return numbers;
}

template <class Number>
std::vector<Number> unpackAny(const Json& owner, std::string_view bytes, const Layout& layout) {
    switch (layout.componentType) {
    case kByte: return unpack<Number, std::int8_t>(owner, bytes, layout);
    case kUnsignedByte: return unpack<Number, std::uint8_t>(owner, bytes, layout);
    case kShort: return unpack<Number, std::int16_t>(owner, bytes, layout);
    case kUnsignedShort: return unpack<Number, std::uint16_t>(owner, bytes, layout);
    case kUnsignedInt: return unpack<Number, std::uint32_t>(owner, bytes, layout);
    case kFloat:
        if constexpr (std::is_floating_point_v<Number>) return unpack<Number, float>(owner, bytes, layout);
        [[fallthrough]];
    default: owner.fail("has a componentType that glTF does not allow here. Export the level again.");
    }
}

} // namespace

std::size_t countIn(const Json& object, std::string_view key, std::size_t fallback) {
    return std::size_t(object.numberOr(key, double(fallback), 0, kLargestCount));
}

std::vector<double> numbersIn(const Json& list, std::size_t count) {
    std::vector<double> numbers;
    for (const Json& item : list.items()) numbers.push_back(item.number(-kLargestGltfNumber, kLargestGltfNumber));
    if (numbers.size() != count) list.fail("should be " + std::to_string(count) + " numbers. Export the level again.");
    return numbers;
}

std::optional<Json> extensionOf(const Json& object, std::string_view name) {
    const auto extensions = object.find("extensions");
    return extensions ? extensions->find(name) : std::nullopt;
}

Affine affineOf(std::span<const double> m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Affine localOf(const Json& node) {
    if (const auto matrix = node.find("matrix")) return affineOf(numbersIn(*matrix, 16));
    const GltfPose pose = poseOf(node);
    return Affine::from(pose.position, normalised(pose.rotation), pose.scale);
}

GltfPose poseOf(const Json& node) {
    GltfPose pose;
    pose.position = node.vectorAt("translation", kLargestGltfNumber).value_or(pose.position);
    pose.scale = node.vectorAt("scale", kLargestGltfNumber).value_or(pose.scale);
    if (const auto rotation = node.find("rotation")) {
        const std::vector<double> q = numbersIn(*rotation, 4);
        pose.rotation = {q[0], q[1], q[2], q[3]};
    }
    return pose;
}

GltfFile::GltfFile(std::string_view bytes, const std::string& name, const FileSource& files)
    : m_binaryChunk(bytes.starts_with("glTF") ? chunkOf(bytes, "BIN", name) : ""),
      m_json(validUtf8(jsonOf(bytes, name)), name), m_files(files) {}

const std::vector<Json>& GltfFile::list(const std::string& key) {
    const auto known = m_lists.find(key);
    return known != m_lists.end() ? known->second : m_lists.emplace(key, root().items(key)).first->second;
}

std::size_t GltfFile::indexInto(const std::string& key, const Json& index) {
    const auto number = std::size_t(index.number(0, kLargestCount));
    if (number >= list(key).size())
        index.fail("the file has no " + key + "[" + std::to_string(number) + "]. It is damaged; export it again.");
    return number;
}

std::string_view GltfFile::buffer(const Json& index) {
    const std::size_t number = indexInto("buffers", index);
    if (const auto known = m_buffers.find(number); known != m_buffers.end()) return known->second;
    const std::string uri = list("buffers")[number].textOr("uri");
    if (uri.empty()) return number == 0 ? m_binaryChunk : "";
    return m_buffers[number] = bytesAt(uri);
}

std::string GltfFile::bytesAt(const std::string& uri) const {
    return uri.starts_with("data:") ? fromBase64(std::string_view(uri).substr(uri.find(',') + 1)) : m_files(uri);
}

std::string_view GltfFile::bytesOf(const Json& view) {
    const std::string_view whole = buffer(view["buffer"]);
    const std::size_t offset = countIn(view, "byteOffset");
    const std::size_t size = countIn(view, "byteLength");
    if (offset + size > whole.size())
        view.fail("reaches past the end of its buffer, which may be cut short. Copy or export it again.");
    return whole.substr(offset, size);
}

std::string_view GltfFile::bufferView(const Json& index) {
    const std::size_t number = indexInto("bufferViews", index);
    const Json view = list("bufferViews")[number];
    auto packed = extensionOf(view, "EXT_meshopt_compression");
    if (!packed) packed = extensionOf(view, "KHR_meshopt_compression");
    if (!packed) return bytesOf(view);
    if (!m_decodedViews.contains(number)) m_decodedViews.emplace(number, decodeMeshopt(*packed, bytesOf(*packed)));
    return m_decodedViews[number];
}

template <class Number>
std::vector<Number> GltfFile::readAccessor(const Json& index, std::size_t width) {
    const Json accessor = item("accessors", index);
    if (widthOf(accessor) != width)
        accessor["type"].fail("should have " + std::to_string(width) + " components. Export the level again.");
    Layout layout{countIn(accessor, "componentType"), countIn(accessor, "count"), width, accessor.flagOr("normalized")};
    const auto view = accessor.find("bufferView");
    m_numbersRead += layout.count * width;
    if (m_numbersRead > kMostNumbers || (!view && layout.count * width > kMostZeros))
        accessor.fail("makes the level too large to read. Split it into tiles.");
    if (view) layout.stride = countIn(item("bufferViews", *view), "byteStride");
    std::vector<Number> numbers =
        view ? unpackAny<Number>(accessor, bufferView(*view), layout) : std::vector<Number>(layout.count * width);

    const auto sparse = accessor.find("sparse");
    if (!sparse) return numbers;
    const Json indices = (*sparse)["indices"];
    const Json values = (*sparse)["values"];
    const std::size_t count = countIn(*sparse, "count");
    const auto places = unpackAny<std::uint32_t>(indices, bufferView(indices["bufferView"]),
                                                 {countIn(indices, "componentType"), count});
    const auto replacements = unpackAny<Number>(values, bufferView(values["bufferView"]),
                                                {layout.componentType, count, width, layout.isNormalised});
    for (std::size_t i = 0; i < count; ++i) {
        if (places[i] >= layout.count)
            indices.fail("names an element that its accessor lacks. Export the level again.");
        std::copy_n(&replacements[i * width], width, &numbers[places[i] * width]);
    }
    return numbers;
}

std::vector<float> GltfFile::floats(const Json& index, std::size_t width) {
    return readAccessor<float>(index, width);
}

std::vector<std::uint32_t> GltfFile::integers(const Json& index, std::size_t width) {
    return readAccessor<std::uint32_t>(index, width);
}

} // namespace piton
