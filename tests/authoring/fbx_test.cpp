#include "authoring/import/fbx/fbx.hpp"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

/// An ASCII FBX in metres. Geometry 1 is a block from the origin to (4, 2, 1).
struct Fbx {
    std::string settings;
    std::string objects = R"(Geometry: 1, "Geometry::", "Mesh" {
Vertices: *24 {
a: 0,0,0,4,0,0,0,2,0,4,2,0,0,0,1,4,0,1,0,2,1,4,2,1
}
PolygonVertexIndex: *24 {
a: 0,4,6,-3,1,3,7,-6,0,1,5,-5,2,6,7,-4,0,2,3,-2,4,5,7,-7
}
}
AnimationStack: 5, "AnimStack::Take", "" {
}
AnimationLayer: 6, "AnimLayer::Base", "" {
}
)";
    std::string connections = "C: \"OO\",6,5\n";

    /// Each property is a name and three numbers.
    Fbx& withModel(int id, const std::string& name, const Properties& properties, int parent = 0, int geometry = 1) {
        objects += "Model: " + std::to_string(id) + ", \"Model::" + name + "\", \"Mesh\" {\nProperties70: {\n";
        for (const auto& [key, value] : properties)
            objects += "P: \"" + key + (value[0] == '"' ? R"(", "KString", "", "U",)" : R"(", "Vector3D", "", "A",)") +
                       value + "\n";
        objects += "}\n}\n";
        return connect(id, parent).connect(geometry, id);
    }

    Fbx& connect(int child, int parent, const std::string& property = {}) {
        connections += std::string(property.empty() ? "C: \"OO\"," : "C: \"OP\",") + std::to_string(child) + "," +
                       std::to_string(parent) + (property.empty() ? "\n" : ",\"" + property + "\"\n");
        return *this;
    }

    /// Takes the Y of a property from 0 to `last` in two seconds.
    Fbx& withCurve(int id, int model, const std::string& property, int last, int layer = 6, int flags = 4) {
        objects += "AnimationCurveNode: " + std::to_string(id) +
                   ", \"AnimCurveNode::X\", \"\" {\n}\nAnimationCurve: " + std::to_string(id + 1) +
                   ", \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: 0," +
                   std::to_string(last) + "\n}\nKeyAttrFlags: *1 {\na: " + std::to_string(flags) + "\n}\n}\n";
        return connect(id, layer).connect(id, model, property).connect(id + 1, id, "d|Y");
    }

    std::string text() const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: "
               "{\n" +
               settings + "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n}\n}\nObjects: {\n" + objects +
               "}\nConnections: {\n" + connections + "}\n";
    }

    Level import() const {
        const Scratch folder;
        return imported(folder.write("a.fbx", text()));
    }

    /// Adds records to the block's geometry.
    Fbx& withLayers(const std::string& layers) {
        objects = withReplaced(objects, "PolygonVertexIndex", layers + "PolygonVertexIndex");
        return *this;
    }

    Fbx& withMaterial(int id, const std::string& name, int model) {
        objects += "Material: " + std::to_string(id) + ", \"Material::" + name + "\", \"\" {\n}\n";
        return connect(id, model);
    }
};

/// A record of a binary FBX. Its end is an offset in the file, so it is written only once its place is known.
struct BinaryRecord {
    std::string name;
    std::vector<std::string> values;
    std::vector<BinaryRecord> children{};

    template <class Value>
    static std::string bytesOf(Value value) {
        return {reinterpret_cast<const char*>(&value), sizeof value};
    }
    static std::string id(std::int64_t number) { return "L" + bytesOf(number); }
    static std::string text(std::string_view words) { return "S" + bytesOf(std::uint32_t(words.size())).append(words); }
    template <class Value>
    static std::string array(char kind, const std::vector<Value>& numbers) {
        std::string bytes = kind + bytesOf(std::array{std::uint32_t(numbers.size()), 0U,
                                                      std::uint32_t(numbers.size() * sizeof(Value))});
        for (const Value number : numbers) bytes += bytesOf(number);
        return bytes;
    }

    void appendTo(std::string& file, std::size_t offsetSize) const {
        const auto offset = [&](std::uint64_t value) { return bytesOf(value).substr(0, offsetSize); };
        const std::size_t start = file.size();
        file += offset(0) + offset(values.size()) + offset(0) + char(name.size()) + name;
        for (const std::string& value : values) file += value;
        for (const BinaryRecord& child : children) child.appendTo(file, offsetSize);
        file.replace(start, offsetSize, offset(file.size()));
    }
};

/// One triangle that spans (4, 2, 3), in centimetres.
std::string binaryFbx(std::int32_t version) {
    using Record = BinaryRecord;
    using namespace std::string_view_literals;
    const Record geometry{"Geometry",
                          {Record::id(1), Record::text("\0\1Geometry"sv), Record::text("Mesh")},
                          {{"Vertices", {Record::array<double>('d', {0, 0, 0, 400, 0, 0, 0, 200, 300})}},
                           {"PolygonVertexIndex", {Record::array<std::int32_t>('i', {0, 1, -3})}}}};
    const Record model{"Model", {Record::id(2), Record::text("Old::Wall\0\1Model"sv), Record::text("Mesh")}};
    const auto link = [](int part, int owner) {
        return Record{"C", {Record::text("OO"), Record::id(part), Record::id(owner)}};
    };
    std::string file = std::string("Kaydara FBX Binary  \0\x1a\0"sv) + Record::bytesOf(version);
    for (const Record& record :
         {Record{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + Record::bytesOf(version)}}}},
          Record{"Objects", {}, {geometry, model}}, Record{"Connections", {}, {link(2, 0), link(1, 2)}}})
        record.appendTo(file, version < 7500 ? 4 : 8);
    return file;
}

Box boundsAt(const Level& level, const std::string& body, double seconds) {
    const Group* group = level.findGroup(body);
    REQUIRE(group);
    const Transform moved = level.poseAt(*group, seconds) * inverse(group->rest);
    Box box;
    for (const Face& face : group->faces)
        for (const Float3& corner : face.corners) box.add(moved.toWorld(widened(corner)));
    return box;
}

} // namespace

TEST_CASE("An FBX is turned from each of the 24 ways to lay out its axes") {
    constexpr Vec3 kAxes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    int tried = 0;
    for (const Vec3 upwards : kAxes)
        for (const Vec3 front : kAxes) {
            if (dot(upwards, front) != 0) continue;
            Fbx fbx;
            const Vec3 right = cross(upwards, front);
            for (const auto& [key, axis] :
                 {std::pair<std::string, Vec3>{"UpAxis", upwards}, {"FrontAxis", front}, {"CoordAxis", right}}) {
                fbx.settings += "P: \"" + key + R"(", "int", "Integer", "",)" +
                                std::to_string(std::abs(int(axis.y + 2 * axis.z))) + "\n";
                fbx.settings += "P: \"" + key + R"(Sign", "int", "Integer", "",)" +
                                std::to_string(int(axis.x + axis.y + axis.z)) + "\n";
            }
            const Vec3 corner{4, 2, 1};
            const Box expected = Box::between({}, {dot(corner, right), dot(corner, upwards), dot(corner, front)});
            CHECK(spans(fbx.withModel(2, "Wall", {}).import().bounds, expected.low, expected.high));
            ++tried;
        }
    CHECK(tried == 24);
}

TEST_CASE("A binary FBX is read with narrow or with wide offsets") {
    const Scratch folder;
    const Level level = imported(folder.write("a.fbx", binaryFbx(GENERATE(7400, 7700))));
    CHECK(spans(level.bounds, {}, {4, 2, 3}));
    CHECK(level.parts.at(0).name == "Old::Wall");
}

TEST_CASE("An FBX that is cut short anywhere is refused") {
    const std::string text = Fbx().withModel(2, "Wall", {}).text();
    const std::string whole = GENERATE_COPY(text.substr(0, text.size() - 1), binaryFbx(7400));
    std::size_t refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size)
        refused += complaintOf([&] {
                       readFbx(whole.substr(0, size), "a.fbx", Detail::Shape);
                   }).starts_with("a.fbx: cannot be read");
    CHECK(refused == whole.size());
    CHECK(readFbx(whole, "a.fbx", Detail::Shape).model.meshes.size() == 1);
}

TEST_CASE("An FBX that is too old, or whose faces are damaged, says so") {
    const std::string text = Fbx().withModel(2, "Wall", {}).text();
    const auto complaintWith = [&](const std::string& from, const std::string& to) {
        return complaintOf([&] { readFbx(withReplaced(text, from, to), "a.fbx", Detail::Shape); });
    };
    CHECK_THAT(complaintWith("FBXVersion: 7400", "FBXVersion: 6100"), Mentions("from before 2010"));
    CHECK_THAT(complaintWith("0,4,6,-3", "0,4,six,-3"), Mentions("has 'six' among its numbers"));
    CHECK_THAT(complaintWith("0,4,6,-3", "0,4,-3"), Mentions("more or fewer numbers than it states"));
    CHECK_THAT(complaintWith("Objects: {", "}\nObjects: {"), Mentions("line 10: a closing brace is one too many"));
    CHECK_THAT(complaintWith("Model::Wall", "Model::Pipe 6\""), Mentions("a quote is not closed"));
    CHECK(complaintWith("a: 0,4,6,-3,", "; the sides: 6\na: 0,4,6,-3, ; one\n").empty());
    CHECK_THAT(complaintWith("0,4,6,-3", "0,4,8,-3"), Mentions("names a vertex that the mesh lacks"));
}

TEST_CASE("An FBX model that is its own ancestor is read once, with a warning") {
    const Level level = Fbx().withModel(2, "Wall", {}).withModel(3, "Sill", {}, 2).connect(2, 3).import();
    CHECK(level.nodes.size() == 3);
    CHECK_THAT(level.warnings.at(0), Mentions("'Wall': it has several parents"));
}

TEST_CASE("An FBX model that looks at another is not that model's parent") {
    Fbx fbx;
    fbx.withModel(2, "Wall", {}).withModel(3, "Lamp", {{"GeometricTranslation", "0,9,0"}});
    CHECK(spans(fbx.connect(2, 3, "LookAtProperty").import().bounds, {}, {4, 11, 1}));
}

TEST_CASE("Blender's two loose edges after a mesh's faces are no face") {
    Fbx fbx;
    fbx.objects = withReplaced(withReplaced(fbx.objects, "PolygonVertexIndex: *24", "PolygonVertexIndex: *28"),
                               "4,5,7,-7", "4,5,7,-7,0,1,1,-4");
    const std::string text = "Creator: \"Blender (stable FBX IO)\"\n" + fbx.withModel(2, "Wall", {}).text();
    const ModelMesh mesh = readFbx(text, "a.fbx", Detail::Shape).model.meshes.at(0);
    CHECK(mesh.triangles.size() == 36);
    CHECK(mesh.lines.size() == 4);
}

TEST_CASE("Each instance of an FBX geometry has its own materials, polygon by polygon") {
    Fbx fbx;
    fbx.withLayers(
        "LayerElementMaterial: 0 {\nMappingInformationType: \"ByPolygon\"\nMaterials: *6 {\na: 0,0,0,1,0,0\n}\n}\n");
    fbx.withModel(2, "Wall", {}).withMaterial(20, "Stone", 2).withMaterial(21, "Moss", 2);
    const Level level = fbx.withModel(3, "Copy", {{"Lcl Translation", "9,0,0"}}).withMaterial(22, "Ice", 3).import();
    std::vector<std::string> materials;
    for (const Part& part : level.parts) materials.push_back(part.material);
    CHECK(materials == std::vector<std::string>{"Stone", "Moss", "Ice", "DefaultMaterial"});
    CHECK(level.model->meshes.at(1).triangles.size() == 6);
}

TEST_CASE("An FBX's looks are read by corner, by polygon or by vertex, with its embedded picture") {
    Fbx fbx;
    fbx.withLayers(
        "LayerElementNormal: 0 {\nMappingInformationType: \"ByPolygon\"\nReferenceInformationType: \"Direct\"\n"
        "Normals: *18 {\na: -1,0,0,1,0,0,0,-1,0,0,1,0,0,0,-1,0,0,1\n}\n}\n"
        "LayerElementUV: 0 {\nMappingInformationType: \"ByVertice\"\nReferenceInformationType: \"IndexToDirect\"\n"
        "UV: *4 {\na: 0,0,1,0.25\n}\nUVIndex: *8 {\na: 1,0,0,0,0,0,0,0\n}\n}\n");
    // A TGA of one red pixel.
    fbx.objects +=
        "Texture: 30, \"Texture::\", \"\" {\nRelativeFilename: \"red.tga\"\n}\nVideo: 31, \"Video::\", \"Clip\" {\n"
        "RelativeFilename: \"red.tga\"\nContent: ,\n\"AAACAAAAAAAAAAAA\",\n\"AQABABgAAAD/\"\n}\n";
    fbx.withModel(2, "Wall", {}).withMaterial(20, "Brick", 2).connect(30, 20, "DiffuseColor").connect(31, 30);
    const Model model = readFbx(fbx.text(), "a.fbx", Detail::Looks).model;
    const ModelMesh& mesh = model.meshes.at(0);
    REQUIRE(mesh.vertices.size() == 24);
    CHECK(mesh.look.normals.at(mesh.triangles.back()) == Float3{0, 0, 1});
    CHECK(mesh.look.uvs.at(0) == std::array{1.0F, 0.75F});
    CHECK(mesh.look.uvs.at(1) == std::array{0.0F, 1.0F});
    CHECK(model.textures.at(0).pixels == std::vector<std::uint8_t>{255, 0, 0, 255});
}

TEST_CASE("An FBX's line is an anchor") {
    Fbx fbx;
    fbx.objects += "Geometry: 7, \"Geometry::\", \"Line\" {\nPoints: *9 {\na: 0,1,1,2,1,1,4,1.5,1\n}\nPointsIndex: *3 "
                   "{\na: 0,1,-3\n}\n}\n";
    const Level level = fbx.withModel(2, "Wall", {}).withModel(3, "anchor_crack", {}, 0, 7).import();
    CHECK(level.markers.at(0).curve.points.size() == 3);
}

TEST_CASE("An FBX node turns about its pivot, with its pre- and post-rotation") {
    const auto boundsWith = [](const Properties& properties) {
        return Fbx().withModel(2, "Wall", properties).import().bounds;
    };
    CHECK(spans(boundsWith({{"PreRotation", "0,90,0"}}), {0, 0, -4}, {1, 2, 0}));
    CHECK(spans(boundsWith({{"PostRotation", "0,90,0"}}), {-1, 0, 0}, {0, 2, 4}));
    CHECK(spans(boundsWith({{"RotationPivot", "4,0,0"}, {"Lcl Rotation", "0,90,0"}}), {4, 0, 0}, {5, 2, 4}));
    CHECK(spans(boundsWith({{"ScalingPivot", "4,0,0"}, {"Lcl Scaling", "2,1,1"}}), {-4, 0, 0}, {4, 2, 1}));
}

TEST_CASE("A geometric transform moves a node's own mesh, but neither its children nor other instances") {
    Fbx fbx;
    fbx.withModel(2, "Wall", {{"GeometricTranslation", "0,10,0"}, {"GeometricScaling", "2,2,2"}});
    const Level level = fbx.withModel(3, "Child", {{"Lcl Translation", "0,-5,0"}}, 2).import();
    CHECK(spans(level.bounds, {0, -5, 0}, {8, 14, 2}));
    CHECK(level.nodes.size() == 3);
}

TEST_CASE("An animated FBX node with a pivot is a body that swings round that pivot") {
    Fbx fbx;
    fbx.withModel(2, "Door", {{"RotationPivot", "4,0,0"}, {"GeometricTranslation", "0,3,0"}})
        .withCurve(10, 2, "Lcl Rotation", 90);
    const Level level = fbx.import();
    const double half = std::sqrt(0.5);
    CHECK(spans(boundsAt(level, "Door", 0), {0, 3, 0}, {4, 5, 1}));
    CHECK(spans(boundsAt(level, "Door", 1), {4 - 4 * half, 3, 0}, {4 + half, 5, 5 * half}));
    CHECK(spans(boundsAt(level, "Door", 2), {4, 3, 0}, {5, 5, 4}));
    CHECK(level.warnings.empty());
    CHECK(spans(boundsAt(fbx.withCurve(12, 2, "Lcl Translation", 6).import(), "Door", 2), {4, 9, 0}, {5, 11, 4}));
}

TEST_CASE("An FBX node with a pivot keeps the axes that have no curve, and turns the whole way between two keys") {
    const Properties raised{{"RotationPivot", "4,0,0"}, {"Lcl Translation", "10,0,5"}};
    CHECK(spans(boundsAt(Fbx().withModel(2, "Lift", raised).withCurve(10, 2, "Lcl Translation", 6).import(), "Lift", 1),
                {10, 3, 5}, {14, 5, 6}));
    const Properties tipped{{"RotationPivot", "4,0,0"}, {"Lcl Rotation", "90,0,0"}};
    const Level mill = Fbx().withModel(2, "Mill", tipped).withCurve(10, 2, "Lcl Rotation", 360).import();
    CHECK(spans(boundsAt(mill, "Mill", 0), {0, -1, 0}, {4, 0, 2}));
    CHECK(spans(boundsAt(mill, "Mill", 1), {4, -1, -2}, {8, 0, 0}));
}

TEST_CASE("An animated FBX node with a pre- or post-rotation has it once") {
    const auto [key, low, high] = GENERATE(table<std::string, Vec3, Vec3>(
        {{"PreRotation", {5, 0, -4}, {6, 2, 0}}, {"PostRotation", {4, 0, 0}, {5, 2, 4}}}));
    const Level level = Fbx()
                            .withModel(2, "Lift", {{key, "0,90,0"}, {"Lcl Translation", "5,0,0"}})
                            .withCurve(10, 2, "Lcl Translation", 6)
                            .import();
    CHECK(spans(boundsAt(level, "Lift", 0), low, high));
    CHECK(spans(boundsAt(level, "Lift", 1), low + up(3), high + up(3)));
}

TEST_CASE("Of two FBX nodes with one name, the animated one moves") {
    const Properties pivot{{"RotationPivot", "4,0,0"}};
    const Level level =
        Fbx().withModel(2, "Door", pivot).withModel(3, "Door", pivot).withCurve(10, 3, "Lcl Translation", 6).import();
    CHECK(level.groups.size() == 2);
    CHECK(spans(boundsAt(level, "Door#2", 2), {0, 6, 0}, {4, 8, 1}));
}

TEST_CASE("An FBX's hidden nodes, and the coarser children of its LOD groups, are left out") {
    Fbx fbx;
    fbx.objects += "Model: 20, \"Model::Tower\", \"LodGroup\" {\nProperties70: {\n}\n}\n";
    fbx.connect(20, 0).withModel(2, "Near", {}, 20).withModel(3, "Far", {{"Lcl Scaling", "2,2,2"}}, 20);
    fbx.withModel(4, "Draft", {{"Visibility", "0,0,0"}}).withModel(8, "Part", {}, 4);
    const Level level = fbx.import();
    REQUIRE(level.parts.size() == 1);
    CHECK(level.parts[0].name == "Near");
}

TEST_CASE("An FBX's blend shape counts by its weight") {
    const int percent = GENERATE(0, 50, 100);
    Fbx fbx;
    fbx.objects += "Geometry: 20, \"Geometry::Taller\", \"Shape\" {\nIndexes: *1 {\na: 7\n}\nVertices: *3 {\na: "
                   "0,2,0\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
                   "Deformer: 21, \"Deformer::\", \"BlendShape\" {\n}\nDeformer: 22, \"SubDeformer::Taller\", "
                   "\"BlendShapeChannel\" {\nDeformPercent: " +
                   std::to_string(percent) + "\n}\n";
    const Level level = fbx.connect(21, 1).connect(22, 21).connect(20, 22).withModel(2, "Wall", {}).import();
    CHECK(spans(level.bounds, {}, {4, 2 + percent / 50.0, 1}));
    CHECK(level.warnings.empty());
}

TEST_CASE("A skinned FBX mesh stands where its bone is, and moves with it") {
    Fbx fbx;
    fbx.objects += "Model: 20, \"Model::Bone\", \"LimbNode\" {\nProperties70: {\nP: \"Lcl Translation\", \"Vector3D\", "
                   "\"\", \"A\",10,0,0\n}\n}\n"
                   "Deformer: 21, \"Deformer::\", \"Skin\" {\n}\nDeformer: 22, \"SubDeformer::\", \"Cluster\" {\n"
                   "Indexes: *8 {\na: 0,1,2,3,4,5,6,7\n}\nWeights: *8 {\na: 1,1,1,1,1,1,1,1\n}\n"
                   "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,-3,0,0,1\n}\nTransformLink: *16 {\na: "
                   "1,0,0,0,0,1,0,0,0,0,1,0,3,0,0,1\n}\n}\n";
    fbx.connect(20, 0).connect(21, 1).connect(22, 21).connect(20, 22).withModel(2, "Gate", {});
    const Level level = fbx.withCurve(10, 20, "Lcl Translation", 6).import();
    CHECK(spans(boundsAt(level, "Bone", 1), {7, 3, 0}, {11, 5, 1}));
    CHECK(level.warnings.empty());
}

TEST_CASE("3ds Max's user properties are read") {
    const Level level =
        Fbx()
            .withModel(2, "Wall",
                       {{"UDP3DSMAX", "\"mass = 3&cr;&lf;piton_tags = wet,old&cr;&lf;Piton_Role=&quot;block&quot;\""}})
            .import();
    CHECK(level.parts.at(0).role == Role::Block);
    CHECK(level.parts.at(0).marks.tags == std::vector<std::string>{"wet", "old"});
}

TEST_CASE("Loose edges in an FBX become an anchor, also where Blender has run them together") {
    const std::string indices = GENERATE("0,-2,1,-3", "0,1,1,-3");
    Fbx fbx;
    fbx.objects += "Geometry: 7, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,1,1,2,1,1,4,1.5,1\n}\n" +
                   ("PolygonVertexIndex: *4 {\na: " + indices + "\n}\n}\n");
    const Level level = fbx.withModel(2, "Wall", {}).withModel(3, "anchor_crack", {}, 0, 7).import();
    REQUIRE(level.markers.size() == 1);
    CHECK(level.markers[0].curve.points.size() == 3);
}

TEST_CASE("What is not honoured in an FBX is a warning that names it and the node") {
    const auto warningOf = [](const Fbx& fbx) { return fbx.import().warnings.at(0); };
    Fbx layered = Fbx().withModel(2, "Lift", {}).withCurve(10, 2, "Lcl Translation", 3);
    layered.objects += "AnimationLayer: 7, \"AnimLayer::Shake\", \"\" {\n}\n";
    CHECK_THAT(warningOf(layered.connect(7, 5).withCurve(12, 2, "Lcl Translation", 1, 7)),
               Mentions("'Lift': the animation layer 'Shake'"));
    CHECK_THAT(warningOf(Fbx().withModel(2, "Lift", {}).withCurve(10, 2, "Lcl Translation", 3, 6, 8)),
               Mentions("'Lift': its eased or stepped keys"));
    Fbx marked = Fbx().withModel(2, "Wall", {});
    marked.objects += "Material: 8, \"Material::Ice\", \"\" {\nProperties70: {\nP: \"piton_role\", \"KString\", \"\", "
                      "\"U\", \"block\"\n}\n}\n";
    CHECK_THAT(warningOf(marked.connect(8, 2)),
               Mentions("'Wall': the property piton_role is on its mesh data or material"));
    CHECK_THAT(warningOf(Fbx()
                             .withModel(2, "Wall", {{"Lcl Scaling", "1,2,1"}})
                             .withModel(3, "Sill", {{"Lcl Rotation", "0,0,30"}}, 2)),
               Mentions("'Sill': its InheritType"));
}

} // namespace piton::test
