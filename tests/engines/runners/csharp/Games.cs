using System.Reflection;
using Alibi;
using DryGulch;
using Odd = WorldSystem;

/// <summary>Small games that use the package as its guide does. Each returns what it saw, for the test to judge.</summary>
static class Games
{
    const string Gulch = "resources/examples/dry-gulch";

    public static object Play(Func<AlibiEngine> start)
    {
        using var engine = start();
        var files = Directory.GetFiles(Gulch).ToDictionary(Path.GetFileName, File.ReadAllBytes);
        var world = engine.OpenWorld(ProjectSource.FromFiles(files), new WorldOptions { Seed = 7 });
        world.Observe(new Observer { At = new Point(0, 0), Range = 200 });
        world.Watch(Facts.At(Objects.Hero, Objects.SouthStreet));
        world.Perform(Actions.Walk(Objects.Hero, Objects.Depot, Objects.SouthStreet));
        var events = world.Advance(300);
        var task = world.BeginTestimony(Objects.Abe);
        var seen = world.Finish(task).OfType<SeenDeed>().First(each => each.Kind == SightingKind.Saw);
        var buffer = new PositionBuffer();
        long positionBytes = BytesOf(() => world.ReadPositions(buffer)) + BytesOf(() => world.ReadPositions(buffer, "Dry Gulch"));
        var observer = new Observer { At = new Point(0.1, 0.2), Range = 200 };
        long frameBytes = BytesOf(() => world.Step(0.001, observer, buffer, prepareMilliseconds: 0.1));
        var planning = new
        {
            watched = events.OfType<WatchEvent>().Select(each => $"{each.Condition} {each.Holds}"),
            witnesses = world.Witnesses(seen).Select(each => each.Agent),
            money = world.Facts()[Numbers.Money(Objects.Hero)].Number,
            agents = buffer.Count,
            positionsAgree = buffer.X.SequenceEqual(world.Positions().X),
            positionBytes,
            frameBytes,
            wrongSite = Faults.Of(() => world.ReadPositions(buffer, "Nowhere")),
            notANumber = Faults.Of(() => world.Advance(double.NaN)),
            wrongObserver = Faults.Of(() => world.Step(1, new Observer { Range = 5 }, buffer)),
            brokenProject = Faults.Of(() => engine.OpenWorld("tests/engines/broken-project")),
            wrongKind = Faults.Of(() => engine.OpenWorld("resources/templates/units")),
            diagnostics = engine.Check("tests/engines/broken-project").Select(each => $"{each.File} {each.Severity}"),
            time = Math.Floor(world.Time),
        };

        var map = engine.OpenSpatialWorld("docs/examples/market/streets");
        map.Observe(Observer.Path);
        map.Advance(3);
        long bodyBytes = BytesOf(() => map.ReadBodies(buffer, limit: 500));
        var bodies = map.Frame().Bodies;
        bool bodiesAgree = buffer.Ids.SequenceEqual(bodies.Ids) && buffer.Y.SequenceEqual(bodies.Y) && buffer.Look.SequenceEqual(bodies.Look)
            && buffer.Level.SequenceEqual(bodies.Level) && buffer.Members.SequenceEqual(bodies.Members ?? bodies.Ids.Select(_ => 1u).ToArray());
        var layout = map.Layout();
        var overlays = map.Frame(layers: layout.Layers.Select(each => each.Id).ToArray()).Overlays;
        var market = engine.OpenWorld("docs/examples/market");
        var extras = new PositionBuffer();
        market.Step(1, null, buffer);
        market.ReadBodies(extras, map: market.Maps()[0].Name);
        return new
        {
            planning,
            extrasAgree = extras.Count > 0 && extras.Ids.SequenceEqual(market.Frame().Bodies.Ids),
            map = new { bodies = bodies.Ids.Length, bodiesAgree, bodyBytes, shape = layout.Looks[0].Shape.ToString(), overlaysAreTyped = overlays.All(each => each.GetType() != typeof(Overlay)) },
            replacedWorld = Faults.Of(() => world.Advance(1)),
        };
    }

    public static object UseBindings(Func<AlibiEngine> start)
    {
        using var engine = start();
        var world = engine.OpenWorld("tests/fixtures/odd-names");
        string site = world.Sites()[2].Name;
        world.Perform(Odd.Actions.Return(Odd.Objects.Class, Odd.Objects.Hall, Odd.Objects.Čajovna), site);
        world.Set(Odd.Facts.Likes(Odd.Objects.OBrien, Odd.Objects.U1F431) & Odd.Numbers.Money(Odd.Objects.Class).Increase(1e-7), site);
        var question = Odd.Facts.At(Odd.Types.Person.Variable("who"), Odd.Objects.Čajovna) & !Odd.Facts.Facts_();
        return new
        {
            facts = world.Facts(site).ToDictionary(each => each.Key, each => each.Value.ToString()),
            who = world.Ask(question, site).Select(each => each.Objects["?who"]),
            resident = new Odd.Types.Person(world.Agent(Odd.Objects.Class.At(site)).Name).Name,
            sites = typeof(Odd.Sites).GetFields().Select(each => each.GetValue(null)),
            injection = Faults.Of(() => new Odd.Types.Person("ann) (rich ann")),
        };
    }

    /// <summary>Calls the behaviour's methods as Unity would. UnityEngine.cs stands in for Unity.</summary>
    public static object RunBehaviour(string executable)
    {
        var runner = new AlibiRunner { project = Gulch, server = executable, observer = new UnityEngine.Transform(), timeScale = 60 };
        void Send(string message) => typeof(AlibiRunner).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(runner, null);
        int turns = 0;
        runner.Happened += each => turns += each is TurnEvent ? 1 : 0;
        Send("Awake");
        for (int frame = 0; frame < 40; frame++) Send("Update");
        var seen = new { turns, time = runner.World.Time, agents = runner.Positions.Count };
        Send("OnDestroy");
        return seen;
    }

    /// <summary>What twenty calls allocate, after a few that may grow buffers.</summary>
    public static long BytesOf(Action call)
    {
        for (int i = 0; i < 5; i++) call();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 20; i++) call();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
