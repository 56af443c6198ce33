// A world: the game's collision, a profile, and the loaded graphs.
#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading;
using Piton.Interop;

namespace Piton
{
    /// <summary>Characters may step on many threads at once, but change the world only between steps.</summary>
    public sealed unsafe class World : Handle
    {
        private GCHandle _self;
        private readonly List<GCHandle> _moves = new List<GCHandle>();
        private int _characters;

        public World(Axes axes, ITriangleCollision collision) : this(axes, (object)collision) { }
        public World(Axes axes, IQueryCollision collision) : this(axes, (object)collision) { }

        private World(Axes axes, object collision)
        {
            Axes = axes;
            Collision = collision ?? throw new ArgumentNullException(nameof(collision));
            _self = GCHandle.Alloc(this);
            Pointer = Native.piton_world_create(CollisionCallbacks.For(collision, _self));
            _ = Native.piton_moves_add_abilities(Native.piton_world_moves(Pointer));
        }

        public Axes Axes { get; }
        internal object Collision { get; }

        /// <summary>
        /// Loads the bytes of `piton cook` or of Baker.Bake. The first graph brings the world's profile.
        /// </summary>
        public void AddGraph(ReadOnlySpan<byte> cooked, uint key = 0, PitonPose? placement = null)
        {
            NPose pose = Axes.ToPiton(placement ?? PitonPose.Identity);
            fixed (byte* bytes = cooked)
            {
                Text error;
                if (Native.piton_world_add_graph(Pointer, bytes, cooked.Length, key, &pose, &error) == 0)
                    throw new PitonException($"The graph cannot be loaded: {error}.");
            }
        }

        /// <summary>For all of the world's characters. A client and its server must add the same moves in order.</summary>
        public void AddMove(OwnMove move) => _moves.Add(MoveCallbacks.Add(this, move));

        public void RemoveGraph(uint key = 0) => Native.piton_world_remove_graph(Pointer, key);

        /// <summary>False if there is no such anchor.</summary>
        public bool EnableAnchor(string id, bool isEnabled, uint key = 0) =>
            Native.piton_world_enable_anchor(Pointer, key, id, isEnabled ? 1 : 0) != 0;

        /// <summary>Call it after the game has subtracted this from every position.</summary>
        public void ShiftOrigin(Vector3 shift) => Native.piton_world_shift_origin(Pointer, Axes.ToPiton(shift));

        /// <summary>Bakes the box between two corners again. It needs an ITriangleCollision.</summary>
        public void Rebake(Vector3 corner, Vector3 opposite, uint key = 0)
        {
            NVec3 a = Axes.ToPiton(corner);
            NVec3 b = Axes.ToPiton(opposite);
            var low = new NVec3 { X = Math.Min(a.X, b.X), Y = Math.Min(a.Y, b.Y), Z = Math.Min(a.Z, b.Z) };
            var high = new NVec3 { X = Math.Max(a.X, b.X), Y = Math.Max(a.Y, b.Y), Z = Math.Max(a.Z, b.Z) };
            NMessage error;
            if (Callbacks.Checked(Native.piton_world_rebake(Pointer, key, &low, &high, &error)) == 0)
                throw new PitonException(Callbacks.Read(&error));
        }

        public Character Spawn(Vector3 feet, Vector3 facing) =>
            new Character(this, feet, facing, (uint)Interlocked.Increment(ref _characters));

        /// <summary>
        /// A line for each action of a graph that the collision does not allow, as with the wrong Axes.
        /// </summary>
        public string[] CheckGraph(uint key = 0)
        {
            var found = new NMismatch[Callbacks.Checked(Native.piton_world_check_graph(Pointer, key, null, 0))];
            fixed (NMismatch* list = found)
                Callbacks.Checked(Native.piton_world_check_graph(Pointer, key, list, (uint)found.Length));
            return found.Select(mismatch => $"{mismatch.Anchor}: {new Refusal(mismatch.Refusal, Axes)}").ToArray();
        }

        private protected override void Destroy()
        {
            Native.piton_world_destroy(Pointer);
            _self.Free();
            foreach (GCHandle move in _moves) move.Free();
        }
    }

    /// <summary>A character's size and abilities, in metres and seconds whatever the engine's unit.</summary>
    public sealed unsafe class Profile : Handle
    {
        /// <summary>A copy of the world's; with none, the defaults.</summary>
        public Profile(World? world = null) => Pointer = Native.piton_profile_create(world?.Pointer ?? 0);

        /// <summary>By a key such as "vault.maxHeight". A flag is 0 or 1.</summary>
        public double this[string key]
        {
            get
            {
                double value;
                return Native.piton_profile_figure(Pointer, key, &value) != 0
                    ? value
                    : throw new PitonException($"'{key}' is no key of a profile");
            }
            set
            {
                NMessage error;
                if (Native.piton_profile_set_figure(Pointer, key, value, &error) == 0)
                    throw new PitonException(Callbacks.Read(&error));
            }
        }

        private protected override void Destroy() => Native.piton_profile_destroy(Pointer);
    }
}
