#include "authoring/bake/surfaces.hpp"

#include "runtime/rules/zones.hpp"

#include <queue>

namespace piton {
namespace {

/// The triangles and patches that a graph aims to stay under. At about 140 bytes each, that is under a megabyte.
constexpr std::size_t kBudget = 6000;
/// A patch this thin follows its surface as closely as a game's collision does.
constexpr double kThinEnough = 0.1;
/// A patch this small is not split to keep clear of another wall: a hand covers it.
constexpr double kSmallestPatch = 0.2;
/// Surfaces are stored to the millimetre.
constexpr double kStoredPerMetre = 1e3;

enum class Mark : std::uint8_t { None, Climbable, Barred };

Mark markOf(const Part& part) {
    if (part.role == Role::Climbable) return Mark::Climbable;
    return part.role == Role::Block && (!part.isContext || part.isVolume) ? Mark::Barred : Mark::None;
}

bool isSteep(const Face& face, double flattestNormalY) {
    return std::abs(unit(face.triangle().areaNormal()).y) < flattestNormalY;
}

/// Whether some of the triangle is inside a box round the origin. It is clipped by each side in turn.
bool meetsBox(const Triangle& triangle, const Vec3& halfSize) {
    std::vector<Vec3> polygon{triangle.a, triangle.b, triangle.c};
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
        for (const double side : {-1.0, 1.0}) {
            std::vector<Vec3> kept;
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                const Vec3& from = polygon[i];
                const Vec3& to = polygon[(i + 1) % polygon.size()];
                const double fromOutside = side * from.*axis - halfSize.*axis;
                const double toOutside = side * to.*axis - halfSize.*axis;
                if (fromOutside <= 0) kept.push_back(from);
                if ((fromOutside <= 0) != (toOutside <= 0))
                    kept.push_back(mix(from, to, fromOutside / (fromOutside - toOutside)));
            }
            polygon = std::move(kept);
        }
    return !polygon.empty();
}

/// The marked faces of one node.
struct MarkedSurface {
    SurfaceDoc doc;
    const MeshWorld* world = nullptr;
    std::vector<std::uint32_t> faces;

    Triangle inBodyFrame(const Face& face) const {
        const Transform& rest = world->group().rest;
        const Triangle t = face.triangle();
        return {rest.toLocal(t.a), rest.toLocal(t.b), rest.toLocal(t.c)};
    }
    Triangle triangle(std::uint32_t face) const { return inBodyFrame(world->group().faces[face]); }
    void listTriangles(std::span<const std::uint32_t> some) {
        for (const std::uint32_t face : some) {
            const Triangle t = triangle(face);
            doc.triangles.push_back(
                {rounded(t.a, kStoredPerMetre), rounded(t.b, kStoredPerMetre), rounded(t.c, kStoredPerMetre)});
        }
    }
};

/// Starts with a patch for each surface, and halves the worst until all are good or the budget is spent.
class PatchCover {
public:
    PatchCover(const Geometry& level, const Profile& profile) : m_level(level), m_profile(profile) {}

    void cover(std::span<MarkedSurface> surfaces) {
        for (MarkedSurface& surface : surfaces) add(surface, surface.faces);
        while (!m_worstFirst.empty() && m_count < kBudget + surfaces.size() / 2) {
            const std::size_t worst = std::get<2>(m_worstFirst.top());
            m_worstFirst.pop();
            split(worst);
        }
        for (const Cluster& cluster : m_clusters) {
            if (cluster.faces.size() == 1) cluster.surface->listTriangles(cluster.faces);
            if (cluster.faces.size() > 1) cluster.surface->doc.patches.push_back(cluster.patch);
        }
    }

private:
    struct Cluster {
        MarkedSurface* surface;
        std::span<std::uint32_t> faces; ///< Empty once it has been split.
        SurfacePatch patch;
    };

    static SurfacePatch patchRound(const MarkedSurface& surface, std::span<const std::uint32_t> faces) {
        // A sheet with two sides has faces that point both ways, so each is turned to agree with those before it.
        Vec3 sum;
        for (const std::uint32_t face : faces) {
            const Vec3 normal = surface.triangle(face).areaNormal();
            sum += dot(normal, sum) < 0 ? -normal : normal;
        }
        const Vec3 normal = rounded(unit(sum, kForward));
        const Transform frame = frameOfPatch({}, unit(normal));
        Box box;
        for (const std::uint32_t face : faces) {
            const Triangle t = surface.triangle(face);
            for (const Vec3& corner : {t.a, t.b, t.c}) box.add(frame.toLocal(corner));
        }
        return {rounded(frame.toWorld(box.centre()), kStoredPerMetre), rounded(box.size(), kStoredPerMetre), normal};
    }

    /// Whether the patch contains a steep face that is marked differently.
    bool containsOtherWall(const MarkedSurface& surface, const SurfacePatch& patch) const {
        const Group& group = surface.world->group();
        const Transform frame = group.rest * frameOfPatch(patch.centre, unit(patch.normal));
        const Mark own = surface.doc.climbable ? Mark::Climbable : Mark::Barred;
        const Vec3 halfSize = patch.size / 2;
        const double flattest = cosDegrees(m_profile.surface.minSlope);
        bool found = false;
        surface.world->tree().inBox(
            Box{-halfSize, halfSize}.inFrame(inverse(frame)), [&](const Face& face, std::uint32_t index) {
                if (found || markOf(m_level.parts[group.partOf[index]]) == own || !isSteep(face, flattest)) return;
                const Triangle t = face.triangle();
                found = meetsBox({frame.toLocal(t.a), frame.toLocal(t.b), frame.toLocal(t.c)}, halfSize);
            });
        return found;
    }

    void add(MarkedSurface& surface, std::span<std::uint32_t> faces) {
        const SurfacePatch patch = patchRound(surface, faces);
        m_clusters.push_back({&surface, faces, patch});
        ++m_count;
        const double longest = std::max({patch.size.x, patch.size.y, patch.size.z});
        if (faces.size() == 1 || longest <= kSmallestPatch) return;
        // The thickest patch is split first. One that contains another wall is ranked by its length instead.
        const double flaw = containsOtherWall(surface, patch) ? longest : patch.size.z;
        if (flaw > kThinEnough) m_worstFirst.emplace(flaw, faces.size(), m_clusters.size() - 1);
    }

    /// Splits a cluster across its longest side, into two with equal numbers of faces.
    void split(std::size_t index) {
        const Cluster cluster = m_clusters[index];
        m_clusters[index].faces = {};
        --m_count;
        const Vec3& size = cluster.patch.size;
        const Vec3 longest = size.x >= std::max(size.y, size.z) ? Vec3{1, 0, 0}
                             : size.y >= size.z                 ? kUp
                                                                : Vec3{0, 0, 1};
        const Vec3 axis = rotate(frameOfPatch({}, unit(cluster.patch.normal)).rotation, longest);
        std::vector<std::pair<double, std::uint32_t>> places;
        places.reserve(cluster.faces.size());
        for (const std::uint32_t face : cluster.faces) {
            const Triangle t = cluster.surface->triangle(face);
            places.emplace_back(dot(t.a + t.b + t.c, axis), face);
        }
        const std::size_t half = places.size() / 2;
        std::vector<std::pair<double, std::uint32_t>> ranked = places;
        std::nth_element(ranked.begin(), ranked.begin() + std::ptrdiff_t(half), ranked.end());
        // Each half keeps its order, which `nth_element` alone would leave to the standard library.
        std::stable_partition(places.begin(), places.end(), [&](const auto& place) { return place < ranked[half]; });
        for (std::size_t i = 0; i < places.size(); ++i) cluster.faces[i] = places[i].second;
        add(*cluster.surface, cluster.faces.first(half));
        add(*cluster.surface, cluster.faces.subspan(half));
    }

    const Geometry& m_level;
    const Profile& m_profile;
    std::vector<Cluster> m_clusters;
    std::size_t m_count = 0; ///< Of the clusters that have not been split.
    std::priority_queue<std::tuple<double, std::size_t, std::size_t>> m_worstFirst; ///< Flaw, faces, and index.
};

void addMarked(std::vector<MarkedSurface>& surfaces, Mark mark, const Geometry& level, const MeshWorld& world,
               const Profile& profile) {
    const Group& group = world.group();
    const double flattest = cosDegrees(profile.surface.minSlope / 2);
    std::map<std::string_view, std::vector<std::uint32_t>> marked;
    for (std::uint32_t i = 0; i < group.faces.size(); ++i) {
        const Part& part = level.parts[group.partOf[i]];
        // No floor is climbed. But any face of what only blocks may come to have a lip, as it breaks or tumbles.
        if (markOf(part) == mark && (mark == Mark::Barred || isSteep(group.faces[i], flattest)))
            marked[part.name].push_back(i);
    }
    for (auto& [name, faces] : marked)
        surfaces.push_back({{std::string(name), group.body, mark == Mark::Climbable}, &world, std::move(faces)});
}

} // namespace

std::vector<SurfaceDoc> findSurfaces(const MeshWorlds& terrain, const Profile& profile) {
    std::vector<SurfaceDoc> docs;
    // Each mark has a budget of its own.
    for (const Mark mark : {Mark::Climbable, Mark::Barred}) {
        std::vector<MarkedSurface> surfaces;
        for (const MeshWorld& world : terrain.worlds) addMarked(surfaces, mark, terrain.geometry, world, profile);
        std::size_t faceCount = 0;
        for (const MarkedSurface& surface : surfaces) faceCount += surface.faces.size();
        if (faceCount > kBudget) PatchCover(terrain.geometry, profile).cover(surfaces);
        for (MarkedSurface& surface : surfaces) {
            if (faceCount <= kBudget) surface.listTriangles(surface.faces);
            docs.push_back(std::move(surface.doc));
        }
    }
    return docs;
}

} // namespace piton
