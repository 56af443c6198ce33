// A cooked character. After the header come the joints, the bone map, the skin and the animations; and from version 2
// on, the images and each part's look. All is little-endian, each list after its count. It is a stored format: a change
// needs a new version, and the old one must still open.
#include "runtime/animation/cooked_avatar.hpp"
#include "runtime/animation/skeleton.hpp"
#include "runtime/graph/layout.hpp"

#include <cstring>

namespace piton {
namespace {

struct AvatarHeader {
    std::array<char, 8> magic = kAvatarMagic;
    std::uint32_t version = 2, reserved = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0; ///< Of everything after the header.
};
static_assert(sizeof(AvatarHeader) == 32 && sizeof(SkinVertex) == 36 && sizeof(Animation::Frame) == 484);

struct PartLook {
    std::vector<std::array<float, 3>> normals;
    std::vector<std::array<float, 2>> uvs;
    std::int32_t image = -1;
};

struct AvatarFields {
    std::vector<Joint> joints;
    PerBone<std::int32_t> bones{}; ///< -1 for none.
    std::vector<SkinPart> skin;
    std::vector<Animation> animations;
    std::vector<SkinImage> images{};
    std::vector<PartLook> looks{};
};

/// Lists the fields once, for both writing and reading.
class AvatarCoder {
public:
    AvatarCoder() = default;
    explicit AvatarCoder(std::span<const std::byte> bytes) : m_unread(bytes), m_reads(true) {}

    void code(AvatarFields& f, std::uint32_t version) {
        codeAll(f.joints, f.bones, f.skin, f.animations);
        if (version >= 2) codeAll(f.images, f.looks);
    }
    bool hasReadAll() const { return m_isSound && m_unread.empty(); }

    std::vector<std::byte> written;

private:
    void code(Joint& j) { codeAll(j.name, j.parent, j.rest, j.unit); }
    void code(SkinPart& p) { codeAll(p.vertices, p.indices, p.colour); }
    void code(SkinImage& i) { codeAll(i.width, i.height, i.pixels); }
    void code(PartLook& l) { codeAll(l.normals, l.uvs, l.image); }
    void code(Animation& a) {
        codeAll(a.name, a.duration, a.leg, a.frames, a.stride, a.cycles, a.footPhase, a.handPhase, a.hands);
    }
    template <class... Fields>
    void codeAll(Fields&... fields) {
        (code(fields), ...);
    }

    template <class Field>
    void code(Field& field) {
        if constexpr (std::is_trivially_copyable_v<Field>) {
            transfer(&field, sizeof field);
        } else {
            using Item = typename Field::value_type;
            auto count = std::uint32_t(field.size());
            code(count);
            // No item is stored in fewer bytes, so a damaged count cannot ask for much memory.
            constexpr std::size_t kLeastStored = std::is_trivially_copyable_v<Item> ? sizeof(Item) : 12;
            m_isSound = m_isSound && (!m_reads || count <= m_unread.size() / kLeastStored);
            field.resize(m_isSound ? count : 0);
            for (Item& item : field) code(item);
        }
    }

    void transfer(void* data, std::size_t size) {
        if (!m_reads) {
            written.resize(written.size() + size);
            std::memcpy(written.data() + written.size() - size, data, size);
        } else if (size <= m_unread.size()) {
            std::memcpy(data, m_unread.data(), size);
            m_unread = m_unread.subspan(size);
        } else {
            m_isSound = false;
        }
    }

    std::span<const std::byte> m_unread;
    bool m_reads = false, m_isSound = true;
};

bool isSound(const Animation& a) {
    constexpr double kLargest = 1e6;
    double size =
        std::abs(a.stride) + std::abs(a.footPhase) + std::abs(a.handPhase) + length(a.hands) + a.duration + a.leg;
    bool hasRotations = true;
    for (const Animation::Frame& frame : a.frames) {
        double sum = std::abs(frame.yaw);
        for (std::size_t i = 0; i < 3; ++i) sum += std::abs(frame.hips[i]) + std::abs(frame.root[i]);
        for (const float contact : frame.contacts) sum += contact >= 0 && contact <= 1 ? 0 : kLargest;
        size = sum < size ? size : sum + size;
        for (const auto& q : frame.rotations) hasRotations = hasRotations && q != std::array<std::int16_t, 4>{};
    }
    return a.frames.size() >= 2 && a.duration > 0 && a.leg > 0 && a.cycles > 0 && hasRotations && size < kLargest;
}

void takeLooks(AvatarFields& fields) {
    std::vector<const SkinImage*> known;
    for (const SkinPart& part : fields.skin) {
        const auto index = std::find(known.begin(), known.end(), part.image.get()) - known.begin();
        if (part.image && std::size_t(index) == known.size()) {
            known.push_back(part.image.get());
            fields.images.push_back(*part.image);
        }
        fields.looks.push_back({part.normals, part.uvs, part.image ? std::int32_t(index) : -1});
    }
}

/// Returns false if they do not fit the skin.
bool giveLooks(AvatarFields& fields) {
    std::vector<std::shared_ptr<const SkinImage>> images;
    for (SkinImage& image : fields.images) {
        if (image.pixels.empty() || image.pixels.size() / 4 != std::uint64_t(image.width) * image.height) return false;
        images.push_back(std::make_shared<const SkinImage>(std::move(image)));
    }
    if (fields.looks.size() > fields.skin.size()) return false;
    for (std::size_t i = 0; i < fields.looks.size(); ++i) {
        PartLook& look = fields.looks[i];
        SkinPart& part = fields.skin[i];
        const auto fits = [&](std::size_t count) { return count == 0 || count == part.vertices.size(); };
        if (!fits(look.normals.size()) || !fits(look.uvs.size()) || look.image >= int(images.size())) return false;
        part.normals = std::move(look.normals);
        part.uvs = std::move(look.uvs);
        if (look.image >= 0) part.image = images[std::size_t(look.image)];
    }
    return true;
}

AvatarHeader headerOf(std::span<const std::byte> bytes) {
    AvatarHeader header{.magic = {}};
    if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
    return header;
}

std::string findHeaderFault(std::span<const std::byte> bytes) {
    const AvatarHeader header = headerOf(bytes);
    if (header.magic != kAvatarMagic) return "it is not a cooked character. Make one with `piton cook CHARACTER`";
    if (header.version > AvatarHeader{}.version) return "it was cooked by a newer Piton. Cook it again with this one";
    if (header.size != bytes.size()) return "it is cut short, or has bytes added. Cook it again";
    if (header.checksum != cooked::checksum(bytes.subspan(sizeof header))) return "it is damaged. Cook it again";
    return {};
}

} // namespace

std::vector<std::byte> cookAvatar(const Avatar& avatar) {
    const SkeletonData& data = dataOf(avatar.skeleton);
    AvatarFields fields{data.joints, {}, avatar.skin, avatar.animations};
    for (std::size_t i = 0; i < kBoneCount; ++i) fields.bones[i] = data.has(Bone(i)) ? int(data.jointOf(Bone(i))) : -1;
    AvatarCoder coder;
    coder.written.resize(sizeof(AvatarHeader));
    takeLooks(fields);
    coder.code(fields, AvatarHeader{}.version);
    sealAvatar(coder.written);
    return std::move(coder.written);
}

void sealAvatar(std::span<std::byte> bytes) {
    if (bytes.size() < sizeof(AvatarHeader)) return;
    const AvatarHeader header{.size = bytes.size(), .checksum = cooked::checksum(bytes.subspan(sizeof(AvatarHeader)))};
    std::memcpy(bytes.data(), &header, sizeof header);
}

std::optional<Avatar> openAvatar(std::span<const std::byte> bytes, std::string* error) {
    const auto fail = [&](const std::string& why) {
        if (error) *error = why;
        return std::nullopt;
    };
    if (const std::string fault = findHeaderFault(bytes); !fault.empty()) return fail(fault);
    AvatarFields fields;
    AvatarCoder coder(bytes.subspan(sizeof(AvatarHeader)));
    coder.code(fields, headerOf(bytes).version);
    if (!coder.hasReadAll() || !giveLooks(fields) ||
        !std::all_of(fields.animations.begin(), fields.animations.end(), isSound))
        return fail("it is damaged. Cook it again");
    BoneMap bones;
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (fields.bones[i] >= 0) bones[i] = std::uint16_t(fields.bones[i]);
    const auto skeleton = Skeleton::make(std::move(fields.joints), bones, fields.skin, error);
    if (!skeleton) return {};
    return Avatar{*skeleton, std::move(fields.skin), std::move(fields.animations)};
}

} // namespace piton
