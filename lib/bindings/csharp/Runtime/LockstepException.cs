using System;

namespace Lockstep
{
    /// <summary>A call that the library refused. The call changed nothing.</summary>
    public sealed class LockstepException : Exception
    {
        /// <summary>Makes one from a result and a sentence that names the cause.</summary>
        public LockstepException(Result result, string message, Exception? innerException = null)
            : base(message, innerException) => Result = result;

        /// <summary>The kind of failure. The message names the cause.</summary>
        public Result Result { get; }
    }
}
