using System.Diagnostics;
using Alibi;

static class Faults
{
    const string Bread = "docs/examples/bread";

    /// <summary>The type and the message of what a call throws.</summary>
    public static string Of(Action call)
    {
        try
        {
            call();
            return "nothing was thrown";
        }
        catch (Exception error)
        {
            return $"{error.GetType().Name}: {error.Message}";
        }
    }

    /// <summary>The port is that of a relay to a server, which drops the connection when it is asked for <c>counters</c>.</summary>
    public static object Meet(string executable, int port, string token, string savedFile)
    {
        string wrongToken = Of(() => AlibiEngine.Connect(port, "not the token at all"));
        using var connected = AlibiEngine.Connect(port, token);
        var world = connected.OpenWorld(Bread);
        world.Advance(720);
        string dropped = Of(() => world.Counters());
        connected.Reconnect();
        double timeAfterReconnecting = world.Time;
        var positions = new PositionBuffer();
        long frameBytes = Games.BytesOf(() => world.Step(0.001, null, positions));

        using var doomed = AlibiEngine.Start(executable);
        world = doomed.OpenWorld(Bread);
        world.Advance(360);
        world.SaveFile(savedFile);
        using var process = Process.GetProcessById(doomed.ProcessId.Value);
        process.Kill();
        process.WaitForExit();
        string[] killed = { Of(() => world.Advance(1)), Of(() => world.SaveFile(savedFile)) };
        using var next = AlibiEngine.Start(executable);
        double timeOfSave = next.OpenWorld(Bread, savedFile: savedFile).Time;

        string noProgram = Of(() => AlibiEngine.Start(savedFile + ".missing"));
        string noLibrary = Of(() => AlibiEngine.InProcess());
        return new { wrongToken, dropped, timeAfterReconnecting, frameBytes, killed, timeOfSave, noProgram, noLibrary };
    }
}
