// Stand-ins for a game engine: its axes, its importer and its physics.
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;

namespace Piton.Tests;

/// <summary>`Import` is what the engine's importer does to a point of a glTF. It does not use the binding.</summary>
internal sealed record Engine(string Name, Axes Axes, Func<Vector3, Vector3> Import, bool Rewinds)
{
    public static readonly Engine[] All =
    [
        new("glTF", Axes.Gltf, p => p, false),
        new("Godot", Axes.Godot, p => p, true),
        new("Unity", Axes.Unity, p => p with { X = -p.X }, true),
        // Left-handed like Unity, but with anticlockwise fronts, so its importer keeps the order of the corners.
        new("Unreal", Axes.Unreal, p => new Vector3(p.X, p.Z, p.Y) * 100, false),
    ];

    public Vector3 At(float x, float y, float z) => Import(new Vector3(x, y, z));
    public Vector3 Ahead => Vector3.Normalize(At(0, 0, -1));
    public float MetresUp(Vector3 point) => Vector3.Dot(point, At(0, 1, 0)) / At(0, 1, 0).LengthSquared();

    /// <summary>The still level, from what `piton export --what collision` wrote.</summary>
    public LevelMesh ReadStillLevel(string path)
    {
        byte[] glb = File.ReadAllBytes(path);
        int jsonLength = BitConverter.ToInt32(glb, 12);
        JsonElement root = JsonDocument.Parse(glb.AsMemory(20, jsonLength)).RootElement;
        var vertices = new List<Vector3>();
        foreach (JsonElement primitive in root.GetProperty("meshes")[0].GetProperty("primitives").EnumerateArray())
        {
            int accessor = primitive.GetProperty("attributes").GetProperty("POSITION").GetInt32();
            int index = root.GetProperty("accessors")[accessor].GetProperty("bufferView").GetInt32();
            JsonElement view = root.GetProperty("bufferViews")[index];
            int start = 28 + jsonLength + (view.TryGetProperty("byteOffset", out JsonElement offset) ? offset.GetInt32() : 0);
            Span<byte> bytes = glb.AsSpan(start, view.GetProperty("byteLength").GetInt32());
            vertices.AddRange(MemoryMarshal.Cast<byte, Vector3>(bytes).ToArray().Select(Import));
        }
        IEnumerable<int> indices = Enumerable.Range(0, vertices.Count);
        return new LevelMesh { Vertices = [.. vertices], Indices = [.. Rewinds ? indices.Reverse() : indices] };
    }
}

/// <summary>Hands over every shape for every query.</summary>
internal sealed class ShapeCollision(Axes axes, IEnumerable<(LevelMesh Mesh, BodyState State)> meshes)
    : ITriangleCollision, IBodies
{
    private readonly (Shape Shape, uint Id, BodyState State)[] _colliders = meshes
        .Select(c => (new Shape(axes, c.Mesh.Vertices, c.Mesh.Indices),
            c.Mesh.Body == "" ? 0 : Body.Id(c.Mesh.Body), c.State))
        .ToArray();

    public bool Throws { get; set; }

    public void FindTriangles(Vector3 low, Vector3 high, TriangleSink sink)
    {
        if (Throws) throw new InvalidOperationException("the game's own fault");
        foreach (var (shape, id, state) in _colliders) sink.Add(shape, state.Pose, id);
    }

    public bool TryGetBody(uint id, out BodyState state)
    {
        foreach (var collider in _colliders)
        {
            state = collider.State;
            if (collider.Id == id) return true;
        }
        state = default;
        return false;
    }
}

/// <summary>An engine's own queries, on a floor through the origin.</summary>
internal sealed class FloorQueries(Vector3 up) : IQueryCollision
{
    public bool Raycast(Vector3 from, Vector3 to, bool isForLimb, out Hit hit) =>
        Sweep(from, from, 0, to - from, out hit);

    public bool Sweep(Vector3 a, Vector3 b, float radius, Vector3 motion, out Hit hit)
    {
        float closing = -Vector3.Dot(motion, up);
        Overlap(a, b, radius, out hit);
        hit.Amount = Math.Max(0, -hit.Amount / closing);
        hit.Point += (motion + up * closing) * hit.Amount;
        return closing > 0 && hit.Amount <= 1;
    }

    public bool Overlap(Vector3 a, Vector3 b, float radius, out Hit hit)
    {
        Vector3 lower = Vector3.Dot(a, up) < Vector3.Dot(b, up) ? a : b;
        float height = Vector3.Dot(lower, up);
        hit = new Hit { Amount = radius - height, Point = lower - up * height, Normal = up };
        return hit.Amount > 0;
    }
}

/// <summary>A navmesh on which all of one height is open ground.</summary>
internal sealed class OpenGround(Engine engine) : IWalkways
{
    public int FindWalk(Vector3 from, Vector3 to, Span<Vector3> corners)
    {
        corners[0] = to;
        return Math.Abs(engine.MetresUp(to - from)) < 0.2 ? 1 : -1;
    }
}

/// <summary>Rises at 4 m/s while its button is held, for a second of each flight.</summary>
internal sealed class Jetpack(Engine engine) : OwnMove("jetpack", Buttons.Own1, sizeof(float))
{
    public override bool Starts(Mover mover)
    {
        if (mover.Mode == Mode.Ground) mover.Remember(0f);
        return (mover.Controls.Buttons & Buttons.Own1) != 0 && mover.Recall<float>() < 1;
    }

    public override void Drive(Mover mover, double seconds)
    {
        mover.Remember(mover.Recall<float>() + (float)seconds);
        mover.Travel(engine.At(0, 4, 0), seconds, out _);
        if ((mover.Controls.Buttons & Buttons.Own1) == 0 || mover.Recall<float>() >= 1) mover.Fly(Vector3.Zero);
    }
}
