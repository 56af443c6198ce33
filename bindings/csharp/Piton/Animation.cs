// Posing a rigged humanoid. The names keep clear of Unity's own Avatar and Animator.
#nullable enable
using System;
using System.Collections.Generic;
using Piton.Interop;

namespace Piton
{
    public struct RigJoint
    {
        public string Name;
        /// <summary>Its humanoid name, such as "leftHand"; else empty.</summary>
        public string Bone;
        /// <summary>The index of an earlier joint, or -1.</summary>
        public int Parent;
        public PitonPose Rest;
        /// <summary>The scale that the file has here. Divide a position by it for a bone that keeps that.</summary>
        public float Unit;
    }

    /// <summary>A character that `piton cook` has written.</summary>
    public sealed unsafe class Rig : Handle
    {
        /// <summary>It is scaled to a height in metres, unless that is 0.</summary>
        public Rig(Axes axes, ReadOnlySpan<byte> cooked, double height = 0)
        {
            NMessage error;
            fixed (byte* bytes = cooked)
            {
                nint opened = Native.piton_avatar_open(bytes, cooked.Length, height, &error);
                Pointer = opened != 0 ? opened : throw new PitonException(Callbacks.Read(&error));
            }
            var joints = new List<RigJoint>();
            var joint = new NJoint { Size = sizeof(NJoint) };
            while (Native.piton_avatar_joint(Pointer, (uint)joints.Count, ref joint) != 0)
            {
                joints.Add(new RigJoint
                {
                    Name = joint.Name.ToString(),
                    Bone = joint.Bone.ToString(),
                    Parent = joint.Parent,
                    Rest = axes.ToEngine(joint.Rest),
                    Unit = (float)joint.Unit,
                });
            }
            Joints = joints;
            NPose placement;
            _ = Native.piton_avatar_placement(Pointer, &placement);
            Placement = axes.ToEngine(placement);
        }

        public IReadOnlyList<RigJoint> Joints { get; }
        /// <summary>Put the model at the status's pose, and then at this.</summary>
        public PitonPose Placement { get; }

        private protected override void Destroy() => Native.piton_avatar_destroy(Pointer);
    }

    /// <summary>Animates one character. A frame makes no garbage.</summary>
    public sealed unsafe class RigAnimator : Handle
    {
        private readonly Axes _axes;
        private readonly NPose[] _native;
        private readonly PitonPose[] _locals;

        public RigAnimator(Rig rig, Character character) : base(character)
        {
            (_axes, _native, _locals) = (character.World.Axes, new NPose[rig.Joints.Count], new PitonPose[rig.Joints.Count]);
            Pointer = Callbacks.Checked(Native.piton_animator_create(rig.Pointer, character.Pointer));
        }

        /// <summary>Call it once a frame, after the step. It gives each joint, relative to its parent.</summary>
        public ReadOnlySpan<PitonPose> Update(double seconds)
        {
            Callbacks.Checked(Native.piton_animator_update(Pointer, seconds));
            fixed (NPose* poses = _native) _ = Native.piton_animator_locals(Pointer, poses, (uint)_native.Length);
            for (int i = 0; i < _locals.Length; ++i) _locals[i] = _axes.ToEngine(_native[i]);
            return _locals;
        }

        /// <summary>
        /// Only the last pass, over the engine's own pose: it puts the hands and feet on their holds.
        /// </summary>
        public void ApplyContacts(Span<PitonPose> locals)
        {
            if (locals.Length != _native.Length)
                throw new ArgumentException("Give one for each joint.", nameof(locals));
            for (int i = 0; i < locals.Length; ++i) _native[i] = _axes.ToPiton(locals[i]);
            fixed (NPose* poses = _native)
                Callbacks.Checked(Native.piton_animator_apply_contacts(Pointer, poses, (uint)_native.Length));
            for (int i = 0; i < locals.Length; ++i) locals[i] = _axes.ToEngine(_native[i]);
        }

        /// <summary>Call it after a teleport.</summary>
        public void Reset() => Native.piton_animator_reset(Pointer);

        private protected override void Destroy() => Native.piton_animator_destroy(Pointer);
    }
}
