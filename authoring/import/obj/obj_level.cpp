#include "authoring/import/obj/obj_level.hpp"

#include "authoring/import/mesh_maker.hpp"
#include "authoring/import/obj/materials.hpp"
#include "authoring/import/obj/statements.hpp"
#include "authoring/import/textures.hpp"
#include "formats/text.hpp"

#include <charconv>

namespace piton {
namespace {

/// The name of the mesh of faces that come before any object. Stored edits may have it.
constexpr char kNoObject[] = "defaultobject";

/// Indices from 0 into the file's three lists; negative for none.
struct ObjCorner {
    int position = -1, uv = -1, normal = -1;
};

/// A face or a line. Its corners follow those of the one before.
struct ObjElement {
    std::size_t cornersEnd = 0, line = 0;
    bool isLine = false;
};

/// The elements from `first` on that have one node and one material. They become one mesh.
struct ObjRun {
    std::size_t first = 0, node = 0;
    std::string material;
};

class ObjReader {
public:
    ObjReader(std::string_view text, const Path& path, SourceFiles& files, Detail detail)
        : m_statement(text), m_path(path), m_files(files), m_wantsLooks(detail == Detail::Looks) {}

    Model read() {
        while (m_statement.next()) readStatement(m_statement.word());
        if (m_hasGroups) noteFormerNames();
        addMeshes();
        return std::move(m_model);
    }

private:
    [[noreturn]] void fail(std::size_t line, const std::string& what) const {
        throw FileError(m_path.string() + ": line " + std::to_string(line) + ": " + what +
                        ". The file is cut short or damaged; export the level again.");
    }

    void readStatement(std::string_view keyword) {
        if (keyword == "v")
            readVertex();
        else if (keyword == "f" || keyword == "fo" || keyword == "l")
            readElement(keyword == "l");
        else if (keyword == "vt" && m_wantsLooks)
            m_uvs.push_back({numberOrZero(), numberOrZero()});
        else if (keyword == "vn" && m_wantsLooks)
            m_normals.push_back({numberOrZero(), numberOrZero(), numberOrZero()});
        else if (keyword == "o" || keyword == "g")
            beginNode(validUtf8(m_statement.rest()), keyword == "o");
        else if (keyword == "usemtl" && !m_statement.rest().empty())
            m_material = validUtf8(m_statement.rest());
        else if (keyword == "mtllib" && m_libraries.emplace(m_statement.rest()).second)
            readObjMaterials(m_materials, m_path, m_statement.rest(), m_files);
        else if (keyword == "cstype")
            m_model.warnings.push_back(
                "'" + m_model.nodes.back().name +
                "': free-form curves and surfaces (cstype) are left out. Export them as meshes.");
    }

    float numberOrZero() { return objNumberIn(m_statement.word()).value_or(0); }

    /// After X, Y and Z, one more number is a weight to divide by, and three more are a colour.
    void readVertex() {
        std::array<float, 6> numbers{};
        std::size_t count = 0;
        for (; count < numbers.size(); ++count) {
            const auto number = objNumberIn(m_statement.word());
            if (!number) break;
            numbers[count] = *number;
        }
        if (count < 3) fail(m_statement.line(), "a vertex needs three numbers");
        const float weight = count == 4 && numbers[3] != 0 ? numbers[3] : 1;
        m_positions.push_back({numbers[0] / weight, numbers[1] / weight, numbers[2] / weight});
        if (count < numbers.size() || !m_wantsLooks) return;
        m_colours.resize(m_positions.size(), {1, 1, 1});
        m_colours.back() = {numbers[3], numbers[4], numbers[5]};
    }

    /// Takes one index from a corner such as `7/2/5`. A negative index counts back from the end of the list so far.
    static int takeIndex(std::string_view& corner, std::size_t count) {
        int index = 0;
        std::from_chars(corner.data() + corner.starts_with('+'), corner.data() + corner.size(), index);
        const std::size_t slash = corner.find('/');
        corner = slash == std::string::npos ? "" : corner.substr(slash + 1);
        return index < 0 ? int(count) + index : index - 1;
    }

    void readElement(bool isLine) {
        const std::size_t first = m_corners.size();
        for (std::string_view word = m_statement.word(); !word.empty(); word = m_statement.word()) {
            ObjCorner& corner = m_corners.emplace_back(ObjCorner{takeIndex(word, m_positions.size())});
            if (!m_wantsLooks) continue;
            corner.uv = takeIndex(word, m_uvs.size());
            corner.normal = takeIndex(word, m_normals.size());
        }
        if (!isLine && m_corners.size() == first + 1) fail(m_statement.line(), "a face has only one corner");
        if (m_model.nodes.size() == 1) m_model.nodes.push_back({.parent = 0});
        const std::size_t node = m_model.nodes.size() - 1;
        if (m_runs.empty() || m_runs.back().node != node || m_runs.back().material != m_material)
            m_runs.push_back({m_elements.size(), node, m_material});
        m_elements.push_back({m_corners.size(), m_statement.line(), isLine});
    }

    void beginNode(std::string name, bool isObject) {
        if (name == m_nodeName) return;
        m_nodeName = name;
        m_hasGroups = m_hasGroups || !isObject;
        const int parent = isObject || m_objects.empty() ? 0 : int(m_objects.back());
        if (isObject) m_objects.push_back(m_model.nodes.size());
        m_model.nodes.push_back({.name = name == kNoObject ? "" : std::move(name), .parent = parent});
    }

    /// Edits that were stored for a file with groups know an object by its first word.
    void noteFormerNames() {
        for (const std::size_t object : m_objects) {
            ModelNode& node = m_model.nodes[object];
            const std::size_t blank = node.name.find_first_of(" \t");
            if (blank != std::string::npos) node.formerName = node.name.substr(0, blank);
        }
    }

    CornerLook lookOf(const ObjCorner& corner) const {
        const auto itemOf = [](const auto& list, int index) {
            return std::size_t(index) < list.size() ? std::optional(list[std::size_t(index)]) : std::nullopt;
        };
        return {itemOf(m_normals, corner.normal), itemOf(m_uvs, corner.uv), itemOf(m_colours, corner.position)};
    }

    /// An element may name vertices that come after it, so it is checked only now.
    void addElement(MeshMaker& maker, std::size_t index) const {
        const ObjElement& element = m_elements[index];
        for (std::size_t i = index == 0 ? 0 : m_elements[index - 1].cornersEnd; i < element.cornersEnd; ++i) {
            const auto position = std::uint32_t(m_corners[i].position);
            if (position >= m_positions.size())
                fail(element.line,
                     "a corner names no vertex; they are numbered from 1 to " + std::to_string(m_positions.size()));
            if (m_wantsLooks)
                maker.addCorner(position, lookOf(m_corners[i]));
            else
                maker.addCorner(position);
        }
        if (element.isLine)
            maker.endLine();
        else
            maker.endPolygon();
    }

    void addMeshes() {
        MeshMaker maker(m_positions);
        TextureShelf textures(m_model, m_path);
        for (std::size_t i = 0; i < m_runs.size(); ++i) {
            const ObjRun& run = m_runs[i];
            const std::size_t end = i + 1 < m_runs.size() ? m_runs[i + 1].first : m_elements.size();
            for (std::size_t element = run.first; element < end; ++element) addElement(maker, element);
            ModelNode& node = m_model.nodes[run.node];
            node.meshes.push_back(std::uint32_t(m_model.meshes.size()));
            ModelMesh& mesh = m_model.meshes.emplace_back(maker.take(node.name, m_model.warnings));
            const ObjMaterial& material = m_materials[run.material];
            mesh.name = node.name.empty() ? kNoObject : node.name;
            mesh.material = run.material;
            mesh.colour = material.colour;
            if (m_wantsLooks && !material.texture.empty()) textures.dress(mesh, material.texture);
        }
    }

    ObjStatements m_statement;
    const Path& m_path;
    SourceFiles& m_files;
    bool m_wantsLooks;

    std::vector<Float3> m_positions, m_normals, m_colours;
    std::vector<std::array<float, 2>> m_uvs;
    std::vector<ObjCorner> m_corners;
    std::vector<ObjElement> m_elements;
    std::vector<ObjRun> m_runs;

    std::set<std::string> m_libraries;
    ObjMaterials m_materials;
    std::string m_material = kNoMaterial;

    Model m_model{.nodes = {ModelNode{}}, .idsArePaths = false};
    std::optional<std::string> m_nodeName; ///< As the last `o` or `g` gave it.
    std::vector<std::size_t> m_objects;    ///< The nodes that an `o` began.
    bool m_hasGroups = false;
};

} // namespace

Model readObjLevel(std::string_view text, const Path& path, SourceFiles& files, Detail detail) {
    return ObjReader(text, path, files, detail).read();
}

} // namespace piton
