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
            writer.BeginObject();
            writer.Key("jsonrpc");
            writer.Write("2.0");
            // One request is under way at a time, so they can all have one id.
            writer.Key("id");
            writer.Write(1);
            writer.Key("method");
            writer.Write(method);
            writer.Key("params");
            parametersStart = writer.Written.Count;
            return writer;
        }

        /// <summary>Sends the request, whose parameters the caller has written, and returns a reader at the result.</summary>
        public JsonReader Send() => ResultOf(Exchange());

        /// <summary>Sends a request whose parameters are still open, and asks for its reply in binary.</summary>
        public void SendForPositions(PositionBuffer into)
        {
            writer.Key("binary");
            writer.Write(true);
            writer.EndObject();
            var reply = Exchange();
            if (reply[0] == 0) into.Fill(reply);
            else ResultOf(reply);
        }

        /// <summary>The parameters that have been written since <c>Begin</c>.</summary>
        public ReadOnlySpan<byte> Parameters => writer.Written.AsSpan(parametersStart);

        private ArraySegment<byte> Exchange()
        {
            writer.EndObject();
            writer.EndLine();
            return Transport.Exchange(writer.Written);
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
