using System;
using System.Buffers.Binary;
using System.IO;

namespace Alibi
{
    /// <summary>Speaks to <c>alibi serve</c> over streams. Once they have failed, every call fails in the same way.</summary>
    internal abstract class StreamTransport : Transport
    {
        private byte[] reply = new byte[1 << 16];
        private AlibiConnectionException failure;

        protected Stream Requests { get; set; }

        protected Stream Replies { get; set; }

        /// <summary>Says what has happened when the streams fail, and what the game can do about it.</summary>
        protected abstract string DescribeLoss();

        public override ArraySegment<byte> Exchange(ArraySegment<byte> request)
        {
            if (failure != null) throw new AlibiConnectionException(failure.Message, failure.InnerException);
            try
            {
                Requests.Write(request.Array, request.Offset, request.Count);
                Requests.Flush();
                int length = 0;
                do
                {
                    if (length == reply.Length) Array.Resize(ref reply, 2 * length);
                    int count = Replies.Read(reply, length, reply.Length - length);
                    length += count > 0 ? count : throw new EndOfStreamException();
                } while (!IsWhole(length));
                return new ArraySegment<byte>(reply, 0, length);
            }
            catch (Exception cause) when (cause is IOException || cause is ObjectDisposedException)
            {
                throw failure = new AlibiConnectionException(DescribeLoss(), cause);
            }
        }

        /// <summary>Only one request is under way at a time, so the reply ends where the bytes do.</summary>
        private bool IsWhole(int length) =>
            reply[0] != 0 ? reply[length - 1] == '\n' : length >= 8 && length >= BinaryPrimitives.ReadInt32LittleEndian(reply.AsSpan(4));
    }
}
