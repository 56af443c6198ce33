// What Piton needs of a game's physics. docs/physics.md says what each query must do.
#nullable enable
using System;
using System.Numerics;
using Piton.Interop;

namespace Piton
{
    public struct Hit
    {
        /// <summary>For a ray or a sweep, how far it got, from 0 to 1. For an overlap, the depth.</summary>
        public float Amount;
        public Vector3 Point, Normal;
        public uint Body;
        public bool IsBackFace;
    }

    public struct BodyState
    {
        public PitonPose Pose;
        /// <summary>Of the pose's origin; and in radians a second, in the engine's sense.</summary>
        public Vector3 Velocity, Spin;
    }

    /// <summary>Implement ITriangleCollision or IQueryCollision, and this as well if anything moves.</summary>
    public interface IBodies
    {
        /// <summary>False if the body is gone.</summary>
        bool TryGetBody(uint id, out BodyState state);
    }

    /// <summary>The easier way: hand over what is near, and Piton's own queries do the rest.</summary>
    public interface ITriangleCollision
    {
        /// <summary>Adds at least every triangle or shape that meets the box.</summary>
        void FindTriangles(Vector3 low, Vector3 high, TriangleSink sink);
    }

    /// <summary>The engine's own queries. A capsule is every point within the radius of the line from a to b.</summary>
    public interface IQueryCollision
    {
        bool Raycast(Vector3 from, Vector3 to, bool isForLimb, out Hit hit);
        bool Sweep(Vector3 a, Vector3 b, float radius, Vector3 motion, out Hit hit);
        bool Overlap(Vector3 a, Vector3 b, float radius, out Hit hit);
    }

    public static class Body
    {
        /// <summary>All that never moves.</summary>
        public const uint Still = 0;
        /// <summary>What moves and has no id. It blocks, but is not ridden or climbed.</summary>
        public const uint Loose = 1;

        /// <summary>The id that a graph uses for the moving body of this name.</summary>
        public static uint Id(string name, uint graph = 0) => Native.piton_body_id(name, graph);
    }

    /// <summary>Triangles are wound as the engine's own meshes are; see Axes.</summary>
    public readonly ref struct TriangleSink
    {
        private readonly nint _sink;
        private readonly Axes _axes;

        internal TriangleSink(nint sink, Axes axes) => (_sink, _axes) = (sink, axes);

        public unsafe void Add(Vector3 a, Vector3 b, Vector3 c, uint body = Body.Still)
        {
            if (_axes.SwapsCorners) (b, c) = (c, b);
            NVec3* corners = stackalloc NVec3[] { _axes.ToPiton(a), _axes.ToPiton(b), _axes.ToPiton(c) };
            Native.piton_sink_add(_sink, corners, 1, body);
        }

        public void Add(Shape shape, in PitonPose pose, uint body = Body.Still) =>
            Native.piton_sink_add_shape(_sink, shape.Pointer, _axes.ToPiton(pose), body);
    }

    /// <summary>A collider's mesh with a tree over it, so that a query gets only the triangles near it.</summary>
    public sealed class Shape : Handle
    {
        public unsafe Shape(Axes axes, ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices)
        {
            fixed (float* positions = axes.ToPiton(vertices))
            fixed (int* wound = axes.Wound(indices))
            {
                nint made = Native.piton_shape_create(
                    positions, (uint)vertices.Length, (uint*)wound, (uint)indices.Length / 3);
                Pointer = made != 0
                    ? made
                    : throw new PitonException("A triangle names a vertex that the shape lacks.");
            }
        }

        private protected override void Destroy() => Native.piton_shape_destroy(Pointer);
    }
}
