// Room for a value that is not yet there. A large array of slots costs nothing to make.
#pragma once

namespace piton {

template <class Value>
union Slot {
    Slot() {} // NOLINT(modernize-use-equals-default): the default would be deleted.
    Value value;
};

} // namespace piton
