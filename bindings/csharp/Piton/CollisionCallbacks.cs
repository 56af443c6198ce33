// The C interface's collision callbacks. They are static, with only plain arguments, which is what IL2CPP needs.
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Piton.Interop;

namespace Piton
{
    internal static unsafe class CollisionCallbacks
    {
        // Held here, so that the collector never frees what native code points to.
        private static readonly NCollision.RaycastCall s_raycast = Raycast;
        private static readonly NCollision.SweepCall s_sweep = Sweep;
        private static readonly NCollision.OverlapCall s_overlap = Overlap;
        private static readonly NCollision.BodyCall s_findBody = FindBody;
        private static readonly NCollision.TrianglesCall s_triangles = Triangles;

        public static NCollision For(object collision, GCHandle world) => new NCollision
        {
            Size = sizeof(NCollision),
            User = GCHandle.ToIntPtr(world),
            Raycast = PointerIf(collision is IQueryCollision, s_raycast),
            Sweep = PointerIf(collision is IQueryCollision, s_sweep),
            Overlap = PointerIf(collision is IQueryCollision, s_overlap),
            Body = PointerIf(collision is IBodies, s_findBody),
            Triangles = PointerIf(collision is ITriangleCollision, s_triangles),
        };

        private static nint PointerIf<T>(bool isGiven, T callback) where T : Delegate =>
            isGiven ? Marshal.GetFunctionPointerForDelegate(callback) : IntPtr.Zero;

        [MonoPInvokeCallback(typeof(NCollision.RaycastCall))]
        private static int Raycast(nint user, NVec3* from, NVec3* to, int forLimb, NHit* hit)
        {
            try
            {
                var world = Callbacks.Target<World>(user);
                Axes axes = world.Axes;
                var queries = (IQueryCollision)world.Collision;
                bool isFound = queries.Raycast(axes.ToEngine(*from), axes.ToEngine(*to), forLimb != 0, out Hit found);
                return isFound ? Write(hit, found, found.Amount, axes) : 0;
            }
            catch (Exception failure)
            {
                return Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NCollision.SweepCall))]
        private static int Sweep(nint user, NVec3* a, NVec3* b, double radius, NVec3* motion, NHit* hit)
        {
            try
            {
                var world = Callbacks.Target<World>(user);
                Axes axes = world.Axes;
                bool isFound = ((IQueryCollision)world.Collision).Sweep(
                    axes.ToEngine(*a), axes.ToEngine(*b), axes.LengthToEngine(radius), axes.ToEngine(*motion),
                    out Hit found);
                return isFound ? Write(hit, found, found.Amount, axes) : 0;
            }
            catch (Exception failure)
            {
                return Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NCollision.OverlapCall))]
        private static int Overlap(nint user, NVec3* a, NVec3* b, double radius, NHit* hit)
        {
            try
            {
                var world = Callbacks.Target<World>(user);
                Axes axes = world.Axes;
                bool isFound = ((IQueryCollision)world.Collision).Overlap(
                    axes.ToEngine(*a), axes.ToEngine(*b), axes.LengthToEngine(radius), out Hit found);
                return isFound ? Write(hit, found, axes.LengthToPiton(found.Amount), axes) : 0;
            }
            catch (Exception failure)
            {
                return Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NCollision.BodyCall))]
        private static int FindBody(nint user, uint id, NPose* pose, NVec3* velocity, NVec3* spin)
        {
            try
            {
                var world = Callbacks.Target<World>(user);
                Axes axes = world.Axes;
                if (!((IBodies)world.Collision).TryGetBody(id, out BodyState state)) return 0;
                *pose = axes.ToPiton(state.Pose);
                *velocity = axes.ToPiton(state.Velocity);
                *spin = axes.SpinToPiton(state.Spin);
                return 1;
            }
            catch (Exception failure)
            {
                return Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NCollision.TrianglesCall))]
        private static void Triangles(nint user, NVec3* low, NVec3* high, int forLimb, nint sink)
        {
            try
            {
                var world = Callbacks.Target<World>(user);
                Axes axes = world.Axes;
                Vector3 a = axes.ToEngine(*low);
                Vector3 b = axes.ToEngine(*high);
                var triangles = (ITriangleCollision)world.Collision;
                triangles.FindTriangles(Vector3.Min(a, b), Vector3.Max(a, b), new TriangleSink(sink, axes));
            }
            catch (Exception failure)
            {
                Callbacks.Keep(failure);
            }
        }

        private static int Write(NHit* to, in Hit hit, double amount, Axes axes)
        {
            to->Amount = amount;
            to->Point = axes.ToPiton(hit.Point);
            to->Normal = axes.DirectionToPiton(hit.Normal);
            to->Body = hit.Body;
            to->BackFace = hit.IsBackFace ? 1 : 0;
            return 1;
        }
    }
}
