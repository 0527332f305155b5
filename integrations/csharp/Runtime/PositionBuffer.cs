using System;
using System.Buffers.Binary;
using System.Runtime.InteropServices;

namespace Alibi
{
    /// <summary>
    /// Where all agents or bodies are. Keep one, and have it filled in each frame: it allocates only when it must grow.
    /// Entry <c>i</c> of each span is about the same agent. The spans last until the buffer is filled again.
    /// </summary>
    public sealed class PositionBuffer
    {
        // The columns lie one after the other, each with room for `Capacity` entries. These are their offsets per entry.
        internal const int XAt = 0, YAt = 4, HeadingAt = 8, IdsAt = 12, MembersAt = 16, LevelAt = 20, LookAt = 21;
        private const int EntryBytes = 22, HeaderBytes = 32, HasIds = 1, HasMembers = 2;

        private byte[] bytes = new byte[EntryBytes * 64];
        private int bodyCount;

        public int Count { get; private set; }

        /// <summary>It changes when the list that <c>Roster</c> gives does. On a map it is 0.</summary>
        public int Revision { get; private set; }

        /// <summary>Metres. Both X and Y are NaN for an agent who is not in the world.</summary>
        public ReadOnlySpan<float> X => Column<float>(XAt, 4 * Count);

        public ReadOnlySpan<float> Y => Column<float>(YAt, 4 * Count);

        /// <summary>Radians from the x axis toward the y axis.</summary>
        public ReadOnlySpan<float> Heading => Column<float>(HeadingAt, 4 * Count);

        /// <summary>The level at which each runs, from 1. It is 0 for an agent who is not in the world.</summary>
        public ReadOnlySpan<byte> Level => Column<byte>(LevelAt, Count);

        /// <summary>On a map, the number of each body. In a planning world this is empty, as are the next two.</summary>
        public ReadOnlySpan<uint> Ids => Column<uint>(IdsAt, 4 * bodyCount);

        /// <summary>How many people each body stands for.</summary>
        public ReadOnlySpan<uint> Members => Column<uint>(MembersAt, 4 * bodyCount);

        /// <summary>An index into the layout's looks.</summary>
        public ReadOnlySpan<byte> Look => Column<byte>(LookAt, bodyCount);

        internal int Capacity => bytes.Length / EntryBytes;

        internal ref byte Start(int column) => ref bytes[column * Capacity];

        internal void Reserve(int count)
        {
            if (count > Capacity) bytes = new byte[EntryBytes * (count + count / 2)];
        }

        internal void SetFilled(int count, int revision, bool isOfMap) => (Count, Revision, bodyCount) = (count, revision, isOfMap ? count : 0);

        /// <summary>Takes over a binary reply, whose layout is in docs/reference/protocol.md.</summary>
        internal void Fill(ReadOnlySpan<byte> reply)
        {
            int count = BinaryPrimitives.ReadInt32LittleEndian(reply.Slice(12));
            int flags = BinaryPrimitives.ReadInt32LittleEndian(reply.Slice(28));
            Reserve(count);
            SetFilled(count, BinaryPrimitives.ReadInt32LittleEndian(reply.Slice(24)), (flags & HasIds) != 0);
            var rest = reply.Slice(HeaderBytes);
            Take(ref rest, XAt, 4 * count);
            Take(ref rest, YAt, 4 * count);
            Take(ref rest, HeadingAt, 4 * count);
            Take(ref rest, IdsAt, 4 * bodyCount);
            if ((flags & HasMembers) != 0) Take(ref rest, MembersAt, 4 * count);
            else Column<uint>(MembersAt, 4 * bodyCount).Fill(1);
            Take(ref rest, LevelAt, count);
            Take(ref rest, LookAt, bodyCount);
        }

        private void Take(ref ReadOnlySpan<byte> rest, int column, int size)
        {
            rest.Slice(0, size).CopyTo(Column<byte>(column, size));
            rest = rest.Slice(size);
        }

        private Span<T> Column<T>(int column, int size) where T : struct => MemoryMarshal.Cast<byte, T>(bytes.AsSpan(column * Capacity, size));
    }
}
