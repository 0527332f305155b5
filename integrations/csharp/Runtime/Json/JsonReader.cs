using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Alibi
{
    /// <summary>Reads JSON from UTF-8, value by value. It allocates only the strings and collections that it returns.</summary>
    internal sealed class JsonReader
    {
        private byte[] bytes;
        private int position, end, keyStart, keyEnd;

        public void Reset(ArraySegment<byte> text) => (bytes, position, end) = (text.Array, text.Offset, text.Offset + text.Count);

        public bool IsAtString => Peek() == '"';

        public void BeginObject() => Expect('{');

        /// <summary>Moves on to the value of the next member. At the end of the object it returns false.</summary>
        public bool NextKey()
        {
            if (!NextItem('}')) return false;
            (keyStart, keyEnd) = SkipString();
            Expect(':');
            return true;
        }

        /// <summary>Compares the latest key with an ASCII name.</summary>
        public bool KeyIs(string name)
        {
            if (keyEnd - keyStart != name.Length) return false;
            for (int i = 0; i < name.Length; i++)
                if (bytes[keyStart + i] != name[i]) return false;
            return true;
        }

        /// <summary>Returns a text member of the object ahead, or null, and stays before that object.</summary>
        public string PeekString(string key)
        {
            int start = position;
            string found = null;
            for (BeginObject(); found == null && NextKey();)
            {
                if (KeyIs(key)) found = ReadString();
                else Skip();
            }
            position = start;
            return found;
        }

        /// <summary>Passes over a null, and tells whether there was one.</summary>
        public bool ReadNull()
        {
            if (Peek() != 'n') return false;
            SkipWord();
            return true;
        }

        public bool ReadBool() => bytes[SkipWord()] == 't';

        /// <summary>JSON has no NaN, so the server writes null for it.</summary>
        public double ReadDouble()
        {
            if (ReadNull()) return double.NaN;
            int start = SkipWord();
            Span<char> digits = stackalloc char[Math.Min(position - start, 64)];
            for (int i = 0; i < digits.Length; i++) digits[i] = (char)bytes[start + i];
            return double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out double value) ? value : throw Malformed();
        }

        public int ReadInt() => unchecked((int)(long)ReadDouble());

        public string ReadString()
        {
            if (ReadNull()) return null;
            var (start, stop) = SkipString();
            return Decode(start, stop);
        }

        public Point ReadPoint()
        {
            Expect('[');
            double x = ReadDouble();
            Expect(',');
            double y = ReadDouble();
            Expect(']');
            return new Point(x, y);
        }

        public JsonValue ReadValue()
        {
            byte first = Peek();
            if (ReadNull()) return default;
            if (first == '"') return ReadString();
            if (first == 't' || first == 'f') return ReadBool();
            if (first != '[' && first != '{') return ReadDouble();
            return JsonValue.FromJson(ReadJson());
        }

        /// <summary>Returns the next value as it is written.</summary>
        public string ReadJson()
        {
            Peek();
            int start = position;
            Skip();
            return Encoding.UTF8.GetString(bytes, start, position - start);
        }

        public T[] ReadList<T>(Func<JsonReader, T> readItem)
        {
            List<T> items = null;
            for (Expect('['); NextItem(']');) (items ??= new List<T>()).Add(readItem(this));
            return items == null ? Array.Empty<T>() : items.ToArray();
        }

        public Dictionary<string, T> ReadDictionary<T>(Func<JsonReader, T> readItem)
        {
            var items = new Dictionary<string, T>();
            for (BeginObject(); NextKey();) items[Decode(keyStart, keyEnd)] = readItem(this);
            return items;
        }

        public void Skip()
        {
            int depth = 0;
            do
            {
                byte next = Peek();
                if (next == '"') SkipString();
                else if (next == '[' || next == '{') (depth, position) = (depth + 1, position + 1);
                else if (next == ']' || next == '}') (depth, position) = (depth - 1, position + 1);
                else if (next == ',' || next == ':') position++;
                else SkipWord();
            } while (depth > 0);
        }

        private bool NextItem(char closer)
        {
            byte next = Peek();
            if (next == closer || next == ',') position++;
            return next != closer;
        }

        private byte Peek()
        {
            while (position < end && bytes[position] <= ' ') position++;
            return position < end ? bytes[position] : throw Malformed();
        }

        private void Expect(char wanted)
        {
            if (Peek() != wanted) throw Malformed();
            position++;
        }

        /// <summary>Passes over a number, true, false or null, and returns where it began.</summary>
        private int SkipWord()
        {
            Peek();
            int start = position;
            while (position < end && bytes[position] > ' ' && bytes[position] != ',' && bytes[position] != ']' && bytes[position] != '}') position++;
            return position > start ? start : throw Malformed();
        }

        private (int start, int stop) SkipString()
        {
            Expect('"');
            int start = position;
            while (position < end && bytes[position] != '"') position += bytes[position] == '\\' ? 2 : 1;
            return position < end ? (start, position++) : throw Malformed();
        }

        private string Decode(int start, int stop)
        {
            string written = Encoding.UTF8.GetString(bytes, start, stop - start);
            if (written.IndexOf('\\') < 0) return written;
            var text = new StringBuilder(written.Length);
            for (int i = 0; i < written.Length; i++)
            {
                if (written[i] != '\\') text.Append(written[i]);
                else if (written[++i] != 'u') text.Append(written[i] switch { 'n' => '\n', 't' => '\t', 'r' => '\r', 'b' => '\b', 'f' => '\f', char other => other });
                else
                {
                    text.Append((char)int.Parse(written.AsSpan(i + 1, 4), NumberStyles.HexNumber, CultureInfo.InvariantCulture));
                    i += 4;
                }
            }
            return text.ToString();
        }

        private static AlibiException Malformed() =>
            new AlibiException("a reply does not have the expected form; the engine and this package may be of different versions");
    }
}
