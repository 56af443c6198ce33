// Reading JSON so that every mistake is reported with its file, line and key.
#pragma once
#include "formats/system.hpp"
#include "runtime/document/rounding.hpp"

#include <optional>
#include <vector>

namespace piton {

class JsonFile;
using Words = std::span<const std::string_view>;
/// Keys that a reader does not know, each with its value as JSON text, kept for writing back.
using Extras = std::vector<std::pair<std::string, std::string>>;

/// What a Json value throws. `what()` has the file, the line and the problem; the last two are also fields.
class JsonError : public FileError {
public:
    JsonError(const std::string& file, int atLine, const std::string& what)
        : FileError(file + ": line " + std::to_string(atLine) + ": " + what), line(atLine), problem(what) {}

    int line;
    std::string problem;
};

/// A value in a JsonFile, which it must not outlive. Reading it as the wrong type, or out of range, throws a
/// JsonError.
class Json {
public:
    bool isText() const;
    bool isList() const;
    bool isObject() const;

    /// Nothing if the key is missing or null.
    std::optional<Json> find(std::string_view key) const;
    /// Throws if the key is missing or null.
    Json operator[](std::string_view key) const;
    std::vector<Json> items() const;
    /// Empty if the key is missing.
    std::vector<Json> items(std::string_view key) const;
    std::vector<std::pair<std::string, Json>> members() const;

    std::string text() const;
    bool flag() const;
    double number(double low = -kFarthestPlace, double high = kFarthestPlace) const;
    Vec3 vector(double farthest = kFarthestPlace) const;
    /// Normalised, unless it is nearly of unit length already, so that rounded values are written back unchanged.
    Vec3 direction() const;
    /// The index of the word, in any letter case.
    std::size_t choice(Words words) const;
    std::string dump() const;

    std::string textOr(std::string_view key, std::string fallback = {}) const;
    bool flagOr(std::string_view key, bool fallback = false) const;
    double numberOr(std::string_view key, double fallback, double low = -kFarthestPlace,
                    double high = kFarthestPlace) const;
    std::optional<Vec3> vectorAt(std::string_view key, double farthest = kFarthestPlace) const;
    std::vector<Vec3> vectors(std::string_view key, double farthest = kFarthestPlace) const;
    /// A single string counts as a list of one.
    std::vector<std::string> texts(std::string_view key) const;
    template <class Enum>
    Enum choiceOr(std::string_view key, Words words, Enum fallback) const {
        const auto value = find(key);
        return value ? Enum(value->choice(words)) : fallback;
    }

    /// Throws for any other key, except "comment" and "$schema".
    void allowOnly(std::initializer_list<std::string_view> keys) const;
    /// Gives the members that are not among these keys. Throws for any that looks like a typo for one of them.
    Extras extras(std::initializer_list<std::string_view> keys) const;
    [[noreturn]] void failUnknown(const std::string& key, Words known) const;
    [[noreturn]] void fail(const std::string& what) const;
    int line() const;

private:
    friend class JsonFile;
    Json(const void* value, const JsonFile& file) : m_value(value), m_file(&file) {}
    void requireObject() const;
    const void* m_value; // The parser's type, kept out of this header for the sake of build times.
    const JsonFile* m_file;
};

class JsonFile {
public:
    JsonFile(std::string bytes, std::string name);
    explicit JsonFile(const Path& path);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile();

    Json root() const;
    /// The root, after checking that its "format" is "piton-KIND" and that its version is not too new. With `mustSay`
    /// off, "format" may be missing.
    Json rootAs(std::string_view kind, bool mustSay = true, int newestVersion = 1) const;
    /// The line of each item of a list at the top level.
    std::vector<int> linesOf(std::string_view key) const;

private:
    friend class Json;
    struct Parsed;
    std::string m_name;
    std::string m_text;
    std::unique_ptr<Parsed> m_parsed;
};

} // namespace piton
