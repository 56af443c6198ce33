// Writing JSON with a layout that diffs well: one entry to a line. It does not depend on the locale.
// By hand, since nlohmann/json has no such layout and writes 3 as 3.0, which would change every stored file.
#pragma once
#include "runtime/document/rounding.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace piton {

/// Text that is JSON already.
struct RawJson {
    std::string text;
};

/// An object on one line, or with one member to a line where `indent` is given.
class JsonObject {
public:
    JsonObject() = default;
    explicit JsonObject(int indent) : m_break("\n" + std::string(std::size_t(indent), ' ')) {}

    template <class Value>
    JsonObject& add(std::string_view key, const Value& value);
    /// Like `add`, but leaves out a value that is empty, false or zero.
    template <class Value>
    JsonObject& addAny(std::string_view key, const Value& value) {
        return value == Value{} ? *this : add(key, value);
    }
    template <class Value>
    JsonObject& addAny(std::string_view key, const std::optional<Value>& value) {
        return value ? add(key, *value) : *this;
    }
    template <class Value>
    JsonObject& addAny(std::string_view key, const std::vector<Value>& values) {
        return values.empty() ? *this : add(key, values);
    }
    JsonObject& addAny(std::string_view key, const RawJson& raw) { return raw.text.empty() ? *this : add(key, raw); }
    JsonObject& addAny(std::string_view key, const JsonObject& object) {
        return object.m_members.empty() ? *this : add(key, object);
    }
    /// Adds keys whose values are JSON text already.
    JsonObject& addAll(std::span<const std::pair<std::string, std::string>> extras);

    JsonObject& addMembers(const JsonObject& other);

    void appendTo(std::string& out) const;
    std::string text() const;

private:
    void beginMember(std::string_view key);
    std::string m_members;
    std::string m_break; ///< The line break and indent before each member; empty for an object on one line.
};

void appendJson(std::string& out, double value);
void appendJson(std::string& out, std::string_view text);
void appendJson(std::string& out, Vec3 v);
void appendJson(std::string& out, Quat q);
inline void appendJson(std::string& out, bool value) {
    out += value ? "true" : "false";
}
inline void appendJson(std::string& out, int value) {
    out += std::to_string(value);
}
inline void appendJson(std::string& out, std::size_t value) {
    out += std::to_string(value);
}
inline void appendJson(std::string& out, const char* text) {
    appendJson(out, std::string_view(text));
}
inline void appendJson(std::string& out, const RawJson& raw) {
    out += raw.text;
}
inline void appendJson(std::string& out, const JsonObject& object) {
    object.appendTo(out);
}

template <class Value>
void appendJson(std::string& out, const std::vector<Value>& values) {
    out += '[';
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0) out += ", ";
        appendJson(out, values[i]);
    }
    out += ']';
}

template <class Value>
JsonObject& JsonObject::add(std::string_view key, const Value& value) {
    beginMember(key);
    appendJson(m_members, value);
    return *this;
}

/// A list with each item on a line of its own; empty text where there are none.
template <class Items, class ToJson>
RawJson jsonLines(const Items& items, const ToJson& toJson, int indent = 2) {
    RawJson list;
    for (const auto& item : items) {
        list.text += list.text.empty() ? "[\n" : ",\n";
        list.text.append(std::size_t(indent), ' ');
        appendJson(list.text, toJson(item));
    }
    if (list.text.empty()) return list;
    list.text += '\n';
    list.text.append(std::size_t(indent - 1), ' ');
    list.text += ']';
    return list;
}
inline RawJson orEmptyList(RawJson list) {
    return list.text.empty() ? RawJson{"[]"} : std::move(list);
}

/// The top of a file: its format and version, with a member to a line.
JsonObject fileHeader(std::string_view kind, int version = 1);

} // namespace piton
