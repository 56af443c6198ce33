// A callback that borrows its lambda: it allocates nothing, and what takes one need not be a template.
#pragma once

namespace piton {

template <class Item>
class Visitor {
public:
    template <class Lambda>
    Visitor(const Lambda& lambda)
        : m_lambda(&lambda),
          m_call([](const void* own, const Item& item) { (*static_cast<const Lambda*>(own))(item); }) {}

    void operator()(const Item& item) const { m_call(m_lambda, item); }

private:
    const void* m_lambda;
    void (*m_call)(const void*, const Item&);
};

} // namespace piton
