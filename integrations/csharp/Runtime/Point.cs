using System;

namespace Alibi
{
    /// <summary>Metres on the ground. In Unity and Godot, X and Y are usually the scene's x and z.</summary>
    public readonly struct Point
    {
        public double X { get; }

        public double Y { get; }

        public Point(double x, double y) => (X, Y) = (x, y);

        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}]");
    }
}
