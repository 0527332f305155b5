using System.Text.Json;
using Alibi;

// The first argument names what to do, and the second is the executable, or "library" for the C library.
AlibiEngine Start() => args[1] == "library" ? AlibiEngine.InProcess() : AlibiEngine.Start(args[1]);

if (args[0] == "steps")
{
    using var engine = Start();
    Steps.Play(engine, args[2]);
    return;
}
Console.WriteLine(JsonSerializer.Serialize(args[0] switch
{
    "game" => Games.Play(Start),
    "bindings" => Games.UseBindings(Start),
    "unity" => Games.RunBehaviour(args[1]),
    "faults" => Faults.Meet(args[1], int.Parse(args[2]), args[3], args[4]),
    _ => throw new ArgumentException(args[0]),
}));
