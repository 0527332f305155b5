namespace Alibi
{
    /// <summary>The base of all plain data that calls take and give.</summary>
    public abstract class Data
    {
        internal abstract void WriteTo(JsonWriter w);

        /// <summary>Returns the data as JSON, for a log.</summary>
        public override string ToString()
        {
            var writer = new JsonWriter { AllowsNaN = true };
            WriteTo(writer);
            return writer.ToString();
        }
    }
}
