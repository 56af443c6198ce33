// Baking in a game, and the conformance test: the two things that take or give whole meshes.
#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using Piton.Interop;

namespace Piton
{
    public enum MeshRole { Anchors, Block, Climbable }

    /// <summary>Its triangles are wound as TriangleSink says.</summary>
    public sealed class LevelMesh
    {
        /// <summary>The ids of its anchors start with this.</summary>
        public string Name { get; set; } = "";
        /// <summary>The name of the moving body that it is part of; else empty.</summary>
        public string Body { get; set; } = "";
        public Vector3[] Vertices { get; set; } = Array.Empty<Vector3>();
        public int[] Indices { get; set; } = Array.Empty<int>();
        public PitonPose Placement { get; set; } = PitonPose.Identity;
        public MeshRole Role { get; set; }
    }

    public static unsafe class Baker
    {
        /// <summary>Gives the cooked graph, for World.AddGraph. It may run on any thread.</summary>
        public static byte[] Bake(Axes axes, IReadOnlyList<LevelMesh> meshes, Profile? profile = null)
        {
            var pins = new List<GCHandle>();
            try
            {
                var native = new NMesh[meshes.Count];
                for (int i = 0; i < native.Length; ++i) native[i] = Pinned(meshes[i], axes, pins);
                NMessage error;
                nint bytes;
                fixed (NMesh* list = native)
                    bytes = Native.piton_bake(list, (uint)native.Length, profile?.Pointer ?? 0, null, &error);
                if (bytes == 0) throw new PitonException(Callbacks.Read(&error));
                nint length;
                void* data = Native.piton_bytes_data(bytes, &length);
                byte[] cooked = new ReadOnlySpan<byte>(data, (int)length).ToArray();
                Native.piton_bytes_destroy(bytes);
                return cooked;
            }
            finally
            {
                foreach (GCHandle pin in pins) pin.Free();
            }
        }

        private static NMesh Pinned(LevelMesh mesh, Axes axes, List<GCHandle> pins)
        {
            nint Pin(Array array)
            {
                pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return pins[^1].AddrOfPinnedObject();
            }
            return new NMesh
            {
                Size = sizeof(NMesh),
                Name = Pin(Encoding.UTF8.GetBytes(mesh.Name + "\0")),
                Body = Pin(Encoding.UTF8.GetBytes(mesh.Body + "\0")),
                Positions = Pin(axes.ToPiton(mesh.Vertices)),
                Indices = Pin(axes.Wound(mesh.Indices)),
                VertexCount = (uint)mesh.Vertices.Length,
                TriangleCount = (uint)mesh.Indices.Length / 3,
                Placement = axes.ToPiton(mesh.Placement),
                Role = (int)mesh.Role,
            };
        }
    }

    /// <summary>
    /// A test for your collision. Build the scene in your physics, with nothing else in it, and check it.
    /// </summary>
    public static unsafe class Conformance
    {
        /// <summary>Give a mesh that has a Body the state that comes with it, but do not step the physics.</summary>
        public static IReadOnlyList<(LevelMesh Mesh, BodyState State)> Scene(Axes axes)
        {
            var scene = new List<(LevelMesh, BodyState)>();
            var mesh = new NMesh { Size = sizeof(NMesh) };
            NVec3 velocity, spin;
            while (Native.piton_conformance_mesh((uint)scene.Count, &mesh, &velocity, &spin) != 0)
            {
                Vector3[] vertices = new ReadOnlySpan<Vector3>((void*)mesh.Positions, (int)mesh.VertexCount).ToArray();
                PitonPose pose = axes.ToEngine(mesh.Placement);
                var converted = new LevelMesh
                {
                    Body = Marshal.PtrToStringUTF8(mesh.Body) ?? "",
                    Vertices = Array.ConvertAll(vertices, v => axes.ToEngine(new NVec3 { X = v.X, Y = v.Y, Z = v.Z })),
                    Indices = axes.Wound(new ReadOnlySpan<int>((void*)mesh.Indices, 3 * (int)mesh.TriangleCount)),
                    Placement = pose,
                };
                var state = new BodyState
                {
                    Pose = pose,
                    Velocity = axes.ToEngine(velocity),
                    Spin = axes.SpinToEngine(spin),
                };
                scene.Add((converted, state));
            }
            return scene;
        }

        /// <summary>A line for each assumption that is broken. Its figures are in Piton's axes.</summary>
        public static string[] Check(World world, bool hasBody = true)
        {
            const int Capacity = 16384;
            byte* report = stackalloc byte[Capacity];
            Callbacks.Checked(Native.piton_world_check_conformance(world.Pointer, hasBody ? 1 : 0, report, Capacity));
            return (Marshal.PtrToStringUTF8((nint)report) ?? "").Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }
    }
}
