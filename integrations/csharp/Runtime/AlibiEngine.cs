using System;

namespace Alibi
{
    /// <summary>
    /// The engine, in this process or in another. It holds one world at a time. Each call waits for its answer, and
    /// calls from several threads take turns.
    /// </summary>
    public sealed class AlibiEngine : IDisposable
    {
        private const int Protocol = 1;

        private int port;
        private string token;

        internal Channel Channel { get; }

        /// <summary>The world that was opened last, or null.</summary>
        public RunningWorld World { get; private set; }

        /// <summary>The id of the server's process, if <c>Start</c> began one.</summary>
        public int? ProcessId => (Channel.Transport as ProcessTransport)?.ProcessId;

        private AlibiEngine(Transport transport) => Channel = new Channel { Transport = transport };

        /// <summary>Starts the executable, which is the fastest way to run a world. A path that ends in .cjs is run with Node.</summary>
        public static AlibiEngine Start(string program = "alibi") => new AlibiEngine(new ProcessTransport(program)).Greeted();

        /// <summary>Runs the engine in this process, through the C library.</summary>
        public static AlibiEngine InProcess() => new AlibiEngine(new NativeTransport()).Greeted();

        /// <summary>Connects to <c>alibi serve --listen</c> on this computer. If that has a world open, <c>World</c> is set.</summary>
        public static AlibiEngine Connect(int port, string token) => new AlibiEngine(new SocketTransport(port)) { port = port, token = token }.Greeted();

        /// <summary>Goes on with the same world after the connection that <c>Connect</c> made has dropped.</summary>
        public void Reconnect()
        {
            lock (Channel)
            {
                if (!(Channel.Transport is SocketTransport old))
                    throw new AlibiConnectionException("only a connection that Connect made can be made again; start another engine, and open the last save");
                Channel.Transport = new SocketTransport(port);
                old.Dispose();
                Greet();
            }
        }

        /// <summary>Opens a planning world in place of the present one. If the project has errors or is a map, the present one stays.</summary>
        /// <param name="savedFile">A file that <c>SaveFile</c> wrote, to go on from.</param>
        /// <param name="attach">Lets Alibi Studio attach to the game, which it lists under this name. Leave it out in a release.</param>
        /// <param name="record">Records the run, for <c>SaveRecording</c>.</param>
        public AlibiWorld OpenWorld(ProjectSource project, WorldOptions options = null, string savedFile = null, string attach = null, bool record = false) =>
            (AlibiWorld)Open("planning", project, options ?? new WorldOptions(), savedFile, attach, record);

        /// <summary>Does the same for a crowd, traffic or units.</summary>
        public AlibiSpatialWorld OpenSpatialWorld(ProjectSource project, SpatialOptions options = null, string savedFile = null, string attach = null, bool record = false) =>
            (AlibiSpatialWorld)Open("map", project, options ?? new SpatialOptions(), savedFile, attach, record);

        /// <summary>Returns the errors and warnings of a project, without opening it.</summary>
        public Diagnostic[] Check(ProjectSource project)
        {
            lock (Channel)
            {
                var w = Channel.Begin("check");
                w.BeginObject();
                project.WriteMembers(w);
                w.EndObject();
                return Channel.Send().ReadList(Wire.ReadDiagnostic);
            }
        }

        /// <summary>Calls any method of <c>alibi serve</c> with a JSON object of parameters, and returns its result as JSON.</summary>
        public string Call(string method, string parameters = "{}")
        {
            lock (Channel)
            {
                Channel.Begin(method).WriteJson(parameters);
                return Channel.Send().ReadJson();
            }
        }

        /// <summary>Ends the engine without saving. A server that <c>Connect</c> reached goes on.</summary>
        public void Dispose()
        {
            lock (Channel)
            {
                Channel.Transport?.Dispose();
                Channel.Transport = null;
            }
        }

        private RunningWorld Open(string only, ProjectSource project, Data options, string savedFile, string attach, bool record)
        {
            lock (Channel)
            {
                var w = Channel.Begin("open");
                options.WriteTo(w);
                w.ReopenObject();
                project.WriteMembers(w);
                w.Key("only");
                w.Write(only);
                if (savedFile != null) { w.Key("savedFile"); w.Write(savedFile); }
                if (attach != null) { w.Key("attach"); w.Write(attach); }
                if (record) { w.Key("record"); w.Write(true); }
                w.EndObject();
                var (kind, notes) = ("", Array.Empty<string>());
                var r = Channel.Send();
                for (r.BeginObject(); r.NextKey();)
                {
                    if (r.KeyIs("kind")) kind = r.ReadString();
                    else if (r.KeyIs("notes")) notes = r.ReadList(each => each.ReadString());
                    else r.Skip();
                }
                return World = WorldOf(kind, notes);
            }
        }

        private AlibiEngine Greeted()
        {
            try
            {
                Greet();
                return this;
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        private void Greet()
        {
            var w = Channel.Begin("hello");
            w.BeginObject();
            if (token != null) { w.Key("token"); w.Write(token); }
            w.EndObject();
            var hello = Channel.Send().ReadDictionary(r => r.ReadValue());
            if (hello["protocol"].Number != Protocol) throw new AlibiConnectionException("the engine and this package are of different versions");
            string kind = hello["kind"].Text;
            if (World?.Kind != kind) World = kind == null ? null : WorldOf(kind, Array.Empty<string>());
        }

        private RunningWorld WorldOf(string kind, string[] notes) =>
            kind == "planning" ? new AlibiWorld(this, kind, notes) : (RunningWorld)new AlibiSpatialWorld(this, kind, notes);
    }
}
