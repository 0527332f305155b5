using System;

namespace Alibi
{
    /// <summary>What worlds of every kind share. A world can be used until its engine opens another, or is disposed of.</summary>
    public abstract class RunningWorld
    {
        private readonly AlibiEngine engine;
        private JsonWriter parameters;

        /// <summary>It is <c>planning</c>, <c>crowd</c>, <c>traffic</c> or <c>units</c>.</summary>
        public string Kind { get; }

        /// <summary>What a saved run could not carry over to the project as it now is. It is empty for a new run.</summary>
        public string[] Notes { get; }

        /// <summary>A call locks this until it has read its result.</summary>
        internal Channel Gate => engine.Channel;

        internal RunningWorld(AlibiEngine engine, string kind, string[] notes) => (this.engine, Kind, Notes) = (engine, kind, notes);

        /// <summary>Writes the run to a file, whole or not at all. Pass it as <c>savedFile</c> to go on from here.</summary>
        public void SaveFile(string path) => WriteFile("save", path);

        /// <summary>Writes what <c>record</c> has kept, as a run that Alibi Studio opens.</summary>
        public void SaveRecording(string path) => WriteFile("recording", path);

        /// <summary>Gives the bodies of <c>Frame</c>, without JSON and without allocating. Call it in each frame.</summary>
        /// <param name="map">In a planning world, one of its maps. It may be left out where there is only one.</param>
        public void ReadBodies(PositionBuffer into, MapBounds bounds = null, int? limit = null, bool everyone = false, string map = null)
        {
            lock (Gate)
            {
                var w = BeginCall("frame");
                if (bounds != null) { w.Key("bounds"); Wire.Write(w, bounds); }
                if (limit != null) { w.Key("limit"); w.Write(limit.Value); }
                if (everyone) { w.Key("everyone"); w.Write(true); }
                if (map != null) { w.Key("map"); w.Write(map); }
                if (Gate.Transport is NativeTransport native)
                {
                    w.EndObject();
                    native.ReadBodies(into, Gate.Parameters);
                }
                else Gate.SendForPositions(into);
            }
        }

        internal JsonWriter BeginCall(string method)
        {
            if (engine.World != this) throw new ObjectDisposedException(null, "the engine has opened another world in place of this one");
            parameters = Gate.Begin(method);
            parameters.BeginObject();
            return parameters;
        }

        internal JsonReader EndCall()
        {
            parameters.EndObject();
            return Gate.Send();
        }

        private void WriteFile(string method, string path)
        {
            if (path == null) throw new AlibiArgumentException("path: expected a path");
            lock (Gate)
            {
                var w = BeginCall(method);
                w.Key("file");
                w.Write(path);
                EndCall();
            }
        }
    }
}
