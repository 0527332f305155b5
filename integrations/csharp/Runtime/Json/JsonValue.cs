namespace Alibi
{
    /// <summary>A value whose type varies, such as that of a fact. At most one of its properties is set.</summary>
    public readonly struct JsonValue
    {
        public bool? Boolean { get; }

        public double? Number { get; }

        public string Text { get; }

        /// <summary>A list or an object, as JSON.</summary>
        public string Json { get; }

        public bool IsNull => Boolean == null && Number == null && Text == null && Json == null;

        private JsonValue(bool? boolean, double? number, string text, string json) => (Boolean, Number, Text, Json) = (boolean, number, text, json);

        public static JsonValue FromJson(string json) => new JsonValue(null, null, null, json);

        public static implicit operator JsonValue(bool value) => new JsonValue(value, null, null, null);

        public static implicit operator JsonValue(double value) => new JsonValue(null, value, null, null);

        public static implicit operator JsonValue(string value) => new JsonValue(null, null, value, null);

        /// <summary>Returns the value as JSON.</summary>
        public override string ToString()
        {
            var writer = new JsonWriter();
            writer.Write(this);
            return writer.ToString();
        }
    }
}
