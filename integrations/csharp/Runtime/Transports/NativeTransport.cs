using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Alibi
{
    /// <summary>Calls the C library, whose header is integrations/c/alibi.h.</summary>
    internal sealed class NativeTransport : Transport
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "alibi";
#endif
        private const int AbiVersion = 1, TooShort = 100;

        private IntPtr engine;
        private byte[] reply = new byte[1 << 12];
        private byte[] text = new byte[256];

        public NativeTransport()
        {
            try
            {
                if (alibi_abi_version() != AbiVersion) throw new AlibiConnectionException("the C library and this package are of different versions");
            }
            catch (Exception cause) when (cause is DllNotFoundException || cause is EntryPointNotFoundException || cause is BadImageFormatException)
            {
                throw new AlibiConnectionException("the C library \"alibi\" could not be loaded; put it next to the game, or among Unity's plug-ins", cause);
            }
            engine = alibi_create();
            if (engine == IntPtr.Zero) throw new AlibiConnectionException("the system has no memory or no thread left for an engine");
        }

        ~NativeTransport() => Destroy();

        public override ArraySegment<byte> Exchange(ArraySegment<byte> request)
        {
            int status = alibi_call(engine, ref request.Array[request.Offset], (UIntPtr)request.Count, out IntPtr answer, out UIntPtr size);
            int length = (int)size;
            if (length == 0) throw Failure(status);
            if (length > reply.Length) reply = new byte[2 * length];
            Marshal.Copy(answer, reply, 0, length);
            GC.KeepAlive(this);
            return new ArraySegment<byte>(reply, 0, length);
        }

        public void ReadPositions(PositionBuffer into, string site)
        {
            int status, count, revision;
            do
            {
                status = alibi_positions(engine, Terminated(site), into.Capacity, ref into.Start(PositionBuffer.XAt), ref into.Start(PositionBuffer.YAt),
                    ref into.Start(PositionBuffer.HeadingAt), ref into.Start(PositionBuffer.LevelAt), out count, out revision);
            } while (HasGrown(into, status, count));
            into.SetFilled(count, revision, isOfMap: false);
        }

        public void ReadBodies(PositionBuffer into, ReadOnlySpan<byte> parameters)
        {
            parameters.CopyTo(Blank(parameters.Length));
            int status, count;
            do
            {
                status = alibi_bodies(engine, text, into.Capacity, ref into.Start(PositionBuffer.IdsAt), ref into.Start(PositionBuffer.XAt),
                    ref into.Start(PositionBuffer.YAt), ref into.Start(PositionBuffer.HeadingAt), ref into.Start(PositionBuffer.LookAt),
                    ref into.Start(PositionBuffer.LevelAt), ref into.Start(PositionBuffer.MembersAt), out count);
            } while (HasGrown(into, status, count));
            into.SetFilled(count, 0, isOfMap: true);
        }

        public override void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
        }

        private void Destroy()
        {
            if (engine != IntPtr.Zero) alibi_destroy(engine);
            engine = IntPtr.Zero;
        }

        private bool HasGrown(PositionBuffer buffer, int status, int count)
        {
            if (status == 0) return false;
            if (status != TooShort) throw Failure(status);
            buffer.Reserve(count);
            return true;
        }

        private AlibiException Failure(int status) => AlibiException.Of(status, Marshal.PtrToStringUTF8(alibi_error(engine)));

        private byte[] Terminated(string value)
        {
            if (value == null) return null;
            Encoding.UTF8.GetBytes(value, 0, value.Length, Blank(Encoding.UTF8.GetByteCount(value)), 0);
            return text;
        }

        /// <summary>Returns the buffer for a C string, with a zero after so many bytes.</summary>
        private byte[] Blank(int length)
        {
            if (length >= text.Length) text = new byte[2 * length];
            text[length] = 0;
            return text;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int alibi_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr alibi_create();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void alibi_destroy(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr alibi_error(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int alibi_call(IntPtr engine, ref byte request, UIntPtr length, out IntPtr reply, out UIntPtr replyLength);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int alibi_positions(IntPtr engine, byte[] site, int capacity, ref byte x, ref byte y, ref byte heading,
            ref byte level, out int count, out int revision);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int alibi_bodies(IntPtr engine, byte[] parameters, int capacity, ref byte ids, ref byte x, ref byte y,
            ref byte heading, ref byte look, ref byte level, ref byte members, out int count);
    }
}
