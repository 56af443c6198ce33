// Decodes the values of an FBX's records.
#include "authoring/import/fbx/records.hpp"
#include "formats/text.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>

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
    Number number = 0;
    switch (value.kind) {
    case 'C': return Number(valueAt<std::uint8_t>(value.bytes));
    case 'Y': return Number(valueAt<std::int16_t>(value.bytes));
    case 'I': return Number(valueAt<std::int32_t>(value.bytes));
    case 'L': return Number(valueAt<std::int64_t>(value.bytes));
    case FbxValue::kWord: break;
    default: return number;
    }
    const std::string_view word = value.bytes.substr(value.bytes.starts_with('+'));
    const bool fits =
        std::from_chars(word.data(), word.data() + word.size(), number).ec != std::errc::result_out_of_range;
    return fits ? number : std::numeric_limits<Number>::quiet_NaN();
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

/// `3 { a: 1,2,3`. Some exporters end a line with a comma, and some with none.
std::vector<double> wordArray(std::string_view text) {
    const auto isGap = [](char letter) { return letter == ',' || letter <= ' '; };
    std::vector<double> numbers;
    const char* const end = text.data() + text.size();
    const char* at = std::find(text.data(), end, ':');
    while (at != end && (at = std::find_if_not(at + 1, end, isGap)) != end) {
        const char* const word = at;
        at = std::find_if(at, end, isGap);
        numbers.push_back(numberIn<double>({FbxValue::kWord, {word, at}}));
    }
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
    if (value.kind == 'F') return valueAt<float>(value.bytes);
    return value.kind == 'D' ? valueAt<double>(value.bytes) : numberIn<double>(value);
}

std::int64_t FbxRecord::id(std::size_t index) const {
    if (index >= values.size()) return 0;
    // Some exporters write an id with no sign, and so above the largest that has one.
    const FbxValue& value = values[index];
    const bool isNegative = value.kind == FbxValue::kWord && value.bytes.starts_with('-');
    return isNegative ? numberIn<std::int64_t>(value) : std::int64_t(numberIn<std::uint64_t>(value));
}

bool FbxRecord::isNumber(std::size_t index) const {
    return index < values.size() && std::string_view("CYILFDw").find(values[index].kind) != std::string::npos;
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
