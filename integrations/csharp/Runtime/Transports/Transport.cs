using System;

namespace Alibi
{
    /// <summary>Carries requests to an engine and brings back its replies.</summary>
    internal abstract class Transport : IDisposable
    {
        /// <summary>Sends one line, and waits for the reply. Its bytes last until the next call.</summary>
        public abstract ArraySegment<byte> Exchange(ArraySegment<byte> request);

        public abstract void Dispose();
    }
}
