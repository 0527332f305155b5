namespace Alibi
{
    /// <summary>A running crowd, traffic or units world. Most of its methods are generated, and are in Generated/Calls.cs.</summary>
    public sealed partial class AlibiSpatialWorld : RunningWorld
    {
        internal AlibiSpatialWorld(AlibiEngine engine, string kind, string[] notes) : base(engine, kind, notes) { }

        /// <summary>Gives the bodies of <c>Frame</c>, without JSON and without allocating. Call it in each frame.</summary>
        public void ReadBodies(PositionBuffer into, MapBounds bounds = null, int? limit = null, bool everyone = false)
        {
            lock (Gate)
            {
                var w = BeginCall("frame");
                if (bounds != null) { w.Key("bounds"); Wire.Write(w, bounds); }
                if (limit != null) { w.Key("limit"); w.Write(limit.Value); }
                if (everyone) { w.Key("everyone"); w.Write(true); }
                if (Gate.Transport is NativeTransport native)
                {
                    w.EndObject();
                    native.ReadBodies(into, Gate.Parameters);
                }
                else Gate.SendForPositions(into);
            }
        }
    }
}
