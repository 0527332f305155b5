namespace Alibi
{
    /// <summary>A running planning world. Most of its methods are generated, and are in Generated/Calls.cs.</summary>
    public sealed partial class AlibiWorld : RunningWorld
    {
        internal AlibiWorld(AlibiEngine engine, string kind, string[] notes) : base(engine, kind, notes) { }

        /// <summary>
        /// One frame: <c>Observe</c> unless the observer is null, <c>Advance</c>, <c>Prepare</c> if it has time, and
        /// <c>ReadPositions</c>. A frame without events allocates nothing.
        /// </summary>
        public WorldEvent[] Step(double seconds, Observer observer, PositionBuffer into, double prepareMilliseconds = 0)
        {
            if (observer != null) Observe(observer);
            WorldEvent[] events = Advance(seconds);
            if (prepareMilliseconds > 0) Prepare(prepareMilliseconds);
            ReadPositions(into);
            return events;
        }

        /// <summary>Does what <c>Positions</c> does, without JSON and without allocating. Call it in each frame.</summary>
        public void ReadPositions(PositionBuffer into, string site = null)
        {
            lock (Gate)
            {
                var w = BeginCall("positions");
                if (site != null) { w.Key("site"); w.Write(site); }
                if (Gate.Transport is NativeTransport native) native.ReadPositions(into, site);
                else Gate.SendForPositions(into);
            }
        }

        /// <summary>Takes over an edited project without a restart, and gives notes that name every difference.</summary>
        public string[] Reload(ProjectSource project)
        {
            lock (Gate)
            {
                project.WriteMembers(BeginCall("reload"));
                return EndCall().ReadList(r => r.ReadString());
            }
        }
    }
}
