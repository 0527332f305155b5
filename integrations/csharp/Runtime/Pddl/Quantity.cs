namespace Alibi
{
    /// <summary>A number of the world, such as an agent's money. As a string, it is its key in <c>Facts</c>.</summary>
    public readonly struct Quantity
    {
        private readonly string text;

        public Quantity(string text) => this.text = text;

        public static implicit operator string(Quantity quantity) => quantity.text;

        public Formula Is(double value) => With("=", value);

        public Formula Below(double value) => With("<", value);

        public Formula AtMost(double value) => With("<=", value);

        public Formula AtLeast(double value) => With(">=", value);

        public Formula Above(double value) => With(">", value);

        public Formula Assign(double value) => With("assign", value);

        public Formula Increase(double value) => With("increase", value);

        public Formula Decrease(double value) => With("decrease", value);

        public override string ToString() => text;

        private Formula With(string head, double value) => Formula.Of(head, text, Formula.Number(value));
    }
}
