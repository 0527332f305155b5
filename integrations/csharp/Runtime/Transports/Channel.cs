using System;

namespace Alibi
{
    /// <summary>Writes requests and reads replies in JSON-RPC. A caller locks it from <c>Begin</c> until the result is read.</summary>
    internal sealed class Channel
    {
        private readonly JsonWriter writer = new JsonWriter();
        private readonly JsonReader reader = new JsonReader();
        private int parametersStart;

        /// <summary>It is null once the engine has been disposed of.</summary>
        public Transport Transport { get; set; }

        /// <summary>Begins a request. The caller writes its parameters, as one object.</summary>
        public JsonWriter Begin(string method)
        {
            if (Transport == null) throw new ObjectDisposedException(nameof(AlibiEngine));
            writer.Reset();
            BeginRequest(method);
            parametersStart = writer.Written.Count;
            return writer;
        }

        /// <summary>Sends the request, whose parameters the caller has written, and returns a reader at the result.</summary>
        public JsonReader Send()
        {
            EndRequest();
            return ResultOf(Transport.Exchange(writer.Written));
        }

        /// <summary>Sends a request whose parameters are still open, and asks for its reply in binary.</summary>
        public void SendForPositions(PositionBuffer into)
        {
            EndBinaryRequest();
            Fill(into, Transport.Exchange(writer.Written));
        }

        /// <summary>Does what <c>Send</c> does, and reads the positions after that request. Both go to a server in one write.</summary>
        public JsonReader SendWithPositions(PositionBuffer into)
        {
            JsonReader result;
            if (Transport is NativeTransport native)
            {
                result = Send();
                native.ReadPositions(into, null);
                return result;
            }
            EndRequest();
            BeginRequest("positions");
            writer.BeginObject();
            EndBinaryRequest();
            var replies = ((StreamTransport)Transport).Exchange(writer.Written, 2);
            int firstLength = Array.IndexOf(replies.Array, (byte)'\n', replies.Offset) + 1 - replies.Offset;
            result = ResultOf(replies.Slice(0, firstLength));
            Fill(into, replies.Slice(firstLength));
            return result;
        }

        /// <summary>The parameters that have been written since <c>Begin</c>.</summary>
        public ReadOnlySpan<byte> Parameters => writer.Written.AsSpan(parametersStart);

        private void BeginRequest(string method)
        {
            writer.BeginObject();
            writer.Key("jsonrpc");
            writer.Write("2.0");
            // Replies come in the order of the requests, so they can all have one id.
            writer.Key("id");
            writer.Write(1);
            writer.Key("method");
            writer.Write(method);
            writer.Key("params");
        }

        private void EndRequest()
        {
            writer.EndObject();
            writer.EndLine();
        }

        private void EndBinaryRequest()
        {
            writer.Key("binary");
            writer.Write(true);
            writer.EndObject();
            EndRequest();
        }

        /// <summary>A reply that is not binary is an error, which is thrown.</summary>
        private void Fill(PositionBuffer into, ArraySegment<byte> reply)
        {
            if (reply[0] == 0) into.Fill(reply);
            else ResultOf(reply);
        }

        private JsonReader ResultOf(ArraySegment<byte> reply)
        {
            reader.Reset(reply);
            for (reader.BeginObject(); reader.NextKey(); reader.Skip())
            {
                if (reader.KeyIs("result")) return reader;
                if (reader.KeyIs("error")) throw ReadError();
            }
            throw new AlibiException("a reply has neither a result nor an error");
        }

        private AlibiException ReadError()
        {
            var (code, message, diagnostics) = (0, "", default(Diagnostic[]));
            for (reader.BeginObject(); reader.NextKey();)
            {
                if (reader.KeyIs("code")) code = reader.ReadInt();
                else if (reader.KeyIs("message")) message = reader.ReadString();
                else if (!reader.KeyIs("data")) reader.Skip();
                else
                {
                    for (reader.BeginObject(); reader.NextKey();)
                    {
                        if (reader.KeyIs("diagnostics")) diagnostics = reader.ReadList(Wire.ReadDiagnostic);
                        else reader.Skip();
                    }
                }
            }
            return AlibiException.Of(code, message, diagnostics);
        }
    }
}
