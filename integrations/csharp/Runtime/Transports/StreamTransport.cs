using System;
using System.Buffers.Binary;
using System.IO;

namespace Alibi
{
    /// <summary>Speaks to <c>alibi serve</c> over streams. Once they have failed, every call fails in the same way.</summary>
    internal abstract class StreamTransport : Transport
    {
        private byte[] reply = new byte[1 << 16];
        private int length;
        private AlibiConnectionException failure;

        protected Stream Requests { get; set; }

        protected Stream Replies { get; set; }

        /// <summary>Says what has happened when the streams fail, and what the game can do about it.</summary>
        protected abstract string DescribeLoss();

        public override ArraySegment<byte> Exchange(ArraySegment<byte> request) => Exchange(request, 1);

        /// <summary>Sends so many lines in one write, and gives their replies one after the other.</summary>
        public ArraySegment<byte> Exchange(ArraySegment<byte> request, int lines)
        {
            if (failure != null) throw new AlibiConnectionException(failure.Message, failure.InnerException);
            try
            {
                Requests.Write(request.Array, request.Offset, request.Count);
                Requests.Flush();
                length = 0;
                for (int start = 0; lines > 0; lines--) start = ReadReplyAt(start);
                return new ArraySegment<byte>(reply, 0, length);
            }
            catch (Exception cause) when (cause is IOException || cause is ObjectDisposedException)
            {
                throw failure = new AlibiConnectionException(DescribeLoss(), cause);
            }
        }

        /// <summary>Reads on until the reply that begins there is whole, and returns where it ends.</summary>
        private int ReadReplyAt(int start)
        {
            ReadUpTo(start + 1);
            if (reply[start] == 0)
            {
                ReadUpTo(start + 8);
                int end = start + BinaryPrimitives.ReadInt32LittleEndian(reply.AsSpan(start + 4));
                ReadUpTo(end);
                return end;
            }
            while (true)
            {
                int feed = Array.IndexOf(reply, (byte)'\n', start, length - start);
                if (feed >= 0) return feed + 1;
                start = length;
                ReadUpTo(length + 1);
            }
        }

        private void ReadUpTo(int end)
        {
            while (length < end)
            {
                if (length == reply.Length) Array.Resize(ref reply, 2 * length);
                int count = Replies.Read(reply, length, reply.Length - length);
                length += count > 0 ? count : throw new EndOfStreamException();
            }
        }
    }
}
