namespace Alibi
{
    /// <summary>A running planning world. Most of its methods are generated, and are in Generated/Calls.cs.</summary>
    public sealed partial class AlibiWorld : RunningWorld
    {
        internal AlibiWorld(AlibiEngine engine, string kind, string[] notes) : base(engine, kind, notes) { }

        /// <summary>
        /// One frame in one round trip: <c>Observe</c> unless the observer is null, <c>Prepare</c> if it has time,
        /// <c>Advance</c> and <c>ReadPositions</c>. A frame without events allocates nothing.
        /// </summary>
        public WorldEvent[] Step(double seconds, Observer observer, PositionBuffer into, double prepareMilliseconds = 0)
        {
            lock (Gate)
            {
                var w = BeginCall("step");
                w.Key("seconds");
                w.Write(seconds);
                if (prepareMilliseconds > 0) { w.Key("prepare"); w.Write(prepareMilliseconds); }
                if (observer != null)
                {
                    w.Key("observe");
                    w.BeginObject();
                    w.Key("observer");
                    Wire.Write(w, observer);
                    w.EndObject();
                }
                w.EndObject();
                return Gate.SendWithPositions(into).ReadList(r => Wire.ReadWorldEvent(r));
            }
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
