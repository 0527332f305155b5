using System.Globalization;
using System.Linq;

namespace Alibi
{
    /// <summary>A PDDL condition or effect, as the code of <c>alibi bindings</c> makes it. It converts to a string.</summary>
    public readonly struct Formula
    {
        private readonly string text;

        public Formula(string text) => this.text = text;

        public static implicit operator string(Formula formula) => formula.text;

        public static Formula operator !(Formula formula) => Of("not", formula);

        public static Formula operator &(Formula one, Formula other) => Of("and", one, other);

        public static Formula operator |(Formula one, Formula other) => Of("or", one, other);

        public static Formula Of(string head, params string[] parts) => new Formula($"({string.Join(" ", parts.Prepend(head))})");

        /// <summary>Returns the name of an object or a variable, and throws for text that PDDL would read as more than that.</summary>
        public static string Name(string name) =>
            !string.IsNullOrEmpty(name) && !name.Any(each => char.IsWhiteSpace(each) || each == '(' || each == ')' || each == ';')
                ? name
                : throw new AlibiArgumentException($"\"{name}\" is not the name of an object");

        /// <summary>Writes a number without an exponent, which PDDL does not have.</summary>
        internal static string Number(double value) =>
            double.IsFinite(value)
                ? value.ToString("0.####################", CultureInfo.InvariantCulture)
                : throw new AlibiArgumentException($"{value.ToString(CultureInfo.InvariantCulture)} is not a number that PDDL has");

        public override string ToString() => text;
    }
}
