using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// A peer's secret key. Whoever has it gets that peer's sides back after a crash.
    /// </summary>
    public sealed unsafe class Identity
    {
        /// <summary>The length of a secret key, and of a public one.</summary>
        public const int ByteCount = LSTEP_KEY_BYTES;

        private readonly byte[] secret;

        /// <summary>
        /// Restores an identity from the <see cref="Secret"/> that the game has stored.
        /// </summary>
        public Identity(ReadOnlySpan<byte> secret)
        {
            Arguments.HasLength(secret, ByteCount, nameof(secret));
            this.secret = secret.ToArray();
        }

        /// <summary>The bytes to store.</summary>
        public ReadOnlyMemory<byte> Secret => secret;

        /// <summary>Makes a new, random identity.</summary>
        public static Identity Create()
        {
            Library.Require();
            lstep_identity made;
            var result = (Result)lstep_make_identity(&made);
            if (result != Result.Ok)
                throw new LockstepException(result, "the system gave no random bytes for a key");
            return new Identity(new ReadOnlySpan<byte>(made.secret, ByteCount));
        }
    }
}
