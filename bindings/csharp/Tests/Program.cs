// The binding's tests, in each engine's axes. They are a plain program, so that they need no package.
// The argument is a folder with courtyard.piton, collision.glb and mannequin.avatar; scripts/bindings.sh makes it.
using System.Numerics;
using System.Runtime.CompilerServices;
using Piton;
using Piton.Interop;
using Piton.Tests;

const double Tick = 1.0 / 60;
if (args is ["--time", string folder]) return Timing.Run(folder);
int failures = 0;
Action<Engine>[] tests =
[
    ConformsAndNamesWhatIsBroken,
    ClimbsTheSampleWithNoGarbage,
    FollowsARoute,
    BakesAndPlansAMove,
    RunsOnTheEnginesOwnQueries,
    PutsHandsOnTheLedge,
    GlidesAndGivesPrompts,
    KeepsCharactersApart,
    PlaysAndRollsBackAMoveOfItsOwn,
    NamesALevelThatIsInsideOut,
    OffersTheWholeCInterface,
    TurnsFaultsIntoExceptions,
];
foreach (Engine engine in Engine.All)
    foreach (Action<Engine> test in tests) test(engine);
Console.WriteLine($"{tests.Length} tests in {Engine.All.Length} sets of axes: {failures} failed");
return failures == 0 ? 0 : 1;

void Check(Engine engine, bool holds, [CallerArgumentExpression(nameof(holds))] string what = "",
    [CallerLineNumber] int line = 0)
{
    if (holds) return;
    Console.WriteLine($"Program.cs:{line}: in {engine.Name}: {what}");
    ++failures;
}

static bool Throws<T>(Action action, string text = "") where T : Exception
{
    try
    {
        action();
        return false;
    }
    catch (T error)
    {
        return error.Message.Contains(text);
    }
}

byte[] Bytes(string name) => File.ReadAllBytes(Path.Combine(args[0], name));

World Courtyard(Engine engine)
{
    LevelMesh level = engine.ReadStillLevel(Path.Combine(args[0], "collision.glb"));
    var world = new World(engine.Axes, new ShapeCollision(engine.Axes, [(level, new() { Pose = PitonPose.Identity })]));
    world.AddGraph(Bytes("courtyard.piton"));
    // The moving bodies are left out here, so their anchors are named.
    Check(engine, !world.CheckGraph().Any(line => line.Contains("inside out")));
    return world;
}

static World BakedYard(Engine engine)
{
    var scene = Conformance.Scene(engine.Axes);
    var world = new World(engine.Axes, new ShapeCollision(engine.Axes, scene));
    world.AddGraph(Baker.Bake(engine.Axes, scene.Select(part => part.Mesh).ToList()));
    return world;
}

void ConformsAndNamesWhatIsBroken(Engine engine)
{
    using World world = BakedYard(engine);
    Check(engine, Conformance.Check(world).Length == 0);
    using var flipped = new World(engine.Axes, new FloorQueries(-Vector3.Normalize(engine.At(0, 1, 0))));
    Check(engine, Conformance.Check(flipped).Any(line => line.StartsWith("ray-normal", StringComparison.Ordinal)));
}

void ClimbsTheSampleWithNoGarbage(Engine engine)
{
    using World world = Courtyard(engine);
    using var rig = new Rig(engine.Axes, Bytes("mannequin.avatar"));
    Vector3 ahead = engine.Ahead;
    long garbage = 0;
    // The first climb pays for what the runtime sets up once.
    for (int climb = 0; climb < 2; ++climb)
    {
        Character hero = world.Spawn(engine.At(-3, 0, -6.4f), ahead);
        var animator = new RigAnimator(rig, hero);
        int grabs = 0;
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 420; ++i)
        {
            var controls = new Controls { ClimbUp = 1, Buttons = i == 1 ? Buttons.Grab : Buttons.None };
            foreach (ref readonly ClimbEvent happened in hero.Step(controls, Tick))
                if (happened.Name.Is("grab") && !hero.Status.Anchor.IsEmpty) ++grabs;
            animator.Update(Tick);
        }
        garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Check(engine, grabs > 0 && hero.Status.Mode == Mode.Ground && engine.MetresUp(hero.Status.Pose.Position) > 3);
    }
    Check(engine, garbage == 0);
}

void FollowsARoute(Engine engine)
{
    using World world = BakedYard(engine);
    var follower = new RouteFollower(world.Spawn(engine.At(1, 0, 6), engine.Ahead));
    var finder = new RouteFinder(world, new OpenGround(engine));
    Check(engine, finder.TryFind(follower, engine.At(1, 2, -1.5f), out _));
    FollowState state = FollowState.Following;
    for (int i = 0; i < 900 && state == FollowState.Following; ++i)
    {
        state = follower.Steer(Tick, out Controls controls);
        follower.Character.Step(controls, Tick);
    }
    Check(engine, state == FollowState.Arrived && engine.MetresUp(follower.Character.Status.Pose.Position) > 1.9);
    Check(engine, !finder.TryFind(follower, engine.At(0, 40, 0), out Refusal why) && why.ToString() != "");
}

void BakesAndPlansAMove(Engine engine)
{
    using World world = BakedYard(engine);
    Check(engine, world.CheckGraph().Length == 0);
    var plan = new MovePlan(world);
    Check(engine, plan.TryDetect(engine.At(8, 0, 0.7f), engine.Ahead, default, out Move move) && move.Kind.Is("vault"));
    Check(engine, plan.TrySample(move.Duration / 2, out Vector3 feet, out _) && engine.MetresUp(feet) > 0.5);
    using var child = new Profile(world) { ["vault.maxHeight"] = 0.5 };
    Character hero = world.Spawn(engine.At(8, 0, 0.7f), engine.Ahead);
    hero.SetProfile(child);
    Check(engine, !hero.TryDetectMove(out move) || !move.Kind.Is("vault"));
    world.RemoveGraph();
    world.Rebake(engine.At(-4, -1, -4), engine.At(4, 4, 2));
    Check(engine, hero.Attach(engine.At(0, 2, 0)));
}

void RunsOnTheEnginesOwnQueries(Engine engine)
{
    using var world = new World(engine.Axes, new FloorQueries(Vector3.Normalize(engine.At(0, 1, 0))));
    Character hero = world.Spawn(engine.At(0, 1, 0), engine.Ahead);
    for (int i = 0; i < 90; ++i) hero.Step(new Controls { Move = Vector3.Normalize(engine.At(1, 0, 0)) }, Tick);
    Status status = hero.Status;
    Check(engine, status.Mode == Mode.Ground && Vector3.Distance(status.Velocity, engine.At(4, 0, 0)) < 0.1);
    Check(engine, Vector3.Distance(Vector3.Transform(engine.Ahead, status.Pose.Rotation), status.Facing) < 1e-3);
}

void GlidesAndGivesPrompts(Engine engine)
{
    using World world = BakedYard(engine);
    Character hero = world.Spawn(engine.At(0, 30, 6), engine.Ahead);
    hero.Step(new Controls { AirVelocity = engine.At(3, 0, 0), GravityScale = 0, Buttons = Buttons.Glide }, Tick);
    Check(engine, hero.Status.Mode == Mode.Air && Vector3.Distance(hero.Status.Velocity, engine.At(3, 0, 0)) < 0.01);
    using var glider = new Profile(world) { ["abilities.glide.enabled"] = 1 };
    hero.SetProfile(glider);
    hero.Step(new Controls { Buttons = Buttons.Glide }, Tick);
    Check(engine, hero.Status.Mode == Mode.Own && hero.Status.OwnMove.Is("glide"));
    Check(engine, hero.Attach(engine.At(1, 2, 0)));
    var (stick, jump) = (new Prompt[9], new Prompt[9]);
    hero.GetPrompts(stick, jump);
    Check(engine, stick[(int)Direction.Up].Move.Is("mantle") && !jump[(int)Direction.UpLeft].Refusal.Rule.IsEmpty);
    hero.Step(new Controls { ClimbUp = 1, FreeHand = Hand.Left }, Tick);
    Check(engine, hero.Status.Mode == Mode.Anchor);
}

void PutsHandsOnTheLedge(Engine engine)
{
    using World world = BakedYard(engine);
    using var rig = new Rig(engine.Axes, Bytes("mannequin.avatar"));
    Character hero = world.Spawn(engine.At(0, 0, 3), engine.Ahead);
    Check(engine, hero.Attach(engine.At(1, 2, 0)));
    PitonPose[] locals = rig.Joints.Select(joint => joint.Rest).ToArray();
    new RigAnimator(rig, hero).ApplyContacts(locals);
    Vector3 wrist = Vector3.Zero;
    int hand = rig.Joints.ToList().FindIndex(joint => joint.Bone == "leftHand");
    for (int joint = hand; joint >= 0; joint = rig.Joints[joint].Parent) wrist = locals[joint].ToWorld(wrist);
    wrist = hero.Status.Pose.ToWorld(rig.Placement.ToWorld(wrist));
    Check(engine, Vector3.Distance(wrist, hero.Contacts.LeftHand.Pose.Position) < engine.At(0.15f, 0, 0).Length());
}

void KeepsCharactersApart(Engine engine)
{
    using World world = BakedYard(engine);
    Character first = world.Spawn(engine.At(0, 0, 3), engine.Ahead);
    Character second = world.Spawn(engine.At(0, 0, 5), engine.Ahead);
    Span<byte> packet = stackalloc byte[Character.LongestPacket];
    Check(engine, first.Attach(engine.At(1, 2, 0)) && first.Claim());
    Check(engine, second.Unpack(packet[..first.Pack(packet)]) && !second.Claim());
    first.Dispose();
    Check(engine, second.Claim());
}

void PlaysAndRollsBackAMoveOfItsOwn(Engine engine)
{
    using World world = BakedYard(engine);
    world.AddMove(new Jetpack(engine));
    Check(engine, Throws<PitonException>(() => world.AddMove(new Jetpack(engine)), "jetpack"));
    Character hero = world.Spawn(engine.At(0, 0, 6), engine.Ahead);
    Character twin = world.Spawn(engine.At(3, 0, 6), engine.Ahead);
    var held = new Controls { Buttons = Buttons.Own1 };
    for (int i = 0; i < 30; ++i) hero.Step(held, Tick);
    Check(engine, hero.Status.OwnMove.Is("jetpack") && Math.Abs(engine.MetresUp(hero.Status.Pose.Position) - 2) < 0.1);
    Span<byte> packet = stackalloc byte[Character.LongestPacket];
    Check(engine, twin.Unpack(packet[..hero.Pack(packet)]));
    for (int i = 0; i < 35; ++i) twin.Step(held, Tick);
    Check(engine, twin.Status.Mode == Mode.Air && Math.Abs(engine.MetresUp(twin.Status.Pose.Position) - 4) < 0.2);
}

void NamesALevelThatIsInsideOut(Engine engine)
{
    LevelMesh level = engine.ReadStillLevel(Path.Combine(args[0], "collision.glb"));
    Array.Reverse(level.Indices);
    Check(engine, Throws<PitonException>(() => Baker.Bake(engine.Axes, [level]), "inside out"));
    using var world = new World(engine.Axes, new ShapeCollision(engine.Axes, [(level, new() { Pose = PitonPose.Identity })]));
    world.AddGraph(Bytes("courtyard.piton"));
    Check(engine, world.CheckGraph() is [string line] && line.Contains("inside out"));
}

unsafe void OffersTheWholeCInterface(Engine engine)
{
    using World world = BakedYard(engine);
    Character hero = world.Spawn(engine.At(1, 0, 3), engine.Ahead);
    hero.Step(default, Tick);
    var touch = new NTouch { Size = sizeof(NTouch) };
    Check(engine, Native.piton_character_touch(hero.Pointer, 0, ref touch) == 1 && touch.Kind == Native.TouchGround);
    Check(engine, Vector3.Distance(engine.Axes.ToEngine(touch.Point), engine.At(1, 0, 3)) < 0.01);
}

void TurnsFaultsIntoExceptions(Engine engine)
{
    var collision = new ShapeCollision(engine.Axes, Conformance.Scene(engine.Axes));
    var world = new World(engine.Axes, collision);
    Character hero = world.Spawn(engine.At(0, 0, 3), engine.Ahead);
    Check(engine, Throws<PitonException>(() => world.AddGraph(new byte[9])));
    Check(engine, Throws<PitonException>(() => new Profile { ["vault.maxHight"] = 1 }.Dispose(), "maxHight"));
    Check(engine, Throws<PitonException>(
        () => Baker.Bake(engine.Axes, [new() { Name = "Shed", Indices = [0, 1, 2] }]), "Shed"));
    collision.Throws = true;
    Check(engine, Throws<InvalidOperationException>(() => hero.Step(default, Tick), "own fault"));
    world.Dispose();
    Check(engine, Throws<ObjectDisposedException>(() => hero.Step(default, Tick)));
}
