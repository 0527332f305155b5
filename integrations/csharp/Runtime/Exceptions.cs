using System;

namespace Alibi
{
    /// <summary>The base of all that a call throws. The message is fit to show.</summary>
    public class AlibiException : Exception
    {
        /// <summary>The error code of the protocol, or 0 if the fault was found on this side.</summary>
        public int Code { get; private set; }

        public AlibiException(string message, Exception cause = null) : base(message, cause) { }

        internal static AlibiException Of(int code, string message, Diagnostic[] diagnostics = null)
        {
            AlibiException exception = code switch
            {
                1 => new AlibiProjectException(message, diagnostics ?? Array.Empty<Diagnostic>()),
                2 => new AlibiRefusedException(message),
                3 => new AlibiLimitException(message),
                4 => new AlibiTokenException(message),
                -32700 or -32600 or -32601 or -32602 => new AlibiArgumentException(message),
                _ => new AlibiException(message),
            };
            exception.Code = code;
            return exception;
        }
    }

    /// <summary>An argument is missing or has the wrong form. The world is as it was.</summary>
    public sealed class AlibiArgumentException : AlibiException
    {
        public AlibiArgumentException(string message) : base(message) { }
    }

    /// <summary>The project cannot be read, or has errors. A world that was open stays so.</summary>
    public sealed class AlibiProjectException : AlibiException
    {
        /// <summary>Each error and warning, with its place.</summary>
        public Diagnostic[] Diagnostics { get; }

        public AlibiProjectException(string message, Diagnostic[] diagnostics) : base(message) => Diagnostics = diagnostics;
    }

    /// <summary>The world cannot do that, as when an action's precondition does not hold. It is as it was.</summary>
    public sealed class AlibiRefusedException : AlibiException
    {
        public AlibiRefusedException(string message) : base(message) { }
    }

    /// <summary>The work was too large or took too long. The world is sound, with a part of the work done.</summary>
    public sealed class AlibiLimitException : AlibiException
    {
        public AlibiLimitException(string message) : base(message) { }
    }

    /// <summary>The engine could not be started or reached, or it is gone. Whatever was saved is still there.</summary>
    public class AlibiConnectionException : AlibiException
    {
        public AlibiConnectionException(string message, Exception cause = null) : base(message, cause) { }
    }

    /// <summary>The server did not accept the token.</summary>
    public sealed class AlibiTokenException : AlibiConnectionException
    {
        public AlibiTokenException(string message) : base(message) { }
    }
}
