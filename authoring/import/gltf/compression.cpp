#include "authoring/import/gltf/compression.hpp"

#include "authoring/import/gltf/gltf_file.hpp"
#include "runtime/profile/names.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace piton {
namespace {

enum class MeshoptMode : std::uint8_t { Attributes, Triangles, Indices };
enum class MeshoptFilter : std::uint8_t { None, Octahedral, Quaternion, Exponential };

/// The library asserts these conditions rather than reporting them.
bool isAllowed(MeshoptMode mode, MeshoptFilter filter, std::size_t count, std::size_t stride) {
    constexpr std::size_t kWidestVertex = 256;
    if (mode != MeshoptMode::Attributes)
        return filter == MeshoptFilter::None && (stride == 2 || stride == 4) &&
               (mode == MeshoptMode::Indices || count % 3 == 0);
    if (filter == MeshoptFilter::Octahedral) return stride == 4 || stride == 8;
    if (filter == MeshoptFilter::Quaternion) return stride == 8;
    return stride > 0 && stride <= kWidestVertex && stride % 4 == 0;
}

std::vector<float> valuesOf(const draco::Mesh& mesh, const draco::PointAttribute& attribute, std::size_t width) {
    std::vector<float> values(mesh.num_points() * width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point)
        attribute.ConvertValue<float>(attribute.mapped_index(draco::PointIndex(point)), std::int8_t(width),
                                      &values[point * width]);
    return values;
}

} // namespace

std::string decodeMeshopt(const Json& extension, std::string_view bytes) {
    // No stream unpacks to more than this many times its size.
    constexpr std::size_t kBestRatio = 1024;
    const auto mode = MeshoptMode(extension["mode"].choice(wordList("ATTRIBUTES", "TRIANGLES", "INDICES")));
    const auto filter =
        extension.choiceOr("filter", wordList("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"), MeshoptFilter::None);
    const std::size_t count = countIn(extension, "count");
    const std::size_t stride = countIn(extension, "byteStride");
    if (!isAllowed(mode, filter, count, stride) || count * stride > kBestRatio * bytes.size())
        extension.fail("has a count or byteStride that does not fit its data. Export the level again.");
    std::string plain(count * stride, '\0');
    // The type picks the C functions from among their overloads.
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (mode == MeshoptMode::Triangles) decode = meshopt_decodeIndexBuffer;
    if (mode == MeshoptMode::Indices) decode = meshopt_decodeIndexSequence;
    if (decode(plain.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0)
        extension.fail("is damaged, or in a newer form of meshopt than this build reads. Compress it with "
                       "EXT_meshopt_compression, or not at all.");
    if (filter == MeshoptFilter::Octahedral) meshopt_decodeFilterOct(plain.data(), count, stride);
    if (filter == MeshoptFilter::Quaternion) meshopt_decodeFilterQuat(plain.data(), count, stride);
    if (filter == MeshoptFilter::Exponential) meshopt_decodeFilterExp(plain.data(), count, stride);
    return plain;
}

DracoMesh decodeDraco(const Json& extension, std::string_view bytes, Detail detail) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok())
        extension.fail("cannot be decoded (" + result.status().error_msg_string() + "). Export the level again.");
    const draco::Mesh& mesh = *result.value();
    DracoMesh decoded;
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face)))
            decoded.triangles.push_back(corner.value());
    for (const auto& [name, id] : extension["attributes"].members()) {
        const bool isSkin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
        if (name != "POSITION" && !isSkin && detail == Detail::Shape) continue;
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(std::uint32_t(id.number(0)));
        if (!attribute) id.fail("is not in the compressed data. Export the level again.");
        const std::size_t width = name.starts_with("TEXCOORD_") ? 2 : 3;
        decoded.attributes[name] = valuesOf(mesh, *attribute, isSkin ? 4 : width);
    }
    return decoded;
}

} // namespace piton
