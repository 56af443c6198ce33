// The structs of piton/piton.h. Where one starts with its size, the fields at its end that are not used are left out.
#nullable enable

namespace Piton
{
    // The library fills these in.
#pragma warning disable CS0649

    internal struct NVec3
    {
        public double X, Y, Z;
    }

    internal struct NPose
    {
        public NVec3 Position;
        public double X, Y, Z, W;
    }

    internal struct NHit
    {
        public double Amount;
        public NVec3 Point, Normal;
        public uint Body;
        public int BackFace;
    }

    internal struct NCollision
    {
        public nint Size, User, Raycast, Sweep, Overlap, Body, CanClimb, HoldsClimber, Triangles;
    }

    internal struct NInput
    {
        public nint Size;
        public NVec3 Move, Look;
        public double ClimbRight, ClimbUp;
        public uint Buttons;
        public int HasDashSpeed;
        public double DashSpeed;
        public int HasRootVelocity, HasRootTurn;
        public NVec3 RootVelocity;
        public double RootTurn;
        public nint Clip;
        public int Foot, Unused;
        public NVec3 Facing, AirVelocity;
        public double GravityScale;
        public int HasAirVelocity, HasGravityScale, FreeHand;
    }

    internal struct NStatus
    {
        public nint Size;
        public int Mode, Crouched;
        public NPose Pose;
        public NVec3 Facing, Velocity;
        public uint Body, Graph;
        public Text Anchor, Clip;
        public double Along, Progress, Stamina;
        public int ClimbPhase, ClimbCycleB;
        public Text ClimbDirection;
        public double ClimbLength, ClimbRight, ClimbUp;
        public Text OwnMove;
    }

    internal struct NPrompt
    {
        public NRefusal Refusal;
        public Text Move, Anchor;
        public NVec3 Target;
        public int Mode;
        public uint Graph;
    }

    internal struct NRefusal
    {
        public Text Rule;
        public double Value, Limit;
        public NVec3 At;
        public uint Body;
    }

    internal struct NEvent
    {
        public nint Size;
        public Text Name;
        public uint Graph;
        public Text Anchor, Data, Clip, Phase;
        public double Progress;
        public int Collision, Gravity;
        public NRefusal Refusal;
        public double Speed;
    }

    internal struct NMove
    {
        public nint Size;
        public Text Clip;
        public int IsVault;
        public double Duration;
        public NVec3 Ledge, Normal, Landing;
        public NRefusal Refusal;
        public Text Kind;
    }

    internal struct NApproach
    {
        public nint Size;
        public NVec3 Feet, Facing, Look, Velocity;
    }

    internal struct NMoveSample
    {
        public nint Size;
        public NVec3 Position, Facing, Velocity;
        public Text Phase;
        public double Progress;
        public int Finished;
    }

    internal struct NMismatch
    {
        public Text Anchor;
        public uint Action;
        public NRefusal Refusal;
    }

    internal struct NContacts
    {
        public nint Size;
        public NPose LeftHand, RightHand, LeftFoot, RightFoot;
        public double LeftHandWeight, RightHandWeight, LeftFootWeight, RightFootWeight;
    }

    internal struct NWalkways
    {
        public nint Size, User, FindWalk;
    }

    internal struct NMesh
    {
        public nint Size, Name, Body, Positions, Indices;
        public uint VertexCount, TriangleCount;
        public NPose Placement;
        public int Role;
    }

    internal struct NJoint
    {
        public nint Size;
        public Text Name, Bone;
        public int Parent;
        public NPose Rest;
        public double Unit;
    }

    internal unsafe struct NMessage
    {
        public fixed byte Text[512];
    }
}
