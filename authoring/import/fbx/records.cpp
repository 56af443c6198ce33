#include "authoring/import/fbx/records.hpp"

#include <algorithm>
#include <cstring>

namespace piton {
namespace {

constexpr int kDeepestRecord = 32;

void requireShallow(int depth) {
    if (depth > kDeepestRecord) throw FbxFault("its records are nested too deeply");
}

class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : m_bytes(bytes) {
        constexpr std::size_t kSignature = 23;
        constexpr std::uint32_t kFirstWideVersion = 7500;
        take(kSignature);
        m_hasWideOffsets = read<std::uint32_t>() >= kFirstWideVersion;
    }

    /// A list of records ends at `end`, or with a record that is all zeros.
    void readChildren(FbxRecord& parent, std::size_t end, int depth) {
        requireShallow(depth);
        while (m_at < end) {
            const std::uint64_t recordEnd = readOffset();
            if (recordEnd == 0) return;
            const std::uint64_t valueCount = readOffset();
            readOffset();
            FbxRecord& record = parent.children.emplace_back(FbxRecord{take(read<std::uint8_t>())});
            if (recordEnd > m_bytes.size()) throw FbxFault("it is cut short");
            if (recordEnd < m_at || recordEnd > end || valueCount > recordEnd - m_at) throw damage();
            record.values.reserve(std::size_t(valueCount));
            for (std::uint64_t i = 0; i < valueCount; ++i) record.values.push_back(readValue());
            if (m_at > recordEnd) throw damage();
            readChildren(record, std::size_t(recordEnd), depth + 1);
            m_at = std::size_t(recordEnd);
        }
    }

private:
    FbxFault damage() const { return FbxFault("it is damaged near byte " + std::to_string(m_at)); }

    std::string_view take(std::size_t size) {
        if (size > m_bytes.size() - m_at) throw FbxFault("it is cut short");
        m_at += size;
        return m_bytes.substr(m_at - size, size);
    }

    template <class Value>
    Value read() {
        Value value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    std::uint64_t readOffset() { return m_hasWideOffsets ? read<std::uint64_t>() : read<std::uint32_t>(); }

    std::string_view takeArray() {
        const std::size_t start = m_at;
        take(2 * sizeof(std::uint32_t));
        take(read<std::uint32_t>());
        return m_bytes.substr(start, m_at - start);
    }

    FbxValue readValue() {
        switch (const char kind = read<char>()) {
        case 'C': return {kind, take(1)};
        case 'Y': return {kind, take(2)};
        case 'I':
        case 'F': return {kind, take(4)};
        case 'L':
        case 'D': return {kind, take(8)};
        case 'S':
        case 'R': return {kind, take(read<std::uint32_t>())};
        case 'b':
        case 'c':
        case 'i':
        case 'l':
        case 'f':
        case 'd': return {kind, takeArray()};
        default: throw damage();
        }
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    bool m_hasWideOffsets = false;
};

class TextReader {
public:
    explicit TextReader(std::string_view text) : m_text(text), m_rest(text) {}

    void readChildren(FbxRecord& parent, int depth) {
        requireShallow(depth);
        FbxRecord ignored;
        while (!m_rest.empty()) {
            FbxRecord& current = parent.children.empty() ? ignored : parent.children.back();
            const char letter = m_rest.front();
            if (kWordEnds.find(letter) == std::string::npos) {
                readWord(parent, current);
                continue;
            }
            m_rest.remove_prefix(1);
            if (letter == '}' && depth == 0) throw faultHere("a closing brace is one too many");
            if (letter == '}') return;
            if (letter == ';') m_rest.remove_prefix(std::min(m_rest.find_first_of("\r\n"), m_rest.size()));
            if (letter == '"') current.values.push_back({'S', takeText(depth)});
            if (letter == '*') current.values.push_back({FbxValue::kWordArray, takeThrough('}')});
            if (letter == '{') readChildren(current, depth + 1);
        }
        if (depth > 0) throw FbxFault("it is cut short, or lacks a closing brace");
    }

private:
    static constexpr std::string_view kWordEnds = " \t\r\n,:;\"*{}";

    FbxFault faultHere(const std::string& what) const {
        const std::string_view read = m_text.substr(0, m_text.size() - m_rest.size());
        return FbxFault("line " + std::to_string(std::ranges::count(read, '\n') + 1) + ": " + what);
    }

    /// A property's text may have several lines. An object's name has more only after a stray quote.
    std::string_view takeText(int depth) {
        if (depth == 1 && m_rest.find_first_of("\"\n") != m_rest.find('"')) throw faultHere("a quote is not closed");
        return takeThrough('"');
    }

    /// Gives what comes before the letter.
    std::string_view takeThrough(char letter) {
        const std::size_t end = m_rest.find(letter);
        if (end == std::string::npos) throw FbxFault("it is cut short");
        const std::string_view part = m_rest.substr(0, end);
        m_rest.remove_prefix(end + 1);
        return part;
    }

    /// A word before a colon names a new record. Any other is a value of the current one.
    void readWord(FbxRecord& parent, FbxRecord& current) {
        const std::string_view word = m_rest.substr(0, m_rest.find_first_of(kWordEnds));
        m_rest.remove_prefix(word.size());
        const std::size_t next = m_rest.find_first_not_of(" \t");
        if (next != std::string::npos && m_rest[next] == ':')
            parent.children.push_back({word});
        else
            current.values.push_back({FbxValue::kWord, word});
    }

    std::string_view m_text, m_rest;
};

} // namespace

FbxRecord readFbxRecords(std::string_view bytes) {
    FbxRecord root;
    if (bytes.starts_with("Kaydara FBX Binary"))
        BinaryReader(bytes).readChildren(root, bytes.size(), 0);
    else
        TextReader(bytes).readChildren(root, 0);
    return root;
}

} // namespace piton
