using System.Net;
using System.Net.Sockets;

namespace Alibi
{
    /// <summary>Speaks to <c>alibi serve --listen</c> on this computer.</summary>
    internal sealed class SocketTransport : StreamTransport
    {
        /// <summary>It is longer than the server's own limit for a call, so it only catches a server that hangs.</summary>
        private const int ReplyMilliseconds = 150_000;

        private readonly TcpClient client = new TcpClient(AddressFamily.InterNetwork) { NoDelay = true, ReceiveTimeout = ReplyMilliseconds };

        public SocketTransport(int port)
        {
            try
            {
                client.Connect(IPAddress.Loopback, port);
            }
            catch (SocketException cause)
            {
                client.Dispose();
                throw new AlibiConnectionException($"no Alibi server listens on port {port}; start one, and open the last save", cause);
            }
            Requests = Replies = client.GetStream();
        }

        protected override string DescribeLoss() => "the connection to the Alibi server was lost; call Reconnect, or start a server and open the last save";

        public override void Dispose() => client.Dispose();
    }
}
