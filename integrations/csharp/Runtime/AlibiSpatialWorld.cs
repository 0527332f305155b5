namespace Alibi
{
    /// <summary>A running crowd, traffic or units world. Most of its methods are generated, and are in Generated/Calls.cs.</summary>
    public sealed partial class AlibiSpatialWorld : RunningWorld
    {
        internal AlibiSpatialWorld(AlibiEngine engine, string kind, string[] notes) : base(engine, kind, notes) { }
    }
}
