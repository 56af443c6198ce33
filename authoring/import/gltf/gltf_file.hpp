// A glTF's JSON, and the numbers in its buffers however they are stored.
#pragma once
#include "authoring/import/model.hpp"
#include "formats/json/reader.hpp"

#include <map>

namespace piton {

/// The most that a number in a glTF may be: a float's range.
inline constexpr double kLargestGltfNumber = 3e38;

/// Gives the bytes of a file that a glTF names. Throws a FileError.
using FileSource = std::function<std::string(const std::string& uri)>;

/// Whatever is malformed throws a FileError that names the place in the JSON.
class GltfFile {
public:
    /// Borrows `bytes` and `files`.
    GltfFile(std::string_view bytes, const std::string& name, const FileSource& files);

    Json root() const { return m_json.root(); }
    /// One of the lists at the top of the file, such as "nodes".
    const std::vector<Json>& list(const std::string& key);
    /// The number in `index`, once it is known to lie within that list.
    std::size_t indexInto(const std::string& key, const Json& index);
    Json item(const std::string& key, const Json& index) { return list(key)[indexInto(key, index)]; }

    /// The elements of an accessor, one after another. Each must have `width` components.
    std::vector<float> floats(const Json& index, std::size_t width);
    std::vector<std::uint32_t> integers(const Json& index, std::size_t width);
    /// Decompressed, where it is stored with meshopt.
    std::string_view bufferView(const Json& index);
    /// The bytes of a "data:" URI, or of the file that a URI names.
    std::string bytesAt(const std::string& uri) const;

private:
    template <class Number>
    std::vector<Number> readAccessor(const Json& index, std::size_t width);
    std::string_view buffer(const Json& index);
    std::string_view bytesOf(const Json& view);

    std::string_view m_binaryChunk;
    JsonFile m_json;
    const FileSource& m_files;
    std::map<std::string, std::vector<Json>> m_lists;
    std::map<std::size_t, std::string> m_buffers;
    std::map<std::size_t, std::string> m_decodedViews;
    std::size_t m_numbersRead = 0;
};

/// A whole number from 0 to 2^31, or `fallback` where the key is left out.
std::size_t countIn(const Json& object, std::string_view key, std::size_t fallback = 0);
/// A list of exactly `count` numbers.
std::vector<double> numbersIn(const Json& list, std::size_t count);
std::optional<Json> extensionOf(const Json& object, std::string_view name);

/// A node's transform, as its own keys give it.
struct GltfPose {
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
};
GltfPose poseOf(const Json& node);
/// The same from its keys or its matrix.
Affine localOf(const Json& node);
/// From the 16 numbers of a matrix, column by column.
Affine affineOf(std::span<const double> m);

} // namespace piton
