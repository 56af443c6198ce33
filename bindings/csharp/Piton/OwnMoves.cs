// A game's own moves. piton/own_moves.hpp describes each method.
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using Piton.Interop;

namespace Piton
{
    /// <summary>
    /// One way of moving. It must keep all that changes in the mover's memory, so that a character can be rolled back.
    /// </summary>
    public abstract class OwnMove
    {
        /// <summary>The AI tries only the buttons that are named here. The memory is in bytes.</summary>
        protected OwnMove(string name, Buttons buttons = Buttons.None, int memorySize = 0, bool usesLook = false) =>
            (Name, Buttons, MemorySize, UsesLook) = (name, buttons, memorySize, usesLook);

        public string Name { get; }
        public Buttons Buttons { get; }
        public int MemorySize { get; }
        public bool UsesLook { get; }

        /// <summary>Asked in every step, unless this move plays. Return true to take the character over.</summary>
        public abstract bool Starts(Mover mover);
        /// <summary>Drives the character for at most 1/60 s.</summary>
        public abstract void Drive(Mover mover, double seconds);
        /// <summary>Changes a standing pose into the move's own, in Piton's axes with the feet at the origin.</summary>
        public virtual void Show(Mover mover, ref NLimbs limbs) { }
    }

    [Flags]
    public enum Met { None = 0, Wall = Native.MetWall, Ground = Native.MetGround }

    /// <summary>A character, as a move sees and drives it. It lasts only for the call that is given it.</summary>
    public readonly unsafe ref struct Mover
    {
        private readonly Axes _axes;

        internal Mover(nint pointer, Axes axes) => (Pointer, _axes) = (pointer, axes);

        public nint Pointer { get; }
        public Mode Mode => (Mode)State.Mode;
        /// <summary>The name of the game's move that plays; else empty.</summary>
        public Text Playing => State.Playing;
        public bool IsAloft => State.IsAloft != 0;
        public bool CanJump => State.CanJump != 0;
        public Vector3 Feet => _axes.ToEngine(State.Feet);
        public Vector3 Facing => _axes.DirectionToEngine(State.Facing);
        public Vector3 Velocity => _axes.ToEngine(State.Velocity);

        public Controls Controls
        {
            get
            {
                var input = new NInput { Size = sizeof(NInput) };
                _ = Native.piton_mover_input(Pointer, ref input);
                return Controls.From(input, _axes);
            }
        }

        private NMoverState State
        {
            get
            {
                var state = new NMoverState { Size = sizeof(NMoverState) };
                _ = Native.piton_mover_state(Pointer, ref state);
                return state;
            }
        }

        /// <summary>A setting of the character's profile, such as "ground.speed".</summary>
        public double Figure(string key) => Native.piton_mover_figure(Pointer, key);

        /// <summary>The move's own bytes in the character. They start as zeros.</summary>
        public T Recall<T>() where T : unmanaged
        {
            T value = default;
            Native.piton_mover_recall(Pointer, &value, sizeof(T));
            return value;
        }

        public void Remember<T>(T value) where T : unmanaged => Native.piton_mover_remember(Pointer, &value, sizeof(T));

        /// <summary>Uses up these presses, so that Piton does not answer them too.</summary>
        public void Spend(Buttons presses) => Native.piton_mover_spend(Pointer, (uint)presses);

        public bool Raycast(Vector3 from, Vector3 to, out Hit hit)
        {
            NHit found = default;
            int isFound = Native.piton_mover_raycast(Pointer, _axes.ToPiton(from), _axes.ToPiton(to), ref found);
            hit = HitFrom(found);
            return isFound != 0;
        }

        /// <summary>The first surface that the body would hit on this way.</summary>
        public bool Sweep(Vector3 motion, out Hit hit)
        {
            NHit found = default;
            int isFound = Native.piton_mover_sweep(Pointer, _axes.ToPiton(motion), ref found);
            hit = HitFrom(found);
            return isFound != 0;
        }

        public bool Fits(float height) => Native.piton_mover_fits(Pointer, _axes.LengthToPiton(height)) != 0;

        /// <summary>The nearest ledge ahead of these feet that is low enough to mantle.</summary>
        public bool FindLedge(Vector3 feet, Vector3 facing, out Vector3 point, out Vector3 normal)
        {
            NVec3 lip = default, outwards = default;
            int isFound = Native.piton_mover_find_ledge(
                Pointer, _axes.ToPiton(feet), _axes.DirectionToPiton(facing), ref lip, ref outwards);
            (point, normal) = (_axes.ToEngine(lip), _axes.DirectionToEngine(outwards));
            return isFound != 0;
        }

        public void SetFacing(Vector3 facing) => Native.piton_mover_set_facing(Pointer, _axes.DirectionToPiton(facing));
        public void SetHeight(float height) => Native.piton_mover_set_height(Pointer, _axes.LengthToPiton(height));
        public void SetResting(bool rests) => Native.piton_mover_set_resting(Pointer, rests ? 1 : 0);

        /// <summary>Moves the body through the air, and along whatever it meets.</summary>
        public Met Travel(Vector3 velocity, double seconds, out Hit wall, uint body = Body.Still)
        {
            NHit found = default;
            uint met = Native.piton_mover_travel(Pointer, _axes.ToPiton(velocity), seconds, body, ref found);
            wall = HitFrom(found);
            return (Met)met;
        }

        /// <summary>Moves the body along the ground, over steps and slopes.</summary>
        public Met Walk(Vector3 velocity, double seconds, out Hit wall)
        {
            NHit found = default;
            uint met = Native.piton_mover_walk(Pointer, _axes.ToPiton(velocity), seconds, ref found);
            wall = HitFrom(found);
            return (Met)met;
        }

        // Each of these hands the character back to Piton. One that returns false has changed nothing.
        public void Fly(Vector3 velocity) => Native.piton_mover_fly(Pointer, _axes.ToPiton(velocity));
        public void Jump(Vector3 velocity) => Native.piton_mover_jump(Pointer, _axes.ToPiton(velocity));
        public bool Stand() => Native.piton_mover_stand(Pointer) != 0;
        public bool CatchHold(Vector3 towards) =>
            Native.piton_mover_catch_hold(Pointer, _axes.DirectionToPiton(towards)) != 0;
        public bool Grab() => Native.piton_mover_grab(Pointer) != 0;
        /// <summary>Into the vault, mantle or climb-over that a jump would start from here.</summary>
        public bool Cross() => Native.piton_mover_cross(Pointer) != 0;

        private Hit HitFrom(in NHit hit) => new Hit
        {
            Amount = (float)hit.Amount,
            Point = _axes.ToEngine(hit.Point),
            Normal = _axes.DirectionToEngine(hit.Normal),
            Body = hit.Body,
            IsBackFace = hit.BackFace != 0,
        };
    }

    internal sealed unsafe class MoveCallbacks
    {
        // Held here, so that the collector never frees what native code points to.
        private static readonly NOwnMove.StartsCall s_starts = Starts;
        private static readonly NOwnMove.StepCall s_step = Step;
        private static readonly NOwnMove.ShowCall s_show = Show;

        private readonly OwnMove _move;
        private readonly Axes _axes;

        private MoveCallbacks(OwnMove move, Axes axes) => (_move, _axes) = (move, axes);

        /// <summary>The world frees the handle.</summary>
        public static GCHandle Add(World world, OwnMove move)
        {
            GCHandle user = GCHandle.Alloc(new MoveCallbacks(move, world.Axes));
            nint moves = Native.piton_world_moves(world.Pointer);
            fixed (byte* name = Encoding.UTF8.GetBytes(move.Name + "\0"))
            {
                var native = new NOwnMove
                {
                    Size = sizeof(NOwnMove),
                    User = GCHandle.ToIntPtr(user),
                    Name = (nint)name,
                    Buttons = (uint)move.Buttons,
                    UsesLook = move.UsesLook ? 1 : 0,
                    MemorySize = move.MemorySize,
                    Starts = Marshal.GetFunctionPointerForDelegate(s_starts),
                    Step = Marshal.GetFunctionPointerForDelegate(s_step),
                    Show = Marshal.GetFunctionPointerForDelegate(s_show),
                };
                if (Native.piton_moves_add(moves, native) != 0) return user;
            }
            user.Free();
            NMessage fault;
            _ = Native.piton_moves_fault(moves, &fault);
            throw new PitonException($"The move '{move.Name}' cannot be added: {Callbacks.Read(&fault)}.");
        }

        [MonoPInvokeCallback(typeof(NOwnMove.StartsCall))]
        private static int Starts(nint user, nint mover)
        {
            try
            {
                var self = Callbacks.Target<MoveCallbacks>(user);
                return self._move.Starts(new Mover(mover, self._axes)) ? 1 : 0;
            }
            catch (Exception failure)
            {
                return Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NOwnMove.StepCall))]
        private static void Step(nint user, nint mover, double seconds)
        {
            try
            {
                var self = Callbacks.Target<MoveCallbacks>(user);
                self._move.Drive(new Mover(mover, self._axes), seconds);
            }
            catch (Exception failure)
            {
                Callbacks.Keep(failure);
            }
        }

        [MonoPInvokeCallback(typeof(NOwnMove.ShowCall))]
        private static void Show(nint user, nint mover, NLimbs* limbs)
        {
            try
            {
                var self = Callbacks.Target<MoveCallbacks>(user);
                self._move.Show(new Mover(mover, self._axes), ref *limbs);
            }
            catch (Exception failure)
            {
                Callbacks.Keep(failure);
            }
        }
    }
}
