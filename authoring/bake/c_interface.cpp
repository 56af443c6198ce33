// The baking part of piton/piton.h.
#include "authoring/bake/c_bytes.hpp"
#include "authoring/bake/face_tree.hpp"
#include "piton/bake.hpp"
#include "runtime/c/handles.hpp"

using namespace piton;
using namespace piton::c;

struct PitonShape {
    explicit PitonShape(std::vector<Face> from) : faces(std::move(from)), tree(faces) {}

    std::vector<Face> faces;
    FaceTree tree;
};

namespace {

BakeMesh bakeMeshOf(const PitonMesh& mesh) {
    const double* q = mesh.placement.rotation;
    const Quat turn{q[0], q[1], q[2], q[3]};
    const bool hasRole = mesh.role == PITON_ROLE_BLOCK || mesh.role == PITON_ROLE_CLIMBABLE;
    return {mesh.name ? mesh.name : "",
            {mesh.positions, mesh.positions ? 3 * std::size_t(mesh.vertex_count) : 0},
            {mesh.indices, mesh.indices ? 3 * std::size_t(mesh.triangle_count) : 0},
            {fromC(mesh.placement.position), turn == Quat{0, 0, 0, 0} ? Quat{} : turn},
            hasRole ? MeshRole(mesh.role) : MeshRole::Anchors,
            mesh.body ? mesh.body : ""};
}

BakeOptions bakeOptionsOf(const PitonBakeOptions& game) {
    using Work = std::function<void(std::size_t)>;
    BakeOptions options;
    if (game.has_bounds) options.bounds = {fromC(game.low), fromC(game.high)};
    if (game.on_progress)
        options.onProgress = [game](std::string_view stage, double fraction) {
            const PitonText text = toC(stage);
            game.on_progress(game.user, &text, fraction);
        };
    if (game.parallel_for)
        options.parallelFor = [game](std::size_t count, const Work& work) {
            game.parallel_for(
                game.user, count, [](void* job, size_t index) { (*static_cast<const Work*>(job))(index); },
                const_cast<Work*>(&work));
        };
    return options;
}

} // namespace

PitonBytes* piton_bake(const PitonMesh* meshes, uint32_t count, const PitonProfile* profile,
                       const PitonBakeOptions* options, PitonMessage* error) {
    if (count > 0 && (!meshes || meshes->size == 0)) {
        writeMessage(error, "there are no meshes, or their `size` is not set");
        return nullptr;
    }
    std::vector<BakeMesh> all;
    all.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto* mesh = reinterpret_cast<const PitonMesh*>(reinterpret_cast<const char*>(meshes) + i * meshes->size);
        if (mesh->size != meshes->size) {
            writeMessage(error,
                         "the `size` of mesh " + std::to_string(i) + " is not that of the first. Set it in each");
            return nullptr;
        }
        all.push_back(bakeMeshOf(readSized(mesh)));
    }
    std::string fault;
    auto cooked = bakeCooked(all, profile ? profile->profile : Profile(), bakeOptionsOf(readSized(options)), &fault);
    writeMessage(error, fault);
    return cooked ? new PitonBytes{std::move(*cooked)} : nullptr;
}

const void* piton_bytes_data(const PitonBytes* bytes, size_t* length) {
    if (length) *length = bytes ? bytes->bytes.size() : 0;
    return bytes ? bytes->bytes.data() : nullptr;
}

void piton_bytes_destroy(PitonBytes* bytes) {
    delete bytes;
}

int piton_world_rebake(PitonWorld* world, uint32_t key, const PitonVec3* low, const PitonVec3* high,
                       PitonMessage* error) {
    std::string fault = "there is no world, or no box";
    const auto region =
        world && low && high ? gatherRegion(world->context(), {fromC(*low), fromC(*high)}, key, &fault) : std::nullopt;
    const auto baked = region ? rebake(*region, {}, &fault) : std::nullopt;
    writeMessage(error, fault);
    if (baked) world->scene.replace(baked->graph, key, world->shared.get());
    return baked.has_value();
}

PitonShape* piton_shape_create(const float* positions, uint32_t vertex_count, const uint32_t* indices,
                               uint32_t triangle_count) {
    if (triangle_count > 0 && (!positions || !indices)) return nullptr;
    Group group;
    for (std::size_t i = 0; i < triangle_count; ++i) {
        Face face{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t vertex = indices[3 * i + corner];
            if (vertex >= vertex_count) return nullptr;
            std::copy_n(positions + 3 * vertex, 3, face.corners[corner].begin());
        }
        if (isWithinLimits(face)) addFace(group, face, 0);
    }
    return new PitonShape(std::move(group.faces));
}

void piton_shape_destroy(PitonShape* shape) {
    delete shape;
}

void piton_sink_add_shape(PitonSink* sink, const PitonShape* shape, const PitonPose* pose, uint32_t body) {
    if (!sink || !shape) return;
    const Transform placed = pose ? fromC(*pose) : Transform{};
    const bool isPosed = placed != Transform{};
    shape->tree.nearBox(sink->box.inFrame(placed), [&](const Face& face, std::uint32_t) {
        Triangle t = face.triangle();
        if (isPosed) t = {placed.toWorld(t.a), placed.toWorld(t.b), placed.toWorld(t.c)};
        sink->triangles.add(t.a, t.b, t.c, body);
    });
}
