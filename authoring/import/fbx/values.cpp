// Decodes the values of an FBX's records.
#include "authoring/import/fbx/records.hpp"
#include "authoring/import/numbers.hpp"
#include "formats/text.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace piton {
namespace {

template <class Value>
Value valueAt(std::string_view bytes, std::size_t index = 0) {
    Value value{};
    std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
}

template <class Number>
Number numberIn(const FbxValue& value) {
    switch (value.kind) {
    case 'C': return Number(valueAt<std::uint8_t>(value.bytes));
    case 'Y': return Number(valueAt<std::int16_t>(value.bytes));
    case 'I': return Number(valueAt<std::int32_t>(value.bytes));
    case 'L': return Number(valueAt<std::int64_t>(value.bytes));
    default: return 0;
    }
}

/// The bytes start with the count, whether the rest is compressed, and the size of the rest.
template <class Value>
std::vector<double> binaryArray(std::string_view bytes) {
    constexpr std::size_t kBestRatio = 1100; // Of zlib.
    const std::size_t count = valueAt<std::uint32_t>(bytes, 0);
    const bool isCompressed = valueAt<std::uint32_t>(bytes, 1) != 0;
    const std::string_view stored = bytes.substr(3 * sizeof(std::uint32_t));
    const std::size_t size = count * sizeof(Value);
    if (count == 0) return {};
    if (size > stored.size() * (isCompressed ? kBestRatio : 1)) throw FbxFault("an array lacks some of its numbers");
    std::vector<Value> values(count);
    auto unpacked = uLongf(size);
    if (!isCompressed)
        std::memcpy(values.data(), stored.data(), size);
    else if (uncompress(reinterpret_cast<Bytef*>(values.data()), &unpacked,
                        reinterpret_cast<const Bytef*>(stored.data()), uLong(stored.size())) != Z_OK ||
             unpacked != size)
        throw FbxFault("a compressed array is damaged");
    if constexpr (std::is_same_v<Value, double>)
        return values;
    else
        return {values.begin(), values.end()};
}

/// `3 { a: 1,2,3`, with comments anywhere. Some exporters end a line with a comma, and some with none.
std::vector<double> wordArray(std::string_view text) {
    const auto endsWord = [](char letter) {
        return letter <= ' ' || letter == ',' || letter == ':' || letter == ';' || letter == '{';
    };
    std::vector<double> numbers; // The first is the count of the others.
    while (!text.empty()) {
        const std::string_view word(text.begin(), std::ranges::find_if(text, endsWord));
        const std::size_t taken = text[0] == ';' ? text.find_first_of("\r\n") : std::max<std::size_t>(word.size(), 1);
        text.remove_prefix(std::min(taken, text.size()));
        if (word.empty() || word == "a") continue;
        const auto number = numberAtStartOf(word);
        if (!number) throw FbxFault("an array has '" + std::string(word) + "' among its numbers");
        numbers.push_back(*number);
    }
    if (numbers.empty() || numbers[0] != double(numbers.size() - 1))
        throw FbxFault("an array has more or fewer numbers than it states");
    numbers.erase(numbers.begin());
    return numbers;
}

} // namespace

const FbxRecord& FbxRecord::child(std::string_view childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

std::string_view FbxRecord::text(std::size_t index) const {
    return index < values.size() && values[index].kind == 'S' ? values[index].bytes : "";
}

double FbxRecord::number(std::size_t index) const {
    if (index >= values.size()) return 0;
    const FbxValue& value = values[index];
    if (value.kind == FbxValue::kWord) return numberAtStartOf(value.bytes).value_or(0);
    if (value.kind == 'F') return valueAt<float>(value.bytes);
    return value.kind == 'D' ? valueAt<double>(value.bytes) : numberIn<double>(value);
}

std::int64_t FbxRecord::id(std::size_t index) const {
    if (index >= values.size()) return 0;
    if (values[index].kind != FbxValue::kWord) return numberIn<std::int64_t>(values[index]);
    // Some exporters write an id with no sign, and so above the largest that has one.
    const std::string_view word = values[index].bytes;
    std::uint64_t size = 0;
    std::from_chars(word.data() + word.starts_with('-'), word.data() + word.size(), size);
    return std::int64_t(word.starts_with('-') ? 0 - size : size);
}

bool FbxRecord::isNumber(std::size_t index) const {
    return index < values.size() && std::string_view("CYILFDw").find(values[index].kind) != std::string::npos;
}

std::string FbxRecord::plainText(std::size_t index) const {
    std::string plain = validUtf8(text(index).substr(0, text(index).find('\0')));
    // An ASCII file spells these letters out.
    for (const auto& [spelled, letter] :
         {std::pair<std::string_view, char>{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}})
        for (std::size_t at = plain.find(spelled); at != std::string::npos; at = plain.find(spelled, at))
            plain.replace(at, spelled.size(), 1, letter);
    return plain;
}

// A binary file has the class after the name and a zero. An ASCII file has it before, as in "Model::Wall".
std::string FbxRecord::objectName() const {
    const std::string_view both = text(1);
    if (const std::size_t zero = both.find('\0'); zero != std::string::npos) return validUtf8(both.substr(0, zero));
    const std::size_t mark = both.find("::");
    return validUtf8(mark == std::string::npos ? both : both.substr(mark + 2));
}

std::vector<double> FbxRecord::array() const {
    const FbxValue value = values.empty() ? FbxValue{} : values[0];
    switch (value.kind) {
    case 'b': return binaryArray<std::uint8_t>(value.bytes);
    case 'i': return binaryArray<std::int32_t>(value.bytes);
    case 'l': return binaryArray<std::int64_t>(value.bytes);
    case 'f': return binaryArray<float>(value.bytes);
    case 'd': return binaryArray<double>(value.bytes);
    case FbxValue::kWordArray: return wordArray(value.bytes);
    default: return {};
    }
}

std::string FbxRecord::content() const {
    std::string bytes;
    for (const FbxValue& value : values)
        bytes += value.kind == 'R' ? std::string(value.bytes) : fromBase64(value.bytes);
    return bytes;
}

} // namespace piton
