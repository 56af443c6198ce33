// A ledge may allow a move that no input gives, because `jump` always picks another ledge in front of it or beside it.
#pragma once
#include "authoring/bake/jobs.hpp"
#include "runtime/document/graph_doc.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

/// Drops the short ledges that are only crossed, and that `jump` never picks. The anchors are all on one body, at rest.
void dropShadowed(std::vector<AnchorDoc>& anchors, const Context& context, const Jobs& jobs);

} // namespace piton
