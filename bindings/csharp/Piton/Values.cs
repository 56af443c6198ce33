// The plain values of the API. Vectors are in the engine's axes; the C++ headers describe each field.
#nullable enable
using System;
using System.Numerics;
using System.Text;
using Piton.Interop;

namespace Piton
{
    /// <summary>A file or an argument that Piton refuses. The message says what to do.</summary>
    public sealed class PitonException : Exception
    {
        public PitonException(string message) : base(message) { }
    }

    /// <summary>
    /// A name in Piton's memory. Comparing it makes no garbage. It lasts until its graph or profile is replaced, so
    /// call ToString to keep it.
    /// </summary>
    public readonly unsafe struct Text
    {
        private readonly byte* _bytes;
        private readonly nint _length;

        internal Text(byte* bytes, nint length)
        {
            _bytes = bytes;
            _length = length;
        }

        public bool IsEmpty => _length == 0;

        public bool Is(string other)
        {
            if (Encoding.UTF8.GetByteCount(other) != _length) return false;
            Span<byte> theirs = _length <= 1024 ? stackalloc byte[(int)_length] : new byte[_length];
            Encoding.UTF8.GetBytes(other, theirs);
            return theirs.SequenceEqual(new ReadOnlySpan<byte>(_bytes, (int)_length));
        }

        public override string ToString() => IsEmpty ? "" : Encoding.UTF8.GetString(_bytes, (int)_length);
    }

    /// <summary>A position and a rotation. UnityEngine has the name Pose.</summary>
    public readonly struct PitonPose
    {
        public readonly Vector3 Position;
        public readonly Quaternion Rotation;

        public PitonPose(Vector3 position, Quaternion rotation) => (Position, Rotation) = (position, rotation);
        public static PitonPose Identity => new PitonPose(Vector3.Zero, Quaternion.Identity);
        public Vector3 ToWorld(Vector3 point) => Vector3.Transform(point, Rotation) + Position;
    }

    public enum Mode { Ground, Air, Vault, Mantle, Anchor, Transition, Surface, Dash, Own }

    public enum Hand { None, Left, Right }

    /// <summary>The directions of the climbing stick.</summary>
    public enum Direction { Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight, Rest }

    /// <summary>
    /// Crouch, Sprint and Glide count while they are held. Only a game's own moves read Own1 to Own4.
    /// The others are set only in the step of the press.
    /// </summary>
    [Flags]
    public enum Buttons
    {
        None = 0, Jump = 1, Drop = 2, Grab = 4, Dash = 8, Crouch = 16, Sprint = 32, PlainJump = 64, Glide = 128,
        Own1 = 256, Own2 = 512, Own3 = 1024, Own4 = 2048,
    }

    /// <summary>The controls for one step.</summary>
    public struct Controls
    {
        /// <summary>The stick as a level direction in the world, and the camera's direction.</summary>
        public Vector3 Move, Look;
        /// <summary>The stick while climbing, from -1 to 1, as the player sees the wall.</summary>
        public float ClimbRight, ClimbUp;
        public Buttons Buttons;
        /// <summary>Root motion, to drive it on foot in place of Move.</summary>
        public Vector3? RootVelocity;
        /// <summary>In degrees a second about the up axis, in the engine's sense.</summary>
        public float? RootTurn;
        /// <summary>Replaces the velocity in the air, in this step. On foot, it takes off if it points up.</summary>
        public Vector3? AirVelocity;
        public float? GravityScale;
        /// <summary>Which way to face on foot and in the air, in place of Move.</summary>
        public Vector3 Facing;
        /// <summary>On an anchor, this hand lets go and points along Look.</summary>
        public Hand FreeHand;

        internal static Controls From(in NInput input, Axes axes) => new Controls
        {
            Move = axes.DirectionToEngine(input.Move),
            Look = axes.DirectionToEngine(input.Look),
            ClimbRight = (float)input.ClimbRight,
            ClimbUp = (float)input.ClimbUp,
            Buttons = (Buttons)input.Buttons,
        };
    }

    public struct Status
    {
        public Mode Mode;
        /// <summary>
        /// Its origin is at the feet, and its forward is Piton's -Z. Turn a model of your own to Facing.
        /// </summary>
        public PitonPose Pose;
        public Vector3 Facing, Velocity;
        public bool IsCrouched;
        public uint Body;
        public Text Anchor, Clip;
        public float Progress, Stamina;
        /// <summary>In Mode.Own, the name of the move, such as "glide".</summary>
        public Text OwnMove;
    }

    /// <summary>What an input would do on an anchor or a surface.</summary>
    public struct Prompt
    {
        /// <summary>Its Rule is empty unless the input would do nothing.</summary>
        public Refusal Refusal;
        public Mode Mode;
        public Text Move, Anchor;
        public Vector3 Target;
    }

    /// <summary>Why something was refused. Value and Limit are in the profile's units: metres, for a length.</summary>
    public readonly struct Refusal
    {
        private readonly NRefusal _native;
        public readonly Vector3 At;

        internal Refusal(in NRefusal native, Axes axes) => (_native, At) = (native, axes.ToEngine(native.At));

        /// <summary>Such as "vault.maxHeight". Empty if nothing was refused.</summary>
        public Text Rule => _native.Rule;
        public double Value => _native.Value;
        public double Limit => _native.Limit;

        /// <summary>One sentence.</summary>
        public override unsafe string ToString()
        {
            NMessage message = default;
            return Native.piton_describe_refusal(_native, ref message) != 0 ? Callbacks.Read(&message) : "";
        }
    }

    public struct ClimbEvent
    {
        /// <summary>As in a trace: "grab", "land", "refused" and so on.</summary>
        public Text Name;
        public Text Anchor, Data, Clip, Phase;
        public float Progress, Speed;
        public Refusal Refusal;
    }

    /// <summary>A vault, mantle or climb-over; or else why there is none.</summary>
    public struct Move
    {
        public Text Kind, Clip;
        public float Duration;
        public Vector3 Ledge, Normal, Landing;
        public Refusal Refusal;

        internal static Move From(in NMove move, Axes axes) => new Move
        {
            Kind = move.Kind,
            Clip = move.Clip,
            Duration = (float)move.Duration,
            Ledge = axes.ToEngine(move.Ledge),
            Normal = axes.DirectionToEngine(move.Normal),
            Landing = axes.ToEngine(move.Landing),
            Refusal = new Refusal(move.Refusal, axes),
        };
    }

    /// <summary>Where a hand or foot is, for the engine's IK. With a Weight of 1 it is planted.</summary>
    public struct Contact
    {
        public PitonPose Pose;
        public float Weight;
    }

    public struct Contacts
    {
        public Contact LeftHand, RightHand, LeftFoot, RightFoot;
    }
}
