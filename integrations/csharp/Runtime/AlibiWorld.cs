namespace Alibi
{
    /// <summary>A running planning world. Most of its methods are generated, and are in Generated/Calls.cs.</summary>
    public sealed partial class AlibiWorld : RunningWorld
    {
        internal AlibiWorld(AlibiEngine engine, string kind, string[] notes) : base(engine, kind, notes) { }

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
