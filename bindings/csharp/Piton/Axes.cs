// The one place where an engine's axes and unit are turned into Piton's, and back.
#nullable enable
using System;
using System.Numerics;
using Piton.Interop;

namespace Piton
{
    /// <summary>An engine's axes and unit. Everything that goes into or comes out of the binding is in them.</summary>
    public sealed class Axes
    {
        /// <summary>Metres, right-handed, Y up: Piton's own, and glTF's.</summary>
        public static readonly Axes Gltf = new Axes(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, 1);
        /// <summary>The same, but Godot winds its triangles the other way.</summary>
        public static readonly Axes Godot = new Axes(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, 1, true);
        /// <summary>Unity, for a level whose importer mirrors X, as glTFast and UnityGLTF do.</summary>
        public static readonly Axes Unity = new Axes(-Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, 1);
        /// <summary>Unity, for a level whose importer mirrors Z, as UniGLTF can.</summary>
        public static readonly Axes UnityMirroredZ = new Axes(Vector3.UnitX, Vector3.UnitY, -Vector3.UnitZ, 1);
        /// <summary>Centimetres, left-handed, Z up. Its fronts are anticlockwise, so no corners are swapped.</summary>
        public static readonly Axes Unreal = new Axes(Vector3.UnitX, Vector3.UnitZ, Vector3.UnitY, 0.01, true);

        private readonly Vector3 _x, _y, _z;
        private readonly double _metres;
        private readonly int _handedness;

        /// <summary>
        /// The engine's directions for Piton's X, Y and Z, and the metres in one of its units. Unless it winds inwards,
        /// the cross product of b - a and c - a points out of its triangles, as in glTF and Unity.
        /// </summary>
        public Axes(Vector3 x, Vector3 y, Vector3 z, double metresPerUnit, bool windsInwards = false)
        {
            float volume = Vector3.Dot(Vector3.Cross(x, y), z);
            float lengths = x.LengthSquared() + y.LengthSquared() + z.LengthSquared();
            if (Math.Abs(Math.Abs(volume) - 1) + Math.Abs(lengths - 3) > 1e-4 || !(metresPerUnit > 0))
                throw new ArgumentException(
                    "The axes must be square to each other and of length 1, and the unit above 0.");
            (_x, _y, _z, _metres, _handedness) = (x, y, z, metresPerUnit, Math.Sign(volume));
            SwapsCorners = (volume < 0) != windsInwards;
        }

        /// <summary>A mirror turns the corners of a triangle the other way round too.</summary>
        internal bool SwapsCorners { get; }

        // These are for a call of Piton.Interop.Native, which is in Piton's own axes.
        public double LengthToPiton(float length) => length * _metres;
        public float LengthToEngine(double metres) => (float)(metres / _metres);
        public NVec3 ToPiton(Vector3 point) => Into(point, _metres);
        public Vector3 ToEngine(in NVec3 point) => OutOf(point, 1 / _metres);
        public NVec3 DirectionToPiton(Vector3 direction) => Into(direction, 1);
        public Vector3 DirectionToEngine(in NVec3 direction) => OutOf(direction, 1);
        // A mirror turns the sense of a rotation round.
        public NVec3 SpinToPiton(Vector3 spin) => Into(spin, _handedness);
        public Vector3 SpinToEngine(in NVec3 spin) => OutOf(spin, _handedness);
        internal double TurnToPiton(float degrees) => degrees * _handedness;

        public NPose ToPiton(in PitonPose pose)
        {
            NVec3 axis = SpinToPiton(new Vector3(pose.Rotation.X, pose.Rotation.Y, pose.Rotation.Z));
            return new NPose
            {
                Position = ToPiton(pose.Position),
                Rotation0 = axis.X,
                Rotation1 = axis.Y,
                Rotation2 = axis.Z,
                Rotation3 = pose.Rotation.W,
            };
        }

        public PitonPose ToEngine(in NPose pose)
        {
            Vector3 axis = SpinToEngine(new NVec3 { X = pose.Rotation0, Y = pose.Rotation1, Z = pose.Rotation2 });
            return new PitonPose(ToEngine(pose.Position), new Quaternion(axis, (float)pose.Rotation3));
        }

        internal float[] ToPiton(ReadOnlySpan<Vector3> vertices)
        {
            var positions = new float[3 * vertices.Length];
            for (int i = 0; i < vertices.Length; ++i)
            {
                NVec3 p = ToPiton(vertices[i]);
                (positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]) = ((float)p.X, (float)p.Y, (float)p.Z);
            }
            return positions;
        }

        /// <summary>It is its own inverse.</summary>
        internal int[] Wound(ReadOnlySpan<int> indices)
        {
            if (indices.Length % 3 != 0) throw new PitonException("A mesh needs three indices for each triangle.");
            int[] wound = indices.ToArray();
            for (int i = 0; SwapsCorners && i < wound.Length; i += 3)
                (wound[i], wound[i + 1]) = (wound[i + 1], wound[i]);
            return wound;
        }

        private NVec3 Into(Vector3 v, double scale) =>
            new NVec3
            {
                X = Vector3.Dot(v, _x) * scale,
                Y = Vector3.Dot(v, _y) * scale,
                Z = Vector3.Dot(v, _z) * scale,
            };

        private Vector3 OutOf(in NVec3 v, double scale) =>
            _x * (float)(v.X * scale) + _y * (float)(v.Y * scale) + _z * (float)(v.Z * scale);
    }
}
