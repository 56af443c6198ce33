// For AI: finding a way, and giving the controls that follow it.
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Piton.Interop;

namespace Piton
{
    /// <summary>The game's navmesh.</summary>
    public interface IWalkways
    {
        /// <summary>Writes the corners of a walk, and gives their number; or -1 if there is none.</summary>
        int FindWalk(Vector3 from, Vector3 to, Span<Vector3> corners);
    }

    /// <summary>It keeps what it learns about the level, so use one for each profile and thread, and keep it.</summary>
    public sealed unsafe class RouteFinder : Handle
    {
        private static readonly NWalkways.FindWalkCall s_findWalk = FindWalk;

        private readonly Axes _axes;
        private readonly IWalkways? _walkways;
        private GCHandle _self;

        /// <summary>Without walkways, a route has only short, straight walks.</summary>
        public RouteFinder(World world, IWalkways? walkways = null) : base(world)
        {
            (_axes, _walkways, _self) = (world.Axes, walkways, GCHandle.Alloc(this));
            Pointer = Native.piton_finder_create(new NWalkways
            {
                Size = sizeof(NWalkways),
                User = GCHandle.ToIntPtr(_self),
                FindWalk = walkways == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(s_findWalk),
            });
        }

        /// <summary>For "walk", "shimmy", "ride" or the name of a move. Infinity forbids it.</summary>
        public void SetCost(string move, double cost)
        {
            if (Native.piton_finder_set_cost(Pointer, move, cost) == 0)
                throw new PitonException($"'{move}' is no move, or its cost is not above 0.");
        }

        /// <summary>Call it when the profile or the still collision has changed.</summary>
        public void Forget() => Native.piton_finder_forget(Pointer);

        /// <summary>Sets the follower on the way from where its character is to a point on the ground.</summary>
        public bool TryFind(RouteFollower follower, Vector3 goal, out Refusal refusal)
        {
            NRefusal why = default;
            NVec3 to = _axes.ToPiton(goal);
            int isFound = Native.piton_finder_find(Pointer, follower.Character.Pointer, null, &to, &why);
            refusal = new Refusal(why, _axes);
            if (Callbacks.Checked(isFound) != 0) _ = Native.piton_follower_follow(follower.Pointer, Pointer);
            return isFound != 0;
        }

        private protected override void Destroy()
        {
            Native.piton_finder_destroy(Pointer);
            _self.Free();
        }

        [MonoPInvokeCallback(typeof(NWalkways.FindWalkCall))]
        private static int FindWalk(nint user, NVec3* from, NVec3* to, NVec3* corners, int capacity)
        {
            try
            {
                var finder = Callbacks.Target<RouteFinder>(user);
                Span<Vector3> found = stackalloc Vector3[capacity];
                int count = finder._walkways!.FindWalk(finder._axes.ToEngine(*from), finder._axes.ToEngine(*to), found);
                for (int i = 0; i < count; ++i) corners[i] = finder._axes.ToPiton(found[i]);
                return count;
            }
            catch (Exception failure)
            {
                Callbacks.Keep(failure);
                return -1;
            }
        }
    }

    /// <summary>The last three are failures. After one, search again.</summary>
    public enum FollowState { Following, Arrived, Stuck, NotStarted, Astray }

    public sealed unsafe class RouteFollower : Handle
    {
        public RouteFollower(Character character) : base(character)
        {
            Character = character;
            Pointer = Native.piton_follower_create();
        }

        public Character Character { get; }

        /// <summary>Gives the controls for the character's next step.</summary>
        public FollowState Steer(double seconds, out Controls controls)
        {
            var input = new NInput { Size = sizeof(NInput) };
            int state = Callbacks.Checked(Native.piton_follower_steer(Pointer, Character.Pointer, seconds, ref input));
            controls = Controls.From(input, Character.World.Axes);
            return (FollowState)state;
        }

        private protected override void Destroy() => Native.piton_follower_destroy(Pointer);
    }
}
