using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Alibi
{
    /// <summary>Writes JSON on one line, into a buffer that it keeps. It puts in the commas by itself.</summary>
    internal sealed class JsonWriter
    {
        private const string HexDigits = "0123456789abcdef";

        private byte[] bytes = new byte[256];
        private int length;
        private bool needsComma;
        private string latestKey;

        /// <summary>Writes null for NaN. A request must not, since the server would take the parameter as missing.</summary>
        public bool AllowsNaN { get; set; }

        public ArraySegment<byte> Written => new ArraySegment<byte>(bytes, 0, length);

        public void Reset() => (length, needsComma) = (0, false);

        public override string ToString() => Encoding.UTF8.GetString(bytes, 0, length);

        public void BeginObject() => Open('{');

        public void EndObject() => Close('}');

        public void EndLine()
        {
            Put('\n');
            needsComma = false;
        }

        /// <summary>Goes on with the object that was just ended, so that members can be added to it.</summary>
        public void ReopenObject()
        {
            length--;
            needsComma = bytes[length - 1] != '{';
        }

        public void Key(string name)
        {
            Write(name);
            Put(':');
            (needsComma, latestKey) = (false, name);
        }

        public void WriteNull() => WriteWord("null");

        public void Write(bool value) => WriteWord(value ? "true" : "false");

        public void Write(double value)
        {
            if (double.IsNaN(value) && !AllowsNaN) throw new AlibiArgumentException($"{latestKey}: expected a number, and not NaN");
            if (!double.IsFinite(value))
            {
                WriteWord(double.IsNaN(value) ? "null" : value > 0 ? "1e999" : "-1e999");
                return;
            }
            // Every runtime reads 17 digits back as the same number.
            Span<char> digits = stackalloc char[32];
            value.TryFormat(digits, out int count, "G17", CultureInfo.InvariantCulture);
            WriteWord(digits.Slice(0, count));
        }

        public void Write(string text)
        {
            if (text == null)
            {
                WriteNull();
                return;
            }
            Open('"');
            foreach (char each in text)
            {
                if (each == '"' || each == '\\') Put('\\');
                if (each >= ' ' && each <= '~') Put(each);
                else
                {
                    Put('\\');
                    Put('u');
                    for (int shift = 12; shift >= 0; shift -= 4) Put(HexDigits[(each >> shift) & 15]);
                }
            }
            Close('"');
        }

        public void Write(Point point)
        {
            Open('[');
            Write(point.X);
            Write(point.Y);
            Close(']');
        }

        public void Write(JsonValue value)
        {
            if (value.Number is double number) Write(number);
            else if (value.Boolean is bool truth) Write(truth);
            else if (value.Json != null) WriteJson(value.Json);
            else Write(value.Text);
        }

        /// <summary>Writes a value that is JSON already. Its line breaks can only be white space, so they become blanks.</summary>
        public void WriteJson(string json)
        {
            if (needsComma) Put(',');
            foreach (byte each in Encoding.UTF8.GetBytes(json.Trim())) Put(each == '\n' ? ' ' : (char)each);
            needsComma = true;
        }

        public void WriteOrNull<T>(T? value, Action<JsonWriter, T> write) where T : struct
        {
            if (value.HasValue) write(this, value.Value);
            else WriteNull();
        }

        public void WriteList<T>(T[] items, Action<JsonWriter, T> writeItem)
        {
            if (items == null)
            {
                WriteNull();
                return;
            }
            Open('[');
            foreach (T item in items) writeItem(this, item);
            Close(']');
        }

        public void WriteDictionary<T>(Dictionary<string, T> items, Action<JsonWriter, T> writeItem)
        {
            if (items == null)
            {
                WriteNull();
                return;
            }
            BeginObject();
            foreach (var item in items)
            {
                Key(item.Key);
                writeItem(this, item.Value);
            }
            EndObject();
        }

        private void WriteWord(ReadOnlySpan<char> word)
        {
            if (needsComma) Put(',');
            foreach (char each in word) Put(each);
            needsComma = true;
        }

        private void Open(char opener)
        {
            if (needsComma) Put(',');
            Put(opener);
            needsComma = false;
        }

        private void Close(char closer)
        {
            Put(closer);
            needsComma = true;
        }

        private void Put(char value)
        {
            if (length == bytes.Length) Array.Resize(ref bytes, 2 * length);
            bytes[length++] = (byte)value;
        }
    }
}
