// A character, and moves for a game that has a controller of its own.
#nullable enable
using System;
using System.Numerics;
using Piton.Interop;

namespace Piton
{
    /// <summary>Nothing here makes garbage.</summary>
    public sealed unsafe class Character : Handle
    {
        /// <summary>The most bytes that Pack writes.</summary>
        public const int LongestPacket = 255;

        private ClimbEvent[] _events = new ClimbEvent[16];
        private readonly uint _id;

        internal Character(World world, Vector3 feet, Vector3 facing, uint id) : base(world)
        {
            (World, _id) = (world, id);
            Pointer = Native.piton_character_create(world.Pointer, Axes.ToPiton(feet), Axes.DirectionToPiton(facing));
            Callbacks.Checked(Native.piton_character_set_id(Pointer, id));
        }

        public World World { get; }
        private Axes Axes => World.Axes;

        public Status Status
        {
            get
            {
                var status = new NStatus { Size = sizeof(NStatus) };
                Callbacks.Checked(Native.piton_character_status(Pointer, ref status));
                return new Status
                {
                    Mode = (Mode)status.Mode,
                    Pose = Axes.ToEngine(status.Pose),
                    Facing = Axes.DirectionToEngine(status.Facing),
                    Velocity = Axes.ToEngine(status.Velocity),
                    IsCrouched = status.Crouched != 0,
                    Body = status.Body,
                    Anchor = status.Anchor,
                    Clip = status.Clip,
                    Progress = (float)status.Progress,
                    Stamina = (float)status.Stamina,
                    OwnMove = status.OwnMove,
                };
            }
        }

        public Contacts Contacts
        {
            get
            {
                var found = new NContacts { Size = sizeof(NContacts) };
                Callbacks.Checked(Native.piton_character_contacts(Pointer, 1, ref found));
                return new Contacts
                {
                    LeftHand = ContactAt(found.Limbs0, found.Weights0),
                    RightHand = ContactAt(found.Limbs1, found.Weights1),
                    LeftFoot = ContactAt(found.Limbs2, found.Weights2),
                    RightFoot = ContactAt(found.Limbs3, found.Weights3),
                };
            }
        }

        /// <summary>Call it after the physics has moved the bodies. The events last until the next step.</summary>
        public ReadOnlySpan<ClimbEvent> Step(in Controls controls, double seconds)
        {
            var input = new NInput
            {
                Size = sizeof(NInput),
                Move = Axes.DirectionToPiton(controls.Move),
                Look = Axes.DirectionToPiton(controls.Look),
                ClimbRight = controls.ClimbRight,
                ClimbUp = controls.ClimbUp,
                Buttons = (uint)controls.Buttons,
                HasRootVelocity = controls.RootVelocity.HasValue ? 1 : 0,
                HasRootTurn = controls.RootTurn.HasValue ? 1 : 0,
                RootVelocity = Axes.ToPiton(controls.RootVelocity.GetValueOrDefault()),
                RootTurn = Axes.TurnToPiton(controls.RootTurn.GetValueOrDefault()),
                Facing = Axes.DirectionToPiton(controls.Facing),
                AirVelocity = Axes.ToPiton(controls.AirVelocity.GetValueOrDefault()),
                GravityScale = controls.GravityScale.GetValueOrDefault(),
                HasAirVelocity = controls.AirVelocity.HasValue ? 1 : 0,
                HasGravityScale = controls.GravityScale.HasValue ? 1 : 0,
                FreeHand = (int)controls.FreeHand,
            };
            return ReadEvents(Native.piton_character_step(Pointer, input, seconds));
        }

        /// <summary>It lets go, and flies off at this velocity.</summary>
        public ReadOnlySpan<ClimbEvent> Launch(Vector3 velocity) =>
            ReadEvents(Native.piton_character_launch(Pointer, Axes.ToPiton(velocity)));

        /// <summary>Puts it on the anchor that is nearest to the hands. False if it cannot hang there.</summary>
        public bool Attach(Vector3 hands, Vector3 facing = default) =>
            Callbacks.Checked(
                Native.piton_character_attach(Pointer, Axes.ToPiton(hands), Axes.DirectionToPiton(facing))) != 0;

        /// <summary>The move that a jump would start now, for a prompt.</summary>
        public bool TryDetectMove(out Move move, Vector3 look = default)
        {
            var found = new NMove { Size = sizeof(NMove) };
            int isFound = Native.piton_character_detect_move(Pointer, Axes.DirectionToPiton(look), ref found);
            move = Move.From(found, Axes);
            return Callbacks.Checked(isFound) != 0;
        }

        /// <summary>
        /// What the stick would do, alone and with Jump. Each span takes 9 prompts, in the order of Direction.
        /// </summary>
        public void GetPrompts(Span<Prompt> stick, Span<Prompt> jump)
        {
            const int Count = (int)Direction.Rest + 1;
            NPrompt* found = stackalloc NPrompt[2 * Count];
            Callbacks.Checked(Native.piton_character_prompts(Pointer, found, found + Count));
            for (int i = 0; i < Count; ++i) (stick[i], jump[i]) = (PromptFrom(found[i]), PromptFrom(found[Count + i]));
        }

        /// <summary>It keeps a copy. With null, it follows the world's profile again.</summary>
        public void SetProfile(Profile? profile) =>
            _ = Native.piton_character_set_profile(Pointer, profile?.Pointer ?? 0);

        /// <summary>Keeps others out of its place. Call it after each step. False if another has the place.</summary>
        public bool Claim() => Callbacks.Checked(Native.piton_world_claim(World.Pointer, Pointer)) != 0;

        /// <summary>Takes the other's exact state, as for a rollback.</summary>
        public void CopyFrom(Character other) => _ = Native.piton_character_copy(Pointer, other.Pointer);

        /// <summary>Rounds the state to what Pack keeps.</summary>
        public void Quantise() => _ = Native.piton_character_quantise(Pointer);

        /// <summary>Gives the length, or 0 if there is no room.</summary>
        public int Pack(Span<byte> packet)
        {
            fixed (byte* bytes = packet) return (int)Native.piton_character_pack(Pointer, bytes, packet.Length);
        }

        /// <summary>False, with nothing changed, if the bytes are not those of Pack.</summary>
        public bool Unpack(ReadOnlySpan<byte> packet)
        {
            fixed (byte* bytes = packet) return Native.piton_character_unpack(Pointer, bytes, packet.Length) != 0;
        }

        private protected override void Destroy()
        {
            Native.piton_world_release_claim(World.Pointer, _id);
            Native.piton_character_destroy(Pointer);
        }

        private Prompt PromptFrom(in NPrompt found) => new Prompt
        {
            Refusal = new Refusal(found.Refusal, Axes),
            Mode = (Mode)found.Mode,
            Move = found.Move,
            Anchor = found.Anchor,
            Target = Axes.ToEngine(found.Target),
        };

        private Contact ContactAt(in NPose pose, double weight) =>
            new Contact { Pose = Axes.ToEngine(pose), Weight = (float)weight };

        private ReadOnlySpan<ClimbEvent> ReadEvents(uint reported)
        {
            int count = (int)Callbacks.Checked(reported);
            if (count > _events.Length) _events = new ClimbEvent[count];
            var found = new NEvent { Size = sizeof(NEvent) };
            for (uint i = 0; i < count && Native.piton_character_event(Pointer, i, ref found) != 0; ++i)
            {
                _events[i] = new ClimbEvent
                {
                    Name = found.Name,
                    Anchor = found.Anchor,
                    Data = found.Data,
                    Clip = found.Clip,
                    Phase = found.Phase,
                    Progress = (float)found.Progress,
                    Speed = Axes.LengthToEngine(found.Speed),
                    Refusal = new Refusal(found.Refusal, Axes),
                };
            }
            return _events.AsSpan(0, count);
        }
    }

    /// <summary>Finds a vault, mantle or climb-over with no Character, and gives its path.</summary>
    public sealed unsafe class MovePlan : Handle
    {
        private readonly Axes _axes;

        public MovePlan(World world, Profile? profile = null) : base(world)
        {
            _axes = world.Axes;
            Pointer = Native.piton_plan_create(world.Pointer, profile?.Pointer ?? 0);
        }

        public bool TryDetect(Vector3 feet, Vector3 facing, Vector3 velocity, out Move move)
        {
            var approach = new NApproach
            {
                Size = sizeof(NApproach),
                Feet = _axes.ToPiton(feet),
                Facing = _axes.DirectionToPiton(facing),
                Velocity = _axes.ToPiton(velocity),
            };
            var found = new NMove { Size = sizeof(NMove) };
            int isFound = Native.piton_plan_detect(Pointer, approach, ref found);
            move = Move.From(found, _axes);
            return Callbacks.Checked(isFound) != 0;
        }

        /// <summary>
        /// Where the feet are, so long after the start. False if there is no move, or its body is gone.
        /// </summary>
        public bool TrySample(double seconds, out Vector3 feet, out Vector3 facing)
        {
            var sample = new NMoveSample { Size = sizeof(NMoveSample) };
            int isFound = Native.piton_plan_sample(Pointer, seconds, ref sample);
            (feet, facing) = (_axes.ToEngine(sample.Position), _axes.DirectionToEngine(sample.Facing));
            return Callbacks.Checked(isFound) != 0;
        }

        private protected override void Destroy() => Native.piton_plan_destroy(Pointer);
    }
}
