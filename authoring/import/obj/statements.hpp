// The statements of an OBJ or of its MTL, and the words in them.
#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace piton {

class ObjStatements {
public:
    /// Borrows the text.
    explicit ObjStatements(std::string_view text) : m_text(text) {}

    /// Goes on to the next statement; false after the last. A line that ends in a backslash is joined to the next.
    bool next();
    /// The line on which the statement ends, from 1.
    std::size_t line() const { return m_line; }

    /// Takes the statement's next word. It is empty at the end, and where a comment begins.
    std::string_view word();
    /// All that has not been taken. That is how a name is read, since a name may have blanks or a # in it.
    std::string_view rest() const { return m_rest; }

private:
    std::string_view takeLine();

    std::string_view m_text, m_rest;
    std::string m_joined;
    std::size_t m_line = 0;
};

/// The number that a word starts with. It may have a comma for its decimal point.
std::optional<float> objNumberIn(std::string_view word);

} // namespace piton
