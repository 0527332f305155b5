using System;

namespace Alibi
{
    /// <summary>A call that was begun, and on which <c>Prepare</c> works. <c>Finish</c> gives its result.</summary>
    public readonly struct WorldTask<T>
    {
        public int Id { get; }

        internal Func<JsonReader, T> ReadResult { get; }

        internal WorldTask(int id, Func<JsonReader, T> readResult) => (Id, ReadResult) = (id, readResult);
    }
}
