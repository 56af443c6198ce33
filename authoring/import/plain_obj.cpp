// Assimp cuts `o Big Wall` to `Big`, adds a repeated `o` to the wrong object, skips lines that are indented, takes
// trailing blanks into a name, and misreads some lines that are continued with a backslash.
#include "authoring/import/plain_obj.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

std::string_view withoutBlanks(std::string_view line) {
    while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
    while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
    return line;
}

class ObjRewriter {
public:
    explicit ObjRewriter(Detail detail) : m_detail(detail) {}

    PlainObj rewrite(std::string_view text) {
        m_plain.text.reserve(text.size() + 1);
        std::string continued;
        for (std::size_t begin = 0; begin < text.size();) {
            std::size_t end = begin;
            while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
            const std::string_view line = withoutBlanks(text.substr(begin, end - begin));
            begin = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
            // A comment may end in a Windows path.
            if (line.ends_with('\\') && !line.starts_with('#')) {
                continued.append(withoutBlanks(line.substr(0, line.size() - 1))) += ' ';
            } else if (continued.empty()) {
                addLine(line);
            } else {
                addLine(withoutBlanks(continued.append(line)));
                continued.clear();
            }
        }
        addLine(withoutBlanks(continued));
        return std::move(m_plain);
    }

private:
    void addLine(std::string_view line) {
        if (line.empty() || line[0] == '#') return;
        const bool namesNode = (line[0] == 'o' || line[0] == 'g') && (line.size() == 1 || isBlank(line[1]));
        // A name may have a # in it. After numbers, one starts a comment.
        if (line[0] == 'f' || line[0] == 'l' || line[0] == 'v') line = withoutBlanks(line.substr(0, line.find('#')));
        if (namesNode)
            beginNode(validUtf8(withoutBlanks(line.substr(1))), line[0] == 'o');
        else if (m_detail == Detail::Shape)
            addShapeOf(line);
        else
            m_plain.text.append(line) += '\n';
        if (!m_hasWarnedOfCurves && line.starts_with("cstype")) {
            m_hasWarnedOfCurves = true;
            m_plain.warnings.push_back(
                "'" + (m_plain.nodes.empty() ? "" : m_plain.nodes.back().name) +
                "': free-form curves and surfaces (cstype) are left out. Export them as meshes.");
        }
    }

    /// Normals and texture coordinates are often most of a file.
    void addShapeOf(std::string_view line) {
        if (line.starts_with("vn") || line.starts_with("vt")) return;
        const bool hasCorners = line.starts_with('f') || line.starts_with('l');
        for (std::size_t slash = line.find('/'); hasCorners && slash < line.size(); slash = line.find('/')) {
            m_plain.text.append(line.substr(0, slash));
            line.remove_prefix(std::size_t(std::find_if(line.begin() + slash, line.end(), isBlank) - line.begin()));
        }
        m_plain.text.append(line) += '\n';
    }

    void beginNode(const std::string& name, bool isObject) {
        if (!m_plain.nodes.empty() && m_plain.nodes.back().name == name) return;
        ModelNode node{.name = name, .parent = isObject ? -1 : m_object};
        if (isObject) {
            m_object = int(m_plain.nodes.size());
            const std::size_t blank = name.find_first_of(" \t");
            if (blank != std::string::npos) m_cutNames.emplace_back(m_plain.nodes.size(), blank);
        } else {
            m_hasGroups = true;
        }
        m_plain.text.append("g ").append(std::to_string(m_plain.nodes.size())) += '\n';
        m_plain.nodes.push_back(std::move(node));
        if (!m_hasGroups) return;
        // Edits that were stored for a file with groups know an object by its first word.
        for (const auto& [index, size] : m_cutNames)
            m_plain.nodes[index].formerName = m_plain.nodes[index].name.substr(0, size);
        m_cutNames.clear();
    }

    Detail m_detail;
    PlainObj m_plain;
    int m_object = -1;
    bool m_hasGroups = false;
    bool m_hasWarnedOfCurves = false;
    std::vector<std::pair<std::size_t, std::size_t>> m_cutNames; ///< Objects, with the length of their first word.
};

} // namespace

PlainObj plainObj(std::string_view text, Detail detail) {
    return ObjRewriter(detail).rewrite(text);
}

} // namespace piton
