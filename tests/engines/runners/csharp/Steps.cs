using System.Collections;
using System.Diagnostics;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Alibi;

/// <summary>
/// Plays the steps that ../../support/route.ts describes. Each goes through the package's typed method, which is found by
/// its name, and what is printed is the typed result written out again.
/// </summary>
static class Steps
{
    static readonly JsonSerializerOptions Options = new()
    {
        IncludeFields = true,
        PropertyNameCaseInsensitive = true,
        Converters = { new PointConverter(), new JsonStringEnumConverter() },
    };

    static readonly PositionBuffer Positions = new();

    public static void Play(AlibiEngine engine, string file)
    {
        foreach (string line in File.ReadLines(file))
        {
            var step = JsonNode.Parse(line);
            try
            {
                Console.WriteLine($"{{\"result\":{JsonOf(Call(engine, (string)step["method"], step["params"].AsObject()))}}}");
            }
            catch (AlibiException error)
            {
                Console.WriteLine(JsonSerializer.Serialize(new { error = new { code = error.Code, message = error.Message } }));
            }
        }
    }

    static object Call(AlibiEngine engine, string method, JsonObject given)
    {
        if (method == "open") return Open(engine, given);
        if (method == "frames") return Frames((AlibiWorld)engine.World, given);
        if (method == "positions") return ReadPositions((AlibiWorld)engine.World, (string)given["site"]);
        if (method == "save" && given.ContainsKey("file"))
        {
            engine.World.SaveFile((string)given["file"]);
            return null;
        }
        var type = engine.World.GetType();
        string name = char.ToUpperInvariant(method[0]) + method[1..];
        var typed = type.GetMethod(name) ?? type.GetProperty(name).GetMethod;
        object[] values = typed.GetParameters().Select(each => given[each.Name]?.Deserialize(each.ParameterType, Options)).ToArray();
        return typed.Invoke(engine.World, BindingFlags.DoNotWrapExceptions, null, values, null);
    }

    static object Open(AlibiEngine engine, JsonObject given)
    {
        var (path, savedFile) = ((string)given["path"], (string)given["savedFile"]);
        if (File.ReadAllText($"{path}/alibi.json").Contains("\"planning\""))
        {
            var world = engine.OpenWorld(path, given.Deserialize<WorldOptions>(Options), savedFile);
            return new { kind = world.Kind, time = world.Time, notes = world.Notes };
        }
        var map = engine.OpenSpatialWorld(path, given.Deserialize<SpatialOptions>(Options), savedFile);
        return new { kind = map.Kind, time = map.Time, notes = map.Notes };
    }

    static object Frames(AlibiWorld world, JsonObject given)
    {
        var (count, seconds, x, y) = ((int)given["count"], (double)given["seconds"], (double)given["x"], (double)given["y"]);
        var observer = new Observer { Range = (double)given["range"] };
        var clock = Stopwatch.StartNew();
        int events = 0;
        for (int frame = 0; frame < count; frame++)
        {
            observer.At = new Point(x + frame / 32.0, y);
            events += world.Step(seconds, observer, Positions).Length;
        }
        return new { milliseconds = clock.Elapsed.TotalMilliseconds, events };
    }

    static Positions ReadPositions(AlibiWorld world, string site)
    {
        var p = Positions;
        world.ReadPositions(p, site);
        return new Positions { X = p.X.ToArray(), Y = p.Y.ToArray(), Heading = p.Heading.ToArray(), Level = p.Level.ToArray(), Revision = p.Revision };
    }

    static string JsonOf(object value) => value switch
    {
        Data or Alibi.JsonValue => value.ToString(),
        Array items => $"[{string.Join(",", items.Cast<object>().Select(JsonOf))}]",
        IDictionary items => $"{{{string.Join(",", items.Keys.Cast<string>().Select(key => $"{JsonOf(key)}:{JsonOf(items[key])}"))}}}",
        _ => JsonSerializer.Serialize(value),
    };

    class PointConverter : JsonConverter<Point>
    {
        public override Point Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
        {
            var pair = JsonSerializer.Deserialize<double[]>(ref reader);
            return new Point(pair[0], pair[1]);
        }

        public override void Write(Utf8JsonWriter writer, Point value, JsonSerializerOptions options) => throw new NotSupportedException();
    }
}
