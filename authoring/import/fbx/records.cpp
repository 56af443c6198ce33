#include "authoring/import/fbx/records.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>

namespace piton {
namespace {

constexpr int kDeepestRecord = 16;

bool isWantedArray(const FbxRecord& record) {
    return record.name.starts_with("Key") || record.name == "Transform" || record.name == "FullWeights";
}

double numberIn(std::string_view text) {
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : m_bytes(bytes) {
        constexpr std::size_t kSignature = 23;
        constexpr std::uint32_t kFirstWideVersion = 7500;
        take(kSignature);
        m_hasWideOffsets = read<std::uint32_t>() >= kFirstWideVersion;
    }

    void readChildren(FbxRecord& parent, std::size_t end, int depth) {
        while (m_at < end) {
            const std::uint64_t recordEnd = readOffset();
            const std::uint64_t valueCount = readOffset();
            readOffset();
            const std::string_view name = take(read<std::uint8_t>());
            if (recordEnd < m_at || recordEnd > end || name.empty()) return;
            FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(name)});
            for (std::uint64_t i = 0; i < valueCount && m_at < recordEnd; ++i) readValue(record);
            if (depth < kDeepestRecord) readChildren(record, recordEnd, depth + 1);
            m_at = recordEnd;
        }
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view part = m_bytes.substr(m_at, size);
        m_at += part.size();
        return part;
    }

    template <class Value>
    Value read() {
        Value value{};
        const std::string_view part = take(sizeof value);
        if (part.size() == sizeof value) std::memcpy(&value, part.data(), sizeof value);
        return value;
    }

    std::uint64_t readOffset() { return m_hasWideOffsets ? read<std::uint64_t>() : read<std::uint32_t>(); }

    template <class Value>
    void readNumber(FbxRecord& record) {
        char digits[32];
        record.values.emplace_back(digits, std::to_chars(digits, std::end(digits), read<Value>()).ptr);
    }

    template <class Value>
    void readArray(FbxRecord& record) {
        constexpr std::size_t kBestRatio = 1100; // Of zlib.
        const std::size_t count = read<std::uint32_t>();
        const bool isCompressed = read<std::uint32_t>() != 0;
        const std::string_view stored = take(read<std::uint32_t>());
        uLongf size = count * sizeof(Value);
        if (!isWantedArray(record) || count == 0 || size > stored.size() * (isCompressed ? kBestRatio : 1)) return;
        std::vector<Value> values(count);
        if (!isCompressed)
            std::memcpy(values.data(), stored.data(), size);
        else if (uncompress(reinterpret_cast<Bytef*>(values.data()), &size,
                            reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK)
            return;
        record.array.assign(values.begin(), values.end());
    }

    void readValue(FbxRecord& record) {
        switch (read<char>()) {
        case 'C': return readNumber<std::uint8_t>(record);
        case 'Y': return readNumber<std::int16_t>(record);
        case 'I': return readNumber<std::int32_t>(record);
        case 'L': return readNumber<std::int64_t>(record);
        case 'F': return readNumber<float>(record);
        case 'D': return readNumber<double>(record);
        case 'b': return readArray<std::uint8_t>(record);
        case 'i': return readArray<std::int32_t>(record);
        case 'l': return readArray<std::int64_t>(record);
        case 'f': return readArray<float>(record);
        case 'd': return readArray<double>(record);
        case 'R': take(read<std::uint32_t>()); return;
        case 'S': {
            // An object's class follows its name, after a zero.
            const std::string_view text = take(read<std::uint32_t>());
            record.values.emplace_back(text.substr(0, text.find('\0')));
            return;
        }
        default: return;
        }
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    bool m_hasWideOffsets = false;
};

class TextReader {
public:
    explicit TextReader(std::string_view text) : m_rest(text) {}

    void readChildren(FbxRecord& parent, int depth) {
        FbxRecord ignored;
        while (!m_rest.empty()) {
            FbxRecord& current = parent.children.empty() ? ignored : parent.children.back();
            const char letter = m_rest.front();
            if (kWordEnds.find(letter) == std::string::npos) {
                readWord(parent, current);
                continue;
            }
            m_rest.remove_prefix(1);
            if (letter == '}') return;
            if (letter == ';') takeThrough('\n');
            if (letter == '"') addText(current, takeThrough('"'));
            if (letter == '*') readArray(current);
            if (letter == '{' && depth < kDeepestRecord) readChildren(current, depth + 1);
        }
    }

private:
    static constexpr std::string_view kWordEnds = " \t\r\n,:;\"*{}";

    /// Gives what comes before the letter.
    std::string_view takeThrough(char letter) {
        const std::string_view part = m_rest.substr(0, m_rest.find(letter));
        m_rest.remove_prefix(std::min(part.size() + 1, m_rest.size()));
        return part;
    }

    void readWord(FbxRecord& parent, FbxRecord& current) {
        const std::string word(m_rest.substr(0, m_rest.find_first_of(kWordEnds)));
        m_rest.remove_prefix(word.size());
        if (m_rest.starts_with(':'))
            parent.children.push_back({word});
        else
            current.values.push_back(word);
    }

    /// An object's class comes before its name: "Model::Wall".
    static void addText(FbxRecord& record, std::string_view text) {
        const std::size_t mark = text.find("::");
        record.values.emplace_back(mark == std::string::npos ? text : text.substr(mark + 2));
    }

    /// `*3 { a: 1,2,3 }`
    void readArray(FbxRecord& record) {
        const std::string_view body = takeThrough('}');
        if (!isWantedArray(record)) return;
        for (std::size_t at = body.find(':'); at != std::string::npos; at = body.find(',', at + 1))
            record.array.push_back(
                numberIn(body.substr(std::min(body.find_first_not_of(" \t\r\n", at + 1), body.size()))));
    }

    std::string_view m_rest;
};

} // namespace

const FbxRecord& FbxRecord::child(std::string_view childName) const {
    static const FbxRecord none;
    const auto found =
        std::find_if(children.begin(), children.end(), [&](const FbxRecord& r) { return r.name == childName; });
    return found == children.end() ? none : *found;
}

double FbxRecord::number(std::size_t index) const {
    return numberIn(value(index));
}

FbxRecord readFbxRecords(std::string_view bytes) {
    FbxRecord root;
    if (bytes.starts_with("Kaydara FBX Binary"))
        BinaryReader(bytes).readChildren(root, bytes.size(), 0);
    else
        TextReader(bytes).readChildren(root, 0);
    return root;
}

} // namespace piton
