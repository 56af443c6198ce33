// The job of tests/benchmarks/host_baseline.cpp, through the binding.
using System.Diagnostics;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Piton.Tests;

internal static class Timing
{
    private const int Steps = 45000;

    public static int Run(string folder)
    {
        Vector3[] corners = [.. MemoryMarshal.Cast<byte, Vector3>(File.ReadAllBytes(Path.Combine(folder, "corners")))];
        var level = new LevelMesh { Vertices = corners, Indices = [.. Enumerable.Range(0, corners.Length)] };
        byte[] cooked = [];
        double bake = BestSeconds(() => cooked = Baker.Bake(Axes.Gltf, [level]));
        var collision = new ShapeCollision(Axes.Gltf, [(level, new() { Pose = PitonPose.Identity })]);
        using var world = new World(Axes.Gltf, collision);
        world.AddGraph(cooked);
        Character start = world.Spawn(new Vector3(3.4f, 3.1f, 3), -Vector3.UnitZ);
        Character hero = world.Spawn(default, -Vector3.UnitZ);
        double onFoot = BestSeconds(() =>
        {
            for (int frame = 0; frame < Steps; ++frame)
            {
                if (frame % 90 == 0) hero.CopyFrom(start);
                (float sine, float cosine) = MathF.SinCos(frame % 90 * MathF.Tau / 90);
                hero.Step(new Controls { Move = new Vector3(-sine, 0, -cosine) }, 1.0 / 60);
            }
        });
        hero.Attach(new Vector3(2.5f, 3, 6));
        double attached = BestSeconds(() =>
        {
            for (int frame = 0; frame < Steps; ++frame)
                hero.Step(new Controls { ClimbRight = frame / 60 % 2 == 1 ? -1 : 1 }, 1.0 / 60);
        });
        Console.WriteLine($"C# {bake} {onFoot} {attached}");
        return hero.Status.Mode == Mode.Anchor ? 0 : 1;
    }

    private static double BestSeconds(Action work) => Enumerable.Range(0, 5).Min(_ =>
    {
        var watch = Stopwatch.StartNew();
        work();
        return watch.Elapsed.TotalSeconds;
    });
}
